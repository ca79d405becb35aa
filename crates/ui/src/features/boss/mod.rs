//! The last fight: its opening scene, and its HUD.

mod amigo_marker;
mod entrance;
mod fight;
mod minds;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((amigo_marker::plugin, entrance::plugin, fight::plugin, minds::plugin));
}
