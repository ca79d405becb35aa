//! What a thing is doing. Each feature declares the states of its own things with [`declare_states`].

use std::fmt;

use bevy_ecs::prelude::*;
use serde::{Serialize, Serializer};

/// One value for each thing, so that nothing is ever in two states.
#[derive(Component, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ThingState(pub(crate) &'static StateDefinition);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StateDefinition {
    name: &'static str,
    is_gone: bool,
    is_passable: bool,
    is_busy: bool,
}

impl StateDefinition {
    pub const fn new(name: &'static str) -> Self {
        Self { name, is_gone: false, is_passable: false, is_busy: false }
    }

    pub const fn gone(self) -> Self {
        Self { is_gone: true, ..self }
    }

    pub const fn passable(self) -> Self {
        Self { is_passable: true, ..self }
    }

    pub const fn busy(self) -> Self {
        Self { is_busy: true, ..self }
    }
}

impl ThingState {
    /// As traces, scripts and content spell it.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// Whether the thing is out of play, and so can be neither hit nor used.
    pub fn is_gone(self) -> bool {
        self.0.is_gone
    }

    /// Whether creatures can walk through a thing that would otherwise bar their way.
    pub(crate) fn is_passable(self) -> bool {
        self.0.is_passable
    }

    /// Whether the thing has no time for the use button.
    pub fn is_busy(self) -> bool {
        self.0.is_busy
    }
}

impl fmt::Debug for ThingState {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl Serialize for ThingState {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.name())
    }
}

/// Adds constants to [`ThingState`], as in `DEAD = "dead".gone()`, and lists them as `STATES` for the registry.
macro_rules! declare_states {
    ($($(#[$doc:meta])* $constant:ident = $name:literal $(.$tag:ident())*,)+) => {
        impl $crate::engine::ThingState {
            $($(#[$doc])* pub const $constant: Self = Self(&$crate::engine::StateDefinition::new($name)$(.$tag())*);)+
        }
        const STATES: &[$crate::engine::ThingState] = &[$($crate::engine::ThingState::$constant),+];
    };
}
pub(crate) use declare_states;
