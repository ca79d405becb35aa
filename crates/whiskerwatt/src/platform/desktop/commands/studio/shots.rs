//! `run --shots`. The view gets a simulation of its own, and cannot disturb the one that is measured.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use game::Preset;
use sim::{
    PlayerInput, Sim,
    script::{Playback, Script, Step},
};

use super::Studio;
use crate::platform::desktop::cli::Options;

/// The view runs for this many ticks before a shot, so that poses, effects and messages are as a player would see them.
const RUN_UP: u64 = 400;

pub struct Shots {
    studio: Studio,
    folder: PathBuf,
}

impl Shots {
    pub fn new(sim: Sim, script: &Script, folder: &Path, options: &Options) -> Result<Self> {
        let studio = Studio::new(sim, options.preset.unwrap_or(Preset::High), options)?;
        fs::create_dir_all(folder)
            .with_context(|| format!("{}: cannot hold the shots of {}", folder.display(), script.file))?;
        Ok(Self { studio, folder: folder.to_owned() })
    }

    pub fn tick(&mut self, command: &PlayerInput, playback: &Playback) {
        let events = self.studio.tick(command);
        if is_shot_near(playback) {
            self.studio.tell(events);
            self.studio.frame(sim::DT);
        }
    }

    pub fn end_step(&mut self, step: &Step) -> Result<()> {
        self.studio.end_step(step);
        let Some(name) = &step.shot else { return Ok(()) };
        step.page.into_iter().for_each(|page| self.studio.open_book(page));
        let picture = self.studio.capture()?;
        if step.page.is_some() {
            self.studio.open(game::Screen::Playing);
        }
        let path = self.folder.join(format!("{name}.png"));
        picture.save(&path).with_context(|| format!("{}: cannot be written", path.display()))
    }
}

/// Whether a shot may come within the run-up. A step that waits for something may end at any tick.
fn is_shot_near(playback: &Playback) -> bool {
    let mut ticks = 0;
    for step in playback.steps_left() {
        ticks += if step.is_open_ended() { RUN_UP / 8 } else { step.duration_ticks() };
        if ticks > RUN_UP + playback.ticks_in_step() {
            return false;
        }
        if step.shot.is_some() {
            return true;
        }
    }
    false
}
