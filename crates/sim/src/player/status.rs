//! The player's part of a snapshot.

use bevy_ecs::prelude::*;
use glam::Vec3;
use serde::Serialize;

use super::{activity::Activity, blocking::Stamina, charge::Charge, flashlight::Flashlight, legs::Legs, player_in};
use crate::engine::{Id, Place, ThingSnapshot};

#[derive(Debug, Clone, PartialEq, Serialize)]
struct PlayerStatus {
    #[serde(skip_serializing_if = "Option::is_none")]
    charge: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flashlight: Option<Vec3>,
    #[serde(skip_serializing_if = "Option::is_none")]
    riding: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stamina: Option<f32>,
}

pub(super) fn describe(activity: &Activity, thing: &mut ThingSnapshot, world: &World) {
    let player = player_in(world);
    if let Ok((legs, place)) = player.get_components::<(&Legs, &Place)>() {
        thing.stand_on(legs.ground);
        (thing.eyes, thing.pastime) = (legs.eyes(place), activity.pastime());
    }
    thing.add_traced(PlayerStatus {
        charge: player.get::<Charge>().map(|charge| charge.shots),
        flashlight: player.get::<Flashlight>().and_then(|light| Some(light.beam?.1)),
        riding: if let Activity::Riding(mount) = activity { world.get(*mount).cloned() } else { None },
        stamina: player.get::<Stamina>().map(|stamina| stamina.left).filter(|left| *left < 1.0),
    });
}

impl ThingSnapshot {
    /// In shots. A mouse has none.
    pub fn charge(&self) -> Option<f32> {
        self.part::<PlayerStatus>()?.charge
    }

    /// The way that its eyes shine, while they do.
    pub fn flashlight(&self) -> Option<Vec3> {
        self.part::<PlayerStatus>()?.flashlight
    }

    /// The mount that it is on.
    pub fn riding(&self) -> Option<&Id> {
        self.part::<PlayerStatus>()?.riding.as_ref()
    }

    /// What it has left to block with, from 0 to 1, while any is spent.
    pub fn stamina(&self) -> Option<f32> {
        self.part::<PlayerStatus>()?.stamina
    }
}
