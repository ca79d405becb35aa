//! Where the player looks from, what they aim at, and the cameras that draw it.

mod aim;
mod canvas;
mod context;
mod detour;
mod dive;
mod fading;
mod lens;
mod mirror;
mod orbit;
mod photo;
mod plan;
mod polar;
mod soft_focus;
mod tuning;
mod two_shot;
mod viewpoint;

pub use aim::Crosshair;
use bevy::prelude::*;
pub use canvas::Canvas;
pub use dive::Dive;
pub(crate) use fading::Slight;
use game::{Game, OnTitle};
pub use lens::Filter;
pub(crate) use mirror::mirrored_layers;
pub use orbit::Orbit;
pub use photo::{FreeCamera, PhotoMode};
pub use plan::{PlanCamera, PlanMode};
use sim::herding::Round;
pub use two_shot::{Head, Talk};
pub use viewpoint::Viewpoint;

use crate::{Comfort, Show, Staging, scene::BuiltScene};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Orbit>()
        .init_resource::<Viewpoint>()
        .init_resource::<Crosshair>()
        .init_resource::<PhotoMode>()
        .init_resource::<PlanMode>()
        .init_resource::<Dive>()
        .add_plugins((canvas::plugin, fading::plugin, lens::plugin, mirror::plugin));
    app.add_systems(Update, start_behind_player.in_set(Show::Build));
    app.add_systems(Update, (follow_player, aim::find_target, place_camera).chain().in_set(Show::Camera));
}

/// The camera that draws the world.
#[derive(Component)]
pub(crate) struct WorldCamera;

fn start_behind_player(
    scene: Res<BuiltScene>,
    game: Res<Game>,
    mut orbit: ResMut<Orbit>,
    mut last_level: Local<std::sync::Weak<level::Level>>,
) {
    // A new preset rebuilds the scene too, but is no reason to move the camera.
    let level = std::sync::Arc::downgrade(&scene.level);
    if !std::mem::replace(&mut *last_level, level).ptr_eq(&last_level) {
        orbit.start_behind(game.player().facing);
        match game.now().part::<Round>().copied() {
            Some(round) => orbit.rise_over(round),
            None => orbit.find_room(&game.player(), game.sim()),
        }
    }
}

fn follow_player(
    time: Res<Time>,
    game: Res<Game>,
    (on_title, comfort, staging): (Res<OnTitle>, Res<Comfort>, Res<Staging>),
    mut orbit: ResMut<Orbit>,
    mut dive: ResMut<Dive>,
    (mut photo, mut plan): (ResMut<PhotoMode>, ResMut<PlanMode>),
    mut viewpoint: ResMut<Viewpoint>,
) {
    orbit.heed(game.now(), game.level());
    (orbit.comfort, orbit.is_at_bedside) = (*comfort, staging.is_about_sleep());
    let usual = orbit.follow(time.delta_secs(), &staging.player(&game), game.sim(), on_title.0);
    *viewpoint = if comfort.reduced_motion { usual } else { dive.bend(usual, &game, time.delta_secs()) };
    *viewpoint = staging.viewpoint(&game).unwrap_or(*viewpoint);
    if let Some(camera) = &mut plan.0 {
        *viewpoint = camera.glide(game.level(), time.delta_secs());
    }
    if let Some(camera) = &mut photo.0 {
        *viewpoint = camera.settle(game.sim(), game.player().middle);
    }
}

fn place_camera(viewpoint: Res<Viewpoint>, camera: Single<(&mut Transform, &mut Projection), With<WorldCamera>>) {
    let (mut transform, mut projection) = camera.into_inner();
    *transform = Transform::from_translation(viewpoint.eye).with_rotation(viewpoint.rotation);
    if let Projection::Perspective(lens) = &mut *projection {
        lens.fov = viewpoint.field_of_view.to_radians();
    }
}

/// The share of the way that `smooth_nudge` covers, for what it cannot move.
pub(crate) fn share(rate: f32, seconds: f32) -> f32 {
    1.0 - (-rate * seconds).exp()
}
