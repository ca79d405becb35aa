//! The free camera of photo mode. It slides along solids, and keeps within a tether of the cat.

use bevy::prelude::*;
use level::content::Reloadable;
use serde::Deserialize;
use sim::Sim;

use super::{Filter, Viewpoint};

/// Its part of `content/camera.toml`.
#[derive(Deserialize)]
struct Tuning {
    tether: f32,
    speeds: [f32; 2],
}

static TUNING: Reloadable<Tuning> = Reloadable::new(|| {
    #[derive(Deserialize)]
    struct File {
        photo: Tuning,
    }
    level::content::parse::<File>("camera.toml").photo
});

/// The radius of the ball that it collides as.
const RADIUS: f32 = Viewpoint::CLEARANCE + 0.01;
/// It stops this short of a wall, since a ball that touches one catches on it.
const GAP: f32 = 0.005;

/// While it holds a camera, the world is seen through that.
#[derive(Resource, Default)]
pub struct PhotoMode(pub Option<FreeCamera>);

/// Angles are in degrees.
#[derive(Debug, Clone)]
pub struct FreeCamera {
    eye: Vec3,
    facing: f32,
    pitch: f32,
    pub roll: f32,
    pub field_of_view: f32,
    /// From 0, with all of the picture sharp, to 1.
    pub blur: f32,
    /// Whether the cat is in focus, rather than what is in the middle of the picture.
    pub focus_on_cat: bool,
    pub filter: Filter,
}

impl FreeCamera {
    pub fn at(viewpoint: &Viewpoint) -> Self {
        let ahead = viewpoint.rotation * Vec3::NEG_Z;
        Self {
            eye: viewpoint.eye,
            facing: level::facing_of(ahead),
            pitch: -ahead.y.asin().to_degrees(),
            roll: 0.0,
            field_of_view: (viewpoint.field_of_view / 5.0).round() * 5.0,
            blur: 0.0,
            focus_on_cat: true,
            filter: Filter::None,
        }
    }

    /// Degrees to the right, and down. A long lens turns more slowly.
    pub fn turn(&mut self, by: Vec2) {
        let by = by * self.field_of_view / 60.0;
        (self.facing, self.pitch) = (self.facing - by.x, (self.pitch + by.y).clamp(-89.0, 89.0));
    }

    /// `stick` is right, up and ahead.
    pub fn fly(&mut self, stick: Vec3, fast: bool, seconds: f32, sim: &Sim, cat: Vec3) {
        let way =
            level::heading(self.facing - 90.0) * stick.x + Vec3::Y * stick.y + level::heading(self.facing) * stick.z;
        let by = way.clamp_length_max(1.0) * TUNING.speeds[usize::from(fast)] * seconds;
        let by = cat + (self.eye + by - cat).clamp_length_max(TUNING.tether) - self.eye;
        let mut eye = self.eye;
        // One axis at a time, so that a wall stops only the part of the move that goes into it.
        for axis in Vec3::AXES {
            let (direction, distance) = (by * axis).normalize_and_length();
            let next = eye + direction * (sim.sweep(eye, direction, distance + GAP, RADIUS) - GAP).max(0.0);
            if sim.clearance(next, RADIUS) >= Viewpoint::CLEARANCE {
                eye = next;
            }
        }
        if eye.distance(cat) <= TUNING.tether + 0.001 {
            self.eye = eye;
        }
    }

    /// Where it looks from. If a door has closed on it, or the cat has been carried off, it comes to the cat's side.
    pub fn settle(&mut self, sim: &Sim, cat: Vec3) -> Viewpoint {
        let (way, distance) = (self.eye - cat).normalize_and_length();
        if sim.clearance(self.eye, RADIUS) < Viewpoint::CLEARANCE - 0.001 || distance > TUNING.tether + 0.001 {
            self.eye = cat + way * sim.sweep(cat, way, distance.min(TUNING.tether), RADIUS);
        }
        let [yaw, pitch, roll] = [self.facing + 180.0, -self.pitch, self.roll].map(f32::to_radians);
        Viewpoint {
            eye: self.eye,
            rotation: Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll),
            field_of_view: self.field_of_view,
        }
    }
}
