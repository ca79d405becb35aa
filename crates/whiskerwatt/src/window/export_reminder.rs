//! Where the system may clear the player's files, reminds them now and then to export their cat.

use std::path::PathBuf;

use bevy::{prelude::*, tasks::IoTaskPool};
use game::{Game, Screen, names::notices};
use level::{TICK_RATE, limits::TEXT_BYTES};
use ui::{Notice, wording};

use crate::{
    platform::{files, unix_seconds},
    store::Folders,
};

/// A cat that has been played for less than this many ticks is not worth a reminder.
const WORTH_KEEPING: u64 = 15 * 60 * TICK_RATE as u64;
/// The least seconds from an export or a reminder to the next reminder.
const BETWEEN_REMINDERS: u64 = 24 * 3_600;

pub fn install(app: &mut App, folders: &Folders) {
    app.insert_resource(ExportReminder { bookmark: folders.saves.join(".reminded") });
    app.insert_resource(StorageMayVanish(files::MAY_VANISH)).add_systems(OnEnter(Screen::Paused), remind);
}

/// Whether the system may clear the player's files without being asked to.
#[derive(Resource)]
pub struct StorageMayVanish(pub bool);

#[derive(Resource)]
pub struct ExportReminder {
    /// It holds the time of the last export or reminder.
    bookmark: PathBuf,
}

impl ExportReminder {
    /// If that fails, the next reminder only comes sooner.
    pub fn put_off(&self) {
        let _ = files::write(&self.bookmark, unix_seconds().to_string().as_bytes());
        IoTaskPool::get().spawn(files::flush()).detach();
    }

    fn is_due(&self) -> bool {
        let last_time = files::read_text(&self.bookmark, TEXT_BYTES).ok().and_then(|it| it.text().parse::<u64>().ok());
        last_time.is_none_or(|last| unix_seconds().abs_diff(last) >= BETWEEN_REMINDERS)
    }
}

fn remind(
    (game, may_vanish): (Res<Game>, Res<StorageMayVanish>),
    reminder: Res<ExportReminder>,
    mut notices: MessageWriter<Notice>,
) {
    if may_vanish.0 && game.sim().ticks_played() >= WORTH_KEEPING && reminder.is_due() {
        let name = game.sim().progress().cat_name();
        notices.write(Notice::Passing(wording(notices::EXPORT_REMINDER, &[("name", &name)])));
        reminder.put_off();
    }
}
