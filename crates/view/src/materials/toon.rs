//! The material of everything but creatures. Colours come from the vertices.

use bevy::{
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError},
    shader::ShaderRef,
};
use strum::VariantArray;

use super::{AmbienceBinding, Lit, ambience::define};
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
    /// Light that lies over the ground. It is as a sprite with no outline, which costs far less to draw.
    Film,
    /// Scenery from a file: textured, and seen from both sides.
    Model,
    SheerModel,
}

impl Finish {
    fn defines(self) -> &'static [&'static str] {
        match self {
            Self::Plain => &["SWAYS", "WEATHERS"],
            Self::Fading => &["SWAYS", "WEATHERS", "FADING"],
            Self::Foliage => &["SWAYS", "WEATHERS", "LEAFY", "FOLIAGE"],
            Self::Ground => &["WEATHERS", "GROUND"],
            Self::Grass => &["SWAYS", "WEATHERS", "GRASS"],
            Self::Forest => &["LEAFY", "FOREST"],
            Self::Sheer => &["SHEER"],
            Self::Water => &["WATER"],
            Self::Sky => &["SKY"],
            Self::Sprite => &["SPRITE"],
            Self::Film => &["FILM"],
            Self::Model | Self::SheerModel => &["MODEL"],
        }
    }

    pub fn casts_shadows(self) -> bool {
        matches!(self, Self::Plain | Self::Fading | Self::Foliage | Self::Model)
    }
}

#[derive(Asset, TypePath, AsBindGroup, Debug, Clone)]
#[bind_group_data(ToonKey)]
pub(crate) struct Toon {
    finish: Finish,
    lean: bool,
    #[texture(0)]
    #[sampler(1)]
    texture: Option<Handle<Image>>,
}

impl Toon {
    pub fn lit(scene: &BuiltScene, finish: Finish, texture: Option<Handle<Image>>) -> Lit<Self> {
        use Finish::*;
        let lean = scene.quality().shadows.is_none() && matches!(finish, Plain | Fading | Foliage | Ground | Grass);
        Lit { base: Self { finish, lean, texture }, extension: AmbienceBinding::of(scene) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ToonKey {
    finish: Finish,
    lean: bool,
}

impl From<&Toon> for ToonKey {
    fn from(toon: &Toon) -> Self {
        Self { finish: toon.finish, lean: toon.lean }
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
            Finish::Sheer | Finish::SheerModel | Finish::Water => AlphaMode::Blend,
            Finish::Sprite | Finish::Film => AlphaMode::Premultiplied,
            // Nothing is masked, but masked meshes are drawn after the rest, and these lie behind the rest.
            Finish::Sky | Finish::Ground | Finish::Forest => AlphaMode::Mask(0.0),
            _ => AlphaMode::Opaque,
        }
    }

    /// See-through meshes are sorted by their middles, and these two are too large for that to mean much.
    fn depth_bias(&self) -> f32 {
        match self.finish {
            Finish::Water => -1e4,
            Finish::Sprite | Finish::Film => 1e4,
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
        let ToonKey { finish, lean } = key.bind_group_data;
        finish.defines().iter().chain(lean.then_some(&"LEAN")).for_each(|name| define(descriptor, *name));
        if matches!(finish, Grass | Water | Sprite | Model | SheerModel) {
            descriptor.primitive.cull_mode = None;
        }
        Ok(())
    }
}

/// The scene's one untextured material of each finish.
#[derive(Resource)]
pub(crate) struct Finishes([Handle<Lit<Toon>>; Finish::VARIANTS.len()]);

impl Finishes {
    pub fn get(&self, finish: Finish) -> MeshMaterial3d<Lit<Toon>> {
        MeshMaterial3d(self.0[finish as usize].clone())
    }
}

pub(super) fn make_finishes(mut commands: Commands, scene: Res<BuiltScene>, mut materials: ResMut<Assets<Lit<Toon>>>) {
    let handles = std::array::from_fn(|index| materials.add(Toon::lit(&scene, Finish::VARIANTS[index], None)));
    commands.insert_resource(Finishes(handles));
}
