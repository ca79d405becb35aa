//! The running simulation: its last two states, and the moment between them that is on screen.

use std::sync::{Arc, Weak};

use bevy::prelude::*;
use level::Level;
use sim::{Arrival, PlayerInput, Sim, Snapshot, ThingSnapshot, Tick, TimedEvent};

/// An event of one of this frame's ticks.
#[derive(Message, Debug, Clone, Deref)]
pub struct Happened(pub sim::GameEvent);

/// Whether the title, or one of its pages, is up. The cat then sits for its portrait, and is not being played.
#[derive(Resource, Default, PartialEq)]
pub struct OnTitle(pub bool);

/// What of a level is still being made. Meanwhile no time passes, and a card covers the screen.
#[derive(Resource, Default)]
pub struct Loading {
    pub rules: bool,
    pub scene: bool,
    /// The grass, props and forest round the camera, which come over several frames.
    pub surroundings: bool,
}

impl Loading {
    pub fn is_under_way(&self) -> bool {
        self.rules || self.scene || self.surroundings
    }
}

#[derive(Resource, Default, PartialEq)]
pub struct RollingCredits(pub bool);

/// Whether it is Cat Herding Day, on which the farm is decorated.
#[derive(Resource, Default)]
pub struct Holiday(pub bool);

impl Holiday {
    pub fn on(month: i8, day: i8) -> Self {
        Self((month, day) == (12, 15))
    }
}

#[derive(Resource)]
pub struct Game {
    sim: Sim,
    before: Snapshot,
    now: Snapshot,
    /// How far the frame is from the last tick but one to the last, from 0 to 1.
    pub between_ticks: f32,
}

impl Game {
    pub fn new(sim: Sim) -> Self {
        Self { before: sim.snapshot(), now: sim.snapshot(), sim, between_ticks: 1.0 }
    }

    pub fn step(&mut self, command: &PlayerInput) -> Vec<TimedEvent> {
        let events = self.sim.step(command);
        self.take_snapshot();
        events
    }

    pub(crate) fn begin_step(&mut self, command: &PlayerInput) -> Tick {
        let tick = self.sim.begin_step(command);
        self.take_snapshot();
        tick
    }

    pub(crate) fn arrive(&mut self, arrival: Arrival) -> Vec<TimedEvent> {
        let events = self.sim.arrive(arrival);
        self.take_snapshot();
        events
    }

    fn take_snapshot(&mut self) {
        self.before = std::mem::replace(&mut self.now, self.sim.snapshot());
    }

    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    pub fn level(&self) -> &Arc<Level> {
        self.sim.level()
    }

    pub fn kind_of(&self, id: &str) -> Option<&level::Kind> {
        Some(&self.level().thing(id)?.kind)
    }

    /// Where a thing is, whether it can move or not.
    pub fn locate(&self, id: &str) -> Option<Vec3> {
        self.now.get(id).map(|thing| thing.at).or_else(|| Some(self.level().thing(id)?.at))
    }

    /// The state after the last tick.
    pub fn now(&self) -> &Snapshot {
        &self.now
    }

    /// A thing as it is on screen, between two ticks.
    pub fn shown(&self, id: &str) -> Option<ThingSnapshot> {
        /// Further than this in one tick is a leap to somewhere else, which is not smoothed.
        const LEAP: f32 = 1.0;
        let now = self.now.get(id)?;
        let before = self.before.get(id).filter(|before| before.at.distance(now.at) < LEAP).unwrap_or(now);
        let share = self.between_ticks;
        let mut shown = now.clone();
        shown.at = before.at.lerp(now.at, share);
        shown.middle = before.middle.lerp(now.middle, share);
        shown.eyes = before.eyes.lerp(now.eyes, share);
        shown.facing = before.facing + level::turn_between(before.facing, now.facing) * share;
        shown.rotation = before.rotation.slerp(now.rotation, share);
        Some(shown)
    }

    pub fn player(&self) -> ThingSnapshot {
        self.shown(level::Thing::PLAYER_ID).expect("a level without a player does not load")
    }
}

/// The files of `content/` have been read again, and whatever was made from them is stale.
#[derive(Message)]
pub struct ContentReloaded;

/// A run condition: whether the game is in another level than when this was last asked, or has begun again.
pub fn level_changed(game: Res<Game>, mut last: Local<Weak<Level>>) -> bool {
    !std::mem::replace(&mut *last, Arc::downgrade(game.level())).ptr_eq(&last)
}
