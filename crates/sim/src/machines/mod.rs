//! Buttons and levers, and the doors, platforms and fields that they work.

mod doors;
mod platforms;
mod power;
mod switches;

use bevy_ecs::prelude::*;
pub(crate) use doors::{Door, enforce_order, work_doors};
pub(crate) use platforms::{Platform, move_platforms};
pub(crate) use power::{Powered, supply};
pub(crate) use switches::{Switch, work_switches};

use crate::State;

/// The states of whatever can work a machine. Nothing that is worked works another.
pub(crate) type Switches<'w, 's> = Query<'w, 's, &'static State, Without<WorkedBy>>;

/// The switches that must all be on.
#[derive(Component)]
pub(crate) struct WorkedBy(pub Vec<Entity>);

impl WorkedBy {
    pub fn all_on(&self, switches: &Switches) -> bool {
        switches.iter_many(&self.0).all(|state| state.is_on())
    }
}
