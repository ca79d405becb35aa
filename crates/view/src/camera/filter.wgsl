#import bevy_core_pipeline::fullscreen_vertex_shader::FullscreenVertexOutput

struct Grade {
    tint: vec3<f32>,
    saturation: f32,
    contrast: f32,
    vignette: f32,
    // 1 for the eyes of a cat, to which red and green are one colour.
    red_as_green: f32,
}

@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;
@group(0) @binding(2) var<uniform> grade: Grade;

const MIDDLE_GREY: f32 = 0.3;

@fragment
fn fragment(in: FullscreenVertexOutput) -> @location(0) vec4<f32> {
    var colour = textureSample(picture, picture_sampler, in.uv).rgb;
    colour = mix(colour, vec3(vec2(dot(colour.rg, vec2(0.3, 0.7))), colour.b), grade.red_as_green);
    colour = max(mix(vec3(dot(colour, vec3(0.21, 0.72, 0.07))), colour, grade.saturation), vec3(0.0001));
    colour = pow(colour / MIDDLE_GREY, vec3(grade.contrast)) * MIDDLE_GREY * grade.tint;
    return vec4(colour * (1.0 - grade.vignette * smoothstep(0.3, 0.75, length(in.uv - 0.5))), 1.0);
}
