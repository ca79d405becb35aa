//! A second camera, under the water that is most in view, which draws what that water mirrors.

use bevy::{
    camera::{RenderTarget, primitives::Aabb, visibility::RenderLayers},
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::ClusterConfig,
    prelude::*,
    render::render_resource::TextureFormat,
};
use game::Loading;
use level::noise::smoothstep;

use super::{Canvas, Viewpoint};
use crate::{
    Show,
    materials::{Ambience, Finish, Finishes, Lit, Toon},
    scene::{BuiltScene, InScene},
    scenery::WaterSurface,
};

/// The sun's light is not on it, so this camera has no shadow maps to draw.
const LAYER: usize = 8;
/// Metres beyond which water mirrors only the sky.
const REACH: f32 = 70.0;
/// Its picture's height. Ripples would hide any more.
const MOST_LINES: u32 = 480;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (spawn.in_set(Show::Build), (fit_picture, aim).in_set(Show::Draw)));
}

/// Those of a mesh that is seen both directly and in water.
pub(crate) fn mirrored_layers() -> RenderLayers {
    RenderLayers::layer(0).with(LAYER)
}

/// With the size of its picture.
#[derive(Component)]
pub(super) struct Mirror(UVec2);

fn spawn(mut commands: Commands, scene: Res<BuiltScene>, mut ambience: ResMut<Ambience>) {
    ambience.mirror = Vec2::ZERO;
    if scene.quality().mirrors && scene.level.waters().next().is_some() {
        // It is set up as the world's camera is, so that the two share their pipelines.
        let msaa = if scene.quality().multisample { Msaa::Sample4 } else { Msaa::Off };
        let plain = (Tonemapping::None, DebandDither::Disabled, ClusterConfig::Single, msaa);
        let camera = (Camera3d::default(), Camera { order: -2, is_active: false, ..default() });
        commands.spawn((InScene, Mirror(UVec2::ZERO), camera, plain, RenderLayers::layer(LAYER)));
    }
}

fn fit_picture(
    (canvas, finishes): (Res<Canvas>, Res<Finishes>),
    mirror: Single<(&mut Mirror, &mut RenderTarget)>,
    (mut images, mut materials): (ResMut<Assets<Image>>, ResMut<Assets<Lit<Toon>>>),
) {
    let (mut mirror, mut target) = mirror.into_inner();
    let size = (canvas.size / canvas.size.y.div_ceil(MOST_LINES).max(2)).max(UVec2::ONE);
    if std::mem::replace(&mut mirror.0, size) != size {
        let picture = images.add(Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None));
        if let Some(mut water) = materials.get_mut(&finishes.get(Finish::Water).0) {
            water.base.texture = Some(picture.clone());
        }
        *target = picture.into();
    }
}

fn aim(
    (viewpoint, canvas, loading): (Res<Viewpoint>, Res<Canvas>, Res<Loading>),
    surfaces: Query<(&Aabb, &GlobalTransform, &InheritedVisibility), With<WaterSurface>>,
    mirror: Single<(&mut Camera, &mut Transform, &mut Projection), With<Mirror>>,
    mut ambience: ResMut<Ambience>,
) {
    let (mut camera, mut transform, mut projection) = mirror.into_inner();
    let (eye, ahead) = (viewpoint.eye, viewpoint.rotation * Vec3::NEG_Z);
    let shown = surfaces.iter().filter(|(.., visibility)| visibility.get()).filter_map(|(bounds, placed, _)| {
        let (middle, half) = (placed.transform_point(bounds.center.into()), Vec3::from(bounds.half_extents));
        let is_ahead = (middle - eye).dot(ahead) + half.dot(ahead.abs()) > 0.0;
        let distance = eye.distance(eye.clamp(middle - half, middle + half));
        // A lake that is some way off fills more of the picture than a trough that is near.
        let extent = (half.x * half.z).min(200.0) / (distance + 6.0).powi(2);
        (is_ahead && middle.y < eye.y - 0.05).then_some((extent, distance, middle.y))
    });
    let (_, distance, height) = shown.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, f32::MAX, eye.y - 1.0));
    ambience.mirror = vec2(height, smoothstep(REACH, REACH * 0.7, distance));
    // Its shaders are compiled behind the loading card.
    camera.is_active = canvas.drawing && (distance < REACH || loading.is_under_way());

    // A true reflection would turn every triangle inside out. This camera is only turned, and the shader flips its picture.
    let flip = vec3(1.0, -1.0, 1.0);
    *transform = Transform::from_translation(eye.with_y(2.0 * height - eye.y))
        .looking_to(ahead * flip, viewpoint.rotation * Vec3::NEG_Y * flip);
    *projection = Projection::from(PerspectiveProjection {
        fov: viewpoint.field_of_view.to_radians(),
        aspect_ratio: canvas.size.x as f32 / canvas.size.y as f32,
        near: Viewpoint::NEAR_PLANE,
        far: art::sky::RADIUS * 2.0,
        // It sees nothing that is under the water.
        near_clip_plane: (transform.rotation.inverse() * Vec3::Y).extend(height - eye.y),
    });
}
