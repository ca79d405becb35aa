//! The count of penned strays, the farm's fields, and the end of a round.

mod counter;
mod fields;
mod medals;
mod results;

use bevy::prelude::*;
pub(crate) use medals::clock;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((counter::plugin, fields::plugin, results::plugin));
}
