//! What the player carries in their mouth.

use bevy::prelude::*;
use game::Game;

use super::Creature;
use crate::meshes::SceneBuilder;

/// From the nose to the middle of what is carried, at rest.
const GRIP: Vec3 = Vec3::new(0.0, -0.062, 0.0);

#[derive(Component)]
pub(super) struct Carried(String);

pub(super) fn carry(
    mut builder: SceneBuilder,
    game: Res<Game>,
    creatures: Query<(Entity, &Creature)>,
    mut carried: Query<(Entity, &Carried, &mut Transform)>,
) {
    let Some((root, cat)) = creatures.iter().find(|(_, it)| it.id.is_player() && it.is_cat()) else { return };
    let loose = game.now().player().carrying().and_then(|id| game.now().get(id.as_str())?.part::<sim::LooseStatus>());
    let item = loose.map(|loose| loose.prop).or(game.sim().life().in_mouth.as_deref());
    let grip = cat.animator.body().face.nose + GRIP;
    let [at, left, above] = [Vec3::ZERO, Vec3::X, Vec3::Y].map(|offset| cat.animator.on_head(grip + offset));
    let is_prey = item.is_some_and(level::props::is_prey);
    // A catch is modelled lying across, and anything else standing up.
    let (lie, scale) = if let Some(size) = loose.map(|loose| game.level().prop(loose.prop).size()) {
        // It hangs from the teeth, and is held higher if it would drag.
        let scale = (0.26 / size.max_element()).clamp(0.7, 1.0);
        (Transform::from_translation(vec3(0.0, -(size.y * 0.8).min(0.26), size.z * 0.3) * scale), scale)
    } else if is_prey {
        (Transform::IDENTITY, 1.15)
    } else {
        (Transform::from_xyz(0.09, 0.0, 0.0).with_rotation(Quat::from_rotation_z(1.57)), 0.6)
    };
    let held = Transform::from_translation(at).aligned_by(Vec3::X, left - at, Vec3::Y, above - at)
        * lie.with_scale(Vec3::splat(scale));
    match (carried.single_mut().ok(), item) {
        (Some((_, Carried(shown), mut placed)), Some(item)) if shown == item => *placed = held,
        (Some((old, ..)), _) => builder.commands.entity(old).despawn(),
        (None, Some(item)) => {
            let prop = builder.fine_prop(item, held);
            builder.commands.entity(prop).insert((Carried(item.to_owned()), ChildOf(root)));
        }
        (None, None) => {}
    }
}
