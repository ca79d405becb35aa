//! Time. Once a second the coarse tick runs, and while the cat sleeps or travels nothing else does.

use bevy_ecs::{
    prelude::*,
    system::{RunSystemOnce, SystemParam},
};
use glam::Vec3;
use level::{Moment, TICK_RATE, calendar::TICKS_AN_HOUR};

use super::Sky;
use crate::{
    Entry, Event, Happening, Id, Progress,
    event::Events,
    game::Stage,
    player::{self, Legs},
    things::Place,
};

/// Present from the tick in which the cat lay down or set out until it is there.
#[derive(Resource, Clone)]
pub(crate) struct Skip {
    pub until: Moment,
    /// The den in which it wakes.
    pub den: Id,
    pub is_asleep: bool,
}

/// Where the player is, unless time is being skipped, when everything is far from them.
#[derive(SystemParam)]
pub(crate) struct Onlooker<'w, 's> {
    player: Single<'w, 's, &'static Place, With<Legs>>,
    skip: Option<Res<'w, Skip>>,
}

impl Onlooker<'_, '_> {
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

/// Ends a tick.
pub(crate) fn pass_time(world: &mut World, coarse: &mut Schedule) {
    const SECOND: u64 = TICK_RATE as u64;
    let Some(calendar) = world.resource::<Stage>().0.calendar else { return };
    let mut set_clock = |world: &mut World, now: Moment| {
        world.resource_mut::<Progress>().life.now = now;
        world.insert_resource(Sky::at(now, calendar));
        if now.0.is_multiple_of(SECOND) {
            coarse.run(world);
        }
    };
    let now = world.resource::<Sky>().now.0;
    let Some(skip) = world.get_resource::<Skip>().cloned() else { return set_clock(world, Moment(now + 1)) };
    for second in now / SECOND + 1..=skip.until.0.div_ceil(SECOND) {
        set_clock(world, Moment(second * SECOND));
    }
    const SOUND: &str = "a living world has all that its systems ask for";
    world.run_system_once_with(player::arrive, Some(skip.den)).expect(SOUND);
    world.run_system_once(super::wake).expect(SOUND);
    world.remove_resource::<Skip>();
    let is_skirmish_on = world.resource::<Progress>().life.domains.skirmish.is_some();
    let mut events = world.resource_mut::<Events>();
    // Of the news, only what can still be acted on is worth waking to.
    let is_skirmish = |event: &Event| matches!(event, Event::News(Entry { what: Happening::Skirmish, .. }));
    let skirmish = events.0.iter().rfind(|event| is_skirmish(event)).filter(|_| is_skirmish_on).cloned();
    let is_stale = |what| !matches!(what, Happening::Festival | Happening::LitterDue | Happening::Hungry);
    events.0.retain(|event| !matches!(event, Event::News(news) if is_stale(news.what)));
    events.0.extend(skirmish);
    events.push(Event::TimePassed);
}
