//! Draws the town's pieces. Those in each square of ground share one mesh, since a software driver pays dearly for
//! every instance. A square is made again when something in it, or its distance, has changed.

use std::{collections::BTreeMap, sync::Arc};

use art::{Detail, glows::Glow, props::PropMeshes};
use bevy::{math::Affine3A, mesh::MeshTag, prelude::*};
use game::Game;
use level::{props, terrain::Terrain, town::Piece};
use sim::town::{Planting, PowerStatus, TownStatus};

use super::{
    lamplight,
    models::{Models, Style},
};
use crate::{
    PlanMode, Viewpoint,
    camera::Slight,
    environment::CurrentEnvironment,
    lighting::BuiltLamps,
    materials::{Finish, Role},
    meshes::SceneBuilder,
    quality::Quality,
};

/// A square's side in metres.
const SIDE: i32 = 8;
/// How many sizes a crop goes through.
const STAGES: f32 = 5.0;
/// The metres to which each of a museum's exhibits is sized.
const EXHIBIT: f32 = 0.3;

#[derive(Resource, Default)]
pub(super) struct Blocks {
    all: BTreeMap<[i32; 2], Block>,
    /// The edition with the count of exhibits, the power, the crops and whether it was dark, when the town was last looked over.
    surveyed: Option<(Edition, Arc<PowerStatus>, BTreeMap<u32, Planting>, bool)>,
}

type Edition = (u32, usize);

#[derive(Default)]
struct Block {
    contents: Contents,
    shown: Option<(Fineness, Entity)>,
    is_stale: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Fineness {
    detail: Detail,
    /// Metres. A piece that is smaller is left out, unless it is a lamp or a line.
    smallest: f32,
    /// Centimetres. The same for its trimmings, which are most of its triangles.
    least_part: u8,
}

#[derive(Default, PartialEq)]
struct Contents {
    pieces: Vec<Entry>,
    /// Those that reach into the square.
    lamps: Vec<Glow>,
}

#[derive(PartialEq)]
struct Entry {
    piece: Piece,
    is_dark: bool,
    /// With its size, from 0 to 1.
    crop: Option<(String, f32)>,
    /// What is on each of its stands, if it is a museum.
    exhibits: Vec<Option<&'static String>>,
}

/// With the turn of its piece.
#[derive(Component)]
pub(super) struct Rotor(&'static level::town::Rotor, Quat);

pub(super) fn begin(mut blocks: ResMut<Blocks>, mut built: ResMut<BuiltLamps>) {
    (*blocks, *built) = default();
}

fn square_of(at: Vec3) -> IVec2 {
    (at.xz() / SIDE as f32).floor().as_ivec2()
}

pub(super) fn survey(
    game: Res<Game>,
    environment: Res<CurrentEnvironment>,
    blocks: ResMut<Blocks>,
    mut built: ResMut<BuiltLamps>,
) {
    let (Some(status), town, blocks) = (game.now().part::<TownStatus>(), game.sim().town(), blocks.into_inner()) else {
        return;
    };
    let is_gloomy = environment.iter().any(|outdoors| outdoors.gloom() > 0.45);
    let latest = (status.edition, town.exhibits.len());
    let is_as_it_was = |(edition, power, crops, was_gloomy): &(_, _, _, _)| {
        (*edition, *was_gloomy) == (latest, is_gloomy) && Arc::ptr_eq(power, &status.power) && *crops == town.plantings
    };
    if blocks.surveyed.as_ref().is_some_and(is_as_it_was) {
        return;
    }
    blocks.surveyed = Some((latest, status.power.clone(), town.plantings.clone(), is_gloomy));
    let mut found = BTreeMap::<[i32; 2], Contents>::new();
    let mut lit = Vec::new();
    for (number, piece) in &town.pieces {
        let is_dark = piece.kind.is_electric() && !status.power.working.contains(number);
        let crop = town.plantings.get(number).map(|it| (it.crop.clone(), (it.growth() * STAGES).floor() / STAGES));
        let stands = piece.kind.exhibit_places().zip(sim::town::exhibits());
        let exhibits = stands.map(|(_, item)| town.exhibits.contains(item).then_some(item)).collect();
        let entry = Entry { piece: piece.clone(), is_dark, crop, exhibits };
        found.entry(square_of(piece.middle()).into()).or_default().pieces.push(entry);
        let lamp = lamplight::glow_of(piece).filter(|_| !is_dark);
        lit.extend(lamp.map(lamplight::on_the_ground));
        if let Some(lamp) = lamp.filter(|_| is_gloomy) {
            let squares = level::terrain::grid(square_of(lamp.at - lamp.range), square_of(lamp.at + lamp.range));
            squares.for_each(|square| found.entry(square.into()).or_default().lamps.push(lamp));
        }
    }
    built.set_if_neq(BuiltLamps(lit));
    found.keys().for_each(|square| _ = blocks.all.entry(*square).or_default());
    for (square, block) in &mut blocks.all {
        let contents = found.remove(square).unwrap_or_default();
        block.is_stale |= contents != block.contents;
        block.contents = contents;
    }
}

/// No piece is left out for one who `is_planning`.
fn fineness_at(distance: f32, quality: &Quality, is_planning: bool) -> Option<Fineness> {
    /// Metres: the size of an ordinary piece.
    const SIZE: f32 = 1.5;
    let reaches = [(Detail::Near, quality.near_reach * SIZE), (Detail::Middle, quality.middle_reach * SIZE)];
    let all = reaches.into_iter().chain([(Detail::Far, quality.furthest)]);
    let smallest = [3.0, 2.0, 1.3].into_iter().find(|size| !is_planning && distance > size * quality.far_reach);
    let (detail, _) = all.into_iter().find(|(_, reach)| distance < *reach)?;
    let least_part =
        [(2.0, 44), (1.3, 30), (0.6, 16)].into_iter().find(|(size, _)| distance > size * quality.far_reach);
    Some(Fineness { detail, smallest: smallest.unwrap_or(0.0), least_part: least_part.map_or(0, |it| it.1) })
}

/// The nearest squares first, for as long as the frame's budget lasts.
pub(super) fn remake(
    mut builder: SceneBuilder,
    (viewpoint, plan): (Res<Viewpoint>, Res<PlanMode>),
    (mut blocks, mut models): (ResMut<Blocks>, ResMut<Models>),
) {
    /// Metres that the camera must go past a boundary before a square changes its detail.
    const SLACK: f32 = 1.0;
    let (level, quality) = (builder.scene.level.clone(), builder.scene.quality());
    let Some(terrain) = &level.terrain else { return };
    let distance = |square: &[i32; 2]| {
        let corner = (IVec2::from(*square) * SIDE).as_vec2();
        terrain.ground(viewpoint.eye.xz().clamp(corner, corner + SIDE as f32)).distance(viewpoint.eye)
    };
    let fineness_at = |distance: f32| fineness_at(distance, quality, plan.0.is_some());
    let mut all: Vec<_> = blocks.all.iter_mut().map(|(square, block)| (distance(square), block)).collect();
    all.retain(|(distance, block)| {
        let shown = block.shown.map(|(fineness, _)| fineness);
        block.is_stale || [-SLACK, 0.0, SLACK].iter().all(|slack| fineness_at(distance + slack) != shown)
    });
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (distance, block) in all {
        if builder.budget.is_spent() {
            break;
        }
        block.shown.take().into_iter().for_each(|(_, group)| builder.commands.entity(group).despawn());
        let draw = |fineness| (fineness, draw(&block.contents, fineness, terrain, &mut models, &mut builder));
        (block.shown, block.is_stale) = (fineness_at(distance).map(draw), false);
    }
}

fn draw(
    contents: &Contents,
    Fineness { detail, smallest, least_part }: Fineness,
    terrain: &Terrain,
    models: &mut Models,
    builder: &mut SceneBuilder,
) -> Entity {
    let (group, mut meshes) = (builder.group(Transform::IDENTITY), PropMeshes::default());
    let is_seen = |piece: &Piece| {
        piece.to.is_some() || piece.kind.is_a_lamp() || piece.kind.prop().size().max_element() >= smallest
    };
    for Entry { piece, is_dark, crop, exhibits } in contents.pieces.iter().filter(|entry| is_seen(&entry.piece)) {
        let style = Style { detail, dye: piece.dye.as_ref(), is_dark: *is_dark, least_part };
        models.add_piece(piece, terrain, style, &mut meshes);
        if let Some((plant, size)) =
            crop.as_ref().and_then(|it| Some((props::all().get(&format!("{}_plant", it.0))?, it.1)))
        {
            let grown = Vec3::new(0.6 + 0.4 * size, 0.2 + 0.8 * size * size, 0.6 + 0.4 * size);
            let in_the_soil = Affine3A::from_scale_rotation_translation(grown, Quat::IDENTITY, Vec3::Y * 0.2);
            models.add(plant, piece.transform() * in_the_soil, Style { dye: None, ..style }, &mut meshes);
        }
        for (item, (at, facing)) in exhibits.iter().zip(piece.kind.exhibit_places()) {
            let Some(prop) = item.and_then(|item| props::all().get(item)) else { continue };
            let size = Vec3::splat(EXHIBIT / prop.size().max_element());
            let on_its_stand = Affine3A::from_scale_rotation_translation(size, level::turned(facing), at);
            models.add(prop, piece.transform() * on_its_stand, Style { dye: None, ..style }, &mut meshes);
        }
        let Some(rotor) = &piece.kind.0.rotor else { continue };
        let (prop, mut own) = (&props::all()[&rotor.prop], PropMeshes::default());
        let hub = Transform::from_matrix((piece.transform() * Affine3A::from_translation(rotor.at)).into());
        if *is_dark {
            // Without its sheer parts, which are jets of water.
            models.add(prop, hub.compute_affine(), style, &mut own);
            meshes.opaque.append(own.opaque);
            meshes.foliage.append(own.foliage);
        } else {
            models.add(prop, Affine3A::IDENTITY, style, &mut own);
            let turning = builder.group(hub);
            builder.commands.entity(turning).insert((Rotor(rotor, hub.rotation), ChildOf(group)));
            attach(own, turning, builder);
        }
    }
    [&mut meshes.opaque, &mut meshes.foliage].into_iter().for_each(|mesh| lamplight::bathe(mesh, &contents.lamps));
    attach(meshes, group, builder);
    group
}

fn attach(meshes: PropMeshes, to: Entity, builder: &mut SceneBuilder) {
    let layers = [(meshes.opaque, Finish::Plain), (meshes.foliage, Finish::Foliage), (meshes.sheer, Finish::Sheer)];
    for (mesh, finish) in layers.into_iter().filter(|(mesh, _)| !mesh.is_empty()) {
        let mut layer = builder.mesh(mesh, finish);
        layer
            .insert((ChildOf(to), MeshTag::from(Role::SCENERY)))
            .insert_if(Slight::default(), || finish == Finish::Plain);
    }
}

pub(super) fn turn_rotors(game: Res<Game>, mut rotors: Query<(&Rotor, &mut Transform)>) {
    for (Rotor(rotor, of_the_piece), mut transform) in &mut rotors {
        transform.rotation = of_the_piece * rotor.turn_at(game.sim().life().now, game.between_ticks - 1.0);
    }
}
