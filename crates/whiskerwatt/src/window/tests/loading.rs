//! Levels that load while frames go on.

use bevy::prelude::*;
use game::{Background, Loading, Screen};
use sim::{Choice, ProgressEvent};
use ui::Request;

use super::{Rig, saving::launch};

impl Rig {
    /// Asks for something, and says whether any frame passed before it was loaded. No tick does.
    fn waits_for(&mut self, request: Request) -> bool {
        let is_loading = |rig: &Self| rig.0.world().resource::<Loading>().is_under_way();
        self.0.world_mut().write_message(request);
        let has_waited = (0..2).any(|_| is_loading(self.wait(0.02, 50.0)));
        let tick = self.game().sim().tick();
        while is_loading(self) {
            assert_eq!(self.game().sim().tick(), tick);
            self.frame(0.02);
        }
        has_waited
    }
}

#[test]
fn frames_go_on_while_a_game_or_a_level_loads_on_a_thread_and_the_result_is_the_same() {
    let [at_once, on_a_thread] = [Background::AtOnce, Background::Thread].map(|background| {
        let saves = tempfile::tempdir().unwrap();
        let mut rig = launch(saves.path());
        rig.0.insert_resource(background);
        let chapters = ["mill", "valley"].map(|chapter| Request::Choose(Choice::Chapter(chapter.into())));
        let at_first = rig.waits_for(Request::NewGame);
        rig.wait(10.0, 10.0).ask(Request::Choose(Choice::Name("Zoë".into()))).wait(5.0, 10.0);
        let [_, for_the_valley] = chapters.map(|request| rig.waits_for(request));
        rig.wait(0.2, 50.0);
        assert_eq!((rig.screen(), rig.game().sim().progress().name.as_str()), (Screen::Playing, "Zoë"));
        assert_eq!(rig.count(ProgressEvent::Entered { name: rig.game().level().name.clone().unwrap() }), 1);
        [at_first, for_the_valley]
    });
    assert_eq!((at_once, on_a_thread), ([false; 2], [true; 2]));
}

#[test]
fn a_caption_stays_from_room_to_room_and_goes_with_its_level_or_a_sleep() {
    let scene =
        "{ kind = 'scene', at = [0, 1, 0], size = [9, 3, 9], lines = ['A line that is long enough to stay a while.'] }";
    let is_shown = |rig: &mut Rig| {
        let world = rig.wait(0.2, 30.0).0.world_mut();
        let mut texts = world.query::<(&Text, &ChildOf)>();
        let mut cards = texts.iter(world).filter(|(text, _)| text.starts_with("A line"));
        cards.any(|(_, card)| world.get::<Node>(card.parent()).is_some_and(|card| card.display != Display::None))
    };
    let [mut leaver, mut sleeper] = [(); 2].map(|()| Rig::start(Screen::Playing, scene, None));
    assert!(is_shown(&mut leaver) && is_shown(&mut sleeper));
    leaver.0.world_mut().write_message(game::Happened(ProgressEvent::Entered { name: "Pantry".into() }.into()));
    assert!(is_shown(&mut leaver));
    assert!(!is_shown(leaver.ask(Request::Choose(Choice::Chapter("mill".into())))));
    sleeper.0.world_mut().write_message(game::Happened(sim::valley::ValleyEvent::TimePassed.into()));
    assert!(!is_shown(&mut sleeper));
}
