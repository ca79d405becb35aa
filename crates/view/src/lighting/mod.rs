//! Fills the [`Ambience`] each frame: sun and shade, haze, lamps, and the shadow under the player.

mod lamps;
mod light_map;
mod room_light;

use art::{climate::CLIMATE, regions::Soil};
use bevy::{
    light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap, cluster::GlobalClusterSettings},
    pbr::MAX_CASCADES_PER_LIGHT,
    prelude::*,
};
use game::Game;
pub(crate) use lamps::Lamps;
use level::{Colour, Moment, noise::smoothstep};
pub(crate) use light_map::BuiltLamps;
use room_light::RoomLight;
use sim::chimeras::Perception;

use crate::{
    Orbit, PlanCamera, PlanMode, Show, Staging,
    environment::{CurrentEnvironment, Environment, Storm},
    materials::{Ambience, Year},
    rooms::Rooms,
    scene::{BuiltScene, InScene},
};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((lamps::plugin, light_map::plugin)).add_systems(Startup, skip_clustering);
    app.add_systems(Update, spawn_sun.in_set(Show::Build));
    app.add_systems(Update, ((set_tones, see_by_night, warm_the_shade).chain(), move_sun).in_set(Show::Draw));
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
const OWL_LIGHT: Tones = Tones { light: vec3(0.55, 0.72, 0.68), shade: vec3(0.26, 0.4, 0.44), sky: Vec3::ZERO };
/// The `daylight` that means moonlight.
const MOON: f32 = 0.1;
/// The share of the sun that a cloud takes.
const CLOUD_SHADOWS: f32 = 0.45;
/// What the shade of a warm colour is multiplied by, in full sun.
const WARM_SHADE: Vec3 = vec3(1.42, 0.98, 0.78);
/// Ticks between moves of the shadow maps. Turned in every frame, their edges would crawl.
const SHADOW_STEP: u64 = 30;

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
fn spawn_sun(mut commands: Commands, scene: Res<BuiltScene>) {
    let Some(shadows) = &scene.quality().shadows else { return };
    commands.insert_resource(DirectionalLightShadowMap { size: shadows.map_size });
    // WebGL 2 has only one, which must reach less far to stay as sharp.
    let num_cascades = shadows.cascades.min(MAX_CASCADES_PER_LIGHT);
    let cascades = CascadeShadowConfigBuilder {
        num_cascades,
        first_cascade_far_bound: 7.0,
        maximum_distance: shadows.reach * num_cascades as f32 / shadows.cascades as f32,
        ..default()
    };
    commands.spawn((
        InScene,
        DirectionalLight { shadow_maps_enabled: true, shadow_normal_bias: 2.5, ..default() },
        cascades.build(),
        Transform::from_rotation(Quat::from_rotation_arc(Vec3::Z, scene.level.sun)),
    ));
}

fn move_sun(environment: Res<CurrentEnvironment>, mut sun: Single<&mut Transform, With<DirectionalLight>>) {
    if let Some(outdoors) = &**environment {
        let stepped = Moment(outdoors.now.0 / SHADOW_STEP * SHADOW_STEP);
        sun.set_if_neq(Transform::IDENTITY.looking_to(-stepped.sun(), Vec3::Y));
    }
}

fn set_tones(
    (orbit, plan, staging): (Res<Orbit>, Res<PlanMode>, Res<Staging>),
    scene: Res<BuiltScene>,
    environment: Res<CurrentEnvironment>,
    game: Res<Game>,
    (storm, rooms): (Res<Storm>, Res<Rooms>),
    time: Res<Time>,
    mut ambience: ResMut<Ambience>,
    mut background: ResMut<ClearColor>,
    mut room_light: Local<RoomLight>,
) {
    let (level, quality) = (&scene.level, scene.quality());
    let (usual, mood) = (Tones::at(level.daylight, if level.indoors { INDOOR_NOON } else { NOON }), &level.mood);
    let own = |colour: Option<Colour>, usual| colour.map_or(usual, |colour| colour.0);
    let sky = own(mood.sky, usual.sky);
    let (haze, haze_distance) = if level.indoors { (0x6b4a48, 45.0) } else { (0xc4dfe0, quality.furthest.min(95.0)) };
    let haze = Colour::hex(haze).0 * sky.lerp(STORM.sky, storm.gloom);
    let haze_distance = mood.haze_distance.unwrap_or(haze_distance);
    let player = staging.player(&game);
    let of_level = [own(mood.light, usual.light), own(mood.shade, usual.shade), own(mood.haze, haze)];
    let seconds = if scene.is_changed() { f32::INFINITY } else { time.delta_secs() };
    let [light, shade, haze] = room_light.follow(player.middle, &rooms, of_level, seconds);
    let tones = Tones { light, shade, sky }.lerp(STORM, storm.gloom);
    *ambience = Ambience {
        to_sun: level.sun,
        seconds: time.elapsed_secs_wrapped(),
        light: tones.light + storm.flash,
        shade: tones.shade + storm.flash * 0.5,
        sky_tint: tones.sky + storm.flash,
        wind: 1.0 + storm.gloom,
        shadows: 1.0 - storm.gloom,
        cloud_shadows: if level.indoors { 0.0 } else { CLOUD_SHADOWS },
        path: Soil::default().path.0,
        rain: 0.0,
        gloom: 0.0,
        haze,
        haze_distance,
        grass_reach: quality.grass_reach,
        player: plan.0.as_ref().map_or(player.middle, PlanCamera::focus),
        subject: plan.0.as_ref().map_or(orbit.subject(&player), PlanCamera::subject),
        subject_floor: player.at.y,
        year: Year::default(),
        ..ambience.clone()
    };
    if let Some(outdoors) = &**environment {
        pass_time(&mut ambience, outdoors, &storm);
        // From above, a town under snow is white on white.
        ambience.year.snow *= if plan.0.is_some() { 0.25 } else { 1.0 };
    }
    background.0 = LinearRgba::from_vec3(ambience.haze).into();
}

/// Through an owl's eyes nothing is darker than a silvery dusk.
fn see_by_night(time: Res<Time>, game: Res<Game>, mut ambience: ResMut<Ambience>, mut widened: Local<f32>) {
    let sees = game.now().part::<Perception>().is_some_and(|perception| perception.sees_at_night);
    widened.smooth_nudge(&f32::from(sees), 2.5, time.delta_secs());
    ambience.light = ambience.light.max(OWL_LIGHT.light * *widened);
    ambience.shade = ambience.shade.max(OWL_LIGHT.shade * *widened);
}

/// The less the sun and the shade differ, the less two shades can.
fn warm_the_shade(mut ambience: ResMut<Ambience>) {
    let contrast = 1.0 - ambience.shade.y / ambience.light.y.max(0.001);
    let warming = (contrast * 2.2).clamp(0.0, 1.0) * (1.0 - ambience.year.night * 0.7);
    // Light that is warm already needs none.
    let blueness = smoothstep(0.9, 1.6, ambience.shade.z / ambience.shade.x.max(0.001));
    ambience.warm_shade = ambience.shade * Vec3::ONE.lerp(WARM_SHADE, warming * blueness);
}

/// Puts the light of the hour in place of a level's fixed one.
fn pass_time(ambience: &mut Ambience, outdoors: &Environment, storm: &Storm) {
    let Environment { tones, growth, weather, air, .. } = outdoors;
    let stormy = Tones { light: tones.light, shade: tones.shade, sky: Vec3::ONE }.lerp(STORM, storm.gloom);
    let sky = stormy.sky + storm.flash;
    ambience.to_sun = outdoors.now.sun();
    (ambience.light, ambience.shade) = (stormy.light + storm.flash, stormy.shade + storm.flash * 0.5);
    (ambience.sky_tint, ambience.haze) = (tones.clouds * sky, tones.haze.0 * stormy.sky);
    // Mist is as thick in every region, or it would blind where the air is already close.
    ambience.haze_distance = weather.haze_distance * air.clearness.lerp(1.0, weather.veil);
    ambience.wind = outdoors.wind() + storm.gloom;
    ambience.shadows *= smoothstep(0.84, 0.4, weather.overcast);
    ambience.cloud_shadows *= ambience.shadows * (1.0 - tones.night);
    (ambience.path, ambience.rain, ambience.gloom) = (outdoors.path, weather.rain, outdoors.gloom());
    let [[first_foot, first_top], [second_foot, second_top]] = growth.leaves;
    ambience.year = Year {
        grass: growth.grass.0.extend(growth.grass_share),
        leaves: [first_foot, first_top, second_foot, second_top].map(|colour| colour.0.extend(growth.leaf_share)),
        blossom: CLIMATE.blossom.map(|colour| colour.0.extend(growth.blossom)),
        horizon: tones.horizon.0 * sky,
        snow: growth.snow,
        zenith: tones.zenith.0 * sky,
        night: tones.night,
        glow: tones.glow * sky,
        veil: weather.veil,
    };
}
