//! What each event of the simulation looks and sounds like.

mod boss;
mod chimeras;
mod life;
mod roaches;
mod stagehand;

use bevy::prelude::*;
use game::Happened;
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
            Event::Jump => show.on(cat).sound("jump").gesture("spring").underfoot("dust"),
            Event::DoubleJump => show.on(cat).sound("double_jump").gesture("twirl").underfoot("air"),
            Event::Scramble => show.on(cat).sound("scrabble"),
            Event::Backflip => show.on(cat).gesture("backflip"),
            Event::Land { speed } if *speed > 2.0 => show.on(cat).sound("land").gesture("land").underfoot("dust"),
            Event::Splash { at } => show.at(*at).sound("splash").burst("splash").ripple(),
            Event::Swat => show.on(cat).sound("swat").gesture("swat").bolt(BoltKind::Claws),
            Event::Meow if show.is_in_a_bout() => show.on(cat).gesture("meow"),
            Event::Meow if show.is_mouse() => show.on(cat).sound("squeak").gesture("meow"),
            Event::Meow => show.on(cat).sound("meow").gesture("meow"),
            Event::Fizzle => show.on(cat).sound("fizzle").gesture("fizzle").burst("smoke"),
            Event::Laser { to, struck, .. } => {
                show.on(cat).sound("zap").gesture("zap").bolt(BoltKind::Laser { to: *to }).light_eyes().jolt(0.15);
                if *struck { show.at(*to).burst("sparks").burst("smoke") } else { &mut show }
            }
            Event::Shockwave { radius } => {
                let wave = BoltKind::Wave { centre: show.on(cat).middle(), radius: *radius };
                show.sound("shockwave").gesture("shockwave").bolt(wave).light_eyes().jolt(0.5)
            }
            Event::Arc { target } => {
                let to = show.on(target).middle();
                show.bolt(BoltKind::Arc { to }).burst("sparks")
            }
            Event::Damage { target, damage_type: lingering @ (DamageType::Fire | DamageType::Poison), .. } => {
                show.on(target).hurt(*lingering).jolt(0.15)
            }
            Event::Damage { target, damage_type, .. } if target.is_player() => {
                show.on(cat).sound("yowl").hurt(*damage_type).jolt(0.6)
            }
            Event::Damage { target, damage_type, .. } => show.on(target).hurt(*damage_type).jolt(0.2),
            Event::Blocked { target } => show.on(target).sound("ping").burst("twinkle"),
            Event::EffectBegan { target, effect } => {
                let effect_look = &REACTIONS.effects[effect];
                show.on(target).sound(&effect_look.sound).with(effect_look.gesture.as_deref(), Feedback::gesture)
            }
            // Shaking off the last of the water tells that the laser is back.
            Event::EffectEnded { target, effect: Effect::Wet } => {
                show.on(target).sound("shake").gesture("shake").burst("splash")
            }
            Event::EffectEnded { target, effect: Effect::Burning } => show.on(target).sound("fizzle").burst("steam"),
            Event::EffectEnded { target, .. } => show.on(target).sound("wear_off"),
            Event::Dodge { direction } => show.on(cat).sound("dodge").underfoot("dust").hop(*direction),
            Event::Climb => show.on(cat).sound("scrabble"),
            Event::Flashlight { on: true } => show.on(cat).sound("click_on").light_eyes(),
            Event::Flashlight { on: false } => show.on(cat).sound("click_off"),
            Event::IdleAnimation { name } => {
                show.on(cat).with(REACTIONS.pastimes.get(*name).map(String::as_str), Feedback::sound)
            }
            Event::Mounted { target } => {
                let calls = show.calls(target);
                show.on(cat)
                    .gesture("land")
                    .underfoot("dust")
                    .on(target)
                    .gesture("land")
                    .with(calls, |show, calls| show.sound(&calls.voice))
            }
            Event::Dismounted { .. } => show.on(cat).sound("jump").gesture("spring"),
            Event::Leapt { target } => {
                let calls = show.calls(target);
                show.on(target)
                    .gesture("flap")
                    .with(calls, |show, calls| show.sound(&calls.leap).underfoot(&calls.burst))
            }
            Event::Regrew { target } => show.on(target).wobble().burst("dust"),
            Event::Appeared { target } => {
                show.on(target).sound("shimmer").burst("poof").burst("twinkle").gesture("flourish")
            }
            Event::Died { target } if target.is_player() => show.on(cat).sound("faint"),
            Event::Died { target } => show.on(target).sound("squeal").burst("poof"),
            Event::Respawned { target } | Event::Returned { target } => {
                show.on(target).sound("double_jump").burst("poof")
            }
            Event::Checkpoint { target } => show.on(target).sound("checkpoint").burst("twinkle").wobble(),
            Event::Used { target } => show.on(target).wobble().on(cat).gesture("reach"),
            Event::Switched { target, on: true } => show.on(target).wobble().burst("twinkle").everywhere("switch_on"),
            Event::Switched { target, on: false } => show.on(target).sound("switch_off").wobble(),
            Event::WrongOrder { .. } => show.everywhere("wrong"),
            Event::Opened { target } | Event::Closed { target } if show.is_curtain(target) => {
                show.everywhere("curtain")
            }
            Event::Opened { target } | Event::Closed { target } => show.on(target).everywhere("door").jolt(0.2),
            Event::Broke { target } => show.on(target).sound("smash").burst("splinters").burst("poof").jolt(0.35),
            Event::Clatter { target, heavy: true } => show.on(target).sound("thump").underfoot("dust"),
            Event::Clatter { target, heavy: false } => show.on(target).sound("clatter"),
            Event::Alarm { target } => show.on(target).sound("squeak").gesture("start"),
            Event::Threw { source } => show.on(source).sound("swat"),
            Event::Splat { at } if show.is_snowballing() => show.at(*at).sound("paw_snow").burst("snow_puff"),
            Event::Splat { at } => show.at(*at).sound("splat").burst("crumbs"),
            Event::Took { target, item } => match props::items()[item].sort {
                ItemSort::Food => show.on(target).sound("gulp").burst("twinkle"),
                ItemSort::Prey | ItemSort::Herb | ItemSort::Trinket => show.on(target).sound("rustle").burst("leaves"),
                _ if props::items()[item].wins => show.on(target).everywhere("fanfare").burst("confetti"),
                ItemSort::Keepsake | ItemSort::Gift => show.on(target).everywhere("keepsake").burst("twinkle"),
                ItemSort::Coil => show.on(target).everywhere("fanfare").burst("confetti").on(cat).gesture("shockwave"),
            },
            Event::Lightning => {
                show.on(cat).everywhere("thunder").burst("sparks").underfoot("poof").light_eyes().jolt(1.0)
            }
            Event::SparkSpent { target } => {
                let to = show.on(target).burst("sparks").middle();
                show.on(cat).everywhere("thunder").gesture("shockwave").light_eyes().jolt(1.0);
                show.bolt(BoltKind::Laser { to }).bolt(BoltKind::Arc { to }).burst("smoke")
            }
            Event::SparkRegained => show.on(cat).sound("shockwave").gesture("shockwave").burst("sparks").light_eyes(),
            Event::Sighted { .. } => show.everywhere("discovery"),
            Event::Named { .. } => show.on(cat).sound("meow").gesture("meow"),
            // In a stampede only some are greeted, or the pen would be one long chime.
            Event::Penned { target, count, total } if count % total.div_ceil(MOST_GREETINGS) == 0 => {
                show.on(target).everywhere("penned").sound("trill").burst("welcome")
            }
            Event::Won if show.is_herding() => show.on(cat).everywhere("fanfare").burst("confetti").gesture("start"),
            _ => &mut show,
        };
        life::react(event, cat, &mut show);
        roaches::react(event, cat, &mut show);
        chimeras::react(event, &mut show);
    }
}
