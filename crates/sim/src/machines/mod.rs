//! Buttons and levers, and the doors and platforms that they work.

mod doors;
mod platforms;
mod switches;

use bevy_ecs::prelude::*;
pub(crate) use doors::{Door, enforce_order, work_doors};
pub(crate) use platforms::{Platform, move_platforms};
pub(crate) use switches::{Switch, work_switches};

use crate::State;

/// The switches that must all be on.
#[derive(Component)]
pub(crate) struct WorkedBy(pub Vec<Entity>);

impl WorkedBy {
    fn all_on(&self, switches: &Query<&State, With<Switch>>) -> bool {
        switches.iter_many(&self.0).all(|state| *state == State::On)
    }
}
