//! One hop of a body, and the way out of each thing that it lands in.

use glam::Vec3;

use super::{Moved, Mover};
use crate::engine::{physics::Touch, tuning::MOTION};

/// An overlap this thin is none.
const SKIN: f32 = 0.001;
const MOST_PUSHES: usize = 10;
/// A normal with less of a level part than this belongs to a ceiling, and has no sideways way out.
const CEILING_LEAN: f32 = 0.3;

pub(super) struct Contact {
    touch: Touch,
    /// The centre of the ball that overlaps.
    centre: Vec3,
    pub depth: f32,
}

impl Mover<'_> {
    pub(super) fn deepest(&self, feet: Vec3) -> Option<Contact> {
        let contacts = self.shape.balls(feet).into_iter().filter_map(|centre| {
            let touch = self.physics.nearest(centre, self.shape.radius - SKIN, self.against)?;
            Some(Contact { touch, centre, depth: self.shape.radius - centre.distance(touch.point) })
        });
        contacts.reduce(|lower, upper| if upper.depth > lower.depth + SKIN { upper } else { lower })
    }

    /// `None` if there is no room where the hop ends.
    pub(super) fn hop(&self, from: Vec3, by: Vec3, walking: bool) -> Option<Moved> {
        let mut moved = Moved { feet: from + by, ..Moved::default() };
        for _ in 0..MOST_PUSHES {
            let Some(contact) = self.deepest(moved.feet) else {
                let [start, end] = [from, moved.feet].map(|feet| self.shape.balls(feet)[0]);
                let went_through = start.distance(end) > self.shape.radius && !self.physics.in_sight(start, end, None);
                return (!went_through).then_some(moved);
            };
            let away = contact.centre - contact.touch.point;
            let normal = away.try_normalize()?;
            let (level, lean) = normal.with_y(0.0).normalize_and_length();
            // How far a ball must go along one axis to clear a point, given its offset along and across that axis.
            let to_clear = |along: f32, across: f32| (self.shape.radius.powi(2) - across * across).sqrt() - along;

            let push = if is_walkable(normal) || (walking && self.is_step(&contact)) {
                // Straight up, so that standing on a slope is standing still.
                moved.ground = Some(contact.touch);
                Vec3::Y * to_clear(away.y, away.with_y(0.0).length())
            } else if normal.y >= 0.0 || (walking && lean > CEILING_LEAN) {
                // Straight out, so that nothing steep can be climbed, or launch what runs at it.
                moved.wall = Some(level);
                level * to_clear(away.with_y(0.0).length(), away.y)
            } else {
                moved.ceiling |= normal.y < -0.5;
                normal * contact.depth
            };
            // On a sloping face the nearest point slides as the ball does, and the face itself is further to clear.
            let along_normal = push.normalize_or_zero().dot(normal).max(CEILING_LEAN);
            let is_face = self.is_face(&contact, normal);
            let push = if is_face { push.normalize_or_zero() * contact.depth / along_normal } else { push };
            moved.feet += push.clamp_length_max(self.hop_length());
        }
        None
    }

    /// Whether the contact is with a flat face, and not with an edge or a corner.
    fn is_face(&self, contact: &Contact, normal: Vec3) -> bool {
        const ALIKE: f32 = 0.999;
        let square_on = normal.abs().max_element() > ALIKE;
        let hit = || self.physics.ray(contact.centre, -normal, self.shape.radius, self.against);
        square_on || hit().is_some_and(|hit| hit.normal.dot(normal) > ALIKE)
    }

    /// Whether the contact is with the edge of walkable ground, at most a step above the ground under the body.
    fn is_step(&self, contact: &Contact) -> bool {
        const PAST_EDGE: f32 = 0.02;
        let edge = contact.touch.point;
        let step = MOTION.step_height + 0.01;
        if edge.y > contact.centre.y - 0.005 {
            return false;
        }
        let inwards = (edge - contact.centre).with_y(0.0).normalize_or_zero() * PAST_EDGE;
        let down = |from: Vec3, range| self.physics.ray(from, Vec3::NEG_Y, range, self.against);
        let tread = down(edge + inwards + Vec3::Y * 2.0 * PAST_EDGE, 4.0 * PAST_EDGE);
        tread.is_some_and(|tread| tread.distance > 0.0 && is_walkable(tread.normal))
            && down(contact.centre, contact.centre.y - edge.y + step).is_some()
    }
}

fn is_walkable(normal: Vec3) -> bool {
    // Half a degree more, so that a slope of exactly the limit is not left to rounding.
    normal.y >= libm::cosf((MOTION.steepest_slope + 0.5).to_radians())
}
