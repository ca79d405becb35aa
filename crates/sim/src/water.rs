//! Who is in the water.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Level, Volume};

use crate::{Effect, Event, effects::Effects, event::Events, things::Place, tuning::TUNING};

#[derive(Resource)]
pub(crate) struct Waters(Vec<Volume>);

impl Waters {
    pub fn of(level: &Level) -> Self {
        Self(level.waters().collect())
    }

    /// The height of the surface of the water that paws at `feet` touch.
    pub fn surface_at(&self, feet: Vec3) -> Option<f32> {
        const PAW: f32 = 0.01;
        self.0.iter().filter(|water| water.distance_to(feet) < PAW).map(Volume::top).reduce(f32::max)
    }
}

#[derive(Component, Default)]
pub(crate) struct Wading {
    pub surface: Option<f32>,
}

pub(crate) fn soak(
    waters: Res<Waters>,
    mut creatures: Query<(&Place, &mut Wading, &mut Effects)>,
    mut events: ResMut<Events>,
) {
    for (place, mut wading, mut effects) in &mut creatures {
        let surface = waters.surface_at(place.at);
        if let Some(surface) = surface {
            effects.apply(Effect::Wet, TUNING.shockwave.wet_seconds);
            if wading.surface.is_none() {
                events.push(Event::Splash { at: place.at.with_y(surface) });
            }
        }
        wading.surface = surface;
    }
}
