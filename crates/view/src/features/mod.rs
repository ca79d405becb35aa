//! How each of the simulation's features looks and sounds. They use the shared parts, which know nothing of them.

mod boss;
mod chimeras;
mod fighting;
mod herding;
mod hunting;
mod machines;
mod player;
mod rats;
mod roaches;
mod story;
mod valley;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        player::plugin,
        machines::plugin,
        rats::plugin,
        herding::plugin,
        roaches::plugin,
        boss::plugin,
        chimeras::plugin,
        story::plugin,
        hunting::plugin,
        fighting::plugin,
        valley::plugin,
    ));
}
