//! The parts of `content/grafts.toml`, and a creature that is made of them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    content::{self, Reloadable},
    kinds::Effect,
    spelling,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    Body,
    Head,
    Eyes,
    Forelimbs,
    HindLimbs,
    Back,
    Tail,
}

impl Slot {
    pub const ALL: [Self; 7] =
        [Self::Body, Self::Head, Self::Eyes, Self::Forelimbs, Self::HindLimbs, Self::Back, Self::Tail];

    /// What can go in it. The Owlwolf's own comes first.
    pub fn parts(self) -> impl Iterator<Item = &'static Part> {
        parts().iter().filter(move |part| part.slot == self)
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub id: String,
    pub slot: Slot,
    pub title: String,
    /// What it does, in words.
    pub blurb: String,
    /// The item that yields it.
    pub needs: String,
    pub gift: Gift,
}

/// What a part adds to a creature. Each number is added to the one of the same name in `tuning/chimeras.toml`.
#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gift {
    pub run_speed: f32,
    pub swim_speed: f32,
    pub climb_speed: f32,
    pub turn_speed: f32,
    pub seconds_to_top_speed: f32,
    pub jump_height: f32,
    pub leap_height: f32,
    pub flaps: u8,
    pub glide_sink: Option<f32>,
    /// An effect that its rider cannot take, and one that its rider always has.
    pub proof: Option<Effect>,
    pub lends: Option<Effect>,
    pub senses: Option<Sense>,
}

/// What a rider is shown.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sense {
    Night,
    Prey,
    Herbs,
    Cats,
    Treasure,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    parts: Vec<Part>,
    clues: BTreeMap<String, String>,
}

static FILE: Reloadable<File> = Reloadable::new(|| content::parse("grafts.toml"));

pub fn parts() -> &'static [Part] {
    &FILE.parts
}

impl Part {
    /// Where it is to be had.
    pub fn clue(&self) -> &'static str {
        &FILE.clues[&self.needs]
    }
}

/// A part in every slot. Files hold it as a list of the parts' ids, and a slot that they leave out has the Owlwolf's.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct Graft([u8; Slot::ALL.len()]);

impl Graft {
    pub const OWLWOLF: Self = Self([0; _]);

    pub fn part(self, slot: Slot) -> &'static Part {
        slot.parts().nth(self.0[slot as usize].into()).expect("only `with` sets a slot")
    }

    pub fn parts(self) -> impl Iterator<Item = &'static Part> + Clone {
        Slot::ALL.into_iter().map(move |slot| self.part(slot))
    }

    pub fn gifts(self) -> impl Iterator<Item = &'static Gift> {
        self.parts().map(|part| &part.gift)
    }

    pub fn with(mut self, part: &Part) -> Self {
        self.0[part.slot as usize] = part.slot.parts().position(|it| it.id == part.id).unwrap_or_default() as u8;
        self
    }
}

/// A chimera as its maker left it.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creation {
    #[serde(default)]
    pub name: String,
    pub parts: Graft,
}

impl TryFrom<Vec<String>> for Graft {
    type Error = String;

    fn try_from(ids: Vec<String>) -> Result<Self, String> {
        let mut chosen = BTreeMap::new();
        for id in &ids {
            let known = parts().iter().map(|part| part.id.as_str());
            let part =
                parts().iter().find(|part| part.id == *id).ok_or_else(|| spelling::unknown("part", id, known))?;
            if let Some(other) = chosen.insert(part.slot, part) {
                return Err(format!("`{}` and `{id}` cannot both be grafted, since they go in one place", other.id));
            }
        }
        Ok(chosen.into_values().fold(Self::OWLWOLF, Self::with))
    }
}

impl From<Graft> for Vec<String> {
    fn from(graft: Graft) -> Self {
        graft.parts().map(|part| part.id.clone()).collect()
    }
}
