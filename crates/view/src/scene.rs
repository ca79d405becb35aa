//! Throws the level's entities away when what they were built from has changed, and has new ones built.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};
use game::{Background, ContentReloaded, Game, Job, Loading, Preset, Screen};
use level::Level;

use crate::{DustBunnies, Show, materials::AmbienceBinding, quality::Quality};

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Preparations>().add_systems(Update, clear_old_scene.in_set(Show::Clear));
    app.add_systems(Update, collect_preparations.after(Show::Prepare).before(Show::Build));
    app.configure_sets(Update, Show::Prepare.run_if(resource_changed::<BuiltScene>));
    app.configure_sets(Update, Show::Build.run_if(|preparations: Res<Preparations>| preparations.have_just_ended));
    app.configure_sets(Update, (Show::Camera, Show::React, Show::Animate, Show::Signs, Show::Draw).run_if(is_built));
}

pub(crate) fn is_built(loading: Res<Loading>) -> bool {
    !loading.scene
}

/// Each job ends in a command, which puts what it has made where the builders will find it.
#[derive(Resource, Default)]
pub(crate) struct Preparations {
    jobs: Vec<Job<Box<dyn FnOnce(&mut World) + Send + Sync>>>,
    have_just_ended: bool,
}

/// For the systems of [`Show::Prepare`].
#[derive(SystemParam)]
pub(crate) struct Preparer<'w> {
    pub scene: Res<'w, BuiltScene>,
    background: Res<'w, Background>,
    screen: Res<'w, State<Screen>>,
    preparations: ResMut<'w, Preparations>,
}

impl Preparer<'_> {
    pub fn start<T: Send + Sync + 'static>(
        &mut self,
        work: impl FnOnce() -> T + Send + 'static,
        keep: fn(&mut World, T),
    ) {
        // The editor has no card to cover the wait.
        let background = if self.screen.is_editing() { Background::AtOnce } else { *self.background };
        self.preparations.jobs.push(background.start(async move {
            let made = work();
            Box::new(move |world: &mut World| keep(world, made)) as Box<_>
        }));
    }
}

fn collect_preparations(mut commands: Commands, mut preparations: ResMut<Preparations>, mut loading: ResMut<Loading>) {
    // A level that is already being left, as when a chapter is picked on the title, is not worth building.
    if !loading.rules {
        preparations.jobs.retain_mut(|job| job.poll().map(|keep| commands.queue(keep)).is_none());
    }
    preparations.have_just_ended = loading.scene && !loading.rules && preparations.jobs.is_empty();
    loading.scene &= !preparations.have_just_ended;
}

/// What the entities on screen were built from.
#[derive(Resource)]
pub(crate) struct BuiltScene {
    pub level: Arc<Level>,
    pub preset: Preset,
    pub dust_bunnies: DustBunnies,
    /// The parts of the lighting that it uses.
    pub lighting: AmbienceBinding,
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
    (mut preparations, mut loading): (ResMut<Preparations>, ResMut<Loading>),
    old: Query<Entity, (With<InScene>, Without<ChildOf>)>,
) {
    if scene.is_some_and(|scene| {
        Arc::ptr_eq(&scene.level, game.level()) && (scene.preset, scene.dust_bunnies) == (*preset, *dust_bunnies)
    }) {
        return;
    }
    preparations.jobs.clear();
    (loading.scene, loading.surroundings) = (true, true);
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let (level, lighting) = (game.level().clone(), AmbienceBinding::of(game.level(), Quality::of(*preset)));
    commands.insert_resource(BuiltScene { level, preset: *preset, dust_bunnies: *dust_bunnies, lighting });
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
