//! Meshes blocks and the sides of rooms, as grids whose vertices hold their light. The shader paints the bricks on them.

use glam::{Vec2, Vec3};
use level::{Masonry, Slab, Volume, terrain::grid};

use crate::{MeshData, Vertex, masonry, occlusion::Surroundings};

const MOST_CELLS_A_SIDE: f32 = 64.0;
/// Less stands against a wall or under a ceiling than on a floor, so their cells are this much larger.
const WALL_CELLS: f32 = 1.5;

/// In the world's space.
#[derive(Debug, Default)]
pub struct SlabMeshes {
    /// For a material with a pattern. A vertex's colour is as [`Surroundings::at`] gives it, and `extra` is its place in
    /// the pattern, in metres.
    pub patterned: MeshData,
    /// With colours of its own.
    pub painted: MeshData,
}

impl SlabMeshes {
    pub fn append(&mut self, other: Self) {
        self.patterned.append(other.patterned);
        self.painted.append(other.painted);
    }
}

#[derive(Clone, Copy)]
pub struct Mason<'a> {
    pub style: Masonry,
    /// Metres between the vertices of a floor.
    pub cell: f32,
    pub surroundings: &'a Surroundings,
}

impl Mason<'_> {
    pub fn dress(&self, slab: &Slab) -> SlabMeshes {
        self.dress_sides(slab, true)
    }

    /// The sides of a room's wall or ceiling that [`Self::dress`] leaves out.
    pub fn dress_outside(&self, slab: &Slab) -> SlabMeshes {
        self.dress_sides(slab, false)
    }

    fn dress_sides(&self, slab: &Slab, is_inside: bool) -> SlabMeshes {
        let look = masonry::look(slab.material, self.style);
        let room = slab.seen_from.filter(|_| is_inside);
        let mut meshes = SlabMeshes::default();
        for mut face in Face::all_of(slab, is_inside) {
            let light = |vertex: &Vertex| self.surroundings.at(vertex.position, vertex.normal, room);
            let paint = |vertex: Vertex, colour: Vec3| Vertex {
                colour: (colour * (0.2 + 0.8 * light(&vertex).w)).extend(look.opacity.unwrap_or(0.0)),
                extra: Vec2::ZERO,
                ..vertex
            };
            if let Some(border) = look.border.filter(|_| face.normal().y > 0.5) {
                let outer = face;
                face.extent -= 2.0 * (face.extent.min_element() * 0.08).min(0.12);
                meshes.painted.append(outer.frame_round(&face).painted(|vertex| paint(vertex, border.0)));
            }
            let is_a_floor = face.normal().y > 0.7;
            let sheet = face.sheet(if is_a_floor { self.cell } else { self.cell * WALL_CELLS });
            let Some(pattern) = &look.pattern else {
                meshes.painted.append(sheet.painted(|vertex| paint(vertex, look.colour_at(vertex.position))));
                continue;
            };
            let turn = if pattern.diagonal && is_a_floor { Vec2::ONE.normalize() } else { Vec2::X };
            let lit = |vertex: Vertex| Vertex { colour: light(&vertex), extra: turn.rotate(vertex.extra), ..vertex };
            meshes.patterned.append(sheet.painted(lit));
        }
        meshes
    }
}

/// In the world's space.
#[derive(Clone, Copy)]
struct Face {
    middle: Vec3,
    right: Vec3,
    up: Vec3,
    extent: Vec2,
    /// Where its middle lies in the pattern.
    pattern_at_middle: Vec2,
}

impl Face {
    /// Those of a block, or those of a room's slab that face in or out.
    fn all_of(slab: &Slab, is_inside: bool) -> impl Iterator<Item = Self> {
        let Volume { centre, size, rotation } = slab.volume;
        let normals = [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z].into_iter();
        // The sides of its doorways count as the inside of a room.
        let faces_in =
            move |room: Volume, normal: Vec3| room.grown(0.15).contains(centre + normal * (size / 2.0 + 0.04));
        let wanted = normals.filter(move |it| slab.seen_from.is_none_or(|room| faces_in(room, *it) == is_inside));
        wanted.map(move |normal| {
            // The pieces of a room's wall share one pattern, so that courses run on past a doorway.
            let whole = slab.seen_from.unwrap_or(slab.volume);
            let floorwise = if whole.size.x > whole.size.z { Vec3::X } else { Vec3::Z };
            let right = if normal.y == 0.0 { Vec3::Y.cross(normal) } else { floorwise };
            let up = normal.cross(right);
            let on_face = |vector: Vec3| Vec2::new(vector.dot(right), vector.dot(up));
            Self {
                middle: centre + rotation * (normal * size / 2.0),
                right: rotation * right,
                up: rotation * up,
                extent: on_face(size).abs(),
                pattern_at_middle: on_face(centre - whole.centre) + on_face(whole.size).abs() / 2.0,
            }
        })
    }

    fn normal(&self) -> Vec3 {
        self.right.cross(self.up).normalize()
    }

    /// `share` runs from 0 to 1 along each side.
    fn vertex(&self, share: Vec2) -> Vertex {
        let offset = (share - 0.5) * self.extent;
        let position = self.middle + self.right * offset.x + self.up * offset.y;
        Vertex { extra: self.pattern_at_middle + offset, ..Vertex::new(position, self.normal()) }
    }

    fn sheet(&self, cell: f32) -> MeshData {
        let cells = (self.extent / cell).round().clamp(Vec2::ONE, Vec2::splat(MOST_CELLS_A_SIDE));
        let vertices = grid(glam::IVec2::ZERO, cells.as_ivec2()).map(|point| self.vertex(point.as_vec2() / cells));
        MeshData::sheet(cells.x as usize + 1, vertices.collect())
    }

    fn frame_round(&self, inner: &Self) -> MeshData {
        let round = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y, Vec2::ZERO];
        MeshData::sheet(5, [self, inner].into_iter().flat_map(|face| round.map(|it| face.vertex(it))).collect())
    }
}
