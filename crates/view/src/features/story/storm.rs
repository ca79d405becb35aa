//! The very small storm of a new game: one cloud, over one cat.

use bevy::prelude::*;
use game::{Game, Happened};
use level::noise;
use sim::{PlayerEvent, ThingState};

use crate::{
    Comfort, Show,
    effects::{Bolt, BoltKind, Ink, Sprites},
    environment::Storm,
    meshes::SceneBuilder,
};

const CLOUD_HEIGHT: f32 = 2.35;
const CLOUD_SCALE: f32 = 0.55;
const RAINDROPS: i32 = 70;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, spawn_cloud.in_set(Show::Build))
        .add_systems(Update, (update_storm, draw_cloud).chain().in_set(Show::Animate));
}

/// It hangs over this spot when the storm is at its height.
#[derive(Component)]
struct Cloud(Vec3);

fn spawn_cloud(mut builder: SceneBuilder, game: Res<Game>, mut storm: ResMut<Storm>) {
    *storm = Storm::default();
    let player = game.player();
    if player.state == ThingState::NAP {
        let cloud = builder.fine_prop("storm_cloud", Transform::from_scale(Vec3::ZERO));
        builder.commands.entity(cloud).insert(Cloud(player.at));
    }
}

/// Eases the gloom in and out, and strikes with the lightning.
fn update_storm(
    mut commands: Commands,
    time: Res<Time>,
    game: Res<Game>,
    comfort: Res<Comfort>,
    mut happened: MessageReader<Happened>,
    mut storm: ResMut<Storm>,
) {
    let player = game.player();
    let raging = matches!(player.state, ThingState::NAP | ThingState::STRUCK);
    storm.gloom.smooth_nudge(&f32::from(raging), if raging { 0.65 } else { 1.4 }, time.delta_secs());
    storm.flash.smooth_nudge(&0.0, 5.0, time.delta_secs());
    if happened.read().any(|event| event.get() == Some(&PlayerEvent::Lightning)) {
        *storm = Storm { gloom: 1.0, flash: f32::from(!comfort.reduced_flashes) };
        commands.spawn(Bolt::new(BoltKind::Lightning { from: player.at + Vec3::Y * CLOUD_HEIGHT }));
    }
}

fn draw_cloud(
    time: Res<Time>,
    storm: Res<Storm>,
    cloud: Single<(&Cloud, &mut Transform)>,
    mut sprites: ResMut<Sprites>,
) {
    let (Cloud(spot), mut transform) = cloud.into_inner();
    let away = (1.0 - storm.gloom).powi(2);
    let at = spot + vec3(away * 6.0, CLOUD_HEIGHT + away + (time.elapsed_secs() * 1.7).sin() * 0.04, 0.0);
    *transform =
        Transform::from_translation(at).with_scale(Vec3::splat(CLOUD_SCALE * (storm.gloom * 4.0).clamp(1e-4, 1.0)));

    for drop in 0..(RAINDROPS as f32 * noise::smoothstep(0.5, 0.9, storm.gloom)) as i32 {
        let roll = |which| noise::hash(IVec3::new(drop, which, 1));
        let fallen = (roll(0) + time.elapsed_secs() * 2.2).fract() * CLOUD_HEIGHT;
        let top = at + vec3(roll(1) * 1.7 - 0.85, -fallen, roll(2) * 1.1 - 0.55);
        sprites.line(top, top - Vec3::Y * 0.17, 0.014, Ink::paint(vec3(0.7, 0.85, 1.0), 0.7));
    }
}
