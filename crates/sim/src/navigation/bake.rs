//! From triangles to walkable polygons, through `rerecast`.

use bevy_ecs::entity::Entity;
use glam::{Vec3, Vec3Swizzles};
use level::Volume;
use rerecast::{Aabb3d, AreaType, BuildContoursFlags, ConvexVolume, HeightfieldBuilder, PolygonNavmesh};

use super::{Polygon, holes};
use crate::tuning::TUNING;

/// Metres. With the climb below, these cells keep slopes of up to 49°.
const CELL: f32 = 0.11;
const CELL_HEIGHT: f32 = 0.05;
/// `rerecast` smears a triangle that ends exactly on a line of its grid over the next row, and levels are full of
/// round numbers. This shift keeps the lines off all of them.
const OFF_ROUND_NUMBERS: f32 = 0.0025;
/// A wider region gets coarser cells, so that baking stays quick.
const MOST_CELLS_A_SIDE: f32 = 900.0;
// In cells.
const CLIMB: u16 = 5;
const HEADROOM: u16 = 8;
const SMALLEST_REGION: u16 = 16;
const MERGED_REGION: u16 = 400;
const LONGEST_EDGE: u16 = 40;
const EDGE_ERROR: f32 = 1.0;
const MOST_CORNERS: u16 = 6;

/// The walkable polygons of `faces` within `bounds`. Geometry that cannot be meshed gives none, and rats there stand still.
pub(super) fn polygons(faces: &[[Vec3; 3]], bounds: (Vec3, Vec3), gates: &[(Entity, Volume)]) -> Vec<Polygon> {
    // An area is a byte, and its ends mean "blocked" and "open".
    let within = |volume: &Volume| volume.centre.clamp(bounds.0, bounds.1) == volume.centre;
    let gates: Vec<_> = gates.iter().filter(|(_, volume)| within(volume)).take(usize::from(u8::MAX) - 1).collect();
    let Some(mesh) = bake(faces, bounds, gates.iter().map(|(_, volume)| *volume)) else { return Vec::new() };

    let origin = Vec3::from(mesh.aabb.min.to_array());
    let scale = Vec3::new(mesh.cell_size, mesh.cell_height, mesh.cell_size);
    let corner = |index: u16| origin + Vec3::from(mesh.vertices[usize::from(index)].to_array().map(f32::from)) * scale;
    let neighbours = mesh.polygon_neighbors.chunks_exact(MOST_CORNERS.into());
    let polygons = mesh.polygons().zip(neighbours).zip(&mesh.areas).map(|((corners, neighbours), area)| {
        let corners: Vec<_> = corners.map(corner).collect();
        let centre = corners.iter().sum::<Vec3>() / corners.len() as f32;
        let neighbour = |index: &u16| Some(usize::from(*index)).filter(|index| *index < mesh.polygon_count());
        Polygon {
            neighbours: neighbours[..corners.len()].iter().map(neighbour).collect(),
            radius: corners.iter().map(|corner| corner.distance(centre)).fold(0.0, f32::max),
            gate: gates.get(usize::from(area.0).wrapping_sub(1)).map(|(entity, _)| *entity),
            centre,
            corners,
        }
    });
    polygons.collect()
}

fn bake(faces: &[[Vec3; 3]], (min, max): (Vec3, Vec3), gates: impl Iterator<Item = Volume>) -> Option<PolygonNavmesh> {
    let extent = Volume::around(faces.iter().flatten().copied())?.grown(1.0).bounds();
    let (min, max) = (min.max(extent.0).floor() - OFF_ROUND_NUMBERS, max.min(extent.1));
    let cell = CELL.max((max - min).xz().max_element() / MOST_CELLS_A_SIDE);
    let aabb = Aabb3d { min: min.to_array().into(), max: max.to_array().into() };
    let mut field = HeightfieldBuilder { aabb, cell_size: cell, cell_height: CELL_HEIGHT }.build().ok()?;

    let steepest = libm::cosf(TUNING.ground.steepest_slope.to_radians());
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
    field.erode_walkable_area((TUNING.rat.radius / cell).ceil() as u16);
    for (gate, area) in gates.zip(1..) {
        let gate = gate.grown(TUNING.rat.radius);
        let corners = gate.corners();
        let vertices = [0, 1, 5, 4].map(|index| corners[index].xz().to_array().into()).into();
        field.mark_convex_poly_area(&ConvexVolume {
            vertices,
            min_y: gate.bottom(),
            max_y: gate.top(),
            area: AreaType(area),
        });
    }
    field.build_distance_field();
    field.build_regions(0, SMALLEST_REGION, MERGED_REGION).ok()?;

    let mut contours = field.build_contours(EDGE_ERROR, LONGEST_EDGE, BuildContoursFlags::DEFAULT);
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
