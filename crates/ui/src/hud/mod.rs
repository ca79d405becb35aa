//! What is drawn over play.

mod bout;
mod captions;
mod crosshair;
mod effects;
mod fade;
mod lead;
mod messages;
mod minds;
mod minimap;
mod paws;
mod prompts;
mod senses;
mod slips;
mod status;
mod tags;

use bevy::prelude::*;
pub use messages::Notice;
pub(crate) use minimap::{bearing, pin};
pub(crate) use prompts::spell_out;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        status::plugin,
        effects::plugin,
        prompts::plugin,
        messages::plugin,
        crosshair::plugin,
        fade::plugin,
        paws::plugin,
        minimap::plugin,
        tags::plugin,
        slips::plugin,
        (bout::plugin, captions::plugin, lead::plugin, minds::plugin, senses::plugin),
    ));
}

/// Whether the player has the cat in hand, rather than watching a scene or a menu.
fn in_control(screen: game::Screen, game: &game::Game) -> bool {
    screen == game::Screen::Playing && !game.now().player().state.is_in_scene()
}
