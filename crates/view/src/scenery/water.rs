//! The surface of each body of water.

use art::{MeshData, Vertex};
use bevy::{camera::visibility::VisibilityRange, prelude::*};
use game::{Game, names::sounds};
use level::{Kind, Volume, terrain::grid};
use sim::ThingState;

use crate::{
    Show, Sound,
    environment::is_living,
    materials::Finish,
    meshes::SceneBuilder,
    rooms::{Rooms, visible_if},
};

/// The depth is measured this often, in metres, unless that makes more than so many points a side.
const CELL: f32 = 0.4;
const MOST_CELLS: f32 = 96.0;
/// In a living level, water that is wider than this lies in the terrain, and is meshed from that.
const WIDE: f32 = 12.0;
/// Metres from the middle of a tile of wide water to a little beyond its edge.
const TILE_MARGIN: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Waters>();
    app.add_systems(Update, fill_water.in_set(Show::Build)).add_systems(Update, drain.in_set(Show::Draw));
}

/// A mesh of water.
#[derive(Component)]
pub(crate) struct WaterSurface;

#[derive(Component)]
struct Surface {
    id: String,
    /// The height of the water's middle when it is full.
    full_at: f32,
}

/// The id of each body of water, and its box when it is full.
#[derive(Resource, Default)]
pub(crate) struct Waters(Vec<(String, Volume)>);

impl Waters {
    pub fn when_full(&self) -> impl Iterator<Item = &Volume> {
        self.0.iter().map(|(_, volume)| volume)
    }

    /// The height of the surface as it is now, if a point of the ground lies under water.
    pub fn surface_over(&self, ground: Vec3, game: &Game) -> Option<f32> {
        let round =
            self.0.iter().filter(|(_, full)| ground.y < full.top() && full.contains(ground.with_y(full.centre.y)));
        let surfaces =
            round.map(|(id, full)| full.top() + game.now().get(id).map_or(0.0, |now| sinking(now.at.y, full.centre.y)));
        surfaces.filter(|surface| *surface > ground.y).reduce(f32::max)
    }
}

/// The change in a surface's height. The water's middle sinks half as far.
fn sinking(middle: f32, when_full: f32) -> f32 {
    (middle - when_full) * 2.0
}

fn fill_water(mut builder: SceneBuilder, game: Res<Game>, mut waters: ResMut<Waters>) {
    let level = game.level();
    let things = level.things.iter().filter(|thing| matches!(thing.kind, Kind::Water(_)));
    waters.0 = things.map(|thing| (thing.id.clone(), thing.volume())).collect();
    let fine_reach = builder.scene.quality().fine_ground_reach + TILE_MARGIN;
    for (id, volume) in &waters.0 {
        let surface = Surface { id: id.clone(), full_at: volume.centre.y };
        let is_wide = is_living(level) && volume.size.xz().max_element() > WIDE;
        let Some(terrain) = level.terrain.as_ref().filter(|_| is_wide) else {
            builder.mesh(pool(volume, &game), Finish::Water).insert((surface, WaterSurface));
            continue;
        };
        let group = builder.group(Transform::IDENTITY);
        builder.commands.entity(group).insert(surface);
        for tile in art::water::tiles(volume, terrain) {
            for (mesh, near, far) in [(tile.fine, 0.0, fine_reach), (tile.coarse, fine_reach, f32::MAX)] {
                let placing = (Transform::from_translation(tile.middle), VisibilityRange::abrupt(near, far));
                builder.mesh(mesh, Finish::Water).insert((placing, WaterSurface, ChildOf(group)));
            }
        }
    }
}

/// The whole top of a box, over a bed of any solids.
fn pool(volume: &Volume, game: &Game) -> MeshData {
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
    MeshData::sheet(cells.x as usize + 1, vertices.collect())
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
        transform.set_if_neq(Transform::from_xyz(0.0, sinking(water.at.y, surface.full_at), 0.0));
        visibility.set_if_neq(visible_if(water.state != ThingState::EMPTY && rooms.shows(water.at)));
        moving |= water.state == ThingState::MOVING;
    }
    if !std::mem::replace(&mut *was_moving, moving) && moving {
        sounds.write(Sound::here(sounds::DRAIN));
    }
}
