//! What stays changed in a level: open doors, broken crates, beaten foes, and the checkpoint that was reached.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::{entity_disabling::Disabled, prelude::*};
use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::health::Health;
use crate::engine::{Collider, Id, OrderedQuery, Physics, Registry, Section, Setup, ThingBuilder, ThingState, all_in};

/// A thing that reaches this state is found in it again, after a load and after a visit elsewhere.
#[derive(Component)]
struct Lasting {
    key: String,
    state: ThingState,
}

/// A switch that stays on once something is over: a talk, a race or a fight.
#[derive(Component)]
pub(crate) struct Finishable {
    pub is_finished: bool,
    /// What a visit remembers it by, if anything is wired to it.
    key: Option<String>,
}

/// The one that is on is where the player comes back to.
#[derive(Component)]
pub(crate) struct Checkpoint;

/// How the player left a level. As a resource, it is how they found the present one.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Visit {
    /// `None` for its start.
    pub checkpoint: Option<String>,
    /// The things that are in their lasting state.
    pub changed: BTreeSet<String>,
}

/// The other levels in which something has changed, by name.
#[derive(Resource, Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Visits(pub BTreeMap<String, Visit>);

impl Section for Visits {
    const NAME: &str = "visits";
}

pub(super) fn register(game: &mut Registry) {
    game.saved::<Visits>().setup(Setup::Restore, restore);
}

impl ThingBuilder<'_> {
    pub fn finishable(&mut self) -> &mut Self {
        let key = self.level.is_wired(&self.thing.id).then(|| format!("{}:finished", self.thing.id));
        let is_finished = key.as_ref().is_some_and(|key| self.resource::<Visit>().changed.contains(key));
        self.insert(Finishable { is_finished, key })
    }

    /// Has saves and later visits remember that the thing has reached this state. A group always begins afresh.
    pub fn lasting(&mut self, state: ThingState) -> &mut Self {
        let (thing, Vec3 { x, y, z }) = (self.thing, self.thing.at);
        if thing.group.is_some() {
            return self;
        }
        // The id of an unnamed thing counts the things before it, and so would shift when the level is edited.
        let by_place = || format!("{}@{x:.1},{y:.1},{z:.1}", thing.kind.name().as_str());
        self.insert(Lasting { key: if thing.is_named() { thing.id.clone() } else { by_place() }, state })
    }
}

impl Visit {
    pub(crate) fn of(world: &World) -> Self {
        let checkpoints = all_in::<(&Id, &ThingState), With<Checkpoint>>(world);
        let lasting = all_in::<(&Lasting, &ThingState), Allow<Disabled>>(world);
        let finishable = all_in::<&Finishable, Allow<Disabled>>(world);
        let finished = finishable.iter().filter(|it| it.is_finished).filter_map(|it| it.key.clone());
        Self {
            checkpoint: checkpoints.iter().find(|(_, state)| **state == ThingState::ON).map(|(id, _)| id.to_string()),
            changed: lasting
                .iter()
                .filter(|(it, state)| it.state == **state)
                .map(|(it, _)| it.key.clone())
                .chain(finished)
                .collect(),
        }
    }
}

impl Visits {
    /// A level in which nothing has changed needs no entry.
    pub(crate) fn remember(&mut self, level: &str, visit: Visit) {
        self.0.extend((visit != Visit::default()).then(|| (level.to_owned(), visit)));
    }
}

/// Things that the level no longer has are passed over.
fn restore(
    visit: Res<Visit>,
    mut things: OrderedQuery<(&Lasting, &mut ThingState, Option<&Collider>, Option<&mut Health>)>,
    mut physics: ResMut<Physics>,
) {
    for (lasting, mut state, collider, health) in things.iter_mut().filter(|it| visit.changed.contains(&it.0.key)) {
        *state = lasting.state;
        health.into_iter().filter(|_| state.is_gone()).for_each(|mut health| health.points = 0.0);
        if let Some(collider) = collider.filter(|_| state.is_passable()) {
            physics.set_solid(*collider, false);
        }
    }
}
