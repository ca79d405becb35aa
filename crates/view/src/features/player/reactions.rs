//! What the player's events look and sound like.

use game::names::{bursts, clips, sounds};
use level::kinds::Species;
use sim::Event;

use crate::{
    effects::BoltKind,
    reactions::{Feedback, table::REACTIONS},
};

pub(super) fn react(event: &Event, show: &mut Feedback) {
    match event {
        Event::Jump => show.on_player().sound(sounds::JUMP).gesture(clips::SPRING).underfoot(bursts::DUST),
        Event::DoubleJump => show.on_player().sound(sounds::DOUBLE_JUMP).gesture(clips::TWIRL).underfoot(bursts::AIR),
        Event::Scramble => show.on_player().sound(sounds::SCRABBLE),
        Event::Backflip => show.on_player().gesture(clips::BACKFLIP),
        Event::Land { speed } if *speed > 2.0 => {
            show.on_player().sound(sounds::LAND).gesture(clips::LAND).underfoot(bursts::DUST)
        }
        Event::Swat => show.on_player().sound(sounds::SWAT).gesture(clips::SWAT).bolt(BoltKind::Claws),
        Event::Meow if show.game.now().bout.is_some() => show.on_player().gesture(clips::MEOW),
        Event::Meow if show.game.level().player().species == Species::Mouse => {
            show.on_player().sound(sounds::SQUEAK).gesture(clips::MEOW)
        }
        Event::Meow => show.on_player().sound(sounds::MEOW).gesture(clips::MEOW),
        Event::Fizzle => show.on_player().sound(sounds::FIZZLE).gesture(clips::FIZZLE).burst(bursts::SMOKE),
        Event::Laser { to, struck, .. } => {
            show.on_player()
                .sound(sounds::ZAP)
                .gesture(clips::ZAP)
                .bolt(BoltKind::Laser { to: *to })
                .light_eyes()
                .jolt(0.15);
            if *struck { show.at(*to).burst(bursts::SPARKS).burst(bursts::SMOKE) } else { show }
        }
        Event::Shockwave { radius } => {
            let wave = BoltKind::Wave { centre: show.on_player().middle(), radius: *radius };
            show.sound(sounds::SHOCKWAVE).gesture(clips::SHOCKWAVE).bolt(wave).light_eyes().jolt(0.5)
        }
        Event::Arc { target } => {
            let to = show.on(target).middle();
            show.bolt(BoltKind::Arc { to }).burst(bursts::SPARKS)
        }
        Event::Dodge { direction } => show.on_player().sound(sounds::DODGE).underfoot(bursts::DUST).hop(*direction),
        Event::Climb => show.on_player().sound(sounds::SCRABBLE),
        Event::Flashlight { on: true } => show.on_player().sound(sounds::CLICK_ON).light_eyes(),
        Event::Flashlight { on: false } => show.on_player().sound(sounds::CLICK_OFF),
        Event::IdleAnimation { name } => show.on_player().with(REACTIONS.pastimes.get(*name).copied(), Feedback::sound),
        Event::Guarded { ability } => show
            .on_player()
            .sound(sounds::BLOCK)
            .burst(bursts::SPARKS)
            .underfoot(bursts::DUST)
            .jolt(if *ability == "charge" { 1.0 } else { 0.3 }),
        Event::Winded => show.on_player().sound(sounds::GUARD_BREAK).gesture(clips::FIZZLE).burst(bursts::STEAM),
        _ => show,
    };
}
