//! While a roach charges the cat's mouth, the camera dives to the cat's eyes, so that it comes at the screen.

use bevy::prelude::*;
use game::Game;
use sim::ThingState;

use super::{Viewpoint, tuning::TUNING};

#[derive(Resource, Default)]
pub struct Dive {
    /// From 0, at the usual place, to 1.
    depth: f32,
    looking: Quat,
}

impl Dive {
    pub fn bend(&mut self, usual: Viewpoint, game: &Game, seconds: f32) -> Viewpoint {
        let (tuning, eyes) = (&TUNING.dive, game.player().eyes);
        let charging = game.now().things.iter().filter(|thing| thing.state == ThingState::CHARGE_MOUTH);
        let in_sight = charging.filter(|roach| game.sim().is_in_sight(eyes, roach.at));
        let first = in_sight.min_by(|a, b| a.at.distance(eyes).total_cmp(&b.at.distance(eyes)));
        let roach = first.and_then(|roach| game.shown(roach.id.as_str()));
        self.depth.smooth_nudge(&f32::from(roach.is_some()), tuning.rates[usize::from(roach.is_none())], seconds);
        if let Some(roach) = roach {
            let wanted = Transform::from_translation(eyes).looking_at(roach.at + Vec3::Y * 0.02, Vec3::Y).rotation;
            self.looking.smooth_nudge(&wanted, tuning.rates[0] * 1.5, seconds);
        } else if self.depth < 0.002 {
            (self.depth, self.looking) = (0.0, usual.rotation);
            return usual;
        }
        let (back, distance) = (usual.eye - eyes).normalize_and_length();
        Viewpoint {
            eye: eyes
                + back * game.sim().sweep_past_slight(eyes, back, distance * (1.0 - self.depth), Viewpoint::CLEARANCE),
            rotation: usual.rotation.slerp(self.looking, self.depth),
            field_of_view: usual.field_of_view.lerp(tuning.field_of_view, self.depth),
        }
    }
}
