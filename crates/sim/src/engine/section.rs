//! The parts of a save. Each is some feature's own type, and is written as it is.

use bevy_ecs::prelude::*;
use serde::{Serialize, de::DeserializeOwned};

use super::any_value::{AnyValue, Value};

pub trait Section: Value + Clone + Serialize + DeserializeOwned {
    /// Its key in the file.
    const NAME: &str;

    /// Brings a section that was read into line with today's content, or names what the game could not have written.
    fn accept(&mut self) -> Result<(), String> {
        Ok(())
    }
}

/// A section about the level that is being set up.
#[derive(Resource)]
pub(crate) struct Loaded<S: Section>(pub S);

/// What saving and loading do with one type of section.
pub(crate) struct SectionType {
    pub name: &'static str,
    /// What a new game has, for a section that goes from level to level.
    pub default: Option<AnyValue>,
    pub capture: Box<dyn Fn(&World) -> Option<AnyValue> + Send + Sync>,
    pub insert: fn(&AnyValue, &mut World),
    pub read: fn(&mut dyn erased_serde::Deserializer) -> Result<AnyValue, erased_serde::Error>,
    pub accept: fn(&mut AnyValue) -> Result<(), String>,
}

impl SectionType {
    pub(super) fn of_resource<R: Section + Resource + Default>() -> Self {
        Self {
            default: Some(AnyValue::new(R::default())),
            insert: |section, world| section.get::<R>().into_iter().for_each(|it| world.insert_resource(it.clone())),
            ..Self::of_level::<R>(|world| world.get_resource().cloned())
        }
    }

    pub(super) fn of_level<S: Section>(capture: fn(&World) -> Option<S>) -> Self {
        Self {
            name: S::NAME,
            default: None,
            capture: Box::new(move |world| capture(world).map(AnyValue::new)),
            insert: |section, world| {
                section.get::<S>().into_iter().for_each(|it| world.insert_resource(Loaded(it.clone())))
            },
            read: |input| erased_serde::deserialize::<S>(input).map(AnyValue::new),
            accept: |section| section.get_mut().map_or(Ok(()), S::accept),
        }
    }
}
