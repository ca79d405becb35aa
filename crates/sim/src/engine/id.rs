//! How things are named and found.

use std::{borrow::Borrow, collections::BTreeMap, fmt, sync::Arc};

use bevy_ecs::prelude::*;
use level::KindName;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A thing's name in its level. Unlike an `Entity`, it means the same in a trace, in the view and in the next run.
#[derive(Component, Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(Arc<str>);

impl Id {
    pub fn player() -> Self {
        level::Thing::PLAYER_ID.into()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_player(&self) -> bool {
        self.as_str() == level::Thing::PLAYER_ID
    }
}

impl From<&str> for Id {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input).map(|name| Self(name.into()))
    }
}

/// Every thing that can move or change, by id.
#[derive(Resource, Default)]
pub(crate) struct ThingIndex(pub BTreeMap<Id, Entity>);

impl ThingIndex {
    pub fn get(&self, id: &str) -> Option<Entity> {
        self.0.get(id).copied()
    }
}

/// What sort of thing something is: a kind of the level format, or one that only turns up in play, such as a missile.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct ThingKind(&'static str);

impl ThingKind {
    pub(crate) const fn new(name: &'static str) -> Self {
        Self(name)
    }

    /// As traces spell it.
    pub fn name(self) -> &'static str {
        self.0
    }
}

impl From<KindName> for ThingKind {
    fn from(kind: KindName) -> Self {
        Self(kind.as_str())
    }
}

/// The same on every machine and in every release.
pub(crate) fn hash_of(text: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    std::hash::Hasher::write(&mut hasher, text.as_bytes());
    std::hash::Hasher::finish(&hasher)
}

/// The one of some items that a text always gets. The hash is not cut to a `usize` first, which is shorter in a browser.
pub(crate) fn pick_by_hash<'a, T>(text: &str, items: &'a [T]) -> &'a T {
    &items[(hash_of(text) % items.len() as u64) as usize]
}
