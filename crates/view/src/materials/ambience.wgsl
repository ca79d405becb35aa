// The light, air and wind that all materials share: two tones, warm sun and cool shade.
// No branch or loop may depend on uniforms alone: Mesa's software driver would compile and leak the shader in every frame.
#define_import_path whiskerwatt::ambience

#import bevy_pbr::mesh_view_bindings::view
#import whiskerwatt::noise::wave
#ifdef SUN_SHADOWS
#import bevy_pbr::shadows::fetch_directional_shadow
#endif

// The flashlight. Its range is 0 while it is off.
struct Beam {
    // To a space in which it shines along -z.
    from_world: mat4x4<f32>,
    origin: vec3<f32>,
    range: f32,
    colour: vec3<f32>,
    // The cone's radius at one metre.
    spread: f32,
}

// The hour and the season of a living level. The fourth number of a colour is how far things turn to it.
struct Year {
    grass: vec4<f32>,
    // The foot and the top of a crown, twice over; and of one in flower.
    leaves: array<vec4<f32>, 4>,
    blossom: array<vec4<f32>, 2>,
    horizon: vec3<f32>,
    // From 0 to 1, as are `night`, and `veil`, which is how far clouds and ridges are lost in the sky.
    snow: f32,
    zenith: vec3<f32>,
    night: f32,
    // What the sky gains on the sun's side.
    glow: vec3<f32>,
    veil: f32,
}

struct Ambience {
    to_sun: vec3<f32>,
    seconds: f32,
    // What colours are multiplied by: in the sun, out of it, and out of it if they are warm ones.
    light: vec3<f32>,
    wind: f32,
    shade: vec3<f32>,
    grass_reach: f32,
    warm_shade: vec3<f32>,
    // From 0 to 1: how much of their strength the shadows of things, and of clouds, have in this weather.
    shadows: f32,
    path: vec3<f32>,
    cloud_shadows: f32,
    haze: vec3<f32>,
    haze_distance: f32,
    sky_tint: vec3<f32>,
    // The ball that nothing slight may hide, and the height of the ground under it.
    subject_floor: f32,
    subject: vec4<f32>,
    player: vec3<f32>,
    // The lamplight that a roach will not stay in.
    too_bright: f32,
    // The middle of the probes that are held, and how sunny it is taken to be beyond them.
    probed: vec4<f32>,
    // The balls that make the player's shadow where there is no shadow map.
    silhouette: array<vec4<f32>, 6>,
    // The point of the ground under the player, and the radius of their shadow.
    blob: vec4<f32>,
    // From 0 to 1, as are the next two.
    airborne: f32,
    rain: f32,
    // How brightly the light map shines.
    gloom: f32,
    // The square of the distance from the player beyond which no lamp reaches.
    lamp_reach: f32,
    // The light map's least x and z, its width, and the share of its texture that it fills.
    light_map: vec4<f32>,
    // The height of the water that has a true reflection, and how much of that shows.
    mirror: vec2<f32>,
    // A lamp's place and range; its colour, and 1 if the probes or the light map have it too.
    lamp_places: array<vec4<f32>, 12>,
    lamp_colours: array<vec4<f32>, 12>,
    year: Year,
    beam: Beam,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<uniform> ambience: Ambience;

// 1 where a surface faces the sun and 0 where it faces away, with a narrow step between.
fn facing_sun(normal: vec3<f32>) -> f32 {
    return smoothstep(0.02, 0.16, dot(normal, ambience.to_sun));
}

// 0 where something stands between a point and the sun. What is within `lift` metres does not count.
fn unshadowed(position: vec3<f32>, normal: vec3<f32>, pixel: vec2<f32>, lift: f32) -> f32 {
#ifdef SUN_SHADOWS
    let point = vec4(position + ambience.to_sun * lift, 1.0);
    return mix(1.0, fetch_directional_shadow(0u, point, normal, (view.view_from_world * point).z, pixel), ambience.shadows);
#else
    return 1.0;
#endif
}

// The share of the sun that the clouds leave. Their shadows drift down the wind.
fn between_clouds(position: vec3<f32>) -> f32 {
    let at = (position.xz - vec2(0.8, 0.6) * ambience.seconds * 1.1) * 0.03;
    let bent = at + abs(fract(at.yx * 1.7) - 0.5) * 0.5;
    let round = fract(bent * vec2(0.83, 1.0) + vec2(0.0, floor(bent.x * 0.83) * 0.41)) - 0.5;
    return 1.0 - ambience.cloud_shadows * saturate((0.07 - dot(round, round)) * 32.0);
}

// 1 for ochre, orange and red, and 0 for green, blue and grey.
fn warmth(colour: vec3<f32>) -> f32 {
    return saturate((1.0 - max(colour.b, colour.g * 0.75) / max(colour.r, 0.001)) * 2.4);
}

// Blue shade would turn a warm colour grey, so those have a rosy one. Each tone is a little brighter where it faces the
// sky, which keeps round things round.
fn tone(lit: f32, normal: vec3<f32>, warm: f32) -> vec3<f32> {
    return mix(mix(ambience.shade, ambience.warm_shade, warm), ambience.light, lit) * (0.93 + 0.07 * normal.y);
}

// A point's offset from the round shadow straight below the player, in that shadow's radii.
fn from_blob(position: vec3<f32>) -> vec3<f32> {
    return (position - ambience.blob.xyz) * vec3(1.0, 0.7, 1.0) / ambience.blob.w;
}

// Where the sun casts the player's shadow, this would be a second one. There it shows only in the air, to land by.
fn blob_shade(offset: vec3<f32>, lit: f32) -> vec3<f32> {
    let depth = saturate((1.15 - dot(offset, offset)) * 1.8);
#ifdef SUN_SHADOWS
    return mix(vec3(1.0), vec3(0.64, 0.58, 0.7), depth * max(ambience.airborne, 0.8 - lit * ambience.shadows));
#else
    return mix(vec3(1.0), vec3(0.64, 0.58, 0.7), depth);
#endif
}

// It begins a little beyond the player, so that a high camera does not see a grey field.
fn haziness(position: vec3<f32>) -> f32 {
    let clear = distance(ambience.player, view.world_position) + 4.3;
    let far = max(distance(position, view.world_position) - clear, 0.0) / ambience.haze_distance;
    return 0.85 * far / (1.0 + far);
}

// From about -0.4 to 1: gusts that roll across the land, and a flutter within them.
fn gust(position: vec3<f32>) -> f32 {
    let along = dot(position.xz, vec2(0.8, 0.6));
    let roll = wave(along * 0.45 - ambience.seconds * 1.5 + wave(position.x * 0.23 - position.z * 0.31) * 1.6);
    return (0.3 + 0.45 * roll + 0.22 * wave(along * 3.1 + position.x * 2.3 - ambience.seconds * 3.7)) * ambience.wind;
}
