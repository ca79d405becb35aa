//! What a signpost says to whoever stands by it: the nearest landmarks, with the way and the distance to each.

use bevy::prelude::*;
use game::{Game, names::words};
use level::{Kind, Level, Thing};
use lucide_icons::Icon;
use sim::{talk::TalkStage, valley::VALLEY};

use super::markers::Mark;
use crate::{
    hud::{
        cards::{CardPart, info_card, symbol},
        layout::{AddToHud, Region},
    },
    menus::chapters,
    text::{TEXT, phrase},
    theme::WINE,
};

/// Metres.
const READ_WITHIN: f32 = 3.5;
/// Metres within which a landmark needs no sign.
const IN_PLAIN_SIGHT: f32 = 15.0;
const LINES: usize = 3;

pub(super) fn plugin(app: &mut App) {
    app.add_to_hud(Region::TopLeft, 65, || info_card(read));
}

fn read(game: &Game) -> Option<Vec<CardPart>> {
    let (level, cat) = (game.level(), game.player().at);
    let is_a_signpost = |it: &Thing| matches!(&it.kind, Kind::Prop(placed) if level.prop(&placed.prop).signpost);
    let post = level.things.iter().find(|it| it.at.distance(cat) < READ_WITHIN && is_a_signpost(it))?;
    let lines = directions(level, post.at);
    (!lines.is_empty() && game.sim().talk_stage() == TalkStage::Over)
        .then(|| vec![symbol(Icon::Signpost, WINE), CardPart::Paragraph(lines.join("\n"))])
}

fn landmark(thing: &Thing) -> Option<String> {
    match &thing.kind {
        Kind::Camp(camp) => Some(phrase(words::CAMP_OF, &[&VALLEY.colonies[&camp.colony].title])),
        Kind::Den(den) if den.home => Some(den.name.clone()),
        Kind::Exit(exit) => Some(chapters::title_of(&exit.to).to_owned()),
        Kind::TownSign(_) => Some(TEXT.marks[&Mark::Town].clone()),
        _ => None,
    }
}

fn directions(level: &Level, from: Vec3) -> Vec<String> {
    let mut places: Vec<_> = level.things.iter().filter_map(|it| Some((landmark(it)?, (it.at - from).xz()))).collect();
    places.retain(|(_, way)| level.terrain.is_some() && way.length() > IN_PLAIN_SIGHT);
    places.sort_by(|(_, one), (_, other)| one.length().total_cmp(&other.length()));
    let line = |(name, way): &(String, Vec2)| {
        // North is +z and east is -x, as on the map.
        let eighths = (Vec2::Y.angle_to(*way).to_degrees() / 45.0).round().rem_euclid(8.0);
        phrase(words::SIGNPOST_LINE, &[name, &((way.length() / 10.0).round() * 10.0), &TEXT.compass[eighths as usize]])
    };
    places.iter().take(LINES).map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signpost_is_read_from_beside_it_and_a_levels_own_prop_is_not() {
        let valley = Level::built_in("valley").unwrap();
        let post = valley.things.iter().find(|it| matches!(&it.kind, Kind::Prop(placed) if placed.prop == "signpost"));
        let beside = post.unwrap().at + Vec3::X;
        let own = "format = 1
            things = [{ kind = 'player', at = [0, 0, 0] }, { kind = 'prop', prop = 'my_cube', at = [1, 0, 0] }]
            props.my_cube = { parts = [{ box = [1, 1, 1], colour = 'ffffff' }] }";
        let own = Level::from_source(&level::Source::new("own", own), "".as_ref()).unwrap();
        let is_read = |level| read(&Game::new(sim::Sim::new(level, default()))).is_some();
        assert_eq!([valley.starting_at(beside, 0.0), own].map(is_read), [true, false]);
    }

    #[test]
    fn a_signpost_gives_the_way_to_the_nearest_landmarks_but_not_to_one_beside_it() {
        let valley = Level::built_in("valley").unwrap();
        let home = valley.thing("home").unwrap().at;
        let to_home = |from: Vec3| directions(&valley, home + from).into_iter().find(|line| line.starts_with("Home"));
        assert_eq!(to_home(Vec3::Z * 20.0).unwrap(), "Home, 20 m south");
        assert_eq!(to_home(vec3(21.0, 0.0, -21.0)).unwrap(), "Home, 30 m north-east");
        assert_eq!([to_home(Vec3::Z * 5.0), to_home(Vec3::Z * 220.0)], [None, None]);
    }
}
