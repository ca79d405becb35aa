//! The times that earn a field's medals.

use serde::{Deserialize, Serialize};

use crate::{TICK_RATE, checked};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Medal {
    Gold,
    Silver,
    Bronze,
}

/// The most seconds for each.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(try_from = "Times")]
pub struct Medals([f32; 3]);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Times {
    #[serde(deserialize_with = "checked::positive")]
    gold: f32,
    #[serde(deserialize_with = "checked::positive")]
    silver: f32,
    #[serde(deserialize_with = "checked::positive")]
    bronze: f32,
}

impl TryFrom<Times> for Medals {
    type Error = &'static str;

    fn try_from(Times { gold, silver, bronze }: Times) -> Result<Self, Self::Error> {
        let seconds = [gold, silver, bronze];
        seconds.is_sorted().then_some(Self(seconds)).ok_or("`gold` must be the shortest time, and `bronze` the longest")
    }
}

impl Medals {
    /// Each medal and its ticks, the best first.
    pub fn all(self) -> [(Medal, u64); 3] {
        [Medal::Gold, Medal::Silver, Medal::Bronze]
            .map(|medal| (medal, (self.0[medal as usize] * TICK_RATE as f32).round() as u64))
    }

    pub fn earned_by(self, ticks: u64) -> Option<Medal> {
        self.all().into_iter().find(|(_, most)| ticks <= *most).map(|(medal, _)| medal)
    }
}
