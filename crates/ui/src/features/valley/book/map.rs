//! The map, who holds what, and the dens to travel to.

use bevy::prelude::*;
use game::{
    Game,
    names::{formats, words},
};
use level::{Kind, props};
use lucide_icons::Icon;
use sim::{
    Choice, Deed, ThingState,
    valley::{OWN_COLONY, VALLEY},
};

use super::{SIZE, heading};
use crate::{
    features::valley::{
        atlas::{Atlas, on_map},
        minimap::{bearing, pin},
        wording,
    },
    menus::{handlers::choose, widgets::item},
    text::{formatted, phrase, word},
    theme::*,
};

/// The share of the picture that is shown. The rest is beyond the rim.
const SHOWN: f32 = 0.86;

pub(super) fn fill(page: &mut ChildSpawnerCommands, game: &Game, atlas: &Atlas) {
    if on_map(game.level(), Vec3::ZERO).is_none() {
        page.spawn(column(14.0)).with_children(|page| {
            page.spawn(plain(word(words::NO_MAP), 22.0));
            suggest(page, game);
        });
        return;
    }
    let frame = Node { width: px(SIZE.y), flex_shrink: 0.0, overflow: Overflow::clip(), ..default() };
    let side = percent(100.0 / SHOWN);
    let margin = percent(50.0 - 50.0 / SHOWN);
    let sheet = || Node {
        position_type: PositionType::Absolute,
        width: side,
        height: side,
        left: margin,
        top: margin,
        ..default()
    };
    page.spawn(frame).with_children(|frame| {
        for picture in [&atlas.land, &atlas.wash] {
            frame.spawn((ImageNode::new(picture.clone()), sheet()));
        }
        frame.spawn(sheet()).with_children(|sheet| mark_up(sheet, game));
    });
    page.spawn(Node { flex_grow: 1.0, ..column(4.0) }).with_children(|side| {
        suggest(side, game);
        list_colonies(side, game);
        list_dens(side, game);
    });
}

fn suggest(side: &mut ChildSpawnerCommands, game: &Game) {
    if let Some(lead) = game.sim().leads().first() {
        side.spawn((
            row(7.0),
            children![icon(Icon::Zap, 21.0, SPARK.darker(0.1)), paragraph(lead.text.clone(), 17.0, 330.0)],
        ));
    }
}

fn label(text: &str, at: Vec2, size: f32) -> impl Bundle + use<> {
    let layout = Node {
        position_type: PositionType::Absolute,
        left: percent(at.x * 100.0),
        top: percent(at.y * 100.0),
        padding: UiRect::horizontal(px(4)),
        ..default()
    };
    let below = UiTransform::from_translation(Val2::new(percent(-50), px(11)));
    // Over the pins, which would hide a neighbour's name.
    let pill = (pill(layout, CREAM.with_alpha(0.85)), ZIndex(1));
    (pill, below, children![(bold(text, size, INK), TextLayout::no_wrap())])
}

fn mark_up(sheet: &mut ChildSpawnerCommands, game: &Game) {
    let (level, life) = (game.level(), game.sim().life());
    let spot = |at: Vec3| on_map(level, at).unwrap_or_default();
    for thing in &level.things {
        let (is_found, is_charted, at) =
            (life.found.contains(&thing.id), life.explored_map.shows(thing.at.xz()), spot(thing.at));
        match &thing.kind {
            Kind::Pickup(pickup) if is_charted && life.skills.charts_herbs() => {
                let is_there = game.now().get(&thing.id).is_some_and(|it| it.state == ThingState::WHOLE);
                let colour = props::items()[&pickup.item].badge.as_ref().filter(|_| is_there);
                colour.into_iter().for_each(|(_, colour)| _ = sheet.spawn(pin(Icon::Dot, 8.0, paint(*colour), at)));
            }
            Kind::Find(_) if is_found => _ = sheet.spawn(pin(Icon::Check, 14.0, CREAM, at)),
            Kind::Find(_) if is_charted => _ = sheet.spawn(pin(Icon::CircleQuestionMark, 17.0, GINGER, at)),
            Kind::Den(den) if is_found || den.home => {
                _ = sheet.spawn(pin(if den.home { Icon::House } else { Icon::Tent }, 21.0, CREAM, at))
            }
            Kind::Exit(exit) if is_charted => {
                sheet.spawn(pin(Icon::DoorOpen, 21.0, SPARK, at));
                sheet.spawn(label(crate::menus::chapters::title_of(&exit.to), at, 12.0));
            }
            _ => {}
        }
    }
    for camp in &level.things {
        let Kind::Camp(level::kinds::Camp { colony }) = &camp.kind else { continue };
        sheet.spawn(pin(Icon::Flag, 25.0, paint(VALLEY.colonies[colony].colour).lighter(0.1), spot(camp.at)));
        sheet.spawn(label(&VALLEY.colonies[colony].title, spot(camp.at), 15.0));
    }
    let skirmish =
        life.colonies.skirmish.iter().filter_map(|it| Some((Icon::Swords, BERRY, game.locate(&it.territory)?)));
    let to_dos =
        wording::to_dos(life, level).into_iter().filter_map(|it| Some((Icon::Star, GINGER, game.locate(it.go_to?)?)));
    let leads = game.sim().leads().into_iter().zip([GINGER].into_iter().chain(std::iter::repeat(CREAM)));
    let leads: Vec<_> =
        leads.filter_map(|(lead, colour)| Some((Icon::Zap, colour, game.locate(lead.go_to.as_ref()?)?))).collect();
    for (symbol, colour, at) in leads.into_iter().rev().chain(skirmish).chain(to_dos) {
        sheet.spawn(pin(symbol, 25.0, colour, spot(at)));
    }
    sheet.spawn((pin(Icon::ArrowUp, 27.0, SPARK, spot(game.player().at)), bearing(game.player().facing), ZIndex(2)));
}

fn list_colonies(side: &mut ChildSpawnerCommands, game: &Game) {
    let (level, life) = (game.level(), game.sim().life());
    let colonies = &life.colonies;
    let finds = level.things.iter().filter(|thing| matches!(thing.kind, Kind::Find(_)));
    side.spawn(heading(phrase(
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
        side.spawn((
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
            &[first, second, &wording::place(level, &skirmish.territory), &wording::time(skirmish.until.hour())],
        );
        side.spawn((row(7.0), children![icon(Icon::Swords, 19.0, BERRY), paragraph(words, 16.0, 330.0)]));
    }
}

fn list_dens(side: &mut ChildSpawnerCommands, game: &Game) {
    let (life, is_fighting) = (game.sim().life(), game.now().is_in_danger());
    let dens: Vec<_> = game.level().things.iter().filter(|it| life.knows_way_to(it)).collect();
    side.spawn((heading(word(words::TRAVEL_TO)), Node { margin: UiRect::top(px(8)), ..default() }));
    if is_fighting || dens.is_empty() {
        side.spawn(plain(word(if is_fighting { words::IN_A_FIGHT } else { words::NO_DENS }), 17.0));
        return;
    }
    for den in dens {
        let layout = Node { padding: UiRect::axes(px(10), px(0)), ..row(8.0) };
        let words = children![icon(Icon::Tent, 16.0, INK), bold(den.kind.title().unwrap_or_default(), 16.0, INK)];
        side.spawn((item(choose(Choice::Do(Deed::Travel(den.id.clone()))), layout), words));
    }
}
