// Draws feathers, fur, chitin, scutes and eyes on a body of hides. `at` counts motifs, and `soft` is a pixel of it.
#define_import_path whiskerwatt::hides

// As `Surface` in the art's hide.rs.
const FUR_TUFTS: u32 = 3u;
const PLUMAGE: u32 = 4u;
const SPECKLES: u32 = 5u;
const VANE: u32 = 6u;
const BARRED_VANE: u32 = 7u;
const DISC: u32 = 8u;
const GLOSS: u32 = 9u;
const CHITIN: u32 = 10u;
const SCALES: u32 = 11u;
const SCUTES: u32 = 12u;
const OWL_EYE: u32 = 13u;
const WOLF_EYE: u32 = 14u;
const ROACH_EYE: u32 = 15u;
const TURTLE_EYE: u32 = 16u;

const DARK: vec3<f32> = vec3(0.035, 0.014, 0.028);
// Multiplies a colour into that of a line on it.
const LINE: vec3<f32> = vec3(0.36, 0.31, 0.42);
// As in the art's form.rs.
const TIP: f32 = 1.9;

fn within(distance: f32, soft: f32) -> f32 {
    return saturate(0.5 - distance / soft);
}

// A line that is thinner than a pixel grows faint, and does not sparkle.
fn stroke(distance: f32, half_width: f32, soft: f32) -> f32 {
    return within(abs(distance) - half_width, soft) * saturate(half_width * 2.0 / soft);
}

// From the middle of the nearest of bricks laid in rows, and a number from 0 to 1 for that brick.
fn brick(at: vec2<f32>) -> vec3<f32> {
    let shifted = vec2(at.x + floor(at.y) * 0.5, at.y);
    return vec3(fract(shifted) - 0.5, fract(sin(dot(floor(shifted), vec2(12.99, 78.23))) * 437.5));
}

// From the middle of the nearest hexagon, and how far that is towards its edge, which is at 0.5.
fn hexagon(at: vec2<f32>) -> vec3<f32> {
    let period = vec2(1.732, 1.0);
    let one = (fract(at / period + 0.5) - 0.5) * period;
    let other = (fract(at / period) - 0.5) * period;
    let offset = select(other, one, dot(one, one) < dot(other, other));
    return vec3(offset, max(abs(offset.y), dot(abs(offset), vec2(0.866, 0.5))));
}

fn tufts(colour: vec3<f32>, at: vec2<f32>, soft: f32) -> vec3<f32> {
    let tuft = brick(at);
    let along = tuft.y + abs(tuft.x) * 0.5 - 0.05;
    let hair = abs(abs(tuft.x + along * along * 0.5) - 0.08) - 0.08;
    let strokes = stroke(min(abs(hair), abs(tuft.x + along * along * 0.5)), max(0.028 - along * along * 0.4, 0.0), soft);
    return mix(colour, colour * LINE, strokes * step(abs(tuft.x), 0.3) * step(0.45, tuft.z) * 0.55);
}

// Rows of round tips, each lying over the next. Some have a pale spot.
fn plumage(colour: vec3<f32>, pale: vec3<f32>, at: vec2<f32>, soft: f32) -> vec3<f32> {
    let own = brick(at);
    let past = length(vec2(own.x / 0.52, own.y + 0.5)) - 0.98;
    let shaded = colour * mix(0.8, 0.94 + 0.22 * (own.y + 0.5), within(past, soft));
    let spot = within(length((own.xy - vec2(0.0, 0.08)) * vec2(1.4, 1.0)) - 0.17, soft) * step(0.6, own.z);
    return mix(mix(shaded, pale, spot * 0.85), colour * LINE, stroke(past, 0.05, soft * 1.5) * 0.75);
}

fn speckles(colour: vec3<f32>, at: vec2<f32>, soft: f32) -> vec3<f32> {
    let own = brick(at);
    let chevron = stroke(own.y + abs(own.x) * 1.1 - 0.15, max(0.12 - abs(own.x) * 0.42, 0.0), soft * 1.4);
    return mix(colour, colour * vec3(0.36, 0.24, 0.24), chevron * step(0.2, own.z));
}

fn vane(colour: vec3<f32>, pale: vec3<f32>, barred: bool, at: vec2<f32>, soft: f32) -> vec3<f32> {
    let to_edge = length(vec2(at.x, max(at.y + TIP, 0.0) / TIP));
    let along = at.y + abs(at.x) * 0.45;
    let bars = within(abs(fract(along / 1.9) - 0.5) * 1.9 - 0.36, soft) * step(along, -1.3) * f32(barred);
    var painted = mix(colour, colour * vec3(0.46, 0.42, 0.54), bars) * (1.0 - 0.13 * within(at.x, soft));
    painted = mix(painted, pale, within(-along - 0.75, soft) * select(0.0, 0.9, barred));
    return mix(painted, colour * LINE * 0.7, within(0.88 - to_edge, soft) * smoothstep(-7.0, -2.5, at.y + 3.0 * f32(barred)) * 0.85);
}

// An owl's face: fine rays that darken towards the rim.
fn disc(colour: vec3<f32>, at: vec2<f32>, soft: f32) -> vec3<f32> {
    let radius = length(at);
    let ray = (fract(atan2(at.y, at.x) * 3.5) - 0.5) * radius / 3.5;
    let rays = stroke(ray, 0.02 * smoothstep(0.55, 0.9, radius), soft);
    return colour * mix(vec3(1.0), vec3(0.8, 0.62, 0.5), max(rays, smoothstep(0.6, 1.05, radius) * 0.55));
}

// Plates that overlap towards the rear.
fn chitin(colour: vec3<f32>, at: vec2<f32>, soft: f32) -> vec3<f32> {
    let along = fract(at.y);
    return mix(colour * (0.72 + 0.55 * along), colour * LINE * 0.7, stroke(min(along, 1.0 - along), 0.05, soft));
}

fn scales(colour: vec3<f32>, at: vec2<f32>, soft: f32) -> vec3<f32> {
    let own = brick(at);
    let pebble = within(length(own.xy) - 0.18 - 0.24 * own.z, soft) * step(0.25, own.z);
    return colour * mix(vec3(1.0), vec3(0.62, 0.74, 0.7), pebble);
}

fn scutes(colour: vec3<f32>, at: vec2<f32>, soft: f32) -> vec3<f32> {
    let to_edge = hexagon(at).z;
    var painted = mix(colour, colour * vec3(2.3, 1.7, 0.9), within(to_edge - 0.2, soft) * 0.5 + within(to_edge - 0.35, soft) * 0.4);
    return mix(painted, colour * LINE * 0.8, stroke(0.5 - to_edge, 0.03, soft));
}

fn hide(surface: u32, colour: vec3<f32>, pale: vec3<f32>, at: vec2<f32>, soft: f32) -> vec3<f32> {
    switch surface {
        case FUR_TUFTS: { return tufts(colour, at, soft); }
        case PLUMAGE: { return plumage(colour, pale, at, soft); }
        case SPECKLES: { return speckles(colour, at, soft); }
        case VANE, BARRED_VANE: { return vane(colour, pale, surface == BARRED_VANE, at, soft); }
        case DISC: { return disc(colour, at, soft); }
        case CHITIN: { return chitin(colour, at, soft); }
        case SCALES: { return scales(colour, at, soft); }
        case SCUTES: { return scutes(colour, at, soft); }
        default: { return colour; }
    }
}

fn is_glossy(surface: u32) -> bool {
    return surface == GLOSS || surface == CHITIN;
}

// The colour of an eye, and how much of it covers its lids. `side` is 1 on the left and -1 on the right.
fn hide_eye(surface: u32, iris: vec3<f32>, lids: f32, motif: vec2<f32>, side: f32, pixel: f32) -> vec4<f32> {
    if surface < OWL_EYE {
        return vec4(0.0);
    }
    // The eye leaves a ring of its hide bare.
    let at = motif / 0.8;
    let soft = pixel / 0.8;
    let radius = length(at);
    var colour = iris * (0.9 - 0.5 * at.y);
    var pupil = length(at + vec2(0.06, 0.0)) - 0.54;
    // The heights of the open lids.
    var upper = 1.02 + at.x * 0.2;
    var lower = -1.2;
    if surface == OWL_EYE {
        colour *= mix(vec3(1.0), vec3(0.95, 0.55, 0.4), within(0.76 - radius, soft));
    } else if surface == WOLF_EYE {
        pupil = length((at + vec2(0.1, 0.0)) * vec2(1.2, 1.0)) - 0.42;
        upper = 0.62 + at.x * 0.42 - at.x * at.x * 0.22;
        lower = -0.78 + at.x * 0.22 + at.x * at.x * 0.5;
    } else if surface == ROACH_EYE {
        colour *= 1.05 - 0.4 * stroke(0.5 - hexagon(at * 3.0).z, 0.07, soft * 3.0);
        pupil = length(at + vec2(0.16, 0.0)) - 0.46;
        upper = 1.3;
    } else {
        colour = mix(vec3(0.95, 0.9, 0.76), colour, within(length(at + vec2(0.12, 0.12)) - 0.64, soft));
        pupil = length(at + vec2(0.12, 0.12)) - 0.42;
        upper = 0.36 - at.x * 0.12 - at.x * at.x * 0.1;
    }
    colour = mix(colour, DARK * 0.5, within(pupil, soft));
    // The glints are on the same side of both eyes, and stay below a heavy lid.
    let unmirrored = vec2(at.x * side, at.y + select(0.0, 0.32, surface == TURTLE_EYE) + select(0.0, 0.16, surface == WOLF_EYE));
    let glints = min(distance(unmirrored, vec2(-0.26, 0.3)) - 0.18, distance(unmirrored, vec2(0.24, -0.28)) - 0.08);
    colour = mix(colour, vec3(1.0), within(glints, soft));

    // Shut lids sag, as a sleeper's do.
    let shut = at.x * at.x * 0.36 - 0.3;
    upper = mix(upper, shut + 0.09, lids);
    lower = mix(lower, shut - 0.09, lids * lids);
    colour = mix(DARK, colour, within(max(radius - 0.89, max(at.y - upper + 0.17, lower + 0.08 - at.y)), soft));
    return vec4(colour, within(max(radius - 1.02, max(at.y - upper, lower - at.y)), soft));
}
