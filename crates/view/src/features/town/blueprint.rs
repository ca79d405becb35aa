//! What the player is about to build.

use art::{Detail, props::PropMeshes};
use bevy::prelude::*;
use game::Game;
use level::{Colour, Volume, props, terrain::Terrain, town::Piece};
use sim::town::TOWN;

use super::models::{Models, Style};
use crate::{
    effects::{SpriteShape, Sprites},
    materials::Finish,
    meshes::SceneBuilder,
    signs::{CREAM, GOLD, INK, RED, paint},
};

const ALLOWED: u32 = 0x8dff9a;

/// The UI keeps it up to date while the town is being built.
#[derive(Resource, Default, PartialEq)]
pub struct Blueprint {
    /// With whether it may go there.
    pub preview: Option<(Piece, bool)>,
    pub cursor: Option<Vec3>,
    /// The number of the piece that would be moved, dyed or taken back.
    pub pointed_at: Option<u32>,
    pub shows_power: bool,
}

#[derive(Component)]
pub(super) struct Preview;

pub(super) fn show_preview(
    mut builder: SceneBuilder,
    blueprint: Res<Blueprint>,
    old: Query<Entity, With<Preview>>,
    mut models: ResMut<Models>,
) {
    if !blueprint.is_changed() {
        return;
    }
    old.iter().for_each(|old| builder.commands.entity(old).despawn());
    let (Some((piece, is_allowed)), Some(terrain)) = (&blueprint.preview, &builder.scene.level.terrain) else { return };
    let (style, mut meshes) = (
        Style { detail: Detail::Middle, dye: piece.dye.as_ref(), is_dark: false, least_part: 0 },
        PropMeshes::default(),
    );
    models.add_piece(piece, terrain, style, &mut meshes);
    if let Some(rotor) = &piece.kind.rotor {
        let hub = piece.transform() * bevy::math::Affine3A::from_translation(rotor.at);
        models.add(&props::all()[&rotor.prop], hub, style, &mut meshes);
    }
    meshes.opaque.append(meshes.foliage);
    // It glows, so that it can be placed by night too.
    let tint = |colour: Vec4| colour.xyz().lerp(Colour::hex(RED).0, if *is_allowed { 0.0 } else { 0.65 }).extend(0.55);
    let mesh = meshes.opaque.painted(|vertex| art::Vertex { colour: tint(vertex.colour), ..vertex });
    builder.mesh(mesh, Finish::Plain).insert(Preview);
}

fn outline(sprites: &mut Sprites, volume: Volume, foot: f32, terrain: &Terrain, colour: u32) {
    let corners = volume.corners();
    let corners =
        [0, 1, 5, 4, 0].map(|index| corners[index].with_y(foot.max(terrain.height(corners[index].xz())) + 0.1));
    let width = 0.04 + 0.006 * sprites.distance_to(volume.centre);
    // The dark edge sets it apart from a crowded town.
    for (width, colour) in [(width * 2.2, INK), (width, colour)] {
        corners.array_windows().for_each(|[from, to]| sprites.line(*from, *to, width, paint(colour, 1.0)));
    }
}

fn ring(sprites: &mut Sprites, middle: Vec3, radius: f32, terrain: &Terrain, colour: u32) {
    let dots = (radius * 12.0) as u16;
    for dot in 0..dots {
        let at = middle + level::heading(f32::from(dot) * 360.0 / f32::from(dots)) * radius;
        sprites.facing(terrain.ground(at.xz()) + Vec3::Y * 0.15, 0.06, SpriteShape::Disc, paint(colour, 0.9));
    }
}

pub(super) fn mark_plans(game: Res<Game>, blueprint: Res<Blueprint>, mut sprites: ResMut<Sprites>) {
    let Some(terrain) = &game.level().terrain else { return };
    if let Some(piece) = blueprint.pointed_at.and_then(|number| game.sim().town().pieces.get(&number)) {
        outline(&mut sprites, piece.volume().grown(0.08), piece.at.y, terrain, GOLD);
        outline(&mut sprites, piece.volume().grown(0.08), piece.volume().top(), terrain, GOLD);
    }
    if let Some((piece, is_allowed)) = &blueprint.preview {
        outline(&mut sprites, piece.volume().grown(0.08), piece.at.y, terrain, if *is_allowed { ALLOWED } else { RED });
        let reach = (piece.kind.is_electric() && piece.to.is_none()).then(|| piece.radius() + TOWN.power.reach);
        reach.into_iter().for_each(|reach| ring(&mut sprites, piece.at, reach, terrain, 0x7ff5e4));
        ring(&mut sprites, piece.at, piece.kind.waters, terrain, 0x6fb8ff);
    } else if let Some(at) = blueprint.cursor {
        let (at, radius) = (sprites.nearer(at, 0.5), 0.02 * sprites.distance_to(at));
        sprites.facing(at, radius * 3.5, SpriteShape::Glow, paint(INK, 0.6));
        sprites.facing(at, radius * 1.3, SpriteShape::Disc, paint(INK, 0.85));
        sprites.facing(at, radius, SpriteShape::Paw, paint(CREAM, 1.0));
    }
}
