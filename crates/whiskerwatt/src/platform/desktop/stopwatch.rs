//! `--timings`: measures the start and the frames, and prints them as the window closes.

use std::time::{Duration, Instant};

use bevy::{prelude::*, window::ExitSystems};
use game::{Game, Loading, Preset};

use super::timing::{Timings, milliseconds};

/// Drawing runs a frame behind, and the first frame that it gets is still empty. This many after loading, the scene shows.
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

fn lap(loading: Res<Loading>, time: Res<Time<Real>>, mut frame: Local<u32>, mut stopwatch: ResMut<Stopwatch>) {
    if loading.is_under_way() {
        return;
    }
    *frame += 1;
    if *frame == FIRST_SHOWN {
        stopwatch.start_up = stopwatch.launched.elapsed();
    } else if *frame > FIRST_SHOWN + 1 {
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
        "frame_ms_most": frames.percentile_ms(100),
        "ticks": game.sim().tick(),
        "state_hash": game.sim().state_hash(),
    }));
}
