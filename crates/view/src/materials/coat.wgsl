// The markings of a coat, by each point's place on the usual cat at rest. Distances are metres, and negative inside.
#define_import_path whiskerwatt::coat

#import whiskerwatt::noise::inside

// Mirrors the struct of the same name in fur.rs. `content/design/traits.toml` says what the options' numbers are.
struct Coat {
    fur: vec3<f32>,
    face_mark: f32,
    markings: vec3<f32>,
    // How far the body stands above the usual cat's.
    lifted: f32,
    pattern: vec4<f32>,
    // The fourth number of each is 1 if there are any.
    patch_colours: array<vec4<f32>, 2>,
    patches: vec4<f32>,
    patch_phase: vec3<f32>,
    point_reach: f32,
    // Their colour, and how strong they are.
    points: vec4<f32>,
}

// To the nearest of some lines that are `gap` apart.
fn to_lines(along: f32, gap: f32) -> f32 {
    return abs(fract(along / gap) - 0.5) * gap;
}

// How much of the markings' colour a point has. The trunk has the pattern, and every tabby has rings and a crown.
fn marked(coat: Coat, at: vec3<f32>, on_tail: f32, pixel: f32) -> f32 {
    let wobble = sin(at.zy * 61.0 + at.yz * 37.0 + sign(at.x)) * 0.005;
    let stripes = inside(to_lines(at.z + 0.0116, 0.058) - (at.y - 0.19) * 0.105, pixel);
    let from_eye = length((at.zy - vec2(-0.03, 0.225) + wobble) * vec2(0.8, 1.15));
    let swirls = inside(min(to_lines(from_eye + 0.026, 0.052) - 0.0135, max(abs(at.x) - 0.012, 0.26 - at.y)), pixel);
    // Spots lie in staggered rows, which follow the girth of the back and run on down the legs.
    let girth = atan2(abs(at.x), max(at.y - 0.23, 0.0)) * 0.09 + max(0.23 - at.y, 0.0);
    let is_ring = saturate(coat.pattern.z - 1.0);
    let gap = mix(0.04, 0.062, is_ring);
    let row = floor(girth / gap + 0.5);
    let to_spot = length(vec2(to_lines(at.z + row * gap * 0.57, gap * 1.15) * 0.85, girth - row * gap) + wobble * 0.6) - gap * mix(0.27, 0.37, is_ring);
    let spots = inside(to_spot, pixel) * (1.0 - 0.68 * is_ring * inside(to_spot + 0.008, pixel));
    let specks = sin(at * vec3(330.0, 290.0, 170.0) + sin(at.yzx * 210.0) * 2.0);
    let ticking = smoothstep(0.17, 0.34, at.y) * (0.55 + 0.2 * specks.x * specks.z * saturate(1.6 - pixel * 300.0));
    let trunk = dot(min(coat.pattern, vec4(1.0)), vec4(stripes, swirls, spots, ticking));

    let is_barred = saturate(coat.pattern.x + coat.pattern.y + coat.pattern.z);
    let rings = mix(coat.pattern.w * smoothstep(0.36, 0.56, at.y), inside(to_lines(at.y - at.z * 0.6, 0.085) - 0.017, pixel), is_barred);
    let crown = abs(abs(abs(at.x) - 0.015) - 0.015) - min((at.y - 0.432) * 0.22, 0.008) + step(0.045, abs(at.x));
    let head = inside(crown, pixel) * saturate(is_barred + coat.pattern.w * 0.6);
    let bars = inside(to_lines(at.y, 0.042) - 0.008, pixel) * step(at.y, 0.17) * saturate(coat.pattern.y + coat.pattern.z);
    let on_trunk = step(at.z, 0.085) * step(at.y, 0.345 + 0.06 * step(at.z, 0.05));
    return mix(mix(max(head, bars), trunk, on_trunk), rings, step(0.5, on_tail));
}

// The distance to whichever mark the face has. `eye` and `nose` are a point's offsets from those, as seen from the front.
fn to_face_mark(which: f32, eye: vec2<f32>, nose: vec2<f32>, side: f32) -> f32 {
    let brows = length((eye - vec2(-0.004, 0.05 - eye.x * 0.2)) * vec2(0.45, 1.0)) - 0.0105;
    let moustache = length((nose - vec2(0.03, -0.014 + (nose.x - 0.03) * (nose.x - 0.03) * 9.0)) * vec2(0.36, 1.0)) - 0.0115;
    let freckles = min(min(distance(nose, vec2(0.062, -0.012)), distance(nose, vec2(0.082, -0.006))), distance(nose, vec2(0.076, -0.027))) - 0.0052;
    let eye_patch = length(eye - vec2(0.008, 0.008)) - 0.054 + step(side, 0.0);
    let wrinkles = max(to_lines(eye.y + nose.x * nose.x * 4.0, 0.017) - 0.0024, max(abs(eye.y - 0.062) - 0.024, nose.x - 0.05));
    let first = select(select(select(1.0, brows, which == 1.0), moustache, which == 2.0), freckles, which == 3.0);
    return select(select(first, eye_patch, which == 4.0), wrinkles, which == 5.0);
}

// Blotches that differ from one side to the other, and darker ends.
fn patched(coat: Coat, fur: vec3<f32>, at: vec3<f32>, to_nose: f32, on_tail: f32, pixel: f32) -> vec3<f32> {
    let wave = sin(at * coat.patches.x + sin(at.yzx * coat.patches.x * 1.42) + coat.patch_phase);
    let cap = min(at.y - 0.41 + abs(at.x) * 0.45, at.z - 0.1) * 40.0;
    let is_allowed = step(0.09, at.y) * mix(1.0, max(saturate(cap * 8.0), step(0.5, on_tail)), coat.patches.w);
    let blotch = wave.x + wave.y * 0.6 + wave.z + coat.patches.w * 2.2;
    let soft = pixel * coat.patches.x * 2.1 + 1e-4;
    var colour = mix(fur, coat.patch_colours[0].rgb, inside(coat.patches.y - blotch, soft) * coat.patch_colours[0].a * is_allowed);
    let second = mix(coat.patches.z + blotch, coat.patches.z + 2.2 - blotch, coat.patches.w);
    colour = mix(colour, coat.patch_colours[1].rgb, inside(second, soft) * coat.patch_colours[1].a * is_allowed);

    let reach = max(coat.point_reach, 0.1);
    let mask = 1.0 - smoothstep(0.06 * reach, 0.115 * reach, to_nose);
    let ends = max(1.0 - smoothstep(0.05 * reach, 0.15 * reach, at.y), max(smoothstep(0.5 - 0.03 * reach, 0.51, at.y), on_tail));
    return mix(colour, coat.points.rgb, max(mask, ends) * coat.points.a);
}
