//! What is on a creature's outside: the player's choices from the wardrobe, and the stain of its effects.

use bevy::{camera::visibility::RenderLayers, prelude::*};
use game::Game;
use level::kinds::Effect;
use sim::EFFECTS;

use super::{Creature, spawner::CreatureSpawner};
use crate::{
    Comfort,
    materials::{Fur, FurLook, Lit},
    reactions::table::REACTIONS,
};

/// Wears the player's look. These are its garments' meshes.
#[derive(Component, Default)]
pub(super) struct Dressable(Vec<Entity>);

/// Puts the player's garments on, when their look has changed.
pub(super) fn dress(
    mut spawner: CreatureSpawner,
    game: Res<Game>,
    mut cats: Query<(Entity, &mut Creature, &mut Dressable, &RenderLayers)>,
) {
    let look = &game.sim().progress().look;
    for (root, mut cat, mut worn, layers) in cats.iter_mut().filter(|(_, cat, ..)| cat.look.as_ref() != Some(look)) {
        worn.0.drain(..).for_each(|old| spawner.builder.commands.entity(old).despawn());
        worn.0.extend(look.garments().flat_map(|garment| spawner.put_on(root, &cat, layers, garment)));
        cat.look = Some(look.clone());
    }
}

/// Brings each creature's fur material up to date with its face, its look and its effects.
pub(super) fn paint(
    game: Res<Game>,
    comfort: Res<Comfort>,
    creatures: Query<&Creature>,
    mut materials: ResMut<Assets<Lit<Fur>>>,
) {
    for creature in &creatures {
        let bare = FurLook::new(creature.animator.body(), creature.animator.expression());
        let mut fur = creature.look.as_ref().map_or(bare, |look| bare.wearing(look));
        let flash = if comfort.reduced_flashes { 0.0 } else { creature.flash.min(0.8) };
        (fur.flash, fur.eye_glow) = (flash, creature.eye_glow.min(1.0));
        for (effect, seconds) in game.now().get(creature.id.as_str()).iter().flat_map(|thing| &thing.effects) {
            let effect_look = &REACTIONS.effects[effect];
            if *effect == Effect::Wet {
                fur.wetness = (seconds / EFFECTS[effect].seconds * 3.0).min(1.0);
            } else if effect_look.tint > fur.stain.w {
                fur.stain = effect_look.colour.0.extend(effect_look.tint * seconds.min(1.0));
            }
        }
        for handle in &creature.materials {
            if let Some(mut material) = materials.get_mut(handle).filter(|material| material.base.look != fur) {
                material.base.look = fur;
            }
        }
    }
}
