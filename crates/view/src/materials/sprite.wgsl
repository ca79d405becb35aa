#define_import_path whiskerwatt::sprite

// The premultiplied colour of a point of a sprite. `place.y` runs from -1 to 1, and so does `place.x` about a
// multiple of 4 that picks the outline, in the order of `Outline` in sprites.rs.
fn sprite(place: vec2<f32>, colour: vec4<f32>) -> vec4<f32> {
    let outline = i32(round(place.x / 4.0));
    let at = vec2(place.x - f32(outline) * 4.0, place.y);
    let radius = length(at);
    var cover = 1.0;
    switch outline {
        case 0: { cover = 1.0 - smoothstep(0.85, 1.0, radius); }
        case 1: { cover = pow(saturate(1.0 - radius), 2.0); }
        case 2: { cover = smoothstep(0.86, 0.97, radius) * (1.0 - smoothstep(0.985, 1.0, radius)); }
        case 3: { cover = 1.0 - smoothstep(0.9, 1.0, sqrt(abs(at.x)) + sqrt(abs(at.y))); }
        case 4: { cover = 1.0 - smoothstep(0.3, 1.0, abs(at.y)); }
        case 5: { cover = 1.0 - smoothstep(0.85, 1.0, abs(at.y) + at.x * at.x); }
        default: {}
    }
    return colour * cover;
}
