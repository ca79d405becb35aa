//! What the use button would do.

use bevy_ecs::prelude::*;

use super::{
    Player,
    activity::Activity,
    carrying::Mouth,
    input::{Button, Controller},
    tuning::PLAYER,
};
use crate::{
    engine::{Events, HitSphere, Id, OrderedQuery, Physics, Place, ThingState},
    mechanics::{Health, InReach, ThingEvent, Usable, Use, Verb},
};

/// Finds the nearest thing that can be used, and uses it if the button was pressed.
pub(crate) fn find_usable(
    physics: Res<Physics>,
    player: Single<(&Id, &Controller, Entity, &Place, &HitSphere, &Activity, &Health, &Mouth), With<Player>>,
    things: OrderedQuery<(Entity, &Usable, &Place, &HitSphere, &ThingState)>,
    ids: OrderedQuery<&Id>,
    mut in_reach: ResMut<InReach>,
    mut events: ResMut<Events>,
) {
    let (id, input, user, place, sphere, activity, health, mouth) = *player;
    let (paw, ahead) = (sphere.middle(place), level::heading(place.facing));
    let candidates = things.iter().filter_map(|(thing, usable, place, sphere, state)| {
        let unwanted = usable.verb == Verb::Nap && health.points >= health.most
            || usable.verb == Verb::PickUp && mouth.0.is_some();
        let spent = unwanted
            || state.is_gone()
            || state.is_passable()
            || (usable.verb, *state) == (Verb::Press, ThingState::ON);
        // A companion is always at hand, and is spoken to only by turning to it.
        let is_at_heel = *state == ThingState::FOLLOW && (place.at - paw).normalize_or_zero().dot(ahead) < 0.5;
        let spent = spent || state.is_busy() || is_at_heel;
        let middle = sphere.middle(place);
        let distance = usable.volume.map_or(paw.distance(middle) - sphere.radius, |volume| volume.distance_to(paw));
        let reach = PLAYER.life.use_reach + usable.further;
        let reachable = !spent && distance <= reach && physics.in_sight(paw, middle, Some(thing));
        // Trifles and residents are everywhere, and give way to whatever else is about as near.
        let rank = distance + PLAYER.carry.reluctance * f32::from(matches!(usable.verb, Verb::PickUp | Verb::Greet));
        reachable.then_some((rank, thing, usable.verb))
    });
    let nearest = candidates
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|_| matches!(activity, Activity::Free | Activity::Idling(_)));
    *in_reach = InReach {
        verb: nearest.map(|(_, _, verb)| verb),
        thing: nearest.map(|(_, thing, _)| thing),
        used: nearest.filter(|_| input.pressed(Button::Interact)).map(|(_, thing, _)| Use { thing, user }),
    };
    events.extend(
        ids.iter_many(in_reach.used.map(|used| used.thing))
            .map(|target| ThingEvent::Used { source: id.clone(), target: target.clone() }),
    );
}
