//! A game in progress: its ticks, and its state.

use std::{hash::Hasher, sync::Arc};

use bevy_ecs::prelude::*;
use fnv::FnvHasher;
use level::{Kind, Level};
use serde::Serialize;

use crate::{
    engine::{
        self, CurrentLevel, Events, EveryTick, Once, RandomStreams, Registry, Section, SectionType, Snapshot,
        ThingSnapshot, TimedEvent,
    },
    features::{FEATURES, talk::spawn_group},
    mechanics::{self, CurrentRules, Rules, Visit, Visits},
    player::{self, Choice, Controller, PlayerInput, Progress, begin_opening, player_in},
    save::Sections,
    travel::Journey,
};

/// How a play begins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Start {
    pub seed: u64,
    /// Whether the cat begins asleep, to be struck by lightning and named.
    pub new_game: bool,
}

/// How far [`Sim::begin_step`] has got.
pub enum Tick {
    Over(Vec<TimedEvent>),
    Leaving(Box<Journey>),
}

pub struct Sim {
    pub(crate) world: World,
    pub(crate) section_types: Vec<SectionType>,
    tick: u64,
    /// Those of earlier sittings too.
    pub(crate) ticks_played: u64,
    /// A hash of every event so far.
    history: u64,
}

/// All that the game is made of.
pub(crate) fn registry() -> Registry {
    let mut game = Registry::default();
    let floors = [engine::register, mechanics::register, player::register];
    floors.iter().chain(FEATURES).for_each(|register| register(&mut game));
    game
}

impl Sim {
    pub fn new(level: impl Into<Arc<Level>>, start: Start) -> Self {
        let mut sim = Self::set_up(level.into(), &Sections::default(), Visit::default());
        sim.reseed(start.seed);
        if start.new_game {
            begin_opening(&mut sim.world);
        }
        sim
    }

    /// The same, for a new cat with the name and the look of another.
    pub fn with_a_cat_like(level: impl Into<Arc<Level>>, start: Start, cat: &Progress) -> Self {
        let mut sim = Self::new(level, start);
        let mut progress = sim.world.resource_mut::<Progress>();
        (progress.name, progress.look) = (cat.name.clone(), cat.look.clone());
        sim
    }

    /// For an editor's picture, which has all that a talk could bring in.
    pub fn show_every_group(&mut self) {
        let level = self.level().clone();
        let groups = level.things.iter().filter(|thing| matches!(thing.kind, Kind::Group(_)));
        groups.for_each(|group| spawn_group(&mut self.world, &group.id));
    }

    /// A level as it is found on a visit, by a cat that has these sections.
    pub(crate) fn set_up(level: Arc<Level>, sections: &Sections, visit: Visit) -> Self {
        let mut world = World::new();
        let section_types = registry().install(&mut world);
        sections.insert_into(&mut world, &section_types);
        world.resource_mut::<Visits>().0.remove(level.key());
        world.insert_resource(CurrentLevel(level));
        world.insert_resource(visit);
        world.init_resource::<CurrentRules>();
        world.run_schedule(Once);
        world.resource_mut::<Events>().0.clear();
        Self { world, section_types, tick: 0, ticks_played: 0, history: FnvHasher::default().finish() }
    }

    /// Plays one tick, and returns what happened in it.
    pub fn step(&mut self, input: &PlayerInput) -> Vec<TimedEvent> {
        match self.begin_step(input) {
            Tick::Over(events) => events,
            Tick::Leaving(journey) => self.arrive(journey.make(None)),
        }
    }

    /// The same, for a caller that would rather load a level elsewhere. It must [`Self::arrive`] before the next tick.
    pub fn begin_step(&mut self, input: &PlayerInput) -> Tick {
        self.tick += 1;
        self.ticks_played = self.ticks_played.saturating_add(1);
        if let Some(Choice::Rules(rules)) = input.choice {
            self.world.insert_resource(CurrentRules(rules));
        }
        self.controller().advance(input.clone());
        self.world.run_schedule(EveryTick);
        match self.depart() {
            Some(journey) => Tick::Leaving(Box::new(journey)),
            None => Tick::Over(self.end_tick()),
        }
    }

    pub(crate) fn end_tick(&mut self) -> Vec<TimedEvent> {
        let events = std::mem::take(&mut self.world.resource_mut::<Events>().0);
        let events: Vec<_> = events.into_iter().map(|event| TimedEvent { tick: self.tick, event }).collect();
        if !events.is_empty() {
            self.history = hash_json(self.history, &events);
        }
        events
    }

    pub(crate) fn controller(&mut self) -> Mut<'_, Controller> {
        let player = player_in(&self.world).id();
        self.world.get_mut(player).expect("a player requires one")
    }

    /// Ticks played since the game began or was loaded.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// Ticks played by this cat in all.
    pub fn ticks_played(&self) -> u64 {
        self.ticks_played
    }

    /// The level that the player is in. An exit replaces it, which `Arc::ptr_eq` can tell.
    pub fn level(&self) -> &Arc<Level> {
        &self.world.resource::<CurrentLevel>().0
    }

    /// One of the resources that go from level to level, and into the save.
    pub fn saved<R: Section + Resource + Default>(&self) -> &R {
        self.world.resource()
    }

    pub fn progress(&self) -> &Progress {
        self.saved()
    }

    /// The difficulty and the assists. A new or loaded game has the usual ones until a [`Choice::Rules`].
    pub fn rules(&self) -> Rules {
        self.world.resource::<CurrentRules>().0
    }

    /// Without the things that sleep, far from the player.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.world, self.tick)
    }

    pub fn whole_snapshot(&self) -> Snapshot {
        Snapshot::of_all(&self.world, self.tick)
    }

    /// One thing, asleep or not.
    pub fn describe(&self, id: &str) -> Option<ThingSnapshot> {
        ThingSnapshot::of(&self.world, id)
    }

    /// Covers every event so far, and the last state: each thing, all that a save holds, the rules and the random streams.
    pub fn state_hash(&self) -> String {
        let kept = (Sections::of(&self.world, &self.section_types), Visit::of(&self.world), self.ticks_played);
        let state = (self.whole_snapshot(), kept, self.rules(), self.world.resource::<RandomStreams>().position());
        format!("{:016x}", hash_json(self.history, &state))
    }

    /// Gives the rest of the play its luck, which also depends on how long the cat has been played.
    pub(crate) fn reseed(&mut self, seed: u64) {
        self.world.insert_resource(RandomStreams::new(self.ticks_played.wrapping_add(seed)));
    }
}

fn hash_json(key: u64, value: &impl Serialize) -> u64 {
    let mut hasher = FnvHasher::with_key(key);
    hasher.write(&serde_json::to_vec(value).expect("events and snapshots are plain data"));
    hasher.finish()
}
