//! The shape of `content/talks.toml`.

use std::collections::BTreeMap;

use level::{Season, content::Reloadable, flags, named_cats::Temper};
use serde::Deserialize;

use crate::{
    features::valley::{Age, Perk},
    player::{Skill, Spark},
};

pub static VALLEY_TEXT: Reloadable<ValleyText> = Reloadable::new(|| level::content::parse("talks.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ValleyText {
    lower_case_items: bool,
    pub friendships: [String; 6],
    pub litters: [String; 4],
    pub ages: BTreeMap<Age, String>,
    pub skills: BTreeMap<Skill, SkillWords>,
    pub perks: BTreeMap<Perk, String>,
    pub tempers: BTreeMap<Temper, String>,
    /// Each one's name, and what it does.
    pub sparks: BTreeMap<Spark, [String; 2]>,
    pub games: BTreeMap<Season, GameWords>,
    pub(super) answers: BTreeMap<String, String>,
    pub(super) narration: BTreeMap<String, String>,
}

impl ValleyText {
    /// The title of an item or a flag, as it stands in the middle of a sentence.
    pub fn item(&self, item: &str) -> String {
        self.mid_sentence(flags::words_of(item).map_or(item, |[title, _]| title))
    }

    pub fn mid_sentence(&self, title: &str) -> String {
        if self.lower_case_items { title.to_lowercase() } else { title.to_owned() }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SkillWords {
    pub title: String,
    pub(super) lesson: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameWords {
    pub title: String,
    pub rules: String,
}
