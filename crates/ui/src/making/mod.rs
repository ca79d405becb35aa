//! Making levels and playing other people's: the editor, the Workshop, and the pages that lead to and from them.

mod editor;
mod finish;
mod projects;
mod workshop;

use std::path::PathBuf;

use bevy::prelude::*;
pub use editor::Editing;
pub use finish::{Finish, is_won};
use game::names::{WordId, words};
use lucide_icons::Icon;
pub use projects::{ProjectCard, Projects};
pub use workshop::{PackCard, Workshop};

use crate::{
    Request,
    menus::handlers::{Handler, send},
};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<PlayMode>();
    app.add_plugins((editor::plugin, finish::plugin, projects::plugin, workshop::plugin));
}

/// Whose level is being played. In any but the game's own, nothing is saved.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum PlayMode {
    #[default]
    Usual,
    /// The editor's.
    Trial,
    Pack,
}

/// What these pages ask of the program.
#[derive(Debug, Clone, PartialEq)]
pub enum Making {
    /// A copy of the level at this path in `content/`.
    Begin {
        from: String,
        is_the_tutorial: bool,
    },
    /// These two are for a project's folder.
    Edit(PathBuf),
    Discard(PathBuf),
    /// Plays the editor's level, from a place and a facing or else from its start.
    Try(Option<(Vec3, f32)>),
    TakePicture,
    Export,
    /// Asks the player for a model, or the like, to put beside the level.
    AddFile,
    CloseEditor,
    /// These four are for one of the Workshop's packs, by its index.
    Play(usize),
    Remix(usize),
    Share(usize),
    Remove(usize),
    AddPack,
    /// These two are for a trial or a pack that is being played.
    Again,
    Stop,
}

fn ask(making: Making) -> Handler {
    send(Request::Making(making))
}

impl PlayMode {
    /// What begins its level again, and what leaves it.
    pub(crate) fn ways_on(self) -> Vec<(Handler, Icon, WordId)> {
        let (symbol, label) = match self {
            Self::Usual => return Vec::new(),
            Self::Trial => (Icon::PencilRuler, words::TO_THE_EDITOR),
            Self::Pack => (Icon::Package, words::TO_THE_WORKSHOP),
        };
        vec![(ask(Making::Stop), symbol, label), (ask(Making::Again), Icon::RefreshCw, words::FROM_THE_TOP)]
    }
}

/// A stranger's text, on one line of at most so many letters.
fn cut(text: &str, letters: usize) -> String {
    let plain = text.split_whitespace().collect::<Vec<_>>().join(" ");
    match plain.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", &plain[..end]),
        None => plain,
    }
}
