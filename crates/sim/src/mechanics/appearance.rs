//! What a creature looks like, where its kind does not say.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use level::{grafts::Graft, wardrobe::Look};

use crate::engine::{Registry, ThingSnapshot};

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Appearance {
    /// One of `content/bodies/`, unless it is a graft.
    pub body: &'static str,
    pub graft: Option<Graft>,
    /// For a cat.
    pub look: Option<Look>,
    pub size: f32,
    pub name: Option<String>,
    pub colony: Option<String>,
}

#[derive(Component)]
pub(crate) struct SharedAppearance(pub Arc<Appearance>);

pub(super) fn register(game: &mut Registry) {
    game.describe(|SharedAppearance(appearance), thing, _| thing.add(appearance.clone()));
}

impl ThingSnapshot {
    pub fn appearance(&self) -> Option<&Arc<Appearance>> {
        self.part()
    }

    /// What it is made of, if it is an Owlwolf or a chimera.
    pub fn graft(&self) -> Option<Graft> {
        self.appearance()?.graft
    }
}
