//! Races. One begins as a rider goes through its first ring, and is won by going through the rest in time.

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use level::{TICK_RATE, kinds};

use super::{ChallengeEvent, Challenges};
use crate::{
    engine::{Id, OrderedQuery, ThingBuilder, ThingState},
    features::{
        toys::Cat,
        valley::{EntryKind, Valley},
    },
};

#[derive(Component)]
pub(super) struct Course {
    fields: kinds::Race,
    /// The middle of each, with the start first.
    rings: Vec<Vec3>,
}

#[derive(Resource)]
pub(super) struct Racing {
    course: Entity,
    next: usize,
    ticks: u64,
}

/// The part of a snapshot that says how a race goes.
#[derive(Debug, Clone, PartialEq)]
pub struct RaceStatus {
    /// The middles of those that are still to come.
    pub rings: Vec<Vec3>,
    pub passed: usize,
    pub seconds_left: f32,
}

impl RaceStatus {
    /// Metres.
    pub const RING_RADIUS: f32 = 1.8;

    pub(super) fn of(world: &World) -> Option<Self> {
        let racing = world.get_resource::<Racing>()?;
        let course = world.get::<Course>(racing.course)?;
        let seconds_left = course.fields.seconds - racing.ticks as f32 / TICK_RATE as f32;
        Some(Self { rings: course.rings[racing.next..].to_vec(), passed: racing.next - 1, seconds_left })
    }
}

pub(super) fn spawn(builder: &mut ThingBuilder, race: &kinds::Race) {
    let (thing, terrain) = (builder.thing, builder.level.terrain.as_ref().filter(|_| builder.thing.is_on_terrain()));
    let lift = |at: Vec3| terrain.map_or(0.0, |terrain| terrain.height(at.xz()) - terrain.height(thing.at.xz()));
    let rings = race.rings.iter().map(|by| thing.offset(*by)).map(|at| at + Vec3::Y * lift(at));
    let rings = std::iter::once(thing.at).chain(rings).collect();
    builder.insert((Course { fields: race.clone(), rings }, ThingState::OFF));
}

pub(super) fn race(
    mut commands: Commands,
    (cat, racing): (Cat, Option<ResMut<Racing>>),
    mut courses: OrderedQuery<(Entity, &Id, &Course, &mut ThingState)>,
    (mut challenges, mut valley): (ResMut<Challenges>, Valley),
    mut was_at_a_start: Local<bool>,
) {
    let is_in = |ring: Vec3| cat.mount().is_some() && cat.at().distance(ring) < RaceStatus::RING_RADIUS;
    let start = courses.iter().find(|(_, _, course, _)| is_in(course.rings[0])).map(|(entity, ..)| entity);
    // A course may end where it began.
    let start = start.filter(|_| !std::mem::replace(&mut *was_at_a_start, true));
    *was_at_a_start &= courses.iter().any(|(_, _, course, _)| is_in(course.rings[0]));
    let Some(mut racing) = racing else {
        if let Some((course, id, _, mut state)) = start.and_then(|start| courses.get_mut(start).ok()) {
            *state = ThingState::ON;
            commands.insert_resource(Racing { course, next: 1, ticks: 0 });
            valley.events.push(ChallengeEvent::Ring { target: id.clone(), ring: 0 });
        }
        return;
    };
    let Ok((_, id, Course { fields, rings }, mut state)) = courses.get_mut(racing.course) else { return };
    racing.ticks += 1;
    if is_in(rings[racing.next]) {
        valley.events.push(ChallengeEvent::Ring { target: id.clone(), ring: racing.next });
        racing.next += 1;
    }
    let (is_won, seconds) = (racing.next == rings.len(), racing.ticks as f32 / TICK_RATE as f32);
    if is_won || seconds > fields.seconds || cat.mount().is_none() {
        *state = ThingState::OFF;
        commands.remove_resource::<Racing>();
        valley.events.push(ChallengeEvent::RaceEnded { target: id.clone(), ticks: is_won.then_some(racing.ticks) });
    }
    if is_won && challenges.races.get(id.as_str()).is_none_or(|best| racing.ticks < *best) {
        challenges.races.insert(id.to_string(), racing.ticks);
        valley.note(EntryKind::Raced, [fields.name.clone(), format!("{seconds:.1}")]);
        fields.prize.iter().for_each(|prize| valley.award(prize, id));
    }
}
