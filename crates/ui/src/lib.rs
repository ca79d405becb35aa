//! The HUD and the menus. They read the game, and ask for changes to it with a [`Request`].

mod features;
mod hud;
mod labels;
mod menus;
mod text;
mod theme;

use std::path::PathBuf;

use bevy::prelude::*;
pub use features::Book;
pub use hud::Notice;
pub use labels::Labels;
pub use menus::{Album, KeptSave, LighterPreset, LostCat, Photo, Picture, SaveSlot, Saves};
pub use text::wording;
use view::Show;

/// PageSizes the [`game::GamePlugin`], and the view's resources.
pub struct UiPlugin;

impl Plugin for UiPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Request>().init_resource::<HasTitle>();
        app.init_resource::<view::DebugOverlay>();
        app.configure_sets(Update, ShowUi.after(Show::Draw));
        app.add_plugins((theme::plugin, labels::plugin, menus::plugin, hud::plugin, features::plugin));
    }
}

/// The UI's systems, which follow the view's.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct ShowUi;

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
