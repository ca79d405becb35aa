//! The HUD and the menus. They read the game, and ask for changes to it with a [`Request`].

mod atlas;
pub mod controls;
mod hud;
mod medals;
mod menus;
mod microphone;
pub mod settings;
mod telling;
mod text;
mod theme;

use std::path::PathBuf;

use bevy::prelude::*;
pub use hud::Notice;
pub use menus::{Album, Book, KeptSave, LighterPreset, LostCat, Photo, Picture, SaveSlot, Saves};
pub use microphone::{Calibration, Microphone};
pub use settings::Settings;
pub use text::wording;
use view::Show;

/// Needs the view's resources, and [`Settings`].
pub struct UiPlugin {
    pub first_screen: Screen,
}

impl Plugin for UiPlugin {
    fn build(&self, app: &mut App) {
        app.insert_state(self.first_screen).add_message::<Request>().init_resource::<HasTitle>();
        app.init_resource::<Microphone>().init_resource::<view::Overlay>();
        app.configure_sets(Update, ShowUi.after(Show::Draw));
        app.add_plugins((theme::plugin, controls::plugin, atlas::plugin, menus::plugin, hud::plugin));
    }
}

/// The UI's systems, which follow the view's.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct ShowUi;

#[derive(States, Debug, Clone, Copy, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Screen {
    Title,
    Playing,
    Naming,
    Paused,
    Settings,
    Microphone,
    Controls,
    Talking,
    Chapters,
    /// The fields of the farm.
    Farm,
    /// The end of a round of herding.
    Herded,
    Saves,
    /// The earlier states of one cat.
    History,
    LostAndFound,
    /// Asks whether to play a level as it was left, or afresh.
    Chapter,
    Wardrobe,
    Renaming,
    Photo,
    Album,
    /// The map, the bag, the cats, the journal and the field guide.
    Book,
    NamingKitten,
    /// The grafting bench.
    Bench,
    NamingChimera,
    Credits,
    /// Asks before something is thrown away.
    Confirm,
}

impl Screen {
    /// Whether letters spell a name.
    fn is_typing(self) -> bool {
        matches!(self, Self::Naming | Self::Renaming | Self::NamingKitten | Self::NamingChimera)
    }

    /// Whether the simulation ticks.
    pub fn is_live(self) -> bool {
        matches!(self, Self::Playing | Self::Naming | Self::Talking | Self::Photo | Self::Herded | Self::Credits)
    }
}

/// Whether the pause menu offers the title. A level that was opened from the command line has none.
#[derive(Resource, Default)]
pub struct HasTitle(pub bool);

/// What a menu asks of the program.
#[derive(Message, Debug, Clone, PartialEq)]
pub enum Request {
    /// In the first empty slot.
    NewGame,
    /// Plays on from a slot's save, or begins a new game in an empty one.
    Play(usize),
    Erase(usize),
    /// To the earlier state of a slot's cat that is in this file.
    GoBack(usize, PathBuf),
    /// Gives a free slot to the lost cat of this file.
    BringBack(PathBuf),
    TakePhoto,
    /// Makes a photo a favourite, or no longer one.
    Favour(PathBuf),
    DeletePhoto(PathBuf),
    Title,
    Choose(sim::Choice),
    Quit,
}
