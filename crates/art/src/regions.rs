//! The look of each region of `content/regions.toml`, which says what each field is.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2, Vec3};
use level::{
    Colour,
    content::{self, Reloadable},
    land::Land,
    terrain::{Terrain, grid},
};
use serde::Deserialize;

use crate::{Blend, blend::blend_fields, specks::Specks};

pub fn all() -> &'static BTreeMap<String, Region> {
    static REGIONS: Reloadable<BTreeMap<String, Region>> = Reloadable::new(|| content::parse("regions.toml"));
    &REGIONS
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    pub title: String,
    pub map: Colour,
    #[serde(default)]
    pub soil: Soil,
    #[serde(default)]
    pub air: Air,
    #[serde(default)]
    pub specks: Vec<Specks>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Soil {
    pub grass: [Colour; 3],
    pub grass_height: f32,
    pub rock: Colour,
    pub earth: Colour,
    pub sand: Colour,
    pub path: Colour,
    pub flowers: [Colour; 2],
    pub stony: f32,
    pub bare: f32,
    pub beach: f32,
}
blend_fields!(Soil: grass, grass_height, rock, earth, sand, path, flowers, stony, bare, beach);

/// That of land in no region.
impl Default for Soil {
    fn default() -> Self {
        let [rock, earth, sand, path] = [0xa6a3b3, 0xb08a5a, 0xe6c88a, 0xe9c284].map(Colour::hex);
        let grass = [0x6fae4a, 0xa9cc55, 0x4f9a52].map(Colour::hex);
        let flowers = [0xfffdf2, 0xffd633].map(Colour::hex);
        Self { grass, grass_height: 1.0, rock, earth, sand, path, flowers, stony: 0.0, bare: 0.0, beach: 0.2 }
    }
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Air {
    pub light: Vec3,
    pub shade: Vec3,
    pub haze: Vec3,
    pub sky: Vec3,
    pub clearness: f32,
    pub dusk: f32,
    pub wind: f32,
    pub song: f32,
}
blend_fields!(Air: light, shade, haze, sky, clearness, dusk, wind, song);

impl Default for Air {
    fn default() -> Self {
        let [light, shade, haze, sky] = [Vec3::ONE; 4];
        Self { light, shade, haze, sky, clearness: 1.0, dusk: 0.0, wind: 1.0, song: 1.0 }
    }
}

/// Something that each region has, spread over a terrain like wet paint, so that it runs together at the borders.
pub struct Wash<T> {
    origin: Vec2,
    last: IVec2,
    values: Vec<T>,
}

impl<T: Blend> Wash<T> {
    /// Metres between its points. A border is about three times as wide.
    const SPACING: f32 = 6.0;

    pub fn new(land: &Land, terrain: &Terrain, of: impl Fn(&Region) -> T, elsewhere: T) -> Self {
        let (origin, last) = (terrain.origin, (terrain.cells.as_vec2() / Self::SPACING).ceil().as_ivec2());
        let region_at = |point: IVec2| land.region_at(origin + point.as_vec2() * Self::SPACING);
        let values = grid(IVec2::ZERO, last).map(|point| region_at(point).map_or(elsewhere, |name| of(&all()[name])));
        let sharp = Self { origin, last, values: values.collect() };
        let blurred = |point: IVec2| T::mean(grid(point - 1, point + 1).map(|near| (sharp.value(near), 1.0)));
        Self { origin, last, values: grid(IVec2::ZERO, last).filter_map(blurred).collect() }
    }

    fn value(&self, point: IVec2) -> T {
        let point = point.clamp(IVec2::ZERO, self.last);
        self.values[(point.y * (self.last.x + 1) + point.x) as usize]
    }

    pub fn at(&self, at: Vec2) -> T {
        let local = ((at - self.origin) / Self::SPACING).max(Vec2::ZERO);
        let cell = local.as_ivec2();
        let within = local - cell.as_vec2();
        let row = |start: IVec2| self.value(start).blend(self.value(start + IVec2::X), within.x);
        row(cell).blend(row(cell + IVec2::Y), within.y)
    }
}
