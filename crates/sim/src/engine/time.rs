//! The length of a tick, and timers that count in ticks.

use serde::{Deserialize, Serialize};

/// Seconds in a tick.
pub const DT: f32 = 1.0 / level::TICK_RATE as f32;

/// Seconds left of something.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Countdown(pub f32);

impl Countdown {
    /// Lets one tick pass. True on the tick that ends it.
    pub fn tick(&mut self) -> bool {
        let was_running = self.is_running();
        self.0 = (self.0 - DT).max(0.0);
        was_running && !self.is_running()
    }

    /// Less than half a tick counts as nothing, so that rounding never adds one.
    pub fn is_running(self) -> bool {
        self.0 > DT / 2.0
    }
}
