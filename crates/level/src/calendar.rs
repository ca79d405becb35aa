//! Hours, days, seasons and weather.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{TICK_RATE, checked, heading, noise::smoothstep};

pub const DAYS_A_SEASON: u64 = 7;
pub const TICKS_AN_HOUR: u64 = 30 * TICK_RATE as u64;
pub const TICKS_A_DAY: u64 = 24 * TICKS_AN_HOUR;

/// The hours over which the light comes and goes.
const DAWN: [f32; 2] = [4.5, 7.0];
const DUSK: [f32; 2] = [18.5, 21.0];
/// The `daylight` of a level by moonlight.
const MOONLIGHT: f32 = 0.1;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Season {
    Spring,
    Summer,
    Autumn,
    Winter,
}

impl Season {
    pub const ALL: [Self; 4] = [Self::Spring, Self::Summer, Self::Autumn, Self::Winter];

    /// An empty list means all year.
    pub fn is_among(self, seasons: &[Self]) -> bool {
        seasons.is_empty() || seasons.contains(&self)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Weather {
    Clear,
    Cloud,
    Mist,
    Rain,
    Snow,
}

/// A level's request for passing time, and when that begins.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Calendar {
    /// Counted from 1, the first of spring.
    day: std::num::NonZeroU16,
    #[serde(deserialize_with = "checked::hour")]
    hour: f32,
    /// Weather that never changes.
    pub weather: Option<Weather>,
}

impl Default for Calendar {
    fn default() -> Self {
        Self { day: std::num::NonZeroU16::MIN, hour: 9.0, weather: None }
    }
}

impl Calendar {
    pub fn start(self) -> Moment {
        Moment::on(u64::from(self.day.get() - 1), self.hour)
    }
}

/// Ticks since the midnight before the first day of the first spring.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(pub u64);

impl Moment {
    pub fn on(day: u64, hour: f32) -> Self {
        Self(day * TICKS_A_DAY).after_hours(hour)
    }

    #[must_use]
    pub fn after_hours(self, hours: f32) -> Self {
        Self(self.0 + (hours * TICKS_AN_HOUR as f32) as u64)
    }

    /// The first time after this that the clock shows `hour`.
    #[must_use]
    pub fn next(self, hour: f32) -> Self {
        let today = Self::on(self.day(), hour);
        if today > self { today } else { Self::on(self.day() + 1, hour) }
    }

    /// Counted from 0, as are the next two.
    pub fn day(self) -> u64 {
        self.0 / TICKS_A_DAY
    }

    pub fn day_of_season(self) -> u64 {
        self.day() % DAYS_A_SEASON
    }

    pub fn year(self) -> u64 {
        self.day() / DAYS_A_SEASON / 4
    }

    pub fn hour(self) -> f32 {
        (self.0 % TICKS_A_DAY) as f32 / TICKS_AN_HOUR as f32
    }

    /// Whether the hour is between two others, which may lie either side of midnight.
    pub fn is_between(self, [from, to]: [f32; 2]) -> bool {
        if from <= to { (from..to).contains(&self.hour()) } else { !(to..from).contains(&self.hour()) }
    }

    pub fn season(self) -> Season {
        Season::ALL[(self.day() / DAYS_A_SEASON % 4) as usize]
    }

    /// The last day of a season is its festival.
    pub fn festival(self) -> Option<Season> {
        (self.day_of_season() == DAYS_A_SEASON - 1).then(|| self.season())
    }

    /// As a level's `daylight`: from moonlight to 1.
    pub fn daylight(self) -> f32 {
        let day = smoothstep(DAWN[0], DAWN[1], self.hour()) * smoothstep(DUSK[1], DUSK[0], self.hour());
        MOONLIGHT + (1.0 - MOONLIGHT) * day
    }

    pub fn is_night(self) -> bool {
        self.is_between([DUSK[0].midpoint(DUSK[1]) + 0.25, DAWN[0].midpoint(DAWN[1]) - 0.25])
    }

    /// The unit vector towards the sun, or the moon. Each goes from the east, which is -x, round by the south.
    pub fn sun(self) -> Vec3 {
        /// Degrees above the horizon. Any lower, and shadows would cover the valley.
        const HEIGHTS: [f32; 2] = [14.0, 58.0];
        let (since_dawn, day) = ((self.hour() - DAWN[0]).rem_euclid(24.0), DUSK[1] - DAWN[0]);
        let share = if since_dawn < day { since_dawn / day } else { (since_dawn - day) / (24.0 - day) };
        let height = HEIGHTS[0] + (HEIGHTS[1] - HEIGHTS[0]) * libm::sinf(share * std::f32::consts::PI);
        let (up, out) = libm::sincosf(height.to_radians());
        (heading(-80.0 - 200.0 * share) * out).with_y(up)
    }
}
