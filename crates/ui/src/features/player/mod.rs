//! The player's card and crosshair, the editor, the wardrobe, and naming.

mod crosshair;
pub(super) mod editor;
mod naming;
mod status;
mod wardrobe;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((crosshair::plugin, editor::plugin, naming::plugin, status::plugin, wardrobe::plugin));
}
