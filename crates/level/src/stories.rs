//! The capers and happenings of `content/stories/`. `docs/making/stories.md` describes the fields.

use std::collections::BTreeMap;

use serde::{Deserialize, de::IgnoredAny};

use crate::{
    Season,
    content::{self, Reloadable},
    named_cats::Line,
};

/// The names by which a scene knows actors who differ from one life to the next.
pub const ROLES: [&str; 8] = ["mate", "kitten", "guest_1", "guest_2", "guest_3", "guest_4", "guest_5", "guest_6"];

pub static STORIES: Reloadable<Stories> = Reloadable::new(|| {
    let mut all = Stories::default();
    for path in content::names_in("stories") {
        let file: File = content::parse(&format!("stories/{path}.toml"));
        let name = path.rsplit('/').next().unwrap_or_default().to_owned();
        all.capers.extend(file.caper.map(|caper| (name.clone(), caper)));
        all.happenings.extend(file.happening.map(|happening| (name, happening)));
        file.lines.into_iter().for_each(|(cat, lines)| all.lines.entry(cat).or_default().extend(lines));
    }
    all
});

/// A caper or a happening is known by the name of its file, which for a caper is its cat's.
#[derive(Default)]
pub struct Stories {
    pub capers: BTreeMap<String, Caper>,
    pub happenings: BTreeMap<String, Happening>,
    /// What each cat has to say of them afterwards.
    pub lines: BTreeMap<String, Vec<Line>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    caper: Option<Caper>,
    happening: Option<Happening>,
    #[serde(default)]
    lines: BTreeMap<String, Vec<Line>>,
    /// The level reads these.
    #[serde(default, rename = "things")]
    _things: IgnoredAny,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Caper {
    pub title: String,
    pub scenes: Vec<Scene>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub title: String,
    pub node: String,
    /// The id of the thing at which the cat waits.
    pub at: String,
    /// What the cat says when it asks for help.
    pub invite: Vec<String>,
    /// Whether it must be night, or day.
    pub night: Option<bool>,
    /// For the journal, once it has been played.
    pub done: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Happening {
    pub title: String,
    /// What is told at dawn, and what the journal says afterwards.
    pub news: String,
    pub done: String,
    pub node: String,
    /// The id of the group that is there while it lasts, and at whose middle the scene begins.
    pub group: String,
    /// Counted from 1.
    pub from_day: u64,
    #[serde(default)]
    pub seasons: Vec<Season>,
    /// An item or a flag.
    pub needs: Option<String>,
    /// The days after which it may come again, once it has been played.
    pub again_after: Option<u64>,
    /// One of the player's kittens is in it.
    #[serde(default)]
    pub kitten: bool,
    /// No skirmish begins while it lasts.
    #[serde(default)]
    pub truce: bool,
}
