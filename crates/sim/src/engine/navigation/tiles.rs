//! Bakes the mesh tile by tile, outwards from the creatures for as far as they can walk, and stitches the tiles together.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use level::Level;
use rayon::prelude::*;

use super::{
    Gate, NavMesh,
    bake::{self, Baker, Border, TILE},
    polygon::Link,
};
use crate::engine::{all_in, tuning::MOTION};

/// A tile's side in metres.
pub(super) const SIDE: f32 = TILE as f32 * bake::CELL;
/// Enough for a square of 560 m. It bounds the time that loading takes.
const MOST_TILES: usize = 1_600;

/// The part of the level, seen from above, in which a creature may want to walk.
#[derive(Debug, Clone, Copy)]
pub(crate) struct WalkingArea {
    min: Vec2,
    max: Vec2,
}

impl WalkingArea {
    /// Holds where it starts and where it goes, and `range` metres all round.
    pub fn around(start: Vec3, elsewhere: &[Vec3], range: f32) -> Self {
        let (min, max) = elsewhere.iter().fold((start, start), |(min, max), at| (min.min(*at), max.max(*at)));
        Self { min: min.xz() - range, max: max.xz() + range }
    }

    fn reaches(&self, tile: Key) -> bool {
        (middle(tile).clamp(self.min, self.max) - middle(tile)).abs().max_element() < SIDE / 2.0
    }
}

/// A tile's place in the grid, in a form that sorts.
type Key = [i32; 2];

impl NavMesh {
    /// Covers what can be walked to from any of `starts` with every gate open, within any area.
    pub fn bake(world: &mut World, level: &Level, starts: &[Vec3], areas: &[WalkingArea]) -> Self {
        let (gates, boxes): (Vec<_>, _) =
            all_in::<(Entity, &Gate), ()>(world).into_iter().map(|(entity, gate)| ((entity, false), gate.0)).unzip();
        let still = level.things.iter().filter(|thing| thing.kind.worked_by().is_empty());
        let pools = still.filter(|thing| matches!(thing.kind, level::Kind::Water(_))).map(level::Thing::volume);
        let depths = pools.filter_map(|pool| pool.below(MOTION.swim_depth)).collect();
        let moves = |entity: Entity| world.entity(entity).contains::<Gate>();
        let baker = Baker { physics: world.resource(), moves: &moves, gates: boxes, depths };

        let mut stitcher = Stitcher { mesh: Self { gates, ..Self::default() }, borders: BTreeMap::new() };
        let in_range = |key: &Key| areas.iter().any(|area| area.reaches(*key));
        let mut wanted: BTreeSet<Key> = starts.iter().map(|start| bake::tile_at(start.xz()).into()).collect();
        let mut seeds = None;
        while !wanted.is_empty() {
            let keys: Vec<_> = wanted.into_iter().take(MOST_TILES - stitcher.borders.len()).collect();
            let baked: Vec<_> = keys.par_iter().map(|key| baker.bake((*key).into())).collect();
            keys.into_iter().zip(baked).for_each(|(key, tile)| stitcher.add(key, tile));
            let start_in = |start: &Vec3| Some(stitcher.mesh.nearest(*start, |_| true)?.0.polygon);
            let seeds = seeds.get_or_insert_with(|| starts.iter().filter_map(start_in).collect::<Vec<_>>());
            wanted = stitcher
                .missing(seeds)
                .into_iter()
                .filter(|key| stitcher.borders.len() < MOST_TILES && in_range(key))
                .collect();
        }
        stitcher.mesh.number_islands();
        stitcher.mesh
    }
}

fn middle(key: Key) -> Vec2 {
    bake::corner_at(IVec2::from(key) * TILE + TILE / 2)
}

/// The mesh while it is put together.
struct Stitcher {
    mesh: NavMesh,
    /// Those of each tile that has been baked.
    borders: BTreeMap<Key, Vec<Border>>,
}

impl Stitcher {
    fn add(&mut self, key: Key, bake::Tile { mut polygons, mut borders }: bake::Tile) {
        let first = self.mesh.polygons.len() as u32;
        polygons.iter_mut().flat_map(|polygon| &mut polygon.links).for_each(|link| link.to += first);
        borders.iter_mut().for_each(|border| border.polygon += first);
        self.mesh.polygons.extend(polygons);
        self.mesh.tiles.push((middle(key), (first..self.mesh.polygons.len() as u32).collect()));

        for ours in &borders {
            let beyond = self.borders.get(&(IVec2::from(key) + ours.outwards).to_array()).into_iter().flatten();
            for (theirs, [left, right]) in beyond.filter_map(|theirs| Some((theirs, ours.shared_with(theirs)?))) {
                self.mesh.polygons[ours.polygon as usize].links.push(Link { to: theirs.polygon, ends: [left, right] });
                self.mesh.polygons[theirs.polygon as usize].links.push(Link { to: ours.polygon, ends: [right, left] });
            }
        }
        self.borders.insert(key, borders);
    }

    /// The tiles that are not baked, and that a walk from these polygons would lead into.
    fn missing(&self, seeds: &[u32]) -> BTreeSet<Key> {
        let mut reached = vec![false; self.mesh.polygons.len()];
        let mut shore = seeds.to_vec();
        while let Some(index) = shore.pop() {
            if !std::mem::replace(&mut reached[index as usize], true) {
                shore.extend(self.mesh.polygon(index).links.iter().map(|link| link.to));
            }
        }
        let beyond = self.borders.iter().flat_map(|(key, borders)| {
            let reached = borders.iter().filter(|border| reached[border.polygon as usize]);
            reached.map(|border| (IVec2::from(*key) + border.outwards).to_array())
        });
        beyond.filter(|key| !self.borders.contains_key(key)).collect()
    }
}
