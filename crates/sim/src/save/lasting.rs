//! What stays changed in a level: open doors, broken crates, beaten foes and the like.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use level::Thing;
use serde::{Deserialize, Serialize};

use crate::{
    State,
    health::Health,
    physics::{Collider, Physics},
    player::Refuges,
};

/// A thing that reaches this state is found in it again, after a load and after a visit elsewhere.
#[derive(Component)]
pub(crate) struct Lasting {
    key: String,
    state: State,
}

impl Lasting {
    pub fn new(thing: &Thing, state: State) -> Self {
        // The id of an unnamed thing counts the things before it, and so would shift when the level is edited.
        let by_place = || format!("{}@{:.1},{:.1},{:.1}", thing.kind_name, thing.at.x, thing.at.y, thing.at.z);
        Self { key: if thing.is_named() { thing.id.clone() } else { by_place() }, state }
    }
}

/// How the player left a level.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Visit {
    /// `None` for its start.
    pub checkpoint: Option<String>,
    /// The things that are in their lasting state.
    pub changed: BTreeSet<String>,
}

impl Visit {
    pub(crate) fn of(world: &World) -> Self {
        let refuges = world.try_query::<&Refuges>().and_then(|mut all| all.single(world).ok());
        let changed = world.try_query::<(&Lasting, &State)>().map(|mut all| {
            let changed = all.iter(world).filter(|(lasting, state)| lasting.state == **state);
            changed.map(|(lasting, _)| lasting.key.clone()).collect()
        });
        let checkpoint = refuges.and_then(|refuges| refuges.checkpoint_id.as_ref()).map(ToString::to_string);
        Self { checkpoint, changed: changed.unwrap_or_default() }
    }
}

/// Things that the level no longer has are passed over.
pub(crate) fn restore(
    InRef(changed): InRef<BTreeSet<String>>,
    mut things: Query<(&Lasting, &mut State, Option<&Collider>, Option<&mut Health>)>,
    mut physics: ResMut<Physics>,
) {
    for (lasting, mut state, collider, health) in things.iter_mut().filter(|it| changed.contains(&it.0.key)) {
        *state = lasting.state;
        health.into_iter().filter(|_| state.is_gone()).for_each(|mut health| health.points = 0.0);
        // A button is still there once it is on.
        if let Some(collider) = collider.filter(|_| *state != State::On) {
            physics.set_solid(*collider, false);
        }
    }
}
