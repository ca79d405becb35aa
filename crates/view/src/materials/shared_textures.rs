//! The three textures of light that every material can read. They are written in place, so that no material changes.

use bevy::{
    prelude::*,
    render::{
        MainWorld, RenderApp, RenderStartup,
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
    },
};

/// `lamps.wgsl` has the same size, in metres.
pub(super) const PROBES: IVec3 = ivec3(64, 32, 64);
/// The most texels along a side of the light map.
pub(crate) const LIGHT_MAP_SIDE: i32 = 256;
/// The rays along each side of the square that the flashlight's shadows are found on.
pub(crate) const BEAM_RAYS: i32 = 40;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Texels>();
    app.sub_app_mut(RenderApp).add_systems(RenderStartup, make_textures).add_systems(ExtractSchedule, upload);
}

/// What is put here goes to its texture at the end of the frame, row by row.
#[derive(Resource, Default)]
pub(crate) struct Texels {
    pub(super) probes: Vec<[u8; 4]>,
    /// A square, which may fill only a corner of its texture.
    pub light_map: Vec<[u8; 4]>,
    /// The share of the flashlight's range that each ray goes, with that of the next, the one above and the next above.
    /// So one read gives all four that a pixel lies between.
    pub beam_reach: Vec<[u8; 4]>,
}

#[derive(Resource)]
pub(crate) struct SharedTextures {
    pub(super) sampler: Sampler,
    pub(super) probes: SharedTexture,
    pub(super) light_map: SharedTexture,
    pub(super) beam_reach: SharedTexture,
}

pub(super) struct SharedTexture {
    texture: Texture,
    pub view: TextureView,
}

fn extent(size: IVec3) -> Extent3d {
    Extent3d { width: size.x as u32, height: size.y as u32, depth_or_array_layers: size.z as u32 }
}

fn make_textures(mut commands: Commands, device: Res<RenderDevice>) {
    let make = |label: &str, size: IVec3| {
        let texture = device.create_texture(&TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: if size.z > 1 { TextureDimension::D3 } else { TextureDimension::D2 },
            format: TextureFormat::Rgba8Unorm,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
            view_formats: &[],
        });
        SharedTexture { view: texture.create_view(&default()), texture }
    };
    let sampler = device.create_sampler(&SamplerDescriptor {
        address_mode_u: AddressMode::Repeat,
        address_mode_v: AddressMode::Repeat,
        address_mode_w: AddressMode::Repeat,
        mag_filter: FilterMode::Linear,
        min_filter: FilterMode::Linear,
        ..default()
    });
    commands.insert_resource(SharedTextures {
        sampler,
        probes: make("probes", PROBES),
        light_map: make("light map", IVec2::splat(LIGHT_MAP_SIDE).extend(1)),
        beam_reach: make("beam reach", IVec2::splat(BEAM_RAYS).extend(1)),
    });
}

fn upload(mut world: ResMut<MainWorld>, textures: Res<SharedTextures>, queue: Res<RenderQueue>) {
    let Texels { probes, light_map, beam_reach } = std::mem::take(&mut *world.resource_mut::<Texels>());
    let square = |texels: &[[u8; 4]]| IVec2::splat(texels.len().isqrt() as i32).extend(1);
    let all = [
        (&textures.probes, PROBES, &probes),
        (&textures.light_map, square(&light_map), &light_map),
        (&textures.beam_reach, square(&beam_reach), &beam_reach),
    ];
    for (target, size, texels) in all.into_iter().filter(|(.., texels)| !texels.is_empty()) {
        let size = extent(size);
        let layout =
            TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(size.width * 4), rows_per_image: Some(size.height) };
        queue.write_texture(target.texture.as_image_copy(), texels.as_flattened(), layout, size);
    }
}
