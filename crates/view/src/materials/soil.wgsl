// What the ground is like between its vertices: mottled turf, gritty earth, and paths with ruts, pebbles and a lip.
#define_import_path whiskerwatt::soil

#import whiskerwatt::ambience::ambience
#import whiskerwatt::noise::{hash, noise, inside, legibility}

// Puts a pebble in a `share` of the squares of this size, each with its shadow.
fn pebbled(under: vec3<f32>, at: vec2<f32>, size: f32, share: f32, pixel: f32) -> vec3<f32> {
    let grid = vec2(at.x * 0.87 + at.y * 0.5, at.y * 0.87 - at.x * 0.5) / size;
    let place = hash(floor(grid));
    let look = hash(floor(grid) + 71.0);
    let radius = 0.08 + 0.15 * look.x * look.x;
    let offset = fract(grid) - 0.34 - place.xy * 0.32;
    let squash = vec2(0.85 + 0.5 * look.y, 1.35 - 0.5 * look.y);
    let sunward = vec2(ambience.to_sun.x * 0.87 + ambience.to_sun.z * 0.5, ambience.to_sun.z * 0.87 - ambience.to_sun.x * 0.5);
    let shown = step(place.z, share) * legibility(size * 0.5, pixel);
    let shadow = inside(length((offset + sunward * radius * 0.5) * squash) - radius, pixel / size);
    let body = inside(length(offset * squash) - radius, pixel / size);
    let stone = mix(under, vec3(dot(under, vec3(0.33, 0.45, 0.3))), 0.2 + 0.6 * look.y) * (mix(0.62, 1.3, step(0.35, look.z)) + 0.2 * look.z + 0.25 * dot(offset, sunward) / radius);
    return mix(under * mix(vec3(1.0), vec3(0.6, 0.5, 0.52), shadow * shown), stone, body * shown);
}

// Patches of yellower and bluer grass, in dabs.
fn turf(colour: vec3<f32>, broad: vec3<f32>, fine: vec3<f32>, grit: vec3<f32>, pixel: f32) -> vec3<f32> {
    let patches = broad.xy + (fine.xy - 0.5) * 0.45 * legibility(0.3, pixel) + grit.xy * 0.25;
    // Close to, the ground is the shade between the blades.
    let thatch = mix(vec3(1.0), vec3(0.72, 0.8, 0.86), saturate(0.55 + grit.z * 2.2 + fine.z - 0.5) * legibility(0.06, pixel));
    let dry = mix(vec3(1.0), vec3(1.22, 1.09, 0.9), smoothstep(0.6, 0.66, patches.x));
    return colour * thatch * dry * mix(vec3(1.0), vec3(0.76, 0.86, 0.95), smoothstep(0.58, 0.64, patches.y));
}

// `edge` is the distance to a path, negative on it. `bare` is 1 where no grass grows, and `snow` is 1 where that lies.
// The fourth number is 1 in a puddle.
fn soil(ground: vec3<f32>, path: vec3<f32>, at: vec2<f32>, edge: f32, bare: f32, snow: f32, pixel: f32) -> vec4<f32> {
    let broad = noise(at * 0.55);
    let fine = noise(at * 3.1);
    let near = legibility(0.1, pixel);
    let grit = (noise(at * 13.0) - 0.5) * near;
    let to_edge = edge + (broad.z - 0.5) * 0.3 + (fine.z - 0.5) * 0.2 + grit.z * 0.07;
    let on_path = inside(to_edge, pixel + 0.01);

    let patches = broad.xy * 0.7 + fine.yx * 0.3 + grit.xy * 0.07;
    var earth = path * mix(vec3(0.93), vec3(1.08, 1.12, 1.25), smoothstep(0.52, 0.56, patches.x));
    earth *= mix(vec3(1.0), vec3(0.86, 0.78, 0.74), smoothstep(0.58, 0.62, patches.y));
    // Two ruts follow the edges, and come and go. Each has a pale bank on its inner side.
    let from_rut = edge + 0.36 + (fine.x - 0.5) * 0.06 + grit.x * 0.02;
    let rutted = smoothstep(0.3, 0.55, broad.y) * legibility(0.4, pixel);
    let rut = inside(abs(from_rut) - 0.065 * rutted, pixel + 0.02) * rutted;
    earth *= mix(vec3(1.0), vec3(0.8, 0.73, 0.7), rut) * (1.0 + 0.13 * rutted * inside(abs(from_rut + 0.09) - 0.02, pixel + 0.02));
    // The turf stands a little above the path, and shades its edge.
    earth *= mix(vec3(0.52, 0.42, 0.44), vec3(1.0), max(smoothstep(0.03, 0.09 + pixel, -to_edge), snow * 0.6)) * (1.0 - 0.12 * smoothstep(-0.4, 0.0, to_edge));

    let lip = 1.0 + 0.16 * smoothstep(0.12, 0.04, to_edge) * (1.0 - bare);
    var colour = mix(mix(turf(ground, broad, fine, grit, pixel), ground, max(snow * 0.85, bare * 0.6)) * lip, earth, on_path);
    let stony = max(on_path, bare) * (1.0 - snow);
    colour *= 1.0 + (grit.y * 0.1 + step(0.36, grit.x) * 0.12 * stony - step(0.37, grit.y) * 0.2 * stony);
    colour = pebbled(colour, at, 0.13, stony * fine.y * fine.y * 0.75, pixel);
    colour = pebbled(colour, at + 9.1, 0.34, stony * (0.08 + 0.35 * smoothstep(-0.5, -0.1, edge)), pixel);
    let puddle = smoothstep(0.55, 0.57, (patches.y + rut * 0.16) * ambience.rain) * smoothstep(-0.1, -0.2, to_edge);
    return vec4(colour * (1.0 - 0.25 * ambience.rain * on_path), puddle);
}

// 1 where the sun finds a way through the leaves overhead. The flecks stir in the wind.
fn sun_flecks(position: vec3<f32>, pixel: f32) -> f32 {
    let at = position.xz - ambience.to_sun.xz * position.y;
    let stir = sin(ambience.seconds * vec2(1.3, 0.9) + at.yx * 0.8) * 0.035 * ambience.wind;
    let gaps = noise((at + stir) * 3.3).x * 0.55 + noise(at * 0.8).y * 0.45;
    return smoothstep(0.6, 0.65 + pixel * 0.3, gaps);
}
