//! A square of the land from above: the light that lamps pour on it, and where the shadows of crowns fall.
//!
//! The shaders have room for only a few lamps, and this holds any number.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
use level::{noise::smoothstep, terrain::grid};

use crate::glows::Glow;

pub struct LightMap {
    /// Its least x and z, and its width in metres.
    pub origin: Vec2,
    pub span: f32,
    /// Texels along a side.
    pub side: i32,
    texels: Vec<Vec4>,
}

impl LightMap {
    /// Its texels keep their places on the land wherever its middle is, so that a pool does not shift when it moves.
    pub fn new(middle: Vec2, span: f32, side: i32) -> Self {
        let texel = span / side as f32;
        let origin = ((middle - span / 2.0) / texel).round() * texel;
        Self { origin, span, side, texels: vec![Vec4::ZERO; (side * side) as usize] }
    }

    /// Changes each texel within a radius, given the place of its middle.
    fn paint(&mut self, centre: Vec2, radius: f32, paint: impl Fn(&mut Vec4, Vec2)) {
        let texel = self.span / self.side as f32;
        let corner = |reach: f32| ((centre + reach - self.origin) / texel).floor().as_ivec2();
        for point in grid(corner(-radius).max(IVec2::ZERO), corner(radius).min(IVec2::splat(self.side - 1))) {
            let at = self.origin + (point.as_vec2() + 0.5) * texel;
            paint(&mut self.texels[(point.y * self.side + point.x) as usize], at);
        }
    }

    /// `ground` is the height of the land under it.
    pub fn shine(&mut self, glow: &Glow, ground: f32) {
        // Halfway down, or a tall lamp would light the air and little else.
        let lowered = Glow { at: glow.at.with_y(glow.at.y.midpoint(ground)), ..*glow };
        let colour = glow.colour * if glow.is_a_lamp { 2.2 } else { 0.8 };
        self.paint(glow.at.xz(), glow.range, |texel, at| {
            *texel += (colour * lowered.strength_at(Vec3::new(at.x, ground, at.y))).extend(0.0);
        });
    }

    /// Marks where the shadow of a crown falls, which is this `height` above its root.
    pub fn shade(&mut self, root: Vec3, height: f32, radius: f32, to_sun: Vec3) {
        let centre = root.xz() - to_sun.xz() / to_sun.y.max(0.2) * height;
        // A low sun draws it out.
        let reach = radius * 1.25 / to_sun.y.max(0.4).sqrt();
        self.paint(centre, reach, |texel, at| {
            texel.w = texel.w.max(smoothstep(reach, reach * 0.7, at.distance(centre)))
        });
    }

    /// Row by row. Lights that overlap come to no more than full, and are kept as square roots, so that faint ones are smooth.
    pub fn bytes(&self) -> Vec<[u8; 4]> {
        let byte = |texel: &Vec4| {
            let light = texel.truncate() / (texel.truncate().max_element() + 0.75);
            (light.map(f32::sqrt).extend(texel.w) * 255.0).as_u8vec4().to_array()
        };
        self.texels.iter().map(|texel| if *texel == Vec4::ZERO { [0; 4] } else { byte(texel) }).collect()
    }
}
