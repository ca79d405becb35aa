//! Scripts: a player's inputs, step by step. The same type is read for a run and written for a recording.

use std::{
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use glam::{Vec2, Vec3};
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use crate::{
    Buttons, Deed, FileError, Kind, Level, LevelName, Rules, Source, TICK_RATE, Thing, checked, kinds::Effect,
    level::things_of_built_in, limits, residents, spelling::known_among, wardrobe::Look,
};

#[derive(Debug, Clone)]
pub struct Script {
    /// The file that it came from, as messages name it.
    pub file: String,
    pub level: LevelName,
    pub seed: u64,
    /// Whether the play begins with the lightning, as New Game does.
    pub new_game: bool,
    pub steps: Vec<Step>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Header {
    level: String,
    #[serde(default)]
    seed: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    new_game: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    #[serde(skip)]
    pub line: usize,
    pub seconds: Option<f64>,
    pub ticks: Option<u64>,
    #[serde(rename = "move", deserialize_with = "stick", skip_serializing_if = "is_default")]
    pub stick: Vec2,
    #[serde(skip_serializing_if = "Buttons::is_empty")]
    pub hold: Buttons,
    #[serde(skip_serializing_if = "Buttons::is_empty")]
    pub press: Buttons,
    pub aim: Option<Target>,
    #[serde(deserialize_with = "checked::fraction", skip_serializing_if = "is_default")]
    pub loudness: f32,
    /// Steers the stick straight at a place, and ends the step on arriving.
    pub go_to: Option<Target>,
    /// Ends the step as soon as this holds.
    pub until: Option<Expectation>,
    /// Must hold at the step's end.
    pub expect: Option<Expectation>,
    /// Gives the cat this name, as the naming card does.
    pub name: Option<String>,
    pub choose: Option<MenuChoice>,
    /// Gives this answer in a talk, counted from 1.
    pub answer: Option<NonZeroUsize>,
    /// Goes to this built-in level, or to a `level/checkpoint`, as the Chapters menu does.
    pub chapter: Option<String>,
    pub wear: Option<Look>,
    /// Sets the difficulty and the assists, as the settings do.
    pub rules: Option<Rules>,
    /// Does this in the valley, if the bag, the map or the present talk offers it.
    #[serde(rename = "do")]
    pub deed: Option<Deed>,
    /// Opens this page of the book, for the step's `shot`.
    pub page: Option<Page>,
    /// Draws the debug overlay in the step's `shot`.
    #[serde(skip_serializing_if = "is_default")]
    pub overlay: bool,
    pub shot: Option<String>,
    /// Turns the camera for this shot and later ones.
    pub camera: Option<CameraTurn>,
}

/// A page of the book that the cat carries.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Page {
    #[default]
    Map,
    Bag,
    Cats,
    Journal,
    Guide,
}

/// A choice in a menu that changes the game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MenuChoice {
    Checkpoint,
    /// Goes on to the next line of a talk.
    Continue,
    /// Walks out of a talk.
    Leave,
    /// Has the cat sit and do something, for a photo.
    Pose,
    /// Begins a field again.
    Retry,
    /// Begins a solved field again as the other of mouse and cat.
    Swap,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Target {
    Point(Vec3),
    Thing(String),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Expectation {
    /// The thing that all but `has` and `won` speak of. Without this, the player.
    pub id: Option<String>,
    pub state: Option<String>,
    #[serde(default, deserialize_with = "checked::point")]
    pub near: Option<Vec3>,
    /// The metres that `near` allows.
    #[serde(default, deserialize_with = "checked::positive")]
    pub within: Option<f32>,
    /// The least height, charge and health.
    #[serde(default, deserialize_with = "checked::number")]
    pub above: Option<f32>,
    #[serde(default, deserialize_with = "checked::number")]
    pub charge: Option<f32>,
    #[serde(default, deserialize_with = "checked::number")]
    pub health: Option<f32>,
    /// An effect that it has, and one that it has not.
    pub effect: Option<Effect>,
    pub without: Option<Effect>,
    /// An item that the player has.
    pub has: Option<String>,
    pub won: Option<bool>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CameraTurn {
    #[serde(deserialize_with = "checked::number")]
    pub facing: f32,
    /// Degrees by which it looks down.
    #[serde(default, deserialize_with = "checked::number")]
    pub pitch: Option<f32>,
    #[serde(default, deserialize_with = "checked::positive")]
    pub distance: Option<f32>,
}

impl Step {
    /// How long it lasts. `go_to` and `until` must have arrived by then.
    pub fn duration_ticks(&self) -> u64 {
        const PATIENCE: u64 = 30 * TICK_RATE as u64;
        let from_seconds = self.seconds.map(|seconds| (seconds * f64::from(TICK_RATE)).round() as u64);
        self.ticks.or(from_seconds).unwrap_or(if self.is_open_ended() { PATIENCE } else { 0 })
    }

    pub fn is_open_ended(&self) -> bool {
        self.go_to.is_some() || self.until.is_some()
    }

    fn check(&self) -> Result<(), String> {
        let acts = self.stick != Vec2::ZERO || !self.hold.with(self.press).is_empty();
        let choices = [
            self.name.is_some(),
            self.choose.is_some(),
            self.answer.is_some(),
            self.chapter.is_some(),
            self.wear.is_some(),
            self.rules.is_some(),
            self.deed.is_some(),
        ];
        let choices = choices.into_iter().filter(|made| *made).count();
        let acts = acts || choices > 0;
        if choices > 1 {
            return Err("give only one of `name`, `choose`, `answer`, `chapter`, `wear`, `rules` and `do`".into());
        }
        self.wear.iter().try_for_each(Look::check)?;
        if let Some(chapter) = &self.chapter {
            let (level, checkpoint) = Level::of_chapter(chapter);
            crate::links::check_arrival(level, checkpoint).map_err(|(_, cause)| cause)?;
        }
        match (self.seconds, self.ticks) {
            (Some(_), Some(_)) => return Err("give `seconds` or `ticks`, not both".into()),
            (Some(seconds), _) if !seconds.is_finite() || seconds < 0.0 => {
                return Err(format!("`seconds` must be a finite number from 0, not {seconds}").to_lowercase());
            }
            _ if acts && self.duration_ticks() == 0 => {
                return Err("this step has input but lasts no tick; give it `seconds` or `ticks`".into());
            }
            _ => {}
        }
        if self.go_to.is_some() && self.stick != Vec2::ZERO {
            return Err("give `move` or `go_to`, not both".into());
        }
        match &self.shot {
            Some(name) if name.is_empty() || name.contains(['/', '\\', ':', '\0']) => {
                Err(format!("`shot` must be a plain file name, not `{name}`"))
            }
            _ => Ok(()),
        }
    }

    fn ids(&self) -> impl Iterator<Item = &String> {
        let targets = [&self.aim, &self.go_to].into_iter().flatten().filter_map(|target| match target {
            Target::Thing(id) => Some(id),
            Target::Point(_) => None,
        });
        let den = self.deed.iter().filter_map(|deed| if let Deed::Travel(den) = deed { Some(den) } else { None });
        targets.chain(den).chain(self.expectations().filter_map(|expectation| expectation.id.as_ref()))
    }

    pub fn expectations(&self) -> impl Iterator<Item = &Expectation> {
        self.until.iter().chain(&self.expect)
    }
}

impl Script {
    /// Reads a script and its level, and checks the one against the other.
    pub fn load(path: &Path) -> Result<(Self, Level), FileError> {
        let folder = path.parent().unwrap_or(Path::new(""));
        let script = Self::from_source(&Source::read(path)?, folder)?;
        let level = script.level.load()?;
        script.check_names(&level)?;
        Ok((script, level))
    }

    pub fn from_source(source: &Source, folder: &Path) -> Result<Self, FileError> {
        let mut root = source.versioned_table()?;
        let tables = source.take_tables(&mut root, "steps")?;
        let level_line = root.get_ref().get("level").map_or(1, |level| source.line_of(level.span()));
        let header: Header = source.decode(root, &["format", "steps"])?;
        let level = LevelName::resolve(&header.level.replace('\\', "/"), folder);
        let level = level.map_err(|cause| source.error(level_line, cause))?;

        let mut steps = Vec::with_capacity(tables.len());
        let mut ticks = 0_u64;
        for table in tables {
            let line = source.line_of(table.span());
            let step = Step { line, ..source.decode(table, &[])? };
            step.check().map_err(|cause| source.error(line, cause))?;
            ticks = ticks.saturating_add(step.duration_ticks());
            if ticks > limits::SCRIPT_TICKS {
                let cause = format!("the script passes the limit of {} ticks (24 hours)", limits::SCRIPT_TICKS);
                return Err(source.error(line, cause));
            }
            steps.push(step);
        }
        Ok(Self { file: source.name().to_owned(), level, seed: header.seed, new_game: header.new_game, steps })
    }

    /// An id may be of the level itself, or of one that an exit leads to.
    fn check_names(&self, level: &Level) -> Result<(), FileError> {
        let leads_on = level.things.iter().any(|thing| matches!(thing.kind, Kind::Exit(_)));
        let leads_on = leads_on || self.steps.iter().any(|step| step.chapter.is_some());
        let others = if leads_on { Level::built_in_names() } else { Vec::new() };
        let beyond: Vec<Thing> = others.iter().filter_map(|name| things_of_built_in(name)).flatten().collect();
        let ids = level.things.iter().chain(&beyond).map(|thing| thing.id.as_str());
        let lives = leads_on || level.calendar.is_some();
        let ids = ids.chain(residents::all().keys().map(String::as_str).filter(|_| lives));
        let is_kitten =
            |id: &str| lives && id.strip_prefix("kitten.").is_some_and(|number| number.parse::<u8>().is_ok());
        let items = crate::props::items().keys().map(String::as_str);
        for step in &self.steps {
            let refuse = |cause| FileError::at_line(&self.file, step.line, cause);
            for id in step.ids().filter(|id| level.index_of(id).is_none() && !is_kitten(id)) {
                known_among("id", id, ids.clone()).map_err(refuse)?;
            }
            let expected = step.expectations().filter_map(|expectation| expectation.has.as_ref());
            for item in expected.chain(step.deed.as_ref().and_then(Deed::item)) {
                known_among("item", item, items.clone()).map_err(refuse)?;
            }
        }
        Ok(())
    }

    /// The text of the script, as a file in `folder`.
    pub fn to_toml(&self, folder: &Path) -> std::io::Result<String> {
        #[derive(Serialize)]
        struct File<'a> {
            format: i64,
            #[serde(flatten)]
            header: Header,
            steps: &'a [Step],
        }
        let level = match &self.level {
            LevelName::BuiltIn(name) => name.clone(),
            LevelName::File(path) => path_from(&folder.canonicalize()?, &path.canonicalize()?),
        };
        let header = Header { level, seed: self.seed, new_game: self.new_game };
        toml::to_string(&File { format: limits::FORMAT, header, steps: &self.steps }).map_err(std::io::Error::other)
    }
}

/// The way from one absolute path to another. It begins with a dot, and so is never a built-in level's name.
fn path_from(folder: &Path, file: &Path) -> String {
    let shared = folder.iter().zip(file).take_while(|(ours, theirs)| ours == theirs).count();
    let up: PathBuf = folder.iter().skip(shared).map(|_| "..").collect();
    let start = if up.as_os_str().is_empty() { PathBuf::from(".") } else { up };
    start.join(file.iter().skip(shared).collect::<PathBuf>()).display().to_string()
}

impl<'de> Deserialize<'de> for Target {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        match toml::Value::deserialize(input)? {
            toml::Value::String(id) => Ok(Self::Thing(id)),
            point => checked::point(point).map(Self::Point).map_err(|error| Error::custom(error.message())),
        }
    }
}

fn stick<'de, D: Deserializer<'de>>(input: D) -> Result<Vec2, D::Error> {
    /// Lets a rounded diagonal such as `[0.71, 0.71]` through.
    const LONGEST: f32 = 1.02;
    match checked::pair::<D, Vec2>(input)? {
        stick if stick.length() > LONGEST => {
            Err(Error::custom(format!("the stick is at most 1 long, and {stick} is {:.2}", stick.length())))
        }
        stick => Ok(stick),
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
