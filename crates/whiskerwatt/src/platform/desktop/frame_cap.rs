//! Holds frames back to the rate that the player has set.

use std::time::{Duration, Instant};

use bevy::{prelude::*, window::PresentMode};
use game::Settings;

use super::display::RefreshRate;

pub fn plugin(app: &mut App) {
    app.add_systems(Last, |settings: Res<Settings>, mut pace: Local<Pace>| {
        std::thread::sleep(pace.wait(Instant::now(), settings.picture.frame_cap));
    });
    app.add_systems(PostUpdate, |settings: Res<Settings>, rate: Res<RefreshRate>, mut windows: Query<&mut Window>| {
        let wanted = present_mode(settings.picture.frame_cap, rate.0);
        windows.iter_mut().filter(|window| window.present_mode != wanted).for_each(|mut it| it.present_mode = wanted);
    });
}

/// Waiting for the display would hold frames to its rate, so a higher cap does without.
fn present_mode(cap: Option<u32>, refresh_rate: Option<f32>) -> PresentMode {
    // A display that is sold as 60 may have 59.94.
    let is_higher = cap.is_some_and(|cap| refresh_rate.is_none_or(|rate| cap as f32 > rate + 1.0));
    if is_higher { PresentMode::AutoNoVsync } else { PresentMode::Fifo }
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
    fn only_a_cap_above_the_displays_rate_stops_waiting_for_the_display() {
        let waits = [None, Some(30), Some(60), Some(90)].map(|cap| present_mode(cap, Some(59.94)) == PresentMode::Fifo);
        assert_eq!(waits, [true, true, true, false]);
    }

    #[test]
    fn a_quick_frame_waits_out_its_share_and_a_slow_or_uncapped_one_does_not_wait() {
        let (start, mut pace) = (Instant::now(), Pace::default());
        let frames = [(0, Some(40)), (5, Some(40)), (31, Some(40)), (200, Some(40)), (201, Some(40)), (226, None)];
        let waits = frames.map(|(ended, cap)| pace.wait(start + Duration::from_millis(ended), cap).as_millis());
        assert_eq!(waits, [0, 20, 19, 0, 24, 0]);
    }
}
