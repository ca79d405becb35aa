//! The posed meshes that the cats of a throng share.

use std::{collections::BTreeMap, sync::Arc};

use art::creature::{Body, Flipbook, Sketch, Skin};
use bevy::prelude::*;
use level::wardrobe::Garment;

use crate::meshes::to_mesh;

/// Metres a second. A cat's own speed picks the nearest, and then how fast the pages turn.
const PACES: [f32; 4] = [0.0, 0.7, 1.7, 3.2];

pub(super) struct Flipbooks {
    body: Arc<Body>,
    skins: BTreeMap<Sketch, Skin>,
    /// The pages and the seconds of each that has been needed so far, by clip and pace.
    made: BTreeMap<(Sketch, &'static str, usize), (Vec<Handle<Mesh>>, f32)>,
}

impl Flipbooks {
    pub fn new(body: Arc<Body>, hat: Option<&Garment>) -> Self {
        let mut skins = Sketch::ALL.map(|sketch| (sketch, Skin::sketched(&body, sketch)));
        // A hat has more triangles than the whole of an angular cat.
        hat.into_iter().for_each(|hat| skins[0].1.append(Skin::worn(&body, &hat.id, hat.on)));
        Self { body, skins: skins.into(), made: BTreeMap::new() }
    }

    /// The pages for a clip at a speed, and how many times a second to go through them.
    pub fn open(
        &mut self,
        sketch: Sketch,
        clip: &'static str,
        speed: f32,
        meshes: &mut Assets<Mesh>,
    ) -> (&[Handle<Mesh>], f32) {
        let pace = PACES.array_windows().take_while(|[slow, fast]| speed > slow + (fast - slow) * 0.3).count();
        let (pages, seconds) = self.made.entry((sketch, clip, pace)).or_insert_with(|| {
            // Each page of each coat is drawn apart from the others, so what is far has few.
            let pages = match sketch {
                Sketch::Rounded => 12,
                Sketch::Angular if pace > 0 => 5,
                Sketch::Speck if pace > 0 => 3,
                _ => 2,
            };
            let skin = &self.skins[&sketch];
            let rest = || skin.mesh.vertices.iter().map(|vertex| vertex.position);
            let Flipbook { pages, seconds } = Flipbook::new(&self.body, skin, clip, PACES[pace], pages);
            let page = |posed| {
                to_mesh(posed)
                    .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, rest().map(Vec3::xy).collect::<Vec<_>>())
                    .with_inserted_attribute(Mesh::ATTRIBUTE_UV_1, rest().map(Vec3::zz).collect::<Vec<_>>())
            };
            (pages.into_iter().map(|posed| meshes.add(page(posed))).collect(), seconds)
        });
        (pages, if pace > 0 { speed / PACES[pace] } else { 1.0 } / *seconds)
    }
}
