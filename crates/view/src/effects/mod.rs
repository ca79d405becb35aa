//! Everything small and short-lived. It is all drawn as sprites, in one mesh a frame.

mod auras;
mod bolts;
mod fields;
mod particles;
mod sprites;
mod storm;
mod trails;
mod wildlife;

use bevy::prelude::*;
pub(crate) use bolts::{Bolt, BoltKind};
pub(crate) use fields::flame;
pub(crate) use particles::Burst;
pub(crate) use sprites::{Ink, Outline, Sprites};
pub(crate) use storm::Storm;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        sprites::plugin,
        particles::plugin,
        bolts::plugin,
        auras::plugin,
        fields::plugin,
        storm::plugin,
        trails::plugin,
        wildlife::plugin,
    ));
}

/// Numbers that look random, and are the same in every run, so that pictures can be compared.
#[derive(Default)]
pub(crate) struct Chance(i32);

impl Chance {
    /// From 0 to 1.
    pub fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(1);
        level::noise::hash(IVec3::new(self.0, 17, 29))
    }

    /// A point of the cube from -1 to 1.
    pub fn scatter(&mut self) -> Vec3 {
        Vec3::new(self.roll(), self.roll(), self.roll()) * 2.0 - 1.0
    }

    /// True `rate` times a second on average.
    pub fn happens(&mut self, rate: f32, time: &Time) -> bool {
        self.roll() < rate * time.delta_secs()
    }
}
