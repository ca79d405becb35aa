//! The one button that uses things. What a use does is up to the thing that was used.

use bevy_ecs::prelude::*;
use level::{Button, Volume};
use serde::Deserialize;

use crate::{
    Event, Id, State,
    command::Input,
    event::Events,
    health::Health,
    physics::Physics,
    player::{Activity, Legs},
    things::{Bulk, Place},
    tuning::TUNING,
};

/// What the prompt offers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verb {
    Press,
    Pull,
    Open,
    Take,
    Eat,
    SitIn,
    Knead,
    Nap,
    Ride,
    GetOff,
    Talk,
    /// In a den.
    Settle,
    EatCatch,
    Lick,
    Purr,
    Offer,
    AwaitNight,
    Graft,
    SpendSpark,
    CurlUp,
}

#[derive(Component)]
pub(crate) struct Usable {
    verb: Verb,
    /// For a thing too large for its [`Bulk`] to say what is within reach.
    volume: Option<Volume>,
    /// Metres beyond the usual reach from which it can be used.
    further: f32,
}

impl Usable {
    pub fn point(verb: Verb) -> Self {
        Self { verb, volume: None, further: 0.0 }
    }

    /// For what moves about, or is not walked right up to.
    pub fn from_afar(verb: Verb) -> Self {
        Self { further: 0.9, ..Self::point(verb) }
    }

    pub fn within(verb: Verb, volume: Volume) -> Self {
        Self { volume: Some(volume), ..Self::point(verb) }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Use {
    pub thing: Entity,
    pub user: Entity,
}

#[derive(Resource, Default)]
pub(crate) struct InReach {
    pub verb: Option<Verb>,
    pub thing: Option<Entity>,
    /// Set for the tick of the press.
    pub used: Option<Use>,
}

impl InReach {
    pub fn was_used(&self, thing: Entity) -> bool {
        self.used.is_some_and(|used| used.thing == thing)
    }
}

pub(crate) fn reach(
    input: Res<Input>,
    physics: Res<Physics>,
    player: Single<(Entity, &Place, &Bulk, &Activity, &Health), With<Legs>>,
    things: Query<(Entity, &Usable, &Place, &Bulk, &State)>,
    ids: Query<&Id>,
    mut in_reach: ResMut<InReach>,
    mut events: ResMut<Events>,
) {
    let (user, place, bulk, activity, health) = *player;
    let (paw, ahead) = (bulk.middle(place), level::heading(place.facing));
    let candidates = things.iter().filter_map(|(thing, usable, place, bulk, state)| {
        let unwanted = usable.verb == Verb::Nap && health.points >= health.most;
        let spent =
            unwanted || state.is_gone() || matches!((usable.verb, state), (Verb::Press, State::On) | (_, State::Open));
        // A companion is always at hand, and is spoken to only by turning to it.
        let is_at_heel = *state == State::Follow && (place.at - paw).normalize_or_zero().dot(ahead) < 0.5;
        let spent = spent || state.is_fighting() || is_at_heel;
        let middle = bulk.middle(place);
        let distance = usable.volume.map_or(paw.distance(middle) - bulk.radius, |volume| volume.distance_to(paw));
        let reach = TUNING.life.use_reach + usable.further;
        let reachable = !spent && distance <= reach && physics.in_sight(paw, middle, Some(thing));
        reachable.then_some((distance, thing, usable.verb))
    });
    let nearest = candidates
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|_| matches!(activity, Activity::Free | Activity::Idling(_)));
    *in_reach = InReach {
        verb: nearest.map(|(_, _, verb)| verb),
        thing: nearest.map(|(_, thing, _)| thing),
        used: nearest.filter(|_| input.pressed(Button::Interact)).map(|(_, thing, _)| Use { thing, user }),
    };
    events.0.extend(ids.iter_many(in_reach.used.map(|used| used.thing)).map(|id| Event::Used { target: id.clone() }));
}
