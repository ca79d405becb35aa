//! Looks that fade into one another.

use glam::Vec3;
use level::Colour;

pub trait Blend: Copy {
    /// Itself at a `share` of 0, and `other` at 1.
    #[must_use]
    fn blend(self, other: Self, share: f32) -> Self;

    /// The weighted mean, if anything has weight.
    fn mean(weighted: impl IntoIterator<Item = (Self, f32)>) -> Option<Self> {
        let add =
            |(mean, total): (Self, f32), (next, weight)| (mean.blend(next, weight / (total + weight)), total + weight);
        weighted.into_iter().filter(|(_, weight)| *weight > 0.0).reduce(add).map(|(mean, _)| mean)
    }
}

impl Blend for f32 {
    fn blend(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

impl Blend for Vec3 {
    fn blend(self, other: Self, share: f32) -> Self {
        self + (other - self) * share
    }
}

impl Blend for Colour {
    fn blend(self, other: Self, share: f32) -> Self {
        Self(self.0.blend(other.0, share))
    }
}

impl<T: Blend, const N: usize> Blend for [T; N] {
    fn blend(self, other: Self, share: f32) -> Self {
        std::array::from_fn(|index| self[index].blend(other[index], share))
    }
}

/// Blends a struct field by field.
macro_rules! blend_fields {
    ($name:ty: $($field:ident),+) => {
        impl $crate::Blend for $name {
            fn blend(self, other: Self, share: f32) -> Self {
                Self { $($field: $crate::Blend::blend(self.$field, other.$field, share)),+ }
            }
        }
    };
}
pub(crate) use blend_fields;
