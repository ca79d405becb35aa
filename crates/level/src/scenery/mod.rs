//! Reads glTF and GLB files into plain triangles, colours and textures.
//!
//! It honours what changes a still model's shape, place, visibility or base colour. Each error here finishes a sentence
//! that begins with the file's name.

mod accessors;
mod climbs;
mod compression;
mod document;
mod materials;
mod meshes;
mod nodes;
pub(crate) mod objects;
mod textures;

use std::collections::{BTreeMap, BTreeSet};

use document::Document;
use glam::{Affine3A, Vec2, Vec3, Vec4};
pub use materials::{Opacity, Paint};
pub use textures::{Sampling, Texture, Wrap};

use crate::{Material, Triangles, Volume, files::Files, limits::Budget, props::Climb};

#[derive(Debug, Default)]
pub struct Model {
    pub surfaces: Vec<Surface>,
    /// By the index that paints name.
    pub textures: BTreeMap<usize, Texture>,
    pub climbs: Vec<Climb>,
    /// The nodes that are things.
    pub(crate) objects: Vec<objects::Object>,
    /// Itself, and the buffers and images beside it.
    pub(crate) files: BTreeSet<String>,
    /// What its maker may not expect.
    pub(crate) doubts: Vec<String>,
    /// Round all of its points.
    pub bounds: Option<Volume>,
}

/// Triangles of one material, in the model's space.
#[derive(Debug, Default)]
pub struct Surface {
    pub triangles: Triangles,
    /// One for each point, or none if the file has none.
    pub normals: Vec<Vec3>,
    /// One for each point: linear colour and opacity.
    pub colours: Vec<Vec4>,
    /// One for each point.
    pub uvs: Vec<Vec2>,
    pub paint: Paint,
    /// What it is made of, unless it is marked as not solid.
    pub solid: Option<Material>,
}

impl Model {
    pub(crate) fn load(files: &dyn Files, path: &str, budget: &mut Budget) -> Result<Self, String> {
        let document = Document::read(files, path, budget.file_bytes)?;
        let mut model = Self::default();
        nodes::add_scene(&document, budget.triangles, &mut model)?;
        if model.objects.is_empty() && model.surfaces.iter().all(|surface| surface.triangles.indices.is_empty()) {
            return Err("has no triangles".into());
        }
        for image in BTreeSet::from_iter(model.surfaces.iter().filter_map(|it| Some(it.paint.texture?.0))) {
            model.textures.insert(image, textures::read(&document, image, budget)?);
        }
        model.doubts.extend(document.left_out());
        model.bounds = Volume::around(model.surfaces.iter().flat_map(|it| it.triangles.points.iter().copied()));
        Ok(Self { files: document.into_files_read(), ..model })
    }

    /// Points that no triangle uses take memory too, and count as a third of one each.
    pub(crate) fn triangle_count(&self) -> usize {
        self.surfaces.iter().map(|it| it.triangles.indices.len().max(it.triangles.points.len() / 3)).sum()
    }

    /// One mesh for each material, less the slivers that have no normal to speak of.
    pub(crate) fn solids(&self, transform: Affine3A) -> BTreeMap<Material, Triangles> {
        const THINNEST: f32 = 1e-4;
        let mut meshes = BTreeMap::<_, Triangles>::new();
        for (material, triangles) in self.surfaces.iter().filter_map(|it| Some((it.solid?, &it.triangles))) {
            let all = meshes.entry(material).or_default();
            let first = all.points.len() as u32;
            all.points.extend(triangles.points.iter().map(|point| transform.transform_point3(*point)));
            for triangle in triangles.indices.iter().map(|triangle| triangle.map(|index| index + first)) {
                let [a, b, c] = all.corners(triangle);
                let longest = a.distance(b).max(b.distance(c)).max(c.distance(a));
                if (b - a).cross(c - a).length() > THINNEST * longest {
                    all.indices.push(triangle);
                }
            }
        }
        meshes
    }
}
