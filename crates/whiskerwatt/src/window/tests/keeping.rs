//! When the game saves by itself, however it ends, and the ways of getting a cat back.

use std::{fs, path::Path};

use bevy::{
    prelude::{KeyCode::*, *},
    window::WindowCloseRequested,
};
use game::{Screen, names::notices};
use sim::{Choice, ThingState};
use ui::Request;

use super::{
    Rig,
    pad::Player,
    saving::{launch, name_and_level, play_as},
};
use crate::{store::Contents, window::autosave::Autosaver};

impl Rig {
    /// Waits for the writing that has begun, while no time passes in the game.
    pub(super) fn finish_saving(&mut self) -> &mut Self {
        while self.0.world().resource::<Autosaver>().is_busy() {
            self.frame(0.0);
        }
        self
    }

    /// The seconds of play that a power cut would lose.
    fn unsaved_seconds(&mut self, saves: &Path) -> u64 {
        let played = self.finish_saving().game().sim().ticks_played();
        (played - ticks_on_disk(saves)).div_ceil(level::TICK_RATE.into())
    }

    fn close_window(&mut self) -> bool {
        self.0.world_mut().write_message(WindowCloseRequested { window: Entity::PLACEHOLDER });
        self.frame(0.02);
        self.0.should_exit().is_some()
    }
}

fn ticks_on_disk(saves: &Path) -> u64 {
    Contents::of(&saves.join("slot-1")).newest().unwrap().save.ticks_played
}

/// Nothing can be written in the folder from now on.
pub(super) fn block(folder: &Path) {
    fs::remove_dir_all(folder).unwrap();
    fs::write(folder, "where the folder should be").unwrap();
}

/// Nothing that would be saved by itself happens to a cat that waits by the mill's door.
fn idling(saves: &Path) -> Rig {
    let mut rig = launch(saves);
    rig.focus(true).ask(Request::Choose(Choice::Chapter("mill".into()))).wait(1.0, 10.0).finish_saving();
    rig
}

#[test]
fn a_power_cut_loses_under_thirty_seconds_and_nothing_after_a_pause_or_a_look_away() {
    let saves = tempfile::tempdir().unwrap();
    let mut rig = idling(saves.path());
    let worst = (0..90).map(|_| rig.wait(1.0, 10.0).unsaved_seconds(saves.path())).max().unwrap();
    assert!((10..30).contains(&worst), "{worst}");
    assert_eq!(rig.wait(3.0, 10.0).keys(&[Escape]).unsaved_seconds(saves.path()), 0);
    assert!(rig.keys(&[Escape]).wait(3.0, 10.0).unsaved_seconds(saves.path()) > 0);
    assert_eq!(rig.focus(false).unsaved_seconds(saves.path()), 0);
}

/// Bevy does this, and no more, at Cmd-Q and after a fault of the graphics driver.
#[test]
fn a_world_that_is_cleared_without_another_frame_is_saved() {
    let saves = tempfile::tempdir().unwrap();
    let mut rig = idling(saves.path());
    assert!(rig.wait(8.0, 60.0).unsaved_seconds(saves.path()) >= 8);
    let played = rig.game().sim().ticks_played();
    rig.0.world_mut().clear_all();
    assert!(played - ticks_on_disk(saves.path()) < 6);
}

#[test]
fn the_close_button_warns_once_when_the_save_fails_and_otherwise_leaves_at_once() {
    for is_blocked in [false, true] {
        let saves = tempfile::tempdir().unwrap();
        let mut rig = idling(saves.path());
        if is_blocked {
            block(&saves.path().join("slot-1"));
        }
        assert_eq!(rig.wait(1.0, 10.0).close_window(), !is_blocked);
        assert_eq!(rig.log().warnings.contains(&ui::wording(notices::LEAVE_UNSAVED, &[])), is_blocked);
        assert!(rig.close_window());
    }
}

#[test]
fn a_second_copy_is_told_of_the_first_and_takes_another_slot() {
    let saves = tempfile::tempdir().unwrap();
    let (mut first, mut second) = (launch(saves.path()), launch(saves.path()));
    for (rig, name) in [(&mut first, "Zoë"), (&mut second, "Miso")] {
        rig.ask(Request::NewGame).wait(10.0, 10.0).ask(Request::Choose(Choice::Name(name.into()))).finish_saving();
    }
    assert!(first.log().warnings.is_empty() && second.log().warnings[0].contains("Another copy"));
    assert_eq!(second.ask(Request::Title).ask(Request::Erase(0)).ask(Request::Play(0)).screen(), Screen::Title);
    drop(first);
    assert_eq!(name_and_level(second.ask(Request::Play(0))), ("Zoë", "valley"));
    assert_eq!(name_and_level(second.ask(Request::Title).ask(Request::Play(1))), ("Miso", "valley"));
}

#[test]
fn a_pad_gets_back_an_earlier_state_an_erased_cat_and_a_stray() {
    let (saves, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    play_as("Zoë", saves.path());
    let mut player = Player::new(Rig::laid_out(Screen::Title, "", Some(saves.path())));
    player.choose("Saved cats").choose("Earlier").tour(Screen::History).0.try_sizes("Earlier saves");
    let mill = ticks_on_disk(saves.path());
    player.choose("Zoë, moments ago").0.wait(0.2, 60.0);
    assert!(ticks_on_disk(saves.path()) < mill);

    player.choose("Erase").choose("Erase").0.wait(0.2, 60.0);
    assert!(!player.0.shows("Zoë"));
    player.choose("Lost and found").tour(Screen::LostAndFound).0.try_sizes("Zoë").assert_all_fitted();
    assert!(player.choose("Zoë").0.wait(0.2, 60.0).shows("Zoë") && player.0.screen() == Screen::Saves);
    drop(player);

    play_as("Miso", elsewhere.path());
    for file in elsewhere.path().join("slot-1").read_dir().unwrap().flatten() {
        fs::copy(file.path(), saves.path().join("slot-1").join(file.file_name())).unwrap();
    }
    assert!(matches!(&launch(saves.path()).log().warnings[..], [it] if it.contains("strayed into basket 1")));
}

#[test]
fn chapters_asks_how_to_play_a_work_that_was_left_changed_and_not_one_that_is_untouched() {
    let saves = tempfile::tempdir().unwrap();
    let file = saves.path().join("slot-1/save-000001.json");
    crate::platform::files::write(&file, include_bytes!("../../../../sim/tests/saves/format-1.json")).unwrap();
    let mut rig = launch(saves.path());
    let door = |rig: &Rig| rig.game().now().get("store_door").unwrap().state;
    assert_eq!(rig.click("Chapters").click("The Old Mill").screen(), Screen::Chapter);
    assert_eq!(door(rig.click("Carry on where I left it").wait(0.2, 60.0)), ThingState::OPEN);
    rig.keys(&[Escape]).click("Chapters").click("The Old Mill");
    assert_eq!(door(rig.click("Play it afresh").wait(0.2, 60.0)), ThingState::CLOSED);
    assert_eq!(rig.keys(&[Escape]).click("Chapters").click("The Ember Mine").screen(), Screen::Playing);
}
