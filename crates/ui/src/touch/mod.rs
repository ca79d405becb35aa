//! Play by touch: a stick under the left thumb, a drag to look, and the buttons that suit the moment.

mod buttons;
mod corner;
mod fingers;
mod stick;

use bevy::prelude::*;
pub(crate) use buttons::icon_of;
pub(crate) use corner::MakesWay;
pub(crate) use fingers::gap_to;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((fingers::plugin, buttons::plugin, corner::plugin, stick::plugin));
}
