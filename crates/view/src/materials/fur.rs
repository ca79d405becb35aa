//! The material of creatures, which paints coat and face from each point's place at rest.

use art::creature::{Body, Expression};
use bevy::{
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, CompareFunction, Face, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use level::design::{Design, Part, Trait};

use super::ambience::define;

const SHADER: &str = "embedded://whiskerwatt_view/materials/fur.wgsl";

/// Mirrors the struct of the same name in `fur.wgsl`, which says what each field is.
#[derive(ShaderType, Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct FurLook {
    coat: Coat,
    right_iris: Vec3,
    lids: f32,
    droop: Vec2,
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
    paleness: f32,
    has_hides: u32,
    pupils: f32,
}

/// Mirrors the struct of the same name in `coat.wgsl`.
#[derive(ShaderType, Debug, Clone, Copy, Default, PartialEq)]
struct Coat {
    fur: Vec3,
    face_mark: f32,
    markings: Vec3,
    lifted: f32,
    pattern: Vec4,
    patch_colours: [Vec4; 2],
    patches: Vec4,
    patch_phase: Vec3,
    point_reach: f32,
    points: Vec4,
}

impl FurLook {
    pub fn new(body: &Body, expression: Expression) -> Self {
        let (coat, face) = (body.coat, body.face);
        Self {
            coat: Coat {
                fur: coat.fur.0,
                markings: coat.stripes.0,
                pattern: Vec4::X,
                lifted: body.lifted,
                ..default()
            },
            right_iris: coat.eyes.0,
            // The lids hang lower the further they slope, either way.
            droop: face.lids + vec2(expression.frown.abs() * 0.5, expression.frown * 0.5),
            pupils: expression.pupils,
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

    pub fn without_its_face(self) -> Self {
        Self { lids: 0.0, droop: Vec2::ZERO, mouth: 0.0, pupils: 0.0, eye_glow: 0.0, ..self }
    }

    pub fn wearing(self, design: &Design) -> Self {
        let (colour, paint) = (|part: Part| design[part].colour().0, |of: Trait| design.option(of).paint);
        let coat = Coat {
            fur: colour(Part::Fur),
            face_mark: paint(Trait::FaceMarks).x,
            markings: colour(Part::Markings),
            lifted: self.coat.lifted,
            pattern: paint(Trait::Pattern),
            patch_colours: [Part::Patch, Part::SecondPatch].map(|part| colour(part).extend(design.shows(part).into())),
            patches: paint(Trait::Patches),
            patch_phase: paint(Trait::Layout).xyz(),
            point_reach: paint(Trait::Points).y,
            points: colour(Part::Point).extend(paint(Trait::Points).x),
        };
        let [pale, skin, iris, right_iris] = [Part::White, Part::Skin, Part::LeftEye, Part::RightEye].map(colour);
        Self { coat, pale, skin, iris, right_iris, paleness: design.has_white().into(), ..self }
    }
}

/// A creature's mesh is drawn once for each of these that it has.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Pass {
    Coat,
    /// Swollen and inside out.
    Outline,
    /// In one colour, and only where something hides it.
    Silhouette,
}

#[derive(Asset, TypePath, AsBindGroup, Debug, Clone)]
#[bind_group_data(FurKey)]
pub(crate) struct Fur {
    #[uniform(0)]
    pub look: FurLook,
    pub pass: Pass,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct FurKey {
    pass: Pass,
    has_hides: bool,
}

impl From<&Fur> for FurKey {
    fn from(fur: &Fur) -> Self {
        Self { pass: fur.pass, has_hides: fur.look.has_hides != 0 }
    }
}

impl Material for Fur {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    /// A silhouette comes after all that could hide it.
    fn alpha_mode(&self) -> AlphaMode {
        if self.pass == Pass::Silhouette { AlphaMode::Blend } else { AlphaMode::Opaque }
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
        match key.bind_group_data.pass {
            Pass::Coat => define(descriptor, "COAT"),
            Pass::Outline => {
                define(descriptor, "OUTLINE");
                descriptor.primitive.cull_mode = Some(Face::Front);
            }
            Pass::Silhouette => {
                define(descriptor, "SILHOUETTE");
                // Bevy's depth is greatest at the eye.
                descriptor.depth_stencil.iter_mut().for_each(|depth| depth.depth_compare = Some(CompareFunction::Less));
            }
        }
        Ok(())
    }
}
