//! The menus. Each works with the keyboard or a pad alone, and all but photo mode's panel with the mouse alone.

pub(crate) mod album;
pub(crate) mod chapters;
pub(crate) mod focus;
pub(crate) mod handlers;
mod motion;
pub(crate) mod pages;
mod pausing;
mod photo;
pub(crate) mod pictures;
pub(crate) mod pointer;
mod rebinding;
mod recovery;
mod saves;
mod scaling;
mod settings;
pub(crate) mod talking;
mod title;
pub(crate) mod wares;
pub(crate) mod widgets;

pub use album::{Album, Photo, Picture};
use bevy::prelude::*;
pub(crate) use motion::SinceOpened;
pub use pages::LighterPreset;
pub(crate) use photo::Shutter;
pub use saves::{KeptSave, LostCat, SaveSlot, Saves};

use crate::ShowUi;

pub(crate) fn plugin(app: &mut App) {
    app.configure_sets(Update, MenuSystems.in_set(ShowUi).after(focus::steer));
    app.add_plugins((
        focus::plugin,
        handlers::plugin,
        motion::plugin,
        pausing::plugin,
        pointer::plugin,
        scaling::plugin,
    ));
    app.add_plugins((
        album::plugin,
        chapters::plugin,
        pages::plugin,
        photo::plugin,
        pictures::plugin,
        rebinding::plugin,
        recovery::plugin,
        saves::plugin,
        settings::plugin,
        talking::plugin,
        title::plugin,
    ));
}

/// The pages' systems, which follow the handlers of whatever was picked in this frame.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct MenuSystems;
