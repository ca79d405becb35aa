//! Cats that leave in a file, and come back in one.

use std::{fs, path::Path};

use bevy::prelude::KeyCode::Escape;
use game::Screen;
use level::Source;
use sim::Save;
use ui::Request;

use super::{
    Rig,
    keeping::block,
    layout::FAMILY,
    saving::{launch, name_and_level, play_as},
};
use crate::window::{Delivery, Inbox, export_reminder::StorageMayVanish};

impl Rig {
    fn drop_file(&mut self, text: &str) -> &mut Self {
        self.give("cat.json", text.as_bytes())
    }

    pub(super) fn give(&mut self, name: &str, bytes: &[u8]) -> &mut Self {
        self.0.world().resource::<Inbox>().deliver(Delivery::File(name.into(), Ok(bytes.into())));
        self.wait(0.2, 60.0)
    }

    pub(super) fn times_told(&self, words: &str) -> usize {
        self.log().warnings.iter().filter(|text| text.contains(words)).count()
    }
}

fn downloaded(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join("downloads").join(name)).unwrap()
}

#[test]
fn a_cat_goes_to_another_machine_is_played_there_and_comes_home_as_the_same_cat() {
    let (home, away) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    play_as("Zoë", home.path());
    launch(home.path()).click("Saved cats").click("Export");

    let mut guest = launch(away.path());
    guest.drop_file(&downloaded(home.path(), "Whiskerwatt-Zoë.json"));
    assert_eq!(name_and_level(guest.click("Continue")), ("Zoë", "mill"));
    guest.wait(5.0, 10.0).keys(&[Escape]).click("Export this cat").click("Back to the checkpoint");
    guest.keys(&[Escape]).click("Export this cat");
    let ticks = guest.game().sim().ticks_played();

    let mut host = launch(home.path());
    let later = downloaded(away.path(), "Whiskerwatt-Zoë (1).json");
    assert_eq!(host.drop_file(&later).times_told("home again"), 1);
    assert_eq!(host.drop_file(&later).times_told("here already"), 1);
    assert!(host.click("Continue").game().sim().ticks_played() >= ticks && !home.path().join("slot-2").exists());
}

#[test]
fn a_cat_whose_saves_fail_can_still_be_exported() {
    let saves = tempfile::tempdir().unwrap();
    play_as("Zoë", saves.path());
    let mut rig = launch(saves.path());
    rig.ask(Request::Play(0)).finish_saving();
    block(&saves.path().join("slot-1"));
    rig.wait(3.0, 10.0).keys(&[Escape]).finish_saving().click("Export this cat");
    let exported = Save::from_source(&Source::new("cat", downloaded(saves.path(), "Whiskerwatt-Zoë.json"))).unwrap();
    assert!(rig.times_told("could not be saved") > 0);
    assert_eq!(exported.ticks_played, rig.game().sim().ticks_played());
}

#[test]
fn a_file_that_is_no_cat_is_refused_by_name_and_one_from_windows_and_an_older_release_moves_in() {
    let saves = tempfile::tempdir().unwrap();
    let mut rig = launch(saves.path());
    for text in ["", "a shopping list", &FAMILY[..200], r#"{"format": 99}"#] {
        rig.drop_file(text);
    }
    assert!(rig.times_told("cat.json") == 4 && !rig.shows("Continue"));
    rig.drop_file(&format!("\u{feff}{}", FAMILY.replace('\n', "\r\n")));
    assert_eq!(name_and_level(rig.click("Continue")).0, "Volta");
    assert!(rig.wait(1.0, 10.0).shows(&ui::wording(game::names::notices::WELCOME_BACK, &[])));
    assert_eq!(rig.drop_file(FAMILY).times_told("leave for the title"), 1);
}

#[test]
fn only_storage_that_may_vanish_brings_a_reminder_and_only_for_a_cat_worth_keeping_and_not_at_every_pause() {
    for (may_vanish, minutes, reminders) in [(true, 20, 1), (true, 2, 0), (false, 20, 0)] {
        let saves = tempfile::tempdir().unwrap();
        let mut cat = Save::from_source(&Source::new("cat", FAMILY)).unwrap().moved_to("mill");
        cat.ticks_played = minutes * 3_600;
        let mut rig = launch(saves.path());
        rig.0.insert_resource(StorageMayVanish(may_vanish));
        rig.drop_file(&cat.to_json()).click("Continue").keys(&[Escape, Escape, Escape]);
        assert_eq!((rig.screen(), rig.times_told("A browser may clear")), (Screen::Paused, reminders));
    }
}
