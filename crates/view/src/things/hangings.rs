//! Ropes, lines and curtains, which are there to be climbed, and the nests in which mounts wait.

use art::{MeshData, Vertex};
use bevy::prelude::*;
use level::{Colour, Kind, kinds::Curtain, terrain::grid};

use crate::{materials::Finish, meshes::SceneBuilder, rooms::RoomFixture};

/// Metres between the knots that mark a rope as one to climb.
const KNOTS_APART: f32 = 0.5;
const MOST_KNOTS: f32 = 60.0;

pub(super) fn spawn_hangings(mut builder: SceneBuilder) {
    for thing in &builder.scene.level.clone().things {
        let parts = match &thing.kind {
            Kind::Berth(_) => vec![builder.fine_prop("berth", Transform::IDENTITY)],
            Kind::Curtain(curtain) => {
                [drape(curtain), rail(curtain.size)].map(|mesh| builder.mesh(mesh, Finish::Foliage).id()).into()
            }
            Kind::Line(line) => {
                const THICKNESS: f32 = 0.035;
                let points = line.points(thing).map(|point| {
                    (thing.rotation().inverse() * (point - thing.at) - Vec3::Y * THICKNESS).extend(THICKNESS)
                });
                let rope =
                    art::shapes::tube(&points, 6, 0.0).painted(|vertex| vertex.coloured(Colour::hex(0xe0b878).0));
                vec![builder.mesh(rope, Finish::Plain).id()]
            }
            Kind::Rope(rope) => {
                let line = Transform::from_xyz(0.0, rope.length, 0.0).with_scale(vec3(1.3, rope.length, 1.3));
                let knots = (rope.length / KNOTS_APART).clamp(1.0, MOST_KNOTS) as i32;
                let knots = (0..knots)
                    .map(|knot| ("knot", Transform::from_xyz(0.0, rope.length * knot as f32 / knots as f32, 0.0)));
                knots.chain([("rope", line)]).map(|(prop, placed)| builder.fine_prop(prop, placed)).collect()
            }
            _ => continue,
        };
        let group = builder.group(Transform::from_translation(thing.at).with_rotation(thing.rotation()));
        builder.commands.entity(group).insert(RoomFixture(thing.at)).add_children(&parts);
    }
}

/// Folds that deepen towards a pale hem, seen from both sides.
pub(super) fn drape(Curtain { size, colour }: &Curtain) -> MeshData {
    const ROWS: i32 = 12;
    let colour = colour.unwrap_or(Colour::hex(0xc8404a)).0;
    let columns = (size.x / 0.07).clamp(8.0, 240.0) as i32;
    let mut mesh = MeshData::default();
    for side in [1.0, -1.0] {
        let vertices = grid(IVec2::ZERO, ivec2(columns, ROWS)).map(|point| {
            let share = point.as_vec2() / ivec2(columns, ROWS).as_vec2();
            let x = (share.x - 0.5) * size.x * side;
            let (fold, slope) = (x * 15.0).sin_cos();
            let at = vec3(x, (share.y - 0.5) * size.y, fold * 0.045 * (1.2 - share.y * 0.7) + side * 0.004);
            let dye = if point.y == 0 { Colour::hex(0xffe9b0).0 } else { colour };
            let vertex = Vertex::new(at, vec3(-slope * 0.5, 0.1, 1.0).normalize() * side);
            Vertex { extra: Vec2::X * 0.04 * (1.0 - share.y), ..vertex.coloured(dye * (0.86 + 0.16 * fold * side)) }
        });
        mesh.append(MeshData::sheet(columns as usize + 1, vertices.collect()));
    }
    mesh
}

pub(super) fn rail(size: Vec3) -> MeshData {
    let rail = [-1.0, 1.0].map(|end| vec4(end * (size.x / 2.0 + 0.1), size.y / 2.0, 0.0, 0.045));
    art::shapes::tube(&rail, 6, 0.0).painted(|vertex| vertex.coloured(Colour::hex(0xd9a03c).0))
}
