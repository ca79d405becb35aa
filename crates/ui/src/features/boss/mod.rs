//! The HUD of the last fight.

mod fight;
mod minds;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((fight::plugin, minds::plugin));
}
