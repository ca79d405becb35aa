//! What the events of the Owlwolf and the chimeras look and sound like.

use sim::{Event, State};

use super::stagehand::Feedback;

pub(super) fn react(event: &Event, show: &mut Feedback) {
    match event {
        Event::Stirred { source, state } => match (show.on(source), state) {
            (show, State::Hoot) => show.sound("yawny_hoot"),
            (show, State::WindUp) => show.everywhere("yawny_screech"),
            (show, State::Swoop) => show.sound("yawny_swoop").burst("owl_feathers").jolt(0.2),
            (show, State::Eat) => show.sound("yawny_gulp").burst("crumbs"),
            (show, State::Yawn) => show.everywhere("yawny_yawn"),
            (show, State::Doze) => show.sound("yawny_snore").burst("welcome"),
            (show, _) => show.sound("yawny_growl"),
        },
        Event::Grafted { target } => {
            show.on(target).everywhere("graft_alive").sound("chimera_cry").burst("poof").burst("spell").jolt(0.5)
        }
        _ => show,
    };
}
