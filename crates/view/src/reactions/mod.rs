//! What each event of the simulation looks and sounds like.

mod boss;
mod chimeras;
mod life;
mod roaches;
mod stagehand;

use bevy::prelude::*;
use game::{
    Happened,
    names::{bursts, clips, sounds},
};
use level::props::{self, ItemSort};
use sim::{DamageType, Effect, Event, Id};
use stagehand::Feedback;

use crate::{Show, effects::BoltKind, symptoms::REACTIONS};

const MOST_GREETINGS: usize = 40;

/// A knock that shakes the camera, and a pad. A blow on the cat is about 0.6, and the heaviest about 2.
#[derive(Message)]
pub struct Jolt(pub f32);

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Jolt>().add_systems(Update, react.in_set(Show::React));
}

fn react(mut happened: MessageReader<Happened>, mut show: Feedback) {
    let cat = &Id::from(level::Thing::PLAYER_ID);
    for event in happened.read() {
        if boss::react(event, cat, &mut show) {
            continue;
        }
        match &**event {
            Event::Jump => show.on(cat).sound(sounds::JUMP).gesture(clips::SPRING).underfoot(bursts::DUST),
            Event::DoubleJump => show.on(cat).sound(sounds::DOUBLE_JUMP).gesture(clips::TWIRL).underfoot(bursts::AIR),
            Event::Scramble => show.on(cat).sound(sounds::SCRABBLE),
            Event::Backflip => show.on(cat).gesture(clips::BACKFLIP),
            Event::Land { speed } if *speed > 2.0 => {
                show.on(cat).sound(sounds::LAND).gesture(clips::LAND).underfoot(bursts::DUST)
            }
            Event::Splash { at } => show.at(*at).sound(sounds::SPLASH).burst(bursts::SPLASH).ripple(),
            Event::Swat => show.on(cat).sound(sounds::SWAT).gesture(clips::SWAT).bolt(BoltKind::Claws),
            Event::Meow if show.is_in_a_bout() => show.on(cat).gesture(clips::MEOW),
            Event::Meow if show.is_mouse() => show.on(cat).sound(sounds::SQUEAK).gesture(clips::MEOW),
            Event::Meow => show.on(cat).sound(sounds::MEOW).gesture(clips::MEOW),
            Event::Fizzle => show.on(cat).sound(sounds::FIZZLE).gesture(clips::FIZZLE).burst(bursts::SMOKE),
            Event::Laser { to, struck, .. } => {
                show.on(cat)
                    .sound(sounds::ZAP)
                    .gesture(clips::ZAP)
                    .bolt(BoltKind::Laser { to: *to })
                    .light_eyes()
                    .jolt(0.15);
                if *struck { show.at(*to).burst(bursts::SPARKS).burst(bursts::SMOKE) } else { &mut show }
            }
            Event::Shockwave { radius } => {
                let wave = BoltKind::Wave { centre: show.on(cat).middle(), radius: *radius };
                show.sound(sounds::SHOCKWAVE).gesture(clips::SHOCKWAVE).bolt(wave).light_eyes().jolt(0.5)
            }
            Event::Arc { target } => {
                let to = show.on(target).middle();
                show.bolt(BoltKind::Arc { to }).burst(bursts::SPARKS)
            }
            Event::Damage { target, damage_type: lingering @ (DamageType::Fire | DamageType::Poison), .. } => {
                show.on(target).hurt(*lingering).jolt(0.15)
            }
            Event::Damage { target, damage_type, .. } if target.is_player() => {
                show.on(cat).sound(sounds::YOWL).hurt(*damage_type).jolt(0.6)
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
            Event::Dodge { direction } => show.on(cat).sound(sounds::DODGE).underfoot(bursts::DUST).hop(*direction),
            Event::Climb => show.on(cat).sound(sounds::SCRABBLE),
            Event::Flashlight { on: true } => show.on(cat).sound(sounds::CLICK_ON).light_eyes(),
            Event::Flashlight { on: false } => show.on(cat).sound(sounds::CLICK_OFF),
            Event::IdleAnimation { name } => show.on(cat).with(REACTIONS.pastimes.get(*name).copied(), Feedback::sound),
            Event::Mounted { target } => {
                let calls = show.calls(target);
                show.on(cat)
                    .gesture(clips::LAND)
                    .underfoot(bursts::DUST)
                    .on(target)
                    .gesture(clips::LAND)
                    .with(calls, |show, calls| show.sound(calls.voice))
            }
            Event::Dismounted { .. } => show.on(cat).sound(sounds::JUMP).gesture(clips::SPRING),
            Event::Leapt { target } => {
                let calls = show.calls(target);
                show.on(target)
                    .gesture(clips::FLAP)
                    .with(calls, |show, calls| show.sound(calls.leap).underfoot(calls.burst))
            }
            Event::Regrew { target } => show.on(target).wobble().burst(bursts::DUST),
            Event::Appeared { target } => show
                .on(target)
                .sound(sounds::SHIMMER)
                .burst(bursts::POOF)
                .burst(bursts::TWINKLE)
                .gesture(clips::FLOURISH),
            Event::Died { target } if target.is_player() => show.on(cat).sound(sounds::FAINT),
            Event::Died { target } => show.on(target).sound(sounds::SQUEAL).burst(bursts::POOF),
            Event::Respawned { target } | Event::Returned { target } => {
                show.on(target).sound(sounds::DOUBLE_JUMP).burst(bursts::POOF)
            }
            Event::Checkpoint { target } => show.on(target).sound(sounds::CHECKPOINT).burst(bursts::TWINKLE).wobble(),
            Event::Used { target } => show.on(target).wobble().on(cat).gesture(clips::REACH),
            Event::Switched { target, on: true } => {
                show.on(target).wobble().burst(bursts::TWINKLE).everywhere(sounds::SWITCH_ON)
            }
            Event::Switched { target, on: false } => show.on(target).sound(sounds::SWITCH_OFF).wobble(),
            Event::WrongOrder { .. } => show.everywhere(sounds::WRONG),
            Event::Opened { target } | Event::Closed { target } if show.is_curtain(target) => {
                show.everywhere(sounds::CURTAIN)
            }
            Event::Opened { target } | Event::Closed { target } => show.on(target).everywhere(sounds::DOOR).jolt(0.2),
            Event::Broke { target } => {
                show.on(target).sound(sounds::SMASH).burst(bursts::SPLINTERS).burst(bursts::POOF).jolt(0.35)
            }
            Event::Clatter { target, heavy: true } => show.on(target).sound(sounds::THUMP).underfoot(bursts::DUST),
            Event::Clatter { target, heavy: false } => show.on(target).sound(sounds::CLATTER),
            Event::Alarm { target } => show.on(target).sound(sounds::SQUEAK).gesture(clips::START),
            Event::Threw { source } => show.on(source).sound(sounds::SWAT),
            Event::Splat { at } if show.is_snowballing() => {
                show.at(*at).sound(sounds::PAW_SNOW).burst(bursts::SNOW_PUFF)
            }
            Event::Splat { at } => show.at(*at).sound(sounds::SPLAT).burst(bursts::CRUMBS),
            Event::Took { target, item } => match props::items()[item].sort {
                ItemSort::Food => show.on(target).sound(sounds::GULP).burst(bursts::TWINKLE),
                ItemSort::Prey | ItemSort::Herb | ItemSort::Trinket => {
                    show.on(target).sound(sounds::RUSTLE).burst(bursts::LEAVES)
                }
                _ if props::items()[item].wins => show.on(target).everywhere(sounds::FANFARE).burst(bursts::CONFETTI),
                ItemSort::Keepsake | ItemSort::Gift => {
                    show.on(target).everywhere(sounds::KEEPSAKE).burst(bursts::TWINKLE)
                }
                ItemSort::Coil => show
                    .on(target)
                    .everywhere(sounds::FANFARE)
                    .burst(bursts::CONFETTI)
                    .on(cat)
                    .gesture(clips::SHOCKWAVE),
            },
            Event::Lightning => show
                .on(cat)
                .everywhere(sounds::THUNDER)
                .burst(bursts::SPARKS)
                .underfoot(bursts::POOF)
                .light_eyes()
                .jolt(1.0),
            Event::SparkSpent { target } => {
                let to = show.on(target).burst(bursts::SPARKS).middle();
                show.on(cat).everywhere(sounds::THUNDER).gesture(clips::SHOCKWAVE).light_eyes().jolt(1.0);
                show.bolt(BoltKind::Laser { to }).bolt(BoltKind::Arc { to }).burst(bursts::SMOKE)
            }
            Event::SparkRegained => {
                show.on(cat).sound(sounds::SHOCKWAVE).gesture(clips::SHOCKWAVE).burst(bursts::SPARKS).light_eyes()
            }
            Event::Sighted { .. } => show.everywhere(sounds::DISCOVERY),
            Event::Named { .. } => show.on(cat).sound(sounds::MEOW).gesture(clips::MEOW),
            // In a stampede only some are greeted, or the pen would be one long chime.
            Event::Penned { target, count, total } if count % total.div_ceil(MOST_GREETINGS) == 0 => {
                show.on(target).everywhere(sounds::PENNED).sound(sounds::TRILL).burst(bursts::WELCOME)
            }
            Event::Won if show.is_herding() => {
                show.on(cat).everywhere(sounds::FANFARE).burst(bursts::CONFETTI).gesture(clips::START)
            }
            _ => &mut show,
        };
        life::react(event, cat, &mut show);
        roaches::react(event, cat, &mut show);
        chimeras::react(event, &mut show);
    }
}
