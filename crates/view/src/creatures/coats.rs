//! What is on a creature's outside: the player's choices from the wardrobe, and the stain of its effects.

use bevy::prelude::*;
use game::Game;
use level::kinds::Effect;
use sim::EFFECTS;

use super::{Creature, bodies::Figure, spawner::CreatureSpawner};
use crate::{
    Act, Comfort, PhotoMode, PlanMode, Staging,
    materials::{Fur, FurLook, Lit},
    reactions::table::REACTIONS,
    rooms::visible_if,
};

#[derive(Component)]
pub(super) struct Silhouette;

/// Gives the player's cat the look that they have chosen. It keeps its old body until the new one is meshed.
pub(super) fn dress(mut spawner: CreatureSpawner, game: Res<Game>, mut creatures: Query<(Entity, &mut Creature)>) {
    let look = &game.sim().progress().look;
    let Some((old, mut cat)) = creatures.iter_mut().find(|(_, it)| it.id.is_player() && it.is_cat()) else { return };
    let figure = Figure::of("cat", Some(look));
    if !cat.repaint(look) && spawner.is_ready(figure) {
        let lighting = spawner.builder.scene.lighting;
        spawner.builder.commands.entity(old).despawn();
        spawner.spawn(figure, cat.id.as_str(), 0, Some((look, 1.0)), lighting, default());
    }
}

/// A photo may hide the cat on purpose, and the camera of a plan does not follow it.
pub(super) fn show_silhouette(
    (photo, plan): (Res<PhotoMode>, Res<PlanMode>),
    staging: Res<Staging>,
    mut silhouettes: Query<&mut Visibility, With<Silhouette>>,
) {
    let is_wanted = photo.0.is_none() && plan.0.is_none() && staging.act != Some(Act::Entrance);
    silhouettes.iter_mut().for_each(|mut it| _ = it.set_if_neq(visible_if(is_wanted)));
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
        let mut fur = creature.look.as_ref().map_or(bare, |look| bare.wearing(&look.design()));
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
        for (pass, handle) in creature.materials.iter().enumerate() {
            // A material that changes is bound afresh, and only the first has a face.
            let fur = if pass == 0 { fur } else { fur.without_its_face() };
            if let Some(mut material) = materials.get_mut(handle).filter(|material| material.base.look != fur) {
                material.base.look = fur;
            }
        }
    }
}
