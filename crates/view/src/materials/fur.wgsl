#import bevy_pbr::{mesh_view_bindings::view, mesh_functions::get_world_from_local}
#ifdef SKINNED
#import bevy_pbr::skinning::skin_model
#endif
#import whiskerwatt::ambience::{ambience, facing_sun, unshadowed, between_clouds, tone, haziness}
#import whiskerwatt::lamps::{lamplight, mapped, among_probes, probed, in_beam, flashlight}
#import whiskerwatt::coat::{Coat, marked, patched, to_face_mark}
#import whiskerwatt::noise::inside
#ifdef HIDES
#import whiskerwatt::hides::{hide, hide_eye, is_glossy}
#endif

struct FurLook {
    coat: Coat,
    right_iris: vec3<f32>,
    // From 0 to 1: how shut the eyes are, how open the mouth is, and how far the fur stands on end.
    lids: f32,
    // How far the upper lids hang at rest, and how steeply they slope down to the nose.
    droop: vec2<f32>,
    mouth: f32,
    pale: vec3<f32>,
    bristle: f32,
    skin: vec3<f32>,
    // From 0 to 1: the white of a hit, and the light of a laser in the eyes.
    flash: f32,
    iris: vec3<f32>,
    eye_glow: f32,
    // Places at rest. The eye is the left one, and looks outwards by `eye_splay` radians.
    eye: vec3<f32>,
    eye_splay: f32,
    nose: vec3<f32>,
    muzzle_scale: f32,
    eye_radii: vec2<f32>,
    // The body's size beside the cat's.
    scale: f32,
    wetness: f32,
    // An effect's colour, and how much of it there is.
    stain: vec4<f32>,
    // 1 if the pale patches show.
    paleness: f32,
    // 1 if the vertices have colours and surfaces of their own, in place of the coat.
    has_hides: u32,
    // From -1, a slit, to 1, wide.
    pupils: f32,
}

@group(#{MATERIAL_BIND_GROUP}) @binding(0) var<uniform> look: FurLook;

const INK: vec3<f32> = vec3(0.047, 0.019, 0.033);

struct Vertex {
    @builtin(instance_index) instance: u32,
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    // Distances to the pale and the bare patches, and whether this is tail, and whisker. Or a colour and 2, on what is worn.
    @location(5) marks: vec4<f32>,
#ifdef SKINNED
    @location(6) joints: vec4<u32>,
    @location(7) weights: vec4<f32>,
    @location(2) motif: vec2<f32>,
#else
    // A mesh that was posed ahead of time says where each point was at rest.
    @location(2) rest_xy: vec2<f32>,
    @location(3) rest_z: vec2<f32>,
#endif
}

struct Fragment {
    @builtin(position) clip: vec4<f32>,
#ifdef COAT
    @location(0) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) rest: vec3<f32>,
    @location(3) marks: vec4<f32>,
    @location(4) lamps: vec3<f32>,
#ifdef HIDES
    @location(5) motif: vec2<f32>,
    @location(6) @interpolate(flat) surface: u32,
#endif
#endif
}

@vertex
fn vertex(in: Vertex) -> Fragment {
#ifdef SKINNED
    let placing = skin_model(in.joints, in.weights, in.instance);
    let rest = in.position;
#else
    let placing = get_world_from_local(in.instance);
    let rest = vec3(in.rest_xy, in.rest_z.x);
#endif
    let normal = normalize((placing * vec4(in.normal, 0.0)).xyz);
    var position = (placing * vec4(in.position, 1.0)).xyz;

    // Fur stands up in tufts, but not on the face or the paws.
    let tufts = abs(fract(rest * 24.0 + rest.yzx * 14.0) - 0.5) * 4.0 - 1.0;
    let furry = smoothstep(0.09, 0.14, distance(rest, look.nose)) * smoothstep(0.05, 0.12, rest.y);
    position += normal * look.bristle * furry * look.scale * saturate(1.0 - in.marks.w) * (0.011 + 0.02 * saturate(tufts.x * tufts.y + tufts.z * 0.4));

    // A whisker that was thinner than a pixel would break into dots. Once that makes it stout, it draws in.
    let is_whisker = step(abs(in.marks.w - 1.0), 0.01) * step(in.marks.x, -0.5);
    let pixel = 2.0 * distance(position, view.world_position) / (view.viewport.w * view.clip_from_view[1][1]);
    let root = (placing * vec4(look.nose - vec3(0.0, 0.015, 0.06) * look.scale, 1.0)).xyz;
    position = mix(position + normal * pixel * 0.38 * is_whisker, root, is_whisker * smoothstep(0.005, 0.009, pixel));

    var out: Fragment;
#ifdef OUTLINE
    let width = clamp(distance(position, view.world_position) * 0.0024, 0.003, 0.02);
#ifdef HIDES
    // Set back from the eye, so that it does not break through the creases between feathers.
    position += (normal + normalize(position - view.world_position) * 1.5) * width;
#else
    position += normal * width * select(1.0 - in.marks.w, 0.7, in.marks.w > 1.5);
#endif
#else ifdef COAT
    out.position = position;
    out.normal = normal;
    out.rest = rest;
    out.marks = in.marks;
#ifdef HIDES
    out.motif = in.motif;
    out.surface = u32(in.marks.w + 0.5);
#endif
    let probe = among_probes(position, normal);
    out.lamps = lamplight(position, normal, probe.w) + mapped(position).rgb * 0.7 + flashlight(in_beam(position, normal));
#endif
    out.clip = view.clip_from_world * vec4(position, 1.0);
#ifdef SILHOUETTE
    // All of it lies flat, a little before the cat, so that only what is well in front of the cat can hide it.
    let before = min(0.95 / distance(ambience.player, view.world_position), 0.9);
    let flat_at = view.clip_from_world * vec4(mix(ambience.player, view.world_position, before), 1.0);
    out.clip.z = flat_at.z / flat_at.w * out.clip.w;
#endif
    return out;
}

fn coat_colour(rest: vec3<f32>, on_tail: f32, pixel: f32) -> vec3<f32> {
    let at = rest / look.scale - vec3(0.0, look.coat.lifted * saturate(rest.y * 6.0), 0.0);
    let fur = mix(look.coat.fur, look.coat.markings, marked(look.coat, at, on_tail, pixel / look.scale));
    return patched(look.coat, fur, at, distance(rest, look.nose + vec3(0.0, 0.012, 0.0)), on_tail, pixel);
}

fn face_marked(fur: vec3<f32>, rest: vec3<f32>, pixel: f32) -> vec3<f32> {
    let at = vec2(abs(rest.x), rest.y);
    let mark = to_face_mark(look.coat.face_mark, at - look.eye.xy, at - look.nose.xy, rest.x);
    return mix(fur, look.coat.markings, inside(mark, pixel) * step(look.eye.z - 0.075, rest.z));
}

// The colour of an eye, and how much of it covers the fur.
fn eye(rest: vec3<f32>, pixel: f32) -> vec4<f32> {
    let offset = vec3(abs(rest.x), rest.yz) - look.eye;
    let ahead = vec3(sin(look.eye_splay), 0.0, cos(look.eye_splay));
    let at = vec2(dot(offset, vec3(ahead.z, 0.0, -ahead.x)), offset.y) / look.eye_radii;
    let soft = pixel / look.eye_radii.x;
    let radius = length(at);

    let iris = select(look.right_iris, look.iris, rest.x > 0.0);
    var colour = iris * (0.75 - 0.55 * at.y);
    colour = mix(colour, INK * 0.5, inside(length(at / (vec2(0.52, 0.7) + vec2(0.27, 0.1) * look.pupils)) - 1.0, soft * 1.7));
    // The glints are on the same side of both eyes.
    let unmirrored = vec2(at.x * sign(rest.x), at.y);
    let glints = min(distance(unmirrored, vec2(-0.26, 0.34)) - 0.21, distance(unmirrored, vec2(0.24, -0.32)) - 0.1);
    colour = mix(colour, vec3(1.0), inside(glints, soft));
    colour = mix(colour, mix(iris, vec3(1.0), 0.75) * 1.3, look.eye_glow);

    // The lids meet in a contented arch, and the upper keeps its dark edge.
    let arch = at.x * at.x * 0.5 * look.lids;
    let lid = mix(1.15 - look.droop.x + at.x * look.droop.y, 0.16, look.lids) - arch;
    let lower = mix(-1.2, -0.08, look.lids * look.lids) - arch;
    colour = mix(INK, colour, inside(max(radius - 0.87, at.y - lid + 0.16 + 0.1 * look.lids), soft));
    let open = inside(max(radius - 1.04, max(at.y - lid, lower - at.y)), soft);
    return vec4(colour, open * step(abs(dot(offset, ahead)), look.eye_radii.x));
}

// Paints the nose, and the two curls of the mouth with the opening under them.
fn muzzle(fur: vec3<f32>, rest: vec3<f32>, pixel: f32) -> vec3<f32> {
    let scale = max(look.muzzle_scale, 0.001);
    let at = vec2(abs(rest.x), rest.y - look.nose.y) / scale;
    let soft = pixel / scale;
    let in_front = step(look.nose.z - 0.045 * scale, rest.z) * step(0.01, look.muzzle_scale);
    let from_curl = distance(at, vec2(0.0135, -0.016)) - 0.0135;

    let gape = length((at - vec2(0.0, -0.026 - 0.01 * look.mouth)) / vec2(0.019, 0.001 + 0.024 * look.mouth)) - 1.0;
    let inner = mix(vec3(0.2, 0.02, 0.04), look.skin, inside(at.y + 0.044, soft));
    var colour = mix(fur, inner, inside(max(max(gape * 0.015, -from_curl), at.y + 0.018), soft) * step(0.05, look.mouth));
    colour = mix(colour, INK, inside(max(abs(from_curl) - 0.0016, max(at.y + 0.011 + at.x * 0.3, 0.0 - at.x)), soft));
    colour = mix(colour, look.skin * vec3(1.0, 0.75, 0.8), inside(max(at.y - 0.006, at.x * 0.75 - at.y * 0.66 - 0.0068), soft));
    return mix(fur, colour, in_front);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4<f32> {
#ifdef OUTLINE
    return vec4(INK, 1.0);
#else ifdef SILHOUETTE
    return vec4(mix(look.coat.fur, vec3(0.3, 0.26, 0.42), 0.4) * 0.75, 1.0);
#else
#ifdef HIDES
    let soft = max(length(fwidth(in.motif)) * 0.6, 1e-4);
    var colour = hide(in.surface, in.marks.rgb, look.pale, in.motif, soft) * (1.0 - 0.3 * look.wetness);
    colour = mix(colour, look.stain.rgb, look.stain.a);
#else
    let pixel = length(fwidth(in.rest)) * 0.6;
    var colour = mix(coat_colour(in.rest, in.marks.z, pixel), look.pale, inside(in.marks.x, pixel) * look.paleness);
    colour = face_marked(colour, in.rest, pixel);
    colour = mix(colour, look.skin, inside(in.marks.y, pixel));
    colour = mix(muzzle(colour, in.rest, pixel), look.pale, in.marks.w) * (1.0 - 0.3 * look.wetness);
    colour = select(mix(colour, look.stain.rgb, look.stain.a), in.marks.rgb, in.marks.w > 1.5);
#endif

    let normal = normalize(in.normal);
    // A creature does not shade itself, and its shade is lighter than the world's, so that its face always reads.
    let probe = probed(among_probes(in.position, normal * 0.5), 0.0);
    let lit = max(facing_sun(normal) * unshadowed(in.position, normal, in.clip.xy, 0.4) * between_clouds(in.position) * probe.a, 0.48);
    let rim = smoothstep(0.62, 0.7, 1.0 - dot(normal, normalize(view.world_position - in.position))) * saturate(normal.y + 0.3);
#ifdef STUDIO
    let light = mix(vec3(0.8, 0.7, 0.76), vec3(1.04, 1.0, 0.94), smoothstep(0.02, 0.16, dot(normal, vec3(-0.45, 0.6, 0.66))));
    let haze = 0.0;
#else
    // Blue would turn a warm coat to mud, and a white chin to stubble.
    let light = max(tone(lit, normal, 1.15), min(ambience.light * 2.2, vec3(0.42, 0.36, 0.36))) * (1.0 + rim * (0.2 + 0.5 * ambience.year.night)) + in.lamps * 0.6 + probe.rgb * 0.8 + ambience.year.night * vec3(0.2, 0.12, 0.04);
    let haze = haziness(in.position);
#endif
#ifdef HIDES
    let halfway = normalize(normalize(view.world_position - in.position) + vec3(0.0, 0.9, 0.0));
    colour = mix(colour, look.pale, smoothstep(0.972, 0.98, dot(normal, halfway)) * 0.3 * f32(is_glossy(in.surface)));
    let eye = hide_eye(in.surface, mix(look.iris, vec3(1.3), look.eye_glow * 0.75), look.lids, in.motif, sign(in.rest.x), soft);
    colour = mix(colour * light, eye.rgb * max(light, vec3(0.9)), eye.a);
#else
    let eye = eye(in.rest, pixel);
    colour = mix(colour * light, eye.rgb * max(light, vec3(0.9)), eye.a * saturate(1.0 - in.marks.w));
#endif
    return vec4(mix(mix(colour, vec3(1.0), look.flash), ambience.haze, haze), 1.0);
#endif
}
