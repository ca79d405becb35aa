//! The shape of `content/text.toml`.

use std::{collections::BTreeMap, fmt::Display};

use game::{
    Preset,
    names::{FormatId, NoticeId, WordId},
};
use level::{Medal, content::Reloadable, kinds::Lesson};
use serde::Deserialize;
use sim::{Difficulty, Verb};
use view::Filter;

use crate::features::{EditorTab, Mark};

pub(crate) static TEXT: Reloadable<Texts> = Reloadable::new(|| level::content::parse("text.toml"));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Texts {
    pub names: Vec<String>,
    pub compass: [String; 8],
    pub letters: String,
    pub typing_signs: String,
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
    pub happenings: BTreeMap<sim::valley::EntryKind, String>,
    pub seasons: BTreeMap<level::Season, String>,
    pub pages: BTreeMap<sim::script::BookPage, String>,
    pub editor_tabs: BTreeMap<EditorTab, String>,
    pub code_faults: BTreeMap<level::design::CodeError, String>,
    pub marks: BTreeMap<Mark, String>,
    pub piece_groups: BTreeMap<level::town::Group, String>,
    pub jobs: BTreeMap<level::town::Job, [String; 2]>,
    pub workshops: BTreeMap<level::town::Workshop, String>,
    pub origins: BTreeMap<sim::town::Origin, String>,
    pub refusals: BTreeMap<sim::town::Refusal, String>,
    pub quiet_days: Vec<String>,
    pub gestures: BTreeMap<String, String>,
    pub inputs: BTreeMap<String, String>,
}

/// A text that a reload has taken away shows as its key.
fn text_or_key(texts: &'static BTreeMap<String, String>, key: &'static str) -> &'static str {
    level::content::look_up(texts, "text", key).map_or(key, |(_, text)| text)
}

pub(crate) fn word(id: WordId) -> &'static str {
    text_or_key(&TEXT.words, id.name())
}

/// A word whose blanks are numbered from `{0}`, filled in.
pub(crate) fn phrase(id: WordId, parts: &[&dyn Display]) -> String {
    level::fill_in_order(word(id), parts)
}

/// Numbers or words in one of the formats.
pub(crate) fn formatted(id: FormatId, parts: &[&dyn Display]) -> String {
    level::fill_in_order(text_or_key(&TEXT.formats, id.name()), parts)
}

/// One of the program's notices, with each `{blank}` filled in. What fills a blank is never searched for others.
pub fn wording(id: NoticeId, blanks: &[(&str, &dyn Display)]) -> String {
    level::fill(text_or_key(&TEXT.notices, id.name()), blanks)
}
