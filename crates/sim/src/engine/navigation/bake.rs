//! From the triangles of one tile to its walkable polygons, through `rerecast`.

use bevy_ecs::prelude::*;
use glam::{IVec2, IVec3, Vec2, Vec3, Vec3Swizzles};
use level::{Volume, limits::WORLD_METRES};
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, CompactHeightfield, ConvexVolume, HeightfieldBuilder, PolygonNavmesh,
    RegionId, RegionVertexId,
};

use super::{
    holes,
    polygon::{Link, Polygon, edges},
};
use crate::engine::{
    physics::{Against, Physics},
    tuning::MOTION,
};

/// Metres. With the climb below, these cells keep slopes of up to 49°.
pub(super) const CELL: f32 = 0.11;
const CELL_HEIGHT: f32 = 0.05;
/// `rerecast` smears a triangle that ends exactly on a line of its grid over the next row, and levels are full of
/// round numbers. This shift keeps the lines off all of them.
const OFF_ROUND_NUMBERS: f32 = 0.0025;
// In cells.
pub(super) const TILE: i32 = 128;
/// What a tile sees of its neighbours, so that the walls there narrow its ground as they do theirs.
const MARGIN: i32 = 6;
const CLIMB: u16 = 5;
const HEADROOM: u16 = 9;
const SMALLEST_REGION: u16 = 16;
const MERGED_REGION: u16 = 400;
const LONGEST_EDGE: u16 = 64;
const EDGE_ERROR: f32 = 1.0;
const MOST_CORNERS: u16 = 6;

/// Where a line of the grid crosses another. The level's origin is in the middle of a tile, so that a small level is one.
pub(super) fn corner_at(cell: IVec2) -> Vec2 {
    (cell - TILE / 2).as_vec2() * CELL - OFF_ROUND_NUMBERS
}

pub(super) fn tile_at(point: Vec2) -> IVec2 {
    ((point + OFF_ROUND_NUMBERS) / (CELL * TILE as f32) + 0.5).floor().as_ivec2()
}

/// All that the tiles of a level are baked from.
pub(super) struct Baker<'a> {
    pub physics: &'a Physics,
    /// Whether a solid is a gate's, and so no part of the ground.
    pub moves: &'a (dyn Fn(Entity) -> bool + Sync),
    pub gates: Vec<Volume>,
    /// Water that is too deep to wade.
    pub depths: Vec<Volume>,
}

#[derive(Default)]
pub(super) struct Tile {
    pub polygons: Vec<Polygon>,
    pub borders: Vec<Border>,
}

/// An edge of a polygon that lies on the edge of its tile.
pub(super) struct Border {
    pub polygon: u32,
    /// Towards the next tile.
    pub outwards: IVec2,
    /// In cells of the whole grid, the left and the right one.
    ends: [IVec2; 2],
    /// That of the ground in each cell along it. A long edge's own heights would not tell a hillside from a storey.
    heights: Vec<Option<f32>>,
}

impl Border {
    /// The left and the right end of the stretch by which it leads into a border of the next tile.
    pub fn shared_with(&self, theirs: &Self) -> Option<[Vec2; 2]> {
        let along = -self.outwards.perp();
        let [their_left, their_right] = theirs.ends.map(|end| (end - self.ends[0]).dot(along));
        let (left, right) = (their_right.max(0), their_left.min(self.heights.len() as i32));
        let is_step = |cell: i32| {
            let heights = self.heights[cell as usize].zip(theirs.heights[(their_left - 1 - cell) as usize]);
            heights.is_some_and(|(ours, theirs)| (ours - theirs).abs() < (f32::from(CLIMB) + 0.5) * CELL_HEIGHT)
        };
        (theirs.outwards == -self.outwards && (left..right).any(is_step))
            .then(|| [left, right].map(|cells| corner_at(self.ends[0] + along * cells)))
    }
}

impl Baker<'_> {
    /// A tile that cannot be meshed has no polygons, and whoever is there stands still.
    pub fn bake(&self, tile: IVec2) -> Tile {
        let [min, max] = [tile * TILE - MARGIN, (tile + 1) * TILE + MARGIN].map(corner_at);
        let bounds = (Vec3::new(min.x, -WORLD_METRES, min.y), Vec3::new(max.x, WORLD_METRES, max.y));
        let reaches_in = |volume: &Volume| {
            let (low, high) = volume.grown(MOTION.walker_radius).bounds();
            low.cmple(bounds.1).all() && bounds.0.cmple(high).all()
        };
        // An area is a byte, and its ends mean "blocked" and "open".
        let gates = (0..self.gates.len()).filter(|gate| reaches_in(&self.gates[*gate])).take(usize::from(u8::MAX) - 1);
        let gates: Vec<_> = gates.collect();

        let Some(mut field) = walkable(&self.physics.faces_within(bounds, self.moves), bounds) else {
            return Tile::default();
        };
        for depth in self.depths.iter().filter(|depth| reaches_in(depth)) {
            mark(&mut field, *depth, AreaType::NOT_WALKABLE);
        }
        for (gate, area) in gates.iter().zip(1..) {
            mark(&mut field, self.gates[*gate].grown(MOTION.walker_radius), AreaType(area));
        }
        mesh(&mut field).map(|mesh| self.read(&mesh, &field, tile * TILE, &gates)).unwrap_or_default()
    }

    /// `origin` is the tile's first cell.
    fn read(&self, mesh: &PolygonNavmesh, field: &CompactHeightfield, origin: IVec2, gates: &[usize]) -> Tile {
        let metres = |cells: u16| field.aabb.min.y + f32::from(cells) * CELL_HEIGHT;
        let cell = |vertex: u16| IVec3::from(mesh.vertices[usize::from(vertex)].to_array().map(i32::from)).xz();
        let levels = levels(field);
        let mut tile = Tile::default();
        for (index, vertices) in mesh.polygons().enumerate() {
            let (vertices, region): (Vec<_>, _) = (vertices.collect(), mesh.regions[index]);
            let corners = vertices.iter().map(|vertex| {
                let at = corner_at(origin + cell(*vertex));
                Vec3::new(at.x, metres(mesh.vertices[usize::from(*vertex)].y), at.y)
            });
            let gate = gates.get(usize::from(mesh.areas[index].0).wrapping_sub(1)).copied();
            let mut polygon = Polygon::new(corners.collect(), gate);
            polygon.level = levels.get(usize::from(region.bits())).copied().flatten().and_then(|level| {
                let above = polygon.centre().with_y(metres(level) + CELL_HEIGHT);
                let hit = self.physics.ray(above, Vec3::NEG_Y, 3.0 * CELL_HEIGHT, Against::Fixed)?;
                // A ray that starts in a shut door says nothing of the floor.
                (hit.distance > 0.0).then_some(hit.point.y)
            });

            let neighbours = &mesh.polygon_neighbors[index * usize::from(MOST_CORNERS)..];
            for (ends, to) in edges(&vertices).map(|ends| ends.map(cell)).zip(neighbours) {
                let (along, length) = ((ends[1] - ends[0]).signum(), (ends[1] - ends[0]).abs().max_element());
                let on_edge = |axis: usize| ends[0][axis] == ends[1][axis] && ends[0][axis] % TILE == 0;
                if usize::from(*to) < mesh.polygon_count() {
                    polygon.links.push(Link { to: u32::from(*to), ends: ends.map(|end| corner_at(origin + end)) });
                } else if on_edge(0) || on_edge(1) {
                    let height = |step: i32| {
                        let inside = (ends[0] + along * step + along.min(IVec2::ZERO)).min(IVec2::splat(TILE - 1));
                        height_in(field, inside + MARGIN, region).map(metres)
                    };
                    let (ends, heights) = (ends.map(|end| origin + end), (0..length).map(height).collect());
                    tile.borders.push(Border { polygon: index as u32, outwards: along.perp(), ends, heights });
                }
            }
            tile.polygons.push(polygon);
        }
        tile
    }
}

/// The cells on which a cat's middle can be.
fn walkable(faces: &[[Vec3; 3]], (min, max): (Vec3, Vec3)) -> Option<CompactHeightfield> {
    let extent = Volume::around(faces.iter().flatten().copied())?.grown(1.0);
    let (min, max) = (min.with_y(extent.bottom().floor() - OFF_ROUND_NUMBERS), max.with_y(extent.top()));
    let aabb = Aabb3d { min: min.to_array().into(), max: max.to_array().into() };
    let mut field = HeightfieldBuilder { aabb, cell_size: CELL, cell_height: CELL_HEIGHT }.build().ok()?;

    let steepest = libm::cosf(MOTION.steepest_slope.to_radians());
    for [a, b, c] in faces {
        // Scenery is solid from both sides, so a floor may be wound either way.
        let walkable = (b - a).cross(c - a).normalize_or_zero().y.abs() >= steepest;
        let area = if walkable { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
        field.rasterize_triangle([a, b, c].map(|corner| corner.to_array().into()), area, 1).ok()?;
    }
    field.filter_low_hanging_walkable_obstacles(CLIMB);
    field.filter_ledge_spans(HEADROOM, CLIMB);
    field.filter_walkable_low_height_spans(HEADROOM);

    let mut field = field.into_compact(HEADROOM, CLIMB).ok()?;
    field.erode_walkable_area((MOTION.walker_radius / CELL).round() as u16);
    Some(field)
}

fn mark(field: &mut CompactHeightfield, volume: Volume, area: AreaType) {
    let corners = volume.corners();
    let vertices = [0, 1, 5, 4].map(|index| corners[index].xz().to_array().into()).into();
    field.mark_convex_poly_area(&ConvexVolume { vertices, min_y: volume.bottom(), max_y: volume.top(), area });
}

fn mesh(field: &mut CompactHeightfield) -> Option<PolygonNavmesh> {
    field.build_distance_field();
    field.build_regions(MARGIN as u16, SMALLEST_REGION, MERGED_REGION).ok()?;
    let mut contours = field.build_contours(EDGE_ERROR, LONGEST_EDGE, BuildContoursFlags::DEFAULT);
    // `rerecast` can loop for ever as it removes the vertices with this mark, and our stitching does not mind them.
    for (_, marks) in contours.contours.iter_mut().flat_map(|contour| &mut contour.vertices) {
        *marks &= !RegionVertexId::BORDER_VERTEX.bits();
    }
    holes::bridge(&mut contours.contours);
    // One outline that crosses itself would fail the whole mesh, so each is tried alone first.
    let outlines = std::mem::take(&mut contours.contours);
    let sound = |outline: &rerecast::Contour| {
        let alone = rerecast::ContourSet { contours: vec![outline.clone()], ..contours.clone() };
        alone.into_polygon_mesh(MOST_CORNERS).is_ok()
    };
    contours.contours = outlines.into_iter().filter(sound).collect();
    contours.into_polygon_mesh(MOST_CORNERS).ok()
}

/// For each region, the height of its cells if that is the same for all.
fn levels(field: &CompactHeightfield) -> Vec<Option<u16>> {
    let mut extremes = vec![(u16::MAX, 0); usize::from(field.max_region.bits()) + 1];
    for span in &field.spans {
        if let Some((lowest, highest)) = extremes.get_mut(usize::from(span.region.bits())) {
            (*lowest, *highest) = (span.y.min(*lowest), span.y.max(*highest));
        }
    }
    extremes.into_iter().map(|(lowest, highest)| (lowest == highest).then_some(lowest)).collect()
}

fn height_in(field: &CompactHeightfield, cell: IVec2, region: RegionId) -> Option<u16> {
    let spans = &field.spans[field.get_cell_at(cell.x as u16, cell.y as u16)?.index_range()];
    spans.iter().find(|span| span.region == region).map(|span| span.y)
}
