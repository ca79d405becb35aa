//! Bodies of water, those that drain, and who is in them.

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::Vec3;
use level::Volume;

use crate::{
    DT, Effect, Event, State,
    effects::Effects,
    event::Events,
    machines::{Switches, WorkedBy},
    player::Activity,
    spatial::{Bounds, SpatialIndex},
    things::Place,
    tuning::TUNING,
};

#[derive(Component)]
pub(crate) struct Water {
    full: Volume,
    /// From 0, drained, to 1.
    share: f32,
}

/// Each body of water, by the box that it has when it is full.
#[derive(Resource)]
pub(crate) struct WaterIndex(SpatialIndex<Entity>);

impl FromWorld for WaterIndex {
    fn from_world(world: &mut World) -> Self {
        let mut waters = world.query::<(Entity, &Water)>();
        Self(waters.iter(world).map(|(entity, water)| (Bounds::from(water.full), entity)).collect())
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
    all: Query<'w, 's, &'static Water>,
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

    fn volume(&self) -> Volume {
        let lost = self.full.size.y * (1.0 - self.share);
        Volume { centre: self.full.centre - Vec3::Y * lost / 2.0, size: self.full.size - Vec3::Y * lost, ..self.full }
    }
}

type Drains<'w, 's> = Query<'w, 's, (&'static mut Water, &'static WorkedBy, &'static mut Place, &'static mut State)>;

pub(crate) fn drain(switches: Switches, drains: Drains) {
    flow(DT / TUNING.things.drain_seconds, &switches, drains);
}

/// For a level that begins with its drains already open.
pub(crate) fn drain_at_once(switches: Switches, drains: Drains) {
    flow(1.0, &switches, drains);
}

fn flow(step: f32, switches: &Switches, mut drains: Drains) {
    for (mut water, worked_by, mut place, mut state) in &mut drains {
        water.share = (water.share + if worked_by.all_on(switches) { -step } else { step }).clamp(0.0, 1.0);
        place.at = water.volume().centre;
        *state = match water.share {
            0.0 => State::Empty,
            1.0 => State::Full,
            _ => State::Moving,
        };
    }
}

#[derive(Component, Default)]
pub(crate) struct Wading {
    pub surface: Option<f32>,
}

pub(crate) fn soak(
    waters: Waters,
    mut creatures: Query<(&Place, &mut Wading, &mut Effects, Option<&Activity>)>,
    mut events: ResMut<Events>,
) {
    if waters.index.0.is_empty() {
        return;
    }
    for (place, mut wading, mut effects, activity) in &mut creatures {
        // A rider stays dry even as the mount plunges at the end of a leap.
        let surface = waters.surface_at(place.at).filter(|_| !matches!(activity, Some(Activity::Riding(_))));
        if let Some(surface) = surface {
            effects.apply(Effect::Wet);
            if wading.surface.is_none() {
                events.push(Event::Splash { at: place.at.with_y(surface) });
            }
        }
        wading.surface = surface;
    }
}
