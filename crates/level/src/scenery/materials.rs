//! What a glTF material says of base colour and of what can be seen through it.

use glam::{Affine2, Vec2, Vec4};
use gltf::json::{self, material::AlphaMode, texture::Info, validation::Checked::Valid};
use serde::{Deserialize, de::IgnoredAny};

use super::{
    Sampling,
    document::{Document, entry, extension},
    textures,
};

/// How a surface is drawn, beside its colours.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Paint {
    /// With the index of its image.
    pub texture: Option<(usize, Sampling)>,
    pub opacity: Opacity,
    pub is_double_sided: bool,
    pub is_unlit: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Opacity {
    #[default]
    Opaque,
    /// It is there where its opacity is at least a half.
    CutOut,
    SeeThrough,
}

/// The share of its opacity that the clearest glass keeps, so that a player can tell that it is there.
const CLEAREST: f32 = 0.25;

/// A paint, and what is worked into the points of a surface.
pub(super) struct Coating {
    pub paint: Paint,
    pub colour: Vec4,
    /// Which of a mesh's sets of texture coordinates it uses, and how it moves them.
    pub uv_set: u32,
    pub uv_transform: Affine2,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Glossy {
    diffuse_factor: Option<Vec4>,
    diffuse_texture: Option<Info>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Transmission {
    transmission_factor: f32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TextureTransform {
    offset: Vec2,
    /// Radians, anticlockwise in a picture whose y runs down.
    rotation: f32,
    scale: Option<Vec2>,
    tex_coord: Option<u32>,
}

impl Coating {
    /// `is_glass` is the mark of its object.
    pub fn of(document: &Document, index: Option<usize>, is_glass: bool) -> Result<Self, String> {
        let usual = json::Material::default();
        let material = index.map_or(Ok(&usual), |index| entry(&document.root.materials, index, "material"))?;
        let (extensions, metal) = (material.extensions.as_ref().map(|it| &it.others), &material.pbr_metallic_roughness);
        let (mut colour, texture) = match extension(extensions, "KHR_materials_pbrSpecularGlossiness")? {
            Some(Glossy { diffuse_factor, diffuse_texture }) => (diffuse_factor.unwrap_or(Vec4::ONE), diffuse_texture),
            None => (metal.base_color_factor.0.into(), metal.base_color_texture.clone()),
        };
        let cutoff = material.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0);
        let mut opacity = match material.alpha_mode {
            Valid(AlphaMode::Blend) => Opacity::SeeThrough,
            Valid(AlphaMode::Mask) if cutoff > 0.0 => Opacity::CutOut,
            _ => Opacity::Opaque,
        };
        let passes: Transmission = extension(extensions, "KHR_materials_transmission")?.unwrap_or_default();
        let clarity = if is_glass && opacity == Opacity::Opaque { 1.0 } else { passes.transmission_factor.min(1.0) };
        if clarity > 0.0 {
            (opacity, colour.w) = (Opacity::SeeThrough, colour.w * (1.0 - clarity * (1.0 - CLEAREST)));
        } else if opacity == Opacity::CutOut {
            colour.w *= 0.5 / cutoff;
        }

        let of_texture = texture.as_ref().and_then(|it| it.extensions.as_ref()).map(|it| &it.others);
        let moved: TextureTransform = extension(of_texture, "KHR_texture_transform")?.unwrap_or_default();
        let paint = Paint {
            texture: texture.as_ref().map(|it| textures::source_of(document, it.index.value())).transpose()?.flatten(),
            opacity,
            is_double_sided: material.double_sided,
            is_unlit: extension::<IgnoredAny>(extensions, "KHR_materials_unlit")?.is_some(),
        };
        let (uv_set, scale) = (moved.tex_coord.or(texture.map(|it| it.tex_coord)), moved.scale.unwrap_or(Vec2::ONE));
        let uv_transform = Affine2::from_scale_angle_translation(scale, -moved.rotation, moved.offset);
        Ok(Self { paint, colour, uv_set: uv_set.unwrap_or(0), uv_transform })
    }
}
