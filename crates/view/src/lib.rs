//! Shows and sounds the simulation. It reads the [`game::Game`] and what [`game::Happened`], and decides nothing.

mod audio;
mod camera;
mod comfort;
mod creatures;
mod effects;
mod environment;
mod features;
mod lighting;
mod materials;
mod mesh_budget;
mod meshes;
mod quality;
mod reactions;
mod rooms;
mod scene;
mod scenery;
mod signs;
mod sketch;
mod staging;
mod things;

pub use audio::{Mix, Sound, SoundFrame, SoundMixer, SoundOutput, SoundPlugin, danger_in};
use bevy::prelude::*;
pub use camera::{
    Canvas, Crosshair, Dive, Filter, FreeCamera, Head, Orbit, PhotoMode, PlanCamera, PlanMode, Talk, Viewpoint,
};
pub use comfort::{Comfort, DustBunnies};
pub use creatures::{Framing, Portrait, PortraitSubject, Syllable, Thumbnail, Thumbnails, crowd_look, voice_of};
pub use features::Blueprint;
pub use reactions::{
    Jolt,
    table::{EffectLook, REACTIONS, ReactionTable},
};
pub use signs::DebugOverlay;
pub use sketch::{Sketch, Stroke};
pub use staging::{Act, Staging};

/// The steps of showing one frame, in `Update`, in this order.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Show {
    /// Throws away the last level's scene, if the level, the preset or the look of roaches has changed.
    Clear,
    /// Starts the slow work for the new one, away from the frame. Runs only after a clearing.
    Prepare,
    /// Builds it, once that work is done. Until then the later steps do not run.
    Build,
    Camera,
    React,
    Animate,
    /// Draws the marks that make rules readable, over the other sprites. Photos are taken without them.
    Signs,
    Draw,
}

/// Everything that is seen. Needs a [`game::Game`] and a [`game::Preset`].
pub struct ViewPlugin;

impl Plugin for ViewPlugin {
    fn build(&self, app: &mut App) {
        use Show::*;
        app.configure_sets(Update, (Clear, Prepare, Build, Camera, React, Animate, Signs, Draw).chain());
        app.configure_sets(Update, Signs.run_if(signs::are_wanted));
        app.init_resource::<DustBunnies>().init_resource::<DebugOverlay>();
        app.init_resource::<Comfort>().add_message::<Sound>().add_plugins((
            scene::plugin,
            materials::plugin,
            mesh_budget::plugin,
            meshes::plugin,
            environment::plugin,
            lighting::plugin,
            staging::plugin,
            camera::plugin,
            rooms::plugin,
            scenery::plugin,
            things::plugin,
            creatures::plugin,
            effects::plugin,
            reactions::plugin,
            (features::plugin, sketch::plugin),
        ));
    }
}
