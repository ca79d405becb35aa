//! The general parts that toys are made of, and the other pastimes of a place.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Fields, Power, building::unscaled, machines::full_size};
use crate::{
    Fault, Kind, Names, animals, checked,
    conditions::{CatCondition, SkyCondition},
    limits,
    links::{check_each, known_burst, known_sound},
    named_cats, stories,
};

/// What the cat can do to a thing from where it stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Poke {
    Swat,
    Laser,
    Shock,
    Meow,
    Dot,
    Light,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sense {
    /// Only its power and its conditions.
    #[default]
    Power,
    Swat,
    Laser,
    Shock,
    Meow,
    Dot,
    Light,
    /// The use button.
    Use,
    Cat,
    /// The cat, as it comes down on its feet.
    Landing,
    /// Loose props and animals.
    Things,
    /// That none of those is left.
    Cleared,
    Switches,
    /// Switches that come on in order.
    Sequence,
}

impl Sense {
    pub fn poke(self) -> Option<Poke> {
        Some(match self {
            Self::Swat => Poke::Swat,
            Self::Laser => Poke::Laser,
            Self::Shock => Poke::Shock,
            Self::Meow => Poke::Meow,
            Self::Dot => Poke::Dot,
            Self::Light => Poke::Light,
            _ => return None,
        })
    }

    pub fn is_of_things(self) -> bool {
        matches!(self, Self::Things | Self::Cleared)
    }

    pub fn is_of_switches(self) -> bool {
        matches!(self, Self::Switches | Self::Sequence)
    }
}

/// An unseen switch.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sensor {
    pub senses: Sense,
    #[serde(deserialize_with = "checked::some_size")]
    size: Option<Vec3>,
    /// The ids of switches, or the props, species and ids of things.
    pub of: Vec<String>,
    /// How many of them it takes. Without this, one thing or every switch.
    pub count: Option<u16>,
    /// Whether it uses up each loose prop that it senses.
    pub takes: bool,
    /// The id of a mover, an animal or an actor that it goes along with.
    pub on: Option<String>,
    pub cat: Box<CatCondition>,
    pub sky: SkyCondition,
    /// It senses nothing while this is off.
    pub power: Power,
    /// The seconds for which it must sense, and how many times over.
    #[serde(deserialize_with = "checked::positive")]
    pub after: Option<f32>,
    pub times: Option<std::num::NonZeroU16>,
    /// The longest gap between two of those times.
    #[serde(deserialize_with = "checked::positive")]
    pub within: Option<f32>,
    /// How long it stays on. Without this, for good.
    #[serde(deserialize_with = "checked::positive")]
    pub seconds: Option<f32>,
    pub toggles: bool,
    /// Ids of which any one turns it off, and has it count afresh.
    pub reset_by: Vec<String>,
    /// For each time. The pitch is in semitones.
    pub sound: Option<String>,
    #[serde(deserialize_with = "checked::semitones")]
    pub pitch: f32,
    pub burst: Option<String>,
    /// Shown as it comes on.
    pub line: Option<String>,
    /// It has no mark to show what it waits for.
    pub unmarked: bool,
}

impl Sensor {
    /// Stands for every extra, in `of`.
    pub const ANY_EXTRA: &str = "extra";

    /// One that comes on for good once all of some switches are on.
    pub(crate) fn of_all(switches: Vec<String>) -> Self {
        Self { senses: Sense::Switches, of: switches, unmarked: true, ..Self::default() }
    }
}

/// One who is in no level's file, but may be in a scene.
fn is_an_actor(name: &str) -> bool {
    named_cats::all().contains_key(name) || stories::ROLES.contains(&name)
}

impl Fields for Sensor {
    fn also_heeds(&self) -> Vec<&String> {
        self.of.iter().filter(|_| self.senses.is_of_switches()).chain(&self.reset_by).collect()
    }

    fn size(&self) -> Option<Vec3> {
        Some(self.size.unwrap_or(Vec3::splat(0.6)))
    }

    fn is_switch(&self) -> bool {
        true
    }

    fn power(&self) -> Option<&Power> {
        Some(&self.power)
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        let lists = self.senses.is_of_switches() || self.senses.is_of_things();
        if lists == self.of.is_empty() {
            return Err((
                &["of", "senses"],
                "a sensor has `of` if it senses `things`, `cleared`, `switches` or `sequence`, and not otherwise"
                    .into(),
            ));
        }
        if self.senses.is_of_switches() {
            check_each(&["of"], &self.of, |name| names.switch(name))?;
        } else {
            let is_a_sort = |name: &str| {
                names.own.prop(name).is_some() || animals::all().contains_key(name) || name == Self::ANY_EXTRA
            };
            check_each(&["of"], self.of.iter().filter(|name| !is_a_sort(name) && !is_an_actor(name)), |id| {
                names.find("loose prop, animal or extra", id, |kind| {
                    matches!(kind, Kind::Loose(_) | Kind::Animal(_) | Kind::Extra(_))
                })
            })?;
        }
        check_each(&["on"], self.on.iter().filter(|id| !is_an_actor(id)), |id| {
            names.find("mover, animal or extra", id, |kind| {
                matches!(kind, Kind::Mover(_) | Kind::Animal(_) | Kind::Extra(_))
            })
        })?;
        check_each(&["reset_by"], &self.reset_by, |id| names.switch(id))?;
        check_each(&["cat"], &self.cat.on, |id| names.find("thing", id, |_| true))?;
        self.cat.check(names.own).map_err(|cause| (&["cat"][..], cause))?;
        check_each(&["sound"], &self.sound, known_sound)?;
        check_each(&["burst"], &self.burst, known_burst)
    }
}

/// A prop that goes through its keys while it has power, and back when it has none.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mover {
    pub prop: String,
    #[serde(default = "unscaled", deserialize_with = "checked::scale")]
    pub scale: Vec3,
    #[serde(default)]
    pub keys: Vec<Key>,
    #[serde(default)]
    pub power: Power,
    /// It goes round and round. Without power it finishes the round, and stops.
    #[serde(default)]
    pub loops: bool,
    /// It keeps its speed through each key.
    #[serde(default)]
    pub steady: bool,
    /// It is there only while it has power, as is any without keys.
    #[serde(default)]
    pub hides: bool,
    /// The id of an earlier mover that it is fixed to.
    pub on: Option<String>,
    /// Where a cat can sit on it.
    #[serde(default, deserialize_with = "checked::point")]
    pub seat: Option<Vec3>,
}

/// A pose of a mover, as an offset from where it is placed.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    /// From the key before. A first key without them is where the mover begins.
    #[serde(default, deserialize_with = "checked::positive")]
    pub seconds: f32,
    #[serde(default, deserialize_with = "checked::point")]
    pub by: Vec3,
    /// Degrees about x, then z, then y.
    #[serde(default, deserialize_with = "checked::point")]
    pub turn: Vec3,
    #[serde(default = "full_size", deserialize_with = "checked::positive")]
    pub size: f32,
    /// As it gets there.
    pub sound: Option<String>,
    pub burst: Option<String>,
}

impl Fields for Mover {
    fn is_switch(&self) -> bool {
        true
    }

    fn power(&self) -> Option<&Power> {
        Some(&self.power)
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        if self.keys.len() > limits::MOVER_KEYS {
            return Err((&["keys"], format!("there are more `keys` than the limit of {}", limits::MOVER_KEYS)));
        }
        check_each(&["prop"], [&self.prop], |name| names.prop(name))?;
        check_each(&["on"], &self.on, |id| names.find("mover", id, |kind| matches!(kind, Kind::Mover(_))))?;
        check_each(&["keys"], self.keys.iter().flat_map(|key| &key.sound), known_sound)?;
        check_each(&["keys"], self.keys.iter().flat_map(|key| &key.burst), known_burst)
    }
}

/// A box that throws the cat and loose props.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spring {
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    /// Of the throw's peak, above the higher of its ends. Without this, the cat is put there at once.
    #[serde(default, deserialize_with = "checked::positive")]
    pub height: Option<f32>,
    /// The offset at which they land. Without this they go straight up, and the cat can steer.
    #[serde(default, deserialize_with = "checked::point")]
    pub by: Option<Vec3>,
    #[serde(default)]
    pub power: Power,
    pub sound: Option<String>,
}

impl Fields for Spring {
    fn size(&self) -> Option<Vec3> {
        Some(self.size)
    }

    fn power(&self) -> Option<&Power> {
        Some(&self.power)
    }

    fn check(&self, _: &Names) -> Result<(), Fault> {
        if self.height.is_none() && self.by.is_none() {
            return Err((&[], "a `spring` needs a `height`, a `by` or both".into()));
        }
        check_each(&["sound"], &self.sound, known_sound)
    }
}

/// A course for a rider, which begins at its own place.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Race {
    pub name: String,
    pub clue: String,
    /// The offset of each ring. With `on_terrain`, their heights are from the terrain too.
    #[serde(deserialize_with = "checked::points")]
    pub rings: Vec<Vec3>,
    /// The time to beat.
    #[serde(deserialize_with = "checked::positive")]
    pub seconds: f32,
    pub prize: Option<String>,
}

impl Fields for Race {
    fn is_switch(&self) -> bool {
        true
    }

    fn title(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        if self.rings.is_empty() {
            return Err((&["rings"], "`rings` names no ring to ride through".into()));
        }
        check_each(&["prize"], &self.prize, |name| names.item_or_flag(name))
    }
}

/// A cushion with a view along its facing.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NapSpot {
    pub name: String,
    pub clue: String,
    pub remark: String,
}

impl Fields for NapSpot {
    fn title(&self) -> Option<&str> {
        Some(&self.name)
    }
}
