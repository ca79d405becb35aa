//! Prey that sees and hears, and the cat that stalks it.

mod catching;
mod escape;
mod grazing;
mod pounce;
mod senses;
mod terrain;
mod tuning;

use std::{collections::BTreeMap, sync::Arc};

use bevy_ecs::prelude::*;
pub(crate) use catching::Grabs;
use glam::Vec3;
use level::{Moment, Season, content::Reloadable, kinds};
pub(crate) use pounce::Stalker;
pub use pounce::Stalking;
pub(crate) use senses::{nearness, posture};
use serde::{Deserialize, Serialize};
pub(crate) use terrain::PreyTerrain;
pub(crate) use tuning::HUNTING;

use crate::{
    engine::{
        Countdown, Creature, HitSphere, Id, Phase, Registry, Setup, ThingState, Velocity, declare_events,
        declare_states,
    },
    mechanics::{Appearance, Health, SharedAppearance, Shockable},
    player::player_in,
};

declare_states! {
    /// Of the player, before a pounce.
    WIGGLE = "wiggle",
    CHARRED = "charred",
}

declare_events! {
    pub enum HuntEvent {
        Pounce { source: Id },
        Bolted { target: Id },
        /// A lizard left its tail behind.
        Shed { target: Id },
        Charred { target: Id },
        /// The `source` is the player or a companion.
        Caught { source: Id, target: Id, item: String },
    }
}

pub(super) fn register(game: &mut Registry) {
    game.states(STATES)
        .events(EVENTS)
        .resource::<Grabs>()
        .kind(|builder, _: &kinds::Player| _ = builder.insert(Stalker::default()))
        .kind(|builder, prey: &kinds::Prey| {
            _ = builder.insert((Prey::parts(&prey.species, builder.thing.at), ThingState::GRAZE))
        })
        .setup(Setup::Settle, terrain::set_prey_down)
        .systems(Phase::PlayerDecides, pounce::stalk)
        .systems(Phase::CreaturesMove, (senses::perceive, grazing::graze_or_flee))
        .systems(Phase::Reactions, catching::catch)
        .systems(Phase::Results, pounce::show_wiggle)
        .describe(|prey: &Prey, thing, _| thing.add_traced(prey.status()))
        .summarise(|world| Some(player_in(world).get::<Stalker>()?.describe(world)));
}

/// The part of a snapshot that says that a thing is prey.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct PreyStatus {
    /// From 0 to 1, at which it bolts.
    pub alertness: f32,
    #[serde(skip)]
    pub burrow: Option<Vec3>,
    #[serde(skip)]
    pub is_tailless: bool,
    #[serde(skip)]
    pub is_fish: bool,
}

pub(crate) static SPECIES: Reloadable<BTreeMap<String, PreySpecies>> =
    Reloadable::new(|| level::content::parse("prey.toml"));

/// `content/prey.toml` says what each field is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PreySpecies {
    #[serde(default)]
    regions: Vec<String>,
    #[serde(default)]
    seasons: Vec<Season>,
    hours: Option<[f32; 2]>,
    #[serde(default)]
    habitat: Habitat,
    pub plenty: f32,
    sight: f32,
    hearing: f32,
    speeds: [f32; 2],
    escape: escape::Escape,
    radius: f32,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Habitat {
    #[default]
    Ground,
    Shore,
    Water,
    Air,
}

/// Whether an item is prey that turns up by itself in a region.
pub fn roams(item: &str, region: &str) -> bool {
    SPECIES.get(item).is_some_and(|species| species.lives_in(region))
}

impl PreySpecies {
    pub fn lives_in(&self, region: &str) -> bool {
        self.regions.is_empty() || self.regions.iter().any(|it| it == region)
    }

    pub fn is_about(&self, region: &str, now: Moment) -> bool {
        self.lives_in(region)
            && now.season().is_among(&self.seasons)
            && self.hours.is_none_or(|hours| now.is_between(hours))
    }

    /// Where it would stand, swim or fly, over or under a point.
    pub fn footing(&self, at: Vec3, around: &PreyTerrain) -> Option<Vec3> {
        around.footing(at, self.habitat)
    }

    /// The same, if it could also make its home there.
    pub fn home_at(&self, at: Vec3, around: &PreyTerrain) -> Option<Vec3> {
        self.footing(at, around).filter(|home| self.habitat != Habitat::Shore || around.water_near(*home).is_some())
    }
}

#[derive(Component)]
pub(crate) struct Prey {
    name: &'static str,
    species: &'static PreySpecies,
    /// From 0 to 1, at which it bolts.
    pub alertness: f32,
    plan: Plan,
    /// Where it was first, which is where a vole's hole is.
    home: Vec3,
    /// Metres above the ground, while it flies, leaps or climbs.
    lift: f32,
    /// Whether it has used the trick that works once: a lizard's tail, or a quail's short flight.
    is_spent: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Plan {
    /// Head down.
    Graze(Countdown),
    Watch(Countdown),
    Potter(Vec3, Countdown),
    Flee(escape::Flight),
    Stunned(Countdown),
    Charred(Countdown),
}

impl Prey {
    pub fn is_fish(&self) -> bool {
        self.species.habitat == Habitat::Water
    }

    pub fn parts(name: &str, home: Vec3) -> impl Bundle + use<> {
        let (name, species) = SPECIES.get_key_value(name).expect("every item of prey has a species");
        let plan = Plan::Graze(Countdown(HUNTING.graze_seconds[0]));
        (
            Self { name, species, alertness: 0.0, plan, home, lift: 0.0, is_spent: false },
            SharedAppearance(Arc::new(Appearance { body: name, size: 1.0, ..Appearance::default() })),
            HitSphere { lift: species.radius * 0.7, radius: species.radius },
            (Creature, Shockable, Velocity::default(), Health { invulnerable: true, ..Health::full(1.0) }),
        )
    }

    fn status(&self) -> PreyStatus {
        PreyStatus {
            alertness: self.alertness,
            burrow: (self.species.escape == escape::Escape::Burrow).then_some(self.home),
            is_tailless: self.species.escape == escape::Escape::Shed && self.is_spent,
            is_fish: self.is_fish(),
        }
    }

    /// Whether it is running where another cat could run it down.
    pub fn is_on_the_run(&self) -> bool {
        matches!(self.plan, Plan::Flee(_)) && self.lift < 0.5 && self.species.habitat != Habitat::Water
    }

    fn is_at_ease(&self) -> bool {
        matches!(self.plan, Plan::Graze(_) | Plan::Watch(_) | Plan::Potter(..))
    }

    fn is_edible(&self) -> bool {
        !matches!(self.plan, Plan::Charred(_))
    }
}
