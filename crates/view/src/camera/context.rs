//! What the camera makes room for.

use bevy::prelude::*;
use level::{Kind, Level, cast};
use sim::{
    Id, Snapshot, ThingKind, ThingSnapshot, ThingState, boss::BossFight, challenges::NapView, hunting::PreyStatus,
    roaches::Fright, talk::Shot, toys::MoverStatus, valley::FestivalScore,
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

/// Of a thing without one, its middle.
fn head_of(id: &str, now: &Snapshot, level: &Level) -> Option<Head> {
    let (seen, placed) = (now.get(id), level.thing(id));
    let at = seen.map(|it| it.at).or(placed.map(|it| it.at))?;
    let size = seen.and_then(ThingSnapshot::appearance).map_or(1.0, |appearance| appearance.size);
    Some(match placed.map(|it| &it.kind) {
        Some(Kind::Talker(talker)) => Head::on(at, level.character(&talker.who).head),
        Some(Kind::Mover(mover)) => {
            let half = level.prop(&mover.prop).size() * mover.scale / 2.0;
            Head::on(at, [half.y, half.max_element().min(2.5)])
        }
        _ if seen.is_some_and(|it| it.graft().is_some()) => Head::on(at, [0.7, 0.9]),
        _ => Head::on(at, cast::CATS_HEAD.map(|metres| metres * size)),
    })
}

fn talk(now: &Snapshot, level: &Level) -> Option<Talk> {
    const NEAR: f32 = 5.0;
    let partner = || {
        let mut talking = now.things.iter().filter(|thing| thing.state == ThingState::TALK && !thing.id.is_player());
        Some([Id::player(), talking.next().filter(|_| now.player().state == ThingState::TALK)?.id.clone()])
    };
    let ids = now.part::<Shot>().map(|shot| shot.0.clone()).or_else(partner)?;
    let heads = [head_of(ids[0].as_str(), now, level)?, head_of(ids[1].as_str(), now, level)?];
    let is_by =
        |it: &&ThingSnapshot| it.appearance().is_some() && !ids.contains(&it.id) && it.at.distance(heads[0].at) < NEAR;
    let bystanders = now.things.iter().filter(is_by).filter_map(|it| head_of(it.id.as_str(), now, level)).collect();
    Some(Talk { heads, bystanders, is_of_others: !ids[0].is_player() })
}

fn allowance(now: &Snapshot) -> Vec2 {
    const NEAR: f32 = 9.0;
    let is_a_ride = |thing: &ThingSnapshot| thing.has::<MoverStatus>() || thing.is(ThingKind::PIECE);
    let player = now.player();
    let mut near = now.things.iter().filter(|thing| thing.at.distance(player.at) < NEAR && !thing.state.is_gone());
    let is_low = matches!(player.state, ThingState::CROUCH | ThingState::WIGGLE | ThingState::POUNCE);
    match () {
        () if now.has::<BossFight>() => TUNING.arena.allowance,
        () if player.riding().and_then(|mount| now.get(mount.as_str())?.graft()).is_some() => TUNING.on_a_graft,
        () if now.has::<NapView>()
            || player.riding().is_some_and(|seat| now.get(seat.as_str()).is_some_and(is_a_ride)) =>
        {
            TUNING.sightseeing
        }
        () if now.has::<FestivalScore>() || near.clone().any(|thing| thing.target.is_some()) => TUNING.fighting,
        () if is_low && near.any(|thing| thing.has::<PreyStatus>()) => TUNING.stalking,
        () if now.has::<Fright>() => TUNING.among_roaches,
        () => Vec2::ZERO,
    }
}
