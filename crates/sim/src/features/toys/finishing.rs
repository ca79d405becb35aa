//! A toy's end, and its clue for a cat that lingers.

use bevy_ecs::prelude::*;
use level::kinds;

use super::{ToyEvent, tuning::TOYS};
use crate::{
    engine::{DT, Id, OrderedQuery, Place, ThingBuilder, ThingState},
    features::{
        fighting::Danger,
        machines::{Switches, SwitchesOnWhen},
        valley::{EntryKind, Valley},
    },
    player::{Activity, Player},
};

#[derive(Component)]
pub(super) struct Toy {
    name: String,
    fields: kinds::Toy,
    with: Vec<Entity>,
}

/// The nearest unfinished toy, and the seconds for which it has been that.
#[derive(Resource, Default)]
pub(super) struct Lingering(Option<(Entity, f32)>);

/// The part of a snapshot that says what there is to do here.
#[derive(Debug, Clone, PartialEq)]
pub struct ToyClue(pub String);

impl ToyClue {
    pub(super) fn of(world: &World) -> Option<Self> {
        let (toy, _) = world.resource::<Lingering>().0.filter(|(_, seconds)| *seconds > TOYS.clue_after)?;
        Some(Self(world.get::<Toy>(toy)?.fields.clue.clone()))
    }
}

pub(super) fn spawn(builder: &mut ThingBuilder, find: &kinds::Find) {
    let Some(fields) = find.toy.clone() else { return };
    let toy = Toy { name: find.name.clone(), with: builder.entities_of(&fields.with), fields };
    builder.insert((toy, SwitchesOnWhen(ThingState::ON), ThingState::OFF)).lasting(ThingState::ON).sleeps();
}

pub(super) fn finish(
    switches: Switches<Toy>,
    mut toys: OrderedQuery<(&Id, &Toy, &mut ThingState)>,
    mut valley: Valley,
) {
    for (id, toy, mut state) in &mut toys {
        if *state == ThingState::OFF && toy.with.iter().all(|switch| switches.is_on(*switch)) {
            *state = ThingState::ON;
            valley.events.push(ToyEvent::ToyDone { target: id.clone() });
            valley.note(EntryKind::Played, [&toy.name, &toy.fields.done]);
            valley.pay(TOYS.acorns.into());
            toy.fields.prize.iter().for_each(|prize| valley.award(prize, id));
        }
    }
}

pub(super) fn linger(
    danger: Danger,
    cat: Single<(&Place, &Activity), With<Player>>,
    toys: OrderedQuery<(Entity, &Place, &ThingState), With<Toy>>,
    mut lingering: ResMut<Lingering>,
) {
    let (cat, activity) = *cat;
    let gap = |place: &Place| (place.at - cat.at).length();
    let near = toys.iter().filter(|(_, place, state)| **state == ThingState::OFF && gap(place) < TOYS.clue_within);
    let nearest =
        near.min_by(|a, b| gap(a.1).total_cmp(&gap(b.1))).filter(|_| activity.can_act() && !danger.is_present());
    lingering.0 = nearest
        .map(|(toy, ..)| (toy, lingering.0.filter(|(was, _)| *was == toy).map_or(0.0, |(_, seconds)| seconds + DT)));
}
