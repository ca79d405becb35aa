//! A switch answers its own trigger, and knows nothing of who pulled it.

use std::{cell::LazyCell, collections::BTreeSet};

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{
    Material, Volume,
    kinds::{self, Effect, Trigger},
};

use super::{MachineEvent, SwitchesOnWhen, tuning::MACHINES};
use crate::{
    engine::{
        Bounds, Countdown, Events, HitSphere, Id, OrderedQuery, POST, Physics, Place, SpatialIndex, ThingBuilder,
        ThingState,
    },
    features::mounts::Mount,
    mechanics::{Attack, Effects, Hits, InReach, Loose, Shockable, Usable, Verb},
    player::{Flashlight, Player},
};

#[derive(Component)]
pub(crate) struct Switch {
    pub trigger: Trigger,
    mode: Mode,
}

impl Switch {
    /// A timed one always does, since a shot winds it up again.
    pub fn waits_for_the_laser(&self, state: ThingState) -> bool {
        self.trigger == Trigger::Laser && (state == ThingState::OFF || self.time_left().is_some())
    }
}

enum Mode {
    Latches,
    Toggles,
    Timed { seconds: f32, left: Countdown },
}

pub(super) fn spawn_button(builder: &mut ThingBuilder, &kinds::Button { trigger, seconds }: &kinds::Button) {
    let mode = seconds.map_or(Mode::Latches, |seconds| Mode::Timed { seconds, left: Countdown::default() });
    builder.insert((Switch { trigger, mode }, SwitchesOnWhen(ThingState::ON), ThingState::OFF));
    if seconds.is_none() {
        builder.lasting(ThingState::ON);
    }
    let post = builder.standing(POST);
    match trigger {
        Trigger::Press => builder.solid(post, Material::Metal).insert(Usable::point(Verb::Press)),
        Trigger::Laser | Trigger::Light | Trigger::Flame => builder.solid(post, Material::Metal),
        Trigger::Shock => builder.solid(post, Material::Metal).insert(Shockable),
        Trigger::Tread => builder,
        Trigger::Weight => builder.solid(builder.standing(Switch::PLATE), Material::Metal),
    };
}

pub(super) fn spawn_lever(builder: &mut ThingBuilder, _: &kinds::Lever) {
    let switch = Switch { trigger: Trigger::Press, mode: Mode::Toggles };
    builder.solid(builder.standing(POST), Material::Wood).lasting(ThingState::ON);
    builder.insert((switch, SwitchesOnWhen(ThingState::ON), Usable::point(Verb::Pull), ThingState::OFF));
}

impl Switch {
    /// The size of a weight button's pan.
    const PLATE: Vec3 = Vec3::new(1.7, 0.1, 1.7);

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

pub(super) fn set(id: &Id, state: &mut ThingState, on: bool, events: &mut Events) {
    if on != (*state == ThingState::ON) {
        *state = if on { ThingState::ON } else { ThingState::OFF };
        events.push(MachineEvent::Switched { target: id.clone(), on });
    }
}

pub(crate) fn work_switches(
    hits: Res<Hits>,
    in_reach: Res<InReach>,
    physics: Res<Physics>,
    loads: Loads,
    player: Single<&Place, With<Player>>,
    flashlights: OrderedQuery<&Flashlight>,
    creatures: OrderedQuery<(&Effects, &Place, &HitSphere)>,
    mut switches: OrderedQuery<(Entity, &Id, &Place, &HitSphere, &mut Switch, &mut ThingState)>,
    mut events: ResMut<Events>,
) {
    let hit_by = |attack| BTreeSet::from_iter(hits.0.iter().filter(|hit| hit.attack == attack).map(|hit| hit.target));
    let (zapped, shocked) = (hit_by(Attack::LASER), hit_by(Attack::SHOCKWAVE));
    let weights = LazyCell::new(|| weights_of(&loads));
    let burning = creatures.iter().filter(|(effects, ..)| effects.has(Effect::Burning));
    let flames = burning.map(|(_, place, sphere)| sphere.middle(place)).map(|flame| (Bounds::point(flame), flame));
    let flames = LazyCell::new(|| SpatialIndex::from_iter(flames));
    for (entity, id, place, sphere, mut switch, mut state) in &mut switches {
        let triggered = match switch.trigger {
            Trigger::Press => in_reach.was_used(entity),
            Trigger::Laser => zapped.contains(&entity),
            Trigger::Shock => shocked.contains(&entity),
            Trigger::Weight => load_on(place, &weights) >= MACHINES.plate_mass,
            Trigger::Tread => player.at.distance(place.at) < MACHINES.treadle_radius,
            Trigger::Light => flashlights.iter().any(|light| light.lights(&physics, sphere.middle(place), entity)),
            Trigger::Flame => {
                let (wick, reach) = (sphere.middle(place), MACHINES.flame_reach);
                let mut near = flames.near(wick, reach).filter(|flame| flame.distance(wick) < reach);
                near.any(|flame| physics.in_sight(*flame, wick, Some(entity)))
            }
        };
        let on = switch.is_on_after(*state == ThingState::ON, triggered);
        set(id, &mut state, on, &mut events);
    }
}

type Loads<'w, 's> =
    OrderedQuery<'w, 's, (AnyOf<(&'static Loose, &'static Mount)>, &'static Place, &'static HitSphere)>;

/// Metres above a pan within which a thing lies on it.
const HEAP: f32 = 0.5;

/// The kilograms of each loose prop and mount, and where they press.
fn weights_of(loads: &Loads) -> SpatialIndex<(f32, Vec3)> {
    let weights = loads.iter().filter_map(|((loose, mount), place, sphere)| {
        let standing = mount.map(|mount| (mount.stats.mass, place.at + Vec3::Y * HEAP / 4.0));
        standing.or(loose.map(|loose| (loose.mass, sphere.middle(place))))
    });
    weights.map(|weight| (Bounds::point(weight.1), weight)).collect()
}

fn load_on(plate: &Place, weights: &SpatialIndex<(f32, Vec3)>) -> f32 {
    let (centre, size) = (plate.at + Vec3::Y * HEAP / 2.0, Switch::PLATE.with_y(HEAP));
    let over = Volume { centre, size, rotation: level::turned(plate.facing) };
    weights.within(over).filter(|(_, at)| over.contains(*at)).map(|(mass, _)| mass).sum()
}
