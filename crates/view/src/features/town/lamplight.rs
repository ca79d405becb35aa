//! The light of the town's lamps. The shaders have room for only a few, so it is painted on the pieces and on
//! the light map.

use art::{MeshData, glows::Glow};
use bevy::prelude::*;
use level::{Colour, content::Reloadable, town::Piece};
use serde::Deserialize;

use crate::{effects::Sprites, environment::CurrentEnvironment, lighting::BuiltLamps};

/// `content/town/lamplight.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Tuning {
    falloff: i32,
    gain: f32,
    on_pieces: f32,
    on_ground: f32,
    ground_range: f32,
    ground: Colour,
    halo: f32,
}

static TUNING: Reloadable<Tuning> = Reloadable::new(|| level::content::parse("town/lamplight.toml"));

pub(super) fn glow_of(piece: &Piece) -> Option<Glow> {
    piece.light().map(|light| Glow::of_lamp(light.at, light.range, light.colour.0))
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

/// As it is painted on the light map.
pub(super) fn on_the_ground(lamp: Glow) -> Glow {
    Glow {
        colour: lamp.colour * TUNING.ground.0 * TUNING.on_ground,
        range: lamp.range * TUNING.ground_range,
        halo: lamp.halo * TUNING.ground_range,
        ..lamp
    }
}

pub(super) fn draw_halos(
    (built, environment): (Res<BuiltLamps>, Res<CurrentEnvironment>),
    mut sprites: ResMut<Sprites>,
) {
    /// Metres.
    const SEEN: f32 = 90.0;
    let Some(gloom) = environment.iter().map(|outdoors| outdoors.gloom()).find(|gloom| *gloom > 0.01) else { return };
    for lamp in &built.0 {
        if sprites.distance_to(lamp.at) < SEEN {
            sprites.halo(lamp, gloom * TUNING.halo);
        }
    }
}
