//! What the player's events look and sound like.

use game::names::{bursts, clips, sounds};
use level::kinds::Species;
use sim::{PlayerEvent, boss::BossFight};

use crate::{
    effects::BoltKind,
    reactions::{Feedback, table::REACTIONS},
    voice_of,
};

pub(super) fn react(event: &PlayerEvent, show: &mut Feedback) {
    let voice = voice_of(&show.game.sim().progress().look.design());
    match event {
        PlayerEvent::Jump { source } => {
            show.on(source).sound(sounds::JUMP).gesture(clips::SPRING).underfoot(bursts::DUST)
        }
        PlayerEvent::DoubleJump { source } => {
            show.on(source).sound(sounds::DOUBLE_JUMP).gesture(clips::TWIRL).underfoot(bursts::AIR)
        }
        PlayerEvent::Scramble { source } => show.on(source).sound(sounds::SCRABBLE),
        PlayerEvent::Backflip { source } => show.on(source).gesture(clips::BACKFLIP),
        PlayerEvent::Land { source, speed } if *speed > 2.0 => {
            show.on(source).sound(sounds::LAND).gesture(clips::LAND).underfoot(bursts::DUST)
        }
        PlayerEvent::Swat { source } => show.on(source).sound(sounds::SWAT).gesture(clips::SWAT).bolt(BoltKind::Claws),
        PlayerEvent::Meow { source } if show.game.now().has::<BossFight>() => show.on(source).gesture(clips::MEOW),
        PlayerEvent::Meow { source } if show.game.level().player().species == Species::Mouse => {
            show.on(source).sound(sounds::SQUEAK).gesture(clips::MEOW)
        }
        PlayerEvent::Meow { source } => show.on(source).sound(voice).gesture(clips::MEOW),
        PlayerEvent::Fizzle { source } => {
            show.on(source).sound(sounds::FIZZLE).gesture(clips::FIZZLE).burst(bursts::SMOKE)
        }
        PlayerEvent::Laser { source, to, struck, .. } => {
            show.on(source)
                .sound(sounds::ZAP)
                .gesture(clips::ZAP)
                .bolt(BoltKind::Laser { to: *to })
                .light_eyes()
                .jolt(0.15);
            if *struck { show.at(*to).burst(bursts::SPARKS).burst(bursts::SMOKE) } else { show }
        }
        PlayerEvent::Rebound { from, to, .. } => {
            show.bolt(BoltKind::Rebound { from: *from, to: *to }).at(*to).burst(bursts::SPARKS)
        }
        PlayerEvent::Shockwave { source, radius } => {
            let wave = BoltKind::Wave { centre: show.on(source).middle(), radius: *radius };
            show.sound(sounds::SHOCKWAVE).gesture(clips::SHOCKWAVE).bolt(wave).light_eyes().jolt(0.5)
        }
        PlayerEvent::Arc { target, .. } => {
            let to = show.on(target).middle();
            show.bolt(BoltKind::Arc { to }).burst(bursts::SPARKS)
        }
        PlayerEvent::Dodge { source, direction } => {
            show.on(source).sound(sounds::DODGE).underfoot(bursts::DUST).hop(*direction)
        }
        PlayerEvent::Climb { source } => show.on(source).sound(sounds::SCRABBLE),
        PlayerEvent::Balance { source } => show.on(source).sound(sounds::PAW_WOOD),
        PlayerEvent::Hop { source, .. } => {
            show.on(source).sound(sounds::JUMP).gesture(clips::SPRING).underfoot(bursts::DUST)
        }
        PlayerEvent::PickedUp { source, .. } => show.on(source).sound(sounds::RUSTLE).gesture(clips::SNIFF),
        PlayerEvent::Dropped { source, tossed: true, .. } => show.on(source).sound(sounds::DODGE),
        PlayerEvent::Scratched { target, .. } => show.on(target).sound(sounds::CLAWING).burst(bursts::TUFTS),
        PlayerEvent::Posed { source, .. } => show.on(source).sound(sounds::SHIMMER).burst(bursts::TWINKLE),
        PlayerEvent::Flashlight { source, on: true } => show.on(source).sound(sounds::CLICK_ON).light_eyes(),
        PlayerEvent::Flashlight { source, on: false } => show.on(source).sound(sounds::CLICK_OFF),
        PlayerEvent::IdleAnimation { source, name } => {
            show.on(source).with(REACTIONS.pastimes.get(*name).copied(), Feedback::sound)
        }
        PlayerEvent::Guarded { source, ability } => show
            .on(source)
            .sound(sounds::BLOCK)
            .burst(bursts::SPARKS)
            .underfoot(bursts::DUST)
            .jolt(if *ability == "charge" { 1.0 } else { 0.3 }),
        PlayerEvent::Winded { source } => {
            show.on(source).sound(sounds::GUARD_BREAK).gesture(clips::FIZZLE).burst(bursts::STEAM)
        }
        PlayerEvent::Checkpoint { target, .. } => {
            show.on(target).sound(sounds::CHECKPOINT).burst(bursts::TWINKLE).wobble()
        }
        PlayerEvent::Lightning => show
            .on_player()
            .everywhere(sounds::THUNDER)
            .burst(bursts::SPARKS)
            .underfoot(bursts::POOF)
            .light_eyes()
            .jolt(1.0),
        PlayerEvent::Named { source, .. } => show.on(source).sound(voice).gesture(clips::MEOW),
        _ => show,
    };
}
