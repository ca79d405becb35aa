//! Saves when the system, rather than the player, ends the game.

#[cfg(windows)]
mod logoff;

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use anyhow::Result;
use bevy::prelude::*;

use crate::store::Autosave;

/// What a shell expects of a program that a signal has ended.
const INTERRUPTED: u8 = 130;
/// A logout sends two signals at once. One that comes this much later is from a player whose game has hung.
const PATIENCE: Duration = Duration::from_secs(3);

/// Ctrl-C or a logout saves at once, since the display may go in the next instant, and then closes the window.
pub fn install(app: &mut App, autosave: Autosave) -> Result<()> {
    let save = move || autosave.write_in_haste();
    #[cfg(windows)]
    logoff::before(save.clone());

    let is_signalled = Arc::new(AtomicBool::new(false));
    let (flag, mut first) = (is_signalled.clone(), None);
    ctrlc::set_handler(move || {
        let has_waited = first.is_some_and(|first: Instant| first.elapsed() > PATIENCE);
        save();
        if has_waited {
            std::process::exit(INTERRUPTED.into());
        }
        first.get_or_insert_with(Instant::now);
        flag.store(true, Ordering::Relaxed);
    })?;
    app.add_systems(Update, move |mut exit: MessageWriter<AppExit>| {
        exit.write_batch(is_signalled.load(Ordering::Relaxed).then(|| AppExit::from_code(INTERRUPTED)));
    });
    Ok(())
}
