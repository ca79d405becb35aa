//! The camera in the last fight, which keeps Ninja in view and itself at a distance.

use bevy::prelude::*;
use level::heading;
use sim::Sim;

use super::tuning::{Framing, TUNING};

/// Degrees. At 90 it would have no way that it looks.
const STEEPEST: f32 = 88.0;
/// Degrees between the pitches that it tries.
const STEP: f32 = 4.0;

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Ringside {
    /// From the player to the point that it looks at.
    pub lean: Vec3,
    /// Degrees by which it has risen over a solid.
    rise: f32,
}

impl Ringside {
    /// Lets `seconds` pass, and changes a framing and its pitch to suit. Out of a fight they return to what they were.
    pub fn adapt(
        &mut self,
        to_boss: Option<Vec3>,
        sim: &Sim,
        player: Vec3,
        facing: f32,
        (framing, pitch): (Framing, f32),
        seconds: f32,
    ) -> (Framing, f32) {
        let tuning = &TUNING.arena;
        let lean = (to_boss.unwrap_or_default() * tuning.lean).clamp_length_max(tuning.most_lean);
        self.lean.smooth_nudge(&lean, TUNING.portrait_rate, seconds);
        let (head, (way, reach)) = (player + Vec3::Y * framing.lift, self.lean.normalize_and_length());
        let room = |pitch: f32| {
            let (pivot, (up, out)) =
                (head + way * sim.sweep(head, way, reach, tuning.berth), pitch.to_radians().sin_cos());
            let below_the_cornice = framing.distance.min(tuning.highest / up.max(0.01));
            sim.sweep(pivot, Vec3::Y * up - heading(facing) * out, below_the_cornice, tuning.berth)
        };
        let mut pitches = (0..).map(|step| pitch + step as f32 * STEP).take_while(|pitch| *pitch < STEEPEST);
        let least = tuning.least_arm.min(framing.distance);
        let rise = to_boss.map_or(0.0, |_| pitches.find(|pitch| room(*pitch) >= least).unwrap_or(STEEPEST) - pitch);
        self.rise.smooth_nudge(&rise, tuning.rise_rates[usize::from(rise < self.rise)], seconds);

        let pitch = (pitch + self.rise).min(STEEPEST);
        let distance = to_boss.map_or(framing.distance, |_| room(pitch).max(least));
        (Framing { distance, field_of_view: framing.field_of_view + self.rise * tuning.widening, ..framing }, pitch)
    }
}
