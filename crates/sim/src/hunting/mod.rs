//! Prey that sees and hears, and the cat that stalks it.

mod catching;
mod escape;
mod grazing;
mod pounce;
mod senses;
mod stock;
mod terrain;

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::Season;
use serde::Deserialize;

pub(crate) use catching::{Grabs, catch};
pub(crate) use grazing::behave;
pub use pounce::Stalking;
pub(crate) use pounce::{Stalker, stalk};
pub(crate) use senses::{nearness, perceive, posture};
pub use stock::Stock;
pub(crate) use stock::{populate, restock};
pub(crate) use terrain::set_down;

use crate::{
    Guise,
    health::{Health, Shockable},
    motion::Velocity,
    newcomers::Guised,
    things::{Bulk, Countdown, Creature},
};

static SPECIES: LazyLock<BTreeMap<String, Species>> = LazyLock::new(|| level::content::parse("prey.toml"));

/// `content/prey.toml` says what each field is.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Species {
    #[serde(default)]
    regions: Vec<String>,
    #[serde(default)]
    seasons: Vec<Season>,
    hours: Option<[f32; 2]>,
    #[serde(default)]
    habitat: Habitat,
    plenty: f32,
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

#[derive(Component)]
pub(crate) struct Prey {
    name: &'static str,
    species: &'static Species,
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
        let plan = Plan::Graze(Countdown(crate::tuning::TUNING.hunt.graze_seconds[0]));
        (
            Self { name, species, alertness: 0.0, plan, home, lift: 0.0, is_spent: false },
            Guised(Arc::new(Guise { body: name, size: 1.0, ..Guise::default() })),
            Bulk { lift: species.radius * 0.7, radius: species.radius },
            (Creature, Shockable, Velocity::default(), Health { invulnerable: true, ..Health::full(1.0) }),
        )
    }

    pub fn burrow(&self) -> Option<Vec3> {
        (self.species.escape == escape::Escape::Burrow).then_some(self.home)
    }

    pub fn has_shed(&self) -> bool {
        self.species.escape == escape::Escape::Shed && self.is_spent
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
