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

use super::{binding::PAGE, inspect};
use crate::{
    Request,
    menus::{
        handlers::send,
        pictures::{About, about_line, nothing_yet, picture, prop, tile},
        wares::effects_of,
        widgets::small_entry,
    },
    text::{formatted, phrase, word},
    theme::*,
};

fn looked_at<'a>(life: &'a Life, chosen: Option<&'a str>) -> Option<&'a str> {
    chosen.filter(|item| life.bag.count(item) > 0).or(life.bag.iter().next().map(|(item, _)| item.as_str()))
}

pub(super) fn list_things(page: &mut ChildSpawnerCommands, game: &Game, chosen: Option<&str>) {
    let life = game.sim().life();
    page.spawn((
        row(8.0),
        children![
            picture(prop("acorn"), 36.0),
            heading(formatted(formats::LABELLED, &[&word(words::ACORNS), &life.acorns]))
        ],
    ));
    let Some(chosen) = looked_at(life, chosen) else {
        page.spawn(nothing_yet(prop("sack"), words::BAG_EMPTY));
        return;
    };
    let (columns, pockets, size) = match life.bag.iter().count() {
        ..=30 => (5, 30, 72.0),
        31..=49 => (7, 49, 50.0),
        _ => (9, 81, 38.0),
    };
    page.spawn(grid(RepeatedGridTrack::flex(columns, 1.0), 5.0)).with_children(|grid| {
        for (name, count) in life.bag.iter() {
            let count =
                (bold(count.to_string(), 19.0, INK), floating(Node { right: px(6), bottom: px(0), ..default() }));
            grid.spawn((
                tile(inspect(name.clone()), name == chosen),
                About(props::items()[name].title.clone()),
                children![picture(prop(name), size), count],
            ));
        }
        // Empty pockets fill the page.
        for _ in life.bag.iter().count()..pockets {
            grid.spawn(pill(Node { height: px(size + 6.0), ..default() }, OAT.with_alpha(0.35)));
        }
    });
    page.spawn(about_line(18.0, 1));
}

pub(super) fn describe(page: &mut ChildSpawnerCommands, game: &Game, chosen: Option<&str>) {
    let life = game.sim().life();
    if let Some(name) = looked_at(life, chosen) {
        let thing = &props::items()[name];
        let words = children![heading(&thing.title), plain(&thing.remark, 17.0), bold(effects_of(thing), 17.0, INK)];
        page.spawn((
            row(10.0),
            children![picture(prop(name), 130.0), (Node { width: px(PAGE.x - 140.0), ..column(2.0) }, words)],
        ));
        page.spawn(row(8.0)).with_children(|uses| {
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
    page.spawn(Node { flex_grow: 1.0, justify_content: JustifyContent::SpaceEvenly, ..column(0.0) }).with_children(
        |skills| {
            Skill::VARIANTS.iter().copied().for_each(|it| _ = skills.spawn(skill(life, it)));
        },
    );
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
    let perks = || VALLEY.skills.perks[&skill].iter().map(|perk| VALLEY_TEXT.perks[perk].as_str());
    let next = perks().nth(level).map(|perk| match life.practice_left(skill) {
        0 => word(words::PRACTISED_ENOUGH).to_owned(),
        _ => phrase(words::KNACK_AT, &[&(level + 1), &perk]),
    });
    let perk = perks().take(level).chain(next.as_deref()).collect::<Vec<_>>().join(" ");
    let title = (
        row(8.0),
        children![
            icon(symbol, 22.0, INK),
            bold(formatted(formats::SCORE, &[&words.title, &level, &levels.len()]), 20.0, INK)
        ],
    );
    (Node { width: px(PAGE.x), ..column(2.0) }, children![title, meter(share, PAGE.x, SPARK), plain(perk, 13.0)])
}
