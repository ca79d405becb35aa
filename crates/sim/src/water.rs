//! Bodies of water, those that drain, and who is in them.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::Volume;

use crate::{
    DT, Effect, Event, State,
    effects::Effects,
    event::Events,
    machines::{Switches, WorkedBy},
    player::Activity,
    things::Place,
    tuning::TUNING,
};

#[derive(Component)]
pub(crate) struct Water {
    full: Volume,
    /// From 0, drained, to 1.
    share: f32,
}

pub(crate) type Waters<'w, 's> = Query<'w, 's, &'static Water>;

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

    pub fn surface_near(&self, point: Vec3, reach: f32) -> Option<f32> {
        let volume = self.volume();
        (self.share > 0.0 && volume.distance_to(point) < reach).then(|| volume.top())
    }
}

/// The height of the surface of the water that paws at `feet` touch.
pub(crate) fn surface_at(waters: &Waters, feet: Vec3) -> Option<f32> {
    const PAW: f32 = 0.01;
    waters.iter().filter_map(|water| water.surface_near(feet, PAW)).reduce(f32::max)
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
    if waters.is_empty() {
        return;
    }
    for (place, mut wading, mut effects, activity) in &mut creatures {
        // A rider stays dry even as the mount plunges at the end of a leap.
        let surface = surface_at(&waters, place.at).filter(|_| !matches!(activity, Some(Activity::Riding(_))));
        if let Some(surface) = surface {
            effects.apply(Effect::Wet);
            if wading.surface.is_none() {
                events.push(Event::Splash { at: place.at.with_y(surface) });
            }
        }
        wading.surface = surface;
    }
}
