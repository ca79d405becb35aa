//! Unpacks meshopt's buffer views and Draco's meshes.

use std::collections::BTreeMap;

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use gltf::json::{buffer::View, mesh::Primitive};
use optimesh::{indexcodec, vertexcodec, vertexfilter};
use serde::Deserialize;

use super::{
    accessors::{Layout, Numbers},
    document::{Document, extension},
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PackedView {
    buffer: usize,
    #[serde(default)]
    byte_offset: u64,
    byte_length: u64,
    byte_stride: u16,
    count: u32,
    mode: String,
    filter: Option<String>,
}

fn damaged(method: &str) -> String {
    format!("has {method} data that is damaged; export it again")
}

/// `None` for a view that is not compressed.
pub(super) fn unpack_view(document: &Document, view: &View) -> Result<Option<Vec<u8>>, String> {
    let all = view.extensions.as_ref().map(|it| &it.others);
    let packed = extension(all, "KHR_meshopt_compression")?.or(extension(all, "EXT_meshopt_compression")?);
    let Some(PackedView { buffer, byte_offset, byte_length, byte_stride, count, mode, filter }) = packed else {
        return Ok(None);
    };
    document.hold(u64::from(count) * u64::from(byte_stride.max(4)))?;
    let (packed, count, stride) =
        (document.slice_of_buffer(buffer, byte_offset, byte_length)?, count as usize, usize::from(byte_stride));
    let indices = |decode: fn(&mut [u32], &[u8]) -> Option<()>| {
        let mut indices = vec![0; count];
        decode(&mut indices, packed)?;
        Some(indices.into_iter().flat_map(|index| index.to_le_bytes().into_iter().take(stride)).collect())
    };
    let unpacked = match (mode.as_str(), stride) {
        ("TRIANGLES", 2 | 4) if count % 3 == 0 => {
            indices(|into, from| indexcodec::decode_index_buffer(into, from).ok())
        }
        ("INDICES", 2 | 4) => indices(|into, from| indexcodec::decode_index_sequence(into, from).ok()),
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => {
            let mut bytes = vec![0; count * stride];
            let decoded = vertexcodec::decode_vertex_buffer(&mut bytes, count, stride, packed).ok();
            decoded.and_then(|()| unfilter(bytes, filter.as_deref().unwrap_or("NONE"), stride))
        }
        _ => None,
    };
    unpacked.map(Some).ok_or_else(|| damaged("meshopt"))
}

fn unfilter(bytes: Vec<u8>, filter: &str, stride: usize) -> Option<Vec<u8>> {
    macro_rules! as_list_of {
        ($number:ty, $decode:ident) => {{
            let mut numbers: Vec<_> = bytes.as_chunks().0.iter().map(|it| <$number>::from_le_bytes(*it)).collect();
            vertexfilter::$decode(&mut numbers);
            numbers.into_iter().flat_map(<$number>::to_le_bytes).collect()
        }};
    }
    Some(match (filter, stride) {
        ("NONE", _) => bytes,
        ("OCTAHEDRAL", 4) => as_list_of!(i8, decode_filter_oct8),
        ("OCTAHEDRAL", 8) => as_list_of!(i16, decode_filter_oct16),
        ("QUATERNION", 8) => as_list_of!(i16, decode_filter_quat),
        ("EXPONENTIAL", _) => as_list_of!(u32, decode_filter_exp),
        ("COLOR", 4) => as_list_of!(u8, decode_filter_color8),
        ("COLOR", 8) => as_list_of!(u16, decode_filter_color16),
        _ => return None,
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PackedMesh {
    buffer_view: usize,
    attributes: BTreeMap<String, u32>,
}

pub(super) struct DracoMesh {
    mesh: Mesh,
    attributes: BTreeMap<String, u32>,
}

impl DracoMesh {
    /// `None` for a primitive that is not compressed. `corners` is as many as the file says that it has.
    pub fn of(document: &Document, primitive: &Primitive, corners: u64) -> Result<Option<Self>, String> {
        /// More than all the attributes of a point take.
        const POINT_BYTES: u64 = 160;
        let all = primitive.extensions.as_ref().map(|it| &it.others);
        let Some(PackedMesh { buffer_view, attributes }) = extension(all, "KHR_draco_mesh_compression")? else {
            return Ok(None);
        };
        let limits = DecodeLimits::default().with_max_points(corners).with_max_faces(corners / 3);
        let limits = limits.with_max_decoded_bytes((corners * POINT_BYTES).min(crate::limits::SCENERY_BYTES));
        let (mut packed, mut mesh) = (DecoderBuffer::new(document.view(buffer_view)?).with_limits(limits), Mesh::new());
        MeshDecoder::new().decode(&mut packed, &mut mesh).map_err(|_| damaged("Draco"))?;
        Ok(Some(Self { mesh, attributes }))
    }

    pub fn corners(&self) -> Vec<u32> {
        self.mesh.faces().iter().flatten().map(|corner| corner.0).collect()
    }

    /// `None` for an attribute that is stored plainly.
    pub fn attribute(&self, name: &str, layout: Layout) -> Option<Numbers> {
        let attribute = self.mesh.attribute_by_unique_id(*self.attributes.get(name)?)?;
        let numbers = attribute.read_f32s(self.mesh.num_points(), layout.width);
        Some(Numbers { width: layout.width, all: numbers.into_iter().map(|it| layout.scaled(it)).collect() })
    }
}
