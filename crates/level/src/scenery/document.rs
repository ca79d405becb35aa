//! A glTF file's JSON, and the bytes that it names.

use std::{
    borrow::Cow,
    cell::{Cell, OnceCell, RefCell},
    collections::BTreeSet,
    fmt::Display,
};

use gltf::{Glb, json};
use serde::{
    Deserialize,
    de::{DeserializeOwned, IgnoredAny},
};
use serde_json::{Map, Value};

use super::compression;
use crate::{
    files::{self, Files},
    limits,
};

/// Those that are carried out.
const HONOURED: [&str; 13] = [
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_node_visibility",
    "KHR_texture_basisu",
    "KHR_texture_transform",
];
/// The starts of those that are about shine, movement or notes, and so change nothing of a still model's base colour.
const BESIDE_THE_POINT: [&str; 6] =
    ["KHR_materials_", "KHR_animation_", "KHR_xmp", "KHR_node_hoverability", "KHR_node_selectability", LIGHTS];
const LIGHTS: &str = "KHR_lights_punctual";

/// The parts of the file that matter here. The library's own root refuses valid scenes and animations.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Root {
    asset: Option<json::Asset>,
    pub accessors: Vec<json::Accessor>,
    animations: Vec<IgnoredAny>,
    buffers: Vec<json::Buffer>,
    pub buffer_views: Vec<json::buffer::View>,
    pub extensions_used: Vec<String>,
    extensions_required: Vec<String>,
    pub images: Vec<json::Image>,
    pub materials: Vec<json::Material>,
    pub meshes: Vec<json::Mesh>,
    pub nodes: Vec<json::Node>,
    pub samplers: Vec<json::texture::Sampler>,
    pub scene: usize,
    pub scenes: Vec<Scene>,
    pub skins: Vec<json::Skin>,
    pub textures: Vec<json::Texture>,
}

#[derive(Deserialize)]
pub(super) struct Scene {
    #[serde(default)]
    pub nodes: Vec<usize>,
}

pub(super) struct Document<'a> {
    pub root: Root,
    files: &'a dyn Files,
    path: &'a str,
    files_read: RefCell<BTreeSet<String>>,
    /// Each is read, or unpacked, when it is first wanted.
    buffers: Vec<OnceCell<Vec<u8>>>,
    unpacked_views: Vec<OnceCell<Vec<u8>>>,
    most_bytes: u64,
    bytes_held: Cell<u64>,
}

pub(super) fn unreadable(cause: impl Display) -> String {
    format!("is not a glTF or GLB file that can be read: {cause:.160}", cause = cause.to_string())
}

/// The entry of a list that an index of the file names.
pub(super) fn entry<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T, String> {
    list.get(index).ok_or_else(|| unreadable(format_args!("{what} {index} is missing")))
}

pub(super) fn extension<T: DeserializeOwned>(
    all: Option<&Map<String, Value>>,
    name: &str,
) -> Result<Option<T>, String> {
    let fields = all.and_then(|all| all.get(name));
    fields.map(|fields| T::deserialize(fields).map_err(|cause| unreadable(format_args!("{name}: {cause}")))).transpose()
}

fn is_unknown(extension: &&String) -> bool {
    !HONOURED.contains(&extension.as_str()) && !BESIDE_THE_POINT.iter().any(|start| extension.starts_with(start))
}

fn listed<'a>(names: impl Iterator<Item = &'a String>) -> String {
    names.take(3).map(|name| format!("`{name:.40}`")).collect::<Vec<_>>().join(", ")
}

impl<'a> Document<'a> {
    pub fn read(files: &'a dyn Files, path: &'a str, most_bytes: u64) -> Result<Self, String> {
        let bytes = files.read(path, most_bytes)?;
        let (root, blob) = parse(&bytes)?;
        let needed = listed(root.extensions_required.iter().filter(is_unknown));
        if !needed.is_empty() {
            return Err(format!("needs {needed}, which the game cannot read; export it again without that"));
        }
        let cells = |count| vec![OnceCell::new(); count];
        let document = Self {
            files,
            path,
            files_read: RefCell::new([path.to_owned()].into()),
            buffers: cells(root.buffers.len()),
            unpacked_views: cells(root.buffer_views.len()),
            most_bytes,
            bytes_held: Cell::new(blob.as_ref().map_or(0, |blob| blob.len() as u64)),
            root,
        };
        if let Some(blob) = blob.filter(|_| document.root.buffers.first().is_some_and(|first| first.uri.is_none())) {
            document.buffers[0].get_or_init(|| blob.into_owned());
        }
        Ok(document)
    }

    /// One sentence for all that it has and the game leaves out.
    pub fn left_out(&self) -> Option<String> {
        let root = &self.root;
        let mut primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
        let unknown = listed(root.extensions_used.iter().filter(is_unknown));
        let extensions = format!("{unknown} (export without that to see what the game sees)");
        let parts = [
            (root.extensions_used.iter().any(|name| name == LIGHTS), "lights (use things of the kind `lamp`)"),
            (!root.animations.is_empty(), "animations (use a `mover` or a `platform`)"),
            (primitives.any(|it| !super::meshes::has_faces(it)), "loose points and lines (give them faces)"),
            (!unknown.is_empty(), &extensions),
        ];
        let parts: Vec<_> = parts.into_iter().filter(|(has, _)| *has).map(|(_, words)| words).collect();
        (!parts.is_empty()).then(|| format!("is shown without its {}", parts.join(", and its ")))
    }

    pub fn into_files_read(self) -> BTreeSet<String> {
        self.files_read.into_inner()
    }

    /// Counts bytes that are about to be read or unpacked.
    pub fn hold(&self, bytes: u64) -> Result<(), String> {
        self.bytes_held.set(self.bytes_held.get().saturating_add(bytes));
        let fits = self.bytes_held.get() <= self.most_bytes;
        fits.then_some(())
            .ok_or_else(|| format!("has buffers beyond the limit of {} MiB", self.most_bytes / limits::MIB))
    }

    /// The bytes of a `data:` address, or of a file beside this one.
    pub fn fetch(&self, uri: &str) -> Result<Vec<u8>, String> {
        if let Ok(data) = data_url::DataUrl::process(uri) {
            return data.decode_to_vec().map(|(bytes, _)| bytes).map_err(|_| "is damaged".into());
        }
        let name = urlencoding::decode(uri).map_err(|_| "has a name that is not UTF-8")?;
        let path = files::beside(self.path, name.trim_start_matches("file://"));
        self.files_read.borrow_mut().insert(path.clone());
        self.files.read(&path, self.most_bytes)
    }

    pub fn slice_of_buffer(&self, index: usize, start: u64, length: u64) -> Result<&[u8], String> {
        let (buffer, cell) = (entry(&self.root.buffers, index, "buffer")?, &self.buffers[index]);
        if cell.get().is_none() {
            let uri = buffer.uri.as_deref().ok_or_else(|| unreadable(format_args!("buffer {index} has no data")))?;
            let bytes = self.fetch(uri).map_err(|cause| format!("needs the .bin file `{uri:.60}`, which {cause}"))?;
            self.hold(bytes.len() as u64)?;
            cell.get_or_init(|| bytes);
        }
        let range = usize::try_from(start).ok().zip(usize::try_from(start.saturating_add(length)).ok());
        range.and_then(|(start, end)| cell.get()?.get(start..end)).ok_or_else(|| "has data outside its buffer".into())
    }

    pub fn view(&self, index: usize) -> Result<&[u8], String> {
        let (view, cell) = (entry(&self.root.buffer_views, index, "buffer view")?, &self.unpacked_views[index]);
        if let Some(unpacked) = cell.get() {
            return Ok(unpacked);
        }
        match compression::unpack_view(self, view)? {
            Some(unpacked) => Ok(cell.get_or_init(|| unpacked)),
            None => {
                self.slice_of_buffer(view.buffer.value(), view.byte_offset.map_or(0, |it| it.0), view.byte_length.0)
            }
        }
    }
}

fn parse(bytes: &[u8]) -> Result<(Root, Option<Cow<'_, [u8]>>), String> {
    /// The library takes a GLB's stated length to be at least that of its header.
    const HEADER: u32 = 12;
    let (text, blob) = match bytes {
        [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] if u32::from_le_bytes([*a, *b, *c, *d]) >= HEADER => {
            Glb::from_slice(bytes).map(|glb| (glb.json, glb.bin)).map_err(unreadable)?
        }
        _ => (bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).into(), None),
    };
    for (signs, limit, what) in [(&b"{"[..], limits::GLTF_OBJECTS, "objects"), (b"[,", limits::GLTF_VALUES, "values")] {
        if text.iter().filter(|byte| signs.contains(byte)).count() > limit {
            return Err(unreadable(format_args!("its JSON has more than the limit of {limit} {what}")));
        }
    }
    let root: Root = serde_json::from_slice(&text).map_err(unreadable)?;
    match &root.asset {
        Some(asset) if asset.version.starts_with("2.") => Ok((root, blob)),
        _ => Err(unreadable("it is not of version 2; export it as glTF 2.0")),
    }
}
