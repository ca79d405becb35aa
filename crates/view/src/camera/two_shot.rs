//! The picture of a talk: both heads whole, apart, in sight, and clear of the cards.

use bevy::prelude::*;
use level::facing_of;
use sim::Sim;

use super::{Viewpoint, detour::NARROWEST, polar::Polar, tuning::TUNING};

/// A ball that holds a head.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Head {
    pub at: Vec3,
    pub radius: f32,
}

impl Head {
    pub(super) fn on(feet: Vec3, [height, radius]: [f32; 2]) -> Self {
        Self { at: feet + Vec3::Y * height, radius }
    }

    /// Whether some of one is before the other, from an eye.
    pub fn overlaps(self, other: Self, eye: Vec3) -> bool {
        let breadth = |head: Self| (head.radius / head.at.distance(eye)).min(1.0).asin();
        (self.at - eye).angle_between(other.at - eye) < breadth(self) + breadth(other)
    }
}

/// Who is in a talk, and who stands about.
#[derive(Debug, Clone, PartialEq)]
pub struct Talk {
    /// The player's first, if the player is in it.
    pub heads: [Head; 2],
    pub(super) bystanders: Vec<Head>,
    /// A scene has asked for a picture without the player.
    pub(super) is_of_others: bool,
}

impl Talk {
    /// The best of the pictures that the place allows. Of two that are as good, it takes the one nearer to `facing`.
    pub(super) fn frame(&self, sim: &Sim, cat: Vec3, facing: f32) -> Viewpoint {
        let (tuning, [ours, theirs]) = (&TUNING.talk, self.heads);
        let (between, axis) = (ours.at.midpoint(theirs.at), facing_of(theirs.at - ours.at));
        let side = level::turn_between(axis, facing).signum();
        let swings = tuning.swings.iter().flat_map(|swing| [swing * side, -swing * side]).zip(0..);
        let tries = swings.flat_map(|swing| tuning.pitches.iter().zip(0..).map(move |pitch| (swing, pitch)));
        let rated = tries.map(|((swing, swing_rank), (pitch, pitch_rank))| {
            let way = Polar { bearing: axis + swing + 180.0, elevation: *pitch, distance: 1.0 }.direction();
            let bulk = (ours.radius.max(theirs.radius) - 0.5).max(0.0);
            let wanted = tuning.distance + ours.at.distance(theirs.at) * 0.6 + bulk * 3.0;
            let room = sim.sweep_past_slight(between, way, wanted, Viewpoint::CLEARANCE + 0.04);
            let view = self.seen_from(between + way * room.max(0.05));
            let awkwardness =
                swing_rank as f32 * 0.2 + pitch_rank as f32 + (view.field_of_view - tuning.field_of_view) * 0.1;
            (awkwardness + self.faults(view, sim, cat), view)
        });
        rated.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, view)| view).unwrap_or_default()
    }

    fn faults(&self, Viewpoint { eye, field_of_view, .. }: Viewpoint, sim: &Sim, cat: Vec3) -> f32 {
        const GRAVE: f32 = 100.0;
        const SLIGHT: f32 = 1.5;
        let is_cut_off = |from: Vec3, radius| {
            let (way, distance) = (eye - from).normalize_and_length();
            sim.sweep_past_slight(from, way, distance, radius) < distance
        };
        let of_head = |head: &Head| {
            let is_nearer = |other: &&Head| other.at.distance(eye) < head.at.distance(eye);
            let in_the_way =
                self.bystanders.iter().filter(is_nearer).filter(|other| other.overlaps(*head, eye)).count();
            GRAVE * f32::from(is_cut_off(head.at, 0.07))
                + SLIGHT * (in_the_way as f32 * 3.0 + f32::from(!sim.is_in_sight(head.at, eye)))
        };
        let grave = [
            is_cut_off(cat, Viewpoint::CLEARANCE + 0.015),
            self.heads[0].overlaps(self.heads[1], eye),
            field_of_view >= TUNING.detour.widest,
        ];
        self.heads.iter().map(of_head).sum::<f32>() + GRAVE * grave.into_iter().map(f32::from).sum::<f32>()
    }

    /// Aims and zooms so that both heads are in the part of the picture that the cards leave free.
    fn seen_from(&self, eye: Vec3) -> Viewpoint {
        let tuning = &TUNING.talk;
        let window = Rect::from_corners(tuning.window[0], tuning.window[1]);
        // In halves of the picture's height, from its middle.
        let (middle, half) =
            ((window.center() - 0.5) * vec2(2.0 * NARROWEST, -2.0), window.size() * vec2(NARROWEST, 1.0));
        let way = self.heads.iter().map(|head| (head.at - eye).normalize_or_zero()).sum::<Vec3>();
        let mut rotation = Transform::IDENTITY.looking_to(way, Vec3::Y).rotation;
        let mut half_height = (tuning.field_of_view.to_radians() / 2.0).tan();
        // Turning changes the perspective, so it closes in on the answer.
        for _ in 0..4 {
            let seen = self.heads.map(|head| {
                let local = rotation.inverse() * (head.at - eye);
                let depth = (-local.z).max(0.05);
                Rect::from_center_half_size(
                    local.xy() / depth,
                    Vec2::splat(head.radius * local.length() / (depth * depth)),
                )
            });
            let both = seen[0].union(seen[1]);
            half_height =
                (tuning.field_of_view.to_radians() / 2.0).tan().max((both.half_size() / half).max_element() * 1.08);
            let turn = both.center().map(f32::atan) - (middle * half_height).map(f32::atan);
            rotation = Transform::IDENTITY.looking_to(rotation * turn.map(f32::tan).extend(-1.0), Vec3::Y).rotation;
        }
        Viewpoint { eye, rotation, field_of_view: (2.0 * half_height.atan().to_degrees()).min(TUNING.detour.widest) }
    }
}
