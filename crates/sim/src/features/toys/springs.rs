//! Boxes that throw the cat and loose props: trampolines, geysers, catapults and doors to elsewhere.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Volume, kinds};

use super::ToyEvent;
use crate::{
    engine::{Events, HitSphere, Id, OrderedQuery, Physics, Place, ThingBuilder, ThingState, Velocity},
    features::{machines::wire, mounts::Mount},
    mechanics::{Loose, LooseProp},
    player::{Activity, Flight, Legs, Player, put_player},
};

#[derive(Component)]
pub(super) struct Spring {
    volume: Volume,
    height: Option<f32>,
    to: Option<Vec3>,
}

pub(super) fn spawn(builder: &mut ThingBuilder, fields: &kinds::Spring) {
    let (volume, to) = (builder.thing.volume(), fields.by.map(|by| builder.thing.offset(by)));
    wire(builder, &fields.power).insert(Spring { volume, height: fields.height, to });
}

pub(super) fn throw(
    mut commands: Commands,
    springs: OrderedQuery<(&Id, &Spring, &ThingState), Without<Loose>>,
    mounts: OrderedQuery<(), With<Mount>>,
    cat: Single<(&Id, &Place, &HitSphere, &mut Legs, &mut Velocity, &mut Activity), With<Player>>,
    mut props: OrderedQuery<LooseProp, Without<Player>>,
    (mut physics, mut events): (ResMut<Physics>, ResMut<Events>),
) {
    /// Metres a second. Whatever rises faster than this has been thrown already.
    const RISING: f32 = 0.5;
    let (player, place, sphere, mut legs, mut velocity, mut activity) = cat.into_inner();
    let is_mounted = matches!(*activity, Activity::Riding(ridden) if mounts.contains(ridden));
    for (id, spring, _) in springs.iter().filter(|(.., state)| **state == ThingState::ON) {
        let is_inside = spring.volume.contains(place.at) || spring.volume.contains(sphere.middle(place));
        if is_inside && velocity.0.y < RISING && activity.is_awake() && *activity != Activity::Talking && !is_mounted {
            *activity = Activity::Free;
            match (spring.to, spring.height) {
                (Some(to), Some(height)) => {
                    *activity = Flight::new(place.at, to, height, &legs).take_off(&mut legs, &mut velocity)
                }
                (Some(at), None) => commands.run_system_cached_with(put_player, Place { at, ..*place }),
                (None, height) => {
                    *legs = Legs::new(legs.build);
                    legs.leap(height.unwrap_or_default(), &mut velocity.0);
                }
            }
            events.push(ToyEvent::Sprung { source: id.clone(), target: player.clone() });
        }
        let Some(height) = spring.height else { continue };
        for mut prop in props
            .iter_mut()
            .filter(|it| !it.state.is_gone() && it.velocity.0.y < RISING && spring.volume.contains(it.middle()))
        {
            let way = spring.to.map_or(Vec3::ZERO, |to| to - prop.place.at);
            prop.throw(physics.lob(way, height), Vec3::X * 4.0, &mut physics);
            events.push(ToyEvent::Sprung { source: id.clone(), target: prop.id.clone() });
        }
    }
}
