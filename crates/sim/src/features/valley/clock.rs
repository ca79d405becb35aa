//! Time. Once a second [`EverySecond`] runs, and while the cat sleeps or travels nothing else does.

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::Vec3;
use level::{Moment, TICK_RATE, calendar::TICKS_AN_HOUR};

use super::{ValleyEvent, chat::Chat, journal::EntryKind, life::Life, tuning::VALLEY};
use crate::{
    engine::{CurrentLevel, Events, EverySecond, GameEvent, Id, Place},
    features::talk::{Speech, Talk},
    mechanics::Sky,
    player::{Player, arrive},
};

/// Present from the tick in which the cat lay down or set out until it is there.
#[derive(Resource)]
pub(crate) struct TimeSkip {
    pub until: Moment,
    /// The den in which it wakes.
    pub den: Id,
    pub is_asleep: bool,
}

/// Where the player is, unless time is being skipped, when everything is far from them.
#[derive(SystemParam)]
pub(crate) struct PlayerPresence<'w, 's> {
    player: Single<'w, 's, &'static Place, With<Player>>,
    skip: Option<Res<'w, TimeSkip>>,
}

impl PlayerPresence<'_, '_> {
    pub fn player(&self) -> Option<Place> {
        self.skip.is_none().then_some(**self.player)
    }

    pub fn is_within(&self, at: Vec3, metres: f32) -> bool {
        self.player().is_some_and(|player| player.at.distance(at) < metres)
    }

    pub fn is_asleep(&self) -> bool {
        self.skip.as_ref().is_some_and(|skip| skip.is_asleep)
    }
}

pub(crate) fn on_the_hour(sky: Res<Sky>) -> bool {
    sky.now.0.is_multiple_of(TICKS_AN_HOUR)
}

pub(crate) fn at_dawn(sky: Res<Sky>) -> bool {
    sky.now == Moment::on(sky.now.day(), VALLEY.den.wakes_at)
}

pub(super) fn start_clock(mut commands: Commands, level: Res<CurrentLevel>, mut life: ResMut<Life>) {
    if let Some(calendar) = level.calendar {
        life.begin(&level, calendar);
        commands.insert_resource(Sky::at(life.now, calendar));
    }
}

/// One tick passes, or all of a [`TimeSkip`].
///
/// A line of a talk takes at most a second, so a slow reader loses no daylight. The clock stops only when
/// [`EverySecond`] has run since the line appeared, so that an answer takes effect while the talk is open.
pub(super) fn pass_time(world: &mut World, mut last_line: Local<Option<Speech>>) {
    const SECOND: u64 = TICK_RATE as u64;
    let Some(calendar) = world.resource::<CurrentLevel>().calendar else { return };
    let set_clock = |world: &mut World, now: Moment| {
        let is_new = now != world.resource::<Sky>().now;
        world.resource_mut::<Life>().now = now;
        let weather = world.resource::<Talk>().weather().or(calendar.weather);
        let mut calendar = calendar;
        calendar.weather = weather;
        world.insert_resource(Sky::at(now, calendar));
        if is_new && now.0.is_multiple_of(SECOND) {
            world.run_schedule(EverySecond);
        }
    };
    let now = world.resource::<Sky>().now.0;
    let Some(skip) = world.get_resource::<TimeSkip>() else {
        let line = world.resource::<Chat>().speech().or(world.resource::<Talk>().speech());
        let is_stopped = line.is_some() && line == last_line.as_ref() && now.is_multiple_of(SECOND);
        *last_line = line.cloned();
        return set_clock(world, Moment(if is_stopped { now } else { now + 1 }));
    };
    for second in now / SECOND + 1..=skip.until.0.div_ceil(SECOND) {
        set_clock(world, Moment(second * SECOND));
    }
}

pub(super) fn arrive_at_den(mut commands: Commands, skip: Res<TimeSkip>) {
    commands.run_system_cached_with(arrive, Some(skip.den.clone()));
}

/// Of the news, only what can still be acted on is worth waking to.
pub(super) fn end_skip(mut commands: Commands, life: Res<Life>, mut events: ResMut<Events>) {
    let news = |event: &GameEvent| if let ValleyEvent::News { entry } = event.get()? { Some(entry.what) } else { None };
    let skirmish = events.0.iter().rfind(|event| news(event) == Some(EntryKind::Skirmish)).cloned();
    events.0.retain(|event| {
        use EntryKind::*;
        matches!(news(event), None | Some(Festival | LitterDue | Hungry | Happening | Present))
    });
    events.extend(skirmish.filter(|_| life.colonies.skirmish.is_some()));
    events.push(ValleyEvent::TimePassed);
    commands.remove_resource::<TimeSkip>();
}
