//! What makes herding readable from high above.

mod guides;
mod moods;

use bevy::prelude::*;
use game::names::{bursts, clips, sounds};
use sim::{
    ProgressEvent,
    herding::{HerdingEvent, Round},
};

use crate::{
    Show,
    reactions::{AddReaction, Feedback},
    signs,
};

const MOST_GREETINGS: usize = 40;

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react).add_reaction(celebrate).add_systems(Update, guides::flag_pens.in_set(Show::Build));
    app.add_systems(
        Update,
        (guides::draw.run_if(signs::are_wanted), moods::show).after(Show::Animate).before(Show::Draw),
    );
}

fn react(HerdingEvent::Penned { target, count, total }: &HerdingEvent, show: &mut Feedback) {
    // In a stampede only some are greeted, or the pen would be one long chime.
    if count % total.div_ceil(MOST_GREETINGS) == 0 {
        show.on(target).everywhere(sounds::PENNED).sound(sounds::TRILL).burst(bursts::WELCOME);
    }
}

fn celebrate(event: &ProgressEvent, show: &mut Feedback) {
    if *event == ProgressEvent::Won && show.game.now().has::<Round>() {
        show.on_player().everywhere(sounds::FANFARE).burst(bursts::CONFETTI).gesture(clips::START);
    }
}
