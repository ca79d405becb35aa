//! Fills the [`Ambience`] each frame: sun and shade, haze, lamps, and the shadow under the player.

use bevy::{
    light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap, cluster::GlobalClusterSettings},
    prelude::*,
};
use level::Colour;

use crate::{
    Game, Show,
    effects::Storm,
    game::{InScene, Scene},
    materials::{Ambience, LAMPS},
    rooms::Rooms,
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Lamps>().add_systems(Startup, skip_clustering);
    app.add_systems(Update, (raise_sun, find_lamps).in_set(Show::Build));
    app.add_systems(Update, (set_tones, choose_lamps, drop_blob).chain().in_set(Show::Draw));
}

/// The colours of one kind of day.
#[derive(Clone, Copy)]
struct Tones {
    light: Vec3,
    shade: Vec3,
    sky: Vec3,
}

const NOON: Tones = Tones { light: vec3(1.06, 1.0, 0.88), shade: vec3(0.40, 0.48, 0.70), sky: Vec3::ONE };
const MOONLIGHT: Tones =
    Tones { light: vec3(0.13, 0.18, 0.34), shade: vec3(0.04, 0.06, 0.15), sky: vec3(0.02, 0.03, 0.09) };
const PITCH_DARK: Tones = Tones { light: vec3(0.004, 0.005, 0.012), shade: vec3(0.004, 0.005, 0.012), sky: Vec3::ZERO };
const INDOOR_NOON: Tones = Tones { light: vec3(1.0, 0.88, 0.78), shade: vec3(0.56, 0.54, 0.72), sky: Vec3::ONE };
const STORM: Tones = Tones { light: vec3(0.42, 0.46, 0.62), shade: vec3(0.24, 0.29, 0.5), sky: vec3(0.3, 0.31, 0.45) };
/// The `daylight` that means moonlight.
const MOON: f32 = 0.1;

impl Tones {
    fn lerp(self, other: Self, share: f32) -> Self {
        let mix = |ours: Vec3, theirs| ours.lerp(theirs, share);
        Self { light: mix(self.light, other.light), shade: mix(self.shade, other.shade), sky: mix(self.sky, other.sky) }
    }

    fn at(daylight: f32, noon: Self) -> Self {
        if daylight < MOON {
            PITCH_DARK.lerp(MOONLIGHT, daylight / MOON)
        } else {
            MOONLIGHT.lerp(noon, (daylight - MOON) / (1.0 - MOON))
        }
    }
}

/// None of Bevy's point lights is used, and sorting them on the GPU would take passes of every frame.
fn skip_clustering(mut settings: ResMut<GlobalClusterSettings>) {
    settings.gpu_clustering = None;
}

/// Bevy's light is there only to draw the shadow maps.
fn raise_sun(mut commands: Commands, scene: Res<Scene>) {
    let Some(shadows) = &scene.preset.quality().shadows else { return };
    commands.insert_resource(DirectionalLightShadowMap { size: shadows.map_size });
    let cascades = CascadeShadowConfigBuilder {
        num_cascades: shadows.cascades,
        first_cascade_far_bound: 7.0,
        maximum_distance: shadows.reach,
        ..default()
    };
    commands.spawn((
        InScene,
        DirectionalLight { shadow_maps_enabled: true, shadow_normal_bias: 2.5, ..default() },
        cascades.build(),
        Transform::from_rotation(Quat::from_rotation_arc(Vec3::Z, scene.level.sun)),
    ));
}

fn set_tones(
    scene: Res<Scene>,
    game: Res<Game>,
    storm: Res<Storm>,
    time: Res<Time>,
    mut ambience: ResMut<Ambience>,
    mut background: ResMut<ClearColor>,
) {
    let (level, quality) = (&scene.level, scene.preset.quality());
    let (usual, mood) = (Tones::at(level.daylight, if level.indoors { INDOOR_NOON } else { NOON }), &level.mood);
    let own = |colour: Option<Colour>, usual| colour.map_or(usual, |colour| colour.0);
    let tones = Tones {
        light: own(mood.light, usual.light),
        shade: own(mood.shade, usual.shade),
        sky: own(mood.sky, usual.sky),
    };
    let tones = tones.lerp(STORM, storm.gloom);
    let (haze, haze_distance) = if level.indoors { (0x6b4a48, 45.0) } else { (0xc4dfe0, quality.furthest.min(95.0)) };
    let (haze, haze_distance) =
        (own(mood.haze, Colour::hex(haze).0 * tones.sky), mood.haze_distance.unwrap_or(haze_distance));
    background.0 = LinearRgba::from_vec3(haze).into();
    *ambience = Ambience {
        to_sun: level.sun,
        seconds: time.elapsed_secs_wrapped(),
        light: tones.light + storm.flash,
        shade: tones.shade + storm.flash * 0.5,
        sky_tint: tones.sky + storm.flash,
        wind: 1.0 + storm.gloom,
        haze,
        haze_distance,
        grass_reach: quality.grass_reach,
        player: game.player().middle,
        ..ambience.clone()
    };
}

/// Each is a place, a range and a colour.
#[derive(Resource, Default)]
pub(crate) struct Lamps {
    of_props: Vec<(Vec3, f32, Vec3)>,
    passing: Vec<(Vec3, f32, Vec3)>,
}

impl Lamps {
    /// Lights a lamp for one frame.
    pub fn shine(&mut self, at: Vec3, range: f32, colour: Vec3) {
        self.passing.push((at, range, colour));
    }
}

fn find_lamps(scene: Res<Scene>, mut lamps: ResMut<Lamps>) {
    let lit = scene.level.props.iter().filter_map(|placed| Some((placed, level::props::all()[&placed.prop].light?)));
    lamps.of_props = lit
        .map(|(placed, light)| (placed.transform().transform_point3(light.at), light.range, light.colour.0))
        .collect();
}

/// Lights the nearest lamps. Each dims as the first that is left out comes close to taking its place.
fn choose_lamps(scene: Res<Scene>, mut lamps: ResMut<Lamps>, rooms: Res<Rooms>, mut ambience: ResMut<Ambience>) {
    const HANDOVER: f32 = 2.0;
    let passing = std::mem::take(&mut lamps.passing);
    let in_view = lamps.of_props.iter().chain(&passing).filter(|(at, ..)| rooms.shows(*at));
    let mut nearest: Vec<_> = in_view.map(|lamp| (lamp.0.distance(ambience.player), lamp)).collect();
    nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
    let count = scene.preset.quality().lamps.min(LAMPS).min(nearest.len());
    let first_left_out = nearest.get(count).map_or(f32::MAX, |(distance, _)| *distance);
    ambience.lamp_count = count as u32;
    for (slot, (distance, (at, range, colour))) in nearest.into_iter().take(count).enumerate() {
        ambience.lamp_places[slot] = at.extend(*range);
        ambience.lamp_colours[slot] = (colour * ((first_left_out - distance) / HANDOVER).min(1.0)).extend(0.0);
    }
}

/// The player always has a shadow straight below, to land by.
fn drop_blob(game: Res<Game>, mut ambience: ResMut<Ambience>) {
    const DEPTH: f32 = 40.0;
    let middle = game.player().middle;
    let drop = game.sim().ray(middle, Vec3::NEG_Y, DEPTH).map_or(DEPTH, |ground| ground.distance);
    ambience.blob = (middle - Vec3::Y * drop).extend(0.24 - (drop * 0.02).min(0.07));
}
