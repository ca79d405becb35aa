//! A rat that has noticed the player.

use bevy::prelude::*;
use game::{
    Game,
    names::{clips, sounds},
};
use level::KindName;
use sim::{ThingState, rats::RatEvent};

use crate::{
    Show,
    effects::Sprites,
    reactions::{AddReaction, Feedback},
    signs::{GOLD, RED, warning},
};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react).add_systems(Update, warn_of_attacks.in_set(Show::Signs));
}

fn warn_of_attacks(game: Res<Game>, mut sprites: ResMut<Sprites>) {
    for rat in game.now().of_kind(KindName::Rat) {
        let colour = match rat.state {
            ThingState::BITE => RED,
            ThingState::THROW => GOLD,
            _ => continue,
        };
        let at = game.shown(rat.id.as_str()).map_or(rat.at, |shown| shown.at);
        warning(&mut sprites, at + Vec3::Y * 0.75, 0.14, colour);
    }
}

fn react(event: &RatEvent, show: &mut Feedback) {
    match event {
        RatEvent::Alarm { target } => show.on(target).sound(sounds::SQUEAK).gesture(clips::START),
        RatEvent::Threw { source } => show.on(source).sound(sounds::SWAT),
    };
}
