//! Saves, from one start of the program to the next.

use std::{fs, path::Path};

use bevy::prelude::{KeyCode::Enter, Text};
use game::{Screen, names::notices};
use sim::{Choice, ThingState};
use ui::Request;

use super::{Rig, keeping::block};
use crate::platform::desktop::Crashes;

pub(super) fn launch(saves: &Path) -> Rig {
    let mut rig = Rig::start(Screen::Title, "", Some(saves));
    rig.wait(0.1, 60.0);
    rig
}

/// Begins a game in the first free slot and goes to the mill.
pub(super) fn play_as(name: &str, saves: &Path) {
    let mut rig = launch(saves);
    assert_eq!(rig.ask(Request::NewGame).wait(10.0, 30.0).screen(), Screen::Naming);
    rig.ask(Request::Choose(Choice::Name(name.into()))).wait(2.0, 30.0);
    rig.ask(Request::Choose(Choice::Chapter("mill".into()))).wait(1.0, 30.0);
}

pub(super) fn name_and_level(rig: &Rig) -> (&str, &str) {
    (rig.game().sim().progress().cat_name(), rig.game().level().built_in.as_deref().unwrap())
}

#[test]
fn the_title_goes_on_with_the_last_cat_and_the_others_keep_their_slots() {
    let saves = tempfile::tempdir().unwrap();
    assert_eq!(launch(saves.path()).keys(&[Enter]).cat().state, ThingState::NAP, "with no save, a game begins");
    play_as("Zoë", saves.path());
    play_as("Мурка", saves.path());
    assert_eq!(name_and_level(launch(saves.path()).keys(&[Enter])), ("Мурка", "mill"));
    assert_eq!(name_and_level(launch(saves.path()).ask(Request::Play(0))), ("Zoë", "mill"));

    launch(saves.path()).ask(Request::Erase(0));
    assert_eq!(launch(saves.path()).ask(Request::Play(0)).cat().state, ThingState::NAP);
    assert_eq!(name_and_level(launch(saves.path()).ask(Request::Play(1))), ("Мурка", "mill"));
}

#[test]
fn a_bad_file_is_told_of_on_the_title_and_a_new_game_goes_elsewhere() {
    for (text, cause) in [("", "is empty"), ("{ \"format\": 1, \"ti", "is cut short"), ("{ \"format\": 9 }", "update")]
    {
        let saves = tempfile::tempdir().unwrap();
        let file = saves.path().join("slot-1/save-000001.json");
        crate::platform::files::write(&file, text.as_bytes()).unwrap();
        let mut rig = launch(saves.path());
        assert!(matches!(&rig.log().warnings[..], [it] if it.contains("save-000001.json") && it.contains(cause)));
        assert_eq!(rig.ask(Request::Play(0)).screen(), Screen::Title);

        play_as("Zoë", saves.path());
        assert_eq!(name_and_level(launch(saves.path()).ask(Request::Play(1))), ("Zoë", "mill"));
        assert_eq!(fs::read_to_string(file).unwrap(), text);
    }
}

#[test]
fn leaving_a_game_that_cannot_be_saved_must_be_asked_for_twice() {
    for (blocked, after_asking) in [(false, Screen::Title), (true, Screen::Playing)] {
        let saves = tempfile::tempdir().unwrap();
        let mut rig = launch(saves.path());
        rig.ask(Request::Choose(Choice::Chapter("mill".into()))).finish_saving();
        if blocked {
            block(&saves.path().join("slot-1"));
        }
        assert_eq!(
            (rig.wait(0.1, 60.0).ask(Request::Title).screen(), !rig.log().warnings.is_empty()),
            (after_asking, blocked)
        );
        let world = rig.0.world_mut();
        let tells_both =
            |text: &Text| text.contains("slot-1") && text.contains(&ui::wording(notices::LEAVE_UNSAVED, &[]));
        assert_eq!(world.query::<&Text>().iter(world).any(tells_both), blocked);
        assert_eq!(rig.ask(Request::Title).screen(), Screen::Title);
    }
}

#[test]
fn the_title_tells_of_a_crash_once_and_the_cat_plays_on() {
    let saves = tempfile::tempdir().unwrap();
    play_as("Zoë", saves.path());
    Crashes::new(saves.path().join("crashes")).record("a hairball");
    let mut rig = launch(saves.path());
    assert!(matches!(&rig.log().warnings[..], [it] if it.contains("crash-0001.log")));
    assert_eq!(name_and_level(rig.keys(&[Enter])), ("Zoë", "mill"));
    drop(rig);
    assert!(launch(saves.path()).log().warnings.is_empty());
}

#[test]
fn a_cat_of_an_earlier_release_is_told_once_what_is_new() {
    let saves = tempfile::tempdir().unwrap();
    std::fs::create_dir(saves.path().join("slot-1")).unwrap();
    std::fs::write(saves.path().join("slot-1/save-000001.json"), super::layout::FAMILY).unwrap();
    let welcome = ui::wording(game::names::notices::WELCOME_BACK, &[]);
    let is_told = [(); 2].map(|()| {
        let mut rig = launch(saves.path());
        let is_told = rig.ask(Request::Play(0)).wait(1.0, 10.0).shows(&welcome);
        rig.ask(Request::Title);
        is_told
    });
    assert_eq!(is_told, [true, false]);
}
