//! What is in the bag and what can be done with it, beside the four skills.

use bevy::prelude::*;
use game::{
    Game,
    names::{formats, words},
};
use level::props;
use lucide_icons::Icon;
use sim::{
    Choice, Deed, Skill,
    valley::{Life, VALLEY, VALLEY_TEXT},
};
use strum::VariantArray;

use super::{heading, inspect};
use crate::{
    Request,
    menus::{
        focus::FirstFocus,
        handlers::send,
        widgets::{item, item_icon, small_entry},
    },
    text::{formatted, phrase, word},
    theme::*,
};

pub(super) fn fill(page: &mut ChildSpawnerCommands, game: &Game, chosen: Option<&str>) {
    let life = game.sim().life();
    let chosen =
        chosen.filter(|item| life.bag.count(item) > 0).or(life.bag.iter().next().map(|(item, _)| item.as_str()));
    page.spawn(Node { width: px(620), ..column(10.0) }).with_children(|left| {
        let Some(chosen) = chosen else {
            left.spawn(plain(word(words::BAG_EMPTY), 20.0));
            return;
        };
        left.spawn(grid(RepeatedGridTrack::flex(6, 1.0), 6.0)).with_children(|grid| {
            for (name, count) in life.bag.iter() {
                let layout = Node { align_items: AlignItems::Center, padding: UiRect::vertical(px(5)), ..column(0.0) };
                let top = (row(5.0), children![item_icon(name, 34.0), bold(count.to_string(), 20.0, INK)]);
                let words = (plain(&props::items()[name].title, 14.0), TextLayout::no_wrap());
                grid.spawn((
                    item(inspect(name.clone()), layout),
                    FirstFocus(2 + usize::from(name != chosen)),
                    children![top, words],
                ));
            }
        });
        describe(left, life, chosen);
    });
    page.spawn(Node { flex_grow: 1.0, ..column(14.0) }).with_children(|right| {
        right.spawn((
            row(8.0),
            children![
                icon(Icon::Nut, 26.0, GINGER.darker(0.25)),
                heading(formatted(formats::LABELLED, &[&word(words::ACORNS), &life.acorns]))
            ],
        ));
        Skill::VARIANTS.iter().copied().for_each(|it| _ = right.spawn(skill(life, it)));
    });
}

fn describe(left: &mut ChildSpawnerCommands, life: &Life, name: &str) {
    let thing = &props::items()[name];
    left.spawn((
        row(10.0),
        children![item_icon(name, 44.0), (column(0.0), children![heading(&thing.title), plain(&thing.remark, 18.0)])],
    ));
    left.spawn(row(8.0)).with_children(|uses| {
        for deed in life.uses_of(name) {
            let (symbol, label) = match deed {
                Deed::Eat(_) => (Icon::Utensils, words::EAT),
                Deed::Drop(_) => (Icon::Trash2, words::DROP),
                Deed::Carry(_) => (Icon::Cat, words::CARRY),
                _ => (Icon::Cat, words::STOW),
            };
            uses.spawn(small_entry(send(Request::Choose(Choice::Do(deed))), symbol, label));
        }
    });
}

fn skill(life: &Life, skill: Skill) -> impl Bundle + use<> {
    let (words, level, levels) = (&VALLEY_TEXT.skills[&skill], life.skills.level(skill), &VALLEY.skills.levels);
    let symbol = match skill {
        Skill::Hunting => Icon::Rat,
        Skill::Fighting => Icon::Swords,
        Skill::Swimming => Icon::Waves,
        Skill::Foraging => Icon::Leaf,
    };
    let floor = level.checked_sub(1).map_or(0, |below| levels[below]);
    let share =
        levels.get(level).map_or(1.0, |next| (life.skills.practice(skill) - floor) as f32 / (next - floor) as f32);
    let perk = if life.skills.has_perk(skill) {
        words.perk.clone()
    } else {
        phrase(words::KNACK_AT, &[&VALLEY.skills.perk_at, &words.perk])
    };
    let title = (
        row(8.0),
        children![
            icon(symbol, 22.0, INK),
            bold(formatted(formats::SCORE, &[&words.title, &level, &levels.len()]), 20.0, INK)
        ],
    );
    (Node { width: px(330), ..column(4.0) }, children![title, meter(share, 330.0, SPARK), plain(perk, 16.0)])
}
