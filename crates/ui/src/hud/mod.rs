//! What is drawn over play: the parts that belong to no one feature, and the widgets that features use.

mod captions;
pub(crate) mod cards;
mod effects;
mod fade;
pub(crate) mod gauges;
pub(crate) mod layout;
mod loading;
mod prompts;
mod tags;
pub(crate) mod toasts;

use bevy::prelude::*;
pub(crate) use prompts::{Prompt, spell_out};
pub use toasts::Notice;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        layout::plugin,
        gauges::plugin,
        effects::plugin,
        prompts::plugin,
        toasts::plugin,
        fade::plugin,
        loading::plugin,
        tags::plugin,
        cards::plugin,
        captions::plugin,
    ));
}

/// Whether the player has the cat in hand, rather than watching a scene or a menu.
pub(crate) fn in_control(screen: game::Screen, game: &game::Game) -> bool {
    screen == game::Screen::Playing && !game.now().player().state.is_in_opening()
}
