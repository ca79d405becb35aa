//! The terrain in squares, and the grass, which grows round the camera as it goes.

use art::meadow::{Meadow, PATCH};
use bevy::{camera::visibility::VisibilityRange, platform::collections::HashMap, prelude::*};
use level::terrain::grid;
use rayon::prelude::*;

use crate::{Show, Viewpoint, materials::Finish, meshes::Builder};

/// The side of a square of terrain, and of a cell of a distant one, in metres.
const SQUARE: i32 = 16;
const COARSE_CELL: i32 = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, lay_ground.in_set(Show::Build)).add_systems(Update, grow_grass.in_set(Show::Animate));
}

#[derive(Resource)]
struct Grass {
    meadow: Meadow,
    patches: HashMap<IVec2, Entity>,
}

fn lay_ground(mut builder: Builder) {
    let (level, quality) = (builder.scene.level.clone(), builder.scene.preset.quality());
    let meadow = Meadow::new(level.clone(), f32::from(quality.shadows.is_none()));
    if let Some(terrain) = &level.terrain {
        let reach = quality.fine_ground_reach;
        for from in grid(IVec2::ZERO, (terrain.cells - 1) / SQUARE).map(|square| square * SQUARE) {
            let to = (from + SQUARE).min(terrain.cells);
            let middle = terrain.origin + (from + to).as_vec2() / 2.0;
            // Both meshes are measured from the same point, so that exactly one is drawn.
            let middle = Vec3::new(middle.x, terrain.height(middle), middle.y);
            for (stride, near, far) in [(1, 0.0, reach), (COARSE_CELL, reach, f32::MAX)] {
                let mesh = meadow
                    .ground(terrain, from, to, stride)
                    .transformed(bevy::math::Affine3A::from_translation(-middle));
                let placing = (Transform::from_translation(middle), VisibilityRange::abrupt(near, far));
                builder.mesh(mesh, Finish::Ground).insert(placing);
            }
        }
    }
    builder.commands.insert_resource(Grass { meadow, patches: HashMap::new() });
}

fn grow_grass(mut builder: Builder, viewpoint: Res<Viewpoint>, mut grass: ResMut<Grass>) {
    let quality = builder.scene.preset.quality();
    let (eye, reach) = (viewpoint.eye.xz(), quality.grass_reach);
    let distance = |patch: IVec2| eye.distance(eye.clamp(patch.as_vec2() * PATCH, (patch + 1).as_vec2() * PATCH));
    // Patches are kept a little past their reach, so that pacing to and fro does not rebuild them.
    for (_, entity) in grass.patches.extract_if(|patch, _| distance(*patch) > reach + 1.0) {
        builder.commands.entity(entity).despawn();
    }
    let corner = |offset: f32| ((eye + offset) / PATCH).floor().as_ivec2();
    let missing =
        grid(corner(-reach), corner(reach)).filter(|it| distance(*it) < reach && !grass.patches.contains_key(it));
    let sow = |patch| (patch, grass.meadow.grass(patch, quality.grass_density));
    for (patch, mesh) in missing.collect::<Vec<_>>().into_par_iter().map(sow).collect::<Vec<_>>() {
        grass.patches.insert(patch, builder.mesh(mesh, Finish::Grass).id());
    }
}
