//! Dresses boxes in planks, bricks, flagstones and panels, as `content/materials.toml` describes them.
//!
//! A tile's face lies on the box's, so that paws meet what is drawn, and its joints are sunk into the box.

use std::collections::BTreeMap;

use glam::{Affine3A, IVec3, Vec2, Vec3};
use level::{
    Colour, Material, Slab, Volume,
    content::{self, Reloadable},
    noise::{self, smoothstep},
};
use serde::Deserialize;

use crate::{MeshData, Vertex};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Look {
    /// Tiles range between the two.
    colours: [Colour; 2],
    /// The length and width of a tile on a floor, and on a wall.
    floor_tile: Vec2,
    wall_tile: Vec2,
    /// Without joints, the tiles blend into one surface.
    joint: Option<Joint>,
    /// The share of a tile by which each row is shifted.
    #[serde(default)]
    stagger: f32,
    /// The colour of a band round its top.
    border: Option<Colour>,
    opacity: Option<f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Joint {
    colour: Colour,
    width: f32,
    depth: f32,
}

static LOOKS: Reloadable<BTreeMap<Material, Look>> = Reloadable::new(|| content::parse("materials.toml"));

const MOST_TILES_A_FACE: f32 = 3_000.0;

pub fn is_see_through(material: Material) -> bool {
    LOOKS[&material].opacity.is_some()
}

/// The colour of a jointless material at a point, such as the root of a blade of grass on a block.
pub fn colour_at(material: Material, point: Vec3) -> Vec3 {
    let [dark, light] = LOOKS[&material].colours;
    dark.0.lerp(light.0, noise::solid(point * 0.45) * 0.5 + 0.5)
}

/// In the world's space. `coarseness` multiplies the size of the tiles.
pub fn dress(slab: &Slab, coarseness: f32) -> MeshData {
    dress_sides(slab, coarseness, true)
}

/// The sides of a room's wall or ceiling that [`dress`] leaves out.
pub fn dress_outside(slab: &Slab, coarseness: f32) -> MeshData {
    dress_sides(slab, coarseness, false)
}

fn dress_sides(slab: &Slab, coarseness: f32, is_inside: bool) -> MeshData {
    let Volume { centre, size, rotation } = slab.volume;
    let look = &LOOKS[&slab.material];
    let to_world = Affine3A::from_rotation_translation(rotation, centre);
    let mut mesh = MeshData::default();
    for normal in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
        let middle = normal * size / 2.0;
        // The sides of its doorways count as the inside of a room.
        let faces_in = |room: Volume| room.grown(0.15).contains(centre + middle + normal * 0.04);
        if slab.seen_from.is_some_and(|room| faces_in(room) != is_inside) {
            continue;
        }
        let lengthwise = slab.seen_from.map_or(size, |room| room.size);
        let floorwise = if lengthwise.x > lengthwise.z { Vec3::X } else { Vec3::Z };
        let right = if normal.y == 0.0 { Vec3::Y.cross(normal) } else { floorwise };
        let up = normal.cross(right);
        let extent = Vec2::new(size.dot(right.abs()), size.dot(up.abs()));
        // The pieces of a room's wall share one grid, so that courses run on past a doorway.
        let from_room = slab.seen_from.map(|room| {
            Vec2::new((centre - room.centre).dot(right), (centre - room.centre).dot(up))
                + Vec2::new(room.size.dot(right.abs()), room.size.dot(up.abs())) / 2.0
        });
        let face = Face { middle, right, up, extent, grid_at_middle: from_room.unwrap_or(extent / 2.0) };
        let tile = if normal.y == 0.0 { look.wall_tile } else { look.floor_tile } * coarseness;
        let tile = tile * (extent.element_product() / tile.element_product() / MOST_TILES_A_FACE).sqrt().max(1.0);
        face.tile(&mut mesh, tile, slab);
    }
    mesh.transformed(to_world).painted(|vertex| {
        let gloom = slab.seen_from.filter(|_| is_inside).map_or(1.0, |room| corner_light(room, vertex.position));
        Vertex { colour: (vertex.colour.truncate() * gloom).extend(look.opacity.unwrap_or(0.0)), ..vertex }
    })
}

/// Less than 1 where two sides of a room meet.
fn corner_light(room: Volume, point: Vec3) -> f32 {
    let mut to_sides = (room.size / 2.0 - (point - room.centre).abs()).to_array();
    to_sides.sort_by(f32::total_cmp);
    0.58 + 0.42 * smoothstep(-0.3, 1.5, to_sides[1])
}

struct Face {
    middle: Vec3,
    right: Vec3,
    up: Vec3,
    extent: Vec2,
    /// Where the face's middle lies on the grid of tiles.
    grid_at_middle: Vec2,
}

impl Face {
    fn normal(&self) -> Vec3 {
        self.right.cross(self.up)
    }

    fn point(&self, on_grid: Vec2) -> Vec3 {
        let offset = on_grid - self.grid_at_middle;
        self.middle + self.right * offset.x + self.up * offset.y
    }

    fn corners(&self, min: Vec2, max: Vec2) -> [Vec3; 4] {
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)].map(|corner| self.point(corner))
    }

    fn tile(&self, mesh: &mut MeshData, tile: Vec2, slab: &Slab) {
        const SLIVER: f32 = 0.002;
        let look = &LOOKS[&slab.material];
        let (mut min, mut max) = (self.grid_at_middle - self.extent / 2.0, self.grid_at_middle + self.extent / 2.0);
        if let Some(border) = look.border.filter(|_| self.normal().y > 0.0) {
            let width = (self.extent.min_element() * 0.1).min(0.16);
            self.band(mesh, self.corners(min, max), self.corners(min + width, max - width), border.0);
            (min, max) = (min + width, max - width);
        }
        for row in (min.y / tile.y).floor() as i32..(max.y / tile.y).ceil() as i32 {
            let shift = (row as f32 * look.stagger).fract().abs() * tile.x;
            for column in ((min.x + shift) / tile.x).floor() as i32..((max.x + shift) / tile.x).ceil() as i32 {
                let start = Vec2::new(column as f32 * tile.x - shift, row as f32 * tile.y);
                let (from, to) = (start.max(min), (start + tile).min(max));
                if (to - from).min_element() < SLIVER {
                    continue;
                }
                let Some(joint) = &look.joint else {
                    let colour = |corner| colour_at(slab.material, slab.volume.centre + slab.volume.rotation * corner);
                    mesh.fan(self.corners(from, to).map(|it| Vertex::new(it, self.normal()).coloured(colour(it))));
                    continue;
                };
                let seed = slab.seen_from.unwrap_or(slab.volume).centre.element_sum() as i32;
                let colour = look.colours[0].0.lerp(look.colours[1].0, noise::hash(IVec3::new(column, row, seed)));
                let inset = Vec2::splat(joint.width / 2.0).min((to - from) * 0.3);
                let face = self.corners(from + inset, to - inset);
                let sunk = self.corners(from, to).map(|corner| corner - self.normal() * joint.depth);
                let sheen = [0.92, 0.97, 1.06, 1.0];
                mesh.fan((0..4).map(|index| Vertex::new(face[index], self.normal()).coloured(colour * sheen[index])));
                self.band(mesh, sunk, face, joint.colour.0);
            }
        }
    }

    /// The frame between two rectangles.
    fn band(&self, mesh: &mut MeshData, outer: [Vec3; 4], inner: [Vec3; 4], colour: Vec3) {
        let rings = [outer, inner].into_iter().flat_map(|ring| ring.into_iter().cycle().take(5));
        mesh.append(MeshData::sheet(
            5,
            rings.map(|corner| Vertex::new(corner, self.normal()).coloured(colour)).collect(),
        ));
    }
}
