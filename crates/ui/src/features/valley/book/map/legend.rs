//! The page that faces the map: what its marks mean, who holds what, and the dens to travel to.

use bevy::prelude::*;
use game::{
    Game,
    names::{formats, words},
};
use level::Kind;
use lucide_icons::Icon;
use sim::{
    Choice, Deed,
    valley::{OWN_COLONY, VALLEY},
};

use crate::{
    features::valley::{
        atlas::on_map,
        book::binding::PAGE,
        markers::{Mark, markers},
        wording,
    },
    menus::{handlers::choose, pictures::label, widgets::item},
    text::{formatted, phrase, word},
    theme::*,
};

pub(in crate::features::valley::book) fn explain(page: &mut ChildSpawnerCommands, game: &Game) {
    if let Some(lead) = game.sim().leads().first() {
        page.spawn((
            row(7.0),
            children![icon(Icon::Zap, 21.0, SPARK.darker(0.1)), paragraph(lead.text.clone(), 17.0, PAGE.x - 30.0)],
        ));
    }
    page.spawn(grid(RepeatedGridTrack::flex(3, 1.0), 1.0)).with_children(|legend| {
        let mut shown = markers(game, Mark::Herb);
        shown.dedup_by_key(|marker| marker.mark);
        for marker in shown.into_iter().map(|it| it.mark.at(Vec3::ZERO)) {
            let badge = (Node { margin: UiRect::all(px(11)), ..default() }, children![marker.badge(21.0)]);
            legend.spawn((row(5.0), children![badge, (plain(marker.title, 15.0), TextLayout::no_wrap())]));
        }
    });
    if on_map(game.level(), Vec3::ZERO).is_some() {
        page.spawn(Node { margin: UiRect::vertical(px(6)), ..column(2.0) })
            .with_children(|list| list_colonies(list, game));
        list_dens(page, game);
    }
}

fn list_colonies(page: &mut ChildSpawnerCommands, game: &Game) {
    let (level, life) = (game.level(), game.sim().life());
    let colonies = &life.colonies;
    let finds = level.things.iter().filter(|thing| matches!(thing.kind, Kind::Find(_)));
    page.spawn(heading(phrase(
        words::PLACES_FOUND,
        &[&finds.clone().filter(|it| life.found.contains(&it.id)).count(), &finds.count()],
    )));
    for (id, colony) in
        VALLEY.colonies.iter().filter(|(id, _)| *id != OWN_COLONY || colonies.colony.as_ref() == Some(id))
    {
        let standing = match () {
            () if colonies.colony.as_ref() == Some(id) => word(words::YOUR_COLONY).to_owned(),
            () if colonies.is_hostile(id) => word(words::HOSTILE).to_owned(),
            () => phrase(words::REPUTATION, &[&colonies.reputation(id)]),
        };
        let held = colonies.held_by(id, level).count();
        let held = if held == 1 { word(words::ONE_TERRITORY).to_owned() } else { phrase(words::TERRITORIES, &[&held]) };
        let name = (bold(&colony.title, 17.0, INK), Node { width: px(78), ..default() });
        page.spawn((
            row(7.0),
            children![
                icon(Icon::Flag, 19.0, paint(colony.colour)),
                name,
                plain(formatted(formats::PAIR, &[&held, &standing]), 16.0)
            ],
        ));
    }
    if let Some(skirmish) = &colonies.skirmish {
        let [first, second] = skirmish.sides.each_ref().map(|side| &VALLEY.colonies[side].title);
        let words = phrase(
            words::SKIRMISH_AT,
            &[first, second, &level.title_or_id(&skirmish.territory), &wording::time(skirmish.until.hour())],
        );
        page.spawn((row(7.0), children![icon(Icon::Swords, 19.0, BERRY), paragraph(words, 16.0, PAGE.x - 30.0)]));
    }
}

fn list_dens(page: &mut ChildSpawnerCommands, game: &Game) {
    let (life, is_fighting) = (game.sim().life(), game.now().is_in_danger());
    let dens: Vec<_> = game.level().things.iter().filter(|it| life.knows_way_to(it)).collect();
    page.spawn(heading(word(words::TRAVEL_TO)));
    if is_fighting || dens.is_empty() {
        page.spawn(plain(word(if is_fighting { words::IN_A_FIGHT } else { words::NO_DENS }), 17.0));
        return;
    }
    page.spawn(grid(RepeatedGridTrack::flex(3, 1.0), 3.0)).with_children(|grid| {
        for den in dens {
            let layout = Node { justify_content: JustifyContent::Center, min_width: px(0), ..row(0.0) };
            grid.spawn((
                item(choose(Choice::Do(Deed::Travel(den.id.clone()))), layout),
                children![label(den.kind.title().unwrap_or_default(), 14.0)],
            ));
        }
    });
}
