//! The sections of a save, each of which some feature has registered.

use std::{collections::BTreeMap, fmt};

use bevy_ecs::prelude::*;
use level::spelling;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, DeserializeSeed, MapAccess, Visitor},
};

use crate::{
    engine::{AnyValue, Section, SectionType},
    game::registry,
};

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub(crate) struct Sections(pub(super) BTreeMap<&'static str, AnyValue>);

impl Sections {
    pub fn of(world: &World, types: &[SectionType]) -> Self {
        Self(types.iter().filter_map(|it| Some((it.name, (it.capture)(world)?))).collect())
    }

    pub fn get<S: Section>(&self) -> Option<&S> {
        self.0.get(S::NAME)?.get()
    }

    pub fn get_mut<S: Section>(&mut self) -> Option<&mut S> {
        self.0.get_mut(S::NAME)?.get_mut()
    }

    /// Only those that go from level to level.
    pub fn without_level(mut self, types: &[SectionType]) -> Self {
        types.iter().filter(|it| it.default.is_none()).for_each(|it| _ = self.0.remove(it.name));
        self
    }

    pub fn insert_into(&self, world: &mut World, types: &[SectionType]) {
        for it in types {
            self.0.get(it.name).or(it.default.as_ref()).into_iter().for_each(|section| (it.insert)(section, world));
        }
    }
}

/// A section that the file lacks is as in a new game, so a new feature needs no migration.
impl<'de> Deserialize<'de> for Sections {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(SectionsVisitor(registry().sections))
    }
}

struct SectionsVisitor(Vec<SectionType>);

impl<'de> Visitor<'de> for SectionsVisitor {
    type Value = Sections;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("the sections of a save")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Sections, A::Error> {
        let mut sections: BTreeMap<_, _> =
            self.0.iter().filter_map(|it| Some((it.name, it.default.clone()?))).collect();
        while let Some(name) = map.next_key::<String>()? {
            let unknown = || de::Error::custom(spelling::unknown("section", &name, self.0.iter().map(|it| it.name)));
            let section_type = self.0.iter().find(|it| it.name == name).ok_or_else(unknown)?;
            let mut section = map.next_value_seed(section_type)?;
            (section_type.accept)(&mut section).map_err(de::Error::custom)?;
            sections.insert(section_type.name, section);
        }
        Ok(Sections(sections))
    }
}

impl<'de> DeserializeSeed<'de> for &SectionType {
    type Value = AnyValue;

    fn deserialize<D: Deserializer<'de>>(self, input: D) -> Result<AnyValue, D::Error> {
        (self.read)(&mut <dyn erased_serde::Deserializer>::erase(input)).map_err(de::Error::custom)
    }
}
