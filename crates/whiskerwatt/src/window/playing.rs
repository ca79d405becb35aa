//! Begins, saves and leaves games, as the menus ask.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*, window::ExitSystems};
use level::{FileError, Level, props};
use sim::{Choice, Event, Save, SavedPlace, Sim, Start};
use ui::{Notice, Request, SaveSlot, Saves, Screen, wording};
use view::{Game, Happened, Posing};

use super::FIRST_LEVEL;
use crate::{input::Hands, store::Slot};

/// For a level that was opened from the command line, in which nothing is saved.
pub fn install(app: &mut App, sim: Sim) {
    app.insert_resource(Game::new(sim)).init_resource::<Keeper>();
    app.add_systems(PostUpdate, (autosave, grant_requests).chain());
    app.add_systems(Last, (|mut desk: Desk| _ = desk.save()).run_if(on_message::<AppExit>).after(ExitSystems));
}

/// Reads the saves in `folder`, and tells of any bad one, and of the log of a crash.
pub fn install_on_title(app: &mut App, first_level: Level, folder: PathBuf, crash_log: Option<PathBuf>) {
    let (saves, faults) = survey(&folder);
    let crash = crash_log.map(|log| wording("crashed", &[("path", &log.display())]));
    let news: Vec<_> = crash.into_iter().chain(faults).collect();
    if !news.is_empty() {
        app.world_mut().write_message(trouble(news.join("\n")));
    }
    install(app, sitting(first_level.clone(), &saves));
    app.insert_resource(Keeper { folder: Some(folder), first_level: Some(first_level), ..default() });
    app.insert_resource(saves).insert_resource(Posing(true));
}

#[derive(Resource, Default)]
struct Keeper {
    folder: Option<PathBuf>,
    /// Kept, because it is slow to load.
    first_level: Option<Level>,
    /// The one that the present game is saved in.
    slot: Option<usize>,
    /// Whether the player has been told that leaving will lose something.
    warned: bool,
}

impl Keeper {
    /// Each game gets a copy, which is how the view knows to build its scene afresh.
    fn level(&self, name: &str) -> Result<Level, FileError> {
        let kept = self.first_level.as_ref().filter(|_| name == FIRST_LEVEL);
        kept.cloned().map_or_else(|| Level::built_in(name), Ok)
    }
}

fn trouble(text: String) -> Notice {
    eprintln!("{text}");
    Notice::Passing(text)
}

/// Reads every slot, and returns also what the player should know of them.
fn survey(folder: &Path) -> (Saves, Vec<String>) {
    let found: Vec<_> = (0..Slot::COUNT).map(|index| Slot::new(folder, index).read()).collect();
    let written = |index: &usize| found[*index].save.as_ref().map(|(_, written)| *written);
    let latest = (0..found.len()).filter(|index| written(index).is_some()).max_by_key(written);
    let (mut slots, mut news) = (Vec::new(), Vec::new());
    for found in found {
        let outcome = if found.save.is_some() { "older_save_used" } else { "slot_lost" };
        news.extend(found.faults.first().map(|fault| wording(outcome, &[("fault", fault)])));
        slots.push(match (found.save, found.faults.first()) {
            (Some((save, _)), _) => SaveSlot::Kept(Box::new(save)),
            (None, Some(fault)) => SaveSlot::Unreadable(wording("slot_fault", &[("cause", &fault.cause)])),
            (None, None) => SaveSlot::Empty,
        });
    }
    (Saves { slots, latest }, news)
}

/// Behind the title, the cat that was played last sits in the glade.
fn sitting(first_level: Level, saves: &Saves) -> Sim {
    let Some(SaveSlot::Kept(mut save)) = saves.latest.map(|latest| saves.slots[latest].clone()) else {
        return Sim::new(first_level, Start::default());
    };
    save.place = SavedPlace { level: FIRST_LEVEL.into(), checkpoint: None, changed: default() };
    save.cat.effects.clear();
    // It is always a fine morning there, and nobody is about.
    save.life = default();
    Sim::load_in(first_level, &save)
}

#[derive(SystemParam)]
struct Desk<'w> {
    keeper: ResMut<'w, Keeper>,
    saves: ResMut<'w, Saves>,
    game: ResMut<'w, Game>,
    posing: ResMut<'w, Posing>,
    screen: ResMut<'w, NextState<Screen>>,
    notices: MessageWriter<'w, Notice>,
}

impl Desk<'_> {
    fn slot(&self, index: usize) -> Option<Slot> {
        self.keeper.folder.as_ref().map(|folder| Slot::new(folder, index))
    }

    fn tell(&mut self, text: String) {
        self.notices.write(trouble(text));
    }

    fn show_title(&mut self) -> Result {
        let news;
        (*self.saves, news) = self.keeper.folder.as_deref().map(survey).unwrap_or_default();
        if !news.is_empty() {
            self.tell(news.join("\n"));
        }
        let sim = sitting(self.keeper.level(FIRST_LEVEL)?, &self.saves);
        (*self.game, self.posing.0, self.keeper.slot) = (Game::new(sim), true, None);
        Ok(())
    }

    /// Plays on from a slot's save, or else begins afresh. Without a slot, nothing will be saved.
    fn play(&mut self, slot: Option<usize>, with_opening: bool) -> Result {
        let sim = match slot.map(|index| self.saves.slots[index].clone()) {
            Some(SaveSlot::Kept(save)) => Sim::load_in(self.keeper.level(&save.place.level)?, &save),
            Some(SaveSlot::Unreadable(why)) => {
                self.tell(wording("slot_unplayable", &[("cause", &why)]));
                return Ok(());
            }
            Some(SaveSlot::Empty) | None => {
                Sim::new(self.keeper.level(FIRST_LEVEL)?, Start { seed: 0, new_game: with_opening })
            }
        };
        if slot.is_none() && self.keeper.folder.is_some() {
            self.tell(wording("no_free_slot", &[]));
        }
        (*self.game, self.posing.0, self.keeper.slot, self.keeper.warned) = (Game::new(sim), false, slot, false);
        self.screen.set(Screen::Playing);
        Ok(())
    }

    /// False if there was something to save, and that failed.
    fn save(&mut self) -> bool {
        let Some((index, save)) = self.keeper.slot.zip(self.game.sim().save()) else { return true };
        let is_new = |save: &Save| !matches!(&self.saves.slots[index], SaveSlot::Kept(kept) if **kept == *save);
        let Some(slot) = self.slot(index).filter(|_| is_new(&save)) else { return true };
        if let Err(error) = slot.write(&save) {
            self.tell(wording("not_saved", &[("path", &slot.folder().display()), ("cause", &error)]));
            return false;
        }
        (self.saves.slots[index], self.keeper.warned) = (SaveSlot::Kept(Box::new(save)), false);
        self.notices.write(Notice::Quiet(wording("saved", &[])));
        true
    }

    /// After a failed save, the player must ask twice.
    fn may_leave(&mut self) -> bool {
        let may = self.save() || std::mem::replace(&mut self.keeper.warned, true);
        if !may {
            self.tell(wording("leave_unsaved", &[]));
        }
        may
    }
}

fn autosave(mut happened: MessageReader<Happened>, mut desk: Desk) {
    let worth_keeping = |event: &&Happened| match &event.0 {
        Event::Took { item, .. } => !matches!(props::items()[item].sort, props::ItemSort::Food | props::ItemSort::Herb),
        Event::Entered { name } => desk.game.level().name.as_ref() == Some(name),
        other => matches!(
            other,
            Event::Checkpoint { .. }
                | Event::Named { .. }
                | Event::Dressed { .. }
                | Event::TalkEnded { .. }
                | Event::Noted(_)
                | Event::Sighted { .. }
                | Event::TimePassed
                | Event::Won
        ),
    };
    if happened.read().filter(worth_keeping).count() > 0 {
        desk.save();
    }
}

fn grant_requests(
    mut requests: MessageReader<Request>,
    mut desk: Desk,
    mut hands: ResMut<Hands>,
    mut exit: MessageWriter<AppExit>,
) -> Result {
    for request in requests.read() {
        match request {
            Request::Choose(choice) => {
                if matches!(choice, Choice::Chapter(_)) && desk.posing.0 {
                    desk.play(desk.saves.latest.or(desk.saves.first_empty()), false)?;
                }
                hands.choice = Some(choice.clone());
            }
            Request::NewGame => desk.play(desk.saves.first_empty(), true)?,
            Request::Play(slot) => desk.play(Some(*slot), true)?,
            Request::Erase(index) => {
                if let Some((slot, Err(error))) = desk.slot(*index).map(|slot| (slot.folder().to_owned(), slot.erase()))
                {
                    desk.tell(wording("not_erased", &[("path", &slot.display()), ("cause", &error)]));
                }
                desk.show_title()?;
            }
            Request::Title if desk.may_leave() => {
                desk.show_title()?;
                desk.screen.set(Screen::Title);
            }
            Request::Quit if desk.may_leave() => {
                exit.write(AppExit::Success);
            }
            _ => {}
        }
    }
    Ok(())
}
