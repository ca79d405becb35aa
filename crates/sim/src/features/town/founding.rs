//! The sign at which the town is founded, and what the use button offers there afterwards.

use bevy_ecs::prelude::*;
use glam::{Affine3A, Vec3};
use level::{kinds, props, town::Workshop};

use super::{TownEvent, TownMenu, land::Land, layout::Built, state::Town, strays::Finder, tuning::TOWN};
use crate::{
    engine::{CurrentLevel, HitSphere, OrderedQuery, Physics, Place, ThingBuilder, ThingState},
    features::valley::{EntryKind, Places, Valley},
    mechanics::{InReach, Usable, Verb},
    player::{Activity, Button, Controller, Player},
};

#[derive(Component)]
pub(crate) struct Sign;

pub(super) fn spawn_sign(builder: &mut ThingBuilder, _: &kinds::TownSign) {
    const BOARD: Vec3 = Vec3::new(2.4, 1.7, 0.9);
    let (is_founded, board) = (builder.resource::<Town>().is_founded, builder.standing(BOARD));
    let (verb, state) = if is_founded { (Verb::ReadBoard, ThingState::ON) } else { (Verb::FoundTown, ThingState::OFF) };
    let usable = Usable { volume: Some(board), ..Usable::from_afar(verb) };
    builder.insert((Sign, HitSphere::standing(BOARD.y), usable, state));
    let (level, owner) = (builder.resource::<CurrentLevel>().0.clone(), builder.entity.id());
    let transform = Affine3A::from_rotation_translation(builder.thing.rotation(), builder.thing.at);
    for solid in props::all()["town_sign"].solids(transform, Vec3::ONE) {
        builder.entity.resource_mut::<Physics>().add_solid(&level, solid, Some(owner));
    }
}

pub(super) fn open_square(town: Res<Town>, land: Res<Land>, mut places: ResMut<Places>) {
    places.town_square = town.is_founded.then_some(land.square);
}

pub(super) fn found(
    mut commands: Commands,
    mut in_reach: ResMut<InReach>,
    mut signs: OrderedQuery<(Entity, &mut Usable, &mut ThingState), With<Sign>>,
    (mut town, finder): (ResMut<Town>, Finder),
    mut valley: Valley,
) {
    if town.is_founded || !signs.iter().any(|(sign, ..)| in_reach.was_used(sign)) {
        return;
    }
    signs.iter_mut().for_each(|(_, mut usable, mut state)| (usable.verb, *state) = (Verb::ReadBoard, ThingState::ON));
    (town.is_founded, in_reach.used) = (true, None);
    TOWN.first_stores.iter().for_each(|(item, count)| valley.life.larder.add(item, *count));
    valley.note(EntryKind::FoundedTown, [""; 0]);
    valley.events.push(TownEvent::Grew { tier: 0 });
    finder.top_up_strays(&mut town, &mut valley);
    commands.run_system_cached(open_square);
}

/// The sign, a plot and a workshop each open their page. With nothing else to use, the button opens the plans.
pub(super) fn offer_menus(
    (land, town): (Res<Land>, Res<Town>),
    player: Single<(&Controller, &Place, &Activity), With<Player>>,
    (signs, pieces): (OrderedQuery<(), With<Sign>>, OrderedQuery<&Built>),
    mut in_reach: ResMut<InReach>,
    mut valley: Valley,
) {
    let (input, place, activity) = *player;
    if in_reach.verb.is_none() && land.holds(place.at) && matches!(activity, Activity::Free | Activity::Idling(_)) {
        in_reach.verb = Some(Verb::Build);
        valley.events.extend(input.pressed(Button::Interact).then_some(TownEvent::Consulted { menu: TownMenu::Build }));
    }
    let Some(used) = in_reach.used else { return };
    let piece = pieces.get(used.thing).ok().and_then(|built| town.pieces.get(&built.0));
    let menu = match (in_reach.verb, piece.and_then(|piece| piece.kind.workshop)) {
        _ if signs.contains(used.thing) => TownMenu::Hall,
        (Some(Verb::Sow), _) => TownMenu::Garden,
        (_, Some(Workshop::Market)) => TownMenu::Store,
        (_, Some(Workshop::Museum)) => TownMenu::Museum,
        (_, Some(_)) => TownMenu::Recipes,
        _ => return,
    };
    valley.events.push(TownEvent::Consulted { menu });
}
