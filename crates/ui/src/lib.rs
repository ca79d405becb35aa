//! The HUD and the menus. They read the game, and ask for changes to it with a [`Request`].

mod features;
mod font_atlases;
mod hud;
mod labels;
mod making;
mod menus;
mod placing;
mod text;
mod theme;
mod touch;

use std::path::PathBuf;

use bevy::prelude::*;
pub use features::{Book, Editor, EditorTab, Hall};
pub use hud::Notice;
pub use labels::Labels;
pub use making::{Editing, Finish, Making, PackCard, PlayMode, ProjectCard, Projects, Workshop, is_won};
pub use menus::{Album, KeptSave, LighterPreset, LostCat, Photo, Picture, SaveSlot, Saves};
pub use text::wording;
use view::Show;

/// Needs the [`game::GamePlugin`], and the view's resources.
pub struct UiPlugin;

impl Plugin for UiPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Request>().init_resource::<HasTitle>().init_resource::<CanQuit>();
        app.init_resource::<view::DebugOverlay>().init_resource::<view::Sketch>();
        app.configure_sets(Update, ShowUi.after(Show::Draw));
        app.add_plugins((
            theme::plugin,
            font_atlases::plugin,
            labels::plugin,
            menus::plugin,
            hud::plugin,
            features::plugin,
            touch::plugin,
            placing::plugin,
            making::plugin,
        ));
    }
}

/// The UI's systems, which follow the view's.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct ShowUi;

/// Whether the pause menu offers the title. A level that was opened from the command line has none.
#[derive(Resource, Default)]
pub struct HasTitle(pub bool);

/// Whether the menus offer to quit. A web page cannot close itself.
#[derive(Resource, Default)]
pub struct CanQuit(pub bool);

/// Is there while a script plays. Nobody would answer a page, so none interrupts, and pages open at once.
#[derive(Resource)]
pub struct Scripted;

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
    /// Gives the player a file with a slot's cat, or with the one that is being played.
    Export(usize),
    ExportPlayed,
    /// Asks the player for such a file.
    Import,
    /// Finds a place for a cat that has come from a file.
    TakeIn(Box<sim::Save>),
    TakePhoto,
    /// Makes a photo a favourite, or no longer one.
    Favour(PathBuf),
    DeletePhoto(PathBuf),
    DownloadPhoto(PathBuf),
    Making(Making),
    Title,
    /// The same, with one of its pages open.
    TitleAt(game::Screen),
    Choose(sim::Choice),
    Quit,
}
