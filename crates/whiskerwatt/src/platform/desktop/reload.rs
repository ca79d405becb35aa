//! Takes up files as they are saved: a level file and all that it reads, and the `content/` folder of a checkout.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use game::{ContentReloaded, Game, Loading, Recorder, names::notices};
use level::{Level, LevelName, content};
use sim::{Sim, Start};
use ui::Notice;

use crate::window::Autosaver;

const LOOK_EVERY: Duration = Duration::from_millis(300);

/// Plays a level file afresh whenever it, or any file that it reads, is saved.
pub fn watch_level(app: &mut App, path: PathBuf, start: Start) {
    let stamps = stamps(&path, app.world().resource::<Game>().level());
    app.insert_resource(WatchedLevel { path, start, stamps });
    app.add_systems(PostUpdate, reload_level.run_if(on_real_timer(LOOK_EVERY)).run_if(is_settled));
}

/// A level that is on its way belongs to the game that a reload would replace.
fn is_settled(loading: Res<Loading>) -> bool {
    !loading.is_under_way()
}

/// When a file was last changed, and its length.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(file: &Path) -> Stamp {
    let about = file.metadata().ok()?;
    Some((about.modified().ok()?, about.len()))
}

#[derive(Resource)]
struct WatchedLevel {
    path: PathBuf,
    start: Start,
    stamps: Vec<Stamp>,
}

fn stamps(path: &Path, level: &Level) -> Vec<Stamp> {
    let others = level.files.iter().map(|name| stamp(&path.with_file_name(name)));
    std::iter::once(stamp(path)).chain(others).collect()
}

fn reload_level(
    mut watched: ResMut<WatchedLevel>,
    mut game: ResMut<Game>,
    recorder: Option<Res<Recorder>>,
    mut notices: MessageWriter<Notice>,
) {
    // A player who has left by an exit is in another level.
    if game.level().built_in.is_some() {
        return;
    }
    let now = stamps(&watched.path, game.level());
    if std::mem::replace(&mut watched.stamps, now) == watched.stamps {
        return;
    }
    match sim::load_to_play(&LevelName::File(watched.path.clone())) {
        Ok(level) => {
            let others = stamps(&watched.path, &level).split_off(1);
            // The file's own stamp is from before it was read, so that a save meanwhile is noticed.
            watched.stamps.splice(1.., others);
            *game = Game::new(Sim::new(level, watched.start));
            // The play so far would not replay on the new level.
            recorder.iter().for_each(|recorder| recorder.lock().clear());
            notices.write(Notice::Passing(ui::wording(notices::RELOADED, &[("path", &watched.path.display())])));
        }
        Err(fault) => _ = notices.write(refusal(&fault)),
    }
}

fn refusal(fault: &dyn Display) -> Notice {
    super::complain(fault);
    Notice::Standing(ui::wording(notices::NOT_RELOADED, &[("fault", fault)]))
}

/// Plays on with the files in `folder` as the content, whenever they differ from it. `start` is for a level from a file.
pub fn watch_content(app: &mut App, folder: PathBuf, start: Start) {
    app.insert_resource(WatchedContent { folder, start, stamps: Vec::new(), has_a_fault: false });
    app.add_systems(PostUpdate, reload_content.run_if(on_real_timer(LOOK_EVERY)).run_if(is_settled));
}

#[derive(Resource)]
struct WatchedContent {
    folder: PathBuf,
    start: Start,
    /// Empty at first, so that edits since the build are taken up too.
    stamps: Vec<(Stamp, PathBuf)>,
    has_a_fault: bool,
}

fn reload_content(
    mut watched: ResMut<WatchedContent>,
    (mut game, mut saver): (ResMut<Game>, ResMut<Autosaver>),
    level_file: Option<Res<WatchedLevel>>,
    mut reloads: MessageWriter<ContentReloaded>,
    mut notices: MessageWriter<Notice>,
) {
    notices.write_batch(content::take_late_faults().iter().map(|fault| refusal(fault)));
    let files = content::files_under(&watched.folder).unwrap_or_default();
    let now = files.into_iter().map(|file| (stamp(&file), file)).collect();
    if std::mem::replace(&mut watched.stamps, now) == watched.stamps {
        return;
    }
    let save = game.sim().save();
    let outcome = content::reload(&watched.folder, |changed| {
        // Only the level that is being played would show its faults otherwise.
        let mut levels = changed.iter().filter_map(|path| path.strip_prefix("levels/")?.strip_suffix(".toml"));
        levels.try_for_each(|name| Level::built_in(name).map(drop))?;
        Ok(Game::new(match (&save, &game.level().built_in) {
            (Some(save), _) => Sim::load(save)?,
            // Of a built-in level, only the opening cannot be saved.
            (None, Some(name)) => Sim::new(Level::built_in(name)?, Start { new_game: true, ..watched.start }),
            (None, None) if let Some(file) = &level_file => {
                Sim::new(LevelName::File(file.path.clone()).load()?, watched.start)
            }
            // The editor's level, or a pack's.
            (None, None) => Sim::new(game.level().clone(), watched.start),
        }))
    });
    let had_a_fault = std::mem::replace(&mut watched.has_a_fault, outcome.is_err());
    match outcome {
        Ok(Some(restarted)) => {
            *game = restarted;
            saver.restart();
            reloads.write(ContentReloaded);
        }
        // A fault that was undone leaves nothing to reload, but its notice must go.
        Ok(None) if had_a_fault => {}
        Ok(None) => return,
        Err(fault) => {
            notices.write(refusal(&fault));
            return;
        }
    }
    notices.write(Notice::Passing(ui::wording(notices::RELOADED, &[("path", &"content/")])));
}
