// The patterns of leaves, rock and bark. `Surface` in the art's props.rs says which a vertex has.
#define_import_path whiskerwatt::surfaces

#import whiskerwatt::noise::{hash, hash_solid, noise, straight_noise, zigzag, inside, legibility}

const CROWN: f32 = 1.0;
const NEEDLES: f32 = 2.0;
const ROCK: f32 = 3.0;
const BARK: f32 = 4.0;
const WEATHERED: f32 = 5.0;

fn is(surface: f32, which: f32) -> f32 {
    return step(abs(surface - which), 0.5);
}

// Space is filled with drooping leaves, each about one unit long. These are the three random numbers of the one that
// lies on top here, and how far up it the point is. The third number is 0 in a gap.
fn leaf_at(at: vec3<f32>, width: f32) -> vec4<f32> {
    var found = vec4(0.5, 0.5, 0.0, 0.0);
    for (var corner = 0u; corner < 8u; corner++) {
        let cell = floor(at - 0.5) + vec3<f32>((vec3(corner) >> vec3(0u, 1u, 2u)) & vec3(1u));
        let roll = hash_solid(cell);
        let offset = at - cell - 0.25 - roll * 0.5;
        let axis = normalize(vec3(roll.y - 0.5, -0.4, roll.x - 0.5));
        let along = dot(offset, axis);
        let is_on_it = length(offset - axis * along) < width * (1.0 - along * along * 1.8);
        found = select(found, vec4(roll, offset.y), is_on_it && roll.z > found.z);
    }
    return found;
}

struct Leaves {
    tint: vec3<f32>,
    // Added to the normal, so that the sun takes a leaf or leaves it whole.
    tilt: vec3<f32>,
    // From 0 to 1. The lower it is, the sooner the pixel is left out, at a crown's outline or in a gap.
    cover: f32,
    // The tiers of a pine are seen edge on, and would be full of holes.
    raggedness: f32,
}

// Single leaves, on sprays that still show when those are too far off.
fn leaves(at: vec3<f32>, surface: f32, pixel: f32) -> Leaves {
    let stretch = mix(vec3(1.0), vec3(1.7, 0.7, 1.7), is(surface, NEEDLES));
    let leaf = leaf_at(at * stretch / 0.19, 0.52);
    let spray = leaf_at(at * stretch / 0.62, 0.7);
    let has_leaves = is(surface, CROWN) + is(surface, NEEDLES) * 0.75;
    let near = legibility(0.14, pixel) * has_leaves;
    let far = legibility(0.6, pixel) * has_leaves;
    var out: Leaves;
    out.tint = 1.0 + ((leaf.z - 0.42) * vec3(0.5, 0.4, 0.2)) * near + ((spray.z - 0.55) * vec3(0.36, 0.28, 0.12) - spray.w * 0.16) * far;
    out.tilt = (vec3(leaf.x, leaf.z + 0.1, leaf.y) - 0.5) * 0.55 * near + (vec3(spray.x, spray.z, spray.y) - 0.5) * 0.6 * far;
    out.cover = mix(mix(1.0, spray.z, far), leaf.z * 0.6 + spray.z * 0.4, near);
    out.raggedness = is(surface, CROWN) * 0.62;
    return out;
}

// Beds of warmer and cooler stone, each with a dark seam under it and a pale lip, and split here and there.
fn strata(position: vec3<f32>, normal: vec3<f32>, pixel: f32) -> vec3<f32> {
    let broad = noise(position.xz * 0.4 + position.y * 0.2);
    let fine = noise(vec2(position.x + position.z * 0.7, position.y + position.z * 0.5) * 4.0) - 0.5;
    let height = (position.y + broad.x * 0.7 + fine.x * 0.05 + position.x * 0.07) * 1.7;
    let layer = height + zigzag(height * 0.29) * 0.42;
    let bed = hash(vec2(floor(layer), 3.0));
    let along = (position.x + position.z * 0.8 + fine.y * 0.12) * 0.6 + bed.x * 9.0;
    let block = hash(vec2(floor(along), floor(layer)));
    var tint = mix(vec3(0.86, 0.88, 0.98), vec3(1.16, 1.06, 0.95), bed.y) * (0.92 + 0.16 * block.x);
    let near = legibility(0.22, pixel);
    let seam = inside(fract(layer) - 0.2 * block.y * broad.y - 0.02, pixel * 2.0);
    let split = inside(fract(along) - 0.022, pixel) * step(0.45, block.z);
    tint *= 1.0 + (inside(0.9 - fract(layer), pixel * 2.0) * 0.16 - max(seam, split) * 0.36) * near;
    return mix(tint, vec3(1.0), smoothstep(0.6, 0.85, abs(normal.y))) * (1.0 + (smoothstep(0.1, 0.16, fine.z) - 0.3) * 0.1 * near);
}

// `local` is measured from the prop, so that the pattern moves with it.
fn solid_pattern(surface: f32, position: vec3<f32>, local: vec3<f32>, normal: vec3<f32>, pixel: f32) -> vec3<f32> {
    let round = local.x + local.z * 0.8;
    let streaks = straight_noise(vec2(round * 11.0 + sin(local.y * 2.3 + local.z * 3.0) * 0.7, local.y * 1.3 + local.z * 2.0));
    let bark = (smoothstep(0.58, 0.64, streaks.y) * 0.16 - smoothstep(0.6, 0.66, streaks.x) * 0.28) * legibility(0.1, pixel);
    // Whatever else is large enough to be bare has a few strokes of the brush.
    let across = select(vec2(round, local.y), local.xz, abs(normal.y) > 0.7);
    let broad = noise(across * vec2(1.1, 2.2));
    let strokes = (smoothstep(0.45, 0.55, broad.x) - 0.5) * 0.06;
    let fine = (noise(across * 9.0) - 0.5) * legibility(0.15, pixel);
    let blotch = smoothstep(0.66, 0.7, broad.y + fine.x * 0.22);
    let weathering = mix(vec3(1.0), vec3(0.84, 0.86, 0.8), blotch) * (1.0 + fine.y * 0.09 - step(0.4, fine.z) * 0.14);
    let smooth_or_bark = (1.0 + mix(strokes, bark, is(surface, BARK))) * mix(vec3(1.0), weathering, is(surface, WEATHERED));
    // Moss lies along the top of a bough.
    let moss = smoothstep(0.56, 0.6, noise(local.xz * 2.6).x + fine.x * 0.25) * smoothstep(0.55, 0.8, normal.y) * is(surface, BARK);
    return mix(smooth_or_bark * mix(vec3(1.0), vec3(0.62, 1.65, 0.75), moss), strata(position, normal, pixel), is(surface, ROCK));
}
