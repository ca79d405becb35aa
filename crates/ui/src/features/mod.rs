//! The HUD's cards and the menus of each of the simulation's features, made of the shared widgets.

mod boss;
mod challenges;
mod chimeras;
mod errands;
mod fighting;
mod herding;
mod hunting;
mod machines;
mod player;
mod roaches;
mod story;
mod talk;
mod town;
mod toys;
mod valley;

use bevy::prelude::*;
pub(crate) use herding::clock;
pub use player::editor::{Editor, EditorTab};
pub use town::Hall;
pub(crate) use town::herding_hint;
pub use valley::book::Book;
pub(crate) use valley::{markers::Mark, sleep::go_to_bed};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        player::plugin,
        machines::plugin,
        herding::plugin,
        roaches::plugin,
        boss::plugin,
        chimeras::plugin,
        story::plugin,
        hunting::plugin,
        fighting::plugin,
        valley::plugin,
        town::plugin,
        toys::plugin,
        (challenges::plugin, talk::plugin, errands::plugin),
    ));
}
