//! The terrain, in tiles that are larger and coarser the further they are from the camera, and the grass round it.

use art::meadow::{Litter, Meadow, PATCH};
use bevy::{math::Affine3A, platform::collections::HashMap, prelude::*};
use game::Screen;
use level::terrain::{Terrain, grid};
use rayon::prelude::*;

use crate::{
    Show, Viewpoint,
    environment::{CurrentEnvironment, Environment, is_living},
    materials::Finish,
    meshes::SceneBuilder,
    scene::Preparer,
};

/// The side of the smallest tile, in metres.
const SQUARE: i32 = 16;
/// Of grass, on all cores.
const PATCHES_AT_A_TIME: usize = 4;
/// The painted shade of a living level with shadow maps, which is all that darkens a wood beyond their reach.
const FOREST_GLOOM: f32 = 0.4;

/// Metres.
const EDITED_REACH: f32 = 45.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, sow_meadow.in_set(Show::Prepare));
    app.add_systems(Update, (lay_tiles, grow_grass).in_set(Show::Animate));
}

#[derive(Resource)]
struct Ground {
    meadow: Meadow,
    tiles: HashMap<Tile, Entity>,
    /// Where the camera was when they were last laid.
    laid_from: Option<Vec3>,
    /// Each with what the season had strewn when it was made.
    patches: HashMap<IVec2, (Entity, Litter)>,
}

/// A square of the terrain's grid, with a vertex at every `stride`th point.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tile {
    from: IVec2,
    side: i32,
    stride: i32,
}

/// Divides a terrain into tiles for one place of the camera.
struct Quadtree<'a> {
    terrain: &'a Terrain,
    eye: Vec3,
    fine_reach: f32,
    /// The least stride beyond that reach.
    coarse_stride: i32,
    /// The most cells along a tile that is not of the smallest size.
    far_cells: i32,
}

impl Quadtree<'_> {
    fn divide(&self, from: IVec2, side: i32, tiles: &mut Vec<Tile>) {
        if from.cmpge(self.terrain.cells).any() {
            return;
        }
        let [min, max] = [from, (from + side).min(self.terrain.cells)].map(|it| self.terrain.origin + it.as_vec2());
        let gap = self.eye.xz().distance(self.eye.xz().clamp(min, max));
        if side > SQUARE && gap < (self.fine_reach - SQUARE as f32 / 2.0) * (side / SQUARE / 2) as f32 {
            grid(IVec2::ZERO, IVec2::ONE).for_each(|quarter| self.divide(from + quarter * side / 2, side / 2, tiles));
        } else {
            let is_fine = side == SQUARE && self.terrain.ground(min.midpoint(max)).distance(self.eye) < self.fine_reach;
            tiles.push(Tile {
                from,
                side,
                stride: if is_fine { 1 } else { self.coarse_stride.max(side / self.far_cells) },
            });
        }
    }
}

fn sow_meadow(mut preparer: Preparer) {
    let level = preparer.scene.level.clone();
    let painted_shade = match preparer.scene.quality().shadows {
        None => 1.0,
        Some(_) if is_living(&level) => FOREST_GLOOM,
        Some(_) => 0.0,
    };
    preparer.start(
        move || Meadow::new(level, painted_shade),
        |world, meadow| {
            world.insert_resource(Ground { meadow, tiles: HashMap::new(), laid_from: None, patches: HashMap::new() })
        },
    );
}

fn lay_tiles(
    mut builder: SceneBuilder,
    viewpoint: Res<Viewpoint>,
    screen: Res<State<Screen>>,
    mut ground: ResMut<Ground>,
) {
    let level = builder.scene.level.clone();
    let Some(terrain) = &level.terrain else { return };
    if ground.laid_from.is_some_and(|before| before.distance(viewpoint.eye) < 1.0) && !screen.is_changed() {
        return;
    }
    ground.laid_from = Some(viewpoint.eye);
    // The clear air of a living level shows more of the middle distance, and far more beyond it.
    let (coarse_stride, largest) = if is_living(&level) { (2, SQUARE * 8) } else { (4, SQUARE * 4) };
    // A maker must see each path, from far above.
    let least_reach = if screen.is_editing() { EDITED_REACH } else { 0.0 };
    let fine_reach = builder.scene.quality().fine_ground_reach.max(least_reach);
    let far_cells = if is_living(&level) { builder.scene.quality().far_ground_cells } else { SQUARE };
    let quadtree = Quadtree { terrain, eye: viewpoint.eye, fine_reach, coarse_stride, far_cells };
    let mut wanted = Vec::new();
    grid(IVec2::ZERO, terrain.cells / largest).for_each(|root| quadtree.divide(root * largest, largest, &mut wanted));

    let mut old = std::mem::take(&mut ground.tiles);
    for tile in wanted {
        let entity = old.remove(&tile).unwrap_or_else(|| {
            let to = (tile.from + tile.side).min(terrain.cells);
            // Tiles are drawn nearest first, by their origins.
            let middle = terrain.ground(terrain.origin + (tile.from + to).as_vec2() / 2.0);
            let mesh = ground.meadow.ground(terrain, tile.from, to, tile.stride);
            let mesh = mesh.transformed(Affine3A::from_translation(-middle));
            builder.mesh(mesh, Finish::Ground).insert(Transform::from_translation(middle)).id()
        });
        ground.tiles.insert(tile, entity);
    }
    old.into_values().for_each(|entity| builder.commands.entity(entity).despawn());
}

/// In steps, so that the grass is made again only a few times as a season turns.
fn litter_of(environment: &CurrentEnvironment) -> Litter {
    let stepped = |share: f32| (share * 5.0).round() / 5.0;
    (**environment).as_ref().map_or_else(Litter::default, |Environment { growth, .. }| Litter {
        flowers: stepped(growth.flowers),
        petals: stepped(growth.blossom),
        leaves: stepped(growth.leaf_fall),
        snow: stepped(growth.snow),
    })
}

fn grow_grass(
    mut builder: SceneBuilder,
    viewpoint: Res<Viewpoint>,
    environment: Res<CurrentEnvironment>,
    mut ground: ResMut<Ground>,
) {
    let (quality, litter) = (builder.scene.quality(), litter_of(&environment));
    let (eye, reach) = (viewpoint.eye.xz(), quality.grass_reach);
    let distance = |patch: IVec2| eye.distance(eye.clamp(patch.as_vec2() * PATCH, (patch + 1).as_vec2() * PATCH));
    // Patches are kept a little past their reach, so that pacing to and fro does not rebuild them.
    for (_, (entity, _)) in ground.patches.extract_if(|patch, _| distance(*patch) > reach + 1.0) {
        builder.commands.entity(entity).despawn();
    }
    let corner = |offset: f32| ((eye + offset) / PATCH).floor().as_ivec2();
    let is_missing = |patch: &IVec2| ground.patches.get(patch).is_none_or(|(_, strewn)| *strewn != litter);
    let missing = grid(corner(-reach), corner(reach)).filter(|it| distance(*it) < reach && is_missing(it));
    let mut missing: Vec<_> = missing.collect();
    missing.sort_by(|a, b| distance(*a).total_cmp(&distance(*b)));
    for nearest in missing.chunks(PATCHES_AT_A_TIME) {
        if builder.budget.is_spent() {
            break;
        }
        let sow = |patch: &IVec2| (*patch, ground.meadow.grass(*patch, quality.grass_density, litter));
        for (patch, mesh) in nearest.par_iter().map(sow).collect::<Vec<_>>() {
            let old = ground.patches.insert(patch, (builder.mesh(mesh, Finish::Grass).id(), litter));
            old.into_iter().for_each(|(entity, _)| builder.commands.entity(entity).despawn());
        }
    }
}
