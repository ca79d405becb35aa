#define_import_path whiskerwatt::water

#import bevy_pbr::mesh_view_bindings::view
#import whiskerwatt::ambience::ambience

const SHALLOW: vec3<f32> = vec3(0.212, 0.716, 0.645);
const DEEP: vec3<f32> = vec3(0.042, 0.347, 0.552);
const RIPPLE_SECONDS: f32 = 1.6;

// The colour and opacity of water `depth` metres deep: foam at the shore, glints, and spreading rings.
fn water(position: vec3<f32>, depth: f32) -> vec4<f32> {
    let at = position.xz;
    let time = ambience.seconds;
    let swell = sin(at.x * 2.3 + time * 1.1 + sin(at.y * 1.7 + time * 0.7) * 1.4);
    let cross = sin(at.y * 5.1 - time * 0.9 + sin(at.x * 1.3 - time * 0.5) * 2.0);
    var white = smoothstep(0.86, 0.9, swell * cross) * 0.55;
#ifdef LIVING
    // On wide water, glints come and go in patches.
    white *= saturate(sin(at.x * 0.37 + at.y * 0.21 + time * 0.2) + sin(at.y * 0.43 - at.x * 0.16) + 0.3);
#endif

    let shore = depth + swell * 0.008;
    white += 1.0 - smoothstep(0.03, 0.04, shore);
    let wash = fract(time * 0.22);
    white += (1.0 - smoothstep(0.006, 0.014, abs(shore - mix(0.2, 0.03, wash)))) * wash * 0.6;

    for (var index = 0; index < 8; index++) {
        let ripple = ambience.ripples[index];
        let age = saturate((time - ripple.z) / RIPPLE_SECONDS);
        let off_ring = abs(distance(at, ripple.xy) - (0.1 + sqrt(age) * ripple.w));
        white += (1.0 - smoothstep(0.015, 0.035, off_ring)) * (1.0 - age) * 0.9 * step(0.01, ripple.w);
    }
    let deepness = smoothstep(-0.1, 0.7, depth);
    let colour = mix(SHALLOW, DEEP, deepness) * (1.0 + 0.06 * step(0.25, swell * cross));
#ifdef LIVING
    // Far water mirrors the sky, and its glints would only flicker. Far ground is coarse, and may leave a dry part showing.
    let far = smoothstep(8.0, 70.0, distance(position, view.world_position));
    let chilled = mix(colour, vec3(0.2, 0.36, 0.55), max(ambience.year.snow, ambience.year.veil) * 0.55) * (1.0 - ambience.year.night * 0.45);
    let mirrored = mix(chilled, ambience.year.horizon, 0.06 + far * 0.22);
    let wet = saturate(depth * 20.0 + 2.0);
    return mix(vec4(mirrored, mix(0.8, 0.92, deepness)), vec4(1.0), saturate(white) * (1.0 - far * 0.8)) * vec4(1.0, 1.0, 1.0, wet);
#else
    return mix(vec4(colour, mix(0.8, 0.92, deepness)), vec4(1.0), saturate(white));
#endif
}
