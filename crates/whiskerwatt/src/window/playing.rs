//! Begins and leaves games, and rearranges the slots, as the menus ask.

use std::{
    path::PathBuf,
    time::{Duration, SystemTime},
};

use bevy::{ecs::system::SystemParam, prelude::*, window::WindowCloseRequested};
use game::{ContentReloaded, Game, Posing, Screen, controls::HasFocus, input::InputState, names::notices};
use level::{FileError, Level};
use sim::{Choice, Sim, Start, valley::Life};
use ui::{Notice, Request, SaveSlot, Saves, wording};

use super::{
    FIRST_LEVEL,
    autosave::{self, Autosaver},
    save_list::read_slots,
    trouble,
};
use crate::store::{SaveStore, StoreError, unix_seconds};

/// For this long after a warning that leaving will lose something, the player may leave all the same.
const WARNING_LASTS: Duration = Duration::from_secs(30);

/// For a level that was opened from the command line, in which nothing is saved.
pub fn install(app: &mut App, sim: Sim) {
    app.insert_resource(Game::new(sim)).init_resource::<Launcher>().add_plugins(autosave::plugin);
    let forget_level = |mut launcher: ResMut<Launcher>| launcher.first_level = None;
    app.add_systems(First, forget_level.run_if(on_message::<ContentReloaded>));
    app.add_systems(PostUpdate, (quit_on_close, handle_requests, reread_slots).chain());
}

/// Reads the saves, and tells of any bad one, and of the log of a crash.
pub fn install_on_title(app: &mut App, first_level: Level, store: SaveStore, crash_log: Option<PathBuf>) {
    let (saves, faults) = read_slots(&store);
    let crash = crash_log.map(|log| wording(notices::CRASHED, &[("path", &log.display())]));
    let news: Vec<_> = crash.into_iter().chain(faults).collect();
    if !news.is_empty() {
        app.world_mut().write_message(trouble(news.join("\n")));
    }
    install(app, title_scene(first_level.clone(), &saves));
    app.insert_resource(Launcher { store: Some(store), first_level: Some(first_level), warned_at: None });
    app.insert_resource(saves).insert_resource(Posing(true));
}

#[derive(Resource, Default)]
struct Launcher {
    store: Option<SaveStore>,
    /// Kept, because it is slow to load.
    first_level: Option<Level>,
    /// When the player was told that leaving will lose something.
    warned_at: Option<Duration>,
}

impl Launcher {
    /// Each game gets a copy, which is how the view knows to build its scene afresh.
    fn level(&self, name: &str) -> Result<Level, FileError> {
        let kept = self.first_level.as_ref().filter(|_| name == FIRST_LEVEL);
        kept.cloned().map_or_else(|| Level::built_in(name), Ok)
    }
}

/// Behind the title, the cat that was played last sits in the glade.
fn title_scene(first_level: Level, saves: &Saves) -> Sim {
    let Some(SaveSlot::Kept(states)) = saves.latest.map(|latest| &saves.slots[latest]) else {
        return Sim::new(first_level, Start::default());
    };
    let mut save = states[0].save.clone().moved_to(FIRST_LEVEL);
    // It is always a fine morning there, and nobody is about.
    save.set(Some(Life::default()));
    Sim::load_in(first_level, &save)
}

#[derive(SystemParam)]
struct Games<'w> {
    launcher: ResMut<'w, Launcher>,
    saver: ResMut<'w, Autosaver>,
    saves: ResMut<'w, Saves>,
    game: ResMut<'w, Game>,
    posing: ResMut<'w, Posing>,
    screen: ResMut<'w, NextState<Screen>>,
    time: Res<'w, Time<Real>>,
    notices: MessageWriter<'w, Notice>,
}

impl Games<'_> {
    fn tell(&mut self, text: String) {
        self.notices.write(trouble(text));
    }

    fn show_title(&mut self) -> Result {
        self.saver.begin(None);
        let news;
        (*self.saves, news) = self.launcher.store.as_ref().map(read_slots).unwrap_or_default();
        if !news.is_empty() {
            self.tell(news.join("\n"));
        }
        let sim = title_scene(self.launcher.level(FIRST_LEVEL)?, &self.saves);
        (*self.game, self.posing.0) = (Game::new(sim), true);
        Ok(())
    }

    /// Plays on from a slot's save, or else begins afresh in that slot or in a free one. False if it cannot be played.
    fn play(&mut self, index: Option<usize>, with_opening: bool) -> Result<bool> {
        // The slot is read again, since another copy of the game may have used it since the title was shown.
        let opened = self.launcher.store.as_ref().map(|store| match index {
            Some(index) => store.open(index),
            None => store.open_free().map(|slot| (slot, default())),
        });
        let (slot, contents) = match opened {
            Some(Ok((slot, contents))) => (Some(slot), contents),
            Some(Err(StoreError::InUse)) => return Ok(self.refuse(wording(notices::IN_USE, &[]))),
            Some(Err(_)) => {
                self.tell(wording(notices::NO_FREE_SLOT, &[]));
                default()
            }
            None => default(),
        };
        let sim = match (contents.newest(), contents.faults.first()) {
            (Some(newest), _) => Sim::load_in(self.launcher.level(&newest.save.level)?, &newest.save),
            (None, Some(fault)) => {
                return Ok(self.refuse(wording(notices::SLOT_UNPLAYABLE, &[("cause", &fault.cause)])));
            }
            (None, None) => Sim::new(self.launcher.level(FIRST_LEVEL)?, Start { seed: 0, new_game: with_opening }),
        };
        if index.is_none() {
            self.tell_of_other_copies(slot.as_ref().map(|slot| slot.folder()));
        }
        self.saver.begin(slot);
        (*self.game, self.posing.0, self.launcher.warned_at) = (Game::new(sim), false, None);
        self.screen.set(Screen::Playing);
        Ok(true)
    }

    fn refuse(&mut self, why: String) -> bool {
        self.tell(why);
        false
    }

    fn tell_of_other_copies(&mut self, own_slot: Option<&std::path::Path>) {
        let Some(store) = self.launcher.store.clone() else { return };
        for index in (0..SaveStore::SLOTS).filter(|it| Some(&*store.folder(*it)) != own_slot && store.is_in_use(*it)) {
            self.tell(wording(notices::SLOT_IN_USE, &[("slot", &(index + 1))]));
        }
    }

    /// Changes the slots from the title, and shows what came of that.
    fn rearrange(&mut self, change: impl FnOnce(&SaveStore) -> Result<(), StoreError>) -> Result {
        let Some(store) = self.launcher.store.clone() else { return Ok(()) };
        match change(&store) {
            Ok(()) => {}
            Err(StoreError::InUse) => self.tell(wording(notices::IN_USE, &[])),
            Err(StoreError::NoFreeSlot) => self.tell(wording(notices::NO_SLOT_TO_GIVE, &[])),
            Err(StoreError::Disk(cause)) => {
                self.tell(wording(notices::NOT_CHANGED, &[("path", &store.0.display()), ("cause", &cause)]));
            }
        }
        self.show_title()
    }

    /// After a failed save, the player must ask twice.
    fn may_leave(&mut self) -> bool {
        let Err(unsaved) = self.saver.save_now(&self.game) else { return true };
        let now = self.time.elapsed();
        if self.launcher.warned_at.replace(now).is_some_and(|warned_at| now - warned_at < WARNING_LASTS) {
            return true;
        }
        self.tell(unsaved.notice());
        self.refuse(wording(notices::LEAVE_UNSAVED, &[]))
    }
}

fn quit_on_close(mut closes: MessageReader<WindowCloseRequested>, mut requests: MessageWriter<Request>) {
    // An impatient double click is one wish, made before any warning could be read.
    requests.write_batch(closes.read().last().map(|_| Request::Quit));
}

/// Another copy of the game, or the player's own hand, may have changed the slots meanwhile.
fn reread_slots(
    (screen, focus, posing): (Res<State<Screen>>, Res<HasFocus>, Res<Posing>),
    launcher: Res<Launcher>,
    mut saves: ResMut<Saves>,
) {
    let is_time = focus.is_changed() && focus.0 || screen.is_changed() && **screen == Screen::Saves;
    if let Some(store) = launcher.store.as_ref().filter(|_| is_time && posing.0) {
        let (found, _) = read_slots(store);
        // A page that is built again would lose the click that brought the focus back.
        if (&found.slots, &found.lost) != (&saves.slots, &saves.lost) {
            saves.set_changed();
        }
        *saves.bypass_change_detection() = found;
    }
}

fn handle_requests(
    mut requests: MessageReader<Request>,
    mut games: Games,
    mut input: ResMut<InputState>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    for request in requests.read() {
        match request {
            Request::Choose(choice) => {
                let begins_a_game = matches!(choice, Choice::Chapter(_) | Choice::Resume(_)) && games.posing.0;
                if begins_a_game && !games.play(games.saves.latest, false)? {
                    games.screen.set(Screen::Title);
                } else {
                    input.choice = Some(choice.clone());
                }
            }
            Request::NewGame => _ = games.play(None, true)?,
            Request::Play(slot) => _ = games.play(Some(*slot), true)?,
            Request::Erase(slot) => games.rearrange(|store| store.erase(*slot))?,
            Request::GoBack(slot, file) => {
                games.rearrange(|store| store.go_back(*slot, file, unix_seconds(SystemTime::now())))?;
            }
            Request::BringBack(file) => games.rearrange(|store| store.bring_back(file))?,
            Request::Title if games.may_leave() => {
                games.show_title()?;
                games.screen.set(Screen::Title);
            }
            Request::Quit if games.may_leave() => _ = exit.write(AppExit::Success),
            _ => {}
        }
    }
    Ok(())
}
