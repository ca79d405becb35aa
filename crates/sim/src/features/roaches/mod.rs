//! Cockroaches. `senses.rs` gathers what disturbs them, `mind.rs` picks a plan, and `body.rs` carries it out.

mod body;
mod crawl;
mod flight;
mod food;
mod fright;
mod mind;
mod senses;
mod tuning;

use bevy_ecs::prelude::*;
use crawl::Crawl;
use flight::Flight;
pub(crate) use food::Food;
pub use food::FoodStatus;
use fright::Voice;
pub use fright::{Fright, Scream};
use glam::{Affine3A, Quat, Vec3};
use level::{Kind, heading, kinds, turned};
pub(crate) use senses::Stimuli;
pub use tuning::ROACHES;

use crate::{
    engine::{
        Countdown, CurrentLevel, HitSphere, Id, Phase, Physics, Place, Registry, Setup, ThingIndex, ThingState,
        declare_events, declare_states,
    },
    mechanics::Light,
};

declare_states! {
    CRAWL = "crawl",
    STARE = "stare",
    CHARGE_MOUTH = "charge_mouth",
    /// Of food, which begins whole.
    EATEN = "eaten",
    SAVED = "saved",
}

declare_events! {
    pub enum RoachEvent {
        Scream { source: Id, cause: Scream },
        /// `charging` says whether it is coming for the player's mouth.
        TookWing { source: Id, charging: bool },
        Touched { source: Id },
        /// One flew into the player's mouth, and is spat out again.
        Swallowed { source: Id },
        Gag { source: Id },
        /// The player has gagged once too often, and runs back to the checkpoint.
        Routed { source: Id },
        Eaten { target: Id },
        Saved { target: Id },
    }
}

pub(super) fn register(game: &mut Registry) {
    let guard_food = (food::guard_food, food::save_courses).chain().run_if(any_with_component::<Food>);
    game.states(STATES)
        .events(EVENTS)
        .resource::<Voice>()
        // A roach is built later, since it needs a surface.
        .kind(|_, _: &kinds::Roach| {})
        .fixed_kind::<kinds::Swarm>()
        .kind(food::spawn)
        .setup(Setup::Resources, prepare_level)
        .setup(Setup::Indexes, put_on_surfaces)
        .systems(Phase::PawsAndVoice, fright::scream)
        .systems(
            Phase::CreaturesAct,
            (senses::perceive, mind::think, body::move_roaches, guard_food).run_if(resource_exists::<Stimuli>),
        )
        .systems(Phase::Aftermath, fright::take_fright.run_if(resource_exists::<Stimuli>))
        .describe(|food: &Food, thing, _| thing.add_traced(food.dish))
        .describe(|roach: &Roach, thing, _| {
            thing.tilt(roach.rotation);
            thing.add(RoachStatus { crawled: roach.crawled });
        })
        .summarise(|world| world.get_resource::<Fright>().copied());
}

/// The part of a snapshot that says that a thing is a roach.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct RoachStatus {
    /// In metres.
    pub crawled: f32,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Plan {
    Roam,
    /// Away from a big movement, a blow or a zap, until its time is up.
    Scatter {
        from: Vec3,
    },
    Attack,
    Stare,
    /// Out of the light, or from under a shadow.
    Hide {
        at: Vec3,
    },
    Forage {
        at: Vec3,
    },
    Eat,
    Charge,
}

#[derive(Debug, Clone, Copy)]
enum Footing {
    On(Crawl),
    Aloft(Flight),
}

#[derive(Component)]
pub(crate) struct Roach {
    plan: Plan,
    /// The time that the plan has left, or for a roaming roach its burst or its pause.
    time_left: Countdown,
    is_pausing: bool,
    footing: Footing,
    /// It is seldom read, and apart from the rest it lets a swarm fit the processor's cache. So does the box below.
    home: Box<Footing>,
    home_radius: Option<f32>,
    /// Where the thing that it is on was, in the last tick.
    carrier_was: Option<(Entity, Box<Affine3A>)>,
    /// The food that it last went for.
    dish: Option<Entity>,
    /// Until it will charge again, and until its touch is felt again.
    winded: Countdown,
    harmless: Countdown,
    /// Its place in the order in which roaches take turns to look about.
    turn: u32,
    pub rotation: Quat,
    /// The metres that it has crawled, which its legs keep time with.
    pub crawled: f32,
}

fn prepare_level(mut commands: Commands, level: Res<CurrentLevel>) {
    if level.has_roaches() {
        commands.insert_resource(Light::of(&level));
        commands.init_resource::<Stimuli>();
    }
    if level.frightening {
        commands.init_resource::<Fright>();
    }
}

/// Puts each roach on the surface where the level has it, once every solid is in place.
fn put_on_surfaces(
    mut commands: Commands,
    level: Res<CurrentLevel>,
    thing_index: Res<ThingIndex>,
    physics: Res<Physics>,
) {
    for (thing, turn) in level.things.iter().zip(0..) {
        if let (Kind::Roach(roach), Some(entity)) = (&thing.kind, thing_index.get(&thing.id)) {
            commands.entity(entity).insert(Roach::parts(&physics, Place::of(thing), roach.home_radius, turn));
        }
    }
}

impl Roach {
    pub fn parts(physics: &Physics, place: Place, home_radius: Option<f32>, turn: u32) -> impl Bundle + use<> {
        let falling = || Footing::Aloft(Flight::new(place.at, Vec3::ZERO, [None; 2]));
        let footing = Crawl::near(physics, place.at, heading(place.facing)).map_or_else(falling, Footing::On);
        let (at, rotation) = match footing {
            Footing::On(crawl) => crawl.pose(),
            Footing::Aloft(flight) => (flight.at, turned(place.facing)),
        };
        let roach = Self {
            plan: Plan::Roam,
            time_left: Countdown(0.5 + (turn % 7) as f32 * 0.1),
            is_pausing: false,
            footing,
            home: Box::new(footing),
            home_radius,
            carrier_was: None,
            dish: None,
            winded: Countdown::default(),
            harmless: Countdown::default(),
            turn,
            rotation,
            crawled: 0.0,
        };
        (roach.state(), roach, Place { at, ..place }, HitSphere { lift: 0.0, radius: 0.06 })
    }

    fn state(&self) -> ThingState {
        match (self.plan, &self.footing) {
            (Plan::Charge, _) => ThingState::CHARGE_MOUTH,
            (_, Footing::Aloft(_)) => ThingState::FLY,
            (Plan::Roam | Plan::Forage { .. }, _) => ThingState::CRAWL,
            (Plan::Scatter { .. } | Plan::Hide { .. }, _) => ThingState::FLEE,
            (Plan::Attack, _) => ThingState::ATTACK,
            (Plan::Stare, _) => ThingState::STARE,
            (Plan::Eat, _) => ThingState::EAT,
        }
    }

    fn set_plan(&mut self, plan: Plan, seconds: f32) {
        (self.plan, self.time_left, self.is_pausing) = (plan, Countdown(seconds), false);
    }

    /// A mouth that is full is no target. The rest of the flock tumble down.
    fn break_off_charge(&mut self) {
        if self.plan == Plan::Charge {
            self.time_left = Countdown::default();
        }
    }

    /// The corners of the rays with which it last felt its way, if it is crawling.
    pub fn feelers(&self) -> Option<[Vec3; 5]> {
        if let Footing::On(crawl) = self.footing { Some(crawl.arc) } else { None }
    }

    fn go_home(&mut self) {
        (self.footing, self.carrier_was) = (*self.home, None);
        self.winded = Countdown(ROACHES.roach.charge_again_after);
        self.set_plan(Plan::Roam, 0.0);
    }
}

impl Footing {
    /// A point of it that is in the open, from which rays can be cast.
    fn head(&self) -> Vec3 {
        match self {
            Self::On(crawl) => crawl.head,
            Self::Aloft(flight) => flight.at,
        }
    }
}
