//! A slight prop that may be between the camera and its subject is given the material that fades there.
//! The rest keep the plain one, which a software driver draws faster.

use bevy::{
    camera::{primitives::Aabb, visibility::NoFrustumCulling},
    prelude::*,
};

use super::{PhotoMode, PlanMode, Viewpoint};
use crate::{
    Show,
    materials::{Ambience, Finish, Finishes, Lit, Toon},
    meshes::{SceneBuilder, blank},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (warm_up.in_set(Show::Build), swap_materials.in_set(Show::Draw)));
}

/// The opaque mesh of a prop that [is slight](level::props::Prop::is_slight).
#[derive(Component)]
pub(crate) struct Slight;

/// Has its shader compiled behind the loading card, and not at the first fence.
fn warm_up(mut builder: SceneBuilder) {
    builder.mesh(blank(), Finish::Fading).insert(NoFrustumCulling);
}

fn swap_materials(
    (viewpoint, ambience, photo): (Res<Viewpoint>, Res<Ambience>, Res<PhotoMode>),
    (finishes, plan): (Res<Finishes>, Res<PlanMode>),
    mut props: Query<(&Aabb, &GlobalTransform, &mut MeshMaterial3d<Lit<Toon>>), With<Slight>>,
) {
    let sightline = Segment3d::new(viewpoint.eye, ambience.subject.xyz());
    let follows_the_cat = photo.0.is_none() && plan.0.is_none();
    for (bounds, placed, mut material) in &mut props {
        let (middle, radius) = (placed.transform_point(bounds.center.into()), placed.radius_vec3a(bounds.half_extents));
        let is_near = follows_the_cat && sightline.closest_point(middle).distance(middle) < radius + ambience.subject.w;
        material.set_if_neq(finishes.get(if is_near { Finish::Fading } else { Finish::Plain }));
    }
}
