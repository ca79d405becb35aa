//! The game's logo, painted from the strokes of `content/logo.toml`.

use glam::{UVec2, Vec2, Vec4};
use level::{Colour, content, terrain::grid};
use serde::Deserialize;

/// Pixels to a unit of the file.
const SCALE: f32 = 2.0;
/// The straight pieces between two points of a curve.
const PIECES: usize = 5;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Logo {
    size: Vec2,
    ink: Colour,
    paper: Colour,
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    colours: [Colour; 2],
    radius: f32,
    #[serde(default)]
    outline: f32,
    #[serde(default)]
    lines: Vec<Vec<Vec2>>,
    #[serde(default)]
    curves: Vec<Vec<Vec2>>,
}

/// A spline through the points.
fn curve(points: &[Vec2]) -> Vec<Vec2> {
    let at = |step: usize| {
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|ahead| points[(step / PIECES + ahead).saturating_sub(1).min(points.len() - 1)]);
        let t = (step % PIECES) as f32 / PIECES as f32;
        b + t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a))) / 2.0
    };
    (0..=(points.len() - 1) * PIECES).map(at).collect()
}

impl Layer {
    /// Each pixel that is within `reach` of a stroke's edge, with its distance, which is negative inside.
    fn distances(&self, size: UVec2, reach: f32) -> Vec<(usize, f32)> {
        let mut distances = vec![reach; size.element_product() as usize];
        for stroke in self.lines.iter().cloned().chain(self.curves.iter().map(|points| curve(points))) {
            for (from, to) in stroke.iter().zip(stroke.iter().skip(1).chain(stroke.last())) {
                let corners = [from.min(*to) - self.radius - reach, from.max(*to) + self.radius + reach];
                let [least, most] = corners.map(|corner| (corner * SCALE).as_uvec2().min(size - 1).as_ivec2());
                for pixel in grid(least, most) {
                    let (offset, along) = (pixel.as_vec2() / SCALE - from, to - from);
                    let nearest = along * (offset.dot(along) / along.length_squared().max(1e-6)).clamp(0.0, 1.0);
                    let known = &mut distances[(pixel.y * size.x as i32 + pixel.x) as usize];
                    *known = known.min(offset.distance(nearest) - self.radius);
                }
            }
        }
        distances.into_iter().enumerate().filter(|(_, distance)| *distance < reach).collect()
    }
}

/// Its size, and its pixels in sRGB.
pub fn paint() -> (UVec2, Vec<[u8; 4]>) {
    /// The width of the paper round it, and how far its ink is dropped as a shadow.
    const MARGIN: f32 = 5.0;
    const DROP: usize = 5;
    let logo: Logo = content::parse("logo.toml");
    let size = (logo.size * SCALE).as_uvec2();
    let (width, ink, paper) = (size.x as usize, logo.ink.to_srgb().extend(1.0), logo.paper.to_srgb().extend(1.0));
    let mut pixels = vec![paper.with_w(0.0); size.element_product() as usize];
    let mut lay = |index: usize, colour: Vec4, distance: f32| {
        pixels
            .get_mut(index)
            .into_iter()
            .for_each(|pixel| *pixel = pixel.lerp(colour, (-distance * SCALE).clamp(0.0, 1.0)));
    };
    let layers: Vec<_> =
        logo.layers.iter().map(|layer| (layer, layer.distances(size, layer.outline + MARGIN))).collect();
    for (layer, near) in &layers {
        for (index, distance) in near {
            [0, DROP].into_iter().for_each(|down| lay(index + down * width, paper, distance - layer.outline - MARGIN));
        }
    }
    for (layer, near) in &layers {
        for (index, distance) in near.iter().filter(|_| layer.outline > 0.0) {
            [0, DROP].into_iter().for_each(|down| lay(index + down * width, ink, distance - layer.outline));
        }
        let ([top, bottom], first, last) = (layer.colours.map(Colour::to_srgb), near[0].0, near[near.len() - 1].0);
        for (index, distance) in near {
            lay(*index, top.lerp(bottom, (index - first) as f32 / (last - first) as f32).extend(1.0), *distance);
        }
    }
    (size, pixels.into_iter().map(|pixel| (pixel * 255.0).round().as_u8vec4().to_array()).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_logo_fills_its_picture_and_is_not_cut_off_by_it() {
        let (size, pixels) = paint();
        let rows: Vec<_> = pixels.chunks(size.x as usize).collect();
        let sides = rows.iter().flat_map(|row| [&row[0], &row[row.len() - 1]]);
        assert!(sides.chain(rows[0]).chain(rows[rows.len() - 1]).all(|pixel| pixel[3] == 0));
        assert!(pixels.iter().filter(|pixel| pixel[3] == 255).count() > pixels.len() / 3);
    }
}
