//! The way from one level to another. Its slow part needs nothing of the running game, and so can be done on any thread.

use std::sync::Arc;

use level::Level;

use crate::{
    engine::{Events, RandomStreams, TimedEvent},
    features::herding::Restart,
    game::Sim,
    mechanics::{CurrentRules, Visit, Visits},
    player::{Departure, Passage, Progress, ProgressEvent},
    save::Sections,
};

pub struct Journey {
    to: Destination,
    /// The checkpoint to arrive at.
    arrive: Option<String>,
    by: Passage,
    /// What the cat takes along.
    sections: Sections,
}

enum Destination {
    BuiltIn(String),
    /// The field that the cat is in, or another of a maker's files.
    Loaded(Arc<Level>),
}

/// The next level, set up and waiting.
pub struct Arrival(Sim);

impl Journey {
    /// Loads the level, unless it is `at_hand`, and sets it up.
    pub fn make(self, at_hand: Option<&Level>) -> Arrival {
        let Self { to, arrive, by, mut sections } = self;
        let level = match to {
            Destination::BuiltIn(name) => {
                Arc::new(Level::built_in_or_copy(&name, at_hand).expect("an exit's level is checked on loading"))
            }
            Destination::Loaded(level) => level,
        };
        // Life in the valley has no beginning to go back to.
        let is_valley = level.calendar.is_some();
        let visit = sections.get::<Visits>().and_then(|visits| visits.0.get(level.key()));
        let Visit { checkpoint: last, changed } =
            visit.filter(|_| by != Passage::Afresh || is_valley).cloned().unwrap_or_default();
        let way_back = sections.get_mut::<Progress>().and_then(|progress| progress.way_back.take_if(|_| is_valley));
        let way_back = way_back.filter(|id| arrive.is_some() && level.thing(id).is_some());
        let checkpoint = way_back.or(arrive).or(last.filter(|_| by != Passage::Afresh));
        Arrival(Sim::set_up(level, &sections, Visit { checkpoint, changed }))
    }
}

impl Sim {
    /// What would be remembered of a level if the player went to it now, by the menu. A field has no memory.
    pub fn visit_to(&self, level: &str) -> Option<Visit> {
        if self.level().key() != level {
            return self.saved::<Visits>().0.get(level).cloned();
        }
        Some(Visit::of(&self.world)).filter(|visit| *visit != Visit::default() && self.round().is_none())
    }

    /// The journey that this tick has asked for, if any.
    pub(crate) fn depart(&mut self) -> Option<Journey> {
        let (to, arrive, by) = if let Some(Restart(species)) = self.world.remove_resource() {
            (Destination::Loaded(self.level().played_as(species).into()), None, Passage::Afresh)
        } else {
            let Departure { to, arrive, by } = self.world.remove_resource()?;
            (
                self.level().linked(&to).map_or(Destination::BuiltIn(to), |level| Destination::Loaded(level.into())),
                arrive,
                by,
            )
        };
        let here = self.level().key().to_owned();
        if let Some(left) = self.visit_to(&here) {
            // A cat that walks out comes back in by the door.
            let visit = Visit { checkpoint: left.checkpoint.filter(|_| by != Passage::Exit), ..left };
            self.world.resource_mut::<Visits>().remember(&here, visit);
        }
        let sections = Sections::of(&self.world, &self.section_types).without_level(&self.section_types);
        Some(Journey { to, arrive, by, sections })
    }

    /// Ends the tick that began a journey, and returns what happened in it.
    pub fn arrive(&mut self, Arrival(mut next): Arrival) -> Vec<TimedEvent> {
        next.world.insert_resource(CurrentRules(self.rules()));
        next.world
            .insert_resource(self.world.remove_resource::<RandomStreams>().expect("a game is seeded as it begins"));
        // A button that is held through a doorway must not act again on the other side.
        *next.controller() = self.controller().clone();
        let mut events = std::mem::take(&mut *self.world.resource_mut::<Events>());
        events.extend(next.level().name.clone().map(|name| ProgressEvent::Entered { name }));
        next.world.insert_resource(events);
        self.world = next.world;
        self.end_tick()
    }
}
