//! The light of the town's lamps. The shaders have room for only a few, so that of all of them is also painted on the
//! pieces and on the ground.

use art::MeshData;
use bevy::prelude::*;
use game::Game;
use level::{Colour, content::Reloadable, terrain::Terrain, town::Piece};
use serde::Deserialize;
use sim::town::TownStatus;

use super::blocks::SIDE;
use crate::{
    effects::{Ink, SpriteShape, Sprites},
    environment::CurrentEnvironment,
    lighting::Lamps,
    materials::Ambience,
};

/// `content/town/lamplight.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tuning {
    falloff: i32,
    gain: f32,
    on_pieces: f32,
    on_ground: f32,
    ground: Colour,
    on_cats: f32,
    halo: f32,
}

static TUNING: Reloadable<Tuning> = Reloadable::new(|| level::content::parse("town/lamplight.toml"));

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Glow {
    pub at: Vec3,
    pub range: f32,
    colour: Vec3,
}

impl Glow {
    pub fn of(piece: &Piece) -> Option<Self> {
        piece.light().map(|light| Self { at: light.at, range: light.range, colour: light.colour.0 })
    }
}

/// The colour of the light on a surface, and its strength from 0 to 1.
fn light_on(at: Vec3, normal: Vec3, lamps: &[Glow]) -> (Vec3, f32) {
    let near = lamps.iter().filter(|lamp| lamp.at.distance_squared(at) < lamp.range * lamp.range);
    let each = near.map(|lamp| {
        let (way, distance) = (lamp.at - at).normalize_and_length();
        lamp.colour * (1.0 - distance / lamp.range).powi(TUNING.falloff) * (0.65 + 0.35 * way.dot(normal))
    });
    let sum: Vec3 = each.sum();
    (sum / sum.max_element().max(f32::EPSILON), 1.0 - (-TUNING.gain * sum.max_element()).exp())
}

/// Makes lit vertices glow.
pub(super) fn bathe(mesh: &mut MeshData, lamps: &[Glow]) {
    for vertex in mesh.vertices.iter_mut().filter(|vertex| !lamps.is_empty() && vertex.colour.w < 0.5) {
        let (colour, strength) = light_on(vertex.position, vertex.normal, lamps);
        // By night the shader drops a glow below about 0.2.
        let glow = vertex.colour.w.max(TUNING.on_pieces * strength.sqrt());
        vertex.colour = (vertex.colour.xyz() * Vec3::ONE.lerp(colour, strength.sqrt() * 0.8)).extend(glow);
    }
}

/// A film of light just over the ground of one square.
pub(super) fn pools(square: IVec2, terrain: &Terrain, lamps: &[Glow]) -> MeshData {
    const LIFT: f32 = 0.07;
    if lamps.is_empty() {
        return default();
    }
    let corner =
        |square: IVec2| ((square * SIDE).as_vec2() - terrain.origin).as_ivec2().clamp(IVec2::ZERO, terrain.cells);
    let ground = terrain.triangles(corner(square), corner(square + 1), 1);
    let vertex = |at: &Vec3| {
        let (colour, strength) = light_on(*at, Vec3::Y, lamps);
        Ink::light(colour * TUNING.ground.0, strength * TUNING.on_ground).at(at + Vec3::Y * LIFT)
    };
    let vertices: Vec<_> = ground.points.iter().map(vertex).collect();
    let lit = ground.indices.iter().filter(|corners| corners.iter().any(|it| vertices[*it as usize].colour.w > 0.002));
    MeshData { indices: lit.flatten().copied().collect(), vertices }
}

/// Gives each lamp its halo, and lets the nearest light the cats too.
pub(super) fn shine(
    (game, environment, ambience): (Res<Game>, Res<CurrentEnvironment>, Res<Ambience>),
    mut lamps: ResMut<Lamps>,
    mut sprites: ResMut<Sprites>,
) {
    /// Metres from the player.
    const LIGHTS_CATS: f32 = 14.0;
    const SEEN: f32 = 90.0;
    let (Some(status), Some(outdoors)) = (game.now().part::<TownStatus>(), &**environment) else { return };
    let lit = status.power.working.iter().filter_map(|number| Glow::of(game.sim().town().pieces.get(number)?));
    for lamp in lit.filter(|lamp| outdoors.gloom() > 0.01 && lamp.at.distance(ambience.player) < SEEN) {
        if lamp.at.distance(ambience.player) < LIGHTS_CATS {
            lamps.shine(lamp.at, lamp.range, lamp.colour * outdoors.gloom() * TUNING.on_cats);
        }
        let ink = Ink::light(lamp.colour, TUNING.halo * outdoors.gloom() * sprites.near_fade(lamp.at));
        sprites.facing(lamp.at, (lamp.range * 0.13).min(1.5), SpriteShape::Glow, ink);
    }
}
