//! Scenery from glTF files.

use std::collections::BTreeMap;

use art::{MeshData, Vertex};
use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageFilterMode, ImageSampler, ImageSamplerDescriptor},
    light::NotShadowCaster,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use level::{
    Kind,
    scenery::{Opacity, Sampling, Surface, Texture, Wrap},
};

use crate::{
    Show,
    materials::{Lit, Toon},
    meshes::{SceneBuilder, to_mesh},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, place_models.in_set(Show::Build));
}

fn place_models(
    mut builder: SceneBuilder,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<Lit<Toon>>>,
) {
    let level = builder.scene.level.clone();
    let mut parts_of = BTreeMap::new();
    for (file, model) in &level.models {
        let (mut textures, mut paints) = (BTreeMap::new(), BTreeMap::new());
        let parts = model.surfaces.iter().filter(|surface| !surface.triangles.indices.is_empty()).map(|surface| {
            let material = paints.entry(surface.paint).or_insert_with(|| {
                let texture = surface.paint.texture.map(|key @ (index, sampling)| {
                    textures.entry(key).or_insert_with(|| images.add(image(&model.textures[&index], sampling))).clone()
                });
                materials.add(Toon::of_a_model(&builder.scene, surface.paint, texture))
            });
            (Mesh3d(builder.meshes.add(mesh(surface))), MeshMaterial3d(material.clone()), surface.paint.opacity)
        });
        parts_of.insert(file, parts.collect::<Vec<_>>());
    }
    for thing in &level.things {
        let Kind::Scenery(scenery) = &thing.kind else { continue };
        let group =
            builder.group(Transform { translation: thing.at, rotation: thing.rotation(), scale: scenery.scale });
        for (mesh, material, opacity) in &parts_of[&scenery.file] {
            let mut part = builder.commands.spawn((mesh.clone(), material.clone(), ChildOf(group)));
            // The shadow of a cut-out would be that of its whole sheet.
            part.insert_if(NotShadowCaster, || *opacity != Opacity::Opaque);
        }
    }
}

fn mesh(surface: &Surface) -> Mesh {
    let triangles = &surface.triangles;
    let vertex = |index: usize, normal| Vertex {
        position: triangles.points[index],
        normal,
        colour: surface.colours[index],
        extra: surface.uvs[index],
    };
    let mut data = MeshData::default();
    if surface.normals.is_empty() {
        for triangle in &triangles.indices {
            let [a, b, c] = triangles.corners(*triangle);
            data.fan(triangle.map(|index| vertex(index as usize, (b - a).cross(c - a).normalize_or(Vec3::Y))));
        }
    } else {
        data.vertices = surface.normals.iter().enumerate().map(|(index, normal)| vertex(index, *normal)).collect();
        data.indices = triangles.indices.concat();
    }
    to_mesh(data)
}

fn image(texture: &Texture, sampling: Sampling) -> Image {
    let size = Extent3d { width: texture.width, height: texture.height, depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    let mut image = Image::new(size, TextureDimension::D2, texture.srgba.clone(), format, usage);
    for mipmap in std::iter::successors(sampling.mipmaps.and_then(|_| texture.halved()), Texture::halved) {
        image.data.get_or_insert_default().extend(mipmap.srgba);
        image.texture_descriptor.mip_level_count += 1;
    }
    let filter = |is_smooth| if is_smooth { ImageFilterMode::Linear } else { ImageFilterMode::Nearest };
    let [mag_filter, min_filter] = sampling.is_smooth.map(filter);
    let [address_mode_u, address_mode_v] = sampling.wrap.map(|wrap| match wrap {
        Wrap::Repeat => ImageAddressMode::Repeat,
        Wrap::Mirror => ImageAddressMode::MirrorRepeat,
        Wrap::Clamp => ImageAddressMode::ClampToEdge,
    });
    let mipmap_filter = filter(sampling.mipmaps == Some(true));
    let sampler =
        ImageSamplerDescriptor { address_mode_u, address_mode_v, mag_filter, min_filter, mipmap_filter, ..default() };
    Image { sampler: ImageSampler::Descriptor(sampler), ..image }
}
