// `Finish` in toon.rs says which of the branches each kind of mesh takes.
#import bevy_pbr::{mesh_functions::get_world_from_local, mesh_view_bindings::view}
#import whiskerwatt::ambience::{ambience, sunlit, tone, lamplight, flashlight, from_blob, blob_shade, from_sightline, gives_way, haziness, gust}
#import whiskerwatt::{water::water, sprite::sprite}
#import whiskerwatt::lean::{Lean, lean_vertex, lean_fragment}

#ifdef MODEL
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var texture_sampler: sampler;
#endif

const PATH: vec3<f32> = vec3(0.79, 0.578, 0.254);
const DOWNWIND: vec3<f32> = vec3(0.8, 0.0, 0.6);

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) extra: vec2<f32>,
    @location(5) colour: vec4<f32>,
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
    // The fourth number is the haze.
    @location(0) position: vec4<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) extra: vec2<f32>,
    @location(3) colour: vec4<f32>,
}

// Places a vertex in the world, and lets the wind move it.
fn place(in: Vertex) -> Fragment {
    let placing = get_world_from_local(in.instance);
    var position = (placing * vec4(in.position, 1.0)).xyz;
    var out: Fragment;
    // Dividing by the squared scale is the inverse transpose, for a transform without shear.
    let scale = vec3(dot(placing[0], placing[0]), dot(placing[1], placing[1]), dot(placing[2], placing[2]));
    out.normal = normalize((placing * vec4(in.normal / scale, 0.0)).xyz);
    out.extra = in.extra;
    out.colour = in.colour;

#ifdef SWAYS
    let wind = gust(position);
    var sway = DOWNWIND * wind * in.extra.x;
#ifdef GRASS
    // Blades part round the player, shine where a gust lays them over, and sink away with distance.
    let from_player = position - ambience.player;
    let trodden = saturate(1.25 - length(from_player) * 2.3);
    let far = smoothstep(0.6, 1.0, distance(position.xz, view.world_position.xz) / ambience.grass_reach);
    sway += normalize(vec3(from_player.x, -0.25, from_player.z)) * trodden * in.extra.y * 0.8;
    sway = mix(sway, vec3(0.0, -in.extra.y * 1.2, 0.0), far);
    out.colour *= 1.0 + wind * in.extra.y * 0.9;
#endif
    position += sway;
#endif
#ifdef SKY
    out.colour *= vec4(ambience.sky_tint, 1.0);
#endif
#ifdef FOLIAGE
    // Each tree has a tint of its own.
    let tint = fract(sin(dot(placing[3].xz, vec2(12.99, 78.23))) * 437.5) - 0.5;
    out.colour *= vec4(1.0 + tint * 0.4, 1.0 + tint * 0.14, 1.0 - tint * 0.2, 1.0);
#endif
    out.position = vec4(position, haziness(position));
    out.clip = view.clip_from_world * vec4(position, 1.0);
    return out;
}

// The fourth colour of the ground is the painted shade of trees, which the grass's own colour already holds.
fn path_colour(shade: f32) -> vec3<f32> {
    return PATH * mix(vec3(1.0), ambience.shade, shade);
}

#ifdef LEAN
@vertex
fn vertex(in: Vertex) -> Lean {
    let out = place(in);
    return lean_vertex(out.clip, out.position.xyz, out.normal, out.colour, vec4(path_colour(in.colour.a), in.extra.y));
}

@fragment
fn fragment(in: Lean) -> @location(0) vec4<f32> {
    let colour = lean_fragment(in);
#ifdef FOLIAGE
    if colour.a < 0.0 {
        discard;
    }
#endif
    return colour;
}
#else
@vertex
fn vertex(in: Vertex) -> Fragment {
    return place(in);
}

// The colour of a lit surface, with its glow or its opacity.
fn surface(in: Fragment) -> vec4<f32> {
    var colour = in.colour;
#ifdef MODEL
    colour *= textureSample(texture, texture_sampler, in.extra);
#endif
#ifdef GROUND
    let at = in.position.xz;
    let ragged = sin(at.x * 3.7 + at.y * 1.3) * sin(at.y * 2.9 - at.x * 1.1);
    let edge = in.extra.y + ragged * 0.09;
    let path = path_colour(colour.a) * (0.97 + 0.035 * ragged - 0.12 * smoothstep(-0.25, 0.0, edge));
    colour = vec4(mix(path, colour.rgb, smoothstep(-0.03, 0.05, edge)), 0.0);
#endif
    return colour;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
#ifdef SKY
    return vec4(in.colour.rgb, 1.0);
#else ifdef SPRITE
    return sprite(in.extra, in.colour);
#else ifdef SHEER
    return vec4(in.colour.rgb, in.colour.a * smoothstep(0.3, 2.0, distance(in.position.xyz, view.world_position)));
#else ifdef WATER
    let colour = water(in.position.xyz, in.extra.x);
    let lit = tone(0.35 + 0.65 * sunlit(in.position.xyz, vec3(0.0, 1.0, 0.0), in.clip.xy, 0.0), vec3(0.0, 1.0, 0.0));
    return vec4(mix(colour.rgb * (lit + flashlight(in.position.xyz, vec3(0.0, 1.0, 0.0))), ambience.haze, in.position.w), colour.a);
#else
#ifdef FOLIAGE
    if gives_way(from_sightline(in.position.xyz), in.clip.xy) {
        discard;
    }
    // Leaves do not shade their neighbours, which would speckle the crown.
    let lift = 0.45;
#else
    let lift = 0.0;
#endif
    let colour = surface(in);
    var normal = in.normal;
#ifdef MODEL
    normal = normalize(normal) * select(1.0, -1.0, dot(normal, view.world_position - in.position.xyz) < -0.05);
#endif
    var light = tone(sunlit(in.position.xyz, normal, in.clip.xy, lift), normal);
#ifdef LAMPS
    light += lamplight(in.position.xyz, normal);
#endif
    light += flashlight(in.position.xyz, normal);
    light *= blob_shade(from_blob(in.position.xyz));
#ifdef MODEL
    // A file's meshes have no painted shading, so each way that they face gets a shade of its own.
    light = mix(light, ambience.light, 0.3) * (0.84 + dot(normal, vec3(0.1, 0.2, 0.05)));
    return vec4(mix(colour.rgb * light, ambience.haze, in.position.w), colour.a);
#else
    // What glows shines through the haze too.
    return vec4(mix(colour.rgb * mix(light, vec3(1.0), colour.a), ambience.haze, in.position.w * (1.0 - colour.a)), 1.0);
#endif
#endif
}
#endif
