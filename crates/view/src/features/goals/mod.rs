//! The reaching of a level's own goal.

use bevy::prelude::*;
use game::names::{bursts, sounds};
use sim::{ProgressEvent, goals::GoalStatus};

use crate::reactions::{AddReaction, Feedback};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(celebrate);
}

fn celebrate(event: &ProgressEvent, show: &mut Feedback) {
    if *event == ProgressEvent::Won && show.game.now().part().is_some_and(|goal: &GoalStatus| goal.is_reached) {
        show.on_player().everywhere(sounds::FANFARE).burst(bursts::CONFETTI);
    }
}
