//! The surface of each body of water, and the rings that spread on it.

use art::{MeshData, Vertex};
use bevy::prelude::*;
use level::{Kind, terrain::grid};

use crate::{
    Game, Show, Sound,
    materials::{Ambience, Finish, RIPPLES},
    meshes::Builder,
    rooms::{Rooms, visible_if},
};

/// The depth is measured this often, in metres, unless that makes more than so many points a side.
const CELL: f32 = 0.4;
const MOST_CELLS: f32 = 96.0;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Ripple>();
    app.add_systems(Update, fill_water.in_set(Show::Build))
        .add_systems(Update, (drain, spread_ripples).in_set(Show::Draw));
}

#[derive(Message)]
pub(crate) struct Ripple {
    pub at: Vec3,
    /// How far the ring spreads.
    pub radius: f32,
}

#[derive(Component)]
struct Surface {
    id: String,
    /// The height of the water's middle when it is full.
    full_at: f32,
}

fn fill_water(mut builder: Builder, game: Res<Game>) {
    for thing in game.level().things.iter().filter(|thing| matches!(thing.kind, Kind::Water(_))) {
        let volume = thing.volume();
        let cells = (volume.size.xz() / CELL).ceil().clamp(Vec2::splat(2.0), Vec2::splat(MOST_CELLS)).as_ivec2();
        let vertices = grid(IVec2::ZERO, cells).map(|point| {
            let across = point.as_vec2() / cells.as_vec2() - 0.5;
            let at = volume.centre + volume.rotation * (volume.size * Vec3::new(across.x, 0.5, across.y));
            // Measured from above, so that a bank that rises through the surface has a depth below zero.
            let bed = game.sim().ray(at + Vec3::Y * 0.5, Vec3::NEG_Y, volume.size.y + 0.5);
            let depth = bed.map_or(volume.size.y, |bed| (bed.distance - 0.5).max(-0.08));
            // Foam marks the water's edge, where its box ends too.
            let at_edge = point.min_element() == 0 || point.cmpeq(cells).any();
            Vertex { extra: Vec2::X * if at_edge { depth.min(0.02) } else { depth }, ..Vertex::new(at, Vec3::Y) }
        });
        builder
            .mesh(MeshData::sheet(cells.x as usize + 1, vertices.collect()), Finish::Water)
            .insert(Surface { id: thing.id.clone(), full_at: thing.at.y });
    }
}

fn drain(
    game: Res<Game>,
    rooms: Res<Rooms>,
    mut surfaces: Query<(&Surface, &mut Transform, &mut Visibility)>,
    mut was_moving: Local<bool>,
    mut sounds: MessageWriter<Sound>,
) {
    let mut moving = false;
    for (surface, mut transform, mut visibility) in &mut surfaces {
        let Some(water) = game.shown(&surface.id) else { continue };
        // Its middle sinks half as far as its surface.
        transform.translation.y = (water.at.y - surface.full_at) * 2.0;
        visibility.set_if_neq(visible_if(water.state != sim::State::Empty && rooms.shows(water.at)));
        moving |= water.state == sim::State::Moving;
    }
    if !std::mem::replace(&mut *was_moving, moving) && moving {
        sounds.write(Sound::here("drain"));
    }
}

fn spread_ripples(mut ripples: MessageReader<Ripple>, mut ambience: ResMut<Ambience>, mut oldest: Local<usize>) {
    for Ripple { at, radius } in ripples.read() {
        ambience.ripples[*oldest] = Vec4::new(at.x, at.z, ambience.seconds, *radius);
        *oldest = (*oldest + 1) % RIPPLES;
    }
}
