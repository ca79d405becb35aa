//! `whiskerwatt run`: plays a script with no window.

use std::{fs::File, io::BufWriter, path::Path, sync::Arc, time::Instant};

use anyhow::{Context, Result, ensure};
use level::FileError;
use sim::{
    Identity, PlayerInput, Save, Sim, TimedEvent,
    script::{Origin, Playback, PlaybackStep, Script, Trace},
};

use super::studio::Shots;
use crate::platform::desktop::{
    self,
    cli::{Options, Run},
    files,
    timing::Timings,
};

pub fn run(run: &Run, options: &Options) -> Result<()> {
    let mut script = Script::read(&run.script)?;
    script.seed = run.seed.unwrap_or(script.seed);
    let mut sim = Sim::for_script(&script)?;
    check_outputs(run, &script)?;
    let begin_shots = |folder| Shots::new(Sim::for_script(&script)?, &script, folder, options);
    let mut shots = run.shots.as_deref().map(begin_shots).transpose()?;

    let cannot_trace = || format!("{}: cannot be written", run.trace.as_deref().unwrap_or(&run.script).display());
    let begin_trace = |path| Trace::begin(BufWriter::new(File::create(path)?), run.every, &sim);
    let mut trace = run.trace.as_ref().map(begin_trace).transpose().with_context(cannot_trace)?;

    let mut ticks = Timings::default();
    let mut playback = Playback::new(&script);
    let outcome = loop {
        match playback.next(&sim) {
            Ok(Some(PlaybackStep::Tick(command))) => {
                let events = timed_step(&mut sim, &command, &mut ticks);
                trace.iter_mut().try_for_each(|trace| trace.note(&sim, &events)).with_context(cannot_trace)?;
                shots.iter_mut().for_each(|shots| shots.tick(&command, &playback));
            }
            Ok(Some(PlaybackStep::StepEnded(step))) => shots.iter_mut().try_for_each(|shots| shots.end_step(step))?,
            Ok(None) => break Ok(()),
            Err(unmet) => break Err(unmet),
        }
    };
    // The trace of a run that fails is the one that is wanted most.
    trace.map(|trace| trace.finish(&sim)).transpose().with_context(cannot_trace)?;
    outcome?;
    run.save.iter().try_for_each(|path| write_save(&sim, &script, path))?;

    desktop::say(serde_json::json!({
        "ticks": sim.tick(),
        "tick_ms_mean": ticks.mean_ms(),
        "tick_ms_p99": ticks.percentile_ms(99),
        "won": sim.progress().won,
        "state_hash": sim.state_hash(),
    }));
    Ok(())
}

/// Fails before the run, rather than after it, if a file would be written over that should not be.
fn check_outputs(run: &Run, script: &Script) -> Result<()> {
    if let Origin::Save(from) = &script.origin {
        for output in run.save.iter().chain(&run.trace) {
            let is_from = output.canonicalize().is_ok_and(|output| from.canonicalize().is_ok_and(|it| it == output));
            ensure!(!is_from, "{}: is the save that the script begins from, which is never written", output.display());
        }
    }
    if let Some(path) = run.save.as_ref().filter(|path| path.metadata().is_ok_and(|about| about.len() > 0)) {
        ensure!(
            Save::read(path).is_ok(),
            "{}: is there already and is no save, so it will not be replaced",
            path.display()
        );
    }
    Ok(())
}

/// The run counts as a sitting whose id is its hash, so that equal runs write equal files.
fn write_save(sim: &Sim, script: &Script, path: &Path) -> Result<()> {
    let nothing = || format!("{}: there is nothing to save in a level from a file, or in the opening", path.display());
    let mut save = sim.save().with_context(nothing)?;
    let began_as = match &script.origin {
        Origin::Save(from) => Save::read(from).map_err(FileError::from)?.identity,
        Origin::Level(_) => Identity::default(),
    };
    save.identity = began_as.continued(&sim.state_hash(), save.ticks_played);
    files::write(path, save.to_json().as_bytes()).with_context(|| format!("{}: cannot be written", path.display()))
}

/// A tick that loads another level is not counted.
fn timed_step(sim: &mut Sim, command: &PlayerInput, ticks: &mut Timings) -> Vec<TimedEvent> {
    let (level, began) = (sim.level().clone(), Instant::now());
    let events = sim.step(command);
    if Arc::ptr_eq(&level, sim.level()) {
        ticks.push(began.elapsed());
    }
    events
}
