//! The keeper's grafting bench.

use bevy_ecs::prelude::*;
use level::{grafts::Creation, kinds};

use super::{ChimeraEvent, Chimeras, looks, saddled, tuning::CHIMERAS};
use crate::{
    engine::{HitSphere, Id, OrderedQuery, Place, ThingBuilder, ThingState},
    features::{
        mounts::Berths,
        valley::{EntryKind, Valley},
    },
    mechanics::{Usable, Verb, living},
    player::{Activity, Choice, Controller, Deed, Player, tidy_name},
};

#[derive(Component)]
pub(crate) struct Bench;

/// The player's own chimera, which is away until one has been made.
#[derive(Component)]
pub(crate) struct OwnChimera;

impl OwnChimera {
    pub fn made(creation: &Creation) -> impl Bundle + use<> {
        (looks(creation.parts, Some(&creation.name)), saddled(creation.parts), ThingState::IDLE)
    }
}

pub(super) fn spawn_bench(builder: &mut ThingBuilder, _: &kinds::Bench) {
    builder.insert((Bench, HitSphere::standing(1.6), Usable::from_afar(Verb::Graft), ThingState::RESTING));
}

pub(super) fn spawn_chimera(builder: &mut ThingBuilder, chimera: &kinds::Chimera) {
    builder.insert((living(), Berths::at(builder.place())));
    match (chimera.parts, builder.resource::<Chimeras>().own.clone()) {
        (Some(graft), _) => builder.insert((looks(graft, None), saddled(graft), ThingState::IDLE)),
        (None, Some(creation)) => builder.insert((OwnChimera, OwnChimera::made(&creation))),
        (None, None) => builder.insert((OwnChimera, ThingState::AWAY)),
    };
}

/// A cat that is at a bench and has every part makes its chimera, or makes it anew.
pub(crate) fn graft(
    mut commands: Commands,
    player: Single<(&Controller, &Place, &Activity), With<Player>>,
    benches: OrderedQuery<&Place, With<Bench>>,
    own: OrderedQuery<(Entity, &Id, &Berths), With<OwnChimera>>,
    mut chimeras: ResMut<Chimeras>,
    mut valley: Valley,
) {
    let ((input, place, activity), tuning) = (*player, &CHIMERAS.chimera);
    let Some(Choice::Do(Deed::Graft(wanted))) = &input.current.choice else { return };
    let is_at_a_bench = benches.iter().any(|bench| bench.at.distance(place.at) < tuning.bench_reach);
    if !is_at_a_bench || !valley.progress.can_graft(wanted.parts) || !activity.has_free_paws() {
        return;
    }
    let name = Some(tidy_name(&wanted.name)).filter(|name| !name.is_empty()).unwrap_or_else(|| tuning.unnamed.clone());
    let creation = Creation { name, parts: wanted.parts };
    for (entity, id, berths) in &own {
        commands.entity(entity).insert((OwnChimera::made(&creation), berths.present));
        chimeras.favourite = Some(id.to_string());
        valley.events.push(ChimeraEvent::Grafted { target: id.clone() });
    }
    valley.note(EntryKind::Grafted, [&creation.name]);
    chimeras.own = Some(creation);
}
