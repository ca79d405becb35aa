//! A round that was not over when the game was saved.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::kinds::Species;
use serde::{Deserialize, Serialize};

use super::{
    round::{Counted, Pens, Round},
    stray::Stray,
};
use crate::engine::{CurrentLevel, Id, Loaded, OrderedQuery, Place, Section, ThingIndex, ThingState, Walker};

/// The strays that were still out go back to where they began.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedRound {
    pub herder: Species,
    ticks: u64,
    penned: BTreeMap<Id, Vec3>,
}

impl SavedRound {
    pub fn of(world: &World) -> Option<Self> {
        let round = world.get_resource::<Round>().filter(|round| !round.is_won())?;
        let counted =
            world.resource::<ThingIndex>().0.iter().filter(|(_, it)| world.entity(**it).contains::<Counted>());
        let penned = counted.filter_map(|(id, stray)| Some((id.clone(), world.get::<Place>(*stray)?.at))).collect();
        Some(Self { herder: world.resource::<CurrentLevel>().0.player().species, ticks: round.ticks, penned })
    }
}

impl Section for SavedRound {
    const NAME: &str = "round";

    fn accept(&mut self) -> Result<(), String> {
        (self.ticks < u64::MAX / 2).then_some(()).ok_or_else(|| "the field that is under way is out of range".into())
    }
}

/// Before the strays are set down. One that would now stand outside every pen is out again.
pub(super) fn restore(
    saved: If<Res<Loaded<SavedRound>>>,
    mut commands: Commands,
    (pens, mut round): (Res<Pens>, If<ResMut<Round>>),
    mut strays: OrderedQuery<(Entity, &Id, &mut Stray, &mut Walker, &mut Place, &mut ThingState)>,
) {
    let Loaded(saved) = &**saved;
    round.ticks = saved.ticks;
    for (entity, id, mut stray, mut walker, mut place, mut state) in &mut strays {
        let Some((at, pen)) = saved.penned.get(id).and_then(|at| Some((*at, pens.holding(*at)?))) else { continue };
        stray.keep_in(pen, &mut walker);
        (place.at, *state, round.penned) = (at, ThingState::PENNED, round.penned + 1);
        commands.entity(entity).insert(Counted);
    }
}
