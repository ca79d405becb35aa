//! Begins and leaves games, and rearranges the slots, as the menus ask.

use std::{io, time::Duration};

use bevy::{ecs::system::SystemParam, prelude::*, window::WindowCloseRequested};
use game::{
    Background, Game, Job, Loading, Posing, Screen, ValleySite, controls::HasFocus, input::InputState, names::notices,
};
use level::{FileError, Level};
use sim::{Choice, Save, Sim, Site, Start, valley::Life};
use ui::{Notice, Request, SaveSlot, Saves, wording};

use super::{
    FIRST_LEVEL,
    autosave::{self, Autosaver},
    jobs::Jobs,
    save_list::read_slots,
    trouble,
};
use crate::{
    platform::{files, unix_seconds},
    store::{Contents, Imported, OpenSlot, SaveStore, StoreError, Unsaved},
};

/// For this long after a warning that leaving will lose something, the player may leave all the same.
const WARNING_LASTS: Duration = Duration::from_secs(30);

/// For a level that is played without the title, in which nothing is saved.
pub fn install(app: &mut App, sim: Sim) {
    app.insert_resource(Game::new(sim)).init_resource::<Launcher>().init_resource::<Jobs<Outcome>>();
    app.add_plugins(autosave::plugin);
    app.add_systems(PostUpdate, (quit_on_close, reread_slots, handle_requests).chain());
}

/// Reads the saves, and tells of any bad one, and of any other `news`.
pub fn install_on_title(app: &mut App, first_level: Level, store: SaveStore, news: Option<String>) {
    let (saves, faults) = read_slots(&store);
    let news: Vec<_> = news.into_iter().chain(faults).collect();
    if !news.is_empty() {
        app.world_mut().write_message(trouble(news.join("\n")));
    }
    install(app, title_scene(first_level.into(), latest_cat(&saves)));
    app.insert_resource(Launcher { store: Some(store), ..default() });
    app.insert_resource(saves).insert_resource(Posing(true));
}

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

fn latest_cat(saves: &Saves) -> Option<Save> {
    let SaveSlot::Kept(states) = &saves.slots[saves.latest?] else { return None };
    Some(states[0].save.clone())
}

/// Behind the title, the cat that was played last sits in the glade.
fn title_scene(first_level: Site, cat: Option<Save>) -> Sim {
    let Some(mut save) = cat.map(|cat| cat.moved_to(FIRST_LEVEL)) else {
        return Sim::new(first_level, Start::default());
    };
    // It is always a fine morning there, and nobody is about.
    save.set(Some(Life::default()));
    Sim::load_in(first_level, &save)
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
    Reread(Saves),
}

#[derive(Clone, Copy)]
enum Leave {
    ForTitle,
    ForGood,
}

#[derive(Default)]
struct Opened {
    slot: Option<OpenSlot>,
    contents: Contents,
    news: Vec<String>,
}

/// A slot is read again as it is opened, since another copy of the game may have used it since the title was shown.
fn open(store: &SaveStore, index: Option<usize>) -> Result<Opened, StoreError> {
    if let Some(index) = index {
        return store.open(index).map(|(slot, contents)| Opened { slot: Some(slot), contents, ..default() });
    }
    let in_use = (0..SaveStore::SLOTS).filter(|index| store.is_in_use(*index));
    let mut news: Vec<_> = in_use.map(|index| wording(notices::SLOT_IN_USE, &[("slot", &(index + 1))])).collect();
    let slot = store.open_free().ok();
    news.extend(slot.is_none().then(|| wording(notices::NO_FREE_SLOT, &[])));
    Ok(Opened { slot, news, ..default() })
}

fn import(store: &SaveStore, save: &Save) -> Result<Option<String>, StoreError> {
    let notice = match store.import(save, unix_seconds())? {
        Imported::Added => notices::IMPORTED,
        Imported::Updated => notices::IMPORTED_LATER,
        Imported::AlreadyHere => notices::IMPORTED_ALREADY,
        Imported::SetAside => notices::IMPORTED_ASIDE,
    };
    Ok(Some(wording(notice, &[("name", &save.progress().cat_name())])))
}

#[derive(SystemParam)]
struct Games<'w> {
    launcher: ResMut<'w, Launcher>,
    jobs: ResMut<'w, Jobs<Outcome>>,
    saver: ResMut<'w, Autosaver>,
    saves: ResMut<'w, Saves>,
    game: ResMut<'w, Game>,
    background: Res<'w, Background>,
    valley: Res<'w, ValleySite>,
    loading: ResMut<'w, Loading>,
    input: ResMut<'w, InputState>,
    posing: ResMut<'w, Posing>,
    screen: ResMut<'w, NextState<Screen>>,
    time: Res<'w, Time<Real>>,
    notices: MessageWriter<'w, Notice>,
    exit: MessageWriter<'w, AppExit>,
}

impl Games<'_> {
    fn tell(&mut self, text: String) {
        self.notices.write(trouble(text));
    }

    /// Does some work on the slots, as they are by then.
    fn with_slots<T: 'static>(
        &mut self,
        work: impl FnOnce(Option<&SaveStore>) -> T + Send + 'static,
        outcome: impl FnOnce(io::Result<T>) -> Outcome + Send + 'static,
    ) {
        let store = self.launcher.store.clone();
        self.jobs.start(async move { outcome(files::transaction(move || work(store.as_ref())).await) });
    }

    fn start(&mut self, request: &Request) {
        match request.clone() {
            // The game that is on its way would take the title's place again.
            Request::Title if self.loading.rules => {}
            Request::Choose(choice @ (Choice::Chapter(_) | Choice::Resume(_))) if self.posing.0 => {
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
            Request::TakeIn(save) => self.rearrange(move |store| import(store, &save)),
            Request::Title => self.save_before(Leave::ForTitle),
            Request::Quit => self.save_before(Leave::ForGood),
            _ => {}
        }
    }

    /// Opens a slot to play in, or else a free one.
    fn open(&mut self, index: Option<usize>, chapter: Option<Choice>) {
        if !std::mem::replace(&mut self.launcher.is_switching, true) {
            self.with_slots(
                move |store| store.map_or(Ok(default()), |store| open(store, index)),
                |opened| Outcome::Opened(opened.map_err(StoreError::Disk).flatten(), chapter.map(Box::new)),
            );
        }
    }

    fn rearrange(&mut self, change: impl FnOnce(&SaveStore) -> Result<Option<String>, StoreError> + Send + 'static) {
        self.with_slots(
            |store| store.map_or(Ok(None), change),
            |changed| Outcome::Rearranged(changed.map_err(StoreError::Disk).flatten()),
        );
    }

    fn save_before(&mut self, leave: Leave) {
        // The window can always be closed.
        if !std::mem::replace(&mut self.launcher.is_switching, true) || matches!(leave, Leave::ForGood) {
            let saving = self.saver.save_now(&self.game);
            self.jobs.start(async move { Outcome::Saved(saving.await, leave) });
        }
    }

    fn list_slots(&mut self) {
        self.with_slots(
            |store| store.map(read_slots).unwrap_or_default(),
            |listed| {
                let (saves, news) = listed.unwrap_or_else(|cause| (default(), vec![cause.to_string()]));
                Outcome::Listed(saves, news)
            },
        );
    }

    fn finish(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Opened(Ok(opened), chapter) => self.play(opened, chapter.map(|choice| *choice)),
            Outcome::Opened(Err(error), chapter) => self.refuse(self.explain(error), chapter.is_some()),
            Outcome::Saved(saved, leave) => match (self.may_leave(saved), leave) {
                (false, _) => self.launcher.is_switching = false,
                (true, Leave::ForGood) => _ = self.exit.write(AppExit::Success),
                (true, Leave::ForTitle) => {
                    self.saver.begin(None);
                    self.screen.set(Screen::Title);
                    self.posing.0 = true;
                    self.list_slots();
                }
            },
            Outcome::Rearranged(news) => {
                let news = news.unwrap_or_else(|error| Some(self.explain(error)));
                self.notices.write_batch(news.map(Notice::Passing));
                self.list_slots();
            }
            // A game may have begun since the slots were asked for.
            Outcome::Listed(..) if !self.posing.0 || self.loading.rules => {}
            Outcome::Listed(saves, news) => {
                self.notices.write_batch((!news.is_empty()).then(|| trouble(news.join("\n"))));
                let cat = latest_cat(&saves);
                if self.launcher.is_switching || cat != latest_cat(&self.saves) {
                    self.load(FIRST_LEVEL.into(), None, |level| title_scene(level, cat));
                }
                *self.saves = saves;
            }
            Outcome::Reread(found) => {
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

    fn load(&mut self, level: String, begun: Option<Begun>, begin: impl FnOnce(Site) -> Sim + Send + 'static) {
        let at_hand = self.valley.0.clone();
        let work = async move { Loaded { sim: Site::built_in(&level, at_hand).map(begin), begun } };
        (self.launcher.loading, self.loading.rules) = (Some(self.background.start(work)), true);
    }

    fn show(&mut self, Loaded { sim, begun }: Loaded) -> Result {
        (self.launcher.loading, self.loading.rules, self.launcher.is_switching) = (None, false, false);
        *self.game = Game::new(sim?);
        if let Some(Begun { slot, chapter }) = begun {
            self.saver.begin(slot);
            (self.posing.0, self.launcher.warned_at, self.input.choice) = (false, None, chapter);
            self.screen.set(Screen::Playing);
        }
        Ok(())
    }

    fn explain(&self, error: StoreError) -> String {
        let folder = self.launcher.store.clone().map(|store| store.0).unwrap_or_default();
        match error {
            StoreError::InUse => wording(notices::IN_USE, &[]),
            StoreError::NoFreeSlot => wording(notices::NO_SLOT_TO_GIVE, &[]),
            StoreError::Disk(cause) => wording(notices::NOT_CHANGED, &[("path", &folder.display()), ("cause", &cause)]),
        }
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

/// Another copy of the game, or the player's own hand, may have changed the slots meanwhile.
fn reread_slots(screen: Res<State<Screen>>, focus: Res<HasFocus>, mut games: Games) {
    if games.posing.0 && (focus.is_changed() && focus.0 || screen.is_changed() && **screen == Screen::Saves) {
        games.with_slots(
            |store| store.map(read_slots).unwrap_or_default().0,
            |found| Outcome::Reread(found.unwrap_or_default()),
        );
    }
}

fn handle_requests(mut requests: MessageReader<Request>, mut games: Games) -> Result {
    loop {
        if let Some(outcome) = games.jobs.take_done() {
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
