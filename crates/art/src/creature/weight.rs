//! The trunk lags behind every change of speed, overshoots and settles, and the head lags behind the trunk.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    clips::{Channel::*, Pose},
    reflexes::Spring,
};

/// A greater change of speed in one frame, in metres a second, is felt as no more than this.
const HARDEST_JOLT: f32 = 7.0;

/// Each spring is about 1 after a start at a run, or a landing from a high jump.
#[derive(Default)]
pub(super) struct Weight {
    /// How far the trunk is thrown to the left and ahead.
    thrown: Spring,
    /// How far it has sunk, and its head has.
    sunk: Spring,
    head_sunk: Spring,
}

impl Weight {
    /// `jolt` is the change of velocity since the last frame, in the creature's own space.
    pub fn advance(&mut self, seconds: f32, jolt: Vec3) -> Pose {
        let jolt = jolt.clamp_length_max(HARDEST_JOLT);
        self.thrown.velocity -= jolt.xz() * 6.5;
        self.sunk.velocity.x += jolt.y * 6.0;
        for step in Spring::steps(seconds) {
            self.thrown.follow(Vec2::ZERO, 2.6, 0.42, step);
            self.sunk.follow(Vec2::ZERO, 3.4, 0.45, step);
            self.head_sunk.follow(self.sunk.value + Vec2::X * self.thrown.value.y * 0.6, 4.0, 0.4, step);
        }
        let Vec2 { x: aside, y: ahead } = self.thrown.value.clamp_length_max(1.2);
        let [sunk, nod] = [self.sunk, self.head_sunk].map(|spring| spring.value.x.clamp(-0.8, 1.0));
        let mut pose = Pose::default();
        // It sits back and stretches to start, and bunches up over its forelegs to stop.
        pose[Lunge] = ahead * 0.035;
        pose[Pitch] = ahead * -11.0;
        pose[Arch] = ahead * 22.0 - sunk * 10.0;
        pose[Stretch] = ahead * -0.13 + sunk * 0.06;
        pose[Roll] = aside * -5.0;
        pose[Rise] = sunk * -0.04 - ahead.abs() * 0.016;
        pose[HeadRise] = nod * -16.0;
        pose[HeadPitch] = nod * -8.0;
        pose[EarsOut] = nod * 22.0;
        pose
    }
}
