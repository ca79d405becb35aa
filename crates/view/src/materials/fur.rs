//! The material of creatures, which paints coat and face from each point's place at rest.

use art::creature::{Body, Expression};
use bevy::{
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{AsBindGroup, Face, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError},
    shader::ShaderRef,
};
use level::{Colour, wardrobe::Look};

use super::ambience::define;

const SHADER: &str = "embedded://whiskerwatt_view/materials/fur.wgsl";

/// Mirrors the struct of the same name in `fur.wgsl`, which says what each field is.
#[derive(ShaderType, Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct FurLook {
    fur: Vec3,
    lids: f32,
    stripes: Vec3,
    mouth: f32,
    pale: Vec3,
    bristle: f32,
    skin: Vec3,
    pub flash: f32,
    iris: Vec3,
    pub eye_glow: f32,
    eye: Vec3,
    eye_splay: f32,
    nose: Vec3,
    muzzle_scale: f32,
    eye_radii: Vec2,
    scale: f32,
    pub wetness: f32,
    pub stain: Vec4,
    patches: [Vec4; 2],
    points: Vec4,
    paleness: f32,
    has_hides: u32,
}

impl FurLook {
    pub fn new(body: &Body, expression: Expression) -> Self {
        let (coat, face) = (body.coat, body.face);
        Self {
            fur: coat.fur.0,
            stripes: coat.stripes.0,
            pale: coat.pale.0,
            skin: coat.skin.0,
            iris: coat.eyes.0,
            eye: face.eye,
            eye_radii: face.eye_radii,
            eye_splay: face.eye_splay.to_radians(),
            nose: face.nose,
            muzzle_scale: face.muzzle_scale,
            scale: body.scale,
            lids: expression.lids,
            mouth: expression.mouth,
            bristle: expression.bristle,
            paleness: 1.0,
            has_hides: body.has_hides().into(),
            ..default()
        }
    }

    pub fn wearing(mut self, look: &Look) -> Self {
        let coat = look.coat();
        let if_any = |colour: Option<Colour>| colour.map_or(Vec4::ZERO, |colour| colour.0.extend(1.0));
        (self.fur, self.stripes) = (coat.fur.0, coat.stripes.unwrap_or(coat.fur).0);
        (self.pale, self.paleness) = (coat.pale.map_or(self.pale, |pale| pale.0), f32::from(coat.pale.is_some()));
        self.patches = [0, 1].map(|which| if_any(coat.patches.map(|patches| patches[which])));
        (self.points, self.iris) = (if_any(coat.points), look.eyes().colour.0);
        self
    }
}

#[derive(Asset, TypePath, AsBindGroup, Debug, Clone)]
#[bind_group_data(FurKey)]
pub(crate) struct Fur {
    #[uniform(0)]
    pub look: FurLook,
    /// The outline is the same mesh again, swollen and inside out.
    pub outline: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FurKey {
    outline: bool,
    has_hides: bool,
}

impl From<&Fur> for FurKey {
    fn from(fur: &Fur) -> Self {
        Self { outline: fur.outline, has_hides: fur.look.has_hides != 0 }
    }
}

impl Material for Fur {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        define(descriptor, "FUR");
        if key.bind_group_data.has_hides {
            define(descriptor, "HIDES");
        }
        if key.bind_group_data.outline {
            define(descriptor, "OUTLINE");
            descriptor.primitive.cull_mode = Some(Face::Front);
        }
        Ok(())
    }
}
