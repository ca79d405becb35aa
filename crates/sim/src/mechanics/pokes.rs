//! What notices the cat's swats, beams, shockwaves, meows, dot and light, without being hurt by them.

use bevy_ecs::prelude::*;
use level::kinds::Poke;

#[derive(Component)]
pub(crate) struct Pokable;

/// Those of this tick.
#[derive(Resource, Default)]
pub(crate) struct Pokes(pub Vec<(Entity, Poke)>);

impl Pokes {
    /// The rudest first.
    pub fn of(&self, thing: Entity) -> impl Iterator<Item = Poke> {
        self.0.iter().filter(move |(poked, _)| *poked == thing).map(|(_, poke)| *poke)
    }
}
