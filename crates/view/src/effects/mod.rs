//! Everything small and short-lived. It is all drawn as sprites, in two meshes a frame.

mod auras;
mod bolts;
mod fields;
mod footsteps;
mod heavens;
mod particles;
mod rain;
mod specks;
mod sprites;
mod wakes;
mod wildlife;

use bevy::prelude::*;
pub(crate) use bolts::{Bolt, BoltKind};
pub(crate) use fields::flame;
pub(crate) use particles::Burst;
pub(crate) use sprites::{Ink, SpriteShape, Sprites};
pub(crate) use wakes::Ripple;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        sprites::plugin,
        particles::plugin,
        bolts::plugin,
        auras::plugin,
        fields::plugin,
        heavens::plugin,
        rain::plugin,
        specks::plugin,
        footsteps::plugin,
        wakes::plugin,
        wildlife::plugin,
    ));
}

/// From 0 to 1, and always the same for one of many things and one of its traits.
fn hash01(index: i32, which: i32) -> f32 {
    level::noise::hash(IVec3::new(index, which, 41))
}

/// The copy of a point, repeated every `period` metres, that is nearest to the eye. Its size falls to 0 at the seams.
fn near_eye(point: Vec3, eye: Vec3, period: Vec3) -> (Vec3, f32) {
    let offset = ((point - eye) / period + 0.5).fract_gl() - 0.5;
    (eye + offset * period, level::noise::smoothstep(0.5, 0.4, offset.abs().max_element()))
}

/// Numbers that look random, and are the same in every run, so that pictures can be compared.
#[derive(Default)]
pub(crate) struct VisualRng(i32);

impl VisualRng {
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
