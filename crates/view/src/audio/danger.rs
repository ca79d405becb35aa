//! How much danger the music should tell of.

use art::{music::Danger, soundscape::SOUNDSCAPE};
use level::KindName;
use sim::{
    Snapshot, ThingSnapshot, ThingState,
    boss::{BossFight, NinjaStatus},
    chimeras::TamingStatus,
    roaches::Fright,
    valley::{BrawlStatus, FestivalScore},
};
use strum::VariantArray;

/// The worst of all that threatens the player at this moment.
pub fn danger_in(now: &Snapshot) -> Danger {
    let (alarms, player) = (&SOUNDSCAPE.danger, now.player());
    let is_about = |thing: &&ThingSnapshot| thing.at.distance(player.at) < alarms.within;
    let foes: Vec<_> = now.things.iter().filter(is_about).map(|thing| threat_of(thing, player, now)).collect();
    let attackers = foes.iter().filter(|threat| **threat == Danger::Fight).count();
    let runaways =
        now.of_kind(KindName::Stray).filter(is_about).filter(|stray| stray.state == ThingState::FLEE).count();
    let others = [
        (attackers >= alarms.mob).then_some(Danger::Fury),
        Some(reached(runaways as f32, alarms.strays)),
        now.part::<Fright>().map(|fright| reached(fright.meter, alarms.fright)),
        now.part::<BrawlStatus>().map(|brawl| if brawl.ally.is_some() { Danger::Fight } else { Danger::Wary }),
        now.part::<FestivalScore>().map(|_| Danger::Wary),
        now.part::<BossFight>().and_then(|fight| now.get(fight.ninja.as_str())).map(mood_of_ninja),
    ];
    foes.into_iter().chain(others.into_iter().flatten()).max().unwrap_or_default()
}

fn reached(amount: f32, thresholds: [f32; 3]) -> Danger {
    Danger::VARIANTS[thresholds.iter().filter(|threshold| amount >= **threshold).count()]
}

fn threat_of(thing: &ThingSnapshot, player: &ThingSnapshot, now: &Snapshot) -> Danger {
    let is_near = thing.at.distance(player.at) < SOUNDSCAPE.danger.near;
    let is_owlwolf = now.part::<TamingStatus>().is_some_and(|taming| taming.owlwolf == thing.id);
    let (is_rat, is_roach) = (thing.is(KindName::Rat), thing.is(KindName::Roach));
    match thing.state {
        ThingState::CHASE | ThingState::BITE | ThingState::THROW if is_rat => Danger::Fight,
        ThingState::SEARCH if is_rat => Danger::Wary,
        ThingState::PATROL | ThingState::WORSHIP | ThingState::STUNNED if is_rat && is_near => Danger::Wary,
        ThingState::CHARGE_MOUTH if is_roach => Danger::Fight,
        ThingState::ATTACK | ThingState::FLY if is_roach && is_near => Danger::Wary,
        ThingState::STALK | ThingState::WIND_UP | ThingState::SWOOP if is_owlwolf => Danger::Fight,
        ThingState::PROWL | ThingState::HOOT if is_owlwolf && is_near => Danger::Wary,
        _ if !thing.has::<NinjaStatus>() && thing.target.as_ref() == Some(&player.id) => Danger::Fight,
        _ => Danger::Calm,
    }
}

fn mood_of_ninja(ninja: &ThingSnapshot) -> Danger {
    match ninja.state {
        ThingState::DOZE | ThingState::DEAD => Danger::Calm,
        ThingState::IDLE => Danger::Wary,
        _ if ninja.part::<NinjaStatus>().is_some_and(|status| status.phase > 1) => Danger::Fury,
        _ => Danger::Fight,
    }
}
