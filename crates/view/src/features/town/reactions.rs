//! What the town's events look and sound like.

use bevy::prelude::*;
use game::{
    Game,
    names::{bursts, clips, sounds},
};
use sim::town::{TownEvent, TownStatus};

use crate::{
    Sound,
    effects::{Burst, VisualRng},
    reactions::Feedback,
};

pub(super) fn react(event: &TownEvent, show: &mut Feedback) {
    match event {
        TownEvent::Placed { at, .. } => show.everywhere(sounds::BUILD).at(*at + Vec3::Y * 0.3).burst(bursts::POOF),
        TownEvent::TookBack { at, .. } => show.everywhere(sounds::POP).at(*at + Vec3::Y * 0.3).burst(bursts::SPLINTERS),
        TownEvent::Refused { .. } => show.everywhere(sounds::WRONG),
        TownEvent::Filled { target } => {
            show.on(target).sound(sounds::SWITCH_ON).sound(sounds::CRACKLE).burst(bursts::STATIC)
        }
        TownEvent::Sown { .. } => show.everywhere(sounds::RUSTLE),
        TownEvent::Harvested { target, .. } => show.on(target).sound(sounds::RUSTLE).burst(bursts::LEAVES),
        TownEvent::Made { .. } | TownEvent::Unlocked { .. } => show.everywhere(sounds::KEEPSAKE),
        TownEvent::Settled { target, .. } => show.on(target).sound(sounds::PENNED).burst(bursts::WELCOME),
        TownEvent::Greeted { target, .. } => show.on(target).sound(sounds::TRILL).gesture(clips::MEOW),
        TownEvent::Startled { target } => show.on(target).sound(sounds::YELP).burst(bursts::ALARM),
        TownEvent::Grew { .. } => show.everywhere(sounds::FANFARE).on_player().burst(bursts::CONFETTI),
        TownEvent::FeastBegan | TownEvent::ParadeBegan => show.everywhere(sounds::FANFARE),
        TownEvent::RaidBegan { .. } => show.everywhere(sounds::SKITTER),
        TownEvent::StampedeBegan => show.everywhere(sounds::HORN).everywhere(sounds::STAMPEDE),
        TownEvent::Swept { at } => show.everywhere(sounds::STAMPEDE).at(*at).underfoot(bursts::QUAKE_DUST).jolt(0.8),
        TownEvent::StraysCame { .. } => show.everywhere(sounds::MEW),
        TownEvent::Consulted { .. } => show.everywhere(sounds::PAGE),
        TownEvent::Dawned { .. } | TownEvent::RaidEnded { .. } => show,
    };
}

/// The larger the town, the more it has.
pub(super) fn let_off_fireworks(
    time: Res<Time>,
    game: Res<Game>,
    mut rng: Local<VisualRng>,
    (mut sounds, mut bursts): (MessageWriter<Sound>, MessageWriter<Burst>),
) {
    let (Some(middle), tier) = (game.now().part::<TownStatus>().and_then(|it| it.party), game.sim().town().tier as f32)
    else {
        return;
    };
    if rng.happens(0.6 * tier, &time) {
        let at = middle + level::heading(rng.roll() * 360.0) * (3.0 + tier * 1.5 * rng.roll());
        let at = at + Vec3::Y * (2.5 + tier * rng.roll());
        bursts.write(Burst { name: bursts::FIREWORKS, at });
        sounds.write_batch([Sound::at(sounds::POP, at), Sound::at(sounds::TRILL, at.with_y(middle.y))]);
    }
}
