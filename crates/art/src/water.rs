//! The surface of wide water that lies in a terrain. Only what is wet is meshed, and only the shallows finely.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use level::{
    Volume,
    terrain::{Terrain, grid},
};

use crate::{MeshData, Vertex};

/// The sides of a tile and of a block, in cells of about a metre.
const TILE: i32 = 48;
const BLOCK: i32 = 4;
/// Metres of depth beyond which water looks the same.
const DEEP: f32 = 0.7;

/// A square of the surface, as seen from near and from far. `extra.x` is the depth.
pub struct Tile {
    /// The meshes are measured from this point, whose height is 0.
    pub middle: Vec3,
    pub fine: MeshData,
    pub coarse: MeshData,
}

pub fn tiles(water: &Volume, terrain: &Terrain) -> Vec<Tile> {
    let cells = water.size.xz().ceil().as_ivec2();
    let place = |point: IVec2| {
        let across = point.min(cells).as_vec2() / cells.as_vec2() - 0.5;
        water.centre + water.rotation * (water.size * Vec3::new(across.x, 0.5, across.y))
    };
    let depth = |point: IVec2| water.top() - terrain.height(place(point).xz());
    let tile = |first: IVec2| {
        let middle = place(first + TILE / 2).with_y(0.0);
        let add_if_wet = |mesh: &mut MeshData, corner: IVec2, side: i32| {
            // In this order, a square is split along the same diagonal as the terrain's.
            let corners = [IVec2::X, IVec2::ZERO, IVec2::Y, IVec2::ONE].map(|step| corner + step * side);
            let vertices =
                corners.map(|it| Vertex { extra: Vec2::X * depth(it), ..Vertex::new(place(it) - middle, Vec3::Y) });
            if vertices.iter().any(|vertex| vertex.extra.x > 0.0) {
                mesh.fan(vertices);
            }
        };
        let (mut fine, mut coarse) = (MeshData::default(), MeshData::default());
        let blocks = grid(IVec2::ZERO, IVec2::splat(TILE / BLOCK - 1)).map(|block| first + block * BLOCK);
        for block in blocks.filter(|block| block.cmplt(cells).all()) {
            add_if_wet(&mut coarse, block, BLOCK);
            if grid(block, block + BLOCK).all(|point| depth(point) > DEEP) {
                add_if_wet(&mut fine, block, BLOCK);
            } else if grid(block, block + BLOCK).any(|point| depth(point) > 0.0) {
                grid(block, block + BLOCK - 1).for_each(|cell| add_if_wet(&mut fine, cell, 1));
            }
        }
        Tile { middle, fine, coarse }
    };
    grid(IVec2::ZERO, (cells - 1) / TILE).map(|at| tile(at * TILE)).filter(|tile| !tile.fine.is_empty()).collect()
}
