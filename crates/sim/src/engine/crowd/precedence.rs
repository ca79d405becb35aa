//! Who goes first.
//!
//! Of two that would collide, the lower stays put for a moment and the higher goes round it. Where there is no way
//! round, the higher presses on, and the lower backs off with the higher's priority, so that all behind it back off too.
//! The highest therefore always gets through. It then rests, which has the least priority of all, and the next has its turn.

use glam::Vec2;

use super::{
    StepContext,
    surroundings::{Neighbour, Surroundings},
};
use crate::engine::{
    navigation::Spot,
    time::{Countdown, DT},
    tuning::CrowdTuning,
};

/// How much a walker's moving matters. It counts before its precedence does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Urgency {
    Resting = 1,
    Idle,
    Journey,
    /// A journey that has been held up for so long that it comes before the others.
    Overdue,
    Panic,
}

/// From its highest bits to its lowest: an urgency, a precedence, and through how many more it may be handed on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Priority(u32);

impl Priority {
    pub const NONE: Self = Self(0);
    const HANDOVERS: u32 = 0xff;

    fn of(urgency: Urgency, precedence: u32) -> Self {
        Self((urgency as u32) << 28 | precedence << 8 | Self::HANDOVERS)
    }

    /// A little less, so that it never comes back to press on whoever lent it.
    fn lent(self) -> Self {
        if self.0 & Self::HANDOVERS == 0 { Self::NONE } else { Self(self.0 - 1) }
    }

    /// Whether it is that of one who bolts, rather than lent by one.
    pub fn is_panic(self) -> bool {
        self >= Self::of(Urgency::Panic, 0) && self.0 & Self::HANDOVERS == Self::HANDOVERS
    }
}

pub(super) struct RightOfWay {
    pub precedence: u32,
    /// Its own, or what it has been lent while it backs off.
    pub priority: Priority,
    /// The direction in which it wants those that it touches out of its way, or zero.
    pub pressure: Vec2,
    pub stalled: bool,
    /// Seconds, which drain again while it moves.
    stalled_for: f32,
    urgency: Urgency,
    waiting: Countdown,
    /// While it runs it goes round the others, having only just waited.
    has_waited: Countdown,
    backing_off: Countdown,
    retreat: Vec2,
    /// The seconds for which this journey has been held up.
    delay: f32,
}

impl RightOfWay {
    pub fn new(precedence: u32) -> Self {
        Self {
            precedence,
            priority: Priority::of(Urgency::Resting, precedence),
            pressure: Vec2::ZERO,
            stalled: false,
            stalled_for: 0.0,
            urgency: Urgency::Resting,
            waiting: Countdown::default(),
            has_waited: Countdown::default(),
            backing_off: Countdown::default(),
            retreat: Vec2::ZERO,
            delay: 0.0,
        }
    }

    pub fn is_yielding(&self) -> bool {
        self.waiting.is_running() || self.backing_off.is_running()
    }

    pub fn own_clout(&self) -> Priority {
        Priority::of(self.urgency, self.precedence)
    }

    pub fn begin_afresh(&mut self) {
        self.delay = 0.0;
    }

    pub fn pass_time(&mut self) {
        for timer in [&mut self.waiting, &mut self.has_waited, &mut self.backing_off] {
            timer.tick();
        }
    }

    pub fn set_out(&mut self, urgency: Urgency, tuning: &CrowdTuning) {
        self.urgency =
            if urgency == Urgency::Journey && self.delay > tuning.patience { Urgency::Overdue } else { urgency };
        if urgency == Urgency::Panic {
            (self.waiting, self.backing_off) = Default::default();
        }
        if !self.backing_off.is_running() {
            self.priority = self.own_clout();
        }
    }

    /// The velocity with which it waits or backs off, if it must.
    pub fn give_way(&mut self, spot: Spot, around: &Surroundings, context: &StepContext) -> Option<Vec2> {
        if self.urgency == Urgency::Panic {
            return None;
        }
        if let Some(Neighbour { body, offset }) =
            around.pressed_by.filter(|it| it.body.priority.lent() >= self.priority)
        {
            let aside = body.pressure.perp() * offset.perp_dot(body.pressure).signum();
            let away = (aside * 0.7 - offset).normalize_or(aside);
            self.retreat = context.mesh.way_round(spot, away, 0.05, &mut None);
            (self.priority, self.backing_off) = (body.priority.lent(), Countdown(context.tuning.back_off_seconds));
        }
        if self.backing_off.is_running() {
            return Some(self.retreat * context.tuning.back_off_speed);
        }
        if around.must_wait && !self.has_waited.is_running() {
            (self.waiting, self.has_waited) =
                (Countdown(context.tuning.wait_seconds), Countdown(context.tuning.wait_every));
        }
        self.waiting.is_running().then_some(Vec2::ZERO)
    }

    /// Ends a tick in which it moved at `velocity`.
    pub fn note(&mut self, wish: Vec2, velocity: Vec2, tuning: &CrowdTuning) {
        self.stalled = velocity.dot(wish) < wish.length_squared() * tuning.stalled_share;
        self.stalled_for = if self.stalled {
            self.stalled_for + DT
        } else {
            (self.stalled_for - DT).clamp(0.0, tuning.press_after * 2.0)
        };
        self.delay += if self.stalled { DT } else { 0.0 };
        self.pressure = match () {
            () if self.backing_off.is_running() => self.retreat,
            () if self.urgency == Urgency::Panic
                || self.stalled && self.stalled_for > tuning.press_after && !self.waiting.is_running() =>
            {
                wish.normalize_or_zero()
            }
            () => Vec2::ZERO,
        };
    }
}
