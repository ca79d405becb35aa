// `Finish` in toon.rs says which of the branches each kind of mesh takes.
#import bevy_pbr::{mesh_functions::get_world_from_local, mesh_view_bindings::view}
#import whiskerwatt::ambience::{ambience, sunlit, tone, lamplight, outside_blobs, haziness, gust}
#import whiskerwatt::{water::water, sprite::sprite}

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
#ifdef VERTEX_LAMPS
    @location(4) lamplight: vec3<f32>,
#endif
}

@vertex
fn vertex(in: Vertex) -> Fragment {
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
#ifdef FOLIAGE
    // Each tree has a tint of its own.
    let tint = fract(sin(dot(placing[3].xz, vec2(12.99, 78.23))) * 437.5) - 0.5;
    out.colour *= vec4(1.0 + tint * 0.4, 1.0 + tint * 0.14, 1.0 - tint * 0.2, 1.0);
#endif
#ifdef VERTEX_LAMPS
    out.lamplight = lamplight(position, out.normal);
#endif
    out.position = vec4(position, haziness(position));
    out.clip = view.clip_from_world * vec4(position, 1.0);
    return out;
}

// Whether a pixel of foliage gives way: near the line from the camera to the player, in a screen-door pattern.
fn hides_player(position: vec3<f32>, pixel: vec2<f32>) -> bool {
    let to_player = ambience.player - view.world_position;
    let way = position - view.world_position;
    let along = dot(way, to_player) / dot(to_player, to_player);
    let in_the_way = (1.0 - smoothstep(0.55, 1.0, length(way - to_player * along))) * step(along, 1.05);
    let in_the_lens = 1.0 - smoothstep(0.6, 1.3, length(way));
    return max(in_the_way * 0.85, in_the_lens) > fract(dot(floor(pixel), vec2(0.7548777, 0.5698403)));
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
    // The fourth colour is the painted shade of trees, which the grass's colour already holds.
    let path = PATH * (0.97 + 0.035 * ragged - 0.12 * smoothstep(-0.25, 0.0, edge));
    colour = vec4(mix(path * mix(vec3(1.0), ambience.shade, colour.a), colour.rgb, smoothstep(-0.03, 0.05, edge)), 0.0);
#endif
    return colour;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
#ifdef SKY
    return vec4(in.colour.rgb * ambience.sky_tint, 1.0);
#else ifdef SPRITE
    return sprite(in.extra, in.colour);
#else ifdef SHEER
    return vec4(in.colour.rgb, in.colour.a * smoothstep(0.3, 2.0, distance(in.position.xyz, view.world_position)));
#else ifdef WATER
    let colour = water(in.position.xyz, in.extra.x);
    let lit = tone(0.35 + 0.65 * sunlit(in.position.xyz, vec3(0.0, 1.0, 0.0), in.clip.xy, 0.0), vec3(0.0, 1.0, 0.0));
    return vec4(mix(colour.rgb * lit, ambience.haze, in.position.w), colour.a);
#else
#ifdef FOLIAGE
    if hides_player(in.position.xyz, in.clip.xy) {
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
#ifdef PIXEL_LAMPS
    light += lamplight(in.position.xyz, normal);
#endif
#ifdef VERTEX_LAMPS
    light += in.lamplight;
#endif
#ifdef TAKES_BLOBS
    light *= mix(vec3(0.58, 0.62, 0.76), vec3(1.0), outside_blobs(in.position.xyz));
#endif
#ifdef MODEL
    // A file's meshes have no painted shading, so each way that they face gets a shade of its own.
    light *= 0.86 + 0.14 * dot(normal, ambience.to_sun);
    return vec4(mix(colour.rgb * light, ambience.haze, in.position.w), colour.a);
#else
    // What glows shines through the haze too.
    return vec4(mix(colour.rgb * mix(light, vec3(1.0), colour.a), ambience.haze, in.position.w * (1.0 - colour.a)), 1.0);
#endif
#endif
}
