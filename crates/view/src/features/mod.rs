//! How each of the simulation's features looks and sounds. They use the shared parts, which know nothing of them.

mod animals;
mod boss;
mod challenges;
mod chimeras;
mod errands;
mod fighting;
mod goals;
mod herding;
mod hunting;
mod machines;
mod mounts;
mod player;
mod rats;
mod roaches;
mod story;
mod talk;
mod town;
mod toys;
mod valley;

use bevy::prelude::*;
pub use town::Blueprint;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        player::plugin,
        mounts::plugin,
        talk::plugin,
        machines::plugin,
        rats::plugin,
        herding::plugin,
        animals::plugin,
        roaches::plugin,
        boss::plugin,
        chimeras::plugin,
        story::plugin,
        hunting::plugin,
        fighting::plugin,
        (valley::plugin, town::plugin, toys::plugin, challenges::plugin, errands::plugin, goals::plugin),
    ));
}
