//! The microphone's page, and what becomes of a loudness.

use bevy::prelude::{KeyCode::*, *};
use sim::{Event, Scream};
use ui::{Calibration, Microphone, Screen, Settings};

use super::Rig;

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
        let heard = Event::Scream { cause: Scream::Microphone };
        assert_eq!(rig.hear(0.008, 1.0).count(&heard), 0);
        assert_eq!(rig.hear(0.04, 1.0).count(&heard), usize::from(is_calibrated));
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
