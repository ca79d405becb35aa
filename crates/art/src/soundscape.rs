//! What is heard where, from `content/soundscape.toml`, which says what each field is.

use std::collections::BTreeMap;

use level::{
    Kind, Level, Moment, Season,
    content::{self, Reloadable},
};
use serde::Deserialize;

pub static SOUNDSCAPE: Reloadable<Soundscape> = Reloadable::new(|| content::parse("soundscape.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Soundscape {
    pub music: MusicChoices,
    pub danger: DangerThresholds,
    pub regions: BTreeMap<String, Surroundings>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MusicChoices {
    pub title: String,
    pub credits: String,
    pub town: String,
    pub seasons: BTreeMap<Season, String>,
    pub seasons_hours: [f32; 2],
    pub festivals: BTreeMap<Season, String>,
    pub festivals_within: f32,
    pub backdrop: f32,
    pub levels: BTreeMap<String, String>,
    pub boss: String,
    pub roaches: String,
    pub herding: String,
    pub night: String,
    pub indoors: String,
    pub outdoors: String,
    pub settles: f32,
    pub rest: f32,
}

/// Each list of three has what it takes for the music to be wary, to fight and to be furious.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DangerThresholds {
    pub near: f32,
    pub within: f32,
    pub mob: usize,
    pub strays: [f32; 3],
    pub fright: [f32; 3],
    pub lingers: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Surroundings {
    pub day: String,
    pub night: Option<String>,
    pub beds: Vec<Bed>,
    pub passing: Vec<Passing>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bed {
    pub sound: String,
    pub volume: f32,
    #[serde(default)]
    pub when: When,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Passing {
    pub sound: String,
    /// Seconds, on average.
    pub every: f32,
    #[serde(default)]
    pub when: When,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum When {
    #[default]
    Always,
    /// Of creatures, which also keep quiet in rain and in winter.
    Day,
    Night,
}

impl Soundscape {
    /// The piece that a date has in place of a region's, for one who is so many metres from the festivals' green.
    pub fn piece_of_the_day(&self, now: Moment, region: &str, from_the_green: f32) -> Option<&String> {
        let (music, has_its_own_mood) = (&self.music, self.regions.get(region)?.night.is_some());
        match now.festival().filter(|_| from_the_green < music.festivals_within) {
            Some(season) => music.festivals.get(&season),
            None => {
                music.seasons.get(&now.season()).filter(|_| now.is_between(music.seasons_hours) && !has_its_own_mood)
            }
        }
    }

    /// The piece for a level, and for a region of it and the hour if it has those.
    pub fn piece_for(&self, level: &Level, region: Option<&str>, is_night: bool) -> &str {
        let (music, region) = (&self.music, region.and_then(|name| self.regions.get(name)));
        let has = |fits: fn(&Kind) -> bool| level.things.iter().any(|thing| fits(&thing.kind));
        match (level.built_in.as_ref().and_then(|name| music.levels.get(name)), region) {
            (Some(piece), _) => piece,
            (_, Some(region)) if is_night => region.night.as_ref().unwrap_or(&music.night),
            (_, Some(region)) => &region.day,
            _ if has(|kind| matches!(kind, Kind::Ninja(_))) => &music.boss,
            _ if level.has_roaches() => &music.roaches,
            _ if has(|kind| matches!(kind, Kind::Pen(_))) => &music.herding,
            _ if level.indoors => &music.indoors,
            _ if is_night || level.is_dark() => &music.night,
            _ => &music.outdoors,
        }
    }
}
