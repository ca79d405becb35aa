//! The simulation as the view holds it: its last two states, and the moment between them that is on screen.

use std::sync::Arc;

use bevy::prelude::*;
use level::Level;
use sim::{Command, Sim, Snapshot, ThingState, Timed};

use crate::{Preset, Show, Squeamish};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Happened>()
        .init_resource::<Posing>()
        .init_resource::<Holiday>()
        .init_resource::<RollingCredits>();
    app.add_systems(Update, clear_old_scene.in_set(Show::Clear));
    app.configure_sets(Update, Show::Build.run_if(resource_changed::<Scene>));
}

/// An event of one of this frame's ticks.
#[derive(Message, Debug, Clone, Deref)]
pub struct Happened(pub sim::Event);

/// Whether the cat sits for its portrait behind the title, rather than being played.
#[derive(Resource, Default, PartialEq)]
pub struct Posing(pub bool);

#[derive(Resource, Default, PartialEq)]
pub struct RollingCredits(pub bool);

/// Whether it is Cat Herding Day, on which the farm is decorated.
#[derive(Resource, Default)]
pub struct Holiday(pub bool);

impl Holiday {
    pub fn on(month: i8, day: i8) -> Self {
        Self((month, day) == (12, 15))
    }
}

#[derive(Resource)]
pub struct Game {
    sim: Sim,
    before: Snapshot,
    now: Snapshot,
    /// How far the frame is from the last tick but one to the last, from 0 to 1.
    pub between_ticks: f32,
}

impl Game {
    pub fn new(sim: Sim) -> Self {
        Self { before: sim.snapshot(), now: sim.snapshot(), sim, between_ticks: 1.0 }
    }

    pub fn step(&mut self, command: &Command) -> Vec<Timed> {
        let events = self.sim.step(command);
        self.before = std::mem::replace(&mut self.now, self.sim.snapshot());
        events
    }

    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    pub fn level(&self) -> &Arc<Level> {
        self.sim.level()
    }

    pub(crate) fn kind_of(&self, id: &str) -> Option<&level::Kind> {
        Some(&self.level().thing(id)?.kind)
    }

    /// Where a thing is, whether it can move or not.
    pub fn locate(&self, id: &str) -> Option<Vec3> {
        self.now.get(id).map(|thing| thing.at).or_else(|| Some(self.level().thing(id)?.at))
    }

    /// The state after the last tick.
    pub fn now(&self) -> &Snapshot {
        &self.now
    }

    /// A thing as it is on screen, between two ticks.
    pub fn shown(&self, id: &str) -> Option<ThingState> {
        /// Further than this in one tick is a leap to somewhere else, which is not smoothed.
        const LEAP: f32 = 1.0;
        let now = self.now.get(id)?;
        let before = self.before.get(id).filter(|before| before.at.distance(now.at) < LEAP).unwrap_or(now);
        let share = self.between_ticks;
        Some(ThingState {
            at: before.at.lerp(now.at, share),
            middle: before.middle.lerp(now.middle, share),
            eyes: before.eyes.lerp(now.eyes, share),
            facing: before.facing + level::turn_between(before.facing, now.facing) * share,
            rotation: before.rotation.slerp(now.rotation, share),
            ..now.clone()
        })
    }

    pub fn player(&self) -> ThingState {
        self.shown(level::Thing::PLAYER_ID).expect("a level without a player does not load")
    }
}

/// What the entities on screen were built from.
#[derive(Resource)]
pub(crate) struct Scene {
    pub level: Arc<Level>,
    pub preset: Preset,
    pub squeamish: Squeamish,
}

/// Goes when the scene does.
#[derive(Component, Default)]
pub(crate) struct InScene;

fn clear_old_scene(
    mut commands: Commands,
    game: Res<Game>,
    (preset, squeamish): (Res<Preset>, Res<Squeamish>),
    scene: Option<Res<Scene>>,
    old: Query<Entity, (With<InScene>, Without<ChildOf>)>,
) {
    if scene.is_some_and(|scene| {
        Arc::ptr_eq(&scene.level, game.level()) && (scene.preset, scene.squeamish) == (*preset, *squeamish)
    }) {
        return;
    }
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    commands.insert_resource(Scene { level: game.level().clone(), preset: *preset, squeamish: *squeamish });
}
