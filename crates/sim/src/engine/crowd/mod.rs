//! Moves every creature that walks by itself: along paths, round each other, and by precedence where there is no room.
//!
//! A mind tells its [`Walker`] what it wants. In a tick each walker sees the others only as they were at the tick's
//! start, so their order and the number of threads make no difference.

mod dodging;
mod grid;
mod leap;
mod precedence;
mod route;
mod stance;
mod surroundings;

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3, Vec3Swizzles};
pub(crate) use grid::Crowd;
use leap::Leap;
pub use leap::Leaping;
use level::Volume;
use precedence::{RightOfWay, Urgency};
use rayon::prelude::*;
use route::Route;
pub(crate) use route::{Planner, plan_routes};
use stance::Stance;
pub(crate) use stance::{Ground, set_walkers_down};
use surroundings::{Body, Surroundings};

use super::{
    motion::Velocity,
    navigation::{NavMesh, Spot},
    physics::Physics,
    place::{Creature, Place},
    state::ThingState,
    time::DT,
    tuning::{CROWD, CrowdTuning},
};
use crate::engine::OrderedQuery;

/// Fewer walkers than this are not worth waking a thread for.
const SMALLEST_SHARE: usize = 1_000;
/// Every walker looks round on each tick that is a multiple of this, so that two notice each other at the same moment.
const BEAT: u32 = 4;

#[derive(Component)]
pub(crate) struct Walker {
    /// `None` where there is no mesh, and then it never moves.
    spot: Option<Spot>,
    /// It is off the mesh, and no other walker minds it.
    is_parked: bool,
    intent: Intent,
    route: Route,
    leap: Option<Leap>,
    right_of_way: RightOfWay,
    stance: Stance,
    /// The velocity that its legs give it, before anything is in the way.
    drive: Vec2,
    /// The ticks for which it may carry on as it is without looking, since nobody can reach it sooner.
    coasting: u32,
    /// The velocity that a blow gave it, which dies away.
    shove: Vec2,
    /// What its effects make of its speed.
    pub speed_factor: f32,
    /// A box that it cannot leave.
    pub bounds: Option<Box<Volume>>,
}

/// A walker that is too far from the player to be seen. It moves in strides, and the crowd knows nothing of it.
#[derive(Component)]
pub(crate) struct Distant;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Intent {
    /// With the facing to turn to, if any.
    Stand(Option<f32>),
    /// Follows the route at this speed.
    Seek(f32),
    Amble(Vec2),
    Bolt(Vec2),
}

impl Walker {
    /// Of two walkers that would collide, the one of lower precedence waits. No two may have the same.
    pub fn new(precedence: u32) -> Self {
        Self {
            spot: None,
            is_parked: false,
            intent: Intent::Stand(None),
            route: Route::default(),
            leap: None,
            right_of_way: RightOfWay::new(precedence),
            stance: Stance::default(),
            drive: Vec2::ZERO,
            coasting: 0,
            shove: Vec2::ZERO,
            speed_factor: 1.0,
            bounds: None,
        }
    }

    pub fn precedence(&self) -> u32 {
        self.right_of_way.precedence
    }

    pub fn spot(&self) -> Option<Spot> {
        self.spot
    }

    /// Whether it is waiting for another, or getting out of another's way.
    pub fn is_yielding(&self) -> bool {
        self.right_of_way.is_yielding()
    }

    /// Whether its last step took it much less far than it wanted.
    pub fn is_stalled(&self) -> bool {
        self.right_of_way.stalled
    }

    /// Finds a way to a goal. True once it is as near as it can get.
    pub fn head_for(&mut self, goal: Vec3, speed: f32) -> bool {
        if !matches!(self.intent, Intent::Seek(_)) {
            self.route.forget();
        }
        if self.route.aim_at(goal) {
            self.right_of_way.begin_afresh();
        }
        self.intend(Intent::Seek(speed));
        self.route.has_arrived() || self.spot.is_none()
    }

    /// Goes straight, but round others, and makes way for anyone with a goal.
    pub fn amble(&mut self, velocity: Vec3) {
        self.intend(Intent::Amble(velocity.xz()));
    }

    /// Goes exactly so, at once. It waits for nobody, and only a wall or a body bends its line.
    pub fn bolt(&mut self, velocity: Vec3) {
        self.intend(Intent::Bolt(velocity.xz()));
    }

    pub fn stand(&mut self, facing: Option<f32>) {
        self.intend(Intent::Stand(facing));
    }

    pub fn shove(&mut self, velocity: Vec3) {
        (self.shove, self.coasting) = (velocity.xz(), 0);
    }

    /// Some seconds of the way to its goal, all at once.
    pub fn stride(&mut self, seconds: f32, place: &mut Place, ground: &Ground) {
        if let (Intent::Seek(speed), Some(from)) = (self.intent, self.spot) {
            let to = self.route.stride(from.at, speed * seconds);
            if to != from.at {
                place.facing = level::facing_of(Vec3::new(to.x - from.at.x, 0.0, to.y - from.at.y));
                self.step_to(Vec3::new(to.x, place.at.y, to.y), place, ground);
            }
        }
    }

    /// Takes it out of the crowd until it is next put somewhere. Its mind may then move it freely.
    pub fn park(&mut self) {
        (self.spot, self.is_parked, self.leap, self.drive) = (None, true, None, Vec2::ZERO);
        self.stand(None);
    }

    /// Puts it as near to a point as it could have walked.
    pub fn put(&mut self, at: Vec3, place: &mut Place, ground: &Ground) {
        self.step_to(at, place, ground);
        self.route.forget();
    }

    fn step_to(&mut self, at: Vec3, place: &mut Place, ground: &Ground) {
        let found = self.spot.map_or_else(|| ground.mesh.locate(at), |from| ground.mesh.locate_from(from, at));
        if let Some((spot, _)) = found {
            (self.spot, self.is_parked, self.coasting, self.leap) = (Some(spot), false, 0, None);
            let at = Vec3::new(spot.at.x, at.y, spot.at.y);
            place.at = ground.mesh.floor_at(spot).map_or_else(|| ground.under(at), |floor| at.with_y(floor));
        }
    }

    fn intend(&mut self, intent: Intent) {
        if self.intent != intent {
            (self.intent, self.coasting) = (intent, 0);
        }
    }

    /// Turns it, once it is at its goal.
    pub fn look(&mut self, facing: f32) {
        self.route.look = Some(facing);
    }

    /// The velocity that it would have if it were alone, and how much that matters to it.
    fn wish(&mut self, spot: Spot, mesh: &NavMesh, tick: u32) -> (Vec2, Urgency) {
        match self.intent {
            Intent::Stand(_) => (Vec2::ZERO, Urgency::Resting),
            Intent::Amble(velocity) => (velocity, Urgency::Idle),
            Intent::Bolt(velocity) => (velocity, Urgency::Panic),
            // Adding the precedence spreads the walkers' glances along their paths over the beats.
            Intent::Seek(speed) => self.route.follow(spot, speed, mesh, tick.wrapping_add(self.precedence() * BEAT)),
        }
    }

    /// How the others see it.
    fn body(&self, entity: Entity, place: &Place, velocity: Vec3) -> Body {
        Body {
            entity,
            at: place.at,
            velocity: velocity.xz(),
            pressure: self.right_of_way.pressure,
            priority: self.right_of_way.priority,
            claim: self.route.claim().filter(|_| matches!(self.intent, Intent::Seek(_))),
        }
    }

    fn step(&mut self, from: Spot, entity: Entity, place: &mut Place, context: &StepContext) {
        let tuning = context.tuning;
        self.right_of_way.pass_time();
        if self.leap(place, tuning) {
            return;
        }
        let to = if self.coasting > 0 {
            self.coasting -= 1;
            context.mesh.slide(from, self.drive * DT)
        } else {
            self.steer(from, entity, place.at, self.speed_factor, context)
        };
        if to.at != place.at.xz() && self.may_go(place.at, to.at) {
            self.spot = Some(to);
            self.stance.move_to(place, to, context);
        }
        match self.intent {
            _ if self.drive != Vec2::ZERO => self.stance.face_along(place, self.drive, tuning),
            Intent::Stand(Some(facing)) => self.stance.face(place, facing, tuning),
            Intent::Seek(_) => self.route.look.into_iter().for_each(|facing| self.stance.face(place, facing, tuning)),
            _ => {}
        }
    }

    /// Looks round, decides, and returns where this tick's step ends.
    fn steer(&mut self, from: Spot, entity: Entity, at: Vec3, haste: f32, context: &StepContext) -> Spot {
        let tuning = context.tuning;
        let (wish, urgency) = self.wish(from, context.mesh, context.crowd.ticks);
        let wish = wish * haste;
        self.right_of_way.set_out(urgency, tuning);
        let goal = self.route.end().filter(|_| matches!(self.intent, Intent::Seek(_)));
        let around = Surroundings::of(entity, at, wish, goal, self.right_of_way.own_clout(), context);
        if around.goal_is_taken {
            self.route.arrive(from);
        }

        let wanted = match self.right_of_way.give_way(from, &around, context) {
            Some(velocity) => velocity,
            None if around.is_in_the_way && urgency != Urgency::Panic => {
                dodging::go_round(entity, at, from, wish, self.drive, context)
            }
            None => wish,
        };
        let at_once = urgency == Urgency::Panic || wanted == Vec2::ZERO;
        self.drive = if at_once { wanted } else { self.drive.move_towards(wanted, tuning.acceleration * DT) };
        let to = around.step(from, (self.drive + self.shove) * DT, context.mesh);
        self.right_of_way.note(wish, (to.at - from.at) / DT, tuning);
        self.shove = if self.shove.length_squared() > 0.01 { self.shove * tuning.shove_left } else { Vec2::ZERO };

        let on_course = !matches!(self.intent, Intent::Seek(_)) || self.route.is_steady(to);
        if on_course && self.drive == wanted && self.shove == Vec2::ZERO && !self.right_of_way.is_yielding() {
            self.coasting = around.clear_ticks(self.drive, tuning).min(BEAT - 1 - context.crowd.ticks % BEAT);
        }
        to
    }

    fn may_go(&self, from: Vec3, to: Vec2) -> bool {
        let outside = |bounds: &Volume, at: Vec2| bounds.distance_to(Vec3::new(at.x, bounds.centre.y, at.y));
        self.bounds.as_ref().is_none_or(|bounds| outside(bounds, to) <= outside(bounds, from.xz()))
    }
}

/// All that a step may read.
struct StepContext<'a> {
    crowd: &'a Crowd,
    mesh: &'a NavMesh,
    physics: &'a Physics,
    tuning: &'a CrowdTuning,
}

/// Every walker takes one step.
pub(crate) fn walk(
    mesh: Res<NavMesh>,
    physics: Res<Physics>,
    mut crowd: ResMut<Crowd>,
    mut walkers: OrderedQuery<(Entity, &mut Walker, &mut Place, &mut Velocity, &ThingState), Without<Distant>>,
    others: OrderedQuery<(Entity, &Place, &Velocity, &ThingState), (With<Creature>, Without<Walker>)>,
) {
    let walking = walkers.iter().filter(|(_, walker, .., state)| !state.is_gone() && !walker.is_parked);
    let walking = walking.map(|(entity, walker, place, velocity, ..)| walker.body(entity, place, velocity.0));
    let others = others.iter().filter(|(.., state)| !state.is_gone());
    crowd.gather(walking.chain(others.map(|(entity, place, velocity, _)| Body::unmoved(entity, place.at, velocity.0))));

    let context = StepContext { crowd: &crowd, mesh: &mesh, physics: &physics, tuning: &CROWD };
    let walkers: Vec<_> = walkers.iter_mut().collect();
    walkers.into_par_iter().with_min_len(SMALLEST_SHARE).for_each(|walker| {
        let (entity, mut walker, mut place, mut velocity, state) = walker;
        if state.is_gone() {
            walker.stand(None);
        }
        let from = place.at;
        if let Some(spot) = walker.spot {
            walker.step(spot, entity, &mut place, &context);
        }
        velocity.0 = (place.at - from) / DT;
    });
}
