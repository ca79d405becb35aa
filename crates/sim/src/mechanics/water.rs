//! Bodies of water, and who is in them.

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::Vec3;
use level::{
    Volume,
    kinds::{self, Effect},
};

use super::{ThingEvent, effects::Effects};
use crate::engine::{
    Bounds, CurrentLevel, Events, Id, OrderedQuery, Phase, Place, Registry, Setup, SpatialIndex, all_in,
};

pub(super) fn register(game: &mut Registry) {
    game.setup(Setup::Things, spawn_still_water)
        .index::<WaterIndex>()
        .systems(Phase::Surroundings, soak)
        .describe(|wading: &Wading, thing, _| thing.water_level = wading.surface);
}

/// Water that can never drain is no thing of the trace, and has only its box.
fn spawn_still_water(mut commands: Commands, level: Res<CurrentLevel>) {
    for thing in level.things.iter().filter(|thing| thing.kind.get().is_some_and(kinds::Water::is_still)) {
        commands.spawn(Water::new(thing.volume()));
    }
}

#[derive(Component)]
pub(crate) struct Water {
    full: Volume,
    /// From 0, drained, to 1.
    pub share: f32,
}

/// Each body of water, by the box that it has when it is full.
#[derive(Resource)]
pub(crate) struct WaterIndex(SpatialIndex<Entity>);

impl FromWorld for WaterIndex {
    fn from_world(world: &mut World) -> Self {
        let waters = all_in::<(Entity, &Water), ()>(world);
        Self(waters.into_iter().map(|(entity, water)| (Bounds::from(water.full), entity)).collect())
    }
}

impl WaterIndex {
    /// The height of the highest surface of the waters within `reach` of a point.
    pub fn surface_near<'a>(
        &self,
        point: Vec3,
        reach: f32,
        water_of: impl Fn(Entity) -> Option<&'a Water>,
    ) -> Option<f32> {
        let near = self.0.near(point, reach).filter_map(|entity| water_of(*entity)).filter(|water| water.share > 0.0);
        near.map(Water::volume).filter(|it| it.distance_to(point) < reach).map(|it| it.top()).reduce(f32::max)
    }
}

#[derive(SystemParam)]
pub(crate) struct Waters<'w, 's> {
    index: Res<'w, WaterIndex>,
    all: OrderedQuery<'w, 's, &'static Water>,
}

impl Waters<'_, '_> {
    /// The height of the surface of the water that paws at `feet` touch.
    pub fn surface_at(&self, feet: Vec3) -> Option<f32> {
        const PAW: f32 = 0.01;
        self.index.surface_near(feet, PAW, |entity| self.all.get(entity).ok())
    }
}

impl Water {
    pub fn new(full: Volume) -> Self {
        Self { full, share: 1.0 }
    }

    pub fn dried_up(full: Volume) -> Self {
        Self { full, share: 0.0 }
    }

    pub fn volume(&self) -> Volume {
        let lost = self.full.size.y * (1.0 - self.share);
        Volume { centre: self.full.centre - Vec3::Y * lost / 2.0, size: self.full.size - Vec3::Y * lost, ..self.full }
    }
}

#[derive(Component, Default)]
pub(crate) struct Wading {
    pub surface: Option<f32>,
    /// A rider stays dry even as the mount plunges at the end of a leap.
    pub is_held_clear: bool,
}

/// Wets whatever stands in water.
pub(crate) fn soak(
    waters: Waters,
    mut creatures: OrderedQuery<(&Id, &Place, &mut Wading, &mut Effects)>,
    mut events: ResMut<Events>,
) {
    if waters.index.0.is_empty() {
        return;
    }
    for (id, place, mut wading, mut effects) in &mut creatures {
        let surface = waters.surface_at(place.at).filter(|_| !wading.is_held_clear);
        if let Some(surface) = surface {
            effects.apply(Effect::Wet);
            if wading.surface.is_none() {
                events.push(ThingEvent::Splash { source: id.clone(), at: place.at.with_y(surface) });
            }
        }
        wading.surface = surface;
    }
}
