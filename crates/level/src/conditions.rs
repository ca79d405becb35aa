//! What a sensor or a mischief may ask of the cat and of the sky.

use serde::Deserialize;

use crate::{Moment, Own, Season, Weather, checked, grafts, kinds::Effect, spelling::known_among};

/// Each field that is given must hold.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CatCondition {
    /// Any one of these.
    pub is: Vec<Posture>,
    /// An effect that it has, and one that it has not.
    pub effect: Option<Effect>,
    pub without: Option<Effect>,
    /// Any one of these props is in its mouth.
    pub carrying: Vec<String>,
    /// It rides a chimera that has all of these parts.
    pub riding: Vec<String>,
    /// The id of what it sits or stands on.
    pub on: Option<String>,
    /// The least metres above the terrain.
    #[serde(deserialize_with = "checked::number")]
    pub above: Option<f32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Posture {
    Still,
    Moving,
    Running,
    Crouching,
    Grounded,
    Airborne,
    Swimming,
    Climbing,
    Balancing,
    Kneading,
    Riding,
    Posing,
}

impl CatCondition {
    pub fn check(&self, own: &Own) -> Result<(), String> {
        self.carrying.iter().try_for_each(|prop| own.known_prop(prop))?;
        self.riding
            .iter()
            .try_for_each(|part| known_among("part", part, grafts::parts().iter().map(|it| it.id.as_str())))
    }
}

/// An empty list allows any.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SkyCondition {
    pub night: Option<bool>,
    pub weather: Vec<Weather>,
    pub seasons: Vec<Season>,
}

impl SkyCondition {
    /// A level without a calendar has a clear spring day, or night.
    pub fn holds(&self, is_night: bool, sky: Option<(Moment, Weather)>) -> bool {
        let (season, weather) = sky.map_or((Season::Spring, Weather::Clear), |(now, weather)| (now.season(), weather));
        self.night.is_none_or(|night| night == is_night)
            && season.is_among(&self.seasons)
            && (self.weather.is_empty() || self.weather.contains(&weather))
    }
}
