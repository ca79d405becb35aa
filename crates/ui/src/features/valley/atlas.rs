//! The map's two pictures: the land, and over it the colonies' colours and the blank of what has not been explored.

use std::sync::{Arc, Weak};

use bevy::prelude::*;
use game::{Background, Game, Job, OnTitle};
use level::{Level, noise, terrain::grid};
use sim::valley::{Colonies, ExploredMap, VALLEY};

use crate::{
    ShowUi,
    theme::{image_of, paint},
};

pub(crate) const LAND_PIXELS: u32 = 768;
pub(crate) const WASH_PIXELS: u32 = 256;
const PARCHMENT: [u8; 4] = [0xf0, 0xe0, 0xbe, 0xf2];
/// The opacity of a colony's colour, inside its land and along its border.
const TINT: [u8; 2] = [70, 235];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Atlas>().add_systems(Update, redraw.run_if(resource_equals(OnTitle(false))).in_set(ShowUi));
}

#[derive(Resource, Default)]
pub(crate) struct Atlas {
    pub land: Handle<Image>,
    pub wash: Handle<Image>,
    level: Weak<Level>,
    painting: Option<Job<Image>>,
    /// For each pixel of the wash, its territory, and a point near it that is jittered to give the blank a torn edge.
    pixels: Vec<(Option<usize>, Vec2)>,
    drawn: Option<(ExploredMap, Colonies)>,
}

/// Where a point is on a level's map, from 0 at the top left to 1. North is up, so +x is to the left.
pub(crate) fn on_map(level: &Level, at: Vec3) -> Option<Vec2> {
    let terrain = level.terrain.as_ref().filter(|_| level.calendar.is_some())?;
    Some(1.0 - (at.xz() - terrain.origin) / terrain.cells.as_vec2())
}

/// The x and z of a place on the map.
pub(crate) fn off_map(level: &Level, place: Vec2) -> Option<Vec2> {
    let terrain = level.terrain.as_ref()?;
    Some(terrain.origin + (1.0 - place) * terrain.cells.as_vec2())
}

/// Paints the land once for each level, and the wash whenever the chart or a border changes.
fn redraw(game: Res<Game>, background: Res<Background>, mut atlas: ResMut<Atlas>, mut images: ResMut<Assets<Image>>) {
    let (level, life) = (game.level(), game.sim().life());
    let Some(terrain) = level.terrain.as_ref().filter(|_| level.calendar.is_some()) else { return };
    if !atlas.level.ptr_eq(&Arc::downgrade(level)) {
        let pixels = grid(IVec2::ZERO, IVec2::splat(WASH_PIXELS as i32 - 1)).map(|pixel| {
            let at = terrain.origin + (1.0 - (pixel.as_vec2() + 0.5) / WASH_PIXELS as f32) * terrain.cells.as_vec2();
            let jitter = vec2(noise::flat(at / 11.0, 1), noise::flat(at / 11.0, 2)) * ExploredMap::SQUARE * 0.6;
            (level.land.territory_at(at).filter(|_| terrain.is_within_rim(at)), at + jitter)
        });
        let land = level.clone();
        *atlas = Atlas {
            land: images.reserve_handle(),
            painting: Some(
                background
                    .start(async move { image_of(UVec2::splat(LAND_PIXELS), art::chart::paint(&land, LAND_PIXELS)) }),
            ),
            wash: images.reserve_handle(),
            level: Arc::downgrade(level),
            pixels: pixels.collect(),
            drawn: None,
        };
    }
    // Only a new picture counts as a change.
    if let Some(land) = atlas.bypass_change_detection().painting.as_mut().and_then(Job::poll) {
        atlas.painting = None;
        images.insert(&atlas.land, land).expect("the atlas holds its handle");
    }
    if atlas.drawn.as_ref().is_none_or(|(chart, colonies)| *chart != life.explored_map || *colonies != life.colonies) {
        atlas.drawn = Some((life.explored_map.clone(), life.colonies.clone()));
        let wash = image_of(UVec2::splat(WASH_PIXELS), atlas.wash_over(level, &life.explored_map, &life.colonies));
        images.insert(&atlas.wash, wash).expect("the atlas holds its handle");
    }
}

impl Atlas {
    /// Borders show through the blank, as hearsay.
    fn wash_over(&self, level: &Level, chart: &ExploredMap, colonies: &Colonies) -> Vec<[u8; 4]> {
        let colour = |territory| {
            Some(paint(VALLEY.colonies[colonies.holder(territory, level)?].colour).to_srgba().to_u8_array())
        };
        let colours: Vec<_> = (0..level.land.territories.len()).map(colour).collect();
        let holder = |index: usize| self.pixels.get(index).and_then(|(territory, _)| colours[(*territory)?]);
        let pixel = |(index, (territory, at)): (usize, &(Option<usize>, Vec2))| {
            let around =
                [1, WASH_PIXELS as usize].into_iter().flat_map(|step| [index + step, index.saturating_sub(step)]);
            let is_blank = territory.is_some() && !chart.shows(*at);
            match holder(index) {
                Some([red, green, blue, _]) if around.map(holder).any(|it| it != holder(index)) => {
                    [red, green, blue, TINT[1]]
                }
                Some(colour) if is_blank => [0, 1, 2, 3].map(|it| PARCHMENT[it] / 4 * 3 + colour[it] / 4),
                Some([red, green, blue, _]) => [red, green, blue, TINT[0]],
                None if is_blank => PARCHMENT,
                None => [PARCHMENT[0], PARCHMENT[1], PARCHMENT[2], 0],
            }
        };
        self.pixels.iter().enumerate().map(pixel).collect()
    }
}
