//! The props that hide a crouching cat, or keep the rain off it.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{
    Level, Season,
    props::{self, Prop},
    terrain::grid,
};

/// Metres along the side of the squares that they are filed by. What reaches further than this counts only so far.
const SQUARE: f32 = 8.0;

/// Each is a place, a scale and a prop.
#[derive(Resource)]
pub(crate) struct Thickets(BTreeMap<[i32; 2], Vec<(Vec2, f32, &'static Prop)>>);

impl Thickets {
    pub fn of(level: &Level) -> Self {
        let mut squares = BTreeMap::<_, Vec<_>>::new();
        for (placed, prop) in level.props.iter().map(|placed| (placed, &props::all()[&placed.prop])) {
            if prop.cover + prop.shade > 0.0 {
                let square = (placed.at.xz() / SQUARE).floor().as_ivec2();
                squares.entry(square.into()).or_default().push((placed.at.xz(), placed.scale.x, prop));
            }
        }
        Self(squares)
    }

    pub fn hides(&self, at: Vec3, season: Option<Season>) -> bool {
        self.any(at, |prop| prop.cover * f32::from(season.is_none_or(|season| season.is_among(&prop.seasons))))
    }

    pub fn shelters(&self, at: Vec3) -> bool {
        self.any(at, |prop| prop.shade)
    }

    fn any(&self, at: Vec3, radius: impl Fn(&Prop) -> f32) -> bool {
        let square = (at.xz() / SQUARE).floor().as_ivec2();
        let mut near = grid(square - 1, square + 1).filter_map(|square| self.0.get(&square.to_array())).flatten();
        near.any(|(centre, scale, prop)| centre.distance(at.xz()) < radius(prop) * scale)
    }
}
