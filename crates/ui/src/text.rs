//! The shape of `content/text.toml`.

use std::{collections::BTreeMap, fmt::Display, sync::LazyLock};

use game::Preset;
use level::{Difficulty, Medal, kinds::Lesson};
use serde::Deserialize;
use sim::Verb;
use view::Filter;

pub(crate) static TEXT: LazyLock<Texts> = LazyLock::new(|| level::content::parse("text.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Texts {
    pub names: Vec<String>,
    pub letters: String,
    words: BTreeMap<String, String>,
    formats: BTreeMap<String, String>,
    notices: BTreeMap<String, String>,
    pub medals: BTreeMap<Medal, String>,
    pub presets: BTreeMap<Preset, String>,
    pub filters: BTreeMap<Filter, String>,
    pub difficulties: BTreeMap<Difficulty, String>,
    pub verbs: BTreeMap<Verb, String>,
    pub lessons: BTreeMap<Lesson, String>,
    pub kitten_names: Vec<String>,
    pub chimera_names: Vec<String>,
    pub happenings: BTreeMap<sim::Happening, String>,
    pub seasons: BTreeMap<level::Season, String>,
    pub pages: BTreeMap<level::script::Page, String>,
    pub inputs: BTreeMap<String, String>,
}

pub(crate) fn word(key: &str) -> &'static str {
    TEXT.words.get(key).unwrap_or_else(|| panic!("content/text.toml has no word `{key}`"))
}

/// Numbers or words in one of the formats.
pub(crate) fn formatted(key: &str, parts: &[&dyn Display]) -> String {
    let format = TEXT.formats.get(key).unwrap_or_else(|| panic!("content/text.toml has no format `{key}`"));
    level::fill_in_order(format, parts)
}

/// One of the program's notices, with each `{blank}` filled in. What fills a blank is never searched for others.
pub fn wording(key: &str, blanks: &[(&str, &dyn Display)]) -> String {
    let text = TEXT.notices.get(key).unwrap_or_else(|| panic!("content/text.toml has no notice `{key}`"));
    level::fill(text, blanks)
}
