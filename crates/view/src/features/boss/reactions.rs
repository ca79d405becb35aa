//! What the events of the last fight look and sound like.

use bevy::math::Vec3;
use game::names::{bursts, clips, sounds};
use level::Kind;
use sim::{
    HealthEvent,
    boss::{Ability, BossEvent, Move},
};

use crate::reactions::Feedback;

pub(super) fn react(event: &BossEvent, show: &mut Feedback) {
    match event {
        BossEvent::Roused { source } => {
            show.on(source).everywhere(sounds::NINJA_WAKE).underfoot(bursts::QUAKE_DUST).jolt(0.7)
        }
        BossEvent::Menaced { source, name: Move::Snap } => show.on(source).everywhere(sounds::SNAP_WIND_UP),
        BossEvent::Menaced { source, .. } => show.on(source).everywhere(sounds::STOMP_WIND_UP),
        BossEvent::Ability { name: Ability::Charge, .. } => show.everywhere(sounds::CHARGE_WIND_UP),
        BossEvent::Ability { name: Ability::Rumble, .. } => show.everywhere(sounds::RUMBLE_WIND_UP),
        BossEvent::Unleashed { source, name } => match name {
            Move::Snap => show.everywhere(sounds::NINJA_SNAP).jolt(0.25),
            Move::Stomp => show.on(source).everywhere(sounds::NINJA_STOMP).underfoot(bursts::QUAKE_DUST).jolt(1.0),
            Move::Charge => show.on(source).everywhere(sounds::NINJA_CHARGE).underfoot(bursts::QUAKE_DUST).jolt(0.5),
            Move::Rumble => show
                .on(source)
                .everywhere(sounds::NINJA_RUMBLE)
                .underfoot(bursts::QUAKE_DUST)
                .underfoot(bursts::QUAKE_WAVE)
                .jolt(2.2),
        },
        BossEvent::Crashed { source } => {
            show.on(source).everywhere(sounds::NINJA_CRASH).underfoot(bursts::QUAKE_DUST).jolt(1.4)
        }
        BossEvent::Phase { .. } => show.everywhere(sounds::NINJA_ROAR).jolt(1.0),
        BossEvent::Goaded { target } => show.on(target).gesture(clips::GLARE).burst(bursts::FURY),
        BossEvent::Glanced { target } => show.on(target).sound(sounds::SHELL_PING),
        BossEvent::Chant { source } => show.on(source).sound(sounds::SPELL_CHANT),
        BossEvent::Spell { source } => show.on(source).sound(sounds::SPELL_FLY).gesture(clips::HURL),
        BossEvent::SpellBurst { at } => show.at(*at + Vec3::Y * 0.3).everywhere(sounds::SPELL_HIT).burst(bursts::SPELL),
        BossEvent::Remark { source, .. } => show.on(source).sound(sounds::CHITTER),
    };
}

/// Ninja, Amigo and the pillars are hurt, beaten and revived in ways of their own.
pub(super) fn react_instead(event: &HealthEvent, show: &mut Feedback) -> bool {
    let [is_ninja, is_amigo, is_pillar]: [fn(&Kind) -> bool; 3] =
        [|it| matches!(it, Kind::Ninja(_)), |it| matches!(it, Kind::Amigo(_)), |it| matches!(it, Kind::Pillar(_))];
    match event {
        HealthEvent::Damage { target, .. } if show.is(target, is_ninja) => show.on(target).flash(0.5),
        HealthEvent::Died { target } if show.is(target, is_ninja) => show
            .on(target)
            .everywhere(sounds::NINJA_SIGH)
            .underfoot(bursts::QUAKE_DUST)
            .jolt(1.0)
            .everywhere(sounds::VICTORY),
        HealthEvent::Respawned { target } if show.is(target, is_amigo) => {
            show.on(target).everywhere(sounds::REVIVE).burst(bursts::WELCOME).gesture(clips::FLOURISH)
        }
        HealthEvent::Broke { target } if show.is(target, is_pillar) => {
            show.on(target).everywhere(sounds::PILLAR_FALL).burst(bursts::RUBBLE)
        }
        _ => return false,
    };
    true
}
