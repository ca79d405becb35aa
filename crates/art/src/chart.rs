//! A picture-book map of a level's terrain.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use level::{
    Colour, Level, Volume,
    noise::smoothstep,
    props::Prop,
    terrain::{Terrain, grid},
};
use rayon::prelude::*;

use crate::regions::Wash;

const PARCHMENT: u32 = 0xf3e3bd;
const INK: u32 = 0x6b4a48;
const MEADOW: u32 = 0xb5d477;
const ROCK: u32 = 0xb3a9b3;
const PATH: u32 = 0xfff0c8;
const SHALLOWS: u32 = 0x9fe3dc;
const DEEPS: u32 = 0x58aed0;
/// Metres between contours.
const CONTOUR: f32 = 4.0;
/// A prop with foliage is a tree if its shade has this radius.
const TREE_SHADE: f32 = 1.1;

/// A square sRGB picture, row by row from the top. North (+z) is up, and +x is to the left. It just holds the terrain.
pub fn paint(level: &Level, pixels: u32) -> Vec<[u8; 4]> {
    let mut colours = vec![Colour::hex(PARCHMENT).0; pixels as usize * pixels as usize];
    if let Some(terrain) = &level.terrain {
        let metres = terrain.cells.max_element() as f32;
        let corner = terrain.origin + (terrain.cells.as_vec2() + metres) / 2.0;
        let side = pixels as i32;
        let mut sheet = Sheet { level, terrain, corner, side, grain: metres / pixels as f32, colours: &mut colours };
        sheet.wash_land();
        sheet.dot_trees();
        sheet.ink_rim();
    }
    to_srgb(&colours)
}

struct Sheet<'a> {
    level: &'a Level,
    terrain: &'a Terrain,
    /// The x and z of its top left corner.
    corner: Vec2,
    /// Pixels along it, and metres along a pixel.
    side: i32,
    grain: f32,
    colours: &'a mut [Vec3],
}

impl Sheet<'_> {
    fn place_of(&self, pixel: IVec2) -> Vec2 {
        self.corner - (pixel.as_vec2() + 0.5) * self.grain
    }

    fn pixels(&self) -> impl Iterator<Item = IVec2> + use<> {
        grid(IVec2::ZERO, IVec2::splat(self.side - 1))
    }

    fn dab(&mut self, pixel: IVec2, colour: Vec3, opacity: f32) {
        if pixel.min_element() >= 0 && pixel.max_element() < self.side {
            let under = &mut self.colours[(pixel.y * self.side + pixel.x) as usize];
            *under = under.lerp(colour, opacity);
        }
    }

    fn wash_land(&mut self) {
        let terrain = self.terrain;
        let regions = Wash::new(&self.level.land, terrain, |region| region.map.0, Colour::hex(MEADOW).0);
        let waters: Vec<_> = self.level.waters().collect();
        let [ink, rock, path, shallows, deeps] = [INK, ROCK, PATH, SHALLOWS, DEEPS].map(|srgb| Colour::hex(srgb).0);
        let colour_at = |at: Vec2| {
            let ground = terrain.ground(at);
            let rise = Vec2::from(Vec2::AXES.map(|axis| terrain.height(at + axis) - ground.y));
            // Lit from the top left, as the eye expects of a map.
            let relief = 1.0 - (rise.element_sum() * 0.7).clamp(-0.22, 0.42);
            let land = regions.at(at).lerp(rock, smoothstep(0.6, 1.1, rise.length())) * relief;
            let off_contour = ((ground.y / CONTOUR).rem_euclid(1.0) - 0.5).abs() * CONTOUR;
            let land = land.lerp(ink, 0.14 * smoothstep(1.0, 0.3, off_contour / (rise.length() * self.grain + 1e-4)));
            let off_path = terrain.path_distance(at) / self.grain.min(1.5);
            let land = land.lerp(ink, 0.4 * smoothstep(1.8, 0.8, off_path)).lerp(path, smoothstep(0.8, 0.0, off_path));
            depth_at(ground, &waters).map_or(land, |depth| {
                let water = shallows.lerp(deeps, smoothstep(0.2, 2.0, depth));
                land.lerp(ink, 0.35).lerp(water, smoothstep(0.0, 0.25, depth))
            })
        };
        let colours = std::mem::take(&mut self.colours);
        colours.par_iter_mut().enumerate().for_each(|(index, colour)| {
            let at = self.place_of(IVec2::new(index as i32 % self.side, index as i32 / self.side));
            if terrain.is_within_rim(at) {
                *colour = colour_at(at);
            }
        });
        self.colours = colours;
    }

    /// Each is a dot of its crown's colour, on a shadow.
    fn dot_trees(&mut self) {
        let (terrain, ink) = (self.terrain, Colour::hex(INK).0);
        for placed in self.level.props.iter().filter(|placed| terrain.is_within_rim(placed.at.xz())) {
            let prop = placed.prop;
            let Some(crown) = crown_of(prop) else { continue };
            let centre = (self.corner - placed.at.xz()) / self.grain;
            let radius = (prop.shade * placed.scale.x * 0.6).min(5.0) / self.grain;
            self.dot(centre + radius * 0.4, radius, ink, 0.4);
            self.dot(centre, radius, crown, 0.9);
        }
    }

    fn dot(&mut self, centre: Vec2, radius: f32, colour: Vec3, opacity: f32) {
        for pixel in grid((centre - radius - 0.5).as_ivec2(), (centre + radius + 0.5).as_ivec2()) {
            let cover = (radius + 0.5 - centre.distance(pixel.as_vec2() + 0.5)).clamp(0.0, 1.0);
            self.dab(pixel, colour, cover * opacity);
        }
    }

    fn ink_rim(&mut self) {
        let ink = Colour::hex(INK).0;
        for pixel in self.pixels() {
            let is_inside = |step| self.terrain.is_within_rim(self.place_of(pixel + step));
            let here = is_inside(IVec2::ZERO);
            if IVec2::AXES.into_iter().any(|step| is_inside(step) != here) {
                self.dot(pixel.as_vec2() + 1.0, 1.3, ink, 0.6);
            }
        }
    }
}

fn depth_at(ground: Vec3, waters: &[Volume]) -> Option<f32> {
    let over = waters.iter().filter(|water| water.top() > ground.y && water.contains(ground.with_y(water.centre.y)));
    over.map(|water| water.top() - ground.y).reduce(f32::max)
}

fn crown_of(prop: &Prop) -> Option<Vec3> {
    let crown = prop.parts.iter().filter(|_| prop.shade >= TREE_SHADE).find(|part| part.foliage)?;
    Some(crown.colour.0.lerp(crown.top.unwrap_or(crown.colour).0, 0.3))
}

/// By a table, since a power for each channel would take as long as all the painting.
fn to_srgb(colours: &[Vec3]) -> Vec<[u8; 4]> {
    const STEPS: u16 = 2048;
    let encode =
        |linear: f32| if linear < 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    let table: Vec<_> =
        (0..=STEPS).map(|step| (encode(f32::from(step) / f32::from(STEPS)) * 255.0).round() as u8).collect();
    let byte = |linear: f32| table[(linear.min(1.0) * f32::from(STEPS) + 0.5) as usize];
    colours.iter().map(|colour| [byte(colour.x), byte(colour.y), byte(colour.z), u8::MAX]).collect()
}
