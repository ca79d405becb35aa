// What the hour and the season do to a living level. It all comes from uniforms, so time passes without a mesh changing.
#define_import_path whiskerwatt::year

#import whiskerwatt::ambience::{ambience, tone, warmth}
#import whiskerwatt::noise::wave

const SNOW: vec3<f32> = vec3(0.86, 0.9, 0.97);
const TRODDEN_SNOW: vec3<f32> = vec3(0.66, 0.7, 0.86);
// The luminance of usual grass.
const GRASS_LUMINANCE: f32 = 0.44;

fn luminance(colour: vec3<f32>) -> f32 {
    return dot(colour, vec3(0.21, 0.72, 0.07));
}

// Blue light on green would be only a darker green, so at night colours themselves give way to blue.
fn moonlit(colour: vec3<f32>) -> vec3<f32> {
#ifdef LIVING
    return mix(colour, (luminance(colour) + 0.05) * vec3(0.55, 0.8, 1.25), ambience.year.night * 0.55);
#else
    return colour;
#endif
}

// A colour in the sun or the moon, and in the light of lamps, which show it as it is.
fn shaded(colour: vec3<f32>, lit: f32, normal: vec3<f32>, lamps: vec3<f32>) -> vec3<f32> {
    let natural = moonlit(colour);
    return natural * tone(lit, normal, warmth(natural)) + mix(colour, vec3(luminance(colour) + 0.06), 0.3) * lamps;
}

// Whatever is green of the ground, the grass and the moss takes the season's colour, and keeps its lightness.
fn turned_grass(colour: vec3<f32>) -> vec3<f32> {
    let greenness = saturate((colour.g - max(colour.r, colour.b)) / max(colour.g, 0.01) * 4.0);
    // What is lush and dark holds out a little longer, which keeps a meadow mottled.
    let lightness = luminance(colour) / GRASS_LUMINANCE;
    return mix(colour, ambience.year.grass.rgb * lightness, ambience.year.grass.a * greenness * clamp(lightness * 0.9, 0.75, 1.0));
}

// `leafiness` is as in the art's props.rs, and `seed`, from 0 to 1, is the tree's own.
fn turned_leaves(colour: vec3<f32>, leafiness: f32, seed: f32) -> vec3<f32> {
    let up = saturate(luminance(colour) * 2.1 - 0.2);
    let first = mix(ambience.year.leaves[0], ambience.year.leaves[1], up);
    let leaves = mix(first, mix(ambience.year.leaves[2], ambience.year.leaves[3], up), smoothstep(0.2, 0.7, seed));
    let blossom = mix(ambience.year.blossom[0], ambience.year.blossom[1], up);
    let turned = mix(colour, leaves.rgb, max(leaves.a * saturate(leafiness), step(2.5, leafiness)));
    return mix(turned, blossom.rgb, blossom.a * step(2.85, leafiness + seed));
}

// Snow lies where this is 1 or more, and not where it is 0 or less. It settles in patches, and in the end on
// whatever faces up by more than `steepest`.
fn snowiness(position: vec3<f32>, normal: vec3<f32>, steepest: f32) -> f32 {
    let patches = wave(position.x * 1.3 + position.z * 0.6) * wave(position.z * 1.1 - position.x * 0.5 + position.y * 2.0);
    return (normal.y + patches * 0.13 - mix(1.25, steepest, ambience.year.snow)) * 6.0 + 0.5;
}

// Soft blue hollows, without which a snowfield would be a blank page.
fn drifts(position: vec3<f32>) -> vec3<f32> {
    let hollow = wave(position.x * 0.7 + wave(position.z * 0.45) * 2.0) * wave(position.z * 0.8 + position.x * 0.3);
    return mix(vec3(1.0), vec3(0.76, 0.84, 0.97), smoothstep(-0.1, 0.9, hollow));
}

// The colour of the sky in a direction.
fn sky_colour(way: vec3<f32>) -> vec3<f32> {
    let low = mix(ambience.haze, ambience.year.horizon, smoothstep(-0.03, 0.07, way.y));
    let sunward = saturate(dot(way.xz, normalize(ambience.to_sun.xz)) * 0.6 + 0.4);
    let glow = ambience.year.glow * sunward * sunward * sunward * saturate(way.y * 14.0) * (1.0 - way.y);
    return mix(low, ambience.year.zenith, smoothstep(0.04, 0.5, way.y)) + glow;
}
