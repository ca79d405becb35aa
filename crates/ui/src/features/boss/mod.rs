//! The HUD of the last fight.

mod bout;
mod minds;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((bout::plugin, minds::plugin));
}
