//! Meshes and paints the props of `content/props/`.

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};
use level::{
    noise::{self, smoothstep},
    props::{Part, Prop, Shape},
};

use crate::{Detail, MeshData, Vertex, shapes};

/// A prop's parts, sorted by how they are drawn.
#[derive(Debug, Default)]
pub struct PropMeshes {
    pub opaque: MeshData,
    pub foliage: MeshData,
    pub sheer: MeshData,
}

/// How one piece of a town differs from its prop.
#[derive(Debug, Clone, Copy, Default)]
pub struct Paintwork {
    /// The colour of its `dyed` parts.
    pub dye: Option<Vec3>,
    /// It has no power, so nothing of it glows.
    pub is_dark: bool,
    /// Metres. It is so far off that a part with a smaller face than this square is left out, unless it glows.
    pub least_part: f32,
}

pub fn build(prop: &Prop, detail: Detail) -> PropMeshes {
    build_with(prop, detail, Paintwork::default())
}

pub fn build_with(prop: &Prop, detail: Detail, paintwork: Paintwork) -> PropMeshes {
    let mut copies = Vec::new();
    for part in prop.parts.iter().filter(|part| !part.hidden) {
        let mut shape = match &part.shape {
            // From afar, nobody misses the edges of a blade or a frond, and they are most of its triangles.
            Shape::Prism { outline, depth }
                if is_thin(outline, *depth)
                    && (detail == Detail::Far && part.sway > 0.0 || *depth < paintwork.least_part / 2.0) =>
            {
                shapes::faces(outline, *depth)
            }
            shape => shapes::mesh(shape, detail),
        };
        let size = shape.bounds().1 - shape.bounds().0;
        if part.glow == 0.0 && (size * size.yzx()).max_element() < paintwork.least_part.powi(2) {
            continue;
        }
        if let (Shape::Lumps(_), true, Detail::Near) = (&part.shape, part.foliage, detail) {
            shape.append(leaves(&shape));
        }
        copies.extend(part.copies().map(|copy| (part, shape.clone().transformed(copy))));
    }
    let span = |mesh: &MeshData| (mesh.bounds().1 - mesh.bounds().0).max_element();
    let largest = copies.iter().map(|(_, mesh)| span(mesh)).fold(0.0, f32::max);
    let height = copies.iter().map(|(_, mesh)| mesh.bounds().1.y).fold(f32::EPSILON, f32::max);

    let mut meshes = PropMeshes::default();
    for (part, mesh) in copies {
        // From afar, trimmings are less than a pixel.
        if detail == Detail::Far && span(&mesh) < largest * 0.08 {
            continue;
        }
        let layer = match (part.sheer, part.foliage) {
            (Some(_), _) => &mut meshes.sheer,
            (None, true) => &mut meshes.foliage,
            (None, false) => &mut meshes.opaque,
        };
        let leafiness = if prop.evergreen { 0.0 } else { leafiness(part, height) };
        layer.append(paint(mesh, part, height, leafiness, paintwork));
    }
    // They are kept for as long as their level.
    for mesh in [&mut meshes.opaque, &mut meshes.foliage, &mut meshes.sheer] {
        mesh.vertices.shrink_to_fit();
        mesh.indices.shrink_to_fit();
    }
    meshes
}

fn is_thin(outline: &[Vec2], depth: f32) -> bool {
    outline.iter().any(|point| point.x.abs() > depth)
}

/// What the seasons do to a part, as `year.wgsl` reads it: at 0 nothing, at 1 it turns with them, at 2 it may blossom
/// too, and at 3 it always does. A crown that is painted red or gold wears that only in autumn.
fn leafiness(part: &Part, prop_height: f32) -> f32 {
    /// Metres. Taller trees are of the forest, and not of the orchard.
    const TALLEST_IN_BLOSSOM: f32 = 6.5;
    let Vec3 { x: red, y: green, z: blue } = part.colour.0;
    let is_green = green > red.max(blue);
    let is_crown = part.foliage && matches!(part.shape, Shape::Lumps(_));
    match () {
        () if is_crown && red > green.max(blue) => 3.0,
        () if is_crown && is_green && prop_height < TALLEST_IN_BLOSSOM => 2.0,
        () => f32::from(is_green && (part.foliage || part.sway > 0.0)),
    }
}

/// `extra` holds the sway and the leafiness.
fn paint(mesh: MeshData, part: &Part, prop_height: f32, leafiness: f32, paintwork: Paintwork) -> MeshData {
    let (min, max) = mesh.bounds();
    let top = part.top.map_or(part.colour.0, |top| top.0);
    let foot = if part.top.is_some() || part.glow > 0.0 { part.colour.0 } else { part.colour.0 * 0.8 };
    let (foot, top) =
        paintwork.dye.filter(|_| part.dyed).map_or((foot, top), |dye| (dye * 0.8, dye.lerp(Vec3::ONE, 0.12)));
    let unlit = |colour: Vec3| colour.lerp(Vec3::new(0.2, 0.21, 0.28), 0.75);
    let is_out = paintwork.is_dark && part.glow > 0.0;
    let (foot, top, glow) = if is_out { (unlit(foot), unlit(top), 0.0) } else { (foot, top, part.glow) };
    mesh.painted(|vertex| {
        let up = (vertex.position.y - min.y) / (max.y - min.y).max(f32::EPSILON);
        // Clumps of leaves are lighter where they face the sky, wherever they are in the crown.
        let lightness = if part.foliage { up * 0.7 + (vertex.normal.y * 0.5 + 0.5) * 0.3 } else { up };
        let mut colour = foot.lerp(top, lightness) * (1.0 + vertex.colour.x);
        if let Some(dusting) = part.dusting {
            let patch = vertex.normal.y + noise::solid(vertex.position * 2.5) * 0.22;
            colour = colour.lerp(dusting.0, smoothstep(0.72, 0.84, patch));
        }
        let fourth = part.sheer.map_or(glow, |opacity| opacity * up);
        let sway = part.sway * (vertex.position.y / prop_height).clamp(0.0, 1.0);
        Vertex { colour: colour.extend(fourth), extra: Vec2::new(sway, leafiness), ..vertex }
    })
}

/// Leaves that stand out of a crown and roughen its outline. Each takes the crown's normal, and a tint in `colour.x`.
fn leaves(crown: &MeshData) -> MeshData {
    const SHARE_OF_VERTICES: f32 = 0.45;
    let (min, max) = crown.bounds();
    let length = ((max - min).max_element() * 0.07).clamp(0.1, 0.3);
    let mut mesh = MeshData::default();
    for (stalk, index) in crown.vertices.iter().zip(0..) {
        let roll = |which| noise::hash(IVec3::new(index, which, 5));
        if roll(0) > SHARE_OF_VERTICES {
            continue;
        }
        let stray = Vec3::new(roll(1), roll(2) - 0.3, roll(3)) - 0.5;
        let along = (stalk.normal * 0.55 + stray.reject_from(stalk.normal).normalize_or_zero()).normalize() * length;
        let across = along.cross(stalk.normal).normalize_or_zero() * length * 0.3;
        let tint = Vec3::splat(roll(4) * 0.4 - 0.12).extend(0.0);
        let outline = [Vec3::ZERO, along * 0.55 + across, along, along * 0.55 - across];
        let corners = outline.map(|offset| Vertex { position: stalk.position + offset, colour: tint, ..*stalk });
        mesh.fan(corners);
        mesh.fan(corners.into_iter().rev());
    }
    mesh
}
