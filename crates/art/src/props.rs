//! Meshes and paints the props of `content/props/`.

use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{
    Material,
    noise::{self, smoothstep},
    props::{Part, Prop, Shape},
};

use crate::{Detail, MeshData, Vertex, crowns, shapes};

/// A prop's parts, sorted by how they are drawn.
#[derive(Debug, Default)]
pub struct PropMeshes {
    pub opaque: MeshData,
    pub foliage: MeshData,
    pub sheer: MeshData,
}

/// The pattern that `surfaces.wgsl` paints on a part.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Surface {
    Smooth,
    Crown,
    Needles,
    Rock,
    Bark,
    /// The walls and floors of a building.
    Weathered,
}

impl Surface {
    fn of(part: &Part) -> Self {
        match &part.shape {
            _ if part.glow > 0.5 => Self::Smooth,
            Shape::Lumps(_) if part.foliage => Self::Crown,
            Shape::Tier(_) if part.foliage => Self::Needles,
            Shape::Rock { radii, .. } if radii.max_element() > 0.5 => Self::Rock,
            Shape::Limb(joints) if joints[0].w > 0.13 && joints[0].y < 0.7 && part.glow == 0.0 => Self::Bark,
            _ => Self::Smooth,
        }
    }
}

/// `extra.y` is this many times a vertex's surface, plus its leafiness.
const SURFACE_STEP: f32 = 4.0;

/// What the seasons do to a vertex of a prop.
pub fn leafiness_of(vertex: &Vertex) -> f32 {
    vertex.extra.y % SURFACE_STEP
}

/// How one copy differs from its prop.
#[derive(Debug, Clone, Copy, Default)]
pub struct Paintwork {
    /// The colour of its `dyed` parts.
    pub dye: Option<Vec3>,
    /// It has no power, so nothing of it glows.
    pub is_dark: bool,
    /// Metres. It is so far off that a part with a smaller face than this square is left out, unless it glows.
    pub least_part: f32,
    /// It is winter, so if it [sheds its leaves](sheds), it has twigs in their place.
    pub is_bare: bool,
}

/// Whether it is a tree that is bare in winter: a trunk under a crown.
pub fn sheds(prop: &Prop) -> bool {
    let has_a_trunk = prop.parts.first().is_some_and(|part| Surface::of(part) == Surface::Bark);
    let has_a_crown = || prop.parts.iter().any(|part| Surface::of(part) == Surface::Crown);
    !prop.evergreen && has_a_trunk && has_a_crown() && crate::forest::is_tree(prop)
}

/// Whether it is a tree that flowers in every spring.
pub fn blossoms(prop: &Prop) -> bool {
    sheds(prop) && prop.parts.iter().any(|part| leafiness(part, f32::MAX) == 3.0)
}

pub fn build(prop: &Prop, detail: Detail) -> PropMeshes {
    build_with(prop, detail, Paintwork::default())
}

pub fn build_with(prop: &Prop, detail: Detail, paintwork: Paintwork) -> PropMeshes {
    let mut copies = Vec::new();
    let is_bare = paintwork.is_bare && sheds(prop);
    // A barrel has a side for each of its seams, or they would stand off it.
    let seams = prop.parts.iter().filter(|part| is_a_seam(part)).filter_map(Part::ring).max();
    for part in prop.parts.iter().filter(|part| !(part.hidden || is_bare && part.foliage)) {
        let mut shape = match &part.shape {
            _ if detail == Detail::Far && is_a_seam(part) => continue,
            Shape::Lathe(profile) if let Some(seams) = seams.filter(|_| detail != Detail::Far) => {
                shapes::staved(profile, seams as usize, detail)
            }
            // From afar, nobody misses the edges of a blade or a frond, and they are most of its triangles.
            Shape::Prism { outline, depth }
                if is_thin(outline, *depth)
                    && (detail == Detail::Far && part.sway > 0.0 || *depth < paintwork.least_part / 2.0) =>
            {
                shapes::faces(outline, *depth)
            }
            shape => shapes::mesh(shape, detail),
        };
        // The finest detail is seen by a graphics card, which does not mind, and has too many vertices to sort.
        if detail != Detail::Near {
            shape = shape.welded();
        }
        let size = shape.bounds().1 - shape.bounds().0;
        if part.glow == 0.0 && (size * size.yzx()).max_element() < paintwork.least_part.powi(2) {
            continue;
        }
        if Surface::of(part) == Surface::Crown {
            shape.append(crowns::leaves(&shape, detail));
        }
        copies.extend(part.copies().map(|copy| (part, shape.clone().transformed(copy))));
    }
    let span = |mesh: &MeshData| (mesh.bounds().1 - mesh.bounds().0).max_element();
    let largest = copies.iter().map(|(_, mesh)| span(mesh)).fold(0.0, f32::max);
    let whole = prop.size().max_element();
    let height = copies.iter().map(|(_, mesh)| mesh.bounds().1.y).fold(f32::EPSILON, f32::max);

    let is_a_tree = prop.parts.first().is_some_and(|trunk| Surface::of(trunk) == Surface::Bark);
    let is_masonry = matches!(prop.material, Material::Stone | Material::Brick | Material::Plaster);
    let is_built_of_stone = is_masonry && !prop.hulls().is_empty() && prop.size().max_element() > 4.0;
    let mut meshes = PropMeshes::default();
    for (part, mesh) in copies {
        // From afar, trimmings are less than a pixel. A spark is seen for longer, and the largest part always stays.
        let beside_the_whole = if part.glow < 0.5 { (whole * 0.035).min(largest * 0.5) } else { 0.0 };
        if detail == Detail::Far && span(&mesh) < (largest * 0.08).max(beside_the_whole) {
            continue;
        }
        let layer = match (part.sheer, part.foliage) {
            (Some(_), _) => &mut meshes.sheer,
            (None, true) => &mut meshes.foliage,
            (None, false) => &mut meshes.opaque,
        };
        let leafiness = if prop.evergreen { 0.0 } else { leafiness(part, height) };
        let surface = match Surface::of(part) {
            Surface::Smooth if is_a_tree && matches!(&part.shape, Shape::Limb(joints) if joints[0].w > 0.06) => {
                Surface::Bark
            }
            Surface::Smooth if is_built_of_stone && part.glow < 0.3 && part.sway == 0.0 => Surface::Weathered,
            surface => surface,
        };
        layer.append(paint(mesh, part, height, f32::from(surface as u8) * SURFACE_STEP + leafiness, paintwork));
    }
    if is_bare {
        meshes.opaque.append(crowns::twigs(prop, detail));
    }
    // They are kept for as long as their level.
    for mesh in [&mut meshes.opaque, &mut meshes.foliage, &mut meshes.sheer] {
        mesh.vertices.shrink_to_fit();
        mesh.indices.shrink_to_fit();
    }
    meshes
}

/// One of the thin lines that run up the side of something round.
fn is_a_seam(part: &Part) -> bool {
    let is_a_line = matches!(&part.shape, Shape::Limb(joints) if joints.iter().all(|joint| joint.w < 0.012));
    is_a_line && part.sway == 0.0 && part.ring().is_some_and(|count| (6..=24).contains(&count))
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

/// `extra` holds the sway, and its `nature`, which is its surface with its leafiness.
fn paint(mesh: MeshData, part: &Part, prop_height: f32, nature: f32, paintwork: Paintwork) -> MeshData {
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
        Vertex { colour: colour.extend(fourth), extra: Vec2::new(sway, nature), ..vertex }
    })
}
