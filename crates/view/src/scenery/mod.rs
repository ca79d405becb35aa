//! What stands still: ground and grass, blocks and rooms, props, scenery files, water and sky.

mod crossfade;
mod forest;
mod ground;
mod models;
mod props;
mod reach;
mod sky;
mod slabs;
mod water;

use bevy::prelude::*;
pub(crate) use props::is_present;
pub(crate) use water::{WaterSurface, Waters};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        crossfade::plugin,
        ground::plugin,
        models::plugin,
        props::plugin,
        sky::plugin,
        slabs::plugin,
        water::plugin,
    ));
}
