//! The look of each hour, season and kind of weather in `content/seasons.toml`, which says what each field is.

use std::collections::BTreeMap;

use glam::Vec3;
use level::{
    Colour, Moment, Season, Weather,
    content::{self, Reloadable},
    noise::smoothstep,
};
use serde::Deserialize;

use crate::{Blend, blend::blend_fields, regions::Air, specks::Specks};

pub static CLIMATE: Reloadable<Climate> = Reloadable::new(|| content::parse("seasons.toml"));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Climate {
    turning_hours: f32,
    pub weather_rate: f32,
    pub region_rate: f32,
    pub blossom: [Colour; 2],
    pub fallen_leaves: [Colour; 3],
    hours: Vec<Tones>,
    pub seasons: BTreeMap<Season, Spell<Growth>>,
    pub weather: BTreeMap<Weather, Spell<Conditions>>,
}

/// A season, or a kind of weather.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell<T> {
    pub look: T,
    pub specks: Vec<Specks>,
}

/// The light and the sky at one hour.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tones {
    hour: f32,
    pub light: Vec3,
    pub shade: Vec3,
    pub clouds: Vec3,
    pub haze: Colour,
    pub horizon: Colour,
    pub zenith: Colour,
    #[serde(default)]
    pub glow: Vec3,
    #[serde(default)]
    pub night: f32,
    #[serde(default)]
    pub sun: Vec3,
    #[serde(default)]
    pub moon: f32,
    #[serde(default)]
    pub stars: f32,
}
blend_fields!(Tones: hour, light, shade, clouds, haze, horizon, zenith, glow, night, sun, moon, stars);

/// What a season does to the land.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Growth {
    pub light: Vec3,
    pub grass: Colour,
    pub grass_share: f32,
    pub leaves: [[Colour; 2]; 2],
    pub leaf_share: f32,
    #[serde(default)]
    pub blossom: f32,
    #[serde(default)]
    pub snow: f32,
    #[serde(default)]
    pub flowers: f32,
    #[serde(default)]
    pub leaf_fall: f32,
    pub butterflies: f32,
    pub birds: f32,
    pub crickets: f32,
}
blend_fields!(Growth: light, grass, grass_share, leaves, leaf_share, blossom, snow, flowers, leaf_fall, butterflies, birds, crickets);

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Conditions {
    pub haze_distance: f32,
    pub wind: f32,
    pub tint: Vec3,
    #[serde(default)]
    pub overcast: f32,
    #[serde(default)]
    pub veil: f32,
    #[serde(default)]
    pub rain: f32,
}
blend_fields!(Conditions: haze_distance, wind, tint, overcast, veil, rain);

impl Climate {
    pub fn tones(&self, hour: f32) -> Tones {
        let next = self.hours.partition_point(|tones| tones.hour <= hour);
        let [from, to] = [next + self.hours.len() - 1, next].map(|index| self.hours[index % self.hours.len()]);
        from.blend(to, (hour - from.hour).rem_euclid(24.0) / (to.hour - from.hour).rem_euclid(24.0))
    }

    /// The last season and this one, each with its share of the look. The first spring follows no winter.
    pub fn turning(&self, now: Moment) -> [(Season, f32); 2] {
        let last = Moment::on((now.day() - now.day_of_season()).saturating_sub(1), 0.0).season();
        let turned = smoothstep(0.0, self.turning_hours, now.day_of_season() as f32 * 24.0 + now.hour());
        [(last, 1.0 - turned), (now.season(), turned)]
    }
}

impl Tones {
    /// Cloud greys the sky, hides what is in it, and brings sun and shade together.
    #[must_use]
    pub fn under(self, weather: &Conditions) -> Self {
        // Night keeps its blue and its brightness, or it would be too dark to play in.
        let (cover, tint) = (weather.overcast, weather.tint.lerp(Vec3::ONE, self.night * 0.8));
        let greyed =
            |colour: Vec3| colour.lerp(Vec3::splat(colour.element_sum() / 3.0), cover * (0.8 - 0.6 * self.night));
        let (even, haze) = (greyed(self.shade.lerp(self.light, 0.5)), greyed(self.haze.0));
        let sky = |colour: Colour, depth: f32| Colour(colour.0.lerp(haze * depth, cover) * tint);
        Self {
            light: self.light.lerp(even * 1.1, cover) * tint,
            shade: self.shade.lerp(even * 0.85, cover) * tint,
            clouds: greyed(self.clouds) * tint * (1.0 - 0.3 * cover),
            haze: Colour(haze * tint),
            horizon: sky(self.horizon, 1.05),
            zenith: sky(self.zenith, 0.7),
            glow: self.glow * (1.0 - cover),
            sun: self.sun * (1.0 - cover),
            moon: self.moon * (1.0 - cover),
            stars: self.stars * (1.0 - cover).powi(2),
            ..self
        }
    }

    /// A region's tint is mostly for the day, for the same reason.
    #[must_use]
    pub fn within(self, air: &Air) -> Self {
        let tinted = |colour: Vec3, tint: Vec3| colour * tint.lerp(Vec3::ONE, self.night * 0.75);
        Self {
            light: tinted(self.light, air.light),
            shade: tinted(self.shade, air.shade),
            clouds: tinted(self.clouds, air.haze),
            haze: Colour(tinted(self.haze.0, air.haze)),
            horizon: Colour(tinted(self.horizon.0, air.haze)),
            zenith: Colour(tinted(self.zenith.0, air.sky)),
            ..self
        }
    }
}
