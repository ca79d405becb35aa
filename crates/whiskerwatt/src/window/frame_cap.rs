//! Holds frames back to the rate that the player has set.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use ui::Settings;

pub fn plugin(app: &mut App) {
    app.add_systems(Last, |settings: Res<Settings>, mut pace: Local<Pace>| {
        std::thread::sleep(pace.wait(Instant::now(), settings.picture.frame_cap));
    });
}

/// When the last frame was due to end. Counting from there keeps a sleep that overruns from lowering the rate.
#[derive(Default)]
struct Pace(Option<Instant>);

impl Pace {
    fn wait(&mut self, now: Instant, cap: Option<u32>) -> Duration {
        let due = self.0.zip(cap).map_or(now, |(last, cap)| now.max(last + Duration::from_secs(1) / cap));
        self.0 = Some(due);
        due - now
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quick_frame_waits_out_its_share_and_a_slow_or_uncapped_one_does_not_wait() {
        let (start, mut pace) = (Instant::now(), Pace::default());
        let frames = [(0, Some(40)), (5, Some(40)), (31, Some(40)), (200, Some(40)), (201, Some(40)), (226, None)];
        let waits = frames.map(|(ended, cap)| pace.wait(start + Duration::from_millis(ended), cap).as_millis());
        assert_eq!(waits, [0, 20, 19, 0, 24, 0]);
    }
}
