//! Characters who stand and talk, and what a talk can stage.

use serde::{Deserialize, de::IgnoredAny};
use strum::{EnumString, VariantNames};

use super::{Fields, machines::full_size};
use crate::{
    Fault, Names, cast, checked, content, grafts::Graft, links::check_each, spelling::known_among, wardrobe::Look,
};

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Talker {
    /// One of the cast.
    pub who: String,
    /// The Yarn node at which a talk begins.
    pub node: String,
    /// An item or flag without which they are not there.
    pub needs: Option<String>,
}

impl Fields for Talker {
    fn is_switch(&self) -> bool {
        true
    }

    fn check(&self, names: &Names) -> Result<(), Fault> {
        check_each(&["who"], [&self.who], |who| names.own.known_character(who))?;
        check_each(&["node"], [&self.node], |node| names.node(node))?;
        check_each(&["needs"], &self.needs, |name| names.item_or_flag(name))
    }
}

/// Things that are there only while a talk has spawned them. Loading puts them after it in the level's list.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Group {
    #[serde(default)]
    things: IgnoredAny,
    /// What the journal calls the place.
    name: Option<String>,
}

impl Fields for Group {
    fn title(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

/// An unseen place, for actors to go to or look at.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {}

impl Fields for Mark {}

/// An unseen switch that a talk turns on and off.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cue {}

impl Fields for Cue {
    fn is_switch(&self) -> bool {
        true
    }
}

/// What an actor does when it has been told nothing else.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize, EnumString, VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Manner {
    #[default]
    Stay,
    Wander,
    Follow,
    /// The dot.
    Chase,
    /// From a player who is near, unless they creep.
    Flee,
}

/// A creature that is there to act.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Extra {
    /// One of the cast, whose body and lines it then has.
    pub who: Option<String>,
    /// One of `content/bodies/`. Without this or `parts`, a cat's.
    pub body: Option<String>,
    pub parts: Option<Graft>,
    pub look: Option<Box<Look>>,
    #[serde(default = "full_size", deserialize_with = "checked::positive")]
    pub scale: f32,
    #[serde(default)]
    pub manner: Manner,
    /// How it passes the time.
    pub clip: Option<String>,
}

impl Fields for Extra {
    fn check(&self, names: &Names) -> Result<(), Fault> {
        let bodies = || content::names_in("bodies");
        check_each(&["who"], &self.who, |who| names.own.known_character(who))?;
        check_each(&["body"], &self.body, |body| known_among("body", body, bodies().iter().map(String::as_str)))?;
        check_each(&["clip"], &self.clip, |clip| known_among("clip", clip, cast::gestures()))?;
        self.look.iter().try_for_each(|look| look.check()).map_err(|cause| (&["look"][..], cause))
    }
}
