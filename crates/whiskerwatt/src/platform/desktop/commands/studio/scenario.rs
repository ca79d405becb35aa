//! A view of the tour or a route of the benchmark: where it begins, and what the player does there.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use bevy::prelude::*;
use level::{FileError, Level, LevelName, Moment, Source, calendar::Calendar, content, spelling};
use serde::Deserialize;
use sim::{
    Save, Sim, Start,
    script::{BookPage, Origin, Script, Step},
    valley::{Life, SavedSpot},
};

/// The level of the studio's own, on which each creature has a place.
const PADDOCKS: &str = "paddocks";

/// `content/studio/tour.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub name: String,
    level: String,
    from: Option<TownSave>,
    at: Option<Vec3>,
    #[serde(default)]
    facing: f32,
    calendar: Option<Calendar>,
    #[serde(default)]
    items: Vec<String>,
    #[serde(default)]
    steps: Vec<Step>,
    pub screen: Option<game::Screen>,
    pub page: Option<BookPage>,
    pub template: Option<String>,
    pub tab: Option<ui::EditorTab>,
    pub seconds: Option<f32>,
    pub strip: Option<Strip>,
    pub seen_from: Option<Vec3>,
}

/// One of `examples/town/`.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum TownSave {
    Hamlet,
    Village,
    City,
}

impl TownSave {
    fn read(self) -> Result<Save, FileError> {
        let text = match self {
            Self::Hamlet => include_str!("../../../../../../../examples/town/hamlet.json"),
            Self::Village => include_str!("../../../../../../../examples/town/village.json"),
            Self::City => include_str!("../../../../../../../examples/town/city.json"),
        };
        Ok(Save::from_source(&Source::new("the town's save", text))?)
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strip {
    pub of: String,
    pub distance: f32,
}

impl Scenario {
    /// Those in a file of `content/studio/` that have these names, or without names all of them.
    pub fn named(file: &str, names: &[String]) -> Result<Vec<Self>> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct File {
            #[serde(rename = "takes")]
            scenarios: Vec<Scenario>,
        }
        let File { mut scenarios } = content::read(&format!("studio/{file}.toml"))?;
        let known = || scenarios.iter().map(|scenario| scenario.name.as_str());
        if let Some(wrong) = names.iter().find(|name| known().all(|known| known != *name)) {
            return Err(anyhow!(spelling::unknown("name", wrong, known())));
        }
        scenarios.retain(|scenario| names.is_empty() || names.contains(&scenario.name));
        Ok(scenarios)
    }

    pub fn load_level(&self) -> Result<Level> {
        let (name, _) = Level::of_chapter(&self.level);
        if name != PADDOCKS {
            return Ok(Level::built_in(name)?);
        }
        let source = content::source(&format!("studio/{PADDOCKS}.toml")).context("the paddocks are missing")?;
        let mut level = Level::from_source(&source, Path::new(""))?;
        level.built_in = Some(PADDOCKS.into());
        Ok(level)
    }

    /// The game at its beginning, reached as a saved one would be.
    pub fn begin(&self, mut level: Level) -> Result<Sim> {
        level.calendar = self.calendar.or(level.calendar);
        let mut town = self.from.map(TownSave::read).transpose()?;
        if let Some((life, calendar)) = town.as_mut().and_then(Save::get_mut::<Life>).zip(self.calendar) {
            // In the save's next year, since nothing in it may lie in the future.
            let year = Moment::on(level::calendar::DAYS_A_SEASON * 4, 0.0).0;
            life.now = Moment(life.now.0.next_multiple_of(year) + calendar.start().0);
        }
        let fresh = match town {
            Some(save) => Sim::load_in(level, &save),
            None => Sim::new(level, Start::default()),
        };
        let (_, checkpoint) = Level::of_chapter(&self.level);
        if checkpoint.is_none() && self.at.is_none() && self.items.is_empty() {
            return Ok(fresh);
        }
        let mut save = fresh.save().context("only a built-in level can be saved")?;
        let ground = |at: Vec3| fresh.level().terrain_height(at);
        save.set(self.at.map(|at| SavedSpot { at: at + Vec3::Y * ground(at), facing: self.facing }));
        save.visit_mut().checkpoint = checkpoint.map(String::from);
        self.items.iter().for_each(|name| _ = save.progress_mut().grant(name));
        Ok(Sim::load_in(Level::clone(fresh.level()), &save))
    }

    pub fn script(&self) -> Script {
        let (file, origin) = (self.name.clone(), Origin::Level(LevelName::BuiltIn(self.level.clone())));
        Script { file, origin, seed: 0, new_game: false, steps: self.steps.clone() }
    }
}

/// Keeps the last level, which the next scenario mostly wants too.
#[derive(Default)]
pub struct LevelCache(Option<Level>);

impl LevelCache {
    pub fn begin(&mut self, scenario: &Scenario) -> Result<Sim> {
        let is_wanted = |level: &Level| level.built_in.as_deref() == Some(Level::of_chapter(&scenario.level).0);
        let level = self.0.take().filter(is_wanted).map_or_else(|| scenario.load_level(), Ok)?;
        scenario.begin(self.0.insert(level).clone())
    }
}

#[cfg(test)]
mod tests {
    use sim::script::{Playback, PlaybackStep};

    use super::*;

    #[test]
    fn every_view_and_route_plays_to_its_end() {
        let mut levels = LevelCache::default();
        let scenarios = ["tour", "routes"].into_iter().flat_map(|file| Scenario::named(file, &[]).unwrap());
        let play = |scenario: Scenario| -> Result<()> {
            let (mut sim, script) = (levels.begin(&scenario)?, scenario.script());
            let mut playback = Playback::new(&script);
            while let Some(cue) = playback.next(&sim)? {
                if let PlaybackStep::Tick(command) = cue {
                    sim.step(&command);
                }
            }
            assert!(scenario.strip.is_none_or(|strip| sim.snapshot().get(&strip.of).is_some()), "{}", scenario.name);
            Ok(())
        };
        let faults: Vec<_> = scenarios.map(play).filter_map(Result::err).map(|fault| fault.to_string()).collect();
        assert!(faults.is_empty(), "{faults:#?}");
    }

    #[test]
    fn a_misspelt_name_gets_the_nearest() {
        assert_eq!(Scenario::named("routes", &["boss".into()]).unwrap().len(), 1);
        assert!(Scenario::named("routes", &["bos".into()]).is_err_and(|fault| fault.to_string().contains("`boss`")));
    }
}
