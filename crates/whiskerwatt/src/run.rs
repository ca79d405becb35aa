//! `whiskerwatt run`: plays a script with no window.

use std::{fs::File, io::BufWriter, sync::Arc, time::Instant};

use anyhow::{Context, Result};
use level::Script;
use sim::{Command, Cue, Playback, Sim, Start, Timed, Trace};

use crate::{
    cli::{Options, Run},
    studio::Shots,
    timing::Timings,
};

pub fn run(run: &Run, options: &Options) -> Result<()> {
    let (script, level) = Script::load(&run.script)?;
    let start = Start { seed: run.seed.unwrap_or(script.seed), new_game: script.new_game };
    let level = Arc::new(level);
    let mut sim = Sim::new(level.clone(), start);
    let mut shots =
        run.shots.as_ref().map(|folder| Shots::new(Sim::new(level, start), &script, folder, options)).transpose()?;

    let cannot_trace = || format!("{}: cannot be written", run.trace.as_deref().unwrap_or(&run.script).display());
    let begin_trace = |path| Trace::begin(BufWriter::new(File::create(path)?), run.every, &sim);
    let mut trace = run.trace.as_ref().map(begin_trace).transpose().with_context(cannot_trace)?;

    let mut ticks = Timings::default();
    let mut playback = Playback::new(&script);
    let outcome = loop {
        match playback.next(&sim) {
            Ok(Some(Cue::Tick(command))) => {
                let events = timed_step(&mut sim, &command, &mut ticks);
                trace.iter_mut().try_for_each(|trace| trace.note(&sim, &events)).with_context(cannot_trace)?;
                shots.iter_mut().for_each(|shots| shots.tick(&command, &playback));
            }
            Ok(Some(Cue::StepEnded(step))) => shots.iter_mut().try_for_each(|shots| shots.end_step(step))?,
            Ok(None) => break Ok(()),
            Err(unmet) => break Err(unmet),
        }
    };
    // The trace of a run that fails is the one that is wanted most.
    trace.map(|trace| trace.finish(&sim)).transpose().with_context(cannot_trace)?;
    outcome?;

    crate::say(serde_json::json!({
        "ticks": sim.tick(),
        "tick_ms_mean": ticks.mean_ms(),
        "tick_ms_p99": ticks.percentile_ms(99),
        "won": sim.progress().won,
        "state_hash": sim.state_hash(),
    }));
    Ok(())
}

/// A tick that loads another level is not counted.
fn timed_step(sim: &mut Sim, command: &Command, ticks: &mut Timings) -> Vec<Timed> {
    let (level, began) = (sim.level().clone(), Instant::now());
    let events = sim.step(command);
    if Arc::ptr_eq(&level, sim.level()) {
        ticks.push(began.elapsed());
    }
    events
}
