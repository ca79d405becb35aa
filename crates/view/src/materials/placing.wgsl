// Places a vertex in the world, lets the wind and the cat move it, and gives it the colours of the season.
#define_import_path whiskerwatt::placing

#import bevy_pbr::{mesh_functions::{get_world_from_local, get_tag}, mesh_view_bindings::view}
#import whiskerwatt::ambience::{ambience, haziness, gust}
#import whiskerwatt::year::{SNOW, TRODDEN_SNOW, shaded, turned_grass, turned_leaves, snowiness, drifts, sky_colour}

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

struct Placed {
    @builtin(position) clip: vec4<f32>,
    @location(0) position: vec3<f32>,
    @location(1) haze: f32,
    @location(2) normal: vec3<f32>,
    // Snow lies where this is 1 or more, and not where it is 0 or less.
    @location(3) snow: f32,
    @location(4) extra: vec2<f32>,
    @location(5) colour: vec4<f32>,
    // From the mesh's origin and along its axes, in metres.
    @location(6) local: vec3<f32>,
    @location(7) dissolved: f32,
}

// Mirrors the struct of the same name in role.rs, with its `Dissolved`.
struct Role {
    // Each of these three is 0 or 1.
    scenery: f32,
    landmark: f32,
    yields: f32,
    dissolved: f32,
    reach: f32,
}

fn role_of(instance: u32) -> Role {
    let tag = bitcast<i32>(get_tag(instance));
    let dissolved = f32((tag << 23u) >> 26u) / 31.0;
    return Role(f32(tag & 1), f32((tag >> 1u) & 1), f32((tag >> 2u) & 1), dissolved, select(f32(tag >> 9u) * 0.1, 1e6, tag < 512));
}

// From 1 to 0 over the last of a reach, so that nothing is seen to appear.
fn fullness(at: vec3<f32>, reach: f32) -> f32 {
    return 1.0 - smoothstep(0.8, 1.0, distance(at, view.world_position) / reach);
}

// The art's props.rs puts a prop's surface and its leafiness in one number.
fn surface_of(extra: vec2<f32>) -> f32 {
    return floor(extra.y / 4.0 + 0.01);
}

// Gives a lit surface the colours of the season.
fn weathered(in: Placed, scenery: f32, seed: f32) -> Placed {
    var out = in;
#ifdef LIVING
    let leafiness = in.extra.y - surface_of(in.extra) * 4.0;
#ifdef GROUND
    out.colour = vec4(turned_grass(in.colour.rgb), in.colour.a);
    out.snow = snowiness(in.position, in.normal, 0.6) - saturate(1.0 - in.extra.x) * 4.0;
#else ifdef GRASS
    out.colour = vec4(mix(turned_grass(in.colour.rgb), SNOW, ambience.year.snow * 0.25), 0.0);
#else ifdef MASONRY
    out.snow = snowiness(in.position, in.normal, 0.55) * scenery;
#else
#ifdef LEAFY
    let colour = turned_leaves(in.colour.rgb, leafiness * scenery, seed);
    // Less of it lies on an evergreen, whose green is wanted in a white land.
    out.snow = snowiness(in.position, in.normal, mix(0.66, 0.22, saturate(leafiness))) * scenery;
#else
    // Stalks and moss turn with the grass, but the green paint of walls does not.
    let colour = mix(in.colour.rgb, turned_grass(in.colour.rgb), saturate(leafiness + step(0.7, in.normal.y)) * scenery);
    out.snow = snowiness(in.position, in.normal, 0.55) * scenery * step(in.colour.a, 0.5);
#endif
    // A faint glow only brightens petals by day, and is lost at night.
    out.colour = vec4(colour, in.colour.a * mix(1.0, smoothstep(0.15, 0.6, in.colour.a), ambience.year.night));
#endif
#endif
    return out;
}

// Lays the snow on a colour. The fourth number is its glow, or on the ground its painted shade.
fn snowed(colour: vec4<f32>, in: Placed) -> vec4<f32> {
#ifndef LIVING
    return colour;
#else ifdef GROUND
    return vec4(mix(colour.rgb, SNOW * drifts(in.position) * mix(vec3(1.0), vec3(0.62, 0.7, 0.88), colour.a), saturate(in.snow)), colour.a);
#else
    return mix(colour, vec4(SNOW, 0.0), saturate(in.snow));
#endif
}

// `shade` is the painted shade of trees, which the grass's own colour already holds.
fn path_colour(shade: f32) -> vec3<f32> {
    return mix(ambience.path, TRODDEN_SNOW, ambience.year.snow * 0.9) * mix(vec3(1.0), vec3(0.6, 0.5, 0.56), shade);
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

// The way that a stalk of this height is pushed, away from the player and down.
fn parting(position: vec3<f32>, height: f32) -> vec3<f32> {
    let way = position - ambience.player;
    let trodden = saturate(1.5 - length(way * vec3(2.2, 1.2, 2.2)));
    return (normalize(vec3(way.x, 0.001, way.z)) * 0.85 - vec3(0.0, 0.5, 0.0)) * trodden * height;
}

// From 0 to 1: how far a plant bows, since it stands between the camera and the player.
fn bowing(position: vec3<f32>, ground: f32) -> f32 {
    let line = ambience.player.xz - view.world_position.xz;
    let along = saturate(dot(position.xz - view.world_position.xz, line) / max(dot(line, line), 0.01));
    let aside = distance(position.xz, view.world_position.xz + line * along);
    // A camera that is high sees over it.
    return saturate(1.55 - aside * 2.1) * saturate(3.0 + ground - view.world_position.y);
}

#ifdef FOREST
// Spreads a cut-out, which the art's forest.rs describes, towards the camera, and lights it. It has widened to its
// full size by the time that the real tree begins to dwindle.
fn place(in: Vertex) -> Placed {
    let way = view.world_position - in.position;
    let ahead = normalize(vec3(way.x, 0.0, way.z));
    let right = vec3(ahead.z, 0.0, -ahead.x);
    let handover = length(way) / in.colour.a;
    // The furthest are broader, since they stand for those that are left out.
    let breadth = smoothstep(0.68, 0.82, handover) * (1.0 + 0.5 * smoothstep(1.5, 4.0, handover));
    let spread = right * in.extra.x * breadth * fullness(in.position, role_of(in.instance).reach);
    let seed = seed_of(in.position.xz);
    var out: Placed;
    out.position = in.position + spread + ahead * in.normal.z * 0.5;
    out.normal = right * in.normal.x + vec3(0.0, in.normal.y, 0.0) + ahead * in.normal.z;
    out.extra = in.extra;
    out.colour = tinted(vec4(in.colour.rgb, 0.0), seed);
    out = weathered(out, 1.0, seed);
    let lit = shaded(snowed(out.colour, out).rgb, smoothstep(-0.25, 0.45, dot(out.normal, ambience.to_sun)), out.normal, vec3(0.0));
    out.colour = vec4(mix(lit, ambience.haze, haziness(out.position)), 1.0);
    out.clip = view.clip_from_world * vec4(out.position, 1.0);
    return out;
}
#else
fn place(in: Vertex) -> Placed {
    let placing = get_world_from_local(in.instance);
    let role = role_of(in.instance);
    let root = placing[3].xyz;
    var out: Placed;
#ifdef PROP
    var position = (placing * vec4(in.position * fullness(root, role.reach), 1.0)).xyz;
#else
    var position = (placing * vec4(in.position, 1.0)).xyz;
#endif
    // Dividing by the squared scale is the inverse transpose, for a transform without shear.
    let scale = vec3(dot(placing[0], placing[0]), dot(placing[1], placing[1]), dot(placing[2], placing[2]));
    out.normal = normalize((placing * vec4(in.normal / scale, 0.0)).xyz);
    out.local = in.position * sqrt(scale);
    out.extra = in.extra;
    out.colour = in.colour;
    out.dissolved = role.dissolved;

#ifdef PROP
    let height = position.y - root.y;
    position += DOWNWIND * gust(position) * in.extra.x;
    position += (parting(position, min(height, 0.4)) - vec3(0.0, height * bowing(position, root.y) * 0.75, 0.0)) * role.yields;
#else ifdef GRASS
    // Blades shine where a gust lays them over, and sink away with distance.
    let wind = gust(position);
    let far = smoothstep(0.6, 1.0, distance(position.xz, view.world_position.xz) / ambience.grass_reach);
    let sway = DOWNWIND * wind * in.extra.x + parting(position, in.extra.x * 2.2);
    position += mix(sway, vec3(0.0, -in.extra.y * 1.2, 0.0), far);
    position.y -= ambience.year.snow * SNOW_DEPTH;
    out.colour *= 1.0 + wind * in.extra.x * 1.8;
#else ifdef SKY
    out.colour *= vec4(ambience.sky_tint, 1.0);
#endif
    let seed = seed_of(root.xz);
#ifdef FOLIAGE
    out.colour = tinted(out.colour, seed);
#endif
    out.position = position;
    // A landmark stands out of the haze, but not out of a mist.
    out.haze = haziness(position) * (1.0 - role.landmark * 0.45 * (1.0 - ambience.year.veil));
#ifdef WEATHERS
    out = weathered(out, role.scenery, seed);
#endif
#ifdef LIVING
#ifdef WATER
    // It grows shallower as it drains.
    out.extra.x += root.y;
#else ifdef SKY
    let sky = sky_colour(normalize(position - view.world_position));
    out.colour = vec4(mix(out.colour.rgb, sky, max(in.extra.x, 0.15 + 0.85 * ambience.year.veil)), 1.0);
#endif
#endif
    out.clip = view.clip_from_world * vec4(position, 1.0);
    return out;
}
#endif

// What the light of a block or a room is multiplied by, where little of it is open to the sky. Corners are violet.
fn occlusion(openness: f32) -> vec3<f32> {
    return mix(vec3(0.16, 0.14, 0.26), vec3(1.0), openness);
}
