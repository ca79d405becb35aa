//! Who can talk, and the Yarn files that hold what they say.

use std::collections::BTreeMap;

use serde::{Deserialize, de::IgnoredAny};

use crate::{
    Colour, Source,
    content::{self, Reloadable},
    named_cats,
    wardrobe::Look,
};

/// As [`Character::head`] gives it, for a cat of the usual size.
pub const CATS_HEAD: [f32; 2] = [0.44, 0.19];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Character {
    /// As it stands before the colon of their lines.
    pub name: String,
    pub body: String,
    /// The body that a player sees who has asked for no roaches.
    pub(crate) harmless_body: Option<String>,

    /// The sound of one syllable.
    pub voice: String,
    /// Behind their portrait.
    pub colour: Colour,
    /// The height of the middle of the head as they talk, and the radius that holds it and any hat.
    pub head: [f32; 2],
    /// For a cat.
    pub look: Option<Look>,
}

impl Character {
    pub fn body_for(&self, is_squeamish: bool) -> &str {
        self.harmless_body.as_ref().filter(|_| is_squeamish).unwrap_or(&self.body)
    }
}

pub fn all() -> &'static BTreeMap<String, Character> {
    static CAST: Reloadable<BTreeMap<String, Character>> = Reloadable::new(|| {
        let cats = named_cats::all().iter().map(|(id, cat)| {
            let (name, voice, look) = (cat.name.clone(), cat.voice.clone(), Some(cat.look()));
            let (colour, head) = (cat.colour, CATS_HEAD.map(|metres| metres * cat.size));
            (id.clone(), Character { name, body: "cat".into(), harmless_body: None, voice, colour, head, look })
        });
        content::parse::<BTreeMap<_, _>>("cast.toml").into_iter().chain(cats).collect()
    });
    &CAST
}

/// The clips that a line may ask a speaker to play.
pub fn gestures() -> impl Iterator<Item = &'static str> + Clone {
    static CLIPS: Reloadable<BTreeMap<String, IgnoredAny>> = Reloadable::new(|| content::parse_folder("clips"));
    CLIPS.keys().map(String::as_str)
}

/// Every file of `content/dialogue/`.
pub fn yarn() -> Vec<Source> {
    content::sources_in("dialogue")
}

/// Every Yarn file of `content/stories/`. Each is a program of its own, so that a scene waits only for its own to compile.
pub fn story_yarn() -> Vec<Source> {
    content::sources_in("stories").into_iter().filter(|file| file.name().ends_with(".yarn")).collect()
}

/// The titles of the nodes in some Yarn files.
pub fn nodes(files: &[Source]) -> impl Iterator<Item = &str> + Clone {
    let lines = files.iter().flat_map(|file| file.text().trim_start_matches('\u{feff}').split(['\r', '\n']));
    lines.filter_map(|line| Some(line.strip_prefix("title:")?.trim()))
}
