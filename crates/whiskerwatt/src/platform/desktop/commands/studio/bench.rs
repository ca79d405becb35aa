//! `whiskerwatt bench`: draws fixed routes and the baseline as fast as it can, and prints the times as JSON.

use std::time::{Duration, Instant};

use anyhow::Result;
use serde_json::{Map, Value, json};
use sim::script::{Playback, PlaybackStep};

use super::{Studio, baseline, scenario::Scenario};
use crate::platform::desktop::{
    self, adapter,
    cli::{Bench, Options},
    timing::{Timings, milliseconds},
};

/// Every machine draws the same frames: those of a game that runs at 30 a second.
const TICKS_A_FRAME: u64 = 2;
/// They build the scene and compile its shaders.
const LOADING_FRAMES: usize = 3;

pub fn measure(bench: &Bench, options: &Options) -> Result<()> {
    let routes = Scenario::named("routes", &bench.routes)?;
    let adapter = adapter::find()?;
    let preset = options.preset.unwrap_or(adapter.suited_preset());
    let most_frames = bench.frames.map_or(usize::MAX, usize::from);

    let first = routes.last().expect("names only pick among the routes");
    let mut studio = Studio::new(first.begin(first.load_level()?)?, preset, options)?;
    studio.set_drawing(true);
    let mut figures = Map::new();
    for route in &routes {
        figures.insert(route.name.clone(), fly(&mut studio, route, most_frames)?);
    }
    drop(studio);
    desktop::say(json!({
        "software": adapter.is_software(),
        "preset": preset,
        "size": options.size,
        "baseline": of_frames(&baseline::draw(adapter, options.size, most_frames)),
        "routes": figures,
    }));
    Ok(())
}

fn fly(studio: &mut Studio, route: &Scenario, most_frames: usize) -> Result<Value> {
    let began = Instant::now();
    let sim = route.begin(route.load_level()?)?;
    let reading = began.elapsed();
    let began = Instant::now();
    studio.stage(sim);
    (0..LOADING_FRAMES).for_each(|_| studio.frame(0.0));
    let showing = began.elapsed();

    let script = route.script();
    let (mut playback, mut frames, mut ticks) = (Playback::new(&script), Timings::default(), Timings::default());
    let (mut ticking, mut memory) = (Duration::ZERO, vec![megabytes_in_use()]);
    while let Some(cue) = playback.next(studio.game().sim())?.filter(|_| frames.len() < most_frames) {
        match cue {
            PlaybackStep::StepEnded(step) => studio.end_step(step),
            PlaybackStep::Tick(command) => {
                let began = Instant::now();
                let events = studio.tick(&command);
                ticks.push(began.elapsed());
                studio.tell(events);
                if !studio.game().now().tick.is_multiple_of(TICKS_A_FRAME) {
                    ticking += began.elapsed();
                    continue;
                }
                studio.frame(sim::DT * TICKS_A_FRAME as f32);
                frames.push(began.elapsed() + std::mem::take(&mut ticking));
                memory.push(megabytes_in_use());
            }
        }
    }
    let mut figures = of_frames(&frames);
    figures["tick_ms_median"] = ticks.percentile_ms(50).into();
    figures["tick_ms_p99"] = ticks.percentile_ms(99).into();
    figures["level_load_ms"] = milliseconds(reading).into();
    figures["scene_load_ms"] = milliseconds(showing).into();
    figures["peak_memory_mb"] = memory.iter().max().copied().into();
    figures["memory_growth_mb"] = (memory[memory.len() - 1] - memory[memory.len() / 2]).into();
    Ok(figures)
}

fn megabytes_in_use() -> i64 {
    memory_stats::memory_stats().map_or(0, |now| now.physical_mem as i64 / 1_000_000)
}

fn of_frames(frames: &Timings) -> Value {
    json!({
        "frames": frames.len(),
        "frame_ms_median": frames.percentile_ms(50),
        "frame_ms_p99": frames.percentile_ms(99),
        "frame_ms_most": frames.percentile_ms(100),
    })
}
