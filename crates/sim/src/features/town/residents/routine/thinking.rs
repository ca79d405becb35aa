//! The system that gives each resident its turn, and lets a few in each tick choose what to do next.

use bevy_ecs::prelude::*;
use level::kinds::Poke;

use super::{
    Plan, Routine, Turn,
    calls::{Call, Calls},
};
use crate::{
    engine::{Events, Ground, Id, OrderedQuery, Place, RandomStreams, ThingState, Walker},
    features::town::{
        TownEvent,
        layout::Layout,
        residents::{
            Roster,
            choosing::{Outlook, Seating},
        },
    },
    mechanics::Pokes,
    player::Player,
};

/// How many may make up their minds in one tick.
const DECISIONS: usize = 8;
/// Metres from where it is called to, beyond which a resident is simply put near there.
const LOST: f32 = 45.0;

pub(crate) fn think(
    (outlook, calls, ground): (Outlook, Calls, Ground),
    (roster, layout, pokes): (Res<Roster>, Res<Layout>, Res<Pokes>),
    mut residents: OrderedQuery<(&Id, &mut Routine, &mut Walker, &mut Place, &mut ThingState), Without<Player>>,
    (mut seating, mut streams, mut events): (ResMut<Seating>, ResMut<RandomStreams>, ResMut<Events>),
    mut edition: Local<u32>,
) {
    let has_been_rebuilt = std::mem::replace(&mut *edition, layout.edition) != layout.edition;
    let (random, mut decisions) = (streams.of("residents"), DECISIONS);
    let rude: Vec<_> = pokes.0.iter().filter(|it| matches!(it.1, Poke::Swat | Poke::Laser | Poke::Shock)).collect();
    for (rank, ((number, entity), resident)) in roster.entities.iter().zip(outlook.town.residents.values()).enumerate()
    {
        let Ok((id, routine, walker, place, mut state)) = residents.get_mut(*entity) else { continue };
        let (routine, walker, place) = (routine.into_inner(), walker.into_inner(), place.into_inner());
        let car = routine.target.filter(|it| it.id.1 < it.kind.car_count()).and_then(|it| outlook.car(it.id));
        let turn = &mut Turn { walker, place, ground: &ground, seating: &mut seating, random, car };
        if has_been_rebuilt && routine.target.is_some_and(|target| !target.still_stands(&outlook.town)) {
            routine.leave(turn);
        }
        if rude.iter().any(|(poked, _)| poked == entity) && !matches!(routine.plan, Plan::Unplaced | Plan::Hop { .. }) {
            events.push(TownEvent::Startled { target: id.clone() });
            routine.leave(turn);
            if routine.plan == Plan::Undecided {
                routine.hop(turn.place.at, false, turn);
            }
        }
        let call =
            calls.of(rank, resident, turn.place.at, *state).filter(|_| !matches!(routine.plan, Plan::Hop { .. }));
        let is_lost = |call: Call| routine.plan == Plan::Unplaced || call.to.distance(turn.place.at) > LOST;
        // Each of these looks for a place on the mesh, which is why only so many may in a tick.
        let has_to_decide = match call {
            Some(call) => is_lost(call) || routine.target.is_some(),
            None => matches!(routine.plan, Plan::Unplaced | Plan::Undecided),
        };
        if has_to_decide && decisions > 0 {
            // One that is put in its seat costs next to nothing.
            decisions -= usize::from(routine.plan != Plan::Unplaced || call.is_some() || rank % 8 == 0);
            match call {
                Some(call) if is_lost(call) => {
                    routine.lose_place(turn.seating);
                    turn.walker.park();
                    turn.walker.put(ground.under(call.to), turn.place, &ground);
                    routine.plan = Plan::Undecided;
                }
                Some(_) => routine.leave(turn),
                None => {
                    // Or all who have no bed would be put on one spot.
                    if routine.plan == Plan::Unplaced && resident.bed.is_none() {
                        turn.place.at = ground.under(outlook.land.any_point(turn.random));
                    }
                    routine.take_up(outlook.choose(*number, turn.place.at, turn.seating, turn.random), turn);
                }
            }
        }
        let is_free = routine.target.is_none() && !matches!(routine.plan, Plan::Unplaced | Plan::Hop { .. });
        *state = match call.filter(|_| is_free) {
            Some(call) => routine.answer(call, turn),
            None => routine.carry_on(turn),
        };
    }
}
