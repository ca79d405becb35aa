//! What the events of the last fight look and sound like.

use bevy::math::Vec3;
use level::Kind;
use sim::{Ability, Event, Id, Move};

use super::stagehand::Feedback;

/// Returns whether it has taken the place of the usual reaction.
pub(super) fn react(event: &Event, cat: &Id, show: &mut Feedback) -> bool {
    let [is_ninja, is_amigo, is_pillar]: [fn(&Kind) -> bool; 3] =
        [|it| matches!(it, Kind::Ninja(_)), |it| matches!(it, Kind::Amigo(_)), |it| matches!(it, Kind::Pillar(_))];
    match event {
        Event::Guarded { ability } => show
            .on(cat)
            .sound("block")
            .burst("sparks")
            .underfoot("dust")
            .jolt(if *ability == "charge" { 1.0 } else { 0.3 }),
        Event::Winded => show.on(cat).sound("guard_break").gesture("fizzle").burst("steam"),
        Event::Roused { source } => show.on(source).everywhere("ninja_wake").underfoot("quake_dust").jolt(0.7),
        Event::Menaced { source, name: Move::Snap } => show.on(source).everywhere("snap_wind_up"),
        Event::Menaced { source, .. } => show.on(source).everywhere("stomp_wind_up"),
        Event::Ability { name: Ability::Charge, .. } => show.everywhere("charge_wind_up"),
        Event::Ability { name: Ability::Rumble, .. } => show.everywhere("rumble_wind_up"),
        Event::Unleashed { source, name } => match name {
            Move::Snap => show.everywhere("ninja_snap").jolt(0.25),
            Move::Stomp => show.on(source).everywhere("ninja_stomp").underfoot("quake_dust").jolt(1.0),
            Move::Charge => show.on(source).everywhere("ninja_charge").underfoot("quake_dust").jolt(0.5),
            Move::Rumble => {
                show.on(source).everywhere("ninja_rumble").underfoot("quake_dust").underfoot("quake_wave").jolt(2.2)
            }
        },
        Event::Crashed { source } => show.on(source).everywhere("ninja_crash").underfoot("quake_dust").jolt(1.4),
        Event::Phase { .. } => show.everywhere("ninja_roar").jolt(1.0),
        Event::Goaded { target } => show.on(target).gesture("glare").burst("fury"),
        Event::Glanced { target } => show.on(target).sound("shell_ping"),
        Event::Chant { source } => show.on(source).sound("spell_chant"),
        Event::Spell { source } => show.on(source).sound("spell_fly").gesture("hurl"),
        Event::SpellBurst { at } => show.at(*at + Vec3::Y * 0.3).everywhere("spell_hit").burst("spell"),
        Event::Remark { source, .. } => show.on(source).sound("chitter"),
        Event::Damage { target, .. } if show.is(target, is_ninja) => show.on(target).flash(0.5),
        Event::Died { target } if show.is(target, is_ninja) => {
            show.on(target).everywhere("ninja_sigh").underfoot("quake_dust").jolt(1.0).everywhere("victory")
        }
        Event::Respawned { target } if show.is(target, is_amigo) => {
            show.on(target).everywhere("revive").burst("welcome").gesture("flourish")
        }
        Event::Broke { target } if show.is(target, is_pillar) => {
            show.on(target).everywhere("pillar_fall").burst("rubble")
        }
        _ => return false,
    };
    true
}
