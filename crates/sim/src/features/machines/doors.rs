//! Doors open by paw or by their switches, and never close on a creature.

use std::cell::LazyCell;

use bevy_ecs::prelude::*;
use level::kinds;

use super::{
    MachineEvent, Switches, WorkedBy,
    switches::{self, Switch},
};
use crate::{
    engine::{
        Bounds, Collider, Creature, Events, Gate, HitSphere, Id, OrderedQuery, Physics, Place, SpatialIndex,
        ThingBuilder, ThingState,
    },
    mechanics::{InReach, Usable, Verb},
};

#[derive(Component)]
pub(crate) struct Door {
    in_order: bool,
    bars_arena: bool,
    /// One that opens by paw does too.
    stays_open: bool,
}

/// Whether a fight is on, which shuts the doors that bar an arena.
#[derive(Resource, Default)]
pub(crate) struct ArenaLock(pub bool);

pub(super) fn spawn(builder: &mut ThingBuilder, door: &kinds::Door) {
    let (volume, opens_by_paw) = (builder.thing.volume(), door.opens_with.is_empty() && !door.bars_arena);
    let stays_open = opens_by_paw || door.stays_open && !door.bars_arena;
    let leaf = Door { in_order: door.in_order, bars_arena: door.bars_arena, stays_open };
    let worked_by = WorkedBy::of(builder);
    builder.solid(volume, door.material).insert((leaf, worked_by, Gate(volume), ThingState::CLOSED));
    if stays_open {
        builder.lasting(ThingState::OPEN);
    }
    if opens_by_paw {
        builder.insert(Usable::within(Verb::Open, volume));
    }
}

/// A button that is set before its turn puts out the whole row.
pub(crate) fn enforce_order(
    doors: OrderedQuery<(&Id, &Door, &WorkedBy, &ThingState), Without<Switch>>,
    mut buttons: OrderedQuery<(&Id, &mut ThingState), With<Switch>>,
    mut events: ResMut<Events>,
) {
    for (door_id, _, row, _) in
        doors.iter().filter(|(_, door, _, state)| door.in_order && **state == ThingState::CLOSED)
    {
        let lit = buttons.iter_many(&row.0).map(|(_, state)| *state == ThingState::ON);
        if lit.skip_while(|on| *on).any(|on| on) {
            events.push(MachineEvent::WrongOrder { target: door_id.clone() });
            for button in &row.0 {
                let Ok((id, mut state)) = buttons.get_mut(*button) else { continue };
                switches::set(id, &mut state, false, &mut events);
            }
        }
    }
}

pub(crate) fn work_doors(
    in_reach: Res<InReach>,
    switches: Switches,
    creatures: OrderedQuery<(&Place, &HitSphere), With<Creature>>,
    lock: Res<ArenaLock>,
    mut doors: OrderedQuery<(Entity, &Id, &Door, &WorkedBy, &Gate, &Collider, &mut ThingState)>,
    mut physics: ResMut<Physics>,
    mut events: ResMut<Events>,
) {
    /// Times a creature's radius, within which a door waits for it.
    const CLEARANCE: f32 = 1.2;

    let balls = creatures.iter().map(|(place, sphere)| (sphere.middle(place), sphere.radius * CLEARANCE));
    let balls = LazyCell::new(|| SpatialIndex::from_iter(balls.map(|ball| (Bounds::ball(ball.0, ball.1), ball))));
    for (entity, id, door, worked_by, Gate(doorway), collider, mut state) in &mut doors {
        let was_open = *state == ThingState::OPEN;
        let asked_open = match () {
            () if door.bars_arena => !lock.0,
            () if worked_by.0.is_empty() => in_reach.was_used(entity),
            () => worked_by.all_on(&switches),
        };
        let is_blocked = || balls.within(*doorway).any(|(middle, radius)| doorway.distance_to(*middle) < *radius);
        let held_open = || was_open && (door.stays_open || is_blocked());

        let open = asked_open || held_open();
        if open != was_open {
            physics.set_solid(*collider, !open);
            *state = if open { ThingState::OPEN } else { ThingState::CLOSED };
            let target = id.clone();
            events.push(if open { MachineEvent::Opened { target } } else { MachineEvent::Closed { target } });
        }
    }
}
