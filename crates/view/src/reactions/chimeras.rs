//! What the events of the Owlwolf and the chimeras look and sound like.

use game::names::{bursts, sounds};
use sim::{Event, State};

use super::stagehand::Feedback;

pub(super) fn react(event: &Event, show: &mut Feedback) {
    match event {
        Event::Stirred { source, state } => match (show.on(source), state) {
            (show, State::Hoot) => show.sound(sounds::YAWNY_HOOT),
            (show, State::WindUp) => show.everywhere(sounds::YAWNY_SCREECH),
            (show, State::Swoop) => show.sound(sounds::YAWNY_SWOOP).burst(bursts::OWL_FEATHERS).jolt(0.2),
            (show, State::Eat) => show.sound(sounds::YAWNY_GULP).burst(bursts::CRUMBS),
            (show, State::Yawn) => show.everywhere(sounds::YAWNY_YAWN),
            (show, State::Doze) => show.sound(sounds::YAWNY_SNORE).burst(bursts::WELCOME),
            (show, _) => show.sound(sounds::YAWNY_GROWL),
        },
        Event::Grafted { target } => show
            .on(target)
            .everywhere(sounds::GRAFT_ALIVE)
            .sound(sounds::CHIMERA_CRY)
            .burst(bursts::POOF)
            .burst(bursts::SPELL)
            .jolt(0.5),
        _ => show,
    };
}
