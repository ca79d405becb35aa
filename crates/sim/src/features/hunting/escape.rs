//! Each kind of prey's own way of getting away.

use glam::Vec3;
use level::{facing_of, heading};
use serde::Deserialize;

use super::{Habitat, Plan, Prey, terrain::PreyTerrain};
use crate::engine::{Countdown, DT, Place, ThingState};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Escape {
    /// Straight for its hole, even past the cat.
    Burrow,
    Zigzag,
    /// Up the nearest trunk.
    Climb,
    /// Up and away, slowly enough at first for a quick paw.
    Fly,
    /// In bounds, to water.
    Leap,
    /// A few metres through the water, and then it forgets.
    Dart,
    /// In short dashes, and it leaves its tail in the first paw that lands on it.
    Shed,
    /// In a rising spiral.
    Flutter,
    /// It sits tight until the cat is close, and flies low to settle further on. The second time it goes for good.
    Flush,
    /// It lies as if dead, and is off at once if it is left alone.
    Feign,
    /// Sideways, keeping its face to the cat.
    Sidle,
    /// In long, high jumps, each in a new direction.
    Spring,
    /// In a ball, which gathers speed.
    Roll,
    /// In straight dashes through the air, with a hover after each.
    Hover,
    /// Round the cat in a wide ring, and only then away.
    Circle,
    /// Into the ground where it stands, which takes a moment.
    Dig,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Flight {
    seconds: f32,
    away: Vec3,
    /// The hole, the trunk or the water that it makes for.
    refuge: Option<Vec3>,
}

/// Seconds after which prey that is still in the open has got away.
const LONGEST_FLIGHT: f32 = 4.5;
/// Metres within which a squirrel looks for a trunk, and at which it is on one.
const TRUNK_RANGE: f32 = 14.0;
const BARK: f32 = 0.5;

impl Prey {
    /// The distance beyond which it does not bolt, however alert.
    pub(super) fn nerve(&self) -> f32 {
        if self.species.escape == Escape::Flush && !self.is_spent { 2.4 } else { f32::INFINITY }
    }

    /// The paw that took a lizard's tail is busy with that for a moment.
    pub(super) fn has_just_shed(&self) -> bool {
        self.species.escape == Escape::Shed && matches!(self.plan, Plan::Flee(flight) if flight.seconds < 0.4)
    }

    pub(super) fn bolt(&mut self, at: Vec3, from: Vec3, around: &PreyTerrain) {
        let refuge = match self.species.escape {
            Escape::Burrow => Some(self.home),
            Escape::Climb => around.climbables.nearest(at, TRUNK_RANGE),
            Escape::Leap => around.water_near(at),
            _ => None,
        };
        let away = (at - from).with_y(0.0).normalize_or(Vec3::Z);
        (self.alertness, self.plan) = (1.0, Plan::Flee(Flight { seconds: 0.0, away, refuge }));
    }

    /// One tick of it. The state is `Away` once it is safe.
    pub(super) fn flee(&mut self, mut flight: Flight, place: &mut Place, around: &PreyTerrain) -> ThingState {
        flight.seconds += DT;
        self.plan = Plan::Flee(flight);
        let (Flight { seconds, away, refuge }, speed) = (flight, self.species.speeds[1]);
        let (way, distance) =
            refuge.map_or((away, f32::INFINITY), |it| (it - place.at).with_y(0.0).normalize_and_length());
        let veer = |degrees: f32| heading(facing_of(way) + degrees) * speed;
        let arc = |share: f32| 4.0 * share * (1.0 - share);
        let (velocity, lift, state) = match self.species.escape {
            Escape::Burrow | Escape::Leap if distance < 0.15 => return ThingState::AWAY,
            Escape::Burrow => (way * speed, 0.0, ThingState::FLEE),
            Escape::Zigzag => (veer(if (seconds / 0.9).fract() < 0.5 { 45.0 } else { -45.0 }), 0.0, ThingState::FLEE),
            Escape::Climb if self.lift > 2.8 => return ThingState::AWAY,
            Escape::Climb if distance < BARK => (Vec3::ZERO, self.lift + 2.2 * DT, ThingState::CLIMB),
            Escape::Climb => (way * speed, 0.0, ThingState::FLEE),
            Escape::Fly => (way * speed * (0.2 + seconds).min(1.0), seconds * (0.8 + seconds * 0.7), ThingState::FLY),
            Escape::Leap => match (seconds / 0.7).fract() / 0.6 {
                share @ ..1.0 => (way * speed, arc(share) * 0.4, ThingState::FLEE),
                _ => (Vec3::ZERO, 0.0, ThingState::WARY),
            },
            Escape::Dart if seconds > 1.4 => return self.settle(place),
            Escape::Dart => (veer(libm::sinf(seconds * 7.0) * 25.0), 0.0, ThingState::FLEE),
            Escape::Shed if (seconds / 1.1).fract() > 0.55 => (Vec3::ZERO, 0.0, ThingState::WARY),
            Escape::Shed => (veer((seconds / 1.1).floor() * 70.0 - 35.0), 0.0, ThingState::FLEE),
            Escape::Flutter => (veer(seconds * 320.0) + way * 0.6, self.lift + 0.7 * DT, ThingState::FLY),
            Escape::Feign if seconds < 2.2 => (Vec3::ZERO, 0.0, ThingState::STUNNED),
            Escape::Feign => (way * speed, 0.0, ThingState::FLEE),
            Escape::Sidle => (veer(if (seconds / 2.4).fract() < 0.5 { 75.0 } else { -75.0 }), 0.0, ThingState::FLEE),
            Escape::Spring => match (seconds / 1.3).fract() / 0.5 {
                share @ ..1.0 => (veer((seconds / 1.3).floor() * 110.0 - 70.0), arc(share) * 1.3, ThingState::FLY),
                _ => (Vec3::ZERO, 0.0, ThingState::WARY),
            },
            Escape::Roll => (way * speed * (seconds / 2.5).min(1.0), 0.0, ThingState::FLEE),
            Escape::Hover if (seconds / 1.2).fract() > 0.3 => (Vec3::ZERO, self.lift, ThingState::FLY),
            Escape::Hover => (veer((seconds / 1.2).floor() * 80.0 - 80.0), self.lift, ThingState::FLY),
            Escape::Circle => (veer((seconds * 130.0).min(360.0)), self.lift, ThingState::FLEE),
            Escape::Dig if seconds > 1.1 => return ThingState::AWAY,
            Escape::Dig => (Vec3::ZERO, -seconds * 0.18, ThingState::FLEE),
            Escape::Flush if self.is_spent => (way * speed, seconds * 1.2, ThingState::FLY),
            Escape::Flush if seconds > 1.5 => {
                self.is_spent = true;
                return self.settle(place);
            }
            Escape::Flush => (way * speed, arc(seconds / 1.5) * 0.9, ThingState::FLY),
        };
        let is_airborne = state == ThingState::FLY || self.species.escape == Escape::Leap;
        self.go(velocity, if is_airborne { Habitat::Air } else { self.species.habitat }, place, around);
        self.rise_to(lift, place);
        if self.species.escape == Escape::Sidle {
            place.facing = facing_of(-away);
        }
        if seconds > LONGEST_FLIGHT { ThingState::AWAY } else { state }
    }

    fn settle(&mut self, place: &mut Place) -> ThingState {
        self.rise_to(0.0, place);
        (self.home, self.alertness, self.plan) = (place.at, 0.5, Plan::Watch(Countdown(2.0)));
        ThingState::WARY
    }
}
