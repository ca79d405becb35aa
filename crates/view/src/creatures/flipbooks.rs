//! The posed meshes that the cats of a crowd share.

use std::{collections::BTreeMap, sync::Arc};

use art::{
    MeshData,
    creature::{Body, Flipbook, Sketch, Skin},
};
use bevy::prelude::*;
use level::wardrobe::Garment;

use crate::meshes::to_mesh;

/// Metres a second. A cat's own speed picks the nearest, and then how fast the pages turn.
const PACES: [f32; 4] = [0.0, 0.7, 1.7, 3.2];
const PAGES: usize = 12;

pub(super) struct Flipbooks {
    body: Arc<Body>,
    skins: BTreeMap<Sketch, Skin>,
    /// Each that has been needed so far, by clip and pace.
    made: BTreeMap<(Sketch, &'static str, usize), Book>,
}

struct Book {
    flipbook: Flipbook,
    /// Those of its pages that have been drawn as meshes of their own.
    meshes: [Option<Handle<Mesh>>; PAGES],
}

pub(super) struct Page<'a> {
    pub posed: &'a MeshData,
    at_rest: &'a MeshData,
    mesh: &'a mut Option<Handle<Mesh>>,
}

impl Flipbooks {
    pub fn new(body: Arc<Body>, hat: Option<&Garment>) -> Self {
        let mut skins = Sketch::ALL.map(|sketch| (sketch, Skin::sketched(&body, sketch)));
        // A hat has more triangles than the whole of an angular cat.
        hat.into_iter().for_each(|hat| skins[0].1.append(Skin::worn(&body, hat)));
        Self { body, skins: skins.into(), made: BTreeMap::new() }
    }

    pub fn at_rest(&self, sketch: Sketch) -> &MeshData {
        &self.skins[&sketch].mesh
    }

    /// Moves `phase`, from 0 to 1, on by some seconds of a clip at a speed, and returns the page that it comes to.
    pub fn turn(&mut self, sketch: Sketch, clip: &'static str, speed: f32, seconds: f32, phase: &mut f32) -> Page<'_> {
        let pace = PACES.array_windows().take_while(|[slow, fast]| speed > slow + (fast - slow) * 0.3).count();
        let skin = &self.skins[&sketch];
        let make = || Book { flipbook: Flipbook::new(&self.body, skin, clip, PACES[pace], PAGES), meshes: default() };
        let Book { flipbook, meshes } = self.made.entry((sketch, clip, pace)).or_insert_with(make);
        let haste = if pace > 0 { speed / PACES[pace] } else { 1.0 };
        *phase = (*phase + haste * seconds / flipbook.seconds).fract();
        let page = (*phase * PAGES as f32) as usize % PAGES;
        Page { posed: &flipbook.pages[page], at_rest: &skin.mesh, mesh: &mut meshes[page] }
    }
}

impl Page<'_> {
    /// For the fur's shader, which paints each point by where it was at rest.
    pub fn mesh(self, meshes: &mut Assets<Mesh>) -> Mesh3d {
        let rest = || self.at_rest.vertices.iter().map(|vertex| vertex.position);
        let make = || {
            to_mesh(self.posed.clone())
                .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, rest().map(Vec3::xy).collect::<Vec<_>>())
                .with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, rest().map(Vec3::zz).collect::<Vec<_>>())
        };
        Mesh3d(self.mesh.get_or_insert_with(|| meshes.add(make())).clone())
    }
}
