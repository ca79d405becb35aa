//! Carrying a small loose prop in the mouth. The use button picks it up and puts it down, and a swat tosses it.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{heading, turned};

use super::{
    Player, PlayerEvent,
    activity::Activity,
    input::{Button, Controller},
    legs::Legs,
    tuning::PLAYER,
};
use crate::{
    engine::{Against, Countdown, Events, Id, OrderedQuery, Physics, Place, ThingSnapshot, ThingState, Velocity},
    mechanics::{InReach, LooseProp, Verb},
};

#[derive(Component, Default)]
pub(crate) struct Mouth(pub Option<Entity>);

#[derive(Debug, Clone, PartialEq, serde::Serialize)]
struct Carrying {
    carrying: Id,
}

pub(super) fn describe(mouth: &Mouth, thing: &mut ThingSnapshot, world: &World) {
    mouth
        .0
        .and_then(|prop| world.get(prop))
        .cloned()
        .into_iter()
        .for_each(|carrying| thing.add_traced(Carrying { carrying }));
}

impl ThingSnapshot {
    /// The loose prop in its mouth.
    pub fn carrying(&self) -> Option<&Id> {
        self.part::<Carrying>().map(|part| &part.carrying)
    }
}

pub(super) fn carry(
    cat: Single<(&Id, &Controller, &Activity, &Legs, &Place, &Velocity, &mut Mouth), With<Player>>,
    mut props: OrderedQuery<LooseProp, Without<Player>>,
    (mut physics, mut in_reach, mut events): (ResMut<Physics>, ResMut<InReach>, ResMut<Events>),
) {
    let (id, input, activity, legs, place, velocity, mut mouth) = cat.into_inner();
    if let Some(mut prop) = in_reach.used.and_then(|used| props.get_mut(used.thing).ok()) {
        prop.put_away(ThingState::CARRIED, &mut physics);
        mouth.0 = Some(prop.entity);
        events.push(PlayerEvent::PickedUp { source: id.clone(), target: prop.id.clone() });
    }
    // A toy may have taken it.
    let prop = mouth.0.and_then(|prop| props.get_mut(prop).ok()).filter(|prop| *prop.state == ThingState::CARRIED);
    mouth.0 = prop.as_ref().map(|prop| prop.entity);
    let Some(mut prop) = prop else { return };

    let (tuning, ahead, head) = (&PLAYER.carry, heading(place.facing), legs.eyes(place));
    let wall = physics.ray(head, ahead, tuning.ahead + prop.sphere.radius, Against::Heavy);
    let reach = wall.map_or(tuning.ahead, |wall| wall.distance - prop.sphere.radius);
    *prop.place = Place { at: (head + ahead * reach).with_y(place.at.y + tuning.lift), facing: place.facing };
    prop.loose.rotation = turned(place.facing);

    let is_free = matches!(activity, Activity::Free | Activity::Idling(_)) && in_reach.verb.is_none();
    let is_tossed = input.pressed(Button::Swat) && activity.has_free_paws();
    if is_tossed || is_free && input.pressed(Button::Interact) || !activity.is_awake() {
        let toss = ahead * tuning.toss_speed + Vec3::Y * tuning.toss_lift;
        let (speed, spin) = if is_tossed { (toss, Vec3::Y.cross(ahead) * 6.0) } else { (velocity.0 / 2.0, Vec3::ZERO) };
        prop.throw(speed, spin, &mut physics);
        (mouth.0, prop.loose.tossed) = (None, Countdown(2.0 * PLAYER.swat.wind_up));
        events.push(PlayerEvent::Dropped { source: id.clone(), target: prop.id.clone(), tossed: is_tossed });
    } else if is_free {
        in_reach.verb = Some(Verb::PutDown);
    }
}
