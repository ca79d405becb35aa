//! The shape of `content/talks.toml`.

use std::{collections::BTreeMap, sync::LazyLock};

use level::{Season, Skill};
use serde::Deserialize;

use crate::life::Age;

pub static WORDS: LazyLock<Words> = LazyLock::new(|| level::content::parse("talks.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    lower_case_items: bool,
    pub friendships: [String; 6],
    pub litters: [String; 4],
    pub ages: BTreeMap<Age, String>,
    pub skills: BTreeMap<Skill, SkillWords>,
    pub games: BTreeMap<Season, GameWords>,
    pub(super) answers: BTreeMap<String, String>,
    pub(super) narration: BTreeMap<String, String>,
}

impl Words {
    /// An item's title as it stands in the middle of a sentence.
    pub fn item(&self, item: &str) -> String {
        let title = &level::props::items()[item].title;
        if self.lower_case_items { title.to_lowercase() } else { title.clone() }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SkillWords {
    pub title: String,
    pub knack: String,
    pub(super) lesson: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GameWords {
    pub title: String,
    pub rules: String,
}
