//! What the window opens on: the title, or a level that is played at once.

use bevy::prelude::*;
use game::OnTitle;
use level::Level;
use sim::{Save, Sim, Start, valley::Life};
use ui::{SaveSlot, Saves};

use crate::{
    store::SaveStore,
    window::{FIRST_LEVEL, save_list::read_slots, trouble},
};

/// Making it is slow and needs no app, so a desktop does that while Bevy starts.
pub(crate) struct FirstScene {
    sim: Sim,
    title: Option<Title>,
}

struct Title {
    store: SaveStore,
    saves: Saves,
    news: Vec<String>,
}

impl FirstScene {
    /// Nothing is saved in it.
    pub fn level(level: Level, start: Start) -> Self {
        Self { sim: Sim::new(level, start), title: None }
    }

    /// It will tell of any bad save, and of any other `news`.
    pub fn title(first_level: Level, store: SaveStore, news: Option<String>) -> Self {
        let (saves, faults) = read_slots(&store);
        let news = news.into_iter().chain(faults).collect();
        Self { sim: title_scene(first_level, latest_cat(&saves).cloned()), title: Some(Title { store, saves, news }) }
    }

    pub fn install(self, app: &mut App) {
        let Some(Title { store, saves, news }) = self.title else { return super::install(app, self.sim, None) };
        if !news.is_empty() {
            app.world_mut().write_message(trouble(news.join("\n")));
        }
        super::install(app, self.sim, Some(store));
        app.insert_resource(saves).insert_resource(OnTitle(true));
    }
}

pub(super) fn latest_cat(saves: &Saves) -> Option<&Save> {
    let SaveSlot::Kept(states) = &saves.slots[saves.latest?] else { return None };
    Some(&states[0].save)
}

/// Behind the title, the cat that was played last sits in the glade.
pub(super) fn title_scene(first_level: Level, cat: Option<Save>) -> Sim {
    let Some(mut save) = cat.map(|cat| cat.moved_to(FIRST_LEVEL)) else {
        return Sim::new(first_level, Start::default());
    };
    // It is always a fine morning there, and nobody is about.
    save.set(Some(Life::default()));
    Sim::load_in(first_level, &save)
}
