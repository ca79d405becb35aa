//! A walker's way to its goal: found on a budget, and followed by sight.

use std::collections::VecDeque;

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{BEAT, Intent, Walker, precedence::Urgency, stance::foothold};
use crate::engine::{
    OrderedQuery,
    navigation::{Corner, NavMesh, Search, Spot},
    place::Place,
    time::Countdown,
    tuning::CROWD,
};

/// A goal must move this many metres before it is worth a new path.
const STALE: f32 = 0.3;
/// Metres within which a corner, or the goal, has been reached.
const REACHED: f32 = 0.05;
/// The ticks between glances along the path: anywhere, and within a metre of a corner.
const GLANCE: u32 = 12 * BEAT;
const GLANCE_AT_CORNER: u32 = BEAT;
/// The polygons that a tick's searches may visit: so many, and so many more for each walker.
const BUDGET: usize = 2_000;
const BUDGET_A_WALKER: usize = 2;

#[derive(Default)]
pub(super) struct Route {
    goal: Option<Vec3>,
    path: Path,
    /// The one that it is walking to, and the others, last first.
    next: Option<Corner>,
    later: Vec<Corner>,
    /// The goal, or the nearest point to it that can be reached.
    end: Option<Vec2>,
    /// Where it stopped, and how long it stays away once it has been pushed from there.
    rest: Option<(Vec2, Countdown)>,
    /// How often it has been pushed from its goal.
    evictions: u8,
    /// The facing to turn to at the goal.
    pub look: Option<f32>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
enum Path {
    #[default]
    Found,
    Wanted,
    Queued,
}

impl Route {
    pub fn forget(&mut self) {
        (self.goal, self.next, self.end) = (None, None, None);
    }

    /// True if it is a new goal. The old path serves until the new one is found.
    pub fn aim_at(&mut self, goal: Vec3) -> bool {
        let is_new = self.goal.is_none_or(|old| old.distance_squared(goal) > STALE * STALE);
        if is_new {
            (self.goal, self.rest, self.evictions, self.look) = (Some(goal), None, 0, None);
            self.think_again();
        }
        is_new
    }

    fn think_again(&mut self) {
        if self.path == Path::Found {
            self.path = Path::Wanted;
        }
    }

    pub fn has_arrived(&self) -> bool {
        self.rest.is_some()
    }

    /// Where it is going, until it has arrived.
    pub fn end(&self) -> Option<Vec2> {
        self.end.filter(|_| !self.has_arrived() && self.path == Path::Found)
    }

    /// Whether nothing is about to change: it is at rest where it should be, or well short of its next corner.
    pub fn is_steady(&self, spot: Spot) -> bool {
        let is_near = |at: Vec2| at.distance_squared(spot.at) <= STALE * STALE;
        self.rest.map_or(self.next.is_some_and(|next| !is_near(next.at)), |(rest, _)| is_near(rest))
    }

    pub fn claim(&self) -> Option<Vec2> {
        self.end.filter(|_| self.has_arrived())
    }

    pub fn arrive(&mut self, spot: Spot) {
        // Two whose goals are in each other's way take turns ever more slowly.
        let stays_away = CROWD.return_seconds * (1.0 + f32::from(self.evictions));
        (self.rest, self.next) = (Some((spot.at, Countdown(stays_away))), None);
    }

    /// `beat` goes up by one each tick.
    pub fn follow(&mut self, spot: Spot, speed: f32, mesh: &NavMesh, beat: u32) -> (Vec2, Urgency) {
        /// It slows down so as to be this many seconds from its goal.
        const BRAKING: f32 = 0.12;
        if let Some((rest, stays_away)) = &mut self.rest {
            if rest.distance_squared(spot.at) > STALE * STALE && stays_away.tick() {
                (self.rest, self.evictions) = (None, self.evictions.saturating_add(1));
                self.think_again();
            }
            return (Vec2::ZERO, Urgency::Resting);
        }
        self.glance(spot, mesh, beat);
        let urgency = if self.evictions > 0 { Urgency::Idle } else { Urgency::Journey };
        // While it waits for its first path it makes straight for the goal.
        let Some(target) = self.next.map(|corner| corner.at).or(self.goal.map(Vec3::xz)) else {
            return (Vec2::ZERO, urgency);
        };
        let (way, distance) = (target - spot.at).normalize_and_length();
        let is_last = self.later.is_empty();
        let is_take_off = self.later.last().is_some_and(|corner| corner.lands_at.is_some());
        if distance < if is_take_off { STALE } else { REACHED } {
            self.next = self.later.pop();
            if is_last && self.path == Path::Found {
                self.arrive(spot);
                return (Vec2::ZERO, Urgency::Resting);
            }
        }
        (way * if is_last { speed.min(distance / BRAKING) } else { speed }, urgency)
    }

    /// Where a jump lands, if the walker has come to one.
    pub fn take_jump(&mut self) -> Option<(Spot, f32)> {
        let landing = self.next?;
        let height = landing.lands_at?;
        // A walk always follows, if only of no length.
        self.next = self.later.pop();
        Some((landing.spot(), height))
    }

    /// Goes some metres along the path at once, and returns where that ends.
    pub fn stride(&mut self, mut from: Vec2, mut metres: f32) -> Vec2 {
        while let Some(corner) = self.next.filter(|_| self.path == Path::Found) {
            if from.distance(corner.at) > metres {
                return from.move_towards(corner.at, metres);
            }
            (metres, from, self.next) = (metres - from.distance(corner.at), corner.at, self.later.pop());
            self.rest = self.next.is_none().then_some((from, Countdown(CROWD.return_seconds)));
        }
        from
    }

    /// Cuts the corners that it can see past, and asks for a new path if it has been pushed out of sight of this one.
    fn glance(&mut self, spot: Spot, mesh: &NavMesh, beat: u32) {
        let Some(next) = self.next.filter(|_| beat.is_multiple_of(GLANCE_AT_CORNER)) else { return };
        if !beat.is_multiple_of(GLANCE) && next.at.distance_squared(spot.at) > 1.0 {
            return;
        }
        let mut in_sight = false;
        while let Some(mut further) = self.later.pop_if(|corner| mesh.has_short_cut(spot, corner)) {
            further.lands_at = None;
            (self.next, in_sight) = (Some(further), true);
        }
        if !in_sight && !mesh.sees(spot, &next) {
            self.think_again();
        }
    }

    /// Returns the work that it took.
    fn find(&mut self, from: Spot, mesh: &NavMesh, search: &mut Search) -> usize {
        let Some(goal) = self.goal else { return 0 };
        let work = search.path(mesh, from, goal, &mut self.later);
        let end = self.later.first().map_or(from.at, |end| end.at);
        if self.end.replace(end).is_some_and(|before| before.distance(end) > STALE) {
            (self.rest, self.evictions) = (None, 0);
        }
        self.next = self.later.pop();
        if self.next.is_none() {
            self.arrive(from);
        }
        work
    }
}

#[derive(Resource, Default)]
pub(crate) struct Planner {
    /// Those that want a path, in the order in which they asked.
    queue: VecDeque<Entity>,
    search: Search,
}

pub(crate) fn plan_routes(
    mesh: Res<NavMesh>,
    planner: ResMut<Planner>,
    mut walkers: OrderedQuery<(Entity, &mut Walker, &Place)>,
) {
    let Planner { queue, search } = planner.into_inner();
    let (mut budget, mut asking) = (BUDGET, Vec::new());
    for (entity, mut walker, place) in &mut walkers {
        if mesh.is_changed() {
            walker.route.think_again();
            // A jump of the old path would land on a polygon that may now be another.
            let Route { later, next, .. } = &mut walker.route;
            later.iter_mut().chain(next).for_each(|corner| corner.lands_at = None);
            // A door waits for whoever is in it, but not for one at the very edge of its polygons.
            let at = walker.leap.map_or(place.at, |leap| leap.to);
            if walker.spot.is_some_and(|spot| !mesh.still_has(spot, at.y)) {
                walker.spot = foothold(&mesh, at).or_else(|| Some(mesh.locate(at)?.0));
            }
        }
        if walker.route.path == Path::Wanted && matches!(walker.intent, Intent::Seek(_)) {
            walker.route.path = Path::Queued;
            asking.push((walker.precedence(), entity));
        }
        budget += BUDGET_A_WALKER;
    }
    // A query's own order differs between the desktop and the browser.
    asking.sort_unstable_by_key(|(precedence, _)| *precedence);
    queue.extend(asking.into_iter().map(|(_, entity)| entity));
    while let Some(entity) = queue.pop_front_if(|_| budget > 0) {
        let Ok((_, mut walker, _)) = walkers.get_mut(entity) else { continue };
        (walker.route.path, walker.coasting) = (Path::Found, 0);
        let work = walker.spot.map_or(0, |spot| walker.route.find(spot, &mesh, search));
        budget = budget.saturating_sub(work);
    }
}
