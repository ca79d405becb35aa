//! The swat and the meow.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{facing_of, heading};

use super::{
    Player, PlayerEvent,
    activity::Activity,
    input::{Button, Controller},
    modifiers::Modifiers,
    tuning::PLAYER,
};
use crate::{
    engine::{Countdown, Events, HitSphere, Id, OrderedQuery, Physics, Place, ThingState},
    mechanics::{Attack, Health, Hit, Hits, Loose, Side},
};

/// The time until the raised paw comes down.
#[derive(Component, Default)]
pub(crate) struct Swatting(Countdown);

pub(crate) fn swat(
    physics: Res<Physics>,
    player: Single<
        (&Id, &Controller, Entity, &mut Place, &HitSphere, &Activity, &Modifiers, &mut Swatting),
        With<Player>,
    >,
    targets: OrderedQuery<
        (Entity, &Place, &HitSphere, &ThingState, Option<&Side>),
        (Or<(With<Health>, With<Loose>)>, Without<Swatting>),
    >,
    mut hits: ResMut<Hits>,
    mut events: ResMut<Events>,
) {
    let (id, input, source, mut place, sphere, activity, modifiers, mut swatting) = player.into_inner();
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
    let paw = sphere.middle(&place);
    let in_reach = targets.iter().filter_map(|(target, theirs, their_sphere, state, side)| {
        let middle = their_sphere.middle(theirs);
        let is_near = paw.distance(middle) - their_sphere.radius <= PLAYER.swat.reach;
        (is_near && !state.is_gone() && physics.in_sight(paw, middle, Some(target)))
            .then(|| (target, (middle - paw).with_y(0.0), side == Some(&Side::Hostile)))
    });
    let in_reach: Vec<_> = in_reach.collect();
    let is_ahead = |way: Vec3, facing| way.normalize_or(heading(facing)).dot(heading(facing)) > 0.2;

    // A player can hardly turn on the spot, so the cat rounds on an enemy at its flank or its tail.
    let enemies = || in_reach.iter().filter(|(.., is_hostile)| *is_hostile).map(|(_, way, _)| *way);
    if activity.stands_alone()
        && !enemies().any(|way| is_ahead(way, place.facing))
        && let Some(way) = enemies().min_by(|one, other| one.length().total_cmp(&other.length()))
    {
        place.facing = facing_of(way);
    }
    let (amount, direction) = (PLAYER.swat.damage * modifiers.swat, heading(place.facing));
    for (target, ..) in in_reach.into_iter().filter(|(_, way, _)| is_ahead(*way, place.facing)) {
        hits.0.push(Hit { target, source: Some(source), attack: Attack::SWAT, amount, direction });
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
