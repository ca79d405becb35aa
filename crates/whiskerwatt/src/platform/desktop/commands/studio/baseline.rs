//! What the benchmark's routes are held against: an empty floor in Bevy's stock material, under one light without shadows.

use std::time::Instant;

use bevy::{camera::RenderTarget, core_pipeline::tonemapping::Tonemapping, log::LogPlugin, prelude::*};

use super::{add_canvas, finish_frame, get_ready, off_screen_plugins};
use crate::platform::desktop::{adapter::Adapter, timing::Timings};

const FRAMES: usize = 120;
const LOADING_FRAMES: usize = 5;

pub fn draw(adapter: Adapter, size: UVec2, most_frames: usize) -> Timings {
    let mut app = App::new();
    // A process has one log, which the routes have opened.
    app.add_plugins(off_screen_plugins(None).disable::<LogPlugin>());
    let canvas = RenderTarget::from(add_canvas(&mut app, size));
    let world = app.world_mut();
    let floor = Mesh3d(world.add_asset(Plane3d::default().mesh().size(500.0, 500.0)));
    let material = MeshMaterial3d::<StandardMaterial>(world.add_asset(StandardMaterial::default()));
    world.spawn((floor, material));
    world.spawn((DirectionalLight::default(), Transform::default().looking_to(vec3(0.4, -0.8, 0.4), Vec3::Y)));
    // From where the game's camera stands. Bevy's usual tone curve is a table that the game is built without.
    let eye = Transform::from_xyz(0.0, 1.2, 2.6).looking_at(Vec3::Y * 0.4, Vec3::Y);
    world.spawn((Camera3d::default(), Tonemapping::None, canvas, eye));
    get_ready(&mut app, adapter);

    (0..LOADING_FRAMES).for_each(|_| finish_frame(&mut app));
    let mut frames = Timings::default();
    for _ in 0..FRAMES.min(most_frames) {
        let began = Instant::now();
        finish_frame(&mut app);
        frames.push(began.elapsed());
    }
    frames
}
