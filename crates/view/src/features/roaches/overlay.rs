//! For level makers: the probes round the player, and the rays by which each roach feels its way and looks for shadows.

use bevy::prelude::*;
use game::Game;
use sim::Probe;

use super::roaches;
use crate::{
    DebugOverlay,
    effects::{Ink, SpriteShape, Sprites},
    signs,
};

/// In probes, each way from the player.
const SHOWN: i32 = 12;

pub(super) fn draw(overlay: Res<DebugOverlay>, game: Res<Game>, mut sprites: ResMut<Sprites>) {
    let Some(probes) = game.sim().probes().filter(|_| overlay.0) else { return };
    let paint = |srgb| signs::paint(srgb, 1.0);
    let player = game.now().player().at;
    let middle = Probe::cell_of(player + Vec3::Y * Probe::SPACING / 2.0);
    for cell in level::terrain::grid(IVec2::splat(-SHOWN), IVec2::splat(SHOWN)).map(|it| middle + ivec3(it.x, 0, it.y))
    {
        let (probe, at) = (probes.get(cell), Probe::place(cell));
        let sky = if probe.in_sun { vec3(0.2, 0.4, 1.0) } else { Vec3::splat(0.03) };
        sprites.facing(at, 0.016, SpriteShape::Disc, Ink::paint(probe.lamps.max(sky).min(Vec3::ONE), 1.0));
        if probes.is_too_bright(probe) {
            sprites.facing(at, 0.036, SpriteShape::Ring, paint(signs::RED));
        }
    }
    let sun = game.level().sun;
    for roach in roaches(&game).filter(|roach| roach.at.distance(player) < SHOWN as f32 * Probe::SPACING) {
        let Some(arc) = game.sim().feelers_of(roach.id.as_str()) else { continue };
        arc.array_windows().for_each(|[from, to]| sprites.line(*from, *to, 0.016, paint(0x5cff7a)));
        sprites.line(arc[0], arc[0] + sun * game.sim().light_reach(arc[0], sun, 1.0), 0.008, paint(0xffe27a));
    }
}
