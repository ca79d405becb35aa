//! How much the picture may cost. The values are in `content/presets.toml`.

use std::collections::BTreeMap;

use game::Preset;
use level::content::Reloadable;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Quality {
    pub most_lines: Option<u32>,
    pub multisample: bool,
    pub shadows: Option<Shadows>,
    pub mirrors: bool,
    pub lamps: usize,
    pub light_map: i32,
    pub halo_reach: f32,
    pub grass_density: f32,
    pub grass_reach: f32,
    pub fine_ground_reach: f32,
    pub far_ground_cells: i32,
    pub near_reach: f32,
    pub middle_reach: f32,
    pub far_reach: f32,
    pub furthest: f32,
    pub undergrowth_reach: f32,
    pub tree_reach: f32,
    pub forest_reach: f32,
    pub lasting_trees: f32,
    pub creature_cell: f32,
    pub creature_leeway: Option<f32>,
    #[serde(default)]
    pub coarse_probes: bool,
    pub boned_cats: usize,
    pub boned_reach: f32,
    pub rounded_cats: usize,
    pub angular_cats: usize,
    pub slab_cell: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Shadows {
    pub cascades: usize,
    pub reach: f32,
    pub map_size: usize,
}

impl Quality {
    pub fn of(preset: Preset) -> &'static Self {
        static ALL: Reloadable<BTreeMap<Preset, Quality>> = Reloadable::new(|| level::content::parse("presets.toml"));
        &ALL[&preset]
    }
}
