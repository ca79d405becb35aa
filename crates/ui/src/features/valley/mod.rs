//! Life in the valley: the map, the book, the date, the purse and the news.

mod atlas;
pub(super) mod book;
mod hud;
mod minimap;
pub(super) mod wording;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((atlas::plugin, book::plugin, hud::plugin, minimap::plugin));
}
