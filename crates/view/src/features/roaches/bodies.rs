//! Every roach in view, in one mesh a frame.

use art::{
    Detail,
    roach::{Roach, Stance},
};
use bevy::{camera::visibility::NoFrustumCulling, math::Affine3A, platform::collections::HashMap, prelude::*};
use game::Game;
use sim::{Id, ThingState, roaches::RoachStatus};

use super::roaches;
use crate::{
    Viewpoint,
    effects::{Ink, SpriteShape, Sprites},
    materials::Finish,
    meshes::{SceneBuilder, blank, to_mesh},
    rooms::Rooms,
    scene::BuiltScene,
};

/// Metres from the eye within which one is drawn at its finest, and at all.
const CLOSE: f32 = 1.2;
const FURTHEST: f32 = 22.0;
/// Any nearer to the eye, a charging one would be cut open by the camera.
const NEAREST: f32 = 0.15;
/// The camera is further off there, and the grass is taller than a roach.
pub(super) const OUTDOOR_SIZE: f32 = 2.2;

#[derive(Component)]
pub(super) struct Swarm {
    /// For each detail.
    models: [Roach; 3],
    stances: HashMap<Id, Stance>,
}

pub(super) fn prepare(mut builder: SceneBuilder) {
    if builder.scene.level.has_roaches() || builder.scene.level.has_a_town() {
        let model = if builder.scene.dust_bunnies.0 { Roach::dust_bunny } else { Roach::new };
        let swarm = Swarm { models: [Detail::Far, Detail::Middle, Detail::Near].map(model), stances: default() };
        builder.mesh(blank(), Finish::Plain).insert((swarm, NoFrustumCulling));
    }
}

pub(super) fn draw(
    (time, game, scene): (Res<Time>, Res<Game>, Res<BuiltScene>),
    (viewpoint, canvas, rooms): (Res<Viewpoint>, Res<crate::Canvas>, Res<Rooms>),
    swarm: Single<(&mut Swarm, &Mesh3d)>,
    (mut meshes, mut sprites): (ResMut<Assets<Mesh>>, ResMut<Sprites>),
) {
    let ((swarm, handle), quality) = (swarm.into_inner(), scene.quality());
    let Swarm { models, stances } = swarm.into_inner();
    // One whose middle is just off the screen may have its feelers on it.
    let drawn_back = Viewpoint { eye: viewpoint.eye + viewpoint.rotation * Vec3::Z * 0.6, ..*viewpoint };
    let near = roaches(&game).map(|roach| (roach.at.distance(viewpoint.eye), roach)).filter(|(it, _)| *it < FURTHEST);
    let mut seen: Vec<_> =
        near.filter(|(_, it)| drawn_back.on_screen(it.at, canvas.size).is_some() && rooms.shows(it.at)).collect();
    seen.sort_by(|a, b| a.0.total_cmp(&b.0));

    // In a town, most frames have none.
    if seen.is_empty() && stances.is_empty() {
        return;
    }
    if seen.is_empty() {
        stances.clear();
    }
    let (mut all, size) = (blank(), if game.level().terrain.is_some() { OUTDOOR_SIZE } else { 1.0 });
    for (rank, (distance, roach)) in seen.into_iter().take(quality.angular_cats).enumerate() {
        let Some(roach) = game.shown(roach.id.as_str()) else { continue };
        let unlike_the_rest = stances.len() as f32 * 1.37;
        let stance = stances.entry(roach.id.clone()).or_insert(Stance { clock: unlike_the_rest, ..default() });
        ease(stance, roach.state, time.delta_secs());
        stance.crawled = roach.part::<RoachStatus>().map_or(0.0, |status| status.crawled);
        let detail = match () {
            () if distance < CLOSE && rank < quality.boned_cats * 2 => Detail::Near,
            () if distance < quality.boned_reach / 2.0 && rank < quality.rounded_cats => Detail::Middle,
            () => Detail::Far,
        };
        let at = viewpoint.eye + (roach.at - viewpoint.eye).clamp_length_min(NEAREST);
        let placed = Affine3A::from_scale_rotation_translation(Vec3::splat(size), roach.rotation, at);
        if detail != Detail::Far && stance.wings < 0.5 {
            let [right, ahead] = [Vec3::X * 0.075, Vec3::Z * 0.11].map(|side| placed.transform_vector3(side));
            sprites.quad(
                placed.transform_point3(Vec3::Y * 0.003),
                right,
                ahead,
                SpriteShape::Glow,
                Ink::paint(Vec3::ZERO, 0.7),
            );
        }
        all.append(models[detail as usize].posed(*stance).transformed(placed));
    }
    if let Some(mut mesh) = meshes.get_mut(&handle.0) {
        *mesh = to_mesh(all);
    }
}

fn ease(stance: &mut Stance, state: ThingState, seconds: f32) {
    let towards = |value: &mut f32, wanted: bool| value.smooth_nudge(&f32::from(wanted), 16.0, seconds);
    towards(&mut stance.wings, matches!(state, ThingState::FLY | ThingState::CHARGE_MOUTH));
    towards(&mut stance.reared, state == ThingState::STARE);
    towards(&mut stance.eating, state == ThingState::EAT);
    towards(&mut stance.stiff, matches!(state, ThingState::STARE | ThingState::ATTACK));
    stance.clock += seconds;
}
