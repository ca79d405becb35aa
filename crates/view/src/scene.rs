//! Throws the level's entities away when what they were built from has changed.

use std::sync::Arc;

use bevy::prelude::*;
use game::{ContentReloaded, Game, Preset};
use level::Level;

use crate::{DustBunnies, Show, quality::Quality};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, clear_old_scene.in_set(Show::Clear));
    app.configure_sets(Update, Show::Build.run_if(resource_changed::<BuiltScene>));
}

/// What the entities on screen were built from.
#[derive(Resource)]
pub(crate) struct BuiltScene {
    pub level: Arc<Level>,
    pub preset: Preset,
    pub dust_bunnies: DustBunnies,
}

impl BuiltScene {
    pub fn quality(&self) -> &'static Quality {
        Quality::of(self.preset)
    }
}

/// Goes when the scene does.
#[derive(Component, Default)]
pub(crate) struct InScene;

fn clear_old_scene(
    mut commands: Commands,
    game: Res<Game>,
    (preset, dust_bunnies): (Res<Preset>, Res<DustBunnies>),
    scene: Option<Res<BuiltScene>>,
    old: Query<Entity, (With<InScene>, Without<ChildOf>)>,
) {
    if scene.is_some_and(|scene| {
        Arc::ptr_eq(&scene.level, game.level()) && (scene.preset, scene.dust_bunnies) == (*preset, *dust_bunnies)
    }) {
        return;
    }
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    commands.insert_resource(BuiltScene { level: game.level().clone(), preset: *preset, dust_bunnies: *dust_bunnies });
}

/// Empties a cache of things that are made from content, once that has been reloaded.
pub(crate) fn forget_on_reload<R: Resource + Default>(
    mut commands: Commands,
    mut reloads: MessageReader<ContentReloaded>,
) {
    if reloads.read().count() > 0 {
        commands.insert_resource(R::default());
    }
}
