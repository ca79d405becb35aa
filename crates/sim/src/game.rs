use std::{hash::Hasher, sync::Arc};

use bevy_ecs::{prelude::*, system::RunSystemOnce};
use fnv::FnvHasher;
use level::{Level, Rules};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{
    Choice, Command, Event, Progress, Round, Snapshot, Timed, Visit,
    command::Input,
    difficulty::InForce,
    event::Events,
    herding::Restart,
    life, player,
    save::lasting,
    spawn, tick,
    zones::{Departure, Passage},
};

/// How a play begins.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Start {
    pub seed: u64,
    /// Whether the cat begins asleep, to be struck by lightning and named.
    pub new_game: bool,
}

/// The level that is being played.
#[derive(Resource)]
pub(crate) struct Stage(pub Arc<Level>);

/// The only source of chance.
#[derive(Resource)]
pub(crate) struct Dice(ChaCha8Rng);

impl Dice {
    pub fn between(&mut self, [least, most]: [f32; 2]) -> f32 {
        self.0.random_range(least..=most)
    }

    pub fn below(&mut self, count: usize) -> usize {
        // Drawn as 32 bits, which every machine has.
        self.0.random_range(0..count as u32) as usize
    }

    pub fn pick<'a, T>(&mut self, among: &'a [T]) -> Option<&'a T> {
        (!among.is_empty()).then(|| &among[self.below(among.len())])
    }

    pub fn weighted<'a, T>(&mut self, among: &'a [(T, f32)]) -> Option<&'a T> {
        by_weight(among, self.between([0.0, 1.0]))
    }

    /// A generator for something that rolls by itself.
    pub fn fork(&mut self) -> ChaCha8Rng {
        ChaCha8Rng::from_rng(&mut self.0)
    }
}

/// The choice that a roll from 0 to 1 lands on.
pub(crate) fn by_weight<T>(among: &[(T, f32)], roll: f32) -> Option<&T> {
    let mut left = roll * among.iter().map(|(_, weight)| weight).sum::<f32>();
    let landed = among.iter().find(|(_, weight)| {
        left -= weight;
        left < 0.0
    });
    landed.or(among.last()).map(|(choice, _)| choice)
}

/// A game in progress.
pub struct Sim {
    pub(crate) world: World,
    schedule: Schedule,
    coarse: Schedule,
    tick: u64,
    /// A hash of every event so far.
    history: u64,
}

impl Sim {
    pub fn new(level: impl Into<Arc<Level>>, start: Start) -> Self {
        let mut world = spawn::world(level.into(), Progress::default());
        spawn::begin(&mut world, None);
        if start.new_game {
            player::begin_opening(&mut world);
        }
        Self::of(world, start.seed)
    }

    pub(crate) fn of(mut world: World, seed: u64) -> Self {
        world.insert_resource(Dice(ChaCha8Rng::seed_from_u64(seed)));
        Self {
            world,
            schedule: tick::schedule(),
            coarse: tick::coarse(),
            tick: 0,
            history: FnvHasher::default().finish(),
        }
    }

    /// Plays one tick, and returns what happened in it.
    pub fn step(&mut self, command: &Command) -> Vec<Timed> {
        self.tick += 1;
        let mut progress = self.world.resource_mut::<Progress>();
        progress.ticks_played = progress.ticks_played.saturating_add(1);
        if let Some(Choice::Rules(rules)) = command.choice {
            self.world.insert_resource(InForce(rules));
        }
        self.world.resource_mut::<Input>().advance(command.clone());
        self.schedule.run(&mut self.world);
        life::pass_time(&mut self.world, &mut self.coarse);
        let mut events = std::mem::take(&mut self.world.resource_mut::<Events>().0);
        if let Some((level, arrive, by)) = self.next_level() {
            self.travel(level, arrive.as_deref(), by);
            events.extend(self.level().name.clone().map(|name| Event::Entered { name }));
        }
        let events: Vec<_> = events.into_iter().map(|event| Timed { tick: self.tick, event }).collect();
        if !events.is_empty() {
            self.history = hash_json(self.history, &events);
        }
        events
    }

    /// The level that this tick has asked for, if any, the checkpoint to arrive at, and the way of getting there.
    fn next_level(&mut self) -> Option<(Level, Option<String>, Passage)> {
        if let Some(Restart(species)) = self.world.remove_resource() {
            return Some((self.level().played_as(species), None, Passage::Afresh));
        }
        let Departure { to, arrive, by } = self.world.remove_resource()?;
        Some((Level::built_in(&to).expect("an exit's level is checked on loading, and built in"), arrive, by))
    }

    /// What would be remembered of a built-in level if the player went to it now, by the menu. A field has no memory.
    pub fn visit_to(&self, level: &str) -> Option<Visit> {
        if self.level().built_in.as_deref() != Some(level) {
            return self.progress().visits.get(level).cloned();
        }
        Some(Visit::of(&self.world)).filter(|visit| *visit != Visit::default() && self.round().is_none())
    }

    fn travel(&mut self, level: Level, checkpoint: Option<&str>, by: Passage) {
        let mut progress = self.progress().clone();
        if let Some(left) = self.visit_to(self.level().key()) {
            // A cat that walks out comes back in by the door.
            let visit = Visit { checkpoint: left.checkpoint.filter(|_| by != Passage::Exit), ..left };
            progress.visits.extend((visit != Visit::default()).then(|| (self.level().key().to_owned(), visit)));
        }
        // Life in the valley has no beginning to go back to.
        let visit = progress.visits.remove(level.key()).filter(|_| by != Passage::Afresh || level.calendar.is_some());
        let visit = visit.unwrap_or_default();
        let way_back = progress.life.way_back.take_if(|_| level.calendar.is_some()).filter(|_| checkpoint.is_some());
        let checkpoint = way_back.as_deref().filter(|id| level.thing(id).is_some()).or(checkpoint);
        let checkpoint = checkpoint.or(visit.checkpoint.as_deref().filter(|_| by != Passage::Afresh));
        let mut next = spawn::world(Arc::new(level), progress);
        next.run_system_once_with(lasting::restore, &visit.changed).expect("every world has solids");
        next.insert_resource(InForce(self.rules()));
        spawn::begin(&mut next, checkpoint);
        let mut last = std::mem::replace(&mut self.world, next);
        self.world.insert_resource(last.remove_resource::<Dice>().expect("every world has dice"));
        // A button that is held through a doorway must not act again on the other side.
        self.world.insert_resource(last.remove_resource::<Input>().unwrap_or_default());
        (self.schedule, self.coarse) = (tick::schedule(), tick::coarse());
    }

    /// Ticks played so far.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The level that the player is in. An exit replaces it, which `Arc::ptr_eq` can tell.
    pub fn level(&self) -> &Arc<Level> {
        &self.world.resource::<Stage>().0
    }

    pub fn progress(&self) -> &Progress {
        self.world.resource()
    }

    /// The difficulty and the assists. A new or loaded game has the usual ones until a [`Choice::Rules`].
    pub fn rules(&self) -> Rules {
        self.world.resource::<InForce>().0
    }

    /// How the herding goes, in a level that has any.
    pub fn round(&self) -> Option<Round> {
        self.world.get_resource().copied()
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(&self.world, self.tick)
    }

    /// Covers every event so far, and the last state: each thing, the progress, the rules and the random generator.
    pub fn state_hash(&self) -> String {
        let Dice(dice) = self.world.resource();
        let dice = (dice.get_seed(), dice.get_word_pos());
        let state = (self.snapshot(), self.progress(), self.save(), self.rules(), dice);
        format!("{:016x}", hash_json(self.history, &state))
    }

    /// Gives the rest of the play other luck than the load did. 0 changes nothing.
    pub(crate) fn reseed(&mut self, seed: u64) {
        let seed = self.progress().ticks_played.wrapping_add(seed);
        self.world.insert_resource(Dice(ChaCha8Rng::seed_from_u64(seed)));
    }
}

fn hash_json(key: u64, value: &impl serde::Serialize) -> u64 {
    let mut hasher = FnvHasher::with_key(key);
    hasher.write(&serde_json::to_vec(value).expect("events and snapshots are plain data"));
    hasher.finish()
}
