//! The swat and the meow.

use bevy_ecs::prelude::*;
use level::heading;

use super::{
    Player, PlayerEvent,
    activity::Activity,
    input::{Button, Controller},
    modifiers::Modifiers,
    tuning::PLAYER,
};
use crate::{
    engine::{Countdown, Events, HitSphere, Id, OrderedQuery, Physics, Place, ThingState},
    mechanics::{Attack, Health, Hit, Hits, Loose},
};

/// The time until the raised paw comes down.
#[derive(Component, Default)]
pub(crate) struct Swatting(Countdown);

pub(crate) fn swat(
    physics: Res<Physics>,
    player: Single<(&Id, &Controller, Entity, &Place, &HitSphere, &Activity, &Modifiers, &mut Swatting), With<Player>>,
    targets: OrderedQuery<
        (Entity, &Place, &HitSphere, &ThingState),
        (Or<(With<Health>, With<Loose>)>, Without<Swatting>),
    >,
    mut hits: ResMut<Hits>,
    mut events: ResMut<Events>,
) {
    let (id, input, source, place, sphere, activity, modifiers, mut swatting) = player.into_inner();
    let again = input.pressed(Button::Swat) && activity.has_free_paws() && *activity != Activity::Blocking;
    // A second press brings the raised paw down at once, so that no press is lost.
    let comes_down = swatting.0.tick() || (again && swatting.0.is_running());
    if again {
        swatting.0 = Countdown(PLAYER.swat.wind_up);
        events.push(PlayerEvent::Swat { source: id.clone() });
    }
    if !comes_down || !activity.has_free_paws() {
        return;
    }
    let (paw, direction) = (sphere.middle(place), heading(place.facing));
    for (target, theirs, their_sphere, state) in &targets {
        let middle = their_sphere.middle(theirs);
        let in_front = (middle - paw).with_y(0.0).normalize_or(direction).dot(direction) > 0.2;
        let in_reach = paw.distance(middle) - their_sphere.radius <= PLAYER.swat.reach;
        if in_front && in_reach && !state.is_gone() && physics.in_sight(paw, middle, Some(target)) {
            hits.0.push(Hit {
                target,
                source: Some(source),
                attack: Attack::SWAT,
                amount: PLAYER.swat.damage * modifiers.swat,
                direction,
            });
        }
    }
}

pub(crate) fn meow(player: Single<(&Id, &Controller, &Activity), With<Player>>, mut events: ResMut<Events>) {
    let (id, input, activity) = *player;
    if input.pressed(Button::Meow) && activity.can_act() {
        events.push(PlayerEvent::Meow { source: id.clone() });
    }
}

impl Events {
    pub fn has_meow(&self) -> bool {
        self.of().any(|event| matches!(event, PlayerEvent::Meow { .. }))
    }

    /// Whether the cat has made a noise that no wild thing can miss.
    pub fn has_loud_noise(&self) -> bool {
        self.of().any(|event| {
            matches!(event, PlayerEvent::Meow { .. } | PlayerEvent::Laser { .. } | PlayerEvent::Shockwave { .. })
        })
    }
}
