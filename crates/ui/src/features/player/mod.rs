//! The player's card and crosshair, the wardrobe, and naming.

mod crosshair;
mod naming;
mod status;
mod wardrobe;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((crosshair::plugin, naming::plugin, status::plugin, wardrobe::plugin));
}
