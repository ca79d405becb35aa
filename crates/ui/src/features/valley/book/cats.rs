//! The named cats, colony by colony, and what the player knows of each.

use bevy::{ecs::spawn::SpawnIter, prelude::*};
use game::{
    Game,
    names::{formats, words},
};
use level::residents;
use lucide_icons::Icon;
use sim::valley::{Life, VALLEY, VALLEY_TEXT};

use super::{heading, inspect};
use crate::{
    features::valley::wording,
    menus::{focus::FirstFocus, widgets::item},
    text::{formatted, phrase, word},
    theme::*,
};

pub(super) fn fill(page: &mut ChildSpawnerCommands, game: &Game, chosen: Option<&str>) {
    let life = game.sim().life();
    let best_friend = life.bonds.iter().max_by_key(|(_, bond)| bond.points).map(|(id, _)| id.as_str());
    let chosen = chosen.filter(|id| life.bonds.contains_key(*id)).or(best_friend);
    page.spawn(Node { flex_grow: 1.0, ..column(12.0) }).with_children(|page| {
        page.spawn(Node { align_items: AlignItems::Start, ..row(10.0) }).with_children(|columns| {
            for colony in residents::RIVALS.map(Some).into_iter().chain([None]) {
                columns
                    .spawn(Node { flex_grow: 1.0, flex_basis: px(0), ..column(5.0) })
                    .with_children(|it| list(it, life, colony, chosen));
            }
        });
        match chosen {
            Some(cat) => describe(page, game, cat),
            None => _ = page.spawn(plain(word(words::NOBODY_MET), 20.0)),
        }
    });
}

fn list(column: &mut ChildSpawnerCommands, life: &Life, colony: Option<&str>, chosen: Option<&str>) {
    let about = colony.map(|colony| &VALLEY.colonies[colony]);
    let flag = icon(Icon::Flag, 20.0, about.map_or(INK, |it| paint(it.colour)));
    column.spawn((row(6.0), children![flag, bold(about.map_or(word(words::LONERS), |it| &it.title), 21.0, INK)]));
    for (id, cat) in residents::all().iter().filter(|(_, cat)| cat.colony.as_deref() == colony) {
        let layout = Node { height: px(50), padding: UiRect::horizontal(px(8)), ..row(8.0) };
        if !life.bonds.contains_key(id) {
            column.spawn((
                layout,
                children![
                    icon(Icon::CircleDashed, 26.0, INK.with_alpha(0.35)),
                    bold(word(words::UNMET), 16.0, INK.with_alpha(0.45))
                ],
            ));
            continue;
        }
        let (fur, level) = (paint(cat.look().coat().fur), life.friendship(id));
        let face = icon_on(fur, Icon::Cat, 26.0, 3.0);
        let hearts = (0..VALLEY.friends.levels.len()).map(move |heart| {
            if heart < level { icon(Icon::Heart, 15.0, BERRY.darker(0.1)) } else { icon(Icon::Dot, 15.0, INK) }
        });
        let words = children![
            (bold(&cat.name, 16.0, INK), TextLayout::no_wrap()),
            (row(1.0), Children::spawn(SpawnIter(hearts)))
        ];
        column.spawn((
            item(inspect(id.clone()), layout),
            FirstFocus(2 + usize::from(chosen != Some(id))),
            children![face, (crate::theme::column(0.0), words)],
        ));
    }
}

fn describe(page: &mut ChildSpawnerCommands, game: &Game, id: &str) {
    let (life, cat) = (game.sim().life(), &residents::all()[id]);
    let standing = match () {
        () if life.family.mate.as_deref() == Some(id) => word(words::YOUR_MATE),
        () if life.family.is_kin(id) => word(words::YOUR_KIN),
        () => &VALLEY_TEXT.friendships[life.friendship(id)],
    };
    let loves: Vec<_> = cat.loves.iter().map(|item| VALLEY_TEXT.item(item)).collect();
    let loves = if life.knows_loves_of(id) {
        phrase(words::LOVES, &[&loves.join(word(words::COMMA))])
    } else {
        phrase(words::LOVES_UNKNOWN, &[&cat.name])
    };
    let haunts: std::collections::BTreeSet<_> =
        cat.round.iter().filter(|(_, id)| id != "home").map(|(_, id)| wording::place(game.level(), id)).collect();
    let [from, to] = cat.sleeps.map(wording::time);
    let round = phrase(words::DAILY_ROUND, &[&from, &to, &Vec::from_iter(haunts).join(word(words::COMMA))]);
    page.spawn((
        column(2.0),
        children![
            heading(formatted(formats::PAIR, &[&cat.name, &standing])),
            plain(&cat.about, 18.0),
            plain(loves, 17.0),
            plain(round, 17.0)
        ],
    ));
}
