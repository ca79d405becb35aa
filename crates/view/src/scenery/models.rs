//! Scenery from glTF files.

use std::collections::BTreeMap;

use art::{MeshData, Vertex};
use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    light::NotShadowCaster,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use level::{
    Kind,
    scenery::{Surface, Texture},
};

use crate::{
    Show,
    materials::{Finish, Lit, Toon},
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
        let textures: BTreeMap<_, _> =
            model.textures.iter().map(|(index, texture)| (*index, images.add(image(texture)))).collect();
        let parts = model.surfaces.iter().filter(|surface| !surface.triangles.indices.is_empty()).map(|surface| {
            let finish = if surface.see_through { Finish::SheerModel } else { Finish::Model };
            let toon = Toon::lit(&builder.scene, finish, surface.texture.map(|index| textures[&index].clone()));
            (Mesh3d(builder.meshes.add(mesh(surface))), MeshMaterial3d(materials.add(toon)), finish)
        });
        parts_of.insert(file, parts.collect::<Vec<_>>());
    }
    for thing in &level.things {
        let Kind::Scenery(scenery) = &thing.kind else { continue };
        let group =
            builder.group(Transform { translation: thing.at, rotation: thing.rotation(), scale: scenery.scale });
        for (mesh, material, finish) in &parts_of[&scenery.file] {
            let mut part = builder.commands.spawn((mesh.clone(), material.clone(), ChildOf(group)));
            part.insert_if(NotShadowCaster, || !finish.casts_shadows());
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

fn image(texture: &Texture) -> Image {
    let size = Extent3d { width: texture.width, height: texture.height, depth_or_array_layers: 1 };
    let (format, usage) = (TextureFormat::Rgba8UnormSrgb, RenderAssetUsages::RENDER_WORLD);
    let mut sampler = ImageSamplerDescriptor::linear();
    sampler.set_address_mode(ImageAddressMode::Repeat);
    Image {
        sampler: ImageSampler::Descriptor(sampler),
        ..Image::new(size, TextureDimension::D2, texture.srgba.clone(), format, usage)
    }
}
