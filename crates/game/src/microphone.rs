//! What the menus and the HUD know of the microphone, which is a loudness and no sound.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::Settings;

/// The program keeps it up to date.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub enum Microphone {
    /// It is not allowed, or not needed here.
    #[default]
    Closed,
    /// The root mean square of the latest sound, of which full scale is 1.
    Hears(f32),
    /// It has sent nothing but zeros, as one does that is muted or that the system has refused.
    Silent,
    Missing,
}

impl Microphone {
    /// From 0, as quiet as the player's room, to 1, as loud as their scream.
    pub fn loudness(self, settings: &Settings) -> f32 {
        let Self::Hears(amplitude) = self else { return 0.0 };
        settings.calibration.unwrap_or_default().loudness(amplitude)
    }
}

/// The amplitudes of the room and of a scream.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[f32; 2]", into = "[f32; 2]")]
pub struct Calibration([f32; 2]);

impl Default for Calibration {
    fn default() -> Self {
        Self([0.005, 0.35])
    }
}

impl TryFrom<[f32; 2]> for Calibration {
    type Error = &'static str;

    fn try_from([quiet, loud]: [f32; 2]) -> Result<Self, Self::Error> {
        let can_be_told_apart = quiet >= 0.0 && (quiet * 3.0 + 0.01..=1.0).contains(&loud);
        can_be_told_apart
            .then_some(Self([quiet, loud]))
            .ok_or("a `calibration` is a quiet level and a much louder one, from 0 to 1")
    }
}

impl From<Calibration> for [f32; 2] {
    fn from(calibration: Calibration) -> Self {
        calibration.0
    }
}

impl Calibration {
    /// By square roots, which are near to how loud things seem. In decibels, ordinary speech would pass for a scream.
    /// It goes in steps, so that a quiet room makes a short recording.
    fn loudness(self, amplitude: f32) -> f32 {
        const STEPS: f32 = 32.0;
        let [quiet, loud] = self.0.map(f32::sqrt);
        (((amplitude.sqrt() - quiet) / (loud - quiet)).clamp(0.0, 1.0) * STEPS).floor() / STEPS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn loudness_spans_the_calibrated_range_of_a_weak_microphone_and_of_a_strong_one() {
        for loud in [0.03, 0.9] {
            let calibration = Calibration::try_from([loud / 100.0, loud]).unwrap();
            let [room, speech, shout, scream] = [0.01, 0.15, 0.6, 2.0].map(|share| calibration.loudness(loud * share));
            assert!(room < 0.01 && speech < 0.6 && shout > 0.6 && scream == 1.0, "{room} {speech} {shout} {scream}");
        }
        for levels in [[0.0, 0.0], [0.2, 0.3], [0.5, 0.1], [-1.0, 0.5], [0.0, f32::NAN], [0.0, 7.0]] {
            assert!(Calibration::try_from(levels).is_err(), "{levels:?}");
        }
    }
}
