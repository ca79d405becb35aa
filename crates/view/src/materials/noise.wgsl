// Numbers that look random, from which surfaces get their patterns. Each function gives three, from 0 to 1.
#define_import_path whiskerwatt::noise

fn scramble(bits: u32) -> vec3<f32> {
    let once = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    let twice = (once ^ (once >> 13u)) * 0x297a2d39u;
    return vec3<f32>(vec3<i32>((vec3(twice) >> vec3(22u, 12u, 2u)) & vec3(1023u))) / 1023.0;
}

// `cell` must be whole numbers.
fn hash(cell: vec2<f32>) -> vec3<f32> {
    let bits = bitcast<vec2<u32>>(vec2<i32>(cell)) * vec2(0x9e3779b1u, 0x85ebca77u);
    return scramble(bits.x + bits.y + 0x27d4eb2fu);
}

fn hash_solid(cell: vec3<f32>) -> vec3<f32> {
    let bits = bitcast<vec3<u32>>(vec3<i32>(cell)) * vec3(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du);
    return scramble(bits.x + bits.y + bits.z);
}

// Smooth, with bumps about one unit apart.
fn noise(at: vec2<f32>) -> vec3<f32> {
    // Turned, so that its squares do not line up with the world's.
    let turned = vec2(at.x * 0.8 + at.y * 0.6, at.y * 0.8 - at.x * 0.6);
    return straight_noise(turned);
}

// The same, for streaks that must run along an axis.
fn straight_noise(at: vec2<f32>) -> vec3<f32> {
    let cell = floor(at);
    let ease = smoothstep(vec2(0.0), vec2(1.0), at - cell);
    let lower = mix(hash(cell), hash(cell + vec2(1.0, 0.0)), ease.x);
    return mix(lower, mix(hash(cell + vec2(0.0, 1.0)), hash(cell + 1.0), ease.x), ease.y);
}

// From -1 to 1 and back in each unit. It costs a processor far less than a sine.
fn zigzag(along: f32) -> f32 {
    return abs(fract(along) - 0.5) * 4.0 - 1.0;
}

// A sine to within a few hundredths, for as little.
fn wave(radians: f32) -> f32 {
    let turn = 0.5 - fract(radians * 0.15915494);
    return turn * (8.0 - 16.0 * abs(turn));
}

// 1 where a distance is negative and 0 where it is positive, over about one `pixel`.
fn inside(distance: f32, pixel: f32) -> f32 {
    return saturate(0.5 - distance / pixel);
}

// From 1 to 0, as a detail of this size dwindles to a few pixels and would only flicker.
fn legibility(size: f32, pixel: f32) -> f32 {
    return saturate(size / pixel * 0.4 - 0.5);
}
