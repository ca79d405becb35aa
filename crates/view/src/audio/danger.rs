//! How much danger the music should tell of.

use art::{music::Danger, soundscape::SOUNDSCAPE};
use sim::{Snapshot, State, ThingState};
use strum::VariantArray;

use crate::kinds::strays;

/// The worst of all that threatens the player at this moment.
pub fn danger_in(now: &Snapshot) -> Danger {
    let (alarms, player) = (&SOUNDSCAPE.danger, now.player());
    let is_about = |thing: &&ThingState| thing.at.distance(player.at) < alarms.within;
    let foes: Vec<_> = now.things.iter().filter(is_about).map(|thing| threat_of(thing, player, now)).collect();
    let attackers = foes.iter().filter(|threat| **threat == Danger::Fight).count();
    let runaways = strays(now).filter(is_about).filter(|stray| stray.state == State::Flee).count();
    let others = [
        (attackers >= alarms.mob).then_some(Danger::Fury),
        Some(reached(runaways as f32, alarms.strays)),
        now.fright.map(|fright| reached(fright.meter, alarms.fright)),
        now.fray.as_ref().map(|fray| if fray.ally.is_some() { Danger::Fight } else { Danger::Wary }),
        now.score.as_ref().map(|_| Danger::Wary),
        now.bout.as_ref().and_then(|bout| now.get(bout.ninja.as_str())).map(mood_of_ninja),
    ];
    foes.into_iter().chain(others.into_iter().flatten()).max().unwrap_or_default()
}

fn reached(amount: f32, thresholds: [f32; 3]) -> Danger {
    Danger::VARIANTS[thresholds.iter().filter(|threshold| amount >= **threshold).count()]
}

fn threat_of(thing: &ThingState, player: &ThingState, now: &Snapshot) -> Danger {
    let is_near = thing.at.distance(player.at) < SOUNDSCAPE.danger.near;
    let is_owlwolf = now.courtship.as_ref().is_some_and(|courtship| courtship.owlwolf == thing.id);
    match (&*thing.kind, thing.state) {
        ("rat", State::Chase | State::Bite | State::Throw) => Danger::Fight,
        ("rat", State::Search) => Danger::Wary,
        ("rat", State::Patrol | State::Worship | State::Stunned) if is_near => Danger::Wary,
        ("roach", State::ChargeMouth) => Danger::Fight,
        ("roach", State::Attack | State::Fly) if is_near => Danger::Wary,
        (_, State::Stalk | State::WindUp | State::Swoop) if is_owlwolf => Danger::Fight,
        (_, State::Prowl | State::Hoot) if is_owlwolf && is_near => Danger::Wary,
        _ if thing.resolve.is_none() && thing.target.as_ref() == Some(&player.id) => Danger::Fight,
        _ => Danger::Calm,
    }
}

fn mood_of_ninja(ninja: &ThingState) -> Danger {
    match ninja.state {
        State::Doze | State::Dead => Danger::Calm,
        State::Idle => Danger::Wary,
        _ if ninja.resolve.is_some_and(|resolve| resolve.phase > 1) => Danger::Fury,
        _ => Danger::Fight,
    }
}
