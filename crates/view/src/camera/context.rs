//! What the camera makes room for.

use bevy::prelude::*;
use sim::{Snapshot, ThingState, boss::BossFight, hunting::PreyStatus, roaches::Fright, valley::FestivalScore};

use super::tuning::TUNING;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct CameraContext {
    /// The metres and degrees by which it should stand back, to take in a fight or a stalk.
    pub allowance: Vec2,
    /// Whether a talk is with nobody, as in a den, and so needs no picture of two.
    pub is_alone: bool,
    /// From the player to Ninja, in a fight. That would be lost from close up, so the camera rises over solids.
    pub to_boss: Option<Vec3>,
}

impl CameraContext {
    pub fn of(now: &Snapshot) -> Self {
        let is_alone = !now.things.iter().any(|thing| thing.state == ThingState::TALK && !thing.id.is_player());
        let boss = now.part::<BossFight>().and_then(|fight| now.get(fight.ninja.as_str()));
        Self { allowance: allowance(now), is_alone, to_boss: boss.map(|boss| (boss.at - now.player().at).with_y(0.0)) }
    }
}

fn allowance(now: &Snapshot) -> Vec2 {
    const NEAR: f32 = 9.0;
    let player = now.player();
    let mut near = now.things.iter().filter(|thing| thing.at.distance(player.at) < NEAR && !thing.state.is_gone());
    let is_low = matches!(player.state, ThingState::CROUCH | ThingState::WIGGLE | ThingState::POUNCE);
    match () {
        () if now.has::<BossFight>() => TUNING.arena.allowance,
        () if player.riding().and_then(|mount| now.get(mount.as_str())?.graft()).is_some() => TUNING.on_a_graft,
        () if now.has::<FestivalScore>() || near.clone().any(|thing| thing.target.is_some()) => TUNING.fighting,
        () if is_low && near.any(|thing| thing.has::<PreyStatus>()) => TUNING.stalking,
        () if now.has::<Fright>() => TUNING.among_roaches,
        () => Vec2::ZERO,
    }
}
