//! Reads a glTF accessor of any layout as plain numbers. The library's readers know only some, and panic on bad data.

use gltf::json::{
    Accessor, Index,
    accessor::{ComponentType, GenericComponentType, IndexComponentType},
    validation::Checked::Valid,
};

use super::document::{Document, entry};
use crate::limits;

/// Elements of `width` numbers each. Every index that the limits allow is exact in an `f32`.
#[derive(Default)]
pub(super) struct Numbers {
    pub width: usize,
    pub all: Vec<f32>,
}

impl Numbers {
    /// An element that is too short is made up with ones, as a colour without opacity is.
    pub fn elements<const N: usize>(&self) -> impl ExactSizeIterator<Item = [f32; N]> {
        let elements = self.all.chunks_exact(self.width.max(1));
        elements.map(|element| std::array::from_fn(|at| element.get(at).copied().unwrap_or(1.0)))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub count: usize,
    pub width: usize,
    pub component: ComponentType,
    normalized: bool,
}

impl Layout {
    /// An integer as the number that it stands for.
    pub fn scaled(self, number: f32) -> f32 {
        let greatest = match self.component {
            _ if !self.normalized => return number,
            ComponentType::I8 => 127.0,
            ComponentType::U8 => 255.0,
            ComponentType::I16 => 32_767.0,
            ComponentType::U16 => 65_535.0,
            ComponentType::U32 | ComponentType::F32 => return number,
        };
        (number / greatest).max(-1.0)
    }

    fn read(self, view: &[u8], start: u64, stride: Option<usize>) -> Result<Vec<f32>, String> {
        let (size, outside) = (self.component.size(), || "has data outside its buffer".to_owned());
        let (length, stride) = (size * self.width, stride.unwrap_or(size * self.width));
        let bytes = usize::try_from(start).ok().and_then(|start| view.get(start..)).ok_or_else(outside)?;
        if stride < length || (self.count - 1).saturating_mul(stride).saturating_add(length) > bytes.len() {
            return Err(outside());
        }
        let numbers = bytes.chunks(stride).take(self.count).flat_map(|element| element[..length].chunks(size));
        Ok(numbers.map(|bytes| self.scaled(number(self.component, bytes))).collect())
    }
}

fn number(component: ComponentType, bytes: &[u8]) -> f32 {
    let mut padded = [0; 4];
    padded[..bytes.len()].copy_from_slice(bytes);
    let bits = u32::from_le_bytes(padded);
    match component {
        ComponentType::F32 => f32::from_bits(bits),
        ComponentType::I8 => f32::from(bits as i8),
        ComponentType::I16 => f32::from(bits as i16),
        ComponentType::U8 | ComponentType::U16 | ComponentType::U32 => bits as f32,
    }
}

pub(super) fn wrong_type(index: Index<Accessor>) -> String {
    format!("has the wrong type or count in accessor {index}")
}

impl Document<'_> {
    pub fn count(&self, index: Index<Accessor>) -> Result<u64, String> {
        Ok(entry(&self.root.accessors, index.value(), "accessor")?.count.0)
    }

    /// `widths` are those that its use allows.
    pub fn layout(&self, index: Index<Accessor>, widths: &[usize]) -> Result<Layout, String> {
        let accessor = entry(&self.root.accessors, index.value(), "accessor")?;
        let (Valid(GenericComponentType(component)), Valid(shape)) = (accessor.component_type, accessor.type_) else {
            return Err(wrong_type(index));
        };
        let (width, count) = (shape.multiplicity(), accessor.count.0);
        if !widths.contains(&width) || !(1..=3 * limits::TRIANGLES as u64).contains(&count) {
            return Err(wrong_type(index));
        }
        Ok(Layout { count: count as usize, width, component, normalized: accessor.normalized })
    }

    pub fn numbers(&self, index: Index<Accessor>, widths: &[usize]) -> Result<Numbers, String> {
        let (layout, accessor) = (self.layout(index, widths)?, &self.root.accessors[index.value()]);
        let width = layout.width;
        let mut all = match accessor.buffer_view.map(|view| view.value()) {
            Some(view) => {
                let (bytes, start) = (self.view(view)?, accessor.byte_offset.map_or(0, |it| it.0));
                layout.read(bytes, start, self.root.buffer_views[view].byte_stride.map(|it| it.0))?
            }
            None => self.hold((4 * width * layout.count) as u64).map(|()| vec![0.0; width * layout.count])?,
        };
        if let Some(sparse) = &accessor.sparse {
            let (places, values, count) = (&sparse.indices, &sparse.values, sparse.count.0);
            let (Valid(IndexComponentType(component)), true) =
                (places.component_type, (1..=layout.count as u64).contains(&count))
            else {
                return Err(wrong_type(index));
            };
            let of_values = Layout { count: count as usize, ..layout };
            let of_places = Layout { width: 1, component, normalized: false, ..of_values };
            let places = of_places.read(self.view(places.buffer_view.value())?, places.byte_offset.0, None)?;
            let values = of_values.read(self.view(values.buffer_view.value())?, values.byte_offset.0, None)?;
            for (place, value) in places.into_iter().zip(values.chunks(width)) {
                all.chunks_mut(width).nth(place as usize).ok_or_else(|| wrong_type(index))?.copy_from_slice(value);
            }
        }
        Ok(Numbers { width, all })
    }
}
