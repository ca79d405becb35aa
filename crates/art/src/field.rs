//! Distance fields, and their meshing. Negative is inside.

use fast_surface_nets::{SurfaceNetsBuffer, ndshape::RuntimeShape, surface_nets};
use glam::{FloatExt, UVec3, Vec3, Vec4, Vec4Swizzles};

use crate::{MeshData, Vertex, slices};

/// A union with a fillet `blend` wide.
pub fn smooth_min(a: f32, b: f32, blend: f32) -> f32 {
    let overlap = (blend - (a - b).abs()).max(0.0) / blend.max(f32::EPSILON);
    a.min(b) - overlap * overlap * blend / 4.0
}

pub fn ellipsoid(offset: Vec3, radii: Vec3) -> f32 {
    let (once, twice) = ((offset / radii).length(), (offset / radii / radii).length());
    if twice > 0.0 { once * (once - 1.0) / twice } else { -radii.min_element() }
}

/// A tapered limb between two points, each with its radius.
pub fn limb(point: Vec3, from: Vec4, to: Vec4) -> f32 {
    let axis = to.xyz() - from.xyz();
    let along = ((point - from.xyz()).dot(axis) / axis.length_squared()).clamp(0.0, 1.0);
    point.distance(from.xyz() + axis * along) - from.w.lerp(to.w, along)
}

/// The surface of a field that lies within `bounds`, with normals from its gradient.
pub async fn surface(field: impl Fn(Vec3) -> f32, (min, max): (Vec3, Vec3), cell: f32) -> MeshData {
    let origin = min - cell * 1.5;
    let points = ((max - min) / cell).ceil().as_uvec3() + 4;
    let at = |index: u32| UVec3::new(index % points.x, index / points.x % points.y, index / (points.x * points.y));

    // Far from the surface only the sign matters, and one sample tells it for the next several cells of a row.
    let mut samples = Vec::with_capacity(points.element_product() as usize);
    while samples.len() < points.element_product() as usize {
        let point = at(samples.len() as u32);
        let distance = field(origin + point.as_vec3() * cell);
        let alike = ((distance.abs() / cell * 0.6) as u32).saturating_sub(1).clamp(1, points.x - point.x);
        samples.extend(std::iter::repeat_n(distance, alike as usize));
        if samples.len().is_multiple_of((points.x * points.y) as usize) {
            slices::pause().await;
        }
    }
    let mut net = SurfaceNetsBuffer::default();
    surface_nets(&samples, &RuntimeShape::<u32, 3>::new(points.into()), [0; 3], (points - 1).into(), &mut net);

    let vertices = slices::map(&net.positions, |&position| {
        let position = origin + Vec3::from(position) * cell;
        let slope = |axis: Vec3| field(position + axis * cell / 2.0) - field(position - axis * cell / 2.0);
        let normal = Vec3::new(slope(Vec3::X), slope(Vec3::Y), slope(Vec3::Z)).normalize_or(Vec3::Y);
        // A net's vertices lie a little inside a curved surface, which would thin ears and tails.
        Vertex::new(position - normal * field(position).clamp(-cell / 2.0, cell / 2.0), normal)
    });
    MeshData { vertices: vertices.await, indices: net.indices }
}

/// Drops the bubbles inside a surface, and the specks of a few cells that sampling breaks off a fine tip.
pub fn without_crumbs(mesh: MeshData, cell: f32) -> MeshData {
    const CELLS_OF_A_CRUMB: f32 = 4.0;
    let islands = mesh.islands();
    let mut volumes = vec![0.0; mesh.vertices.len()];
    for corners in mesh.indices.as_chunks::<3>().0 {
        let [a, b, c] = corners.map(|corner| mesh.vertices[corner as usize].position);
        volumes[islands[corners[0] as usize]] += a.dot(b.cross(c)) / 6.0;
    }
    let mut kept = MeshData::default();
    let mut places = vec![None; mesh.vertices.len()];
    for (index, vertex) in mesh.vertices.into_iter().enumerate() {
        if volumes[islands[index]] > CELLS_OF_A_CRUMB * cell.powi(3) {
            places[index] = Some(kept.vertices.len() as u32);
            kept.vertices.push(vertex);
        }
    }
    kept.indices = mesh.indices.into_iter().filter_map(|index| places[index as usize]).collect();
    kept
}
