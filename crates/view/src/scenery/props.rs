//! Trees, rocks and furniture. Each has entities only while it can be seen, and only for the detail that its distance earns.

use std::collections::BTreeMap;

use art::Squares;
use bevy::{platform::collections::HashMap, prelude::*};
use game::{Game, Holiday, Screen};
use level::Placement;
use sim::machines::SwitchedOn;

use super::{
    crossfade::Crossfade,
    forest::{self, Forest},
    reach::Reaches,
};
use crate::{
    Show, Viewpoint,
    environment::CurrentEnvironment,
    meshes::{SceneBuilder, Variant},
    rooms::Rooms,
    scene::BuiltScene,
};

/// The seconds in which machinery gains or loses most of its speed.
const RUN_DOWN: f32 = 2.0;
/// The props are looked over again when the camera has gone this many metres.
const STEP: f32 = 0.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, list_props.in_set(Show::Build));
    app.add_systems(Update, (stream_props, spin, forest::plant).chain().in_set(Show::Animate));
}

/// A prop is known by its index among the level's.
#[derive(Resource, Default)]
struct Sites {
    reaches: Vec<Reaches>,
    /// By the power of two that holds their reach, so that the many small ones are looked for only close by.
    by_reach: BTreeMap<u32, Squares<usize>>,
    spinners: HashMap<usize, Spinner>,
    shown: HashMap<usize, (Variant, Entity)>,
    /// The camera's place, the day, the number of items taken and whether trees were bare, when the props were last looked over.
    looked: Option<(Vec3, Option<u64>, usize, bool)>,
}

struct Spinner {
    /// Radians a second about its own axes at full speed, and the share of that speed that it has.
    spin: Vec3,
    speed: f32,
    rotation: Quat,
}

fn is_taken(item: &Option<String>, game: &Game) -> bool {
    item.as_ref().is_some_and(|item| game.sim().progress().has(item))
}

/// Whether the date and the player's progress allow a prop.
pub(crate) fn is_present(placed: &Placement, game: &Game, holiday: &Holiday) -> bool {
    placed.is_there(game.now().sky().map(|sky| sky.now), holiday.0 || game.sim().rules().holiday, |name| {
        game.sim().progress().has(name)
    })
}

/// 1 while the prop is driven, and 0 while it is not.
fn power(placed: &Placement, game: &Game) -> f32 {
    let is_on = |id: &String| game.now().get(id).is_some_and(|it| it.has::<SwitchedOn>());
    f32::from(placed.spins_with.iter().all(is_on) && !is_taken(&placed.spins_until, game))
}

fn list_props(mut commands: Commands, scene: Res<BuiltScene>, game: Res<Game>, screen: Res<State<Screen>>) {
    let mut sites = Sites { reaches: Reaches::of_all(&scene, screen.is_editing()), ..default() };
    for (index, (placed, reaches)) in game.level().props.iter().zip(&sites.reaches).enumerate() {
        let tier = (reaches.furthest().ceil() as u32).next_power_of_two();
        sites.by_reach.entry(tier).or_insert_with(|| Squares::new(tier as f32 / 3.0)).add(placed.at.xz(), index);
        let spin = placed.prop.spin.map(f32::to_radians);
        if spin != Vec3::ZERO {
            let spinner = Spinner { spin, speed: power(placed, &game), rotation: level::turned(placed.facing) };
            sites.spinners.insert(index, spinner);
        }
    }
    commands.insert_resource(Forest::of(&scene, &sites.reaches));
    commands.insert_resource(sites);
}

fn stream_props(
    mut builder: SceneBuilder,
    game: Res<Game>,
    viewpoint: Res<Viewpoint>,
    rooms: Res<Rooms>,
    (holiday, environment): (Res<Holiday>, Res<CurrentEnvironment>),
    mut sites: ResMut<Sites>,
) {
    let (eye, day, taken) = (
        viewpoint.eye,
        game.now().sky().map(|sky| sky.now.day()),
        game.sim().progress().items.len() + game.sim().progress().flags.len(),
    );
    let is_winter = environment.is_winter();
    let is_as_before =
        sites.looked.is_some_and(|was| was.0.distance(eye) < STEP && (was.1, was.2, was.3) == (day, taken, is_winter));
    // After a leap, or behind the loading card, there is nothing to ease from.
    let eases = sites.looked.is_some_and(|was| was.0.distance(eye) < STEP * 6.0);
    if is_as_before && !rooms.is_changed() && !holiday.is_changed() {
        return;
    }
    let Sites { reaches, by_reach, shown, looked, .. } = &mut *sites;
    *looked = Some((eye, day, taken, is_winter));
    let mut old = std::mem::take(shown);
    for &index in by_reach.iter().flat_map(|(reach, squares)| squares.near(eye.xz(), *reach as f32)) {
        let placed = &game.level().props[index];
        let earned = reaches[index].detail_at(placed.at.distance(eye));
        let Some(detail) = earned.filter(|_| rooms.shows(placed.at) && is_present(placed, &game, &holiday)) else {
            continue;
        };
        let variant = Variant { detail, is_bare: is_winter && art::props::sheds(placed.prop) };
        let is_as_it_should_be = old.get(&index).is_some_and(|(had, _)| *had == variant);
        if !is_as_it_should_be && builder.budget.is_spent() {
            *looked = None;
            shown.extend(old.remove_entry(&index));
            continue;
        }
        let kept = is_as_it_should_be.then(|| old.remove(&index)).flatten();
        let site = kept.unwrap_or_else(|| {
            let rotation = level::turned(placed.facing);
            let group = builder.group(Transform { translation: placed.at, rotation, scale: placed.scale });
            builder.dress(group, placed.prop, variant, placed.scale, reaches[index].role(STEP), ());
            if let Some((_, leaving)) = eases.then(|| old.remove(&index)).flatten() {
                builder.commands.entity(leaving).insert(Crossfade::Out(0.0));
                builder.commands.entity(group).insert(Crossfade::In(0.0));
            }
            (variant, group)
        });
        shown.insert(index, site);
    }
    old.into_values().for_each(|(_, group)| builder.commands.entity(group).despawn());
}

fn spin(time: Res<Time>, game: Res<Game>, mut sites: ResMut<Sites>, mut transforms: Query<&mut Transform>) {
    let Sites { spinners, shown, .. } = &mut *sites;
    for (index, Spinner { spin, speed, rotation }) in spinners {
        speed.smooth_nudge(&power(&game.level().props[*index], &game), 1.0 / RUN_DOWN, time.delta_secs());
        *rotation = (*rotation * Quat::from_scaled_axis(*spin * *speed * time.delta_secs())).normalize();
        if let Some(mut transform) = shown.get(index).and_then(|(_, group)| transforms.get_mut(*group).ok()) {
            transform.rotation = *rotation;
        }
    }
}
