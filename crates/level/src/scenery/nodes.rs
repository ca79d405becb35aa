//! Walks a glTF scene: where each node is, whether it is shown, and what its custom properties make of it.

use std::collections::BTreeMap;

use glam::{Affine3A, Mat4, Quat, Vec3};
use gltf::json::{Accessor, Index, Node, mesh::Primitive};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{
    Model, Opacity, Surface, climbs,
    document::{Document, entry, extension},
    materials::Coating,
    meshes::{self, Pose},
    objects::{Object, as_flag},
};
use crate::{Material, Volume};

/// What a node hands down to its children.
#[derive(Clone, Copy)]
struct Marks {
    is_shown: bool,
    is_solid: bool,
    is_glass: bool,
    is_climbable: bool,
}

struct Placed<'a> {
    node: &'a Node,
    transform: Mat4,
    marks: Marks,
    properties: Map<String, Value>,
}

#[derive(Deserialize)]
struct Visibility {
    visible: Option<bool>,
}

#[derive(Deserialize)]
struct Instancing {
    attributes: BTreeMap<String, Index<Accessor>>,
}

pub(super) fn add_scene(document: &Document, most_triangles: usize, model: &mut Model) -> Result<(), String> {
    let nodes = walk(document)?;
    let shown = || nodes.values().filter(|placed| placed.marks.is_shown);
    let mut corners = 0_u64;
    for placed in shown() {
        let copies =
            placed.instancing()?.values().try_fold(1, |most, list| document.count(*list).map(|it| it.max(most)))?;
        for primitive in placed.primitives(document)? {
            corners = corners.saturating_add(meshes::corner_count(document, primitive)?.max(3).saturating_mul(copies));
            if corners / 3 > most_triangles as u64 {
                return Err(format!("takes the level past the limit of {most_triangles} triangles"));
            }
        }
    }
    for placed in shown() {
        let (surfaces, transform) = (placed.surfaces(document, &nodes)?, Affine3A::from_mat4(placed.transform));
        let (name, points) = (placed.name(), surfaces.iter().flat_map(|it| it.triangles.points.iter().copied()));
        if placed.properties.contains_key("kind") {
            model.objects.push(Object::new(name, transform, points, placed.properties.clone()));
            continue;
        }
        if placed.marks.is_climbable {
            model.climbs.extend(climbs::up(transform, &points.collect::<Vec<_>>()));
        }
        if name.to_lowercase().contains("cutter") && !surfaces.is_empty() && !placed.properties.contains_key("solid") {
            let advice = "if it is only a Boolean's cutter, hide it and export only visible objects";
            model.doubts.push(format!("has a solid object `{name:.40}`; {advice}"));
        }
        model.surfaces.extend(surfaces);
    }
    Ok(())
}

/// Every node of the scene, by its index.
fn walk<'a>(document: &'a Document) -> Result<BTreeMap<usize, Placed<'a>>, String> {
    let scene = document.root.scenes.get(document.root.scene).ok_or("has no scene")?;
    let usual = Marks { is_shown: true, is_solid: true, is_glass: false, is_climbable: false };
    let mut pending: Vec<_> = scene.nodes.iter().map(|node| (*node, Mat4::IDENTITY, usual)).collect();
    let mut nodes = BTreeMap::new();
    while let Some((index, parent, inherited)) = pending.pop() {
        let node = entry(&document.root.nodes, index, "node")?;
        let properties: Map<_, _> =
            node.extras.as_ref().and_then(|it| serde_json::from_str(it.get()).ok()).unwrap_or_default();
        let mark = |name: &str, inherited| match properties.get(name).map(as_flag) {
            Some(None) => {
                let object = node.name.as_deref().unwrap_or_default();
                Err(format!("has an object `{object:.40}` whose `{name}` is neither true nor false"))
            }
            mark => Ok(mark.flatten().unwrap_or(inherited)),
        };
        let visibility = extension(node.extensions.as_ref().map(|it| &it.others), "KHR_node_visibility")?;
        let marks = Marks {
            is_shown: inherited.is_shown && visibility.and_then(|it: Visibility| it.visible).unwrap_or(true),
            is_solid: mark("solid", inherited.is_solid)?,
            is_glass: mark("glass", inherited.is_glass)?,
            is_climbable: mark("climbable", inherited.is_climbable)?,
        };
        let own = node.matrix.map(|matrix| Mat4::from_cols_array(&matrix));
        let transform =
            parent * own.unwrap_or_else(|| compose(node.translation, node.rotation.map(|it| it.0), node.scale));
        pending.extend(node.children.iter().flatten().map(|child| (child.value(), transform, marks)));
        if nodes.insert(index, Placed { node, transform, marks, properties }).is_some() {
            return Err(format!("has node {index} twice in its scene"));
        }
    }
    Ok(nodes)
}

fn compose(translation: Option<[f32; 3]>, rotation: Option<[f32; 4]>, scale: Option<[f32; 3]>) -> Mat4 {
    let rotation = rotation.and_then(|it| glam::Vec4::from(it).try_normalize()).map_or(Quat::IDENTITY, Quat::from_vec4);
    Mat4::from_scale_rotation_translation(
        scale.map_or(Vec3::ONE, Vec3::from),
        rotation,
        translation.unwrap_or_default().into(),
    )
}

impl Placed<'_> {
    fn name(&self) -> &str {
        self.node.name.as_deref().unwrap_or_default()
    }

    fn primitives<'d>(&self, document: &'d Document) -> Result<impl Iterator<Item = &'d Primitive> + use<'d>, String> {
        let mesh = self.node.mesh.map(|mesh| entry(&document.root.meshes, mesh.value(), "mesh")).transpose()?;
        Ok(mesh.into_iter().flat_map(|mesh| &mesh.primitives).filter(|primitive| meshes::has_faces(primitive)))
    }

    fn instancing(&self) -> Result<BTreeMap<String, Index<Accessor>>, String> {
        let instancing = extension(self.node.extensions.as_ref().map(|it| &it.others), "EXT_mesh_gpu_instancing")?;
        Ok(instancing.map(|it: Instancing| it.attributes).unwrap_or_default())
    }

    /// Where each copy of its mesh is.
    fn places(&self, document: &Document) -> Result<Vec<Mat4>, String> {
        let lists = self.instancing()?;
        let read = |name, width| lists.get(name).map(|list| document.numbers(*list, &[width])).transpose();
        let [shifts, turns, scales] =
            [read("TRANSLATION", 3)?, read("ROTATION", 4)?, read("SCALE", 3)?].map(Option::unwrap_or_default);
        let (mut shifts, mut turns, mut scales) = (shifts.elements(), turns.elements(), scales.elements());
        let copies = shifts.len().max(turns.len()).max(scales.len()).max(1);
        Ok((0..copies).map(|_| self.transform * compose(shifts.next(), turns.next(), scales.next())).collect())
    }

    fn joints(&self, document: &Document, nodes: &BTreeMap<usize, Self>) -> Result<Vec<Mat4>, String> {
        let Some(skin) = self.node.skin else { return Ok(Vec::new()) };
        let skin = entry(&document.root.skins, skin.value(), "skin")?;
        let bound =
            skin.inverse_bind_matrices.map(|list| document.numbers(list, &[16])).transpose()?.unwrap_or_default();
        let bound = bound.elements().map(|it| Mat4::from_cols_array(&it)).chain(std::iter::repeat(Mat4::IDENTITY));
        let place = |joint: &Index<Node>| nodes.get(&joint.value()).map_or(Mat4::IDENTITY, |it| it.transform);
        Ok(skin.joints.iter().zip(bound).map(|(joint, bound)| place(joint) * bound).collect())
    }

    fn surfaces(&self, document: &Document, nodes: &BTreeMap<usize, Self>) -> Result<Vec<Surface>, String> {
        let Some(mesh) = self.node.mesh.filter(|_| self.primitives(document).is_ok_and(|mut all| all.next().is_some()))
        else {
            return Ok(Vec::new());
        };
        let weights = self.node.weights.as_deref().or(document.root.meshes[mesh.value()].weights.as_deref());
        let joints = self.joints(document, nodes)?;
        // A skinned mesh goes by its joints alone.
        let places = if joints.is_empty() { self.places(document)? } else { vec![Mat4::IDENTITY] };
        let pose = Pose { weights: weights.unwrap_or_default(), joints: &joints };
        let read = |primitive: &Primitive| {
            let coating = Coating::of(document, primitive.material.map(|it| it.value()), self.marks.is_glass)?;
            let is_glass = self.marks.is_glass || coating.paint.opacity == Opacity::SeeThrough;
            let solid = self.marks.is_solid.then_some(if is_glass { Material::Glass } else { Material::Stone });
            Surface { solid, ..meshes::read(document, primitive, &coating, &pose)? }.placed(&places)
        };
        self.primitives(document)?.map(read).collect()
    }
}

/// The upright box round some points that is turned as their node is, whichever of its axes lie level.
pub(super) fn upright_box(transform: Affine3A, points: impl Iterator<Item = Vec3> + Clone) -> Option<Volume> {
    let turned_as = |axis: glam::Vec3A| {
        let rotation = crate::turned(crate::facing_of(Vec3::from(axis).with_y(0.0).try_normalize()?));
        let own = Volume::around(points.clone().map(|point| rotation.inverse() * point))?;
        Some(Volume { centre: rotation * own.centre, rotation, ..own })
    };
    let axes = [transform.matrix3.z_axis, transform.matrix3.y_axis, transform.matrix3.x_axis];
    let girth = |volume: &Volume| volume.size.x + volume.size.z;
    axes.into_iter()
        .filter_map(turned_as)
        .reduce(|best, other| if girth(&other) < girth(&best) - 0.01 { other } else { best })
}
