//! Shows and sounds the simulation. It reads the [`Game`] and what [`Happened`], and decides nothing.

mod audio;
mod boss;
mod camera;
mod comfort;
mod creatures;
mod effects;
mod flashlight;
mod game;
mod herding;
mod life;
mod lighting;
mod materials;
mod meshes;
mod outlook;
mod preset;
mod reactions;
mod roaches;
mod rooms;
mod scenery;
mod signs;
mod symptoms;
mod things;

pub use audio::{Mix, Sound, SoundOutput, SoundPlugin, danger_in};
use bevy::prelude::*;
pub use camera::{Crosshair, Dive, Filter, FreeCamera, Orbit, PhotoMode, Screen, Viewpoint};
pub use comfort::Comfort;
pub use creatures::{Portrait, Sitter, Syllable};
pub use game::{Game, Happened, Holiday, Posing, RollingCredits};
pub use preset::Preset;
pub use reactions::Jolt;
pub use roaches::{Overlay, Squeamish};
pub use symptoms::{SYMPTOMS, Symptom, Symptoms};

/// The steps of showing one frame, in `Update`, in this order.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Show {
    /// Throws away the last level's scene, if the level, the preset or the look of roaches has changed.
    Clear,
    /// Builds the new one. Runs only after a clearing.
    Build,
    Camera,
    React,
    Animate,
    Draw,
}

/// Everything that is seen. Needs a [`Game`] and a [`Preset`].
pub struct ViewPlugin;

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        use Show::*;
        app.configure_sets(Update, (Clear, Build, Camera, React, Animate, Draw).chain());
        app.init_resource::<Comfort>().add_message::<Sound>().add_plugins((
            game::plugin,
            materials::plugin,
            meshes::plugin,
            outlook::plugin,
            lighting::plugin,
            flashlight::plugin,
            camera::plugin,
            rooms::plugin,
            scenery::plugin,
            things::plugin,
            creatures::plugin,
            effects::plugin,
            (herding::plugin, life::plugin, roaches::plugin, boss::plugin),
            reactions::plugin,
        ));
    }
}
