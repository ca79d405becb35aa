// Surfaces without shadow maps, for a processor that draws. All the lighting is done at the vertices, and a pixel only
// chooses between two colours and reads no uniform. Only in the dark, and among roaches, is any light done at each pixel.
#define_import_path whiskerwatt::lean

#import whiskerwatt::ambience::{ambience, probed, tone, lamplight, flashlight, from_blob, blob_shade, from_sightline, gives_way}

struct Lean {
    @builtin(position) clip: vec4<f32>,
    // The colour where the fourth number is 1 or more. Where it is 0 or less, the colour is `low`.
    @location(0) high: vec4<f32>,
#ifndef GRASS
    @location(1) low: vec3<f32>,
#endif
#ifdef FOLIAGE
    @location(2) sightline: vec4<f32>,
#else
    @location(2) blob: vec3<f32>,
#endif
#ifdef FADING
    @location(6) place: vec3<f32>,
#endif
#ifdef DARK
    @location(3) position: vec3<f32>,
    @location(4) normal: vec3<f32>,
    @location(5) colour: vec3<f32>,
#endif
}

// `path` is the colour of a path here, and the distance to its edge.
fn lean_vertex(clip: vec4<f32>, position: vec3<f32>, haze: f32, normal: vec3<f32>, colour: vec4<f32>, path: vec4<f32>) -> Lean {
    var out: Lean;
    out.clip = clip;
#ifdef FADING
    out.place = position;
#endif
    let sunniness = (dot(normal, ambience.to_sun) - 0.02) / 0.14;
    var lamps = vec3(0.0);
#ifdef LAMPS
    lamps = lamplight(position, normal);
#endif
#ifdef DARK
    out.position = position;
    out.normal = normal;
    out.colour = colour.rgb;
#else
    lamps += flashlight(position, normal);
#endif
    let soft = tone(saturate(sunniness * 0.3), normal) + lamps;
#ifdef GRASS
    out.high = vec4(mix(colour.rgb * soft, ambience.haze, haze), 1.0);
#else ifdef GROUND
    out.high = vec4(mix(colour.rgb * soft, ambience.haze, haze), path.w * 12.0 + 0.4);
    out.low = mix(path.rgb * soft, ambience.haze, haze);
#else
    let unlit = 1.0 - colour.a;
    out.high = vec4(mix(colour.rgb * mix(vec3(1.0), tone(1.0, normal) + lamps, unlit), ambience.haze, haze * unlit), sunniness);
    out.low = mix(colour.rgb * mix(vec3(1.0), tone(0.0, normal) + lamps, unlit), ambience.haze, haze * unlit);
#endif
#ifdef FOLIAGE
    out.sightline = from_sightline(position);
#else
    out.blob = from_blob(position);
#endif
    return out;
}

fn lean_fragment(in: Lean) -> vec4<f32> {
#ifdef PROBED
    let probe = probed(in.position, in.normal);
    let shading = mix(ambience.shade / max(ambience.light, vec3(0.001)), vec3(1.0), probe.a);
#else
    let probe = vec4(0.0, 0.0, 0.0, 1.0);
    let shading = vec3(1.0);
#endif
#ifdef GRASS
    var colour = in.high.rgb * shading;
#else ifdef GROUND
    var colour = mix(in.low, in.high.rgb, saturate(in.high.w)) * shading;
#else
    var colour = mix(in.low, in.high.rgb, saturate(in.high.w) * probe.a);
#endif
#ifdef DARK
    colour += in.colour * (flashlight(in.position, in.normal) + probe.rgb);
#endif
#ifdef FOLIAGE
    // A negative opacity asks the caller to discard the pixel.
    return vec4(colour, select(1.0, -1.0, gives_way(in.sightline, in.clip.xy)));
#else
    return vec4(colour * blob_shade(in.blob), 1.0);
#endif
}
