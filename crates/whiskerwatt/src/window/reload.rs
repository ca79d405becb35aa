//! Plays a level file afresh whenever it, or scenery that it names, is saved.

use std::{
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use game::{Game, Recorder};
use level::{Level, LevelName};
use sim::{Sim, Start};
use ui::Notice;

const LOOK_EVERY: Duration = Duration::from_millis(300);

pub fn install(app: &mut App, path: PathBuf, start: Start) {
    let stamps = stamps(&path, app.world().resource::<Game>().level());
    app.insert_resource(Watched { path, start, stamps });
    app.add_systems(PostUpdate, reload.run_if(on_real_timer(LOOK_EVERY)));
}

/// When each file was last changed, and its length.
type Stamps = Vec<Option<(SystemTime, u64)>>;

#[derive(Resource)]
struct Watched {
    path: PathBuf,
    start: Start,
    stamps: Stamps,
}

fn stamps(path: &Path, level: &Level) -> Stamps {
    let files = std::iter::once(path).chain(level.models.values().map(|model| model.path.as_path()));
    files.map(|file| file.metadata().ok().and_then(|about| Some((about.modified().ok()?, about.len())))).collect()
}

fn reload(
    mut watched: ResMut<Watched>,
    mut game: ResMut<Game>,
    recorder: Option<Res<Recorder>>,
    mut notices: MessageWriter<Notice>,
) {
    // A player who has left by an exit is in another level.
    if game.level().file != watched.path.display().to_string() {
        return;
    }
    let now = stamps(&watched.path, game.level());
    if std::mem::replace(&mut watched.stamps, now) == watched.stamps {
        return;
    }
    match LevelName::File(watched.path.clone()).load() {
        Ok(level) => {
            let scenery = stamps(&watched.path, &level).split_off(1);
            // The file's own stamp is from before it was read, so that a save meanwhile is noticed.
            watched.stamps.splice(1.., scenery);
            *game = Game::new(Sim::new(level, watched.start));
            // The play so far would not replay on the new level.
            recorder.iter().for_each(|recorder| recorder.lock().clear());
            notices.write(Notice::Passing(ui::wording("reloaded", &[("path", &watched.path.display())])));
        }
        Err(fault) => {
            crate::complain(&fault);
            notices.write(Notice::Standing(ui::wording("not_reloaded", &[("fault", &fault)])));
        }
    }
}
