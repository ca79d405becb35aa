//! The cameras. The world is drawn straight to the screen, or to a smaller picture that is then stretched over it.

use bevy::{
    camera::RenderTarget,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::cluster::ClusterConfig,
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, TextureFormat},
    shader::{ShaderRef, load_shader_library},
    window::PrimaryWindow,
};
use game::Preset;

use super::{Viewpoint, WorldCamera, mirror::Mirror};
use crate::{Comfort, Show, creatures::Exposure, quality::Quality};

pub(super) fn plugin(app: &mut App) {
    load_shader_library!(app, "stretch.wgsl");
    app.init_resource::<Canvas>().add_plugins(UiMaterialPlugin::<Stretch>::default());
    app.add_systems(Update, (measure_window, set_up_cameras, switch_cameras).chain().in_set(Show::Clear));
}

/// Where frames go.
#[derive(Resource, Debug, Clone)]
pub struct Canvas {
    pub target: RenderTarget,
    /// In pixels. It follows the window, if there is one.
    pub size: UVec2,
    /// While false, everything moves and nothing is drawn.
    pub drawing: bool,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { target: RenderTarget::default(), size: UVec2::ONE, drawing: true }
    }
}

/// Fills the screen with the smaller picture. The UI's own shader would work out round corners and a border for each pixel.
#[derive(Asset, TypePath, AsBindGroup, Clone)]
struct Stretch {
    #[texture(0)]
    #[sampler(1)]
    picture: Handle<Image>,
}

impl UiMaterial for Stretch {
    fn fragment_shader() -> ShaderRef {
        "embedded://whiskerwatt_view/camera/stretch.wgsl".into()
    }

    fn specialize(descriptor: &mut RenderPipelineDescriptor, _: UiMaterialKey<Self>) {
        let targets = descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets);
        targets.flatten().for_each(|target| target.blend = None);
    }
}

/// Part of the present arrangement of cameras.
#[derive(Component)]
struct CameraRig;

fn measure_window(window: Single<&Window, With<PrimaryWindow>>, mut canvas: ResMut<Canvas>) {
    canvas.size = window.physical_size().max(UVec2::ONE);
}

fn set_up_cameras(
    mut commands: Commands,
    canvas: Res<Canvas>,
    (preset, comfort): (Res<Preset>, Res<Comfort>),
    old: Query<Entity, With<CameraRig>>,
    (mut images, mut stretches): (ResMut<Assets<Image>>, ResMut<Assets<Stretch>>),
    mut arranged: Local<Option<(Preset, Option<UVec2>)>>,
) {
    let quality = Quality::of(*preset);
    // A whole number of the screen's pixels to each of the picture's keeps lines even.
    let shrink = quality.most_lines.map_or(1, |most| canvas.size.y.div_ceil(most));
    let size = comfort.render_scale.map_or(canvas.size / shrink, |scale| (canvas.size.as_vec2() * scale).as_uvec2());
    let small = (size != canvas.size).then(|| size.max(UVec2::ONE));
    if arranged.replace((*preset, small)) == Some((*preset, small)) {
        return;
    }
    old.iter().for_each(|entity| commands.entity(entity).despawn());

    let plain = (Tonemapping::None, DebandDither::Disabled);
    let lens = PerspectiveProjection { near: Viewpoint::NEAR_PLANE, far: art::sky::RADIUS * 2.0, ..default() };
    let msaa = if quality.multisample { Msaa::Sample4 } else { Msaa::Off };
    let world = (WorldCamera, Camera3d::default(), Projection::from(lens), msaa, ClusterConfig::Single);
    let mut world = commands.spawn((CameraRig, world, plain));
    let Some(size) = small else {
        world.insert((canvas.target.clone(), IsDefaultUiCamera));
        return;
    };
    let picture = images.add(Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None));
    world.insert((RenderTarget::from(picture.clone()), Camera { order: -1, ..default() }));
    commands.spawn((CameraRig, Camera2d, canvas.target.clone(), IsDefaultUiCamera, Msaa::Off, plain));
    let whole_screen =
        Node { width: percent(100), height: percent(100), position_type: PositionType::Absolute, ..default() };
    commands.spawn((CameraRig, whole_screen, MaterialNode(stretches.add(Stretch { picture })), GlobalZIndex(i32::MIN)));
}

fn switch_cameras(canvas: Res<Canvas>, mut cameras: Query<&mut Camera, (Without<Exposure>, Without<Mirror>)>) {
    for mut camera in cameras.iter_mut().filter(|camera| camera.is_active != canvas.drawing) {
        camera.is_active = canvas.drawing;
    }
}
