//! The camera from which the town is built and levels are edited. It looks down more steeply as it rises.

use bevy::prelude::*;
use level::{Level, content::Reloadable, heading};
use serde::Deserialize;

use super::{Viewpoint, share};

/// Metres above the ground.
const FOCUS_HEIGHT: f32 = 0.5;

/// Its part of `content/camera.toml`.
#[derive(Deserialize)]
struct Tuning {
    distances: [f32; 2],
    pitches: [f32; 2],
    first_distance: f32,
    field_of_view: f32,
    pan_speed: f32,
    beyond_land: f32,
    editor_distances: [f32; 2],
}

static TUNING: Reloadable<Tuning> = Reloadable::new(|| {
    #[derive(Deserialize)]
    struct File {
        plan: Tuning,
    }
    level::content::parse::<File>("camera.toml").plan
});

/// While it holds a camera, the world is seen through that.
#[derive(Resource, Default)]
pub struct PlanMode(pub Option<PlanCamera>);

#[derive(Debug, Clone, Copy)]
struct Pose {
    focus: Vec3,
    facing: f32,
    distance: f32,
    /// The degrees by which it looks down more steeply than its distance would have it.
    tilt: f32,
}

#[derive(Debug, Clone)]
pub struct PlanCamera {
    wanted: Pose,
    shown: Pose,
    /// For an editor's, which can go anywhere: its metres above the ground.
    lift: Option<f32>,
}

impl PlanCamera {
    /// It rises from where the usual camera is.
    pub fn over(focus: Vec3, from: &Viewpoint) -> Self {
        let shown = Pose {
            focus,
            facing: level::facing_of(from.rotation * Vec3::NEG_Z),
            distance: TUNING.distances[0],
            tilt: 0.0,
        };
        Self { wanted: Pose { distance: TUNING.first_distance, ..shown }, shown, lift: None }
    }

    /// An editor's.
    pub fn free(focus: Vec3, facing: f32, level: &Level) -> Self {
        let shown = Pose { focus, facing, distance: TUNING.editor_distances[0], tilt: 0.0 };
        let mut camera = Self { wanted: shown, shown, lift: None };
        camera.look_at(focus, level);
        camera
    }

    /// These three are for an editor's.
    pub fn look_at(&mut self, focus: Vec3, level: &Level) {
        (self.wanted.focus, self.lift) = (focus, Some(focus.y - level.terrain_height(focus)));
    }

    pub fn rise(&mut self, metres: f32) {
        self.lift = self.lift.map(|lift| lift + metres);
    }

    pub fn tilt(&mut self, degrees: f32) {
        if self.lift.is_some() {
            self.wanted.tilt = (self.wanted.tilt + degrees).clamp(-30.0, 45.0);
        }
    }

    pub fn focus(&self) -> Vec3 {
        self.shown.focus
    }

    /// What it is over.
    pub fn ground(&self) -> Vec3 {
        self.wanted.focus - Vec3::Y * FOCUS_HEIGHT
    }

    pub fn facing(&self) -> f32 {
        self.wanted.facing
    }

    /// The point that it looks at, and the metres round that in which leaves give way.
    pub(crate) fn subject(&self) -> Vec4 {
        self.shown.focus.extend(self.shown.distance)
    }

    /// `by` is right and ahead, in heights of the screen.
    pub fn pan(&mut self, by: Vec2, level: &Level) {
        let Pose { focus, facing, distance, .. } = self.wanted;
        let to = focus + (heading(facing - 90.0) * by.x + heading(facing) * by.y) * distance;
        let gap =
            |at: Vec3| level.town_land().map(|it| it.distance_to(at.with_y(it.centre.y))).fold(f32::MAX, f32::min);
        if self.lift.is_some() || gap(to) <= gap(focus).max(TUNING.beyond_land) {
            self.wanted.focus = to;
        }
    }

    /// `stick` is right and ahead.
    pub fn steer(&mut self, stick: Vec2, seconds: f32, level: &Level) {
        self.pan(stick * TUNING.pan_speed * seconds, level);
    }

    pub fn turn(&mut self, degrees: f32) {
        self.wanted.facing -= degrees;
    }

    /// Comes so many times nearer.
    pub fn zoom(&mut self, factor: f32) {
        let furthest = if self.lift.is_some() { TUNING.editor_distances[1] } else { TUNING.distances[1] };
        self.wanted.distance = (self.wanted.distance / factor).clamp(TUNING.distances[0], furthest);
    }

    pub(super) fn glide(&mut self, level: &Level, seconds: f32) -> Viewpoint {
        const RATE: f32 = 11.0;

        let (wanted, shown, step) = (&mut self.wanted, &mut self.shown, share(RATE, seconds));
        wanted.focus.y = level.terrain_height(wanted.focus) + self.lift.unwrap_or(0.0) + FOCUS_HEIGHT;
        *shown = Pose {
            focus: shown.focus.lerp(wanted.focus, step),
            facing: shown.facing.lerp(wanted.facing, step),
            distance: shown.distance.lerp(wanted.distance, step),
            tilt: shown.tilt.lerp(wanted.tilt, step),
        };
        let ([nearest, furthest], [least, most]) = (TUNING.distances, TUNING.pitches);
        let pitch = least.lerp(most, ((shown.distance - nearest) / (furthest - nearest)).clamp(0.0, 1.0).sqrt());
        let pitch = (pitch + shown.tilt).min(88.0);
        let rotation = Quat::from_euler(EulerRot::YXZ, (shown.facing + 180.0).to_radians(), -pitch.to_radians(), 0.0);
        let eye = shown.focus + rotation * Vec3::Z * shown.distance;
        let lowest = level.terrain.as_ref().map_or(f32::MIN, |terrain| terrain.height(eye.xz()) + 0.5);
        Viewpoint { eye: eye.with_y(eye.y.max(lowest)), rotation, field_of_view: TUNING.field_of_view }
    }
}
