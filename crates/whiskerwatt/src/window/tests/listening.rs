//! The microphone's page, and what becomes of a loudness.

use std::sync::{Arc, Mutex, mpsc};

use bevy::prelude::{KeyCode::*, *};
use game::{Calibration, Microphone, Screen, Settings};
use sim::{
    Id,
    roaches::{RoachEvent, Scream},
};

use super::Rig;
use crate::input::microphone::{self, Capture, Opener};

impl Rig {
    fn hear(&mut self, amplitude: f32, seconds: f64) -> &mut Self {
        self.0.insert_resource(Microphone::Hears(amplitude));
        self.wait(seconds, 30.0)
    }
}

#[test]
fn the_settings_allow_and_calibrate_a_weak_microphone_whose_scream_then_counts_but_not_a_muted_one() {
    for (scream, is_calibrated) in [(0.05, true), (0.001, false)] {
        let mut rig = Rig::new(Screen::Settings);
        assert_eq!(rig.click("Microphone").screen(), Screen::Microphone);
        assert!(!rig.settings().microphone && rig.keys(&[Enter]).settings().microphone);
        rig.hear(0.001, 0.1).click("Calibrate").hear(0.001, 3.0);
        assert!(rig.shows("Now scream, as loudly as the neighbours allow!"));
        rig.hear(scream, 1.0).hear(0.001, 3.0);
        assert_eq!(rig.settings().calibration.is_some(), is_calibrated);

        rig.0.world_mut().resource_mut::<NextState<Screen>>().set(Screen::Playing);
        let heard = RoachEvent::Scream { source: Id::player(), cause: Scream::Microphone };
        assert_eq!(rig.hear(0.008, 1.0).count(heard.clone()), 0);
        assert_eq!(rig.hear(0.04, 1.0).count(heard.clone()), usize::from(is_calibrated));
    }
}

#[test]
fn a_microphone_that_goes_away_during_a_calibration_changes_nothing() {
    let mut rig = Rig::new(Screen::Microphone);
    let calibration = Calibration::try_from([0.01, 0.5]).ok();
    rig.0.insert_resource(Settings { microphone: true, calibration, ..default() });
    rig.hear(0.001, 0.1).click("Calibrate").hear(0.001, 3.0).hear(0.2, 1.0);
    rig.0.insert_resource(Microphone::Missing);
    assert_eq!(rig.wait(5.0, 30.0).settings().calibration, calibration);
    assert!(rig.shows("No microphone answers. Plug one in or let the game use it, and switch this off and on."));
}

/// Among roaches, with a device that sends this amplitude in every frame.
fn listening(amplitude: f32) -> Rig {
    let device = Arc::new(Mutex::new(None));
    let opened = device.clone();
    let open = move || {
        let ((heard, amplitudes), (stop, _)) = (mpsc::channel(), mpsc::channel());
        *opened.lock().unwrap() = Some(heard);
        Capture::new(amplitudes, stop)
    };
    let mut rig = Rig::with(Screen::Playing, "{ kind = 'roach', at = [30, 0, 30] }", None, |app| {
        app.add_plugins(microphone::plugin).insert_resource(Opener(Box::new(open)));
        app.add_systems(First, move || device.lock().unwrap().iter().for_each(|heard| _ = heard.send(amplitude)));
    });
    rig.focus(true).set(|settings| settings.microphone = true);
    rig
}

#[test]
fn the_microphone_is_closed_in_a_pause_and_while_another_program_has_the_focus() {
    let is_open = |rig: &Rig| *rig.0.world().resource::<Microphone>() != Microphone::Closed;
    let mut rig = listening(0.001);
    assert!(is_open(&rig) && !is_open(rig.keys(&[Escape])) && is_open(rig.keys(&[Escape])));
    assert!(is_open(rig.open(Screen::Microphone)) && !is_open(rig.focus(false)) && is_open(rig.focus(true)));
}

#[test]
fn the_player_is_told_once_of_a_microphone_that_sends_only_zeros_and_never_of_a_quiet_room() {
    for (amplitude, told) in [(0.0, 1), (0.001, 0)] {
        let mut rig = listening(amplitude);
        rig.wait(8.0, 60.0).keys(&[Escape, Escape]).wait(8.0, 60.0);
        assert_eq!(rig.log().warnings.iter().filter(|text| text.contains("only silence")).count(), told);
    }
}
