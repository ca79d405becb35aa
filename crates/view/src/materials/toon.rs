//! The material of everything but creatures. Colours come from the vertices.

use std::collections::BTreeMap;

use bevy::{
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError},
    shader::ShaderRef,
};
use level::scenery::{Opacity, Paint};
use strum::VariantArray;

use super::{Lit, ambience::define, masonry::MasonryLook};
use crate::scene::BuiltScene;

const SHADER: &str = "embedded://whiskerwatt_view/materials/toon.wgsl";

/// Which branches of `toon.wgsl` a mesh needs. Each is a pipeline of its own, so none pays for another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, VariantArray)]
pub(crate) enum Finish {
    Plain,
    /// The same, but it fades where it hides the player, as foliage always does.
    Fading,
    Foliage,
    /// Has paths painted on it.
    Ground,
    Grass,
    /// The cut-outs of far trees.
    Forest,
    /// Glass, webs and shafts of light.
    Sheer,
    Water,
    Sky,
    Sprite,
    /// The same, for discs, glows and lines, which cost far less to draw.
    SimpleSprite,
    /// Blocks and rooms. Each material has one of its own.
    Masonry,
    /// Scenery from a file, whose [`Paint`] says the rest.
    Model,
}

impl Finish {
    fn defines(self) -> &'static [&'static str] {
        match self {
            Self::Plain => &["LIT", "WEATHERS", "PROP"],
            Self::Fading => &["LIT", "WEATHERS", "PROP", "DISCARDS", "FADING"],
            Self::Foliage => &["LIT", "WEATHERS", "PROP", "DISCARDS", "LEAFY", "FOLIAGE"],
            Self::Ground => &["LIT", "WEATHERS", "TURF", "GROUND"],
            Self::Grass => &["LIT", "WEATHERS", "TURF", "GRASS"],
            Self::Masonry => &["LIT", "WEATHERS", "MASONRY"],
            Self::Model => &["LIT", "MODEL"],
            Self::Forest => &["LEAFY", "FOREST"],
            Self::Sheer => &["SHEER"],
            Self::Water => &["WATER"],
            Self::Sky => &["SKY"],
            Self::Sprite => &["SPRITE"],
            Self::SimpleSprite => &["SPRITE", "SIMPLE"],
        }
    }

    pub fn casts_shadows(self) -> bool {
        matches!(self, Self::Plain | Self::Fading | Self::Foliage | Self::Masonry | Self::Model)
    }

    /// Grass is too low to be missed in water, and costs the most.
    pub fn is_mirrored(self) -> bool {
        !matches!(self, Self::Grass | Self::Water | Self::Sprite | Self::SimpleSprite)
    }
}

#[derive(Asset, TypePath, AsBindGroup, Debug, Clone)]
#[bind_group_data(ToonKey)]
pub(crate) struct Toon {
    finish: Finish,
    lean: bool,
    paint: PaintKey,
    #[texture(0)]
    #[sampler(1)]
    pub texture: Option<Handle<Image>>,
    #[uniform(2)]
    masonry: MasonryLook,
}

impl Toon {
    pub fn lit(scene: &BuiltScene, finish: Finish) -> Lit<Self> {
        use Finish::*;
        let lean =
            scene.quality().shadows.is_none() && matches!(finish, Plain | Fading | Foliage | Ground | Grass | Masonry);
        let is_a_prop = matches!(finish, Plain | Fading | Foliage);
        Lit {
            base: Self { finish, lean, paint: default(), texture: None, masonry: default() },
            extension: if is_a_prop { scene.lighting } else { scene.lighting.with_fine_probes() },
        }
    }

    pub fn of_a_model(scene: &BuiltScene, paint: Paint, texture: Option<Handle<Image>>) -> Lit<Self> {
        let paint =
            PaintKey { opacity: paint.opacity, is_double_sided: paint.is_double_sided, is_unlit: paint.is_unlit };
        Lit {
            base: Self { finish: Finish::Model, lean: false, paint, texture, masonry: default() },
            extension: scene.lighting,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ToonKey {
    finish: Finish,
    lean: bool,
    paint: PaintKey,
}

/// What of a [`Paint`] needs a pipeline of its own.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
struct PaintKey {
    opacity: Opacity,
    is_double_sided: bool,
    is_unlit: bool,
}

impl From<&Toon> for ToonKey {
    fn from(toon: &Toon) -> Self {
        Self { finish: toon.finish, lean: toon.lean, paint: toon.paint }
    }
}

impl Material for Toon {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode {
        match self.finish {
            Finish::Sheer | Finish::Water => AlphaMode::Blend,
            Finish::Model if self.paint.opacity == Opacity::SeeThrough => AlphaMode::Blend,
            Finish::Sprite | Finish::SimpleSprite => AlphaMode::Premultiplied,
            // Nothing is masked, but masked meshes are drawn after the rest, and these lie behind the rest.
            Finish::Sky | Finish::Ground | Finish::Forest => AlphaMode::Mask(0.0),
            Finish::Masonry if self.lean => AlphaMode::Mask(0.0),
            _ => AlphaMode::Opaque,
        }
    }

    /// See-through meshes are sorted by their middles, and these are too large for that to mean much.
    fn depth_bias(&self) -> f32 {
        match self.finish {
            Finish::Water => -1e4,
            Finish::SimpleSprite => 1e4,
            Finish::Sprite => 2e4,
            _ => 0.0,
        }
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        use Finish::*;
        let ToonKey { finish, lean, paint } = key.bind_group_data;
        finish.defines().iter().chain(lean.then_some(&"LEAN")).for_each(|name| define(descriptor, *name));
        let of_paint = [
            (paint.opacity == Opacity::CutOut, "CUT_OUT"),
            (paint.opacity == Opacity::CutOut, "DISCARDS"),
            (paint.opacity == Opacity::SeeThrough, "SEE_THROUGH"),
            (paint.is_unlit, "UNLIT"),
        ];
        of_paint.into_iter().filter(|(applies, _)| *applies).for_each(|(_, name)| define(descriptor, name));
        if paint.is_double_sided || matches!(finish, Grass | Water | Sprite | SimpleSprite) {
            descriptor.primitive.cull_mode = None;
        }
        Ok(())
    }
}

/// The scene's one material of each finish, and of each material of blocks that has a pattern.
#[derive(Resource)]
pub(crate) struct Finishes {
    plain: [Handle<Lit<Toon>>; Finish::VARIANTS.len()],
    masonry: BTreeMap<level::Material, Handle<Lit<Toon>>>,
}

impl Finishes {
    pub fn get(&self, finish: Finish) -> MeshMaterial3d<Lit<Toon>> {
        MeshMaterial3d(self.plain[finish as usize].clone())
    }

    pub fn masonry(&self, material: level::Material) -> MeshMaterial3d<Lit<Toon>> {
        self.masonry.get(&material).cloned().map_or_else(|| self.get(Finish::Masonry), MeshMaterial3d)
    }
}

pub(super) fn make_finishes(mut commands: Commands, scene: Res<BuiltScene>, mut materials: ResMut<Assets<Lit<Toon>>>) {
    let plain = std::array::from_fn(|index| materials.add(Toon::lit(&scene, Finish::VARIANTS[index])));
    let masonry = art::masonry::materials().filter_map(|material| {
        let mut toon = Toon::lit(&scene, Finish::Masonry);
        toon.base.masonry = MasonryLook::of(art::masonry::look(material, scene.level.mood.masonry))?;
        Some((material, materials.add(toon)))
    });
    commands.insert_resource(Finishes { plain, masonry: masonry.collect() });
}
