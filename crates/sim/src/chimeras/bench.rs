//! The keeper's grafting bench.

use bevy_ecs::prelude::*;
use level::{Deed, grafts::Creation};

use super::{looks, saddled};
use crate::{
    Choice, Event, Happening, Id, State, command::Input, life::Affairs, mounts::Berths, player::Activity,
    things::Place, tidy_name, tuning::TUNING,
};

#[derive(Component)]
pub(crate) struct Bench;

/// The player's own chimera, which is away until one has been made.
#[derive(Component)]
pub(crate) struct Own;

impl Own {
    pub fn made(creation: &Creation) -> impl Bundle + use<> {
        (looks(creation.parts, Some(&creation.name)), saddled(creation.parts), State::Idle)
    }
}

/// A cat that is at a bench and has every part makes its chimera, or makes it anew.
pub(crate) fn graft(
    mut commands: Commands,
    input: Res<Input>,
    player: Single<(&Place, &Activity)>,
    benches: Query<&Place, With<Bench>>,
    own: Query<(Entity, &Id, &Berths), With<Own>>,
    mut affairs: Affairs,
) {
    let Some(Choice::Do(Deed::Graft(wanted))) = &input.command.choice else { return };
    let ((place, activity), tuning) = (*player, &TUNING.chimera);
    let is_at_a_bench = benches.iter().any(|bench| bench.at.distance(place.at) < tuning.bench_reach);
    if !is_at_a_bench || !affairs.progress.can_graft(wanted.parts) || !activity.has_free_paws() {
        return;
    }
    let name = Some(tidy_name(&wanted.name)).filter(|name| !name.is_empty()).unwrap_or_else(|| tuning.unnamed.clone());
    let creation = Creation { name, parts: wanted.parts };
    for (entity, id, berths) in &own {
        commands.entity(entity).insert((Own::made(&creation), berths.present));
        affairs.progress.chimeras.favourite = Some(id.to_string());
        affairs.events.push(Event::Grafted { target: id.clone() });
    }
    affairs.note(Happening::Grafted, [&creation.name]);
    affairs.progress.chimeras.own = Some(creation);
}
