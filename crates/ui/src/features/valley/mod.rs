//! Life in the valley: the map, the book, the date, the purse, the news and sleep.

mod atlas;
pub(super) mod book;
mod errands;
mod hud;
pub(crate) mod markers;
mod minimap;
mod signposts;
pub(super) mod sleep;
pub(super) mod wording;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((atlas::plugin, book::plugin, hud::plugin, minimap::plugin, signposts::plugin, sleep::plugin));
}
