//! What photo mode does to the finished picture: focus blur and filters.

use bevy::{
    asset::embedded_asset,
    core_pipeline::{
        Core3dSystems,
        core_3d::DEPTH_PREPASS_TEXTURE_SUPPORTED,
        fullscreen_material::{FullscreenMaterial, FullscreenMaterialPlugin},
        tonemapping::tonemapping,
    },
    ecs::{schedule::ScheduleConfigs, system::BoxedSystem},
    post_process::dof::{DepthOfField, DepthOfFieldMode, calculate_focal_length},
    prelude::*,
    render::{extract_component::ExtractComponent, render_resource::ShaderType},
    shader::ShaderRef,
};
use game::Game;
use serde::Deserialize;

use super::{PhotoMode, Viewpoint, WorldCamera, soft_focus::SoftFocus};
use crate::Show;

/// The most that the horizon is blurred, as a share of the picture's height.
const STRONGEST: f32 = 0.035;

pub(super) fn plugin(app: &mut App) {
    embedded_asset!(app, "filter.wgsl");
    app.add_plugins((FullscreenMaterialPlugin::<Grade>::default(), super::soft_focus::plugin))
        .add_systems(Update, apply_photo_effects.in_set(Show::Draw));
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    None,
    Vivid,
    Golden,
    Moonlit,
    Sepia,
    Noir,
    CatsEye,
}

impl Filter {
    fn grade(self) -> Option<Grade> {
        let plain = Grade { tint: Vec3::ONE, saturation: 1.0, contrast: 1.0, vignette: 0.0, red_as_green: 0.0 };
        Some(match self {
            Self::None => return None,
            Self::Vivid => Grade { saturation: 1.35, contrast: 1.15, ..plain },
            Self::Golden => Grade { tint: vec3(1.2, 0.95, 0.66), vignette: 0.3, ..plain },
            Self::Moonlit => {
                Grade { tint: vec3(0.4, 0.56, 0.95), saturation: 0.5, contrast: 1.2, vignette: 0.6, ..plain }
            }
            Self::Sepia => Grade { tint: vec3(1.15, 0.88, 0.58), saturation: 0.0, vignette: 0.55, ..plain },
            Self::Noir => Grade { saturation: 0.0, contrast: 1.55, vignette: 0.7, ..plain },
            Self::CatsEye => Grade { saturation: 0.8, red_as_green: 1.0, vignette: 0.4, ..plain },
        })
    }
}

/// Mirrors the struct of the same name in `filter.wgsl`.
#[derive(Component, ExtractComponent, ShaderType, Clone, Copy, Default)]
struct Grade {
    tint: Vec3,
    saturation: f32,
    contrast: f32,
    vignette: f32,
    red_as_green: f32,
}

impl FullscreenMaterial for Grade {
    fn fragment_shader() -> ShaderRef {
        "embedded://whiskerwatt_view/camera/filter.wgsl".into()
    }

    /// The blur comes before tonemapping, so this orders the two.
    fn schedule_configs(system: ScheduleConfigs<BoxedSystem>) -> ScheduleConfigs<BoxedSystem> {
        system.in_set(Core3dSystems::PostProcess).after(tonemapping)
    }
}

fn apply_photo_effects(
    mut commands: Commands,
    photo: Res<PhotoMode>,
    game: Res<Game>,
    viewpoint: Res<Viewpoint>,
    camera: Single<(Entity, Has<Grade>, Has<DepthOfField>, Has<SoftFocus>), With<WorldCamera>>,
) {
    let (camera, graded, blurred, softened) = *camera;
    let mut camera = commands.entity(camera);
    match photo.0.as_ref().and_then(|lens| lens.filter.grade()) {
        Some(grade) => camera.insert(grade),
        None if graded => camera.remove::<Grade>(),
        None => &mut camera,
    };
    match photo.0.as_ref().filter(|lens| lens.blur > 0.0) {
        Some(lens) => {
            let ahead = viewpoint.rotation * Vec3::NEG_Z;
            let subject =
                if lens.focus_on_cat { game.player().eyes } else { game.sim().beam_end(viewpoint.eye, ahead, 60.0) };
            if DEPTH_PREPASS_TEXTURE_SUPPORTED {
                camera.insert(focus_at((subject - viewpoint.eye).dot(ahead).max(0.3), lens.blur, lens.field_of_view))
            } else {
                camera.insert(SoftFocus::on(subject, &viewpoint, lens.blur * STRONGEST))
            }
        }
        None if blurred || softened => camera.remove::<(DepthOfField, SoftFocus)>(),
        None => &mut camera,
    };
}

/// Picks the aperture that blurs the horizon by the same amount at any distance and zoom, which no real lens does.
fn focus_at(distance: f32, blur: f32, field_of_view: f32) -> DepthOfField {
    let usual = DepthOfField { mode: DepthOfFieldMode::Gaussian, focal_distance: distance, ..default() };
    let focal_length = calculate_focal_length(usual.sensor_height, field_of_view.to_radians());
    let aperture_f_stops = focal_length.powi(2) / (usual.sensor_height * distance * blur * STRONGEST);
    DepthOfField { aperture_f_stops, max_depth: 100.0, ..usual }
}
