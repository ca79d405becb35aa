//! Adds and removes things that no level file holds: missiles, prey, and the cats of a living valley.

use bevy_ecs::{prelude::*, system::SystemParam};
use level::limits;

use super::{
    crowd::Walker,
    id::{Id, ThingIndex, ThingKind},
    place::Place,
    state::ThingState,
};

/// How many have come so far, which gives each its number.
#[derive(Resource, Default)]
pub(crate) struct SpawnCount(u32);

#[derive(SystemParam)]
pub(crate) struct Spawner<'w, 's> {
    pub commands: Commands<'w, 's>,
    thing_index: ResMut<'w, ThingIndex>,
    count: ResMut<'w, SpawnCount>,
}

impl Spawner<'_, '_> {
    pub fn get(&self, id: &str) -> Option<Entity> {
        self.thing_index.get(id)
    }

    /// An id such as `vole#wild7`, which no thing of a level has.
    pub fn fresh_id(&mut self, stem: &str) -> Id {
        self.count.0 += 1;
        format!("{stem}{}", self.count.0).as_str().into()
    }

    /// Its precedence comes after those of the level's things, and wraps round long after its last holder has gone.
    pub fn walker(&mut self) -> Walker {
        const PRECEDENCES: u32 = 900_000;
        self.count.0 += 1;
        Walker::new(limits::THINGS as u32 + 1 + self.count.0 % PRECEDENCES)
    }

    pub fn add(&mut self, id: Id, kind: impl Into<ThingKind>, place: Place, state: ThingState) -> EntityCommands<'_> {
        let entity = self.commands.spawn((id.clone(), kind.into(), place, state));
        self.thing_index.0.insert(id, entity.id());
        entity
    }

    pub fn remove(&mut self, id: &Id) {
        if let Some(entity) = self.thing_index.0.remove(id) {
            self.commands.entity(entity).despawn();
        }
    }
}
