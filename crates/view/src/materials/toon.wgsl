// `Finish` in toon.rs says which of the branches each kind of mesh takes.
#import bevy_pbr::mesh_view_bindings::view
#import whiskerwatt::placing::{Vertex, Placed, place, snowed, path_colour, surface_of, occlusion}
#ifdef LEAN
#import whiskerwatt::lean::{Lean, lean_vertex, lean_fragment, is_left_out}
#else
#import whiskerwatt::ambience::{ambience, facing_sun, unshadowed, between_clouds, tone, from_blob, blob_shade}
#import whiskerwatt::lamps::{lamplight, mapped, among_probes, probed, in_beam, flashlight}
#import whiskerwatt::fading::{from_sightline, gap_in_foliage, gap_in_prop, dither, has_dissolved}
#import whiskerwatt::year::shaded
#endif
#ifdef SPRITE
#import whiskerwatt::sprite::sprite
#else ifdef WATER
#import whiskerwatt::water::{water, waves}
#else ifndef LEAN
#import whiskerwatt::soil::{soil, sun_flecks}
#import whiskerwatt::surfaces::{leaves, strata, solid_pattern}
#ifdef MASONRY
#import whiskerwatt::masonry::{masonry, pattern}
#endif
#endif

// A model's colours, or the world as water mirrors it.
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var texture_sampler: sampler;

#ifdef LEAN
@vertex
fn vertex(in: Vertex) -> Lean {
    return lean_vertex(place(in));
}

@fragment
fn fragment(in: Lean) -> @location(0) vec4<f32> {
#ifdef DISCARDS
    if is_left_out(in) {
        discard;
    }
#endif
    return vec4(lean_fragment(in), 1.0);
}
#else
@vertex
fn vertex(in: Vertex) -> Placed {
    return place(in);
}

#ifdef LIT
// What a pixel of a lit surface is like, before it is lit.
struct Surface {
    // With its glow, or its opacity.
    colour: vec4<f32>,
    normal: vec3<f32>,
    // Light that was worked out ahead of time.
    baked: vec3<f32>,
    // How much of the sky it mirrors.
    sheen: f32,
    is_left_out: bool,
}

// `pixel` is its size in metres.
fn surface(in: Placed, pixel: f32) -> Surface {
    var out = Surface(snowed(in.colour, in), in.normal, vec3(0.0), 0.0, false);
#ifdef MODEL
    out.colour = in.colour * textureSample(texture, texture_sampler, in.extra);
    out.normal = normalize(in.normal) * select(1.0, -1.0, dot(in.normal, view.world_position - in.position) < -0.05);
#ifdef CUT_OUT
    out.is_left_out = out.colour.a < 0.5;
#endif
#else ifdef GROUND
    let steepness = smoothstep(0.74, 0.62, in.normal.y) * saturate(1.0 - in.snow);
    let bare = saturate(in.extra.x - 1.0) * (1.0 - steepness);
    let ground = soil(out.colour.rgb, path_colour(in.colour.a), in.position.xz, in.extra.y, bare, saturate(in.snow), pixel);
    out.colour = vec4(mix(ground.rgb, out.colour.rgb * strata(in.position, in.normal, pixel), steepness), 0.0);
    out.sheen = ground.a * 0.7;
#else ifdef MASONRY
    let colour = masonry.mean * pattern(in.extra, in.normal, in.colour.a, pixel);
    out.colour = snowed(vec4(colour, 0.0), in) * vec4(occlusion(in.colour.a), 1.0);
    out.baked = in.colour.rgb;
#else ifdef FOLIAGE
    let leaves = leaves(in.local, surface_of(in.extra), pixel);
    let outline = saturate(1.0 - abs(dot(normalize(in.normal), normalize(view.world_position - in.position))) * 2.2);
    let threshold = select(dither(in.clip.xy), leaves.cover, leaves.cover < 0.999);
    out.is_left_out = gap_in_foliage(from_sightline(in.position)) > threshold || outline * leaves.raggedness > leaves.cover;
    var dusted = in;
    dusted.snow += leaves.tilt.y * 3.0 * ambience.year.snow;
    out.colour = snowed(in.colour * vec4(leaves.tint, 1.0), dusted);
    out.normal += leaves.tilt;
#else ifdef PROP
    let pattern = solid_pattern(surface_of(in.extra), in.position, in.local, in.normal, pixel);
    out.colour = snowed(in.colour * vec4(pattern, 1.0), in);
#ifdef FADING
    out.is_left_out = gap_in_prop(in.position) > dither(in.clip.xy);
#endif
#endif
#ifdef DISCARDS
    out.is_left_out = out.is_left_out || has_dissolved(in.dissolved, in.clip.xy);
#endif
    return out;
}

fn lit_colour(in: Placed, surface: Surface, pixel: f32) -> vec3<f32> {
    let place = among_probes(in.position, surface.normal);
    let probe = probed(place, surface.normal.y);
    let map = mapped(in.position);
#ifdef FOLIAGE
    // Leaves do not shade their neighbours, which would speckle the crown.
    var sun = unshadowed(in.position, in.normal, in.clip.xy, 0.45);
#else
    var sun = unshadowed(in.position, in.normal, in.clip.xy, 0.0);
#endif
#ifdef TURF
    sun = max(sun, sun_flecks(in.position, pixel) * map.a * 0.85);
    var lamps = lamplight(in.position, surface.normal, max(place.w, step(0.001, ambience.gloom))) + map.rgb;
#else
    var lamps = lamplight(in.position, surface.normal, place.w) + map.rgb * saturate(0.6 - in.local.y * 0.22);
#endif
    lamps += probe.rgb * (0.86 + dot(surface.normal, vec3(0.06, 0.14, 0.03))) + surface.baked + flashlight(in_beam(in.position, surface.normal));
    let lit = facing_sun(surface.normal) * sun * probe.a;
    let colour = shaded(surface.colour.rgb, lit * between_clouds(in.position), surface.normal, lamps);
    return mix(colour * blob_shade(from_blob(in.position), lit), ambience.year.horizon * 0.8, surface.sheen);
}
#endif

#ifdef WATER
fn lit_water(in: Placed) -> vec4<f32> {
    let up = vec3(0.0, 1.0, 0.0);
    let waves = waves(in.position.xz);
    var light = tone(0.35 + 0.65 * unshadowed(in.position, up, in.clip.xy, 0.0), up, 0.0) + flashlight(in_beam(in.position, up));
    var picture = vec4(0.0);
#ifdef SUN_SHADOWS
    light += lamplight(in.position, up, 0.0) * 0.5;
    // The mirror's camera is the right way up, so its picture is upside down.
    let on_screen = (in.clip.xy - view.viewport.xy) / view.viewport.zw;
    let ripple = vec2(waves.y * 0.02, waves.x * 0.012) / (2.0 + distance(in.position, view.world_position) * 0.25);
    let mirrored = textureSample(texture, texture_sampler, vec2(on_screen.x, 1.0 - on_screen.y) + ripple);
    picture = vec4(mirrored.rgb, ambience.mirror.y * step(abs(in.position.y - ambience.mirror.x), 0.12));
#endif
    let colour = water(in.position, in.extra.x, waves, light, picture);
    return vec4(mix(colour.rgb, ambience.haze, in.haze * (1.0 - picture.a * 0.6)), colour.a);
}
#endif

@fragment
fn fragment(in: Placed) -> @location(0) vec4<f32> {
#ifdef SKY
    return vec4(in.colour.rgb, 1.0);
#else ifdef FOREST
    return in.colour;
#else ifdef SPRITE
    return sprite(in.extra, in.colour);
#else ifdef SHEER
    return vec4(in.colour.rgb, in.colour.a * smoothstep(0.3, 2.0, distance(in.position, view.world_position)));
#else ifdef WATER
    return lit_water(in);
#else
    let pixel = max(sqrt(length(dpdx(in.position)) * length(dpdy(in.position))), 1e-4);
    let surface = surface(in, pixel);
#ifdef DISCARDS
    if surface.is_left_out {
        discard;
    }
#endif
    var colour = lit_colour(in, surface, pixel);
#ifdef MODEL
    // A file's meshes have no painted shading, so each way that they face gets a shade of its own.
    colour = mix(colour, surface.colour.rgb * ambience.light, 0.3) * (0.84 + dot(surface.normal, vec3(0.1, 0.2, 0.05)));
#ifdef UNLIT
    colour = surface.colour.rgb;
#endif
#ifdef SEE_THROUGH
    return vec4(mix(colour, ambience.haze, in.haze), saturate(surface.colour.a));
#else
    return vec4(mix(colour, ambience.haze, in.haze), 1.0);
#endif
#else
    // What glows shines through the haze too.
    let glow = surface.colour.a;
    return vec4(mix(mix(colour, surface.colour.rgb, glow), ambience.haze, in.haze * (1.0 - glow)), 1.0);
#endif
#endif
}
#endif
