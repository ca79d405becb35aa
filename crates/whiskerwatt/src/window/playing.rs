//! Begins, saves and leaves games, as the menus ask.

use std::path::PathBuf;

use bevy::{ecs::system::SystemParam, prelude::*, window::ExitSystems};
use level::{Level, props};
use sim::{Choice, Event, Save, SavedPlace, Sim, Start};
use ui::{Notice, Request, SaveSlot, Saves, Screen, wording};
use view::{Game, Happened, Posing};

use super::FIRST_LEVEL;
use crate::{input::Hands, store::Slot};

/// Without a folder nothing is saved, as for a level that was opened from the command line.
pub fn install(app: &mut App, folder: Option<PathBuf>) {
    let on_title = folder.is_some();
    app.insert_resource(Keeper { folder, slot: None, warned: false });
    app.add_systems(PostUpdate, (autosave, grant_requests).chain());
    app.add_systems(Last, (|mut desk: Desk| _ = desk.save()).run_if(on_message::<AppExit>).after(ExitSystems));
    if on_title {
        app.add_systems(PreStartup, |mut desk: Desk| desk.show_title());
    }
}

#[derive(Resource)]
struct Keeper {
    folder: Option<PathBuf>,
    /// The one that the present game is saved in.
    slot: Option<usize>,
    /// Whether the player has been told that leaving will lose something.
    warned: bool,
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

    fn tell(&mut self, trouble: String) {
        eprintln!("{trouble}");
        self.notices.write(Notice::Passing(trouble));
    }

    /// Reads every slot, and returns what the player should know of them.
    fn survey(&mut self) -> Vec<String> {
        let found: Vec<_> = (0..Slot::COUNT).filter_map(|index| self.slot(index)).map(|slot| slot.read()).collect();
        let written = |index: &usize| found[*index].save.as_ref().map(|(_, written)| *written);
        self.saves.latest = (0..found.len()).filter(|index| written(index).is_some()).max_by_key(written);
        let mut news = Vec::new();
        self.saves.slots.clear();
        for found in found {
            let outcome = if found.save.is_some() { "older_save_used" } else { "slot_lost" };
            news.extend(found.faults.first().map(|fault| wording(outcome, &[("fault", fault)])));
            self.saves.slots.push(match (found.save, found.faults.first()) {
                (Some((save, _)), _) => SaveSlot::Kept(Box::new(save)),
                (None, Some(fault)) => SaveSlot::Unreadable(wording("slot_fault", &[("cause", &fault.cause)])),
                (None, None) => SaveSlot::Empty,
            });
        }
        news
    }

    /// The cat that was played last sits in the glade.
    fn show_title(&mut self) -> Result {
        let news = self.survey();
        if !news.is_empty() {
            self.tell(news.join("\n"));
        }
        let sim = match self.saves.latest.map(|latest| self.saves.slots[latest].clone()) {
            Some(SaveSlot::Kept(mut save)) => {
                save.place = SavedPlace { level: FIRST_LEVEL.into(), checkpoint: None, changed: default() };
                save.cat.effects.clear();
                // It is always a fine morning there, and nobody is about.
                save.life = default();
                Sim::load(&save)?
            }
            _ => Sim::new(Level::built_in(FIRST_LEVEL)?, Start::default()),
        };
        (*self.game, self.posing.0, self.keeper.slot) = (Game::new(sim), true, None);
        Ok(())
    }

    /// Plays on from a slot's save, or else begins afresh. Without a slot, nothing will be saved.
    fn play(&mut self, slot: Option<usize>, with_opening: bool) -> Result {
        let sim = match slot.map(|index| self.saves.slots[index].clone()) {
            Some(SaveSlot::Kept(save)) => Sim::load(&save)?,
            Some(SaveSlot::Unreadable(why)) => {
                self.tell(wording("slot_unplayable", &[("cause", &why)]));
                return Ok(());
            }
            Some(SaveSlot::Empty) | None => {
                Sim::new(Level::built_in(FIRST_LEVEL)?, Start { seed: 0, new_game: with_opening })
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
