#define_import_path whiskerwatt::sprite

// The premultiplied colour of a point of a sprite. `place.y` runs from -1 to 1, and so does `place.x` about a
// multiple of 4 that picks the outline, in the order of `SpriteShape` in sprites.rs.
fn sprite(place: vec2<f32>, colour: vec4<f32>) -> vec4<f32> {
    let outline = i32(round(place.x / 4.0));
    let at = vec2(place.x - f32(outline) * 4.0, place.y);
    let radius = length(at);
#ifdef SIMPLE
    // A processor works out every case, so the shapes that cover most of the screen have a shader of their own.
    let inward = saturate(1.0 - radius);
    let lobes = at.x * at.y * (at.x * at.x - at.y * at.y) * 0.3;
    var cover = select(1.0, saturate(inward * 8.0), outline == 0);
    cover = select(cover, inward * inward, outline == 1);
    cover = select(cover, saturate(radius * 10.0 - 8.7) * saturate(inward * 66.0), outline == 2);
    cover = select(cover, 1.0 - smoothstep(0.3, 1.0, abs(at.y)), outline == 4);
    cover = select(cover, saturate((0.17 + lobes - abs(radius - 0.74)) * 30.0), outline == 14);
#else
    var cover = 1.0;
    switch outline {
        case 3: { cover = 1.0 - smoothstep(0.9, 1.0, sqrt(abs(at.x)) + sqrt(abs(at.y))); }
        case 5: { cover = 1.0 - smoothstep(0.85, 1.0, abs(at.y) + at.x * at.x); }
        case 7: {
            let toes = min(distance(vec2(abs(at.x), at.y), vec2(0.24, 0.62)), distance(vec2(abs(at.x), at.y), vec2(0.68, 0.2)));
            cover = 1.0 - smoothstep(-0.06, 0.04, min(toes - 0.24, length((at + vec2(0.0, 0.35)) * vec2(0.9, 1.1)) - 0.48));
        }
        case 8: {
            let tongue = (1.0 - at.y) * sqrt(saturate(at.y + 1.0) + 0.001) * 0.62 * sqrt(1.0 - at.y * 0.4);
            cover = 1.0 - smoothstep(-0.08, 0.0, abs(at.x - sin(at.y * 3.0) * 0.12 * (at.y + 1.0)) - tongue);
        }
        case 9: {
            let glint = 1.0 - smoothstep(0.12, 0.18, distance(at, vec2(-0.35, 0.4)));
            cover = max(0.12 + pow(smoothstep(0.55, 0.95, radius), 3.0), glint) * (1.0 - smoothstep(0.95, 1.0, radius));
        }
        case 10: { cover = (1.0 - smoothstep(0.06, 0.16, abs(at.x - sin(at.y * 5.0) * 0.25))) * (1.0 - at.y * at.y); }
        case 11: {
            let lobes = distance(vec2(abs(at.x), at.y), vec2(0.42, 0.35)) - 0.5;
            cover = 1.0 - smoothstep(-0.08, 0.04, min(lobes, max((abs(at.x) - at.y - 0.8) * 0.7, at.y - 0.05)));
        }
        case 12: {
            let stroke = max(abs(at.x) - 0.13 - at.y * 0.1, abs(at.y - 0.35) - 0.6);
            cover = 1.0 - smoothstep(-0.04, 0.04, min(stroke, distance(at, vec2(0.0, -0.7)) - 0.19));
        }
        case 13: { cover = 1.0 - smoothstep(-0.08, 0.0, max(abs(at.y + abs(at.x) - 0.4) - 0.5, abs(at.x) - 0.85)); }
        default: {}
    }
#endif
    return colour * cover;
}
