//! A slight prop that may be between the camera and its subject is given the material that fades there.
//! The rest keep the plain one, which a software driver draws faster.

use bevy::{
    camera::{primitives::Aabb, visibility::NoFrustumCulling},
    mesh::MeshTag,
    prelude::*,
};
use level::{Volume, props::Prop};

use super::{PhotoMode, PlanMode, Viewpoint};
use crate::{
    Show,
    materials::{Ambience, Dissolved, Finish, Finishes, Lit, Toon},
    meshes::{SceneBuilder, blank},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (warm_up.in_set(Show::Build), swap_materials.in_set(Show::Draw)));
}

/// The seconds in which a prop that looms before the eye goes, or comes back.
const VANISHING: f32 = 0.25;

/// The opaque mesh of a prop that [is slight](Prop::is_slight).
#[derive(Component, Default)]
pub(crate) struct Slight {
    /// It is small enough to go altogether when it looms, and tall enough to loom.
    may_vanish: bool,
    /// From 0 to 1.
    gone: f32,
}

impl Slight {
    pub fn of(prop: &Prop, scale: Vec3) -> Self {
        // A trunk that went would leave its crown in the air.
        let is_whole = prop.parts.iter().all(|part| !part.foliage);
        let fits = (prop.size() * scale).max_element() < 4.2 && prop.bounds().top() * scale.y > 0.4;
        Self { may_vanish: is_whole && fits, gone: 0.0 }
    }
}

/// Whether a box is right before the eye, and wholly nearer than the cat.
fn looms(bounds: &Aabb, placed: &GlobalTransform, eye: Vec3, cat: Vec3) -> bool {
    let (scale, rotation, _) = placed.to_scale_rotation_translation();
    let volume = Volume {
        centre: placed.transform_point(bounds.center.into()),
        size: Vec3::from(bounds.half_extents) * scale * 2.0,
        rotation,
    };
    let ahead = (cat - eye).with_y(0.0).normalize_or_zero();
    let is_behind_the_cat = volume.corners().iter().all(|corner| (cat - corner).dot(ahead) > 0.1);
    volume.centre.xz().distance(eye.xz()) < 1.9 && volume.distance_to(eye) < 1.6 && is_behind_the_cat
}

/// Has its shader compiled behind the loading card, and not at the first fence.
fn warm_up(mut builder: SceneBuilder) {
    builder.mesh(blank(), Finish::Fading).insert(NoFrustumCulling);
}

fn swap_materials(
    (viewpoint, ambience, photo): (Res<Viewpoint>, Res<Ambience>, Res<PhotoMode>),
    (time, finishes, plan): (Res<Time>, Res<Finishes>, Res<PlanMode>),
    mut props: Query<(&mut Slight, &Aabb, &GlobalTransform, &mut MeshTag, &mut MeshMaterial3d<Lit<Toon>>)>,
) {
    let sightline = Segment3d::new(viewpoint.eye, ambience.subject.xyz());
    let follows_the_cat = photo.0.is_none() && plan.0.is_none();
    let [plain, fading] = [Finish::Plain, Finish::Fading].map(|finish| finishes.get(finish));
    for (mut slight, bounds, placed, mut tag, mut material) in &mut props {
        let (middle, radius) = (placed.transform_point(bounds.center.into()), placed.radius_vec3a(bounds.half_extents));
        let gap = if follows_the_cat { sightline.closest_point(middle).distance(middle) - radius } else { f32::MAX };
        let goes = slight.may_vanish && gap < 2.0 && looms(bounds, placed, viewpoint.eye, ambience.player);
        if goes || slight.gone > 0.0 {
            // A photo stops the clock, and must not keep half a prop.
            let step = if follows_the_cat { time.delta_secs() / VANISHING } else { 1.0 };
            slight.gone = (slight.gone + if goes { step } else { -step }).clamp(0.0, 1.0);
            tag.set_if_neq(Dissolved(slight.gone).put_in(&tag));
        }
        let wanted = if gap < ambience.subject.w || Dissolved::is_in(&tag) { &fading } else { &plain };
        if *material != *wanted {
            *material = wanted.clone();
        }
    }
}
