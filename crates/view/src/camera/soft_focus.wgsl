#import bevy_core_pipeline::fullscreen_vertex_shader::FullscreenVertexOutput

struct SoftFocus {
    subject: vec2<f32>,
    sharp_radius: f32,
    blur_width: f32,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;
@group(0) @binding(2) var<uniform> focus: SoftFocus;

const TAPS: f32 = 32.0;
// Each tap is turned this far from the last, which spreads them evenly over a disc.
const GOLDEN_ANGLE: f32 = 2.39996;

@fragment
fn fragment(in: FullscreenVertexOutput) -> @location(0) vec4<f32> {
    let size = vec2<f32>(textureDimensions(picture));
    let shape = size / size.y;
    let away = distance((in.uv - 0.5) * shape, focus.subject);
    let radius = focus.blur_width * 0.5 * smoothstep(focus.sharp_radius, focus.sharp_radius + 0.3, away) / shape;
    var sum = vec3(0.0);
    for (var tap = 0.5; tap < TAPS; tap += 1.0) {
        let offset = sqrt(tap / TAPS) * vec2(cos(tap * GOLDEN_ANGLE), sin(tap * GOLDEN_ANGLE));
        sum += textureSampleLevel(picture, picture_sampler, in.uv + offset * radius, 0.0).rgb;
    }
    return vec4(sum / TAPS, 1.0);
}
