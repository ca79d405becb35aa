//! Buttons and levers, and the doors, platforms, fields, lamps and drains that they work.

mod doors;
mod drains;
mod platforms;
mod power;
mod switches;
mod tuning;

use bevy_ecs::{entity_disabling::Disabled, prelude::*, query::QueryData, system::SystemParam};
pub(crate) use doors::ArenaLock;
use power::Powered;
pub(crate) use power::{Supply, wire};
pub(crate) use switches::Switch;

use crate::engine::{
    Id, OrderedQuery, Phase, Registry, Setup, ThingBuilder, ThingState, declare_events, declare_states,
};
use crate::mechanics::Finishable;

declare_states! {
    OPEN = "open".passable(),
    CLOSED = "closed",
    FULL = "full",
    EMPTY = "empty".passable(),
    AT_START = "at_start",
    AT_END = "at_end",
}

declare_events! {
    pub enum MachineEvent {
        Switched { target: Id, on: bool },
        WrongOrder { target: Id },
        Opened { target: Id },
        Closed { target: Id },
    }
}

pub(super) fn register(game: &mut Registry) {
    game.states(STATES)
        .events(EVENTS)
        .resource::<ArenaLock>()
        .kind(switches::spawn_button)
        .kind(switches::spawn_lever)
        .kind(doors::spawn)
        .kind(platforms::spawn)
        .kind(power::spawn_emitter)
        .kind(power::spawn_zone)
        .kind(power::spawn_current)
        .kind(power::spawn_lamp)
        .kind_if(|water| !water.is_still(), drains::spawn)
        .setup(Setup::Machines, (power::supply, doors::work_doors, drains::drain_at_once))
        .systems(Phase::MachinesMove, (power::supply, drains::drain, platforms::move_platforms))
        .systems(Phase::MachinesAnswer, (switches::work_switches, doors::enforce_order, doors::work_doors))
        .describe(|SwitchesOnWhen(state), thing, _| {
            if thing.state == *state {
                thing.add(SwitchedOn)
            }
        })
        .describe(|it: &Finishable, thing, _| {
            if it.is_finished {
                thing.add(SwitchedOn)
            }
        })
        .describe(|switch: &Switch, thing, _| switch.time_left().into_iter().for_each(|left| thing.add(TimeLeft(left))))
        .describe(|powered: &Powered, thing, _| {
            if powered.is_about_to_pulse {
                thing.add(AboutToPulse)
            }
        });
}

/// The part of a snapshot that says that a thing is working whatever is wired to it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct SwitchedOn;

/// The share of a timed button's time that is left.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct TimeLeft(pub f32);

/// The part of a snapshot that says that a thing is off, and its pulse is about to turn it on.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct AboutToPulse;

/// Makes a thing a switch: a button when it is on, a pickup when it is taken, and so on.
#[derive(Component)]
pub(crate) struct SwitchesOnWhen(pub ThingState);

/// What makes a thing a switch, if anything does.
#[derive(QueryData)]
pub(crate) struct Switching {
    state: Option<&'static SwitchesOnWhen>,
    finishable: Option<&'static Finishable>,
}

impl SwitchingItem<'_, '_> {
    pub fn is_on(&self, state: ThingState) -> bool {
        self.state.is_some_and(|on| on.0 == state) || self.finishable.is_some_and(|it| it.is_finished)
    }
}

/// Whatever can work a machine. A system that changes the states of things with a component names that as `Changed`.
#[derive(SystemParam)]
pub(crate) struct Switches<'w, 's, Changed: Component = WorkedBy>(
    OrderedQuery<'w, 's, (Switching, &'static ThingState), (Without<Changed>, Allow<Disabled>)>,
);

impl<Changed: Component> Switches<'_, '_, Changed> {
    pub fn is_on(&self, switch: Entity) -> bool {
        self.0.get(switch).is_ok_and(|(switch, state)| switch.is_on(*state))
    }
}

/// The switches that must all be on.
#[derive(Component)]
pub(crate) struct WorkedBy(pub Vec<Entity>);

impl WorkedBy {
    fn of(builder: &ThingBuilder) -> Self {
        Self(builder.entities_of(builder.thing.kind.worked_by()))
    }

    fn all_on(&self, switches: &Switches) -> bool {
        self.0.iter().all(|switch| switches.is_on(*switch))
    }
}
