//! Reads glTF and GLB files into plain triangles, colours and textures.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use glam::{Affine3A, Mat4, Vec2, Vec3, Vec4};
use gltf::{
    Accessor, Document, Glb, Gltf, Primitive, Semantic,
    accessor::{DataType, Dimensions},
    buffer,
    image::Format,
    material::AlphaMode,
    mesh::Mode,
};

use crate::{Triangles, files, limits};

#[derive(Debug)]
pub struct Model {
    pub path: PathBuf,
    pub surfaces: Vec<Surface>,
    /// By the index that surfaces name.
    pub textures: BTreeMap<usize, Texture>,
    /// The greatest coordinate of any point.
    pub(crate) reach: f32,
}

/// Triangles of one material, in the model's space.
#[derive(Debug)]
pub struct Surface {
    pub triangles: Triangles,
    /// One for each point, or none if the file has none.
    pub normals: Vec<Vec3>,
    /// One for each point: linear colour and opacity.
    pub colours: Vec<Vec4>,
    /// One for each point.
    pub uvs: Vec<Vec2>,
    pub texture: Option<usize>,
    pub see_through: bool,
}

#[derive(Debug)]
pub struct Texture {
    pub width: u32,
    pub height: u32,
    pub srgba: Vec<u8>,
}

impl Model {
    /// An error finishes a sentence that begins with the file's name.
    pub(crate) fn load(path: &Path, pixels_left: &mut usize) -> Result<Self, String> {
        let bytes = files::read(path, limits::SCENERY_BYTES)?;
        let (document, blob) =
            parse(bytes).map_err(|cause| format!("is not a glTF or GLB file that can be read: {cause}"))?;
        if document.buffers().map(|buffer| buffer.length() as u64).fold(0, u64::saturating_add) > limits::SCENERY_BYTES
        {
            return Err(format!("has buffers beyond the limit of {} MiB", limits::SCENERY_BYTES / limits::MIB));
        }
        let placed = placed_primitives(&document)?;
        let buffers = gltf::import_buffers(&document, path.parent(), blob)
            .map_err(|error| format!("needs a buffer (its .bin file) that cannot be read: {error}"))?;
        let surfaces = placed.iter().map(|(primitive, transform)| read_surface(primitive, *transform, &buffers));
        let surfaces = surfaces.collect::<Result<Vec<_>, _>>()?;
        if surfaces.iter().all(|surface| surface.triangles.indices.is_empty()) {
            return Err("has no triangles".into());
        }
        let used: BTreeSet<_> = surfaces.iter().filter_map(|surface| surface.texture).collect();
        let textures = document.images().filter(|image| used.contains(&image.index()));
        let textures = textures.map(|image| Ok((image.index(), read_texture(&image, path, &buffers, pixels_left)?)));
        let textures = textures.collect::<Result<_, String>>()?;
        let points = surfaces.iter().flat_map(|surface| &surface.triangles.points);
        let reach = points.map(|point| point.abs().max_element()).fold(0.0, f32::max);
        Ok(Self { path: path.to_owned(), surfaces, textures, reach })
    }

    /// Points that no triangle uses take memory too, and count as a third of one each.
    pub(crate) fn triangle_count(&self) -> usize {
        self.surfaces.iter().map(|it| it.triangles.indices.len().max(it.triangles.points.len() / 3)).sum()
    }

    /// All surfaces as one mesh, less the slivers that have no normal to speak of.
    pub(crate) fn merged(&self, transform: Affine3A) -> Triangles {
        const THINNEST: f32 = 1e-4;
        let mut all = Triangles::default();
        for Surface { triangles, .. } in &self.surfaces {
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
        all
    }
}

/// Checks first what the `gltf` crate would panic on rather than refuse.
fn parse(bytes: Vec<u8>) -> Result<(Document, Option<Vec<u8>>), Box<dyn std::error::Error>> {
    let json = if bytes.starts_with(b"glTF") { Glb::from_slice(&bytes)?.json } else { bytes.as_slice().into() };
    for (signs, limit, what) in [(&b"{"[..], limits::GLTF_OBJECTS, "objects"), (b"[,", limits::GLTF_VALUES, "values")] {
        if json.iter().filter(|byte| signs.contains(byte)).count() > limit {
            return Err(format!("its JSON has more than the limit of {limit} {what}").into());
        }
    }
    let Gltf { document, blob } = Gltf::from_slice_without_validation(&bytes)?;
    let json = document.into_json();
    let mut accessors = json.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|it| it.attributes.values());
    if let Some(missing) = accessors.find(|index| index.value() >= json.accessors.len()) {
        return Err(format!("accessor {missing} is missing").into());
    }
    let uris = json.buffers.iter().map(|buffer| &buffer.uri).chain(json.images.iter().map(|image| &image.uri));
    if let Some(garbled) = uris.flatten().find(|uri| urlencoding::decode(uri).is_err()) {
        return Err(format!("the name `{garbled:.60}` is not UTF-8").into());
    }
    if json.images.iter().any(|image| image.uri.is_none() && (image.buffer_view.is_none() || image.mime_type.is_none()))
    {
        return Err("an image has no data or no type".into());
    }
    Ok((Document::from_json(json)?, blob))
}

/// The scene's primitives with their transforms, counted before any of their data is read.
fn placed_primitives(document: &Document) -> Result<Vec<(Primitive<'_>, Mat4)>, String> {
    let scene = document.default_scene().or_else(|| document.scenes().next()).ok_or("has no scene")?;
    let mut pending: Vec<_> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
    let (mut placed, mut seen, mut corners) = (Vec::new(), BTreeSet::new(), 0_usize);
    while let Some((node, parent)) = pending.pop() {
        if !seen.insert(node.index()) {
            return Err(format!("has node {} twice in its scene", node.index()));
        }
        let transform = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        pending.extend(node.children().map(|child| (child, transform)));
        for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
            let count = |accessor: Option<Accessor>| accessor.map_or(0, |accessor| accessor.count());
            corners =
                corners.saturating_add(count(primitive.indices()).max(count(primitive.get(&Semantic::Positions))));
            if corners / 3 > limits::TRIANGLES {
                return Err(format!("has more than the limit of {} triangles", limits::TRIANGLES));
            }
            if matches!(primitive.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan) {
                placed.push((primitive, transform));
            }
        }
    }
    Ok(placed)
}

/// The `gltf` crate trusts a file's accessors to have the types that the standard asks for, and panics if not.
fn check_accessors(primitive: &Primitive) -> Result<(), String> {
    use {DataType::*, Dimensions::*};
    let attributes = primitive.attributes().map(|(meaning, accessor)| (Some(meaning), accessor));
    for (meaning, accessor) in attributes.chain(primitive.indices().map(|accessor| (None, accessor))) {
        let layout = (accessor.data_type(), accessor.dimensions());
        let fits = match meaning {
            None => matches!(layout, (U8 | U16 | U32, Scalar)),
            Some(Semantic::Positions | Semantic::Normals) => matches!(layout, (F32, Vec3)),
            Some(Semantic::Colors(_)) => matches!(layout, (U8 | U16 | F32, Vec3 | Vec4)),
            Some(Semantic::TexCoords(_)) => matches!(layout, (U8 | U16 | F32, Vec2)),
            Some(_) => continue,
        };
        let stride = accessor.view().and_then(|view| view.stride()).unwrap_or(accessor.size());
        if !fits || stride < accessor.size() || !(1..=3 * limits::TRIANGLES).contains(&accessor.count()) {
            return Err(format!("has the wrong type or count in accessor {}", accessor.index()));
        }
    }
    Ok(())
}

fn read_surface(primitive: &Primitive, transform: Mat4, buffers: &[buffer::Data]) -> Result<Surface, String> {
    check_accessors(primitive)?;
    let reader = primitive.reader(|buffer| Some(&buffers[buffer.index()]));
    let points = reader.read_positions().ok_or("has positions outside its buffer")?;
    let points: Vec<_> = points.map(|point| transform.transform_point3(point.into())).collect();
    if !points.iter().all(|point| point.is_finite()) {
        return Err("has a position that is not a finite number".into());
    }
    let order: Vec<u32> = match primitive.indices() {
        Some(_) => reader.read_indices().ok_or("has indices outside its buffer")?.into_u32().collect(),
        None => (0..points.len() as u32).collect(),
    };
    if order.iter().any(|index| *index as usize >= points.len()) {
        return Err("has an index past its last vertex".into());
    }
    let indices = match primitive.mode() {
        Mode::TriangleStrip => order.array_windows().copied().collect(),
        Mode::TriangleFan => order.array_windows().map(|[_, b, c]| [order[0], *b, *c]).collect(),
        _ => order.as_chunks().0.to_vec(),
    };

    let normal_transform = transform.inverse().transpose();
    let normals = reader.read_normals().into_iter().flatten();
    let normals = normals.map(|normal| normal_transform.transform_vector3(normal.into()).normalize_or(Vec3::Y));
    let material = primitive.material();
    let paint = material.pbr_metallic_roughness();
    let texture = paint.base_color_texture();
    let colours = reader.read_colors(0).into_iter().flat_map(|colours| colours.into_rgba_f32().map(Vec4::from));
    let colours = colours.chain(std::iter::repeat(Vec4::ONE)).map(|tint| tint * Vec4::from(paint.base_color_factor()));
    let uvs = reader.read_tex_coords(texture.as_ref().map_or(0, |texture| texture.tex_coord()));
    let uvs = uvs.into_iter().flat_map(|uvs| uvs.into_f32().map(Vec2::from)).chain(std::iter::repeat(Vec2::ZERO));
    Ok(Surface {
        normals: Some(normals.collect::<Vec<_>>()).filter(|all| all.len() == points.len()).unwrap_or_default(),
        colours: colours.take(points.len()).collect(),
        uvs: uvs.take(points.len()).collect(),
        texture: texture.map(|texture| texture.texture().source().index()),
        see_through: material.alpha_mode() != AlphaMode::Opaque,
        triangles: Triangles { points, indices },
    })
}

fn read_texture(
    image: &gltf::Image,
    model: &Path,
    buffers: &[buffer::Data],
    pixels_left: &mut usize,
) -> Result<Texture, String> {
    let name = match image.source() {
        gltf::image::Source::Uri { uri, .. } if !uri.starts_with("data:") => format!("`{uri}`"),
        gltf::image::Source::View { view, .. }
            if view.offset().saturating_add(view.length()) > buffers[view.buffer().index()].len() =>
        {
            return Err("has a texture outside its buffer".into());
        }
        _ => format!("number {}", image.index()),
    };
    let data = gltf::image::Data::from_source(image.source(), model.parent(), buffers)
        .map_err(|error| format!("needs texture {name}, which cannot be read: {error}"))?;
    if data.width.max(data.height) > limits::TEXTURE_PIXELS_A_SIDE {
        return Err(format!("has texture {name} beyond the limit of {} pixels a side", limits::TEXTURE_PIXELS_A_SIDE));
    }
    let pixels = data.width as usize * data.height as usize;
    *pixels_left = pixels_left.checked_sub(pixels).ok_or_else(|| {
        format!("takes the level past the limit of {} pixels in all of its textures", limits::TEXTURE_PIXELS)
    })?;
    // PNG and JPEG have 8 or 16 bits a channel, and the latter arrive in the machine's byte order.
    let mut channels = data.pixels;
    if !matches!(data.format, Format::R8 | Format::R8G8 | Format::R8G8B8 | Format::R8G8B8A8) {
        let mut is_high_byte = [false, true].map(|high| high == cfg!(target_endian = "little")).into_iter().cycle();
        channels.retain(|_| is_high_byte.next() == Some(true));
        channels.shrink_to_fit();
    }
    let srgba = match channels.len() / pixels {
        1 => channels.iter().flat_map(|&grey| [grey, grey, grey, u8::MAX]).collect(),
        2 => channels.as_chunks().0.iter().flat_map(|&[grey, alpha]| [grey, grey, grey, alpha]).collect(),
        3 => channels.as_chunks().0.iter().flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]).collect(),
        _ => channels,
    };
    Ok(Texture { width: data.width, height: data.height, srgba })
}
