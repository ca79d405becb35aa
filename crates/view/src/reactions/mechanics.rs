//! The reactions to what may happen to any creature: damage, effects, water, missiles, pickups, riding and talk.

use game::names::{bursts, clips, sounds};
use level::props::{self, ItemSort};
use sim::{DamageType, Effect, Event};

use super::{Feedback, table::REACTIONS};

pub(super) fn react(event: &Event, show: &mut Feedback) {
    match event {
        Event::Splash { at } => show.at(*at).sound(sounds::SPLASH).burst(bursts::SPLASH).ripple(),
        Event::Damage { target, damage_type: lingering @ (DamageType::Fire | DamageType::Poison), .. } => {
            show.on(target).hurt(*lingering).jolt(0.15)
        }
        Event::Damage { target, damage_type, .. } if target.is_player() => {
            show.on_player().sound(sounds::YOWL).hurt(*damage_type).jolt(0.6)
        }
        Event::Damage { target, damage_type, .. } => show.on(target).hurt(*damage_type).jolt(0.2),
        Event::Blocked { target } => show.on(target).sound(sounds::PING).burst(bursts::TWINKLE),
        Event::EffectBegan { target, effect } => {
            let effect_look = &REACTIONS.effects[effect];
            show.on(target).sound(effect_look.sound).with(effect_look.gesture, Feedback::gesture)
        }
        // Shaking off the last of the water tells that the laser is back.
        Event::EffectEnded { target, effect: Effect::Wet } => {
            show.on(target).sound(sounds::SHAKE).gesture(clips::SHAKE).burst(bursts::SPLASH)
        }
        Event::EffectEnded { target, effect: Effect::Burning } => {
            show.on(target).sound(sounds::FIZZLE).burst(bursts::STEAM)
        }
        Event::EffectEnded { target, .. } => show.on(target).sound(sounds::WEAR_OFF),
        Event::Mounted { target } => {
            let calls = show.calls(target);
            show.on_player()
                .gesture(clips::LAND)
                .underfoot(bursts::DUST)
                .on(target)
                .gesture(clips::LAND)
                .with(calls, |show, calls| show.sound(calls.voice))
        }
        Event::Dismounted { .. } => show.on_player().sound(sounds::JUMP).gesture(clips::SPRING),
        Event::Leapt { target } => {
            let calls = show.calls(target);
            show.on(target)
                .gesture(clips::FLAP)
                .with(calls, |show, calls| show.sound(calls.leap).underfoot(calls.burst))
        }
        Event::Regrew { target } => show.on(target).wobble().burst(bursts::DUST),
        Event::Appeared { target } => {
            show.on(target).sound(sounds::SHIMMER).burst(bursts::POOF).burst(bursts::TWINKLE).gesture(clips::FLOURISH)
        }
        Event::Died { target } if target.is_player() => show.on_player().sound(sounds::FAINT),
        Event::Died { target } => show.on(target).sound(sounds::SQUEAL).burst(bursts::POOF),
        Event::Respawned { target } | Event::Returned { target } => {
            show.on(target).sound(sounds::DOUBLE_JUMP).burst(bursts::POOF)
        }
        Event::Checkpoint { target } => show.on(target).sound(sounds::CHECKPOINT).burst(bursts::TWINKLE).wobble(),
        Event::Used { target } => show.on(target).wobble().on_player().gesture(clips::REACH),
        Event::Broke { target } => {
            show.on(target).sound(sounds::SMASH).burst(bursts::SPLINTERS).burst(bursts::POOF).jolt(0.35)
        }
        Event::Clatter { target, heavy: true } => show.on(target).sound(sounds::THUMP).underfoot(bursts::DUST),
        Event::Clatter { target, heavy: false } => show.on(target).sound(sounds::CLATTER),
        Event::Threw { source } => show.on(source).sound(sounds::SWAT),
        Event::Splat { at } => show.at(*at).sound(sounds::SPLAT).burst(bursts::CRUMBS),
        Event::Took { target, item } => match props::items()[item].sort {
            ItemSort::Food => show.on(target).sound(sounds::GULP).burst(bursts::TWINKLE),
            ItemSort::Prey | ItemSort::Herb | ItemSort::Trinket => {
                show.on(target).sound(sounds::RUSTLE).burst(bursts::LEAVES)
            }
            _ if props::items()[item].wins => show.on(target).everywhere(sounds::FANFARE).burst(bursts::CONFETTI),
            ItemSort::Keepsake | ItemSort::Gift => show.on(target).everywhere(sounds::KEEPSAKE).burst(bursts::TWINKLE),
            ItemSort::Coil => show
                .on(target)
                .everywhere(sounds::FANFARE)
                .burst(bursts::CONFETTI)
                .on_player()
                .gesture(clips::SHOCKWAVE),
        },
        _ => show,
    };
}
