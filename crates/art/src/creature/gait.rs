//! Puts paws down, and leaves them there until it is their turn to step. Steps follow the distance covered.

use std::f32::consts::{PI, TAU};

use glam::{FloatExt, Vec3};
use level::{content::Reloadable, noise::smoothstep};
use serde::Deserialize;

use super::{
    Body,
    body::Role,
    clips::{Channel, Pose},
};

/// Strides a second with which a creature that has stopped or turned tidies its paws.
const SHUFFLE: f32 = 2.6;
/// Metres from its place under the body at which a paw is worth moving, and at which it cannot wait its turn.
const UNTIDY: f32 = 0.02;
const OVERSTRETCHED: f32 = 0.17;

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Gait {
    speed: f32,
    stride: f32,
    stance: f32,
    lift: f32,
    lands: [f32; 4],
    bob: f32,
    gallop: f32,
    pose: Pose,
}

impl Gait {
    /// In metres, for a body that goes at this speed.
    pub fn stride_of(body: &Body, speed: f32) -> f32 {
        Self::among(body.gaits(), speed / body.scale).stride * body.scale
    }

    fn among(gaits: &[Self], speed: f32) -> Self {
        let next = gaits.partition_point(|gait| gait.speed <= speed).clamp(1, gaits.len() - 1);
        let (slow, fast) = (gaits[next - 1], gaits[next]);
        let share = ((speed - slow.speed) / (fast.speed - slow.speed)).clamp(0.0, 1.0);
        Self {
            speed,
            stride: slow.stride.lerp(fast.stride, share),
            stance: slow.stance.lerp(fast.stance, share),
            lift: slow.lift.lerp(fast.lift, share),
            lands: std::array::from_fn(|leg| slow.lands[leg].lerp(fast.lands[leg], share)),
            bob: slow.bob.lerp(fast.bob, share),
            gallop: slow.gallop.lerp(fast.gallop, share),
            pose: slow.pose.lerp(fast.pose, share),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Paw {
    /// The point under it, in the world.
    pub at: Vec3,
    /// From 0 on the ground to 1 at the top of a step.
    pub raised: f32,
    /// Its place under the body at rest.
    home: Vec3,
    /// Its index in a gait's `lands`.
    turn: usize,
    is_fore: bool,
    /// Where its step began, and how far through it is.
    step: Option<(Vec3, f32)>,
    has_had_turn: bool,
}

pub(super) struct Stepper {
    /// In the order of the body's legs.
    pub paws: Vec<Paw>,
    /// Where paws came down in the last update.
    pub footfalls: Vec<Vec3>,
    gaits: Vec<Gait>,
    phase: f32,
    scale: f32,
    shuffle: f32,
}

impl Stepper {
    pub fn new(body: &Body) -> Self {
        let paws = body.legs().map(|leg| Paw {
            at: Vec3::ZERO,
            raised: 0.0,
            home: leg.end().with_y(0.0),
            // A middle leg steps with the hind leg of the other side.
            turn: usize::from(leg.role == Role::Foreleg)
                + 2 * usize::from((leg.side() < 0.0) != (leg.role == Role::MiddleLeg)),
            is_fore: leg.role == Role::Foreleg,
            step: None,
            has_had_turn: false,
        });
        Self {
            paws: paws.collect(),
            footfalls: Vec::new(),
            gaits: body.gaits().to_vec(),
            phase: 0.0,
            scale: body.scale,
            shuffle: body.shuffle.unwrap_or(SHUFFLE),
        }
    }

    /// Puts every paw at its place under the body.
    pub fn gather(&mut self, to_world: impl Fn(Vec3) -> Vec3) {
        for paw in &mut self.paws {
            (paw.at, paw.step, paw.raised) = (to_world(paw.home), None, 0.0);
        }
    }

    /// Moves planted paws with the ground that they are on.
    pub fn carry(&mut self, by: Vec3) {
        for paw in &mut self.paws {
            paw.at += by;
            paw.step.iter_mut().for_each(|(from, _)| *from += by);
        }
    }

    /// Steps, and returns what the gait does to the rest of the body. `plant` drops a point on to the ground.
    pub fn advance(
        &mut self,
        seconds: f32,
        velocity: Vec3,
        to_world: impl Fn(Vec3) -> Vec3,
        plant: impl Fn(Vec3) -> Vec3,
    ) -> Pose {
        let gait = Gait::among(&self.gaits, velocity.length() / self.scale);
        let astray = |paw: &Paw| (paw.at - to_world(paw.home)).with_y(0.0).length() / self.scale;
        let restless = self.paws.iter().any(|paw| paw.step.is_some() || astray(paw) > UNTIDY);
        let cadence = (gait.speed / gait.stride).max(if restless { self.shuffle } else { 0.0 });
        self.phase = (self.phase + cadence * seconds).fract();

        for paw in &mut self.paws {
            let in_turn = (self.phase - gait.lands[paw.turn]).rem_euclid(1.0) >= gait.stance;
            paw.has_had_turn &= in_turn;
            let due = in_turn && !paw.has_had_turn && (gait.speed > 0.1 || astray(paw) > UNTIDY);
            if paw.step.is_none() && (due || astray(paw) > OVERSTRETCHED) {
                // The step ends when the gait says, however early or late it began.
                (paw.step, paw.has_had_turn) = (Some((paw.at, 0.0)), true);
            }
            let Some((from, progress)) = paw.step else { continue };
            let strides_left = (gait.lands[paw.turn] - self.phase).rem_euclid(1.0);
            let overdue = progress > 0.5 && strides_left > 0.75;
            let seconds_left = if overdue { 0.0 } else { (strides_left / cadence).min(0.3) };
            let progress = progress + (1.0 - progress) * seconds / (seconds + seconds_left);
            let landing = plant(to_world(paw.home) + velocity * (seconds_left + gait.stance / cadence / 2.0));
            paw.raised = (progress * PI).sin();
            paw.at = from.lerp(landing, smoothstep(0.0, 1.0, progress).lerp(progress, 0.4));
            paw.at.y += paw.raised * gait.lift * self.scale;
            paw.at += follow_through(paw, progress, velocity.normalize_or_zero()) * gait.gallop.min(1.5) * self.scale;
            paw.step = (progress < 0.999).then_some((from, progress));
            if paw.step.is_none() {
                (paw.at, paw.raised) = (landing, 0.0);
                self.footfalls.push(landing);
            }
        }
        self.sway(&gait)
    }

    fn sway(&self, gait: &Gait) -> Pose {
        let wave = |beats: f32, lag: f32| ((self.phase * beats - lag) * TAU).sin();
        let mut pose = gait.pose;
        // A trot bobs twice a stride. A gallop rocks once: stretched after the hind legs push, bunched after the fore.
        pose[Channel::Rise] += gait.bob * wave(2.0, 0.6) + gait.gallop * 0.022 * wave(1.0, 0.1);
        pose[Channel::Roll] += gait.bob * 300.0 * wave(1.0, 0.0);
        pose[Channel::Bend] += gait.bob * 700.0 * wave(1.0, 0.25);
        pose[Channel::Pitch] += gait.gallop * 11.0 * wave(1.0, -0.1);
        pose[Channel::Arch] += gait.gallop * 26.0 * wave(1.0, 0.6);
        pose[Channel::Stretch] += gait.gallop * 0.16 * wave(1.0, 0.1);
        // The neck takes up the rocking, a little late, and the ears come later still.
        pose[Channel::HeadRise] += gait.bob * 500.0 * wave(2.0, 0.85) - gait.gallop * 7.0 * wave(1.0, 0.0);
        pose[Channel::HeadPitch] += gait.gallop * 4.0 * wave(1.0, 0.3);
        pose[Channel::EarsBack] += gait.gallop * 9.0 * wave(1.0, 0.4);
        pose
    }
}

/// In a gallop a hind leg trails out behind after its push, and a foreleg folds and then reaches far ahead.
fn follow_through(paw: &Paw, progress: f32, ahead: Vec3) -> Vec3 {
    let (early, late) = (paw.raised * (1.0 - progress).powi(2), paw.raised * progress * progress);
    if paw.is_fore {
        (ahead * 0.2 + Vec3::Y * 0.07) * late + Vec3::Y * 0.04 * early
    } else {
        (Vec3::Y * 0.06 - ahead * 0.34) * early + ahead * 0.06 * late
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Gaits {
    /// In order of speed.
    pub gaits: Vec<Gait>,
}

pub(super) static CATS: Reloadable<Gaits> = Reloadable::new(|| level::content::parse("gaits.toml"));
