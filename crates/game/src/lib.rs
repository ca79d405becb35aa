//! The running game: the simulation, the clock that ticks it, and the player's devices and settings.
//!
//! The view and the UI read it. It knows of neither.

mod background;
mod clock;
pub mod controls;
pub mod input;
mod kept_valley;
mod microphone;
pub mod names;
mod preset;
mod running;
mod screen;
pub mod settings;

pub use background::{Background, Job};
use bevy::prelude::*;
pub use clock::Recorder;
pub use kept_valley::KeptValley;
pub use microphone::{Calibration, Microphone};
pub use preset::Preset;
pub use running::{ContentReloaded, Game, Happened, Holiday, Loading, OnTitle, RollingCredits, level_changed};
pub use screen::Screen;
pub use settings::Settings;

/// What the view and the UI read. Needs a [`Game`] and [`Settings`].
pub struct GamePlugin {
    pub first_screen: Screen,
}

impl Plugin for GamePlugin {
    fn build(&self, app: &mut App) {
        app.insert_state(self.first_screen).add_message::<Happened>().add_message::<ContentReloaded>();
        app.init_resource::<OnTitle>().init_resource::<Holiday>().init_resource::<RollingCredits>();
        app.init_resource::<Background>().init_resource::<Loading>().init_resource::<input::InputState>();
        app.init_resource::<Microphone>().add_plugins(controls::plugin);
    }
}

/// Ticks the [`Game`] by the clock, with the player's input. A script steps it without this.
pub struct PlayPlugin;

impl Plugin for PlayPlugin {
    fn build(&self, app: &mut App) {
        app.add_plugins((input::plugin, clock::plugin, kept_valley::plugin));
    }
}
