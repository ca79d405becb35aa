//! The general parts that toys are made of: sensors, movers and springs. A find with a `toy` is done when its switches are on.

mod cat;
mod finishing;
mod movers;
mod sensors;
mod springs;
mod tuning;

use bevy_ecs::prelude::*;
pub(crate) use cat::Cat;
pub use finishing::ToyClue;
use glam::{Quat, Vec3};
use level::kinds;
pub use movers::MoverStatus;
pub(crate) use sensors::Sensor;
pub use sensors::SensorStatus;

use crate::{
    engine::{
        Events, Id, OrderedQuery, Phase, Physics, Place, Registry, Setup, ThingBuilder, ThingState, declare_events,
    },
    features::machines::{Supply, Switches},
    mechanics::{Loose, LooseProp, ThingEvent},
};

declare_events! {
    pub enum ToyEvent {
        /// `count` is how many times it has now done so. With `on`, that was enough.
        Sensed { target: Id, count: u16, on: bool },
        /// A sensor has lost the count that it had.
        Fumbled { target: Id },
        /// A mover has come to a key that has a sound or a burst. Keys count from 0.
        Reached { target: Id, key: usize },
        Sprung { source: Id, target: Id },
        ToyDone { target: Id },
    }
}

pub(super) fn register(game: &mut Registry) {
    game.events(EVENTS)
        .kind(sensors::spawn)
        .kind(movers::spawn)
        .kind(springs::spawn)
        .kind_if(|find| find.toy.is_some(), finishing::spawn)
        .kind_if(|loose: &kinds::Loose| !loose.power.is_always_on(), wire_loose)
        .resource::<finishing::Lingering>()
        .setup(Setup::Machines, (movers::begin, supply_loose))
        .systems(Phase::MachinesMove, (movers::move_movers, supply_loose))
        .systems(Phase::PlayerMoves, (movers::carry_rider, springs::throw))
        .systems(Phase::PlayerUses, movers::get_on)
        .systems(Phase::MachinesAnswer, (sensors::go_along, sensors::sense, finishing::finish))
        .systems(Phase::Hints, finishing::linger)
        .describe(movers::describe)
        .describe(sensors::describe)
        .summarise(ToyClue::of);
}

/// A thing that is fixed to another, as they were placed.
#[derive(Clone, Copy)]
struct Fixing {
    to: Entity,
    offset: Vec3,
    turn: Quat,
}

impl Fixing {
    fn of(builder: &ThingBuilder, id: Option<&String>) -> Option<Self> {
        /// Metres from an actor's feet to its middle.
        const MIDDLE: f32 = 0.3;
        let to = builder.entities_of(id).pop()?;
        let Some(other) = builder.level.thing(id?) else {
            return Some(Self { to, offset: Vec3::Y * MIDDLE, turn: Quat::IDENTITY });
        };
        let back = other.rotation().inverse();
        Some(Self { to, offset: back * (builder.thing.at - other.at), turn: back * builder.thing.rotation() })
    }

    fn follow(self, place: &Place, rotation: Quat) -> (Vec3, Quat) {
        (place.at + rotation * self.offset, rotation * self.turn)
    }
}

/// A loose prop that is there only while it has power.
#[derive(Component)]
struct LooseSupply(Supply);

fn wire_loose(builder: &mut ThingBuilder, loose: &kinds::Loose) {
    builder.insert(LooseSupply(Supply::of(builder, &loose.power)));
}

fn supply_loose(
    switches: Switches<Loose>,
    mut props: OrderedQuery<(LooseProp, &mut LooseSupply)>,
    (mut physics, mut events): (ResMut<Physics>, ResMut<Events>),
) {
    for (mut prop, mut supply) in &mut props {
        match (supply.0.flows(|switch| switches.is_on(switch)), *prop.state == ThingState::AWAY) {
            (true, true) => {
                prop.send_home(&mut physics);
                events.push(ThingEvent::Regrew { target: prop.id.clone() });
            }
            (false, false) => prop.put_away(ThingState::AWAY, &mut physics),
            _ => {}
        }
    }
}
