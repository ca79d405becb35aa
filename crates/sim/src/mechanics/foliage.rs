//! The props that hide a crouching cat, or keep the rain off it.

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use level::{Level, Season, props::Prop};

use crate::engine::{Bounds, SpatialIndex};

/// Each is a place on the map, a scale and a prop. Heights play no part.
#[derive(Resource)]
pub(crate) struct Foliage(SpatialIndex<(Vec3, f32, &'static Prop)>);

impl Foliage {
    pub fn of(level: &Level) -> Self {
        let foliage = level.props.iter().filter_map(|placed| {
            let (at, scale, prop) = (placed.at.with_y(0.0), placed.scale.x, placed.prop);
            let reach = prop.cover.max(prop.shade) * scale;
            (reach > 0.0).then(|| (Bounds::ball(at, reach), (at, scale, prop)))
        });
        Self(foliage.collect())
    }

    pub fn hides(&self, at: Vec3, season: Option<Season>) -> bool {
        self.any(at, |prop| prop.cover * f32::from(season.is_none_or(|season| season.is_among(&prop.seasons))))
    }

    pub fn shelters(&self, at: Vec3) -> bool {
        self.any(at, |prop| prop.shade)
    }

    fn any(&self, at: Vec3, radius: impl Fn(&Prop) -> f32) -> bool {
        let mut near = self.0.near(at.with_y(0.0), 0.0);
        near.any(|(centre, scale, prop)| centre.xz().distance(at.xz()) < radius(prop) * scale)
    }
}
