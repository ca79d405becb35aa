//! `--timings`: measures the start and the frames, and prints them as the window closes.

use std::time::{Duration, Instant};

use bevy::{diagnostic::FrameCount, prelude::*, window::ExitSystems};
use game::{Game, Preset};

use super::timing::{Timings, milliseconds};

/// Drawing runs a frame behind, and the first frame that it gets is still empty. By this one the scene is on screen.
const FIRST_SHOWN: u32 = 4;

pub fn install(app: &mut App, launched: Instant) {
    app.insert_resource(Stopwatch { launched, start_up: Duration::ZERO, frames: Timings::default() });
    app.add_systems(Last, (lap, report.run_if(on_message::<AppExit>)).chain().after(ExitSystems));
}

#[derive(Resource)]
struct Stopwatch {
    launched: Instant,
    start_up: Duration,
    frames: Timings,
}

fn lap(frame: Res<FrameCount>, time: Res<Time<Real>>, mut stopwatch: ResMut<Stopwatch>) {
    if frame.0 == FIRST_SHOWN {
        stopwatch.start_up = stopwatch.launched.elapsed();
    } else if frame.0 > FIRST_SHOWN + 1 {
        stopwatch.frames.push(time.delta());
    }
}

fn report(stopwatch: Res<Stopwatch>, preset: Res<Preset>, game: Res<Game>) {
    let frames = &stopwatch.frames;
    super::say(serde_json::json!({
        "preset": *preset,
        "start_ms": milliseconds(stopwatch.start_up),
        "frames": frames.len(),
        "frames_a_second": 1e3 / frames.mean_ms(),
        "frame_ms_median": frames.percentile_ms(50),
        "frame_ms_p99": frames.percentile_ms(99),
        "ticks": game.sim().tick(),
        "state_hash": game.sim().state_hash(),
    }));
}
