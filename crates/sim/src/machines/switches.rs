//! A switch answers its own trigger, and knows nothing of who pulled it.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{
    Volume,
    kinds::{self, Trigger},
};

use crate::{
    Effect, Event, Id, State,
    effects::Effects,
    event::Events,
    health::{Attack, Hits},
    interaction::InReach,
    loose::Loose,
    mounts::Mount,
    physics::Physics,
    player::{Flashlight, Legs},
    things::{Bulk, Countdown, Place},
    tuning::TUNING,
};

#[derive(Component)]
pub(crate) struct Switch {
    pub trigger: Trigger,
    mode: Mode,
}

enum Mode {
    Latches,
    Toggles,
    Timed { seconds: f32, left: Countdown },
}

impl Switch {
    /// The size of a weight button's pan.
    pub const PLATE: Vec3 = Vec3::new(1.7, 0.1, 1.7);

    pub fn button(button: &kinds::Switch) -> Self {
        let timed = |seconds| Mode::Timed { seconds, left: Countdown::default() };
        Self { trigger: button.trigger, mode: button.seconds.map_or(Mode::Latches, timed) }
    }

    pub fn lever() -> Self {
        Self { trigger: Trigger::Press, mode: Mode::Toggles }
    }

    pub fn time_left(&self) -> Option<f32> {
        match self.mode {
            Mode::Timed { seconds, left } => Some(left.0 / seconds),
            Mode::Latches | Mode::Toggles => None,
        }
    }

    fn is_on_after(&mut self, was_on: bool, triggered: bool) -> bool {
        match &mut self.mode {
            Mode::Latches => was_on || triggered,
            Mode::Toggles => was_on != triggered,
            Mode::Timed { seconds, left } => {
                left.tick();
                *left = if triggered {
                    Countdown(*seconds)
                } else if was_on {
                    *left
                } else {
                    Countdown::default()
                };
                triggered || left.is_running()
            }
        }
    }
}

pub(super) fn set(id: &Id, state: &mut State, on: bool, events: &mut Events) {
    if on != (*state == State::On) {
        *state = if on { State::On } else { State::Off };
        events.push(Event::Switched { target: id.clone(), on });
    }
}

pub(crate) fn work_switches(
    hits: Res<Hits>,
    in_reach: Res<InReach>,
    physics: Res<Physics>,
    loads: Loads,
    player: Single<&Place, With<Legs>>,
    flashlights: Query<&Flashlight>,
    creatures: Query<(&Effects, &Place, &Bulk)>,
    mut switches: Query<(Entity, &Id, &Place, &Bulk, &mut Switch, &mut State)>,
    mut events: ResMut<Events>,
) {
    for (entity, id, place, bulk, mut switch, mut state) in &mut switches {
        let hit_by = |attack| hits.0.iter().any(|hit| hit.target == entity && hit.attack == attack);
        let triggered = match switch.trigger {
            Trigger::Press => in_reach.was_used(entity),
            Trigger::Laser => hit_by(Attack::Laser),
            Trigger::Shock => hit_by(Attack::Shockwave),
            Trigger::Weight => load_on(place, &loads) >= TUNING.things.plate_mass,
            Trigger::Tread => player.at.distance(place.at) < TUNING.things.treadle_radius,
            Trigger::Light => flashlights.iter().any(|light| light.lights(&physics, bulk.middle(place), entity)),
            Trigger::Flame => creatures.iter().any(|(effects, theirs, their_bulk)| {
                let (flame, wick) = (their_bulk.middle(theirs), bulk.middle(place));
                effects.has(Effect::Burning)
                    && flame.distance(wick) < TUNING.things.flame_reach
                    && physics.in_sight(flame, wick, Some(entity))
            }),
        };
        let on = switch.is_on_after(*state == State::On, triggered);
        set(id, &mut state, on, &mut events);
    }
}

type Loads<'w, 's> = Query<'w, 's, (AnyOf<(&'static Loose, &'static Mount)>, &'static Place, &'static Bulk)>;

/// The kilograms of loose props and mounts on a pan.
fn load_on(plate: &Place, loads: &Loads) -> f32 {
    const HEAP: f32 = 0.5;
    let (centre, size) = (plate.at + Vec3::Y * HEAP / 2.0, Switch::PLATE.with_y(HEAP));
    let over = Volume { centre, size, rotation: level::turned(plate.facing) };
    let weights = loads.iter().filter_map(|((loose, mount), place, bulk)| {
        let standing = mount.map(|mount| (mount.steed.mass, place.at + Vec3::Y * HEAP / 4.0));
        standing.or(loose.map(|loose| (loose.mass, bulk.middle(place))))
    });
    weights.filter(|(_, at)| over.contains(*at)).map(|(mass, _)| mass).sum()
}
