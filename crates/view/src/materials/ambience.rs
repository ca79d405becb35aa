//! One uniform buffer that every material shares. It is written once a frame, so that no material changes.

use bevy::{
    ecs::system::{SystemParamItem, lifetimeless::SRes},
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialExtension, MaterialExtensionKey, MaterialExtensionPipeline},
    prelude::*,
    render::{
        Extract, RenderApp,
        render_resource::{
            binding_types::{sampler, texture_2d, texture_3d, uniform_buffer},
            *,
        },
        renderer::{RenderDevice, RenderQueue},
    },
    shader::ShaderDefVal,
};
use level::Level;

use super::{
    Lit,
    probes::is_probed,
    shared_textures::{SharedTexture, SharedTextures},
};
use crate::{environment::is_living, quality::Quality};

pub(crate) const LAMPS: usize = 12;
const BINDING: u32 = 100;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Ambience>();
    app.sub_app_mut(RenderApp).init_resource::<AmbienceBuffer>().add_systems(ExtractSchedule, upload);
}

/// Mirrors the struct of the same name in `ambience.wgsl`, which says what each field is.
#[derive(Resource, ShaderType, Clone, Default)]
pub(crate) struct Ambience {
    pub to_sun: Vec3,
    pub seconds: f32,
    pub light: Vec3,
    pub wind: f32,
    pub shade: Vec3,
    pub grass_reach: f32,
    pub warm_shade: Vec3,
    pub shadows: f32,
    pub path: Vec3,
    pub cloud_shadows: f32,
    pub haze: Vec3,
    pub haze_distance: f32,
    pub sky_tint: Vec3,
    pub subject_floor: f32,
    pub subject: Vec4,
    pub player: Vec3,
    pub too_bright: f32,
    pub probed: Vec4,
    pub silhouette: [Vec4; 6],
    pub blob: Vec4,
    pub airborne: f32,
    pub rain: f32,
    pub gloom: f32,
    pub lamp_reach: f32,
    pub light_map: Vec4,
    pub mirror: Vec2,
    pub lamp_places: [Vec4; LAMPS],
    pub lamp_colours: [Vec4; LAMPS],
    pub year: Year,
    pub beam: Beam,
}

#[derive(ShaderType, Clone, Default)]
pub(crate) struct Year {
    pub grass: Vec4,
    pub leaves: [Vec4; 4],
    pub blossom: [Vec4; 2],
    pub horizon: Vec3,
    pub snow: f32,
    pub zenith: Vec3,
    pub night: f32,
    pub glow: Vec3,
    pub veil: f32,
}

#[derive(ShaderType, Clone, Default)]
pub(crate) struct Beam {
    pub from_world: Mat4,
    pub origin: Vec3,
    pub range: f32,
    pub colour: Vec3,
    pub spread: f32,
}

#[derive(Resource, Default)]
pub(crate) struct AmbienceBuffer(UniformBuffer<Ambience>);

fn upload(
    ambience: Extract<Res<Ambience>>,
    mut buffer: ResMut<AmbienceBuffer>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) {
    buffer.0.set(ambience.clone());
    buffer.0.write_buffer(&device, &queue);
}

/// Binds the buffer, and switches on the parts of the lighting that the scene uses.
#[derive(Asset, TypePath, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct AmbienceBinding {
    shadows: bool,
    lamps: bool,
    lamp_slots: u32,
    dark: bool,
    beam: bool,
    living: bool,
    probed: bool,
    coarse_probes: bool,
    studio: bool,
}

impl AmbienceBinding {
    /// Floors and walls are always probed at each pixel, since roaches run on them.
    pub(super) fn with_fine_probes(self) -> Self {
        Self { coarse_probes: false, ..self }
    }

    /// For a portrait, which no level lights.
    pub const STUDIO: Self = Self {
        shadows: false,
        lamps: false,
        lamp_slots: 0,
        dark: false,
        beam: false,
        living: false,
        probed: false,
        coarse_probes: false,
        studio: true,
    };

    pub fn of(level: &Level, quality: &Quality) -> Self {
        let shadows = quality.shadows.is_some();
        let (living, dark, probed) = (is_living(level), level.is_dark(), is_probed(level));
        // A living level has its lamps all day, so that dusk compiles no shader.
        let lamps = living
            || level.indoors
            || dark
            || level.props.iter().any(|placed| placed.prop.light.is_some())
            || level.things.iter().any(|thing| thing.kind.power().is_some());
        let coarse_probes = probed && quality.coarse_probes;
        let lamp_slots = quality.lamps.min(LAMPS) as u32;
        Self { shadows, lamps, lamp_slots, dark, beam: dark, living, probed, coarse_probes, studio: false }
    }
}

/// A software driver runs both sides of a branch, so by day the shaders have the flashlight only while it is on.
pub(super) fn fit_beam<M: Material>(ambience: Res<Ambience>, mut materials: ResMut<Assets<Lit<M>>>) {
    let is_unfit = |it: &AmbienceBinding| !it.studio && it.beam != (it.dark || ambience.beam.range > 0.0);
    let unfit: Vec<_> = materials.iter().filter(|(_, it)| is_unfit(&it.extension)).map(|(id, _)| id).collect();
    for id in unfit {
        if let Some(mut material) = materials.get_mut(id) {
            material.extension.beam ^= true;
        }
    }
}

impl MaterialExtension for AmbienceBinding {
    fn specialize(
        _: &MaterialExtensionPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialExtensionKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let Self { shadows, lamps, lamp_slots, dark, beam, living, probed, coarse_probes, studio } =
            key.bind_group_data;
        let wanted = [
            ("SUN_SHADOWS", shadows),
            ("LAMPS", lamps),
            ("DARK", dark || probed || living && beam),
            ("PROBED", probed),
            ("PROBED_AT_VERTICES", coarse_probes),
            ("BEAM", beam),
            ("LIVING", living),
            ("STUDIO", studio),
        ];
        wanted.into_iter().filter(|(_, on)| *on).for_each(|(name, _)| define(descriptor, name));
        define(descriptor, ShaderDefVal::UInt("LAMP_SLOTS".into(), lamp_slots));
        Ok(())
    }
}

/// Turns on an `#ifdef`, or sets a number, in both stages.
pub(super) fn define(descriptor: &mut RenderPipelineDescriptor, definition: impl Into<ShaderDefVal>) {
    let definition = definition.into();
    descriptor.fragment.iter_mut().for_each(|fragment| fragment.shader_defs.push(definition.clone()));
    descriptor.vertex.shader_defs.push(definition);
}

// The derive can bind a buffer of its own making, but not a uniform that is shared.
impl AsBindGroup for AmbienceBinding {
    type Data = Self;
    type Param = (SRes<AmbienceBuffer>, SRes<SharedTextures>);

    fn label() -> &'static str {
        "ambience"
    }

    fn bind_group_data(&self) -> Self {
        *self
    }

    fn unprepared_bind_group(
        &self,
        _: &BindGroupLayout,
        _: &RenderDevice,
        (shared, textures): &mut SystemParamItem<Self::Param>,
        _: bool,
    ) -> Result<UnpreparedBindGroup, AsBindGroupError> {
        let buffer = shared.0.buffer().ok_or(AsBindGroupError::RetryNextUpdate)?;
        let view =
            |dimension, texture: &SharedTexture| OwnedBindingResource::TextureView(dimension, texture.view.clone());
        let bindings = [
            OwnedBindingResource::Buffer(buffer.clone()),
            OwnedBindingResource::Sampler(SamplerBindingType::Filtering, textures.sampler.clone()),
            view(TextureViewDimension::D3, &textures.probes),
            view(TextureViewDimension::D2, &textures.light_map),
            view(TextureViewDimension::D2, &textures.beam_reach),
        ];
        Ok(UnpreparedBindGroup { bindings: BindingResources((BINDING..).zip(bindings).collect()) })
    }

    fn bind_group_layout_entries(_: &RenderDevice, _: bool) -> Vec<BindGroupLayoutEntry> {
        let smooth = TextureSampleType::Float { filterable: true };
        let entries = [
            uniform_buffer::<Ambience>(false),
            sampler(SamplerBindingType::Filtering),
            texture_3d(smooth),
            texture_2d(smooth),
            texture_2d(smooth),
        ];
        (BINDING..).zip(entries).map(|(binding, entry)| entry.build(binding, ShaderStages::VERTEX_FRAGMENT)).collect()
    }
}
