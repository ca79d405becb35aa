// Bricks, flags, planks and plates, laid in rows. A pattern is what it multiplies the material's mean colour by.
#define_import_path whiskerwatt::masonry

#import whiskerwatt::noise::{hash, noise, straight_noise, zigzag, inside, legibility}
#ifndef LEAN
#import whiskerwatt::soil::pebbled
#endif

// `content/materials.toml` says what each field is. The colours are given as shares of the mean.
struct Masonry {
    mean: vec3<f32>,
    stagger: f32,
    dark: vec3<f32>,
    uneven: f32,
    light: vec3<f32>,
    corner: f32,
    joint: vec3<f32>,
    joint_width: f32,
    stain: vec3<f32>,
    staining: f32,
    floor_tile: vec2<f32>,
    wall_tile: vec2<f32>,
    chequer: f32,
    grain: f32,
    wear: f32,
    grit: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(2) var<uniform> masonry: Masonry;

fn tile_size(normal: vec3<f32>) -> vec2<f32> {
    return select(masonry.wall_tile, masonry.floor_tile, abs(normal.y) > 0.7);
}

// The whole part of the result says which tile a point is in, and the rest where in that tile.
fn laid(grid: vec2<f32>) -> vec2<f32> {
    let up = grid.y + zigzag(grid.y * 0.382) * masonry.uneven * 0.2;
    let row = floor(up);
    let along = grid.x + row * masonry.stagger;
    return vec2(along + zigzag(along * 0.347 + row * 0.618) * masonry.uneven * 0.3, up);
}

// Metres from a tile's edges, along and up.
fn from_edges(place: vec2<f32>, tile: vec2<f32>) -> vec2<f32> {
    return (0.5 - abs(fract(place) - 0.5)) * tile - masonry.joint_width * 0.5;
}

// Where a tile lies between the two colours.
fn lightness(place: vec2<f32>, roll: f32) -> f32 {
    return mix(roll, fract((floor(place.x) + floor(place.y)) * 0.5) * 2.0, masonry.chequer);
}

#ifdef LEAN
// `sharpness` is in pixels a metre.
fn lean_pattern(grid: vec2<f32>, tile: vec2<f32>, sharpness: f32) -> vec3<f32> {
    let place = laid(grid);
    let cell = floor(place);
    let roll = fract(cell.x * (0.318 + cell.y * 0.137) + cell.y * 0.71);
    let edges = from_edges(place, tile);
    let depth = min(min(edges.x, edges.y), (edges.x + edges.y - masonry.corner * 0.6) * 0.7);
    return mix(masonry.joint, mix(masonry.dark, masonry.light, lightness(place, roll)), saturate(depth * sharpness + 0.5));
}
#else
// `at` is in metres. Stains gather where `openness` is low, at the foot of a wall and behind things.
fn pattern(at: vec2<f32>, normal: vec3<f32>, openness: f32, pixel: f32) -> vec3<f32> {
    let tile = tile_size(normal);
    let broad = noise(at * 0.7);
    let fine = noise(at * 5.0) - 0.5;
    let grit = (noise(at * 24.0) - 0.5) * legibility(0.06, pixel);
    let place = laid((at + ((broad.xy - 0.5) * 0.1 + fine.xy * 0.022) * masonry.uneven * (1.0 - masonry.grain)) / tile);
    let roll = hash(floor(place));
    let within = (fract(place) - 0.5) * tile;

    let corner = masonry.corner * (0.4 + 1.2 * roll.z);
    let edges = from_edges(place, tile);
    let chips = (saturate(fine.z * 3.0 - 0.5) * 0.022 + grit.z * 0.008) * masonry.wear * step(0.0, masonry.joint_width);
    let depth = max(min(edges.x, edges.y), corner) - length(max(corner - edges, vec2(0.0))) - chips;

    // Without joints there are no tiles either, only blotches.
    let has_tiles = step(0.0, masonry.joint_width);
    let blotches = smoothstep(0.3, 0.7, broad.z + fine.z * 0.35);
    var colour = mix(masonry.dark, masonry.light, mix(blotches, lightness(place, roll.x), has_tiles));
    // Here and there a tile was fired longer, or came from another quarry.
    let oddness = masonry.wear * has_tiles;
    colour *= 1.0 + (roll.y - 0.5) * vec3(0.22, 0.04, -0.2) * oddness;
    colour *= 1.0 - 0.25 * step(0.92, roll.z) * oddness;
    colour *= 1.0 + ((smoothstep(0.05, 0.12, fine.y + (roll.y - 0.5) * 0.4) - 0.5) * 0.1 + grit.x * 0.1) * masonry.wear * (1.0 - masonry.grain);

    let streaks = straight_noise(vec2(at.x * 1.3 + roll.x * 40.0, (at.y + broad.y * 0.07) * 34.0 + roll.y * 40.0));
    let nail = length(vec2(edges.x - 0.05, abs(within.y) - tile.y * 0.22)) - 0.009;
    let grain = (streaks.x - 0.5) * 0.2 - smoothstep(0.68, 0.76, streaks.y) * 0.14 - inside(nail, pixel) * 0.5;
    colour *= 1.0 + grain * masonry.grain * legibility(0.05, pixel);

    // A bevel catches the light along the top of each tile, and loses it along the bottom.
    let bevel = inside(depth - 0.012 - masonry.corner * 0.22, pixel + masonry.corner * 0.15);
    let upwards = clamp(dot(within / tile, vec2(-1.5, 5.0)), -1.0, 1.0);
    colour *= 1.0 + bevel * (upwards * 0.2 - 0.04) * legibility(0.06, pixel);
    let crack = abs(within.x * (roll.y + 0.3) + within.y * (roll.x - 0.5) * 2.0 + fine.x * 0.09 + grit.y * 0.012);
    colour *= 1.0 - 0.4 * inside(crack - 0.003, pixel) * step(roll.z, 0.12 * oddness * (1.0 - masonry.grain)) * legibility(0.025, pixel);

    let in_joint = inside(depth, pixel) * mix(0.45, 1.0, legibility(tile.y * 0.5, pixel));
    colour = mix(colour, masonry.joint * (1.0 + grit.y * 0.25), in_joint);
    // On a wall it runs down in streaks.
    let runs = mix(straight_noise(at * vec2(3.5, 0.35)).z, broad.y, step(0.7, abs(normal.y)));
    let damp = (1.0 - openness) * 0.6 + runs * 0.4 + broad.x * 0.3 + fine.z * 0.16 + grit.z * 0.08 + in_joint * 0.14 + masonry.staining * 0.35;
    let stained = smoothstep(0.8, 0.86, damp) * 0.4 + smoothstep(0.94, 1.0, damp) * 0.35;
    colour = mix(colour, masonry.stain * (0.8 + 0.3 * roll.x * has_tiles - 0.25 * in_joint), stained * step(0.01, masonry.staining));
    colour = pebbled(colour, at, 0.15, masonry.grit * broad.x * broad.x, pixel);
    return pebbled(colour, at + 9.1, 0.4, masonry.grit * 0.3, pixel);
}
#endif
