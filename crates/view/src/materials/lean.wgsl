// Surfaces without shadow maps, for a processor that draws. The lighting is done at the vertices, and a pixel mostly
// chooses between two colours. Only in the dark, and among roaches, is any light done at each pixel.
#define_import_path whiskerwatt::lean

#import bevy_pbr::mesh_view_bindings::view
#import whiskerwatt::ambience::{ambience, between_clouds, from_blob, blob_shade}
#import whiskerwatt::lamps::{lamplight, mapped, among_probes, probed, past_silhouette, in_beam, flashlight}
#import whiskerwatt::fading::{from_sightline, gap_in_foliage, gap_in_prop, dither, has_dissolved}
#import whiskerwatt::placing::{Placed, snowed, path_colour, occlusion}
#import whiskerwatt::year::shaded
#import whiskerwatt::noise::hash
#ifdef MASONRY
#import whiskerwatt::masonry::{masonry, tile_size, lean_pattern}
#endif

struct Lean {
    @builtin(position) clip: vec4<f32>,
    // The colour where the fourth number is 1 or more. Where it is 0 or less, the colour is `low`.
    @location(0) high: vec4<f32>,
#ifndef GRASS
    @location(1) low: vec3<f32>,
#ifdef FOLIAGE
    @location(2) sightline: vec4<f32>,
#else
    @location(2) blob: vec3<f32>,
#endif
#endif
#ifdef DARK
    // With how far it faces up.
    @location(3) colour: vec4<f32>,
    @location(4) beamed: vec4<f32>,
    @location(5) probe: vec4<f32>,
#endif
#ifdef FADING
    // With how far it has dissolved.
    @location(6) place: vec4<f32>,
#endif
#ifdef FOLIAGE
    @location(6) dissolved: f32,
#endif
#ifdef MASONRY
    // The place among the tiles, the pixels to a metre, and how much of the pattern shows.
    @location(6) grid: vec4<f32>,
    @location(7) tile: vec2<f32>,
#endif
}

fn lean_vertex(in: Placed) -> Lean {
    var out: Lean;
    out.clip = in.clip;
    let probe = among_probes(in.position, in.normal);
    var sunniness = (dot(in.normal, ambience.to_sun) - 0.02) / 0.14;
#ifdef TURF
    var lamps = lamplight(in.position, in.normal, max(probe.w, step(0.001, ambience.gloom))) + mapped(in.position).rgb;
#else
    var lamps = lamplight(in.position, in.normal, probe.w);
#endif
#ifdef PROBED_AT_VERTICES
    let felt = probed(probe, 0.0);
    lamps += felt.rgb * (0.86 + dot(in.normal, vec3(0.06, 0.14, 0.03)));
    sunniness = saturate(sunniness) * felt.a;
#endif
#ifdef MASONRY
    let stain = mix(vec3(1.0), masonry.stain, saturate(masonry.staining * (1.1 - in.colour.a)));
    let blotch = 1.0 + (hash(floor(in.extra * 2.0)).x - 0.5) * 0.2 * masonry.wear;
    let colour = snowed(vec4(masonry.mean * stain * blotch * occlusion(in.colour.a), 0.0), in);
    lamps += in.colour.rgb;
    let sharpness = view.viewport.w * view.clip_from_view[1][1] * 0.4 / distance(in.position, view.world_position);
    out.tile = tile_size(in.normal);
    out.grid = vec4(in.extra / out.tile, sharpness, saturate(sharpness * out.tile.y * 0.2 - 0.2) * (1.0 - in.haze) * saturate(1.0 - in.snow));
#else
    let colour = snowed(in.colour, in);
#endif
#ifdef DARK
    out.colour = vec4(colour.rgb * (0.86 + dot(in.normal, vec3(0.06, 0.14, 0.03))), in.normal.y);
    out.beamed = in_beam(in.position, in.normal);
    out.probe = probe;
#else
    lamps += flashlight(in_beam(in.position, in.normal));
#endif

#ifdef TURF
    let lit = saturate(sunniness * 0.3) * between_clouds(in.position);
#ifdef GRASS
    out.high = vec4(mix(shaded(colour.rgb, lit, in.normal, lamps), ambience.haze, in.haze) * blob_shade(from_blob(in.position), 0.0), 1.0);
#else
    let roll = hash(floor(in.position.xz + 0.25)) - 0.5;
    let path = path_colour(colour.a) * (0.97 + roll.x * vec3(0.14, 0.22, 0.36));
    out.high = vec4(mix(shaded(colour.rgb, lit, in.normal, lamps), ambience.haze, in.haze), (in.extra.y + roll.y * 0.2) * 14.0 + 0.4);
    out.low = mix(shaded(path, lit, in.normal, lamps), ambience.haze, in.haze);
#endif
#else
    let unlit = 1.0 - colour.a;
    out.high = vec4(mix(mix(colour.rgb, shaded(colour.rgb, 1.0, in.normal, lamps), unlit), ambience.haze, in.haze * unlit), sunniness);
    out.low = mix(mix(colour.rgb, shaded(colour.rgb, 0.0, in.normal, lamps), unlit), ambience.haze, in.haze * unlit);
#endif
#ifdef PROBED_AT_VERTICES
    out.high = vec4(mix(out.low, out.high.rgb, sunniness), 1.0);
#endif
#ifdef FOLIAGE
    out.sightline = from_sightline(in.position);
    out.dissolved = in.dissolved;
#else ifndef GRASS
    out.blob = from_blob(in.position);
#endif
#ifdef FADING
    out.place = vec4(in.position, in.dissolved);
#endif
    return out;
}

fn is_left_out(in: Lean) -> bool {
#ifdef FOLIAGE
    return gap_in_foliage(in.sightline) > dither(in.clip.xy) || has_dissolved(in.dissolved, in.clip.xy);
#else ifdef FADING
    return gap_in_prop(in.place.xyz) > dither(in.clip.xy) || has_dissolved(in.place.w, in.clip.xy);
#else
    return false;
#endif
}

fn lean_fragment(in: Lean) -> vec3<f32> {
    var sun = 1.0;
    var added = vec3(0.0);
#ifdef PROBED_AT_VERTICES
    added = in.colour.rgb * flashlight(in.beamed);
#else ifdef DARK
    let probe = probed(in.probe, in.colour.a);
    added = in.colour.rgb * (flashlight(in.beamed) + probe.rgb);
    sun = probe.a;
#ifdef PROBED
    sun = past_silhouette(in.probe.xyz - vec3(0.0, in.colour.a * 0.17, 0.0), sun);
#endif
#endif
#ifdef GRASS
    var colour = in.high.rgb;
#else ifdef PROBED_AT_VERTICES
    var colour = in.high.rgb;
#else ifdef GROUND
    // A dark lip at the path's edge, and a rut within it.
    let worn = saturate(1.0 - abs(in.high.w + 0.2) * 0.7) * 0.3 + saturate(1.6 - abs(in.high.w + 5.2) * 0.9) * 0.12;
    var colour = mix(in.low * (1.0 - worn * vec3(1.0, 1.25, 1.2)), in.high.rgb, saturate(in.high.w));
#else
    var colour = mix(in.low, in.high.rgb, saturate(in.high.w) * sun);
#endif
#ifdef TURF
#ifdef PROBED
    colour *= mix(ambience.shade / max(ambience.light, vec3(0.001)), vec3(1.0), sun);
#endif
#endif
    colour += added;
#ifdef MASONRY
    colour *= mix(vec3(1.0), lean_pattern(in.grid.xy, in.tile, in.grid.z), in.grid.w);
#endif
#ifndef FOLIAGE
#ifndef GRASS
    colour *= blob_shade(in.blob, 0.0);
#endif
#endif
    return colour;
}
