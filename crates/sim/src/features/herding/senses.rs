//! What strays take notice of.

use std::collections::BTreeSet;

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{
    lures::{Lure, LureIndex},
    round::Pens,
    tuning::STRAYS,
};
use crate::{
    engine::{Crowd, NavMesh, OrderedQuery, Physics, Place, ThingState, Walker},
    player::{Dot, PLAYER, Player},
};

#[derive(SystemParam)]
pub(crate) struct Senses<'w, 's> {
    pub(super) player: Single<'w, 's, (&'static Place, &'static ThingState), With<Player>>,
    pub(super) lures: OrderedQuery<'w, 's, (Entity, &'static Lure, &'static Place)>,
    lure_index: Res<'w, LureIndex>,
    pub(super) pens: Res<'w, Pens>,
    pub(super) dot: Res<'w, Dot>,
    crowd: Res<'w, Crowd>,
    pub(super) mesh: Res<'w, NavMesh>,
    physics: Res<'w, Physics>,
}

impl Senses<'_, '_> {
    pub(super) fn player_within(&self, at: Vec3, distance: f32) -> bool {
        let (player, state) = *self.player;
        !state.is_gone() && player.at.distance(at) < distance
    }

    /// Straight away from the player.
    pub(super) fn away(&self, at: Vec3) -> Vec2 {
        let player = self.player.0;
        (at - player.at).xz().normalize_or(level::heading(player.facing).xz())
    }

    /// Panic spreads only outwards from the player, and so ends when they leave.
    pub(super) fn is_stampede_near(&self, at: Vec3) -> bool {
        /// The metres by which a neighbour must be nearer, which is more than its own step since the crowd saw it.
        const LEAD: f32 = 0.2;
        let (player, distance) = (self.player.0.at, self.player.0.at.distance(at));
        self.crowd.has_bolter_near(at, |bolter| bolter.distance(player) < distance - LEAD)
    }

    /// One that is after the dot keeps after it round a corner, and a little further than it would notice it from.
    pub(super) fn shows_dot(&self, at: Vec3, chasing: bool) -> bool {
        let ([notices, follows], eyes) = (STRAYS.dot_distance, at + Vec3::Y * PLAYER.cat.height / 2.0);
        self.dot.nearest_to(at).is_some_and(|dot| {
            let in_sight = || self.physics.in_sight(eyes, dot.move_towards(eyes, 0.05), None);
            if chasing { dot.distance(at) < follows } else { dot.distance(at) < notices && in_sight() }
        })
    }

    /// The nearest that it can walk straight to, that has room, and that the player does not guard.
    pub(super) fn lure_for(
        &self,
        at: Vec3,
        walker: &Walker,
        frightened: bool,
        in_use: &BTreeSet<Entity>,
    ) -> Option<Entity> {
        let spot = walker.spot()?;
        let open = self.lures.iter_many(self.lure_index.0.near(at, 0.0)).filter(|(entity, lure, place)| {
            let rules = lure.rules;
            place.at.distance(at) < lure.range
                && (rules.stops_a_flight || !frightened)
                && (rules.is_shared || !in_use.contains(entity))
                && !self.player_within(place.at, rules.flee_distance)
                && !self.player_within(at, rules.flee_distance)
                && self.mesh.is_clear(spot, (place.at - at).xz())
        });
        open.min_by(|a, b| a.2.at.distance(at).total_cmp(&b.2.at.distance(at))).map(|(entity, ..)| entity)
    }
}
