//! What a body does by itself: blinks, twitches, and the swing of whatever hangs loose.

use glam::{IVec3, Vec2};
use level::noise::{self, smoothstep};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Spring {
    /// On a tail or an ear, degrees of lift and of swing to the left.
    pub value: Vec2,
    pub velocity: Vec2,
}

impl Spring {
    /// Cuts a frame into steps that are short enough for any spring.
    pub fn steps(seconds: f32) -> impl Iterator<Item = f32> {
        const LONGEST: f32 = 1.0 / 120.0;
        let count = (seconds / LONGEST).ceil().min(30.0);
        std::iter::repeat_n((seconds / count).min(LONGEST), count as usize)
    }

    /// `seconds` must be well under the period.
    pub fn follow(&mut self, target: Vec2, hertz: f32, damping: f32, seconds: f32) {
        let rate = hertz * std::f32::consts::TAU;
        self.velocity += ((target - self.value) * rate * rate - self.velocity * 2.0 * damping * rate) * seconds;
        self.value += self.velocity * seconds;
    }
}

/// Something that happens again after a random while.
pub(super) struct NowAndThen {
    pub seconds_since: f32,
    pub times: i32,
    seed: i32,
}

impl NowAndThen {
    pub fn new(seed: i32) -> Self {
        Self { seconds_since: 1.0, times: 0, seed }
    }

    /// True when it happens.
    pub fn advance(&mut self, seconds: f32, [soonest, latest]: [f32; 2]) -> bool {
        self.seconds_since += seconds;
        let due = self.seconds_since > soonest + (latest - soonest) * noise::hash(IVec3::new(self.seed, self.times, 0));
        if due {
            (self.seconds_since, self.times) = (0.0, self.times + 1);
        }
        due
    }
}

/// How shut the lids are, this long after a blink began. A content creature takes three times as long.
pub(super) fn blink(seconds: f32, content: bool) -> f32 {
    const SHUTTING: f32 = 0.05;
    const OPENING: f32 = 0.3;
    let seconds = if content { seconds / 3.0 } else { seconds };
    smoothstep(0.0, SHUTTING, seconds) * smoothstep(SHUTTING + OPENING, SHUTTING, seconds)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blink_shuts_fast_and_opens_slowly_and_slower_still_when_content() {
        assert_eq!([blink(0.0, false), blink(0.05, false), blink(0.36, false)], [0.0, 1.0, 0.0]);
        assert!((blink(0.2, false) - 0.5).abs() < 0.01);
        assert!(blink(0.36, true) > 0.8);
    }
}
