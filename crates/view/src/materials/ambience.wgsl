// The light, air and wind that all materials share: two tones, warm sun and cool shade.
// No branch or loop may depend on uniforms alone: Mesa's software driver would compile and leak the shader in every frame.
#define_import_path whiskerwatt::ambience

#import bevy_pbr::mesh_view_bindings::view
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
    // How far each of 40 by 40 rays goes, row by row.
    reach: array<vec4<f32>, 400>,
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
    // What colours are multiplied by, in the sun and out of it.
    light: vec3<f32>,
    wind: f32,
    shade: vec3<f32>,
    grass_reach: f32,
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
    // The x and z of a ring on the water, when it began, and its strength.
    ripples: array<vec4<f32>, 8>,
    // A lamp's place and range; its colour, and 1 if the probes have it too.
    lamp_places: array<vec4<f32>, 12>,
    lamp_colours: array<vec4<f32>, 12>,
    year: Year,
    beam: Beam,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(100) var<uniform> ambience: Ambience;

#ifdef PROBED
@group(#{MATERIAL_BIND_GROUP}) @binding(101) var probes: texture_3d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(102) var probe_sampler: sampler;

// The metres after which the texture of probes.rs repeats.
const PROBE_SPAN: vec3<f32> = vec3(19.2, 9.6, 19.2);

// From 1, among the probes that are held, to 0 beyond them.
fn probedness(position: vec3<f32>) -> f32 {
    let room = PROBE_SPAN / 2.0 - 1.4 - abs(position - ambience.probed.xyz);
    return saturate(min(room.x, min(room.y, room.z)) * 2.0);
}

// The sun that the player's shadow leaves. The test is in the loop, since a processor runs both sides of an `if`.
fn past_silhouette(position: vec3<f32>, sun: f32) -> f32 {
    var nearest = 1.0;
    for (var index = 0; index < 6 && sun > 0.0; index++) {
        let ball = ambience.silhouette[index];
        let way = ball.xyz - position;
        nearest = min(nearest, length(way - ambience.to_sun * max(dot(way, ambience.to_sun), 0.0)) - ball.w);
    }
    return sun * saturate(nearest * 60.0 + 0.5);
}
#endif

// The lamplight that roaches feel here, and whether the sun reaches. A step in the light marks where they will not go.
fn probed(position: vec3<f32>, normal: vec3<f32>) -> vec4<f32> {
#ifdef PROBED
    let probe = textureSampleLevel(probes, probe_sampler, (position + normal * 0.17) / PROBE_SPAN, 0.0);
    let lamps = probe.rgb * probe.rgb * 2.0;
    let brightness = max(lamps.r, max(lamps.g, lamps.b));
    let stepped = brightness * 0.55 + 0.34 * saturate((brightness - ambience.too_bright) * 70.0 + 0.5);
    let light = lamps / max(brightness, 0.001) * min(stepped, 0.95) * (0.86 + dot(normal, vec3(0.06, 0.14, 0.03)));
    var sun = smoothstep(0.42, 0.58, probe.a);
#ifndef SUN_SHADOWS
#ifndef FUR
    sun = past_silhouette(position, sun);
#endif
#endif
    return mix(vec4(0.0, 0.0, 0.0, ambience.probed.w), vec4(light, sun), probedness(position));
#else
    return vec4(0.0, 0.0, 0.0, 1.0);
#endif
}

// 1 in the sun and 0 in the shade, with a narrow step between.
fn sunlit(position: vec3<f32>, normal: vec3<f32>, pixel: vec2<f32>, lift: f32) -> f32 {
    var lit = smoothstep(0.02, 0.16, dot(normal, ambience.to_sun));
#ifdef SUN_SHADOWS
    let point = vec4(position + ambience.to_sun * lift, 1.0);
    lit *= fetch_directional_shadow(0u, point, normal, (view.view_from_world * point).z, pixel);
#endif
    return lit;
}

// Each tone is a little brighter where it faces the sky, which keeps round things round.
fn tone(lit: f32, normal: vec3<f32>) -> vec3<f32> {
    return mix(ambience.shade, ambience.light, lit) * (0.93 + 0.07 * normal.y);
}

fn lamplight(position: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
    var sum = vec3(0.0);
    for (var index = 0u; index < #{LAMP_SLOTS}u; index++) {
        let lamp = ambience.lamp_places[index];
        let way = lamp.xyz - position;
        let distance = length(way);
        var nearness = saturate(1.0 - distance / lamp.w);
#ifdef PROBED
        nearness *= 1.0 - ambience.lamp_colours[index].a * probedness(position);
#endif
        sum += ambience.lamp_colours[index].rgb * nearness * nearness * saturate(dot(normal, way) / distance + 0.55);
    }
    return sum;
}

fn is_reached(ray: vec2<i32>, distance: f32) -> f32 {
    let index = ray.y * 40 + ray.x;
    return saturate((ambience.beam.reach[index >> 2u][index & 3] - distance) * 4.0 + 1.6);
}

fn flashlight(position: vec3<f32>, normal: vec3<f32>) -> vec3<f32> {
#ifndef BEAM
    return vec3(0.0);
#else
    let way = ambience.beam.origin - position;
    let far = length(way);
    let local = (ambience.beam.from_world * vec4(position, 1.0)).xyz;
    let off_axis = length(local.xy) / (ambience.beam.spread * max(-local.z, 0.001));
    // Lifted off its surface by the gap between two rays, or a floor would shade itself.
    let lifted = (ambience.beam.from_world * vec4(position + normal * far * 0.028, 1.0)).xyz;
    let grid = clamp(lifted.xy / (ambience.beam.spread * -lifted.z) * 19.5 + 19.5, vec2(0.0), vec2(38.99));
    let ray = clamp(vec2<i32>(grid), vec2(0), vec2(38));
    let between = fract(grid);
    let lower = mix(is_reached(ray, far), is_reached(ray + vec2(1, 0), far), between.x);
    let upper = mix(is_reached(ray + vec2(0, 1), far), is_reached(ray + vec2(1, 1), far), between.x);
    let unshaded = smoothstep(0.2, 0.8, mix(lower, upper, between.y));
    let cone = (1.0 - smoothstep(0.93, 1.0, off_axis)) * (1.0 - 0.3 * smoothstep(0.55, 0.6, off_axis));
    let faded = saturate((1.0 - far / ambience.beam.range) * 3.0) * (1.0 - 0.4 * far / ambience.beam.range);
    let light = ambience.beam.colour * cone * unshaded * faded * saturate(dot(normal, way) / far * 1.2 + 0.65);
    // An early return here crashes Mesa 22.3's compiler.
    return select(vec3(0.0), light, off_axis < 1.0 && far < ambience.beam.range && local.z < -0.3);
#endif
}

// A point's offset from the round shadow straight below the player, in that shadow's radii.
fn from_blob(position: vec3<f32>) -> vec3<f32> {
    return (position - ambience.blob.xyz) * vec3(1.0, 0.7, 1.0) / ambience.blob.w;
}

fn blob_shade(offset: vec3<f32>) -> vec3<f32> {
    return mix(vec3(0.6, 0.64, 0.78), vec3(1.0), saturate((dot(offset, offset) - 0.7) * 3.3));
}

// A point's offset from the line from the camera to the player, and how far along that line it lies.
fn from_sightline(position: vec3<f32>) -> vec4<f32> {
    let line = ambience.player - view.world_position;
    let way = position - view.world_position;
    let along = dot(way, line) / dot(line, line);
    // The camera over a town has a wide subject, and so a wide gap.
    return vec4((way - line * along) / max(ambience.subject.w * 0.4, 1.0), along);
}

fn dither(pixel: vec2<f32>) -> f32 {
    return fract(dot(floor(pixel), vec2(0.7548777, 0.5698403)));
}

// Whether a pixel of foliage that hides the player is left out, in a screen-door pattern.
// The gap ends short of the player, who may be hanging from a curtain.
fn gives_way(sightline: vec4<f32>, pixel: vec2<f32>) -> bool {
    let in_the_way = saturate(1.4 - dot(sightline.xyz, sightline.xyz) * 1.3) * saturate((0.98 - sightline.w) * 10.0);
    return in_the_way * 0.92 > dither(pixel);
}

// The same for a slight prop. It also goes from right before the eye, and never from under the cat's paws.
fn fades(position: vec3<f32>, pixel: vec2<f32>) -> bool {
    let line = ambience.subject.xyz - view.world_position;
    let way = position - view.world_position;
    let along = dot(way, normalize(line));
    let across = saturate((ambience.subject.w - length(way - normalize(line) * along)) * 3.5);
    let in_the_way = across * saturate((length(line) - along - 0.3) * 5.0) * saturate((position.y - ambience.subject_floor - 0.08) * 12.0);
    return max(in_the_way * 0.85, (1.0 - length(way)) * 2.2) > dither(pixel);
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
    let wave = sin(along * 0.45 - ambience.seconds * 1.5 + sin(position.x * 0.23 - position.z * 0.31) * 1.6);
    return (0.3 + 0.45 * wave + 0.22 * sin(along * 3.1 + position.x * 2.3 - ambience.seconds * 3.7)) * ambience.wind;
}
