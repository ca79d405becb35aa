//! What one walker sees of the others, and the step that they leave it room for.

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{StepContext, grid::SIGHT, precedence::Priority};
use crate::engine::{
    navigation::{NavMesh, Spot},
    time::DT,
    tuning::CrowdTuning,
};

/// The most that a walker moves in a tick, in metres. Two that are further apart than two strides cannot touch in one.
const LONGEST_STRIDE: f32 = 0.1;
/// Metres a tick at which two that overlap step apart.
const ELBOWING: f32 = 0.03;
/// The metres that each of two may give up when a wall leaves it no other way.
const SQUEEZE: f32 = 0.015;
/// As many bodies as fit round one, two strides off.
const MOST_CONTACTS: usize = 10;

/// A creature as the walkers see it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Body {
    pub entity: Entity,
    pub at: Vec3,
    pub velocity: Vec2,
    /// The direction in which it wants those that it touches out of its way, or zero.
    pub pressure: Vec2,
    pub priority: Priority,
    /// The goal that it has arrived at, and is not going to give up.
    pub claim: Option<Vec2>,
}

impl Body {
    /// The player or a mount: gone round, and never pushed.
    pub fn unmoved(entity: Entity, at: Vec3, velocity: Vec3) -> Self {
        Self {
            entity,
            at,
            velocity: velocity.xz(),
            pressure: Vec2::ZERO,
            priority: Priority::NONE,
            claim: Some(at.xz()),
        }
    }
}

/// Another body, and the way from the walker to it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Neighbour {
    pub body: Body,
    pub offset: Vec2,
}

#[derive(Default)]
pub(super) struct Surroundings {
    /// For each body that it could touch, the direction to that and how far it may go in it.
    contacts: [(Vec2, f32); MOST_CONTACTS],
    touching: usize,
    /// The square of the distance to the nearest body.
    nearest_squared: f32,
    /// Of those that press on it, the one with the most priority, if that is more than its own.
    pub pressed_by: Option<Neighbour>,
    /// Whether it would run into anyone.
    pub is_in_the_way: bool,
    /// Whether it would collide with one that has the right of way.
    pub must_wait: bool,
    /// Whether it has come up against one that has settled for the same goal.
    pub goal_is_taken: bool,
}

impl Surroundings {
    pub fn of(
        entity: Entity,
        at: Vec3,
        wish: Vec2,
        goal: Option<Vec2>,
        priority: Priority,
        context: &StepContext,
    ) -> Self {
        let tuning = context.tuning;
        let mut around = Self { nearest_squared: SIGHT * SIGHT, ..Self::default() };
        // What lies beyond the goal is not in the way.
        let to_go = goal.map_or(f32::INFINITY, |goal| goal.distance(at.xz()) + tuning.spacing);
        context.crowd.each_near(at, |body| {
            if body.entity == entity {
                return;
            }
            let neighbour = Neighbour { body: *body, offset: (body.at - at).xz() };
            let distance_squared = neighbour.offset.length_squared();
            around.nearest_squared = around.nearest_squared.min(distance_squared);
            if distance_squared < (tuning.spacing + 2.0 * LONGEST_STRIDE).powi(2) {
                around.touch(entity, neighbour, goal, priority, tuning.spacing);
            }
            let closing = wish - body.velocity;
            let approach = neighbour.offset.dot(closing);
            let speed_squared = closing.length_squared();
            let would_collide = (approach > 0.0)
                & (approach < tuning.foresight * speed_squared)
                & (neighbour.offset.perp_dot(closing).powi(2) < tuning.spacing.powi(2) * speed_squared)
                & (wish != Vec2::ZERO)
                & (distance_squared < to_go * to_go);
            if would_collide {
                around.must_wait |= body.priority > priority && crosses(wish, body.velocity);
                around.is_in_the_way |= neighbour.offset.dot(wish) > 0.0;
            }
        });
        around
    }

    fn touch(&mut self, entity: Entity, neighbour: Neighbour, goal: Option<Vec2>, priority: Priority, spacing: f32) {
        /// Metres between two that count as touching.
        const BRUSH: f32 = 0.08;
        let Neighbour { body, offset } = neighbour;
        let gap = offset.length() - spacing;
        let towards = offset.try_normalize().unwrap_or_else(|| parting(entity, body.entity));
        // Each of two takes at most half the gap, so they cannot overlap whatever the other does.
        let contact = (towards, (gap / 2.0).max(-ELBOWING));
        if self.touching < MOST_CONTACTS {
            self.contacts[self.touching] = contact;
            self.touching += 1;
        } else if let Some(loosest) = self.contacts.iter_mut().max_by(|a, b| a.1.total_cmp(&b.1)) {
            *loosest = if contact.1 < loosest.1 { contact } else { *loosest };
        }
        if gap < BRUSH {
            let strongest = self.pressed_by.map_or(priority, |other| other.body.priority);
            if body.pressure.dot(towards) < 0.0 && body.priority > strongest {
                self.pressed_by = Some(Neighbour { body, offset: towards });
            }
            self.goal_is_taken |= body.claim.zip(goal).is_some_and(|(claim, goal)| claim.distance(goal) < spacing);
        }
    }

    /// The ticks after this one in which nobody, however fast, can touch a walker that keeps this velocity.
    pub fn clear_ticks(&self, velocity: Vec2, tuning: &CrowdTuning) -> u32 {
        let gap = self.nearest_squared.sqrt() - tuning.spacing;
        (gap / (LONGEST_STRIDE + velocity.length() * DT) - 1.0) as u32
    }

    /// Where a move ends that slides along bodies and walls.
    pub fn step(&self, from: Spot, by: Vec2, mesh: &NavMesh) -> Spot {
        let (contacts, mut by) = (&self.contacts[..self.touching], by.clamp_length_max(LONGEST_STRIDE));
        for (towards, room) in contacts.iter().chain(contacts) {
            by -= *towards * (by.dot(*towards) - room).max(0.0);
        }
        if by == Vec2::ZERO {
            return from;
        }
        let to = mesh.slide(from, by);
        // Sliding along a wall or a later body may have led into an earlier one.
        let made = to.at - from.at;
        let allowed = |(towards, room): &(Vec2, f32)| (room + SQUEEZE).max(1e-5) / made.dot(*towards).max(1e-6);
        let share = contacts.iter().map(allowed).fold(1.0, f32::min);
        if share < 1.0 { mesh.slide(from, made * share) } else { to }
    }
}

/// Whether another is on the move, and not simply going the same way.
fn crosses(wish: Vec2, theirs: Vec2) -> bool {
    /// The cosine of the widest angle between two that go the same way.
    const ALONGSIDE: f32 = 0.85;
    /// Metres a second.
    const MOVING: f32 = 0.2;
    theirs.length() > MOVING && wish.dot(theirs) < ALONGSIDE * wish.length() * theirs.length()
}

/// Opposite directions for two that stand on the very same point.
fn parting(ours: Entity, theirs: Entity) -> Vec2 {
    let way = level::heading((ours.index_u32() + theirs.index_u32()) as f32 * 137.5).xz();
    if ours < theirs { way } else { -way }
}
