// `Finish` in toon.rs says which of the branches each kind of mesh takes.
#import bevy_pbr::{mesh_functions::{get_world_from_local, get_tag}, mesh_view_bindings::view}
#import whiskerwatt::ambience::{ambience, probed, sunlit, tone, lamplight, flashlight, from_blob, blob_shade, from_sightline, gives_way, fades, haziness, gust}
#import whiskerwatt::{water::water, sprite::sprite}
#import whiskerwatt::lean::{Lean, lean_vertex, lean_fragment}
#import whiskerwatt::year::{SNOW, TRODDEN_SNOW, moonlit, turned_grass, turned_leaves, snowiness, drifts, sky_colour}

#ifdef MODEL
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var texture: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var texture_sampler: sampler;
#endif

const PATH: vec3<f32> = vec3(0.79, 0.578, 0.254);
// Metres of a blade of grass that deep winter buries.
const SNOW_DEPTH: f32 = 0.15;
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
    // In a living level, the first number of a lit surface is its snowiness.
    @location(2) extra: vec2<f32>,
    @location(3) colour: vec4<f32>,
}

#ifdef LIVING
// Mirrors the struct of the same name in role.rs.
struct Role {
    // Each is 0 or 1.
    scenery: f32,
    landmark: f32,
    reach: f32,
}

fn role_of(instance: u32) -> Role {
    let tag = get_tag(instance);
    return Role(f32(tag & 1u), f32((tag >> 1u) & 1u), select(f32(tag >> 2u) * 0.1, 1e6, tag < 4u));
}

// From 1 to 0 over the last of a reach, so that nothing is seen to appear.
fn fullness(at: vec3<f32>, reach: f32) -> f32 {
    return 1.0 - smoothstep(0.8, 1.0, distance(at, view.world_position) / reach);
}

// Gives a lit surface the colours of the season and the hour.
fn weathered(in: Fragment, scenery: f32, seed: f32) -> Fragment {
    var out = in;
    let at = in.position.xyz;
#ifdef GROUND
    var colour = turned_grass(in.colour.rgb);
    out.extra.x = snowiness(at, in.normal, 0.6) - (1.0 - in.extra.x) * 4.0;
#else ifdef GRASS
    var colour = mix(turned_grass(in.colour.rgb), SNOW, ambience.year.snow * 0.25);
    out.extra.x = 0.0;
#else ifdef LEAFY
    var colour = turned_leaves(in.colour.rgb, in.extra.y * scenery, seed);
    // Less of it lies on an evergreen, whose green is wanted in a white land.
    out.extra.x = snowiness(at, in.normal, mix(0.66, 0.22, saturate(in.extra.y))) * scenery;
#else
    // Stalks and moss turn with the grass, but the green paint of walls does not.
    var colour = mix(in.colour.rgb, turned_grass(in.colour.rgb), saturate(in.extra.y + step(0.7, in.normal.y)) * scenery);
    out.extra.x = snowiness(at, in.normal, 0.55) * scenery * step(in.colour.a, 0.5);
#endif
#ifdef GROUND
    out.colour = vec4(moonlit(colour), in.colour.a);
#else
    // A faint glow only brightens petals by day, and is lost at night.
    let glow = in.colour.a * mix(1.0, smoothstep(0.15, 0.6, in.colour.a), ambience.year.night);
    out.colour = vec4(mix(moonlit(colour), colour, saturate(glow * 2.0)), glow);
#endif
    return out;
}
#endif

// Lays the snow on a surface. On the ground, the fourth colour is the painted shade.
fn snowed(in: Fragment) -> vec4<f32> {
#ifndef LIVING
    return in.colour;
#else ifdef GROUND
    return vec4(mix(in.colour.rgb, SNOW * drifts(in.position.xyz) * mix(vec3(1.0), vec3(0.62, 0.7, 0.88), in.colour.a), saturate(in.extra.x)), in.colour.a);
#else
    return mix(in.colour, vec4(SNOW, 0.0), saturate(in.extra.x));
#endif
}

// From 0 to 1, for the tree that stands here.
fn seed_of(root: vec2<f32>) -> f32 {
    return fract(sin(dot(root, vec2(12.99, 78.23))) * 437.5);
}

// Each tree has a tint of its own.
fn tinted(colour: vec4<f32>, seed: f32) -> vec4<f32> {
    let tint = seed - 0.5;
    return colour * vec4(1.0 + tint * 0.4, 1.0 + tint * 0.14, 1.0 - tint * 0.2, 1.0);
}

#ifdef FOREST
// Spreads a cut-out, which the art's forest.rs describes, towards the camera, and lights it. It has widened to its
// full size by the time that the real tree begins to dwindle.
fn place(in: Vertex) -> Fragment {
    let way = view.world_position - in.position;
    let ahead = normalize(vec3(way.x, 0.0, way.z));
    let right = vec3(ahead.z, 0.0, -ahead.x);
    let handover = length(way) / in.colour.a;
    // The furthest are broader, since they stand for those that are left out.
    let breadth = smoothstep(0.68, 0.82, handover) * (1.0 + 0.5 * smoothstep(1.5, 4.0, handover));
    let spread = right * in.extra.x * breadth * fullness(in.position, role_of(in.instance).reach);
    let position = in.position + spread + ahead * in.normal.z * 0.5;
    let seed = seed_of(in.position.xz);
    var out: Fragment;
    out.normal = right * in.normal.x + vec3(0.0, in.normal.y, 0.0) + ahead * in.normal.z;
    out.position = vec4(position, haziness(position));
    out.extra = in.extra;
    out.colour = tinted(vec4(in.colour.rgb, 0.0), seed);
    let lit = snowed(weathered(out, 1.0, seed)).rgb * tone(smoothstep(-0.25, 0.45, dot(out.normal, ambience.to_sun)), out.normal);
    out.colour = vec4(mix(lit, ambience.haze, out.position.w), 1.0);
    out.clip = view.clip_from_world * vec4(position, 1.0);
    return out;
}
#else
// Places a vertex in the world, and lets the wind move it.
fn place(in: Vertex) -> Fragment {
    let placing = get_world_from_local(in.instance);
#ifdef LIVING
    let role = role_of(in.instance);
    var position = (placing * vec4(in.position * fullness(placing[3].xyz, role.reach), 1.0)).xyz;
#else
    var position = (placing * vec4(in.position, 1.0)).xyz;
#endif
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
#ifdef LIVING
    sway.y -= ambience.year.snow * SNOW_DEPTH;
#endif
#endif
    position += sway;
#endif
#ifdef SKY
    out.colour *= vec4(ambience.sky_tint, 1.0);
#endif
    let seed = seed_of(placing[3].xz);
#ifdef FOLIAGE
    out.colour = tinted(out.colour, seed);
#endif
    out.position = vec4(position, haziness(position));
#ifdef LIVING
    // A landmark stands out of the haze, but not out of a mist.
    out.position.w *= 1.0 - role.landmark * 0.45 * (1.0 - ambience.year.veil);
#ifdef WEATHERS
    out = weathered(out, role.scenery, seed);
#else ifdef SKY
    let sky = sky_colour(normalize(position - view.world_position));
    out.colour = vec4(mix(out.colour.rgb, sky, max(in.extra.x, 0.15 + 0.85 * ambience.year.veil)), 1.0);
#else ifdef WATER
    // It grows shallower as it drains.
    out.extra.x += placing[3].y;
#endif
#endif
    out.clip = view.clip_from_world * vec4(position, 1.0);
    return out;
}
#endif

// The fourth colour of the ground is the painted shade of trees, which the grass's own colour already holds.
fn path_colour(shade: f32) -> vec3<f32> {
#ifdef LIVING
    return moonlit(mix(PATH, TRODDEN_SNOW, ambience.year.snow * 0.9)) * mix(vec3(1.0), vec3(0.5, 0.56, 0.75), shade);
#else
    return PATH * mix(vec3(1.0), ambience.shade, shade);
#endif
}

#ifdef LEAN
@vertex
fn vertex(in: Vertex) -> Lean {
    let out = place(in);
    return lean_vertex(out.clip, out.position.xyz, out.position.w, out.normal, snowed(out), vec4(path_colour(in.colour.a), in.extra.y));
}

@fragment
fn fragment(in: Lean) -> @location(0) vec4<f32> {
    let colour = lean_fragment(in);
#ifdef FOLIAGE
    if colour.a < 0.0 {
        discard;
    }
#else ifdef FADING
    if fades(in.place, in.clip.xy) {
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
#ifdef MODEL
    var colour = in.colour * textureSample(texture, texture_sampler, in.extra);
#else
    var colour = snowed(in);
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
#else ifdef FOREST
    return in.colour;
#else ifdef FILM
    return in.colour;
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
#ifdef FADING
    if fades(in.position.xyz, in.clip.xy) {
        discard;
    }
#endif
    let colour = surface(in);
#ifdef CUT_OUT
    if colour.a < 0.5 {
        discard;
    }
#endif
    var normal = in.normal;
#ifdef MODEL
    normal = normalize(normal) * select(1.0, -1.0, dot(normal, view.world_position - in.position.xyz) < -0.05);
#endif
    let probe = probed(in.position.xyz, normal);
    var light = tone(sunlit(in.position.xyz, normal, in.clip.xy, lift) * probe.a, normal) + probe.rgb;
#ifdef LAMPS
    light += lamplight(in.position.xyz, normal);
#endif
    light += flashlight(in.position.xyz, normal);
    light *= blob_shade(from_blob(in.position.xyz));
#ifdef MODEL
    // A file's meshes have no painted shading, so each way that they face gets a shade of its own.
    light = mix(light, ambience.light, 0.3) * (0.84 + dot(normal, vec3(0.1, 0.2, 0.05)));
#ifdef UNLIT
    light = vec3(1.0);
#endif
#ifdef SEE_THROUGH
    return vec4(mix(colour.rgb * light, ambience.haze, in.position.w), saturate(colour.a));
#else
    return vec4(mix(colour.rgb * light, ambience.haze, in.position.w), 1.0);
#endif
#else
    // What glows shines through the haze too.
    return vec4(mix(colour.rgb * mix(light, vec3(1.0), colour.a), ambience.haze, in.position.w * (1.0 - colour.a)), 1.0);
#endif
#endif
}
#endif
