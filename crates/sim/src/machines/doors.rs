use std::cell::LazyCell;

use bevy_ecs::prelude::*;
use level::kinds;

use super::{Switch, Switches, WorkedBy, switches};
use crate::{
    Event, Id, State,
    boss::Ninja,
    event::Events,
    interaction::InReach,
    navigation::Gate,
    physics::{Collider, Physics},
    spatial::{Bounds, SpatialIndex},
    things::{Bulk, Creature, Place},
};

#[derive(Component)]
pub(crate) struct Door {
    in_order: bool,
    bars_arena: bool,
    /// One that opens by paw does too.
    pub stays_open: bool,
}

impl Door {
    pub fn new(door: &kinds::Door) -> Self {
        let stays_open = !door.bars_arena && (door.stays_open || door.opens_with.is_empty());
        Self { in_order: door.in_order, bars_arena: door.bars_arena, stays_open }
    }
}

/// A button that is set before its turn puts out the whole row.
pub(crate) fn enforce_order(
    doors: Query<(&Id, &Door, &WorkedBy, &State), Without<Switch>>,
    mut buttons: Query<(&Id, &mut State), With<Switch>>,
    mut events: ResMut<Events>,
) {
    for (door_id, _, row, _) in doors.iter().filter(|(_, door, _, state)| door.in_order && **state == State::Closed) {
        let lit = buttons.iter_many(&row.0).map(|(_, state)| *state == State::On);
        if lit.skip_while(|on| *on).any(|on| on) {
            events.push(Event::WrongOrder { target: door_id.clone() });
            let mut row = buttons.iter_many_mut(&row.0);
            while let Some((id, mut state)) = row.fetch_next() {
                switches::set(id, &mut state, false, &mut events);
            }
        }
    }
}

pub(crate) fn work_doors(
    in_reach: Res<InReach>,
    switches: Switches,
    creatures: Query<(&Place, &Bulk), With<Creature>>,
    ninjas: Query<&Ninja>,
    mut doors: Query<(Entity, &Id, &Door, &WorkedBy, &Gate, &Collider, &mut State)>,
    mut physics: ResMut<Physics>,
    mut events: ResMut<Events>,
) {
    /// Times a creature's radius, within which a door waits for it.
    const BERTH: f32 = 1.2;
    let is_fight_on = ninjas.iter().any(|ninja| ninja.is_roused);
    let balls = creatures.iter().map(|(place, bulk)| (bulk.middle(place), bulk.radius * BERTH));
    let balls = LazyCell::new(|| SpatialIndex::from_iter(balls.map(|ball| (Bounds::ball(ball.0, ball.1), ball))));
    for (entity, id, door, worked_by, Gate(doorway), collider, mut state) in &mut doors {
        let was_open = *state == State::Open;
        let asked_open = match () {
            () if door.bars_arena => !is_fight_on,
            () if worked_by.0.is_empty() => in_reach.was_used(entity),
            () => worked_by.all_on(&switches),
        };
        let is_blocked = || balls.within(*doorway).any(|(middle, radius)| doorway.distance_to(*middle) < *radius);
        let held_open = || was_open && (door.stays_open || is_blocked());

        let open = asked_open || held_open();
        if open != was_open {
            physics.set_solid(*collider, !open);
            *state = if open { State::Open } else { State::Closed };
            let target = id.clone();
            events.push(if open { Event::Opened { target } } else { Event::Closed { target } });
        }
    }
}
