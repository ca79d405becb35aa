//! Climbing trunks, ivy, ladders, nets, curtains and ropes. A cat catches hold of what it jumps at.

use bevy_ecs::prelude::*;
use glam::{Affine3A, Vec3};
use level::{Kind, Level, facing_of, props::Climb};

use super::{
    Player, PlayerEvent, PropPresence,
    activity::Activity,
    balancing::{Balance, Lines},
    input::{Button, Controller},
    legs::Legs,
    tuning::PLAYER,
};
use crate::engine::{
    Against, Bounds, Countdown, CurrentLevel, DT, Events, Id, Mover, Physics, Place, SpatialIndex, Velocity,
};

/// Metres above the hind paws.
const FORE_PAWS: f32 = 0.4;

/// A line along the foot of something, swept upwards and thickened. For a trunk or a rope the line is a point.
struct Climbable {
    middle: Vec3,
    half_span: Vec3,
    /// From its foot to its top, which may lean.
    rise: Vec3,
    radius: f32,
    /// A ladder, a net or ivy does not, and is walked straight on to.
    needs_a_jump: bool,
    /// The index of the level's prop that it is part of.
    prop: Option<usize>,
}

impl Climbable {
    fn of(climb: &Climb, transform: Affine3A, prop: Option<usize>) -> Self {
        Self {
            middle: transform.transform_point3(climb.from),
            half_span: transform.transform_vector3(climb.side),
            rise: transform.transform_vector3(climb.to - climb.from),
            radius: climb.radius * transform.matrix3.x_axis.length(),
            needs_a_jump: climb.side == Vec3::ZERO,
            prop,
        }
    }

    fn bounds(&self) -> Bounds {
        let (across, top) = (self.half_span.abs() + self.radius, self.middle + self.rise);
        Bounds::between((self.middle.min(top) - across).with_y(self.span().0), self.middle.max(top) + across)
    }

    /// The level way from a point to its core.
    fn towards(&self, from: Vec3) -> Vec3 {
        let middle = self.middle + self.rise * ((from.y - self.span().0) / self.rise.y).clamp(0.0, 1.0);
        let along = (from - middle).dot(self.half_span) / self.half_span.length_squared().max(f32::EPSILON);
        (middle + self.half_span * along.clamp(-1.0, 1.0) - from).with_y(0.0)
    }

    /// The lowest and the highest that a climber's hind paws can be.
    fn span(&self) -> (f32, f32) {
        (self.middle.y - FORE_PAWS, self.middle.y + self.rise.y - FORE_PAWS)
    }
}

#[derive(Resource)]
pub(crate) struct Climbables {
    /// The level's own come first, and then those that have been built.
    all: Vec<Climbable>,
    of_the_level: usize,
    /// The place of each in `all`.
    index: SpatialIndex<usize>,
}

impl Climbables {
    pub fn of(level: &Level) -> Self {
        let upright = |middle, height, radius| Climbable {
            middle,
            half_span: Vec3::ZERO,
            rise: Vec3::Y * height,
            radius,
            needs_a_jump: true,
            prop: None,
        };
        let of_props = level.props.iter().zip(0..).flat_map(|(placed, index)| {
            placed.prop.climbs.iter().map(move |climb| Climbable::of(climb, placed.transform(), Some(index)))
        });
        let hangings = level.things.iter().filter_map(|thing| match &thing.kind {
            Kind::Rope(rope) => Some(upright(thing.at, rope.length, 0.0)),
            Kind::Curtain(curtain) => Some(Climbable {
                half_span: thing.rotation() * Vec3::X * curtain.size.x / 2.0,
                ..upright(thing.at.with_y(thing.volume().bottom()), curtain.size.y, curtain.size.z / 2.0)
            }),
            _ => None,
        });
        let of_scenery = level.scenery_climbs().map(|(climb, transform)| Climbable::of(climb, transform, None));
        let all: Vec<_> = hangings.chain(of_props).chain(of_scenery).collect();
        Self { index: all.iter().map(Climbable::bounds).zip(0..).collect(), of_the_level: all.len(), all }
    }

    /// Replaces those that have been built. Whoever holds one must let go.
    pub fn set_built<'a>(&mut self, built: impl Iterator<Item = (&'a Climb, Affine3A)>) {
        self.all.truncate(self.of_the_level);
        self.all.extend(built.map(|(climb, transform)| Climbable::of(climb, transform, None)));
        self.index = self.all.iter().map(Climbable::bounds).zip(0..).collect();
    }

    fn near(&self, at: Vec3, reach: f32) -> impl Iterator<Item = (usize, &Climbable)> {
        self.index.near(at, reach).map(|index| (*index, &self.all[*index]))
    }

    /// The nearest point of the foot of any, if that is within `range`.
    pub fn nearest(&self, to: Vec3, range: f32) -> Option<Vec3> {
        let foot = |(_, it): (_, &Climbable)| it.middle + (to - it.middle).with_y(0.0).normalize_or_zero() * it.radius;
        let feet = self.near(to, range).map(foot).filter(|foot| foot.distance(to) < range);
        feet.min_by(|a, b| a.distance_squared(to).total_cmp(&b.distance_squared(to)))
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Hold {
    on: usize,
    /// The way of the stick that means up. It stays put while the stick is held, however far round the cat goes.
    up: Vec3,
}

/// What the cat has just let go of, and the time until it may catch it again.
#[derive(Component, Default)]
pub(crate) struct LastHold(usize, Countdown);

/// A cat in the air takes hold of what it is steered at, and one on the ground or on a beam of a ladder that it walks into.
pub(crate) fn catch_hold(
    (physics, level, presence): (Res<Physics>, Res<CurrentLevel>, PropPresence),
    climbables: Res<Climbables>,
    cat: Single<(&Id, &Controller, &Place, &mut Legs, &mut Activity, &mut LastHold), With<Player>>,
    mut events: ResMut<Events>,
) {
    let (id, input, place, mut legs, mut activity, mut last) = cat.into_inner();
    last.1.tick();
    let Some(stick) = input.stick().try_normalize() else { return };
    let is_balancing = matches!(*activity, Activity::Balancing(_));
    if *activity != Activity::Free && !is_balancing || input.held(Button::Crouch) {
        return;
    }
    let eyes = legs.eyes(place);
    let caught = climbables.near(place.at, PLAYER.climb.catch_distance).find(|(index, climbable)| {
        let ((way, distance), (lowest, highest)) =
            (climbable.towards(place.at).normalize_and_length(), climbable.span());
        let gap = distance - climbable.radius;
        gap < PLAYER.climb.catch_distance
            && (lowest..highest).contains(&place.at.y)
            && way.dot(stick) > 0.5
            && (legs.ground.is_none() && !is_balancing
                || !climbable.needs_a_jump && way.dot(stick) > 0.85 && place.at.y < highest - 1.0)
            && climbable.prop.is_none_or(|prop| presence.has(&level.props[prop]))
            && !(last.1.is_running() && last.0 == *index)
            && physics.in_sight(eyes, eyes + way * (gap - 0.1).max(0.01), None)
    });
    if let Some((on, _)) = caught {
        (*activity, *legs) = (Activity::Climbing(Hold { on, up: stick }), Legs::new(legs.build));
        events.push(PlayerEvent::Climb { source: id.clone() });
    }
}

pub(crate) fn climb(
    (physics, lines): (Res<Physics>, Lines),
    climbables: Res<Climbables>,
    cat: Single<(&Id, &Controller, &mut Place, &mut Legs, &mut Velocity, &mut Activity, &mut LastHold), With<Player>>,
    mut events: ResMut<Events>,
) {
    let (id, input, mut place, mut legs, velocity, mut activity, mut last) = cat.into_inner();
    let Activity::Climbing(hold) = &mut *activity else { return };
    let (tuning, climbable, stick) = (&PLAYER.climb, &climbables.all[hold.on], input.stick());
    let Velocity(velocity) = velocity.into_inner();
    let (inwards, distance) = climbable.towards(place.at).normalize_and_length();
    // On a flat face the cat cannot go round, so a stick that points at it always means up.
    if stick == Vec3::ZERO || climbable.half_span != Vec3::ZERO && stick.normalize().dot(inwards) > 0.8 {
        hold.up = inwards;
    }
    // Only a stick that is well to one side moves the cat sideways, or it would corkscrew up every rope.
    let (up, left) = (stick.dot(hold.up), stick.dot(Vec3::Y.cross(hold.up)));
    let wish = if left.abs() > up.abs() { Vec3::Y.cross(inwards) * left * tuning.sideways_share } else { Vec3::Y * up };
    let (lowest, highest) = climbable.span();
    let cling = inwards * (distance - climbable.radius - legs.build.radius).clamp(-tuning.speed * DT, 3.0 * DT);
    let step = wish * tuning.speed * DT;
    let step = step.with_y(step.y.min(highest - place.at.y));
    let moved = Mover::new(&physics, legs.shape(), place.at).fly(place.at, step + cling);
    *velocity = (moved.feet - place.at).reject_from_normalized(inwards) / DT;
    *place = Place { at: moved.feet, facing: facing_of(inwards) };
    // A cat that has caught ivy by its edge, and is steered at the wall, should climb and not push.
    let is_stopped_sideways = wish.y == 0.0 && velocity.dot(wish) < wish.length_squared() * tuning.speed * 0.3;
    if is_stopped_sideways {
        hold.up = stick.normalize();
    }

    let past_top = place.at + inwards * (distance + climbable.radius + 0.35) + Vec3::Y * tuning.heave_height;
    let ledge = || physics.ray(past_top, Vec3::NEG_Y, tuning.heave_height, Against::Fixed);
    let is_at_top = wish.y > 0.0 && place.at.y >= highest - 0.01;
    let branch = || {
        let paws = place.at + Vec3::Y * FORE_PAWS;
        let branches = lines.near(paws, climbable.radius + tuning.branch_reach).into_iter();
        branches.min_by(|a, b| a.nearest(paws).distance(paws).total_cmp(&b.nearest(paws).distance(paws)))
    };
    // A player who jumps at a ladder a moment after the cat has walked on to it would go straight through.
    let is_setting_off = !climbable.needs_a_jump && wish.y > 0.0 && place.at.y < lowest + FORE_PAWS + 1.0;
    if input.pressed(Button::Jump) && !is_setting_off {
        *velocity = stick * legs.build.run_speed;
        let height = legs.build.jump_height;
        legs.leap(height, velocity);
        if stick == Vec3::ZERO {
            legs.jumps.shove(-inwards * tuning.leap_distance);
            place.facing = facing_of(-inwards);
        }
        events.push(PlayerEvent::Jump { source: id.clone() });
    } else if let Some(branch) = is_at_top.then(branch).flatten() {
        *activity = Activity::Balancing(Balance::new(branch, place.at + Vec3::Y * FORE_PAWS));
        return events.push(PlayerEvent::Balance { source: id.clone() });
    } else if is_at_top && ledge().is_some_and(|top| top.distance > 0.0) {
        legs.leap(tuning.heave_height, velocity);
        events.push(PlayerEvent::Scramble { source: id.clone() });
    } else if !(input.pressed(Button::Crouch) || wish.y < 0.0 && (moved.ground.is_some() || place.at.y < lowest)) {
        return;
    }
    *last = LastHold(hold.on, Countdown(tuning.recatch_seconds));
    *activity = Activity::Free;
}
