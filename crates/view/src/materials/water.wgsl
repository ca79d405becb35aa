#define_import_path whiskerwatt::water

#import bevy_pbr::mesh_view_bindings::view
#import whiskerwatt::ambience::ambience
#import whiskerwatt::noise::{noise, wave}

const SHALLOW: vec3<f32> = vec3(0.16, 0.62, 0.52);
const DEEP: vec3<f32> = vec3(0.02, 0.24, 0.38);

// Two sets of small waves, each from -1 to 1.
fn waves(at: vec2<f32>) -> vec2<f32> {
    let time = ambience.seconds;
    let swell = wave(at.x * 2.3 + time * 1.1 + wave(at.y * 1.7 + time * 0.7) * 1.4);
    return vec2(swell, wave(at.y * 5.1 - time * 0.9 + wave(at.x * 1.3 - time * 0.5) * 2.0));
}

// What water mirrors if it has no picture of the world: the sky, or indoors the haze.
fn mirrored_sky(steepness: f32) -> vec3<f32> {
#ifdef LIVING
    return mix(ambience.year.horizon, ambience.year.zenith, saturate(0.3 + steepness * 2.5));
#else
    return mix(ambience.haze, vec3(0.2, 0.48, 0.8) * ambience.sky_tint * ambience.light, saturate(0.3 + steepness * 2.0));
#endif
}

// From 0 to 1: glints, a line of foam at the shore, and a wave that washes up to it.
fn whiteness(at: vec2<f32>, depth: f32, waves: vec2<f32>) -> f32 {
    var white = smoothstep(0.9, 0.93, waves.x * waves.y) * 0.45;
    var shore = depth + waves.x * 0.008;
#ifdef SUN_SHADOWS
    let drift = noise(at * 0.4 + ambience.seconds * 0.05);
    white *= smoothstep(0.45, 0.7, drift.x);
    shore += (noise(at * 7.0 + waves * 0.3).x - 0.5) * 0.035;
#endif
    let wash = fract(ambience.seconds * 0.22);
    white += (1.0 - smoothstep(0.006, 0.014, abs(shore - mix(0.2, 0.03, wash)))) * wash * 0.6;
    return saturate(white + 1.0 - smoothstep(0.03, 0.04, shore));
}

// The colour and opacity of water `depth` metres deep. The fourth number of `picture` is how much of that it mirrors.
fn water(position: vec3<f32>, depth: f32, waves: vec2<f32>, light: vec3<f32>, picture: vec4<f32>) -> vec4<f32> {
    let way = view.world_position - position;
    let distance = length(way);
    let steepness = saturate(way.y / distance + waves.x * waves.y * 0.025);
    let deepness = smoothstep(-0.1, 0.7, depth);
    var own = mix(SHALLOW, DEEP, deepness);
    var wet = 1.0;
#ifdef LIVING
    own = mix(own, vec3(0.12, 0.26, 0.42), max(ambience.year.snow, ambience.year.veil) * 0.55);
    // Far ground is coarse, and may leave a dry part showing.
    wet = saturate(depth * 20.0 + 2.0);
#endif
    let glancing = (1.0 - steepness) * (1.0 - steepness);
    let sheen = (0.1 + glancing * glancing * 0.62) * mix(0.75, 1.0, picture.a);
    let colour = mix(own * light, mix(mirrored_sky(steepness), picture.rgb * vec3(0.72, 0.92, 1.0), picture.a), sheen);
    // Far glints would only flicker.
    let white = whiteness(position.xz, depth, waves) * (1.0 - 0.8 * smoothstep(8.0, 70.0, distance));
    return mix(vec4(colour, mix(0.64, 0.93, saturate(deepness * 0.4 + distance * 0.07))), vec4(light, 1.0), white) * vec4(1.0, 1.0, 1.0, wet);
}
