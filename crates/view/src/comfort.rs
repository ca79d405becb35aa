//! What a player may ask of the picture, apart from its preset.

use bevy::prelude::*;

#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub struct Comfort {
    /// Degrees that are added to the field of view in play.
    pub widening: f32,
    /// The share of the screen's width and height at which the world is drawn. Without one, the preset decides.
    pub render_scale: Option<f32>,
    /// The camera neither shakes, widens with speed nor dives at roaches.
    pub reduced_motion: bool,
    /// Lightning does not light the scene, hits do not whiten fur, and bolts do not flicker.
    pub reduced_flashes: bool,
}

/// Whether roaches are drawn, and heard, as dust bunnies.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub struct DustBunnies(pub bool);
