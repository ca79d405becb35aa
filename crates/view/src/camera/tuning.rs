//! The shape of `content/camera.toml`, which says what each field is.

use bevy::{math::Vec2, prelude::*};
use level::content::Reloadable;
use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Tuning {
    pub distances: [f32; 3],
    pub pitch: f32,
    pub pitch_limits: [f32; 2],
    pub ignored_jump: f32,
    pub follow_rate: f32,
    pub climb_rate: f32,
    pub recover_rate: f32,
    pub aim_rate: f32,
    pub portrait_rate: f32,
    pub running_field_of_view: f32,
    pub riding_distance: f32,
    pub fighting: Vec2,
    pub stalking: Vec2,
    pub arena: Arena,
    pub on_a_graft: Vec2,
    pub sightseeing: Vec2,
    pub among_roaches: Vec2,
    pub dive: Dive,
    pub detour: Detour,
    pub aiming_pitch: f32,
    pub play: Framing,
    pub aiming: Framing,
    pub talk: Talk,
    pub bedside: Portrait,
    pub title: Portrait,
    pub storm: Portrait,
    pub naming: Portrait,
    pub overhead: Overhead,
}

pub(super) static TUNING: Reloadable<Tuning> = Reloadable::new(|| level::content::parse("camera.toml"));

#[derive(Deserialize, Debug, Clone, Copy, Default)]
pub(super) struct Framing {
    pub lift: f32,
    pub aside: f32,
    pub distance: f32,
    pub field_of_view: f32,
}

#[derive(Deserialize, Debug, Clone, Copy, Default)]
pub(super) struct Portrait {
    #[serde(default)]
    pub turn: f32,
    pub pitch: f32,
    #[serde(flatten)]
    pub framing: Framing,
}

impl Framing {
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self {
            lift: self.lift.lerp(other.lift, share),
            aside: self.aside.lerp(other.aside, share),
            distance: self.distance.lerp(other.distance, share),
            field_of_view: self.field_of_view.lerp(other.field_of_view, share),
        }
    }
}

#[derive(Deserialize)]
pub(super) struct Overhead {
    pub distances: [f32; 3],
    pub pitch_limits: [f32; 2],
    pub field: Portrait,
    pub stampede: Portrait,
    pub survey: Portrait,
    pub survey_rate: f32,
}

#[derive(Deserialize)]
pub(super) struct Dive {
    pub rates: [f32; 2],
    pub field_of_view: f32,
}

#[derive(Deserialize)]
pub(super) struct Arena {
    pub allowance: Vec2,
    pub lean: f32,
    pub most_lean: f32,
    pub ample: f32,
}

#[derive(Deserialize)]
pub(super) struct Detour {
    pub ample: f32,
    pub least: f32,
    pub costs: Vec2,
    pub rise_rates: [f32; 2],
    pub cat_radius: f32,
    pub furthest_off: f32,
    pub least_height: f32,
    pub most_widening: f32,
    pub widest: f32,
    pub fade_radius: f32,
}

#[derive(Deserialize)]
pub(super) struct Talk {
    pub swings: Vec<f32>,
    pub pitches: Vec<f32>,
    pub distance: f32,
    pub field_of_view: f32,
    pub window: [Vec2; 2],
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_settings_know_the_usual_field_of_view() {
        assert_eq!(super::TUNING.play.field_of_view, game::settings::USUAL_FIELD_OF_VIEW);
    }
}
