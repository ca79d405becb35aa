//! What drifts in the air of a region, a season or a kind of weather.

use glam::Vec3;
use level::{Colour, Moment, noise::smoothstep};
use serde::Deserialize;

/// `content/regions.toml` says what each field is.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Specks {
    pub sort: Sort,
    pub count: u32,
    pub colours: [Colour; 2],
    pub radius: f32,
    #[serde(default)]
    pub drift: Vec3,
    #[serde(default)]
    pub wander: f32,
    pub hover: Option<f32>,
    hours: Option<[f32; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    /// Round, and lit by the sky.
    Fluff,
    /// Tumbles as it falls.
    Leaf,
    /// Shines, and slowly winks.
    Spark,
}

impl Specks {
    /// The share of them that is out. They gather over their first hour, and leave over their last.
    pub fn turnout(&self, now: Moment) -> f32 {
        let Some([from, to]) = self.hours else { return 1.0 };
        let (since, span) = ((now.hour() - from).rem_euclid(24.0), (to - from).rem_euclid(24.0));
        smoothstep(0.0, 1.0, since.min(span - since))
    }
}
