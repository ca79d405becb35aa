//! The line that a frightened stray runs along.

use glam::Vec2;

use crate::{
    navigation::{NavMesh, Spot},
    things::Countdown,
    tuning::TUNING,
};

/// Metres ahead at which a wall turns it.
const WHISKER: f32 = 0.2;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Escape {
    /// The way that it turned along the wall that it is following.
    hand: Option<f32>,
    /// While this runs it keeps to that way, even towards the player, which is what takes it out of a corner.
    dash: Countdown,
}

impl Escape {
    pub fn is_dashing(self) -> bool {
        self.dash.is_running()
    }

    /// Exactly `away`, unless a wall is there.
    pub fn direction(&mut self, spot: Spot, away: Vec2, mesh: &NavMesh) -> Vec2 {
        self.dash.tick();
        if !self.is_dashing() {
            self.hand = None;
        }
        let way = mesh.way_round(spot, away, WHISKER, &mut self.hand);
        if way.dot(away) < -0.1 && !self.is_dashing() {
            self.dash = Countdown(TUNING.stray.dash_seconds);
        }
        way
    }
}
