//! Cockroaches. `senses.rs` gathers what disturbs them, `mind.rs` picks a plan, and `body.rs` carries it out.

mod body;
mod crawl;
mod flight;
mod food;
mod fright;
mod mind;
mod senses;

use bevy_ecs::prelude::*;
pub(crate) use body::scuttle;
use crawl::Crawl;
use flight::Flight;
pub use food::Dish;
pub(crate) use food::{Food, guard_food, serve_courses};
pub use fright::{Fright, Scream};
pub(crate) use fright::{Voice, scream, take_fright};
use glam::{Affine3A, Quat, Vec3};
use level::{Kind, Level, Thing, heading, kinds};
pub(crate) use mind::think;
pub(crate) use senses::{Alarms, perceive};

use crate::{
    Sim, State,
    physics::Physics,
    things::{Bulk, Countdown, Place, Roster},
    tuning::TUNING,
};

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
    spell: Countdown,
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

/// Puts each roach on the surface where the level has it, once every solid is in place.
pub(crate) fn settle(world: &mut World, level: &Level, roster: &Roster) {
    for (thing, turn) in level.things.iter().zip(0..) {
        if let Kind::Roach(roach) = &thing.kind {
            let parts = Roach::parts(world.resource(), thing, roach, turn);
            world.entity_mut(roster.0[thing.id.as_str()]).insert(parts);
        }
    }
}

impl Roach {
    fn parts(physics: &Physics, thing: &Thing, roach: &kinds::Roach, turn: u32) -> impl Bundle + use<> {
        let falling = || Footing::Aloft(Flight::new(thing.at, Vec3::ZERO, [None; 2]));
        let footing = Crawl::near(physics, thing.at, heading(thing.facing)).map_or_else(falling, Footing::On);
        let (at, rotation) = match footing {
            Footing::On(crawl) => crawl.pose(),
            Footing::Aloft(flight) => (flight.at, thing.rotation()),
        };
        let roach = Self {
            plan: Plan::Roam,
            spell: Countdown(0.5 + (turn % 7) as f32 * 0.1),
            is_pausing: false,
            footing,
            home: Box::new(footing),
            home_radius: roach.home_radius,
            carrier_was: None,
            dish: None,
            winded: Countdown::default(),
            harmless: Countdown::default(),
            turn,
            rotation,
            crawled: 0.0,
        };
        (roach.state(), roach, Place { at, facing: thing.facing }, Bulk { lift: 0.0, radius: 0.06 })
    }

    fn state(&self) -> State {
        match (self.plan, &self.footing) {
            (Plan::Charge, _) => State::ChargeMouth,
            (_, Footing::Aloft(_)) => State::Fly,
            (Plan::Roam | Plan::Forage { .. }, _) => State::Crawl,
            (Plan::Scatter { .. } | Plan::Hide { .. }, _) => State::Flee,
            (Plan::Attack, _) => State::Attack,
            (Plan::Stare, _) => State::Stare,
            (Plan::Eat, _) => State::Eat,
        }
    }

    fn resolve(&mut self, plan: Plan, seconds: f32) {
        (self.plan, self.spell, self.is_pausing) = (plan, Countdown(seconds), false);
    }

    /// A mouth that is full is no target. The rest of the flock tumble down.
    fn break_off_charge(&mut self) {
        if self.plan == Plan::Charge {
            self.spell = Countdown::default();
        }
    }

    fn go_home(&mut self) {
        (self.footing, self.carrier_was) = (*self.home, None);
        self.winded = Countdown(TUNING.roach.charge_again_after);
        self.resolve(Plan::Roam, 0.0);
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

impl Sim {
    /// The corners of the rays with which a crawling roach last felt its way.
    pub fn feelers_of(&self, id: &str) -> Option<[Vec3; 5]> {
        let roach = self.world.get::<Roach>(*self.world.resource::<Roster>().0.get(id)?)?;
        if let Footing::On(crawl) = roach.footing { Some(crawl.arc) } else { None }
    }

    /// Of every kind, in this level so far.
    pub fn rays_cast(&self) -> u64 {
        self.world.resource::<Physics>().rays_cast()
    }
}
