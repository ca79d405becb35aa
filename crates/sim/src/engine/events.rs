//! What happens in a tick. Each feature declares an enum of its own events with [`declare_events`].

use bevy_ecs::prelude::*;
use serde::Serialize;

use super::any_value::{AnyValue, Value};

/// An event of any feature. Match on it as in `Some(MachineEvent::Opened { target }) = event.get()`.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct GameEvent(pub(crate) AnyValue);

/// One feature's enum of events.
pub trait FeatureEvent: Value + Into<GameEvent> {}

impl<T: Value + Into<GameEvent>> FeatureEvent for T {}

impl GameEvent {
    /// The event, if it is one of this feature's.
    pub fn get<T: FeatureEvent>(&self) -> Option<&T> {
        self.0.get()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct TimedEvent {
    pub tick: u64,
    #[serde(flatten)]
    pub event: GameEvent,
}

/// What has happened so far in this tick.
#[derive(Resource, Default)]
pub(crate) struct Events(pub Vec<GameEvent>);

impl Events {
    pub fn push(&mut self, event: impl Into<GameEvent>) {
        self.0.push(event.into());
    }

    pub fn extend(&mut self, events: impl IntoIterator<Item: Into<GameEvent>>) {
        self.0.extend(events.into_iter().map(Into::into));
    }

    /// As a trace would show them, for content that waits for an event by its fields.
    pub fn as_traced(&self) -> Vec<serde_json::Value> {
        self.0.iter().filter_map(|event| serde_json::to_value(event).ok()).collect()
    }

    /// Those of one feature.
    pub fn of<T: FeatureEvent>(&self) -> impl Iterator<Item = &T> {
        self.0.iter().filter_map(GameEvent::get)
    }
}

/// An event's variant and fields, as the code spells them.
#[derive(Debug, Clone, Copy)]
pub struct EventShape {
    pub variant: &'static str,
    pub fields: &'static [&'static str],
}

/// Declares an enum whose variants traces write under their names in snake case, and lists them as `EVENTS` for the registry.
///
/// By convention `source` is whoever acted, and `target` is what it happened to.
macro_rules! declare_events {
    (pub enum $name:ident {
        $($(#[$doc:meta])* $variant:ident $({ $($(#[$about:meta])* $field:ident: $type:ty),+ $(,)? })?,)+
    }) => {
        #[derive(Debug, Clone, PartialEq, serde::Serialize)]
        #[serde(tag = "event", rename_all = "snake_case")]
        pub enum $name {
            $($(#[$doc])* $variant $({ $($(#[$about])* $field: $type),+ })?,)+
        }

        impl From<$name> for $crate::engine::GameEvent {
            fn from(event: $name) -> Self {
                Self($crate::engine::AnyValue::new(event))
            }
        }

        const EVENTS: &[$crate::engine::EventShape] = &[$($crate::engine::EventShape {
            variant: stringify!($variant),
            fields: &[$($(stringify!($field)),+)?],
        }),+];
    };
}
pub(crate) use declare_events;
