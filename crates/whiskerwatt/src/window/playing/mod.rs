//! Begins and leaves games, as the menus ask.

mod first_scene;
mod slots;

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*, window::WindowCloseRequested};
pub(crate) use first_scene::FirstScene;
use first_scene::{latest_cat, title_scene};
use game::{Background, Game, Job, KeptValley, Loading, OnTitle, Screen, input::InputState, names::notices};
use level::{FileError, Level};
use sim::{Choice, Sim, Start};
use slots::Opened;
use ui::{Notice, Request, Saves, wording};

use super::{
    FIRST_LEVEL,
    autosave::{self, Autosaver},
    file_tasks::FileTasks,
    trouble,
};
use crate::{
    platform::unix_seconds,
    store::{OpenSlot, SaveStore, StoreError, Unsaved},
};

/// For this long after a warning that leaving will lose something, the player may leave all the same.
const WARNING_LASTS: Duration = Duration::from_secs(30);

fn install(app: &mut App, sim: Sim, store: Option<SaveStore>) {
    app.insert_resource(Game::new(sim)).insert_resource(Launcher { store, ..default() });
    app.init_resource::<FileTasks<Outcome>>().add_plugins(autosave::plugin);
    app.add_systems(PostUpdate, (quit_on_close, slots::reread, handle_requests).chain().in_set(HandleRequests));
}

#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct HandleRequests;

#[derive(Resource, Default)]
struct Launcher {
    store: Option<SaveStore>,
    /// The rules of a game that is being begun, or of the title.
    loading: Option<Job<Loaded>>,
    /// When the player was told that leaving will lose something.
    warned_at: Option<Duration>,
    /// Whether a game is being begun or left. A second click meanwhile asks for nothing more.
    is_switching: bool,
}

struct Loaded {
    sim: Result<Sim, FileError>,
    /// `None` for the title.
    begun: Option<Begun>,
}

struct Begun {
    slot: Option<OpenSlot>,
    /// The one to go to at once.
    chapter: Option<Choice>,
}

/// What has come of some work on the slots.
enum Outcome {
    /// With the chapter to go to at once, if there is one.
    Opened(Result<Opened, StoreError>, Option<Box<Choice>>),
    /// The game was saved, or not, before it is left.
    Saved(Result<bool, Unsaved>, Leave),
    /// With what the player should hear of that.
    Rearranged(Result<Option<String>, StoreError>),
    /// The slots and their news, for a title that is shown afresh.
    Listed(Saves, Vec<String>),
    /// `None` if the slots cannot be read just now. They then stay listed as they were.
    Reread(Option<Saves>),
}

#[derive(Clone, Copy)]
enum Leave {
    /// With the page to open.
    ForTitle(Screen),
    ForGood,
}

#[derive(SystemParam)]
struct Games<'w> {
    launcher: ResMut<'w, Launcher>,
    tasks: ResMut<'w, FileTasks<Outcome>>,
    saver: ResMut<'w, Autosaver>,
    saves: ResMut<'w, Saves>,
    game: ResMut<'w, Game>,
    background: Res<'w, Background>,
    valley: Res<'w, KeptValley>,
    loading: ResMut<'w, Loading>,
    input: ResMut<'w, InputState>,
    on_title: ResMut<'w, OnTitle>,
    screen: ResMut<'w, NextState<Screen>>,
    time: Res<'w, Time<Real>>,
    notices: MessageWriter<'w, Notice>,
    exit: MessageWriter<'w, AppExit>,
}

impl Games<'_> {
    fn tell(&mut self, text: String) {
        self.notices.write(trouble(text));
    }

    fn start(&mut self, request: &Request) {
        match request.clone() {
            // The game that is on its way would take the title's place again.
            Request::Title | Request::TitleAt(_) if self.loading.rules => {}
            Request::Choose(choice @ (Choice::Chapter(_) | Choice::Resume(_))) if self.on_title.0 => {
                self.open(self.saves.latest, Some(choice));
            }
            Request::Choose(choice) => self.input.choice = Some(choice),
            Request::NewGame => self.open(None, None),
            Request::Play(slot) => self.open(Some(slot), None),
            Request::Erase(slot) => self.rearrange(move |store| store.erase(slot).map(|()| None)),
            Request::GoBack(slot, file) => {
                self.rearrange(move |store| store.go_back(slot, &file, unix_seconds()).map(|()| None));
            }
            Request::BringBack(file) => self.rearrange(move |store| store.bring_back(&file).map(|()| None)),
            Request::TakeIn(save) => self.rearrange(move |store| slots::import(store, &save)),
            Request::Title => self.save_before(Leave::ForTitle(Screen::Title)),
            Request::TitleAt(page) => self.save_before(Leave::ForTitle(page)),
            Request::Quit => self.save_before(Leave::ForGood),
            _ => {}
        }
    }

    fn save_before(&mut self, leave: Leave) {
        // The window can always be closed.
        if !std::mem::replace(&mut self.launcher.is_switching, true) || matches!(leave, Leave::ForGood) {
            let saving = self.saver.save_now(&self.game);
            self.tasks.start(async move { Outcome::Saved(saving.await, leave) });
        }
    }

    fn finish(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Opened(Ok(opened), chapter) => self.play(opened, chapter.map(|choice| *choice)),
            Outcome::Opened(Err(error), chapter) => self.refuse(self.explain(error), chapter.is_some()),
            Outcome::Saved(saved, leave) => match (self.may_leave(saved), leave) {
                (false, _) => self.launcher.is_switching = false,
                (true, Leave::ForGood) => _ = self.exit.write(AppExit::Success),
                (true, Leave::ForTitle(page)) => {
                    self.saver.begin(None);
                    self.screen.set(page);
                    self.on_title.0 = true;
                    self.list_slots();
                }
            },
            Outcome::Rearranged(news) => {
                let news = news.unwrap_or_else(|error| Some(self.explain(error)));
                self.notices.write_batch(news.map(Notice::Passing));
                self.list_slots();
            }
            // A game may have begun since the slots were asked for.
            Outcome::Listed(..) if !self.on_title.0 || self.loading.rules => {}
            Outcome::Listed(saves, news) => {
                self.notices.write_batch((!news.is_empty()).then(|| trouble(news.join("\n"))));
                if self.launcher.is_switching || latest_cat(&saves) != latest_cat(&self.saves) {
                    let cat = latest_cat(&saves).cloned();
                    self.load(FIRST_LEVEL.into(), None, |level| title_scene(level, cat));
                }
                *self.saves = saves;
            }
            Outcome::Reread(None) => {}
            Outcome::Reread(Some(found)) => {
                // A page that is built again would lose the click that brought the focus back.
                if (&found.slots, &found.lost) != (&self.saves.slots, &self.saves.lost) {
                    self.saves.set_changed();
                }
                *self.saves.bypass_change_detection() = found;
            }
        }
    }

    /// Plays on from a slot's save, or else begins afresh there.
    fn play(&mut self, Opened { slot, contents, news }: Opened, chapter: Option<Choice>) {
        let (save, start) =
            (contents.newest().map(|it| it.save.clone()), Start { seed: 0, new_game: chapter.is_none() });
        if let (None, Some(fault)) = (&save, contents.faults.first()) {
            return self.refuse(wording(notices::SLOT_UNPLAYABLE, &[("cause", &fault.cause)]), chapter.is_some());
        }
        self.notices.write_batch(news.into_iter().map(trouble));
        let is_returning = save.as_ref().is_some_and(|save| save.is_migrated);
        self.notices.write_batch(is_returning.then(|| Notice::Passing(wording(notices::WELCOME_BACK, &[]))));
        let level = save.as_ref().map_or(FIRST_LEVEL, |save| &save.level).to_owned();
        self.load(level, Some(Begun { slot, chapter }), move |level| match save {
            Some(save) => Sim::load_in(level, &save),
            None => Sim::new(level, start),
        });
    }

    /// The entry of a chapter has already closed the menu.
    fn refuse(&mut self, why: String, was_for_a_chapter: bool) {
        self.tell(why);
        self.launcher.is_switching = false;
        if was_for_a_chapter {
            self.screen.set(Screen::Title);
        }
    }

    fn load(&mut self, level: String, begun: Option<Begun>, begin: impl FnOnce(Level) -> Sim + Send + 'static) {
        let at_hand = self.valley.0.clone();
        let work = async move { Loaded { sim: Level::built_in_or_copy(&level, at_hand.as_deref()).map(begin), begun } };
        (self.launcher.loading, self.loading.rules) = (Some(self.background.start(work)), true);
    }

    fn show(&mut self, Loaded { sim, begun }: Loaded) -> Result {
        (self.launcher.loading, self.loading.rules, self.launcher.is_switching) = (None, false, false);
        *self.game = Game::new(sim?);
        if let Some(Begun { slot, chapter }) = begun {
            self.saver.begin(slot);
            (self.on_title.0, self.launcher.warned_at, self.input.choice) = (false, None, chapter);
            self.screen.set(Screen::Playing);
        }
        Ok(())
    }

    /// After a failed save, the player must ask twice.
    fn may_leave(&mut self, saved: Result<bool, Unsaved>) -> bool {
        let Err(unsaved) = saved else { return true };
        let now = self.time.elapsed();
        if self.launcher.warned_at.replace(now).is_some_and(|warned_at| now - warned_at < WARNING_LASTS) {
            return true;
        }
        self.tell(unsaved.notice());
        self.tell(wording(notices::LEAVE_UNSAVED, &[]));
        false
    }
}

fn quit_on_close(mut closes: MessageReader<WindowCloseRequested>, mut requests: MessageWriter<Request>) {
    // An impatient double click is one wish, made before any warning could be read.
    requests.write_batch(closes.read().last().map(|_| Request::Quit));
}

fn handle_requests(mut requests: MessageReader<Request>, mut games: Games) -> Result {
    loop {
        if let Some(outcome) = games.tasks.take_done() {
            games.finish(outcome);
        } else if let Some(loaded) = games.launcher.loading.as_mut().and_then(Job::poll) {
            games.show(loaded)?;
        } else if let Some(request) = requests.read().next() {
            games.start(request);
        } else {
            return Ok(());
        }
    }
}
