//! The sky, its far ridges and its drifting clouds, which all keep their distance from the camera.

use art::{Detail, MeshData};
use bevy::{math::Affine3A, prelude::*};
use level::{heading, noise};

use crate::{Show, Viewpoint, environment::CurrentEnvironment, materials::Finish, meshes::SceneBuilder};

const CLOUDS: i32 = 15;
/// Degrees a second round the horizon.
const DRIFT: f32 = 0.25;
/// What a cloud gains in size under a full overcast.
const SWELLING: Vec3 = vec3(1.6, 0.7, 1.6);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, raise_sky.in_set(Show::Build))
        .add_systems(Update, (follow_camera, drift).in_set(Show::Animate));
}

#[derive(Component)]
struct Backdrop;

/// Where it is from the camera, before it has drifted.
#[derive(Component)]
struct Cloud(Vec3);

fn raise_sky(mut builder: SceneBuilder) {
    if builder.scene.level.indoors {
        return;
    }
    builder.mesh(art::sky::backdrop(), Finish::Sky).insert(Backdrop);

    let detail = if builder.scene.quality().near_reach > 0.0 { Detail::Near } else { Detail::Middle };
    let cloud: MeshData = art::props::build(&level::props::all()["cloud"], detail).opaque;
    for index in 0..CLOUDS {
        let roll = |which| noise::hash(IVec3::new(index, which, 3));
        let facing = (index as f32 + roll(0) * 0.6) * 360.0 / CLOUDS as f32;
        let distance = art::sky::RADIUS * 0.6;
        let at = heading(facing) * distance + Vec3::Y * distance * (0.2 + 0.14 * (index % 3) as f32 + 0.06 * roll(1));
        let scale = Vec3::new(1.25, 0.8, 1.0) * (17.0 + 15.0 * roll(2));
        let turn = level::turned(facing + 180.0 * roll(3).round());
        let placed = cloud.clone().transformed(Affine3A::from_scale_rotation_translation(scale, turn, Vec3::ZERO));
        builder.mesh(placed, Finish::Sky).insert(Cloud(at));
    }
}

fn follow_camera(viewpoint: Res<Viewpoint>, mut backdrop: Single<&mut Transform, With<Backdrop>>) {
    backdrop.translation = viewpoint.eye;
}

fn drift(
    time: Res<Time>,
    viewpoint: Res<Viewpoint>,
    environment: Res<CurrentEnvironment>,
    mut clouds: Query<(&Cloud, &mut Transform)>,
) {
    let rotation = level::turned(DRIFT * time.elapsed_secs());
    let overcast = environment.iter().map(|outdoors| outdoors.weather.overcast).sum::<f32>();
    for (Cloud(at), mut transform) in &mut clouds {
        *transform =
            Transform { translation: viewpoint.eye + rotation * *at, rotation, scale: 1.0 + SWELLING * overcast };
    }
}
