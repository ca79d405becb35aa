//! What the maps mark, and how each mark looks.

use bevy::prelude::*;
use game::{Game, names::words};
use level::{Kind, Thing, props};
use lucide_icons::Icon;
use serde::Deserialize;
use sim::{
    ThingState,
    challenges::Challenges,
    valley::{Perk, VALLEY, VALLEY_TEXT},
};
use strum::VariantArray;

use super::errands::Errand;
use crate::{
    menus::chapters,
    text::{TEXT, phrase, word},
    theme::*,
};

/// Where two would cover each other, the earlier keeps its place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mark {
    You,
    Pin,
    Errand,
    Lead,
    Happening,
    Skirmish,
    Raid,
    Strays,
    Town,
    Home,
    Camp,
    Den,
    Door,
    Notices,
    Unknown,
    Toy,
    Found,
    Herb,
}

pub(super) struct Marker {
    pub mark: Mark,
    pub at: Vec3,
    pub title: String,
    pub symbol: Icon,
    pub colour: Color,
    /// The id of the den that it travels to.
    pub den: Option<String>,
}

impl Mark {
    pub(super) fn size(self) -> f32 {
        match self {
            Self::Found | Self::Herb => 17.0,
            Self::Notices | Self::Unknown | Self::Toy => 20.0,
            _ => 26.0,
        }
    }

    pub(super) fn at(self, at: Vec3) -> Marker {
        let (symbol, colour) = match self {
            Self::You => (Icon::ArrowUp, SPARK),
            Self::Pin => (Icon::MapPin, LILAC),
            Self::Errand => (Icon::Star, GINGER),
            Self::Lead => (Icon::Zap, Color::srgb_u8(0xff, 0xe0, 0x5a)),
            Self::Happening => (Icon::Megaphone, Color::srgb_u8(0xff, 0xb4, 0xcc)),
            Self::Notices => (Icon::Pin, OAT),
            Self::Skirmish => (Icon::Swords, BERRY),
            Self::Raid => (Icon::Bug, BERRY),
            Self::Strays => (Icon::Cat, Color::srgb_u8(0xc4, 0xf0, 0x8c)),
            Self::Town => (Icon::Blocks, CREAM),
            Self::Home => (Icon::House, CREAM),
            Self::Camp => (Icon::Flag, OAT),
            Self::Den => (Icon::Tent, CREAM),
            Self::Door => (Icon::DoorOpen, SKY),
            Self::Unknown => (Icon::CircleQuestionMark, GINGER),
            Self::Toy => (Icon::PawPrint, Color::srgb_u8(0xff, 0xb4, 0xcc)),
            Self::Found => (Icon::Check, CREAM),
            Self::Herb => (Icon::Leaf, Color::srgb_u8(0x9a, 0xd8, 0x6a)),
        };
        Marker { mark: self, at, title: TEXT.marks[&self].clone(), symbol, colour, den: None }
    }
}

impl Marker {
    fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// A round badge, which is placed by its middle.
    pub fn badge(&self, size: f32) -> impl Bundle + use<> {
        let node = Node { margin: UiRect::all(px(-size / 2.0)), ..disc(size, 1.5) };
        (node, BackgroundColor(self.colour), BorderColor::all(INK), children![icon(self.symbol, size * 0.62, INK)])
    }
}

/// Moves a badge to a spot. An arrow that points up is turned to a facing.
pub(super) fn placed(spot: Vec2, facing: f32) -> UiTransform {
    UiTransform { translation: Val2::px(spot.x.round(), spot.y.round()), rotation: Rot2::degrees(-facing), ..default() }
}

/// The markers of the [`Mark`]s up to `last`, in their order.
pub(super) fn markers(game: &Game, last: Mark) -> Vec<Marker> {
    let life = game.sim().life();
    let pin = life.pin.map(|[x, z]| Mark::Pin.at(vec3(x.into(), 0.0, z.into())).titled(word(words::REMOVE_PIN)));
    let errand =
        Errand::followed(game).and_then(|it| Some(Mark::Errand.at(it.whereabouts(game)?.0).titled(it.text(game))));
    let lead =
        game.sim().leads().iter().find_map(|it| Some(Mark::Lead.at(game.locate(it.go_to.as_ref()?)?).titled(&it.text)));
    let skirmish = life
        .colonies
        .skirmish
        .as_ref()
        .filter(|_| life.knows_of_colonies())
        .and_then(|it| Some(Mark::Skirmish.at(game.locate(&it.territory)?)));
    let happenings =
        life.happenings().filter_map(|(_, it)| Some(Mark::Happening.at(game.locate(&it.group)?).titled(&it.title)));
    let festival = life.now.festival().and_then(|season| {
        let marker =
            Mark::Happening.at(game.locate(&VALLEY.festivals.green)?).titled(&VALLEY_TEXT.games[&season].title);
        Some(Marker { symbol: Icon::PartyPopper, ..marker })
    });
    let town = game.sim().town();
    let raid = town.raided_at().map(|at| Mark::Raid.at(at));
    let droves = town.droves().into_iter().map(|(at, count)| match count {
        1 => Mark::Strays.at(at).titled(word(words::A_STRAY)),
        _ => Mark::Strays.at(at).titled(phrase(words::SOME_STRAYS, &[&count])),
    });
    let moving = [Some(Mark::You.at(game.player().at)), pin, errand, lead, festival, skirmish, raid]
        .into_iter()
        .flatten()
        .chain(droves)
        .chain(happenings);
    let mut all: Vec<_> =
        moving.chain(game.level().things.iter().filter_map(|thing| marker_of(thing, game, last))).collect();
    all.sort_by_key(|marker| marker.mark);
    all
}

fn marker_of(thing: &Thing, game: &Game, last: Mark) -> Option<Marker> {
    let life = game.sim().life();
    let (is_found, is_charted) = (|| life.found.contains(&thing.id), || life.explored_map.shows(thing.at.xz()));
    let is_suggested = |level| game.sim().leads().iter().any(|lead| lead.level.as_ref() == Some(level));
    let mark = |mark: Mark| (mark <= last).then(|| mark.at(thing.at));
    match &thing.kind {
        Kind::Camp(camp) => {
            let colony = &VALLEY.colonies[&camp.colony];
            Some(Marker { colour: paint(colony.colour).lighter(0.1), ..mark(Mark::Camp)?.titled(&colony.title) })
        }
        Kind::Den(den) if den.home || is_found() => {
            let marker = mark(if den.home { Mark::Home } else { Mark::Den })?.titled(&den.name);
            Some(Marker {
                den: (life.knows_way_to(thing) && !game.now().is_in_danger()).then(|| thing.id.clone()),
                ..marker
            })
        }
        Kind::TownSign(_) if game.sim().town().is_founded || is_charted() => mark(Mark::Town),
        _ if last <= Mark::Den => None,
        Kind::Exit(exit) if is_charted() || is_suggested(&exit.to) => {
            Some(mark(Mark::Door)?.titled(chapters::title_of(&exit.to)))
        }
        Kind::NoticeBoard(_) if is_charted() => mark(Mark::Notices),
        Kind::Find(find) if is_found() => {
            let is_waiting = find.toy.is_some() && !game.sim().saved::<Challenges>().toys.contains(&thing.id);
            Some(mark(if is_waiting { Mark::Toy } else { Mark::Found })?.titled(&find.name))
        }
        Kind::Find(_) if is_charted() => mark(Mark::Unknown),
        Kind::Pickup(pickup) if is_charted() && life.skills.has(Perk::HerbMap) => {
            let item = &props::items()[&pickup.item];
            let is_there = game.sim().state_of(&thing.id) == Some(ThingState::WHOLE);
            let (symbol, colour) = item.badge.as_ref().filter(|_| is_there)?;
            Some(Marker { symbol: icon_named(symbol), colour: paint(*colour), ..mark(Mark::Herb)?.titled(&item.title) })
        }
        _ => None,
    }
}

/// The first of its places for each marker at which it covers no other. `apart` is the share of two badges' radii that
/// must lie between them.
pub(super) fn first_free(
    wanted: impl Iterator<Item = (Mark, impl Iterator<Item = Vec2>)>,
    apart: f32,
) -> Vec<Option<Vec2>> {
    let mut taken: Vec<(Vec2, f32)> = Vec::new();
    let placed = wanted.map(|(mark, mut places)| {
        let is_clear_of =
            |spot: Vec2, (other, size): (Vec2, f32)| other.distance(spot) >= size.midpoint(mark.size()) * apart;
        let spot = places.find(|spot| taken.iter().all(|other| is_clear_of(*spot, *other)))?;
        taken.push((spot, mark.size()));
        Some(spot)
    });
    placed.collect()
}

/// A place on the map for each marker. One that matters steps aside, and a lesser one is left out.
pub(super) fn spread(wanted: impl Iterator<Item = (Mark, Vec2)>) -> Vec<Option<Vec2>> {
    const WAYS: u8 = 12;
    let aside = |step: u8| {
        let way = Vec2::from_angle((f32::from(step) * 360.0 / f32::from(WAYS)).to_radians());
        way * f32::from(step.div_ceil(WAYS)) * 10.0
    };
    let tries = |mark| if mark <= Mark::Door { 1 + WAYS * 6 } else { 1 };
    first_free(wanted.map(|(mark, at)| (mark, (0..tries(mark)).map(move |step| at + aside(step)))), 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markers_on_one_spot_step_apart_or_are_left_out_and_those_apart_stay_put() {
        let heap = spread(Mark::VARIANTS.iter().map(|mark| (*mark, Vec2::ZERO)));
        assert!(Mark::VARIANTS.iter().zip(&heap).all(|(mark, spot)| spot.is_some() == (*mark <= Mark::Door)));
        let spots: Vec<_> = heap.into_iter().flatten().collect();
        assert!(
            spots.iter().enumerate().all(|(index, spot)| spots[..index].iter().all(|it| it.distance(*spot) >= 26.0))
        );
        let apart = [(Mark::You, Vec2::ZERO), (Mark::Herb, Vec2::X * 30.0)];
        assert_eq!(spread(apart.into_iter()), apart.map(|(_, at)| Some(at)));
    }

    #[test]
    fn a_forager_has_far_herbs_on_the_map_and_a_beginner_has_none() {
        let mut save =
            sim::Save::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/town/city.json").as_ref()).unwrap();
        let furthest_herb = |save: &sim::Save| {
            let game = Game::new(sim::Sim::load(save).unwrap());
            let herbs = markers(&game, Mark::Herb).into_iter().filter(|it| it.mark == Mark::Herb);
            herbs.map(|it| it.at.distance(game.player().at) as u32).max()
        };
        assert!(furthest_herb(&save) > Some(100));
        save.get_mut::<sim::valley::Life>().unwrap().skills = default();
        assert_eq!(furthest_herb(&save), None);
    }

    #[test]
    fn everything_that_goes_in_the_bag_has_an_icon() {
        for (name, item) in props::items() {
            let has_icon = item.badge.as_ref().is_some_and(|(icon, _)| Icon::try_from(icon.as_str()).is_ok());
            assert_eq!(has_icon, item.sort.stacks(), "{name}");
        }
    }
}
