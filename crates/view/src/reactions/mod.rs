//! Turns the simulation's events into sounds, bursts and gestures. Each feature adds the reactions to its own.

mod feedback;
mod mechanics;
pub(crate) mod table;

use crate::Show;
use bevy::prelude::*;
pub(crate) use feedback::Feedback;
use game::Happened;
use sim::{FeatureEvent, GameEvent};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Jolt>().add_plugins(mechanics::plugin).add_systems(Update, react.in_set(Show::React));
}

/// A knock that shakes the camera, and a pad. A blow on the cat is about 0.6, and the heaviest about 2.
#[derive(Message)]
pub struct Jolt(pub f32);

/// Returns whether it answered the event.
type Reaction = dyn Fn(&GameEvent, &mut Feedback) -> bool + Send + Sync;

#[derive(Resource, Default)]
struct Reactions {
    usual: Vec<Box<Reaction>>,
    overrides: Vec<Box<Reaction>>,
}

pub(crate) trait AddReaction {
    /// `reaction` is shown every event of its type, in the order in which they happened.
    fn add_reaction<E: FeatureEvent>(&mut self, reaction: fn(&E, &mut Feedback)) -> &mut Self;

    /// For an event that a feature shows in a way of its own. When `reaction` returns true, no other follows it.
    fn override_reaction<E: FeatureEvent>(&mut self, reaction: fn(&E, &mut Feedback) -> bool) -> &mut Self;
}

impl AddReaction for App {
    fn add_reaction<E: FeatureEvent>(&mut self, reaction: fn(&E, &mut Feedback)) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Reactions>()
            .usual
            .push(Box::new(move |event, show| event.get().map(|event| reaction(event, show)).is_some()));
        self
    }

    fn override_reaction<E: FeatureEvent>(&mut self, reaction: fn(&E, &mut Feedback) -> bool) -> &mut Self {
        self.world_mut()
            .get_resource_or_init::<Reactions>()
            .overrides
            .push(Box::new(move |event, show| event.get().is_some_and(|event| reaction(event, show))));
        self
    }
}

fn react(reactions: Res<Reactions>, mut happened: MessageReader<Happened>, mut show: Feedback) {
    for event in happened.read() {
        if !reactions.overrides.iter().any(|reaction| reaction(event, &mut show)) {
            reactions.usual.iter().for_each(|reaction| _ = reaction(event, &mut show));
        }
    }
}
