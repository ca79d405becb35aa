//! Things that no level file holds: missiles, prey, and the cats of a living valley.

use std::sync::Arc;

use bevy_ecs::{prelude::*, system::SystemParam};
use level::{grafts::Graft, limits, wardrobe::Look};

use crate::{
    Id, State,
    crowd::Walker,
    things::{KindName, Place, Roster},
};

/// What a creature looks like, where its kind does not say.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Guise {
    /// One of `content/bodies/`, unless it is a graft.
    pub body: &'static str,
    pub graft: Option<Graft>,
    /// For a cat.
    pub look: Option<Look>,
    pub size: f32,
    pub name: Option<String>,
    pub colony: Option<String>,
}

#[derive(Component)]
pub(crate) struct Guised(pub Arc<Guise>);

/// How many have come so far, which gives each its number.
#[derive(Resource, Default)]
pub(crate) struct Arrivals(u32);

#[derive(SystemParam)]
pub(crate) struct Newcomers<'w, 's> {
    pub commands: Commands<'w, 's>,
    roster: ResMut<'w, Roster>,
    arrivals: ResMut<'w, Arrivals>,
}

impl Newcomers<'_, '_> {
    pub fn get(&self, id: &str) -> Option<Entity> {
        self.roster.0.get(id).copied()
    }

    /// An id such as `vole#wild7`, which no thing of a level has.
    pub fn fresh_id(&mut self, stem: &str) -> Id {
        self.arrivals.0 += 1;
        format!("{stem}{}", self.arrivals.0).as_str().into()
    }

    /// Its precedence comes after those of the level's things, and wraps round long after its last holder has gone.
    pub fn walker(&mut self) -> Walker {
        const PRECEDENCES: u32 = 900_000;
        self.arrivals.0 += 1;
        Walker::new(limits::THINGS as u32 + 1 + self.arrivals.0 % PRECEDENCES)
    }

    pub fn add(&mut self, id: Id, kind: &str, place: Place, state: State) -> EntityCommands<'_> {
        let entity = self.commands.spawn((id.clone(), KindName(kind.into()), place, state));
        self.roster.0.insert(id, entity.id());
        entity
    }

    pub fn remove(&mut self, id: &Id) {
        if let Some(entity) = self.roster.0.remove(id) {
            self.commands.entity(entity).despawn();
        }
    }
}
