//! Balancing along branches, rails and ropes. A cat that comes down on one keeps to it until it jumps or leans off.

use std::sync::Arc;

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::Vec3;
use level::{Kind, Level, Placement, facing_of};

use super::{
    Player, PlayerEvent, PropPresence,
    activity::Activity,
    input::{Button, Controller},
    legs::Legs,
    tuning::PLAYER,
};
use crate::engine::{
    Against, Bounds, Countdown, CurrentLevel, DT, Events, Id, Mover, Physics, Place, SpatialIndex, Velocity,
};

/// A straight stretch of the top of something narrow.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Stretch(pub [Vec3; 2]);

impl Stretch {
    pub fn nearest(self, to: Vec3) -> Vec3 {
        let [from, end] = self.0;
        from.lerp(end, ((to - from).dot(end - from) / from.distance_squared(end).max(f32::EPSILON)).clamp(0.0, 1.0))
    }

    fn level_way(self) -> Vec3 {
        (self.0[1] - self.0[0]).with_y(0.0).normalize_or_zero()
    }
}

enum Source {
    /// By its index among the level's. A forest has too many branches to list.
    Prop(usize),
    Rope(Stretch),
}

#[derive(Resource)]
pub(crate) struct LineIndex(SpatialIndex<Source>);

impl LineIndex {
    pub fn of(level: &Level) -> Self {
        let props =
            level.props.iter().zip(0..).filter(|(placed, _)| !placed.prop.lines().is_empty()).map(|(placed, index)| {
                let reach = placed.prop.lines().iter().flatten().map(|end| end.length()).fold(0.0, f32::max);
                (Bounds::ball(placed.at, reach * placed.scale.max_element()), Source::Prop(index))
            });
        let ropes = level
            .things
            .iter()
            .filter_map(|thing| if let Kind::Line(line) = &thing.kind { Some(line.points(thing)) } else { None });
        let ropes = ropes.flat_map(|points| (1..points.len()).map(move |end| [points[end - 1], points[end]]));
        Self(
            props
                .chain(ropes.map(|[a, b]| (Bounds::between(a.min(b), a.max(b)), Source::Rope(Stretch([a, b])))))
                .collect(),
        )
    }
}

#[derive(SystemParam)]
pub(crate) struct Lines<'w> {
    index: Res<'w, LineIndex>,
    level: Res<'w, CurrentLevel>,
    presence: PropPresence<'w>,
}

impl Lines<'_> {
    pub fn near(&self, at: Vec3, reach: f32) -> Vec<Stretch> {
        let level: &Arc<Level> = &self.level.0;
        let of_prop = |placed: &Placement| {
            let transform = placed.transform();
            placed.prop.lines().iter().map(move |ends| Stretch(ends.map(|end| transform.transform_point3(end))))
        };
        let mut near = Vec::new();
        for source in self.index.0.near(at, reach) {
            match source {
                Source::Prop(index) if self.presence.has(&level.props[*index]) => {
                    near.extend(of_prop(&level.props[*index]))
                }
                Source::Prop(_) => {}
                Source::Rope(stretch) => near.push(*stretch),
            }
        }
        near.retain(|stretch| stretch.nearest(at).distance(at) < reach);
        near
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Balance {
    on: Stretch,
    /// Where on it the cat belongs. Its paws may still be on their way there.
    at: Vec3,
    /// The seconds for which the stick has pushed it where no line goes.
    leaning: f32,
}

impl Balance {
    pub fn new(on: Stretch, near: Vec3) -> Self {
        Self { on, at: on.nearest(near), leaning: 0.0 }
    }
}

/// The time until a cat that has left a line may land on one again.
#[derive(Component, Default)]
pub(crate) struct OffBalance(Countdown);

/// A cat that is steered across a line is jumping over it.
pub(super) fn land_on_line(
    lines: Lines,
    cat: Single<(&Id, &Controller, &Place, &Velocity, &mut Legs, &mut Activity, &mut OffBalance), With<Player>>,
    mut events: ResMut<Events>,
) {
    let (id, input, place, velocity, mut legs, mut activity, mut off) = cat.into_inner();
    off.0.tick();
    let is_falling = legs.is_airborne() && velocity.0.y <= 0.0 && !off.0.is_running() && !input.held(Button::Crouch);
    if !is_falling || !matches!(*activity, Activity::Free | Activity::Hopping(_)) {
        return;
    }
    let (stick, reach) = (input.stick().normalize_or_zero(), PLAYER.balance.catch_distance);
    let fits = |line: &Stretch| match *activity {
        Activity::Hopping(flight) => line.nearest(flight.to).distance(flight.to) < reach,
        _ => stick == Vec3::ZERO || line.level_way().dot(stick).abs() > 0.6,
    };
    let gap = |line: &Stretch| line.nearest(place.at).distance(place.at);
    if let Some(line) = lines.near(place.at, reach).into_iter().filter(fits).min_by(|a, b| gap(a).total_cmp(&gap(b))) {
        (*activity, *legs) = (Activity::Balancing(Balance::new(line, place.at)), Legs::new(legs.build));
        events.push(PlayerEvent::Balance { source: id.clone() });
    }
}

pub(super) fn balance(
    (physics, lines): (Res<Physics>, Lines),
    cat: Single<(&Id, &Controller, &mut Place, &mut Legs, &mut Velocity, &mut Activity, &mut OffBalance), With<Player>>,
    mut events: ResMut<Events>,
) {
    let (id, input, mut place, mut legs, velocity, mut activity, mut off) = cat.into_inner();
    let Activity::Balancing(balance) = &mut *activity else { return };
    let (tuning, Velocity(velocity)) = (&PLAYER.balance, velocity.into_inner());
    let (stick, push) = input.stick().normalize_and_length();
    let speed = push * if input.held(Button::Run) { tuning.run_speed } else { tuning.walk_speed };

    let onward = onward(balance, stick, &lines).filter(|_| push > 0.0);
    // A cat that has just climbed up to a beam is still steering at the wall.
    let faces_a_wall = || physics.ray(legs.eyes(&place), stick, 2.0 * legs.build.radius, Against::Fixed).is_some();
    balance.leaning = if onward.is_none() && push > 0.5 && !faces_a_wall() { balance.leaning + DT } else { 0.0 };
    if let Some((on, end)) = onward {
        let (from, way) = (on.nearest(balance.at), (end - on.nearest(balance.at)).normalize_or_zero());
        let wall = physics.ray(legs.eyes(&place), way, legs.build.radius, Against::Fixed);
        if wall.is_none_or(|wall| wall.distance == 0.0) {
            (balance.on, balance.at) = (on, from.move_towards(end, speed * DT));
        }
        place.turn_towards(facing_of(way), PLAYER.feel.turn_speed);
    }
    let before = place.at;
    place.at = before.move_towards(balance.at, tuning.settle_speed * DT);
    *velocity = (place.at - before) / DT;

    let has_floor = || physics.ray(place.at + stick * 0.35 + Vec3::Y * 0.3, Vec3::NEG_Y, 0.6, Against::Heavy).is_some();
    if input.pressed(Button::Jump) {
        *velocity = input.stick() * legs.build.run_speed.min(speed * 1.5);
        let height = legs.build.jump_height;
        legs.leap(height, velocity);
        events.push(PlayerEvent::Jump { source: id.clone() });
    } else if balance.leaning > tuning.lean_seconds
        || balance.leaning > 0.0 && has_floor()
        || input.pressed(Button::Crouch)
    {
        *velocity = input.stick() * legs.build.walk_speed;
        legs.leap(tuning.step_off_height, velocity);
        off.0 = Countdown(tuning.recatch_seconds);
    } else {
        return;
    }
    place.at = Mover::new(&physics, legs.shape(), place.at).make_room(place.at);
    *activity = Activity::Free;
}

/// The stretch, and the end of it, that the stick points most nearly at. At a fork that may be another stretch.
fn onward(balance: &Balance, stick: Vec3, lines: &Lines) -> Option<(Stretch, Vec3)> {
    /// How much less well the present stretch may fit the stick and still be kept.
    const HABIT: f32 = 0.12;
    let ways =
        lines.near(balance.at, PLAYER.balance.fork_distance).into_iter().flat_map(|on| on.0.map(|end| (on, end)));
    let fits = ways.filter_map(|(on, end)| {
        let way = end - on.nearest(balance.at);
        let is_ahead = way.length() > 0.01 && (end - balance.at).dot(way) > 0.0;
        let fit = way.with_y(0.0).normalize_or_zero().dot(stick);
        let gap = on.nearest(balance.at).distance(balance.at);
        (is_ahead && fit > 0.35).then_some((fit + HABIT * f32::from(on == balance.on) - gap, on, end))
    });
    fits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, on, end)| (on, end))
}
