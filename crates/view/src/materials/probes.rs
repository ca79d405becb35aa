//! The simulation's light probes round the player, as a texture that every material can read.
//!
//! It wraps round in all three directions, so that walking replaces only the bricks that were left behind.

use bevy::prelude::*;
use game::Game;
use rayon::prelude::*;
use sim::{LIGHT, Probe};

use super::{Ambience, Texels, shared_textures::PROBES as SIZE};
use crate::{Show, scene::BuiltScene};

const BRICK: i32 = 4;
/// The bricks that a frame may measure, nearest first, once the level has begun.
const BUDGET: usize = 128;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ProbeVolume>().add_systems(Update, (forget.in_set(Show::Build), measure.in_set(Show::Draw)));
}

/// Whether a level is lit by its probes. The hours of a living level would have them measured too often.
pub(crate) fn is_probed(level: &level::Level) -> bool {
    level.has_roaches() && level.calendar.is_none()
}

#[derive(Resource, Default)]
struct ProbeVolume {
    texels: Vec<[u8; 4]>,
    /// For each brick of the texture, the brick of the world that it holds, and from which edition of the probes.
    held: Vec<Option<(IVec3, u32)>>,
}

fn forget(scene: Res<BuiltScene>, mut volume: ResMut<ProbeVolume>) {
    let count = if is_probed(&scene.level) { SIZE.element_product() as usize } else { 0 };
    *volume = ProbeVolume { texels: vec![[0; 4]; count], held: vec![None; count / BRICK.pow(3) as usize] };
}

fn cells(size: IVec3) -> impl Iterator<Item = IVec3> {
    (0..size.element_product()).map(move |index| ivec3(index, index / size.x, index / (size.x * size.y)) % size)
}

fn slot(cell: IVec3, size: IVec3) -> usize {
    cell.rem_euclid(size).dot(ivec3(1, size.x, size.x * size.y)) as usize
}

/// Lamplight is kept as its square root, which falls off in a straight line and so interpolates truly.
fn texel(probe: Probe) -> [u8; 4] {
    let lamps = (probe.lamps / 2.0).map(f32::sqrt);
    (lamps.extend(f32::from(probe.in_sun)) * 255.0).round().as_u8vec4().to_array()
}

fn measure(
    game: Res<Game>,
    mut volume: ResMut<ProbeVolume>,
    mut ambience: ResMut<Ambience>,
    mut texels: ResMut<Texels>,
) {
    let Some(probes) = game.sim().probes().filter(|_| !volume.held.is_empty()) else { return };
    let centre = game.player().at + Vec3::Y;
    ambience.probed = centre.extend(f32::from(!game.level().indoors));
    ambience.too_bright = LIGHT.threshold;

    let (bricks, middle) = (SIZE / BRICK, Probe::cell_of(centre).div_euclid(IVec3::splat(BRICK)));
    let wanted = cells(bricks).map(|brick| brick + middle - bricks / 2);
    let mut stale: Vec<_> =
        wanted.filter(|it| volume.held[slot(*it, bricks)] != Some((*it, probes.edition()))).collect();
    stale.sort_by_key(|brick| brick.distance_squared(middle));
    // After a leap to somewhere else, all of it is wrong, and cannot wait.
    let has_leapt = volume.held[slot(middle, bricks)].is_none_or(|(brick, _)| brick != middle);
    stale.truncate(if has_leapt { usize::MAX } else { BUDGET });

    if stale.is_empty() {
        return;
    }

    let inside = |brick: IVec3| cells(IVec3::splat(BRICK)).map(move |cell| brick * BRICK + cell);
    let measured: Vec<Vec<_>> =
        stale.par_iter().map(|it| inside(*it).map(|cell| texel(probes.get(cell))).collect()).collect();
    for (brick, texels) in stale.into_iter().zip(measured) {
        volume.held[slot(brick, bricks)] = Some((brick, probes.edition()));
        inside(brick).zip(texels).for_each(|(cell, texel)| volume.texels[slot(cell, SIZE)] = texel);
    }
    texels.probes.clone_from(&volume.texels);
}
