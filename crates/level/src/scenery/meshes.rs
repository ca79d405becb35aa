//! Turns a glTF primitive into a surface, in the pose that its morph weights and its skin give it.

use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use gltf::json::{
    accessor::ComponentType,
    mesh::{Mode, Primitive, Semantic},
    validation::Checked::Valid,
};

use super::{
    Surface,
    accessors::{Numbers, wrong_type},
    compression::DracoMesh,
    document::Document,
    materials::Coating,
};
use crate::Triangles;

/// More shape keys than this, with a weight, would make one small file slow to read.
const MOST_MORPHS: usize = 64;

pub(super) fn has_faces(primitive: &Primitive) -> bool {
    matches!(primitive.mode, Valid(Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan))
}

/// As the file says, before any of its data is read.
pub(super) fn corner_count(document: &Document, primitive: &Primitive) -> Result<u64, String> {
    let lists = primitive.indices.iter().chain(primitive.attributes.get(&Valid(Semantic::Positions)));
    lists.map(|list| document.count(*list)).try_fold(0, |most, count| Ok(count?.max(most)))
}

/// What a node does to its mesh.
pub(super) struct Pose<'a> {
    pub weights: &'a [f32],
    /// From the pose in which a skin was bound to the model's space, for each joint.
    pub joints: &'a [Mat4],
}

struct Attributes<'a> {
    document: &'a Document<'a>,
    primitive: &'a Primitive,
    draco: Option<DracoMesh>,
}

impl Attributes<'_> {
    /// Empty if the primitive has none.
    fn read(&self, meaning: Semantic, widths: &[usize]) -> Result<Numbers, String> {
        let name = meaning.to_string();
        let Some(&index) = self.primitive.attributes.get(&Valid(meaning)) else { return Ok(Numbers::default()) };
        let layout = self.document.layout(index, widths)?;
        let is_quantized = self.document.root.extensions_used.iter().any(|name| name == "KHR_mesh_quantization");
        if name == "POSITION" && layout.component != ComponentType::F32 && !is_quantized {
            return Err(wrong_type(index));
        }
        let unpacked = self.draco.as_ref().and_then(|draco| draco.attribute(&name, layout));
        unpacked.map_or_else(|| self.document.numbers(index, widths), Ok)
    }

    fn triangles(&self, points: usize) -> Result<Vec<[u32; 3]>, String> {
        let order: Vec<u32> = match (&self.draco, self.primitive.indices) {
            (Some(draco), _) => draco.corners(),
            (None, Some(list)) => self.document.numbers(list, &[1])?.all.into_iter().map(|it| it as u32).collect(),
            (None, None) => (0..points as u32).collect(),
        };
        if order.iter().any(|index| *index as usize >= points) {
            return Err("has an index past its last vertex".into());
        }
        Ok(match self.primitive.mode {
            Valid(Mode::TriangleStrip) if self.draco.is_none() => {
                let strip = order.array_windows().enumerate();
                strip.map(|(at, &[a, b, c])| if at % 2 == 0 { [a, b, c] } else { [a, c, b] }).collect()
            }
            Valid(Mode::TriangleFan) => order.array_windows().map(|[_, b, c]| [order[0], *b, *c]).collect(),
            _ => order.as_chunks().0.to_vec(),
        })
    }

    fn morph(&self, surface: &mut Surface, weights: &[f32]) -> Result<(), String> {
        let weighted = self.primitive.targets.iter().flatten().zip(weights).filter(|(_, weight)| **weight != 0.0);
        if weighted.clone().count() > MOST_MORPHS {
            return Err(format!("has more than the limit of {MOST_MORPHS} shape keys in use; apply them"));
        }
        for (target, weight) in weighted {
            for (list, vectors) in
                [(target.positions, &mut surface.triangles.points), (target.normals, &mut surface.normals)]
            {
                let Some(list) = list else { continue };
                let shifts = self.document.numbers(list, &[3])?;
                vectors
                    .iter_mut()
                    .zip(shifts.elements())
                    .for_each(|(vector, shift)| *vector += Vec3::from(shift) * weight);
            }
        }
        Ok(())
    }

    fn skin(&self, surface: &mut Surface, joints: &[Mat4]) -> Result<(), String> {
        let (points, normals) = (&mut surface.triangles.points, &mut surface.normals);
        let mut sets = Vec::new();
        for set in 0..2 {
            sets.push((self.read(Semantic::Joints(set), &[4])?, self.read(Semantic::Weights(set), &[4])?));
        }
        for (index, point) in points.iter_mut().enumerate() {
            let pulls =
                sets.iter().flat_map(|(which, weights)| which.all.iter().zip(&weights.all).skip(index * 4).take(4));
            let blend =
                pulls.filter_map(|(joint, weight)| Some(*joints.get(*joint as usize)? * *weight)).reduce(|a, b| a + b);
            let Some(blend) = blend.map(glam::Affine3A::from_mat4) else { continue };
            *point = blend.transform_point3(*point);
            normals.get_mut(index).into_iter().for_each(|normal| *normal = blend.transform_vector3(*normal));
        }
        Ok(())
    }
}

/// In its node's space, or with a skin in the model's.
pub(super) fn read(
    document: &Document,
    primitive: &Primitive,
    coating: &Coating,
    pose: &Pose,
) -> Result<Surface, String> {
    let draco = DracoMesh::of(document, primitive, corner_count(document, primitive)?)?;
    let attributes = Attributes { document, primitive, draco };
    let vectors = |meaning| attributes.read(meaning, &[3]).map(|it| it.elements().map(Vec3::from).collect::<Vec<_>>());
    let points = vectors(Semantic::Positions)?;
    let count = points.len();
    let (colours, uvs) =
        (attributes.read(Semantic::Colors(0), &[3, 4])?, attributes.read(Semantic::TexCoords(coating.uv_set), &[2])?);
    let colours = colours.elements().map(Vec4::from).chain(std::iter::repeat(Vec4::ONE));
    let uvs = uvs.elements().map(Vec2::from).chain(std::iter::repeat(Vec2::ZERO));
    let mut surface = Surface {
        normals: Some(vectors(Semantic::Normals)?).filter(|all| all.len() == count).unwrap_or_default(),
        colours: colours.take(count).map(|tint| tint * coating.colour).collect(),
        uvs: uvs.take(count).map(|uv| coating.uv_transform.transform_point2(uv)).collect(),
        triangles: Triangles { indices: if count > 0 { attributes.triangles(count)? } else { Vec::new() }, points },
        paint: coating.paint,
        solid: None,
    };
    attributes.morph(&mut surface, pose.weights)?;
    if !pose.joints.is_empty() {
        attributes.skin(&mut surface, pose.joints)?;
    }
    Ok(surface)
}

impl Surface {
    /// One surface with a copy of this at each place.
    pub(super) fn placed(self, places: &[Mat4]) -> Result<Self, String> {
        let (mut triangles, mut normals) = (Triangles::default(), Vec::new());
        for place in places.iter().map(|place| glam::Affine3A::from_mat4(*place)) {
            let (first, turn) = (triangles.points.len() as u32, Mat3::from(place.matrix3));
            // A mirror turns each triangle over. The cofactors turn normals even where a scale is zero.
            let sign = if turn.determinant() < 0.0 { -1.0 } else { 1.0 };
            let Mat3 { x_axis: x, y_axis: y, z_axis: z } = turn;
            let cofactors = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * sign;
            let wound = self.triangles.indices.iter().map(|&[a, b, c]| if sign < 0.0 { [a, c, b] } else { [a, b, c] });
            triangles.indices.extend(wound.map(|triangle| triangle.map(|index| index + first)));
            triangles.points.extend(self.triangles.points.iter().map(|point| place.transform_point3(*point)));
            normals.extend(self.normals.iter().map(|normal| (cofactors * normal).normalize_or(Vec3::Y)));
        }
        if !triangles.points.iter().all(|point| point.is_finite()) {
            return Err("has a position that is not a finite number".into());
        }
        Ok(Self {
            triangles,
            normals,
            colours: self.colours.repeat(places.len()),
            uvs: self.uvs.repeat(places.len()),
            ..self
        })
    }
}
