//! One step of a script. The same type is read for a run and written for a recording.

use std::num::NonZeroUsize;

use glam::{Vec2, Vec3};
use level::{TICK_RATE, checked, kinds::Effect, wardrobe::Look};
use serde::{Deserialize, Deserializer, Serialize, de::Error};

use crate::{
    features::talk::TalkStage,
    mechanics::Rules,
    player::{Buttons, Deed},
};

/// Its large and rare fields are boxed, since a script may have a million steps.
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
    pub until: Option<Box<Expectation>>,
    /// Must hold at the step's end.
    pub expect: Option<Box<Expectation>>,
    /// Gives the cat this name, as the naming card does.
    pub name: Option<String>,
    pub choose: Option<MenuChoice>,
    /// Gives this answer in a talk, counted from 1.
    pub answer: Option<NonZeroUsize>,
    /// Plays this built-in level afresh, from its start or from a `level/checkpoint`, as the Chapters menu does.
    pub chapter: Option<String>,
    /// Goes back to a built-in level as it was left, as the Chapters menu also does.
    pub resume: Option<String>,
    pub wear: Option<Box<Look>>,
    /// Sets the difficulty and the assists, as the settings do.
    pub rules: Option<Rules>,
    /// Does this in the valley, if the bag, the map or the present talk offers it.
    #[serde(rename = "do")]
    pub deed: Option<Box<Deed>>,
    /// Opens this page of the book, for the step's `shot`.
    pub page: Option<BookPage>,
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
pub enum BookPage {
    #[default]
    Map,
    Bag,
    Cats,
    Family,
    Journal,
    Guide,
    Mischief,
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
    /// The thing that all but `has`, `won` and `talk` speak of. Without this, the player.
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
    pub talk: Option<TalkStage>,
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

    pub(super) fn check(&self) -> Result<(), String> {
        let acts = self.stick != Vec2::ZERO || !self.hold.with(self.press).is_empty();
        let choices = [
            self.name.is_some(),
            self.choose.is_some(),
            self.answer.is_some(),
            self.chapter.is_some(),
            self.resume.is_some(),
            self.wear.is_some(),
            self.rules.is_some(),
            self.deed.is_some(),
        ];
        let choices = choices.into_iter().filter(|made| *made).count();
        let acts = acts || choices > 0;
        if choices > 1 {
            return Err(
                "give only one of `name`, `choose`, `answer`, `chapter`, `resume`, `wear`, `rules` and `do`".into()
            );
        }
        self.wear.iter().try_for_each(|look| look.check())?;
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

    /// The chapter that it goes to, in either way.
    pub(super) fn destination(&self) -> Option<&str> {
        self.chapter.as_deref().or(self.resume.as_deref())
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &String> {
        let targets = [&self.aim, &self.go_to].into_iter().flatten().filter_map(|target| match target {
            Target::Thing(id) => Some(id),
            Target::Point(_) => None,
        });
        let den = self.deed.iter().filter_map(|deed| if let Deed::Travel(den) = &**deed { Some(den) } else { None });
        targets.chain(den).chain(self.expectations().filter_map(|expectation| expectation.id.as_ref()))
    }

    pub fn expectations(&self) -> impl Iterator<Item = &Expectation> {
        self.until.as_deref().into_iter().chain(self.expect.as_deref())
    }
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

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
