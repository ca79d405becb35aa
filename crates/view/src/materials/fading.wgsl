// Which pixels are left out, in a screen-door pattern, so that the player is seen or one mesh gives way to another.
#define_import_path whiskerwatt::fading

#import bevy_pbr::mesh_view_bindings::view
#import whiskerwatt::ambience::ambience

fn dither(pixel: vec2<f32>) -> f32 {
    return fract(dot(floor(pixel), vec2(0.7548777, 0.5698403)));
}

// `dissolved` is as `Dissolved` in role.rs.
fn has_dissolved(dissolved: f32, pixel: vec2<f32>) -> bool {
    let threshold = dither(pixel);
    return threshold < dissolved || threshold > 1.0 + dissolved;
}

// A point's offset from the line from the camera to the player, and how far along that line it lies.
fn from_sightline(position: vec3<f32>) -> vec4<f32> {
    let line = ambience.player - view.world_position;
    let way = position - view.world_position;
    let along = dot(way, line) / dot(line, line);
    // The camera over a town has a wide subject, and so a wide gap.
    return vec4((way - line * along) / max(ambience.subject.w * 0.4, 1.0), along);
}

// From 0 to 1: how much foliage is left out here. The gap ends short of the player, who may be hanging from a curtain.
// Its middle is quite clear and its rim is narrow, since a few dots that are left look like a ghost.
fn gap_in_foliage(sightline: vec4<f32>) -> f32 {
    return saturate(4.0 - dot(sightline.xyz, sightline.xyz) * 5.0) * saturate((0.98 - sightline.w) * 20.0);
}

// The same for a slight prop. It also goes from right before the eye, and never from under the cat's paws.
fn gap_in_prop(position: vec3<f32>) -> f32 {
    let line = ambience.subject.xyz - view.world_position;
    let way = position - view.world_position;
    let along = dot(way, normalize(line));
    let across = saturate((ambience.subject.w - 0.1 - length(way - normalize(line) * along)) * 18.0);
    let in_the_way = across * saturate((length(line) - along - 0.45) * 20.0) * saturate((position.y - ambience.subject_floor - 0.2) * 50.0);
    return max(in_the_way, (0.85 - length(way)) * 6.0);
}
