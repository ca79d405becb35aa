//! A cable runs from each button to what it works, and ends in a bulb. Both light up while the button is on.

use art::{Detail, MeshData, Vertex};
use bevy::{math::Affine3A, prelude::*};
use level::{Colour, Kind, Thing, props::Shape};

use crate::{materials::Finish, meshes::SceneBuilder, rooms::RoomFixture, things::LitBy};

const THICKNESS: f32 = 0.02;
/// Metres between the cables of one door.
const APART: f32 = 0.07;

pub(super) fn lay_cables(mut builder: SceneBuilder) {
    let level = builder.scene.level.clone();
    for machine in &level.things {
        let wired = machine.kind.wired_to().filter_map(|id| level.index_of(id)).map(|at| &level.things[at]);
        let buttons: Vec<_> = wired.filter(|thing| matches!(thing.kind, Kind::Button(_) | Kind::Lever(_))).collect();
        for (index, button) in buttons.iter().enumerate() {
            let route = route(button.at, machine, index, buttons.len());
            let group = builder.group(Transform::IDENTITY);
            builder.commands.entity(group).insert(RoomFixture(button.at));
            builder.mesh(cable(&route, 1.0, 0x4a3a52, 0.0), Finish::Plain).insert(ChildOf(group));
            let lit = (ChildOf(group), LitBy(button.id.as_str().into()));
            builder.mesh(cable(&route, 1.3, 0x7ff5e4, 1.0), Finish::Plain).insert(lit);
        }
    }
}

/// Down to the floor, straight to the machine's face, along it, and for an upright door up beside it to the lintel.
fn route(button: Vec3, machine: &Thing, index: usize, count: usize) -> Vec<Vec3> {
    let volume = machine.volume();
    // In the machine's own space, turned so that a door is thin along z.
    let (turn, half) = if volume.size.x < volume.size.z {
        (volume.rotation * level::turned(90.0), volume.size.zyx() / 2.0)
    } else {
        (volume.rotation, volume.size / 2.0)
    };
    let start = turn.inverse() * (button - volume.centre);
    let lane = index as f32 * APART;
    let is_solid = matches!(machine.kind, Kind::Door(_) | Kind::Platform(_));
    let floor = if is_solid { start.y.min(-half.y) } else { start.y } + THICKNESS;
    let (face, post) = ((half.z + 0.17).copysign(start.z), (half.x + 0.12 + lane).copysign(start.x));
    let kerb = face + lane.copysign(start.z);
    let mut corners =
        vec![start + Vec3::Y * 0.05, start.with_y(floor), vec3(start.x, floor, kerb), vec3(post, floor, kerb)];
    let is_hatch = half.y < half.z;
    if matches!(&machine.kind, Kind::Door(door) if !door.swings) && !is_hatch {
        let (lintel, bulb) = (half.y + 0.12 + lane, (index as f32 - (count - 1) as f32 / 2.0) * 0.36);
        let top = half.y + 0.3 + count as f32 * APART;
        corners.extend([
            vec3(post, floor, face),
            vec3(post, lintel, face),
            vec3(bulb, lintel, face),
            vec3(bulb, top, face),
        ]);
    }
    corners.into_iter().map(|corner| volume.centre + turn * corner).collect()
}

fn cable(route: &[Vec3], swell: f32, srgb: u32, glow: f32) -> MeshData {
    let mut mesh = MeshData::default();
    for [from, to] in route.array_windows().filter(|[from, to]| from.distance(*to) > 0.001) {
        mesh.append(art::shapes::tube(&[from.extend(THICKNESS * swell), to.extend(THICKNESS * swell)], 5, 0.0));
    }
    let bulb = art::shapes::mesh(&Shape::Ball(Vec3::splat(0.1 * swell)), Detail::Near);
    mesh.append(bulb.transformed(Affine3A::from_translation(route[route.len() - 1])));
    mesh.painted(|vertex| Vertex { colour: Colour::hex(srgb).0.extend(glow), ..vertex })
}
