//! The swat and the meow.

use bevy_ecs::prelude::*;
use level::{Button, heading};

use super::{Activity, Knacks};
use crate::{
    Event, State,
    command::Input,
    event::Events,
    health::{Attack, Health, Hit, Hits},
    loose::Loose,
    physics::Physics,
    things::{Bulk, Countdown, Place},
    tuning::TUNING,
};

/// The time until the raised paw comes down.
#[derive(Component, Default)]
pub(crate) struct Swatting(Countdown);

pub(crate) fn swat(
    input: Res<Input>,
    physics: Res<Physics>,
    player: Single<(Entity, &Place, &Bulk, &Activity, &Knacks, &mut Swatting)>,
    targets: Query<(Entity, &Place, &Bulk, &State), (Or<(With<Health>, With<Loose>)>, Without<Swatting>)>,
    mut hits: ResMut<Hits>,
    mut events: ResMut<Events>,
) {
    let (source, place, bulk, activity, knacks, mut swatting) = player.into_inner();
    let again = input.pressed(Button::Swat) && activity.has_free_paws() && *activity != Activity::Blocking;
    // A second press brings the raised paw down at once, so that no press is lost.
    let comes_down = swatting.0.tick() || (again && swatting.0.is_running());
    if again {
        swatting.0 = Countdown(TUNING.swat.wind_up);
        events.push(Event::Swat);
    }
    if !comes_down || !activity.has_free_paws() {
        return;
    }
    let (paw, direction) = (bulk.middle(place), heading(place.facing));
    for (target, theirs, their_bulk, state) in &targets {
        let middle = their_bulk.middle(theirs);
        let in_front = (middle - paw).with_y(0.0).normalize_or(direction).dot(direction) > 0.2;
        let in_reach = paw.distance(middle) - their_bulk.radius <= TUNING.swat.reach;
        if in_front && in_reach && !state.is_gone() && physics.in_sight(paw, middle, Some(target)) {
            hits.0.push(Hit {
                target,
                source: Some(source),
                attack: Attack::Swat,
                amount: TUNING.swat.damage * knacks.swat,
                direction,
            });
        }
    }
}

pub(crate) fn meow(input: Res<Input>, activity: Single<&Activity>, mut events: ResMut<Events>) {
    if input.pressed(Button::Meow) && activity.can_act() {
        events.push(Event::Meow);
    }
}
