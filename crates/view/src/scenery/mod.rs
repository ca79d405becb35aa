//! What stands still: ground and grass, blocks and rooms, props, scenery files, water and sky.

mod ground;
mod models;
mod props;
mod sky;
mod slabs;
mod water;

use bevy::prelude::*;
pub(crate) use water::Ripple;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((ground::plugin, models::plugin, props::plugin, sky::plugin, slabs::plugin, water::plugin));
}
