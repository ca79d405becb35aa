//! The line that a frightened stray runs along.

use glam::{Vec2, Vec3};

use super::{senses::Senses, tuning::STRAYS};
use crate::engine::{Countdown, DT, NavMesh, Walker};

/// Metres ahead at which a wall turns it.
const WHISKER: f32 = 0.2;
/// The share by which a dash bears towards its wall in a tick.
const HUG: f32 = 0.15;
/// How far back towards the player a dart from a heap of cats goes, for each metre aside.
const DART: f32 = 0.5;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Escape {
    /// Its last direction.
    way: Vec2,
    /// The way that it turned along the wall that it is following.
    hand: Option<f32>,
    /// It keeps to that way until it is past the player and this has run out, which is what takes it out of a corner.
    dash: Countdown,
    /// The seconds for which others have been in its way.
    blocked: f32,
}

impl Escape {
    pub fn is_dashing(self) -> bool {
        self.dash.is_running()
    }

    /// Exactly `away`, unless a wall is there or others have hemmed it in for `patience` seconds.
    pub fn direction(&mut self, walker: &Walker, away: Vec2, patience: f32, mesh: &NavMesh) -> Vec2 {
        let Some(spot) = walker.spot() else { return away };
        self.dash.tick();
        self.blocked = if walker.is_stalled() { self.blocked + DT } else { (self.blocked - DT).max(0.0) };
        if self.blocked > patience {
            let other_side = -away.perp_dot(self.way).signum();
            *self = Self {
                way: (away.perp() * other_side - away * DART).normalize(),
                dash: Countdown(DT),
                ..Self::default()
            };
        } else if !self.is_dashing() {
            self.hand = None;
        }
        // On its way past the player it keeps straight on, or to its wall, since `away` leads back into the corner.
        let onwards = || (self.way - self.way.perp() * self.hand.unwrap_or(0.0) * HUG).normalize();
        let wanted = if self.is_dashing() && self.is_short_of_player(away) { onwards() } else { away };
        self.way = mesh.way_round(spot, wanted, WHISKER, &mut self.hand);
        if self.is_short_of_player(away) {
            self.dash = Countdown(STRAYS.dash_seconds);
        }
        self.way
    }

    /// Those that only follow run side by side, along `to_herd`, or a stampede would fan out against the fences.
    pub fn in_stampede(&mut self, walker: &Walker, at: Vec3, to_herd: Vec2, senses: &Senses) -> Vec2 {
        /// Metres ahead at which a wall turns a follower, so that the herd does not pile up along it.
        const FORESIGHT: f32 = 1.0;
        let (tuning, away) = (&*STRAYS, senses.away(at));
        let follows = !senses.player_within(at, tuning.stampede_distance) && to_herd.dot(away) > 0.5;
        match walker.spot().filter(|_| follows) {
            Some(spot) => {
                *self = Self::default();
                senses.mesh.way_round(spot, to_herd, FORESIGHT, &mut None)
            }
            None => self.direction(walker, away, tuning.stampede_hemmed_in_seconds, &senses.mesh),
        }
    }

    /// A dash along a wall goes well past, since a kink in the wall could otherwise turn it back.
    fn is_short_of_player(&self, away: Vec2) -> bool {
        self.way.dot(away) < if self.is_dashing() && self.hand.is_some() { 0.4 } else { -0.1 }
    }
}
