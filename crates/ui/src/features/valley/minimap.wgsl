#import bevy_ui::ui_vertex_output::UiVertexOutput

struct DiscLayout {
    ink: vec4<f32>,
    // The place of the cat on the whole map, and the share of the map's width that the disc covers.
    middle: vec2<f32>,
    span: f32,
    // The share of the radius that is inside the ring.
    inside: f32,
}

@group(1) @binding(0) var<uniform> disc: DiscLayout;
@group(1) @binding(1) var land: texture_2d<f32>;
@group(1) @binding(2) var smoothly: sampler;
@group(1) @binding(3) var wash: texture_2d<f32>;

@fragment
fn fragment(in: UiVertexOutput) -> @location(0) vec4<f32> {
    let at = disc.middle + (in.uv - 0.5) * disc.span;
    let over = textureSampleLevel(wash, smoothly, at, 0.0);
    let map = mix(textureSampleLevel(land, smoothly, at, 0.0).rgb, over.rgb, over.a);
    // In pixels.
    let radius = in.size.x / 2.0;
    let out = length(in.uv - 0.5) * in.size.x;
    return vec4(mix(map, disc.ink.rgb, saturate(out - radius * disc.inside + 0.5)), saturate(radius - out + 0.5));
}
