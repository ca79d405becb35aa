//! What the camera makes room for.

use bevy::prelude::*;
use level::{Kind, Level, cast};
use sim::{
    Snapshot, ThingSnapshot, ThingState, boss::BossFight, challenges::NapView, hunting::PreyStatus, roaches::Fright,
    toys::MoverStatus, valley::FestivalScore,
};

use super::{Head, Talk, tuning::TUNING};

#[derive(Debug, Clone, Default)]
pub(super) struct CameraContext {
    /// The metres and degrees by which it should stand back, to take in a fight or a stalk.
    pub allowance: Vec2,
    /// A talk with nobody, as in a den, needs no picture of two.
    pub talk: Option<Talk>,
    /// From the player to Ninja, in a fight.
    pub to_boss: Option<Vec3>,
}

impl CameraContext {
    pub fn of(now: &Snapshot, level: &Level) -> Self {
        let boss = now.part::<BossFight>().and_then(|fight| now.get(fight.ninja.as_str()));
        Self {
            allowance: allowance(now),
            talk: talk(now, level),
            to_boss: boss.map(|boss| (boss.at - now.player().at).with_y(0.0)),
        }
    }
}

fn talk(now: &Snapshot, level: &Level) -> Option<Talk> {
    const NEAR: f32 = 5.0;
    let player = Some(now.player()).filter(|player| player.state == ThingState::TALK)?;
    let head = |thing: &ThingSnapshot| {
        let size = thing.appearance().map_or(1.0, |appearance| appearance.size);
        match level.thing(thing.id.as_str()).map(|it| &it.kind) {
            Some(Kind::Talker(talker)) => Head::on(thing.at, cast::all()[&talker.who].head),
            _ => Head::on(thing.at, cast::CATS_HEAD.map(|metres| metres * size)),
        }
    };
    let others = || now.things.iter().filter(|thing| !thing.id.is_player());
    let partner = others().find(|thing| thing.state == ThingState::TALK)?;
    let about =
        others().filter(|it| it.appearance().is_some() && it.id != partner.id && it.at.distance(player.at) < NEAR);
    Some(Talk { heads: [head(player), head(partner)], bystanders: about.map(head).collect() })
}

fn allowance(now: &Snapshot) -> Vec2 {
    const NEAR: f32 = 9.0;
    let player = now.player();
    let mut near = now.things.iter().filter(|thing| thing.at.distance(player.at) < NEAR && !thing.state.is_gone());
    let is_low = matches!(player.state, ThingState::CROUCH | ThingState::WIGGLE | ThingState::POUNCE);
    match () {
        () if now.has::<BossFight>() => TUNING.arena.allowance,
        () if player.riding().and_then(|mount| now.get(mount.as_str())?.graft()).is_some() => TUNING.on_a_graft,
        () if now.has::<NapView>()
            || player
                .riding()
                .is_some_and(|seat| now.get(seat.as_str()).is_some_and(ThingSnapshot::has::<MoverStatus>)) =>
        {
            TUNING.sightseeing
        }
        () if now.has::<FestivalScore>() || near.clone().any(|thing| thing.target.is_some()) => TUNING.fighting,
        () if is_low && near.any(|thing| thing.has::<PreyStatus>()) => TUNING.stalking,
        () if now.has::<Fright>() => TUNING.among_roaches,
        () => Vec2::ZERO,
    }
}
