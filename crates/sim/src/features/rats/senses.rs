//! What rats see, hear and feel.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{facing_of, kinds::Effect, turn_between};

use super::{Plan, Rat, RatEvent, tuning::RATS};
use crate::{
    engine::{Countdown, CurrentLevel, Events, HitSphere, Id, OrderedQuery, Physics, Place, ThingState, Walker},
    mechanics::{Effects, Hits},
    player::{Activity, Flashlight, Legs, PLAYER, Player, RespawnPoints, Seat},
};

/// A rat stands up to look, so its eyes are this far above its middle.
const EYE_LIFT: Vec3 = Vec3::new(0.0, 0.15, 0.0);
/// How long a rat that is called to a fight runs to it without seeing the player.
const CALLED_SECONDS: f32 = 4.0;

impl Rat {
    fn give_chase(&mut self, id: &Id, to: Vec3, memory: f32, events: &mut Events) {
        self.last_known = to;
        self.memory = Countdown(memory.max(self.memory.0));
        if self.is_calm() {
            self.plan = Plan::Chase;
            events.push(RatEvent::Alarm { target: id.clone() });
        }
    }
}

/// A rat that sees, hears or smells the player gives chase, and one that hears a meow searches.
pub(crate) fn perceive(
    level: Res<CurrentLevel>,
    physics: Res<Physics>,
    player: Single<
        (&Place, &Legs, &ThingState, &Activity, &Effects, &RespawnPoints, Option<&Flashlight>),
        With<Player>,
    >,
    mut rats: OrderedQuery<(Entity, &Id, &mut Rat, &Place, &HitSphere, &ThingState)>,
    mut events: ResMut<Events>,
) {
    let (player, legs, player_state, activity, effects, respawn_points, flashlight) = *player;
    let tuning = &*RATS;
    let earshot = match *player_state {
        ThingState::CROUCH | ThingState::IDLE | ThingState::SIT | ThingState::DOZE | ThingState::TALK => 0.0,
        ThingState::RUN => tuning.run_hearing,
        _ => tuning.walk_hearing,
    };
    let glows = flashlight.is_some_and(|light| light.beam.is_some()) || effects.has(Effect::Burning);
    let sight_range = if level.is_dark() && !glows { tuning.dark_sight_range } else { tuning.sight_range };
    // Rats know that a cat in a box is only a box, and that one who keeps still in its bed is a cushion.
    let hidden =
        *activity == Activity::Sitting(Seat::Cardboard) || earshot == 0.0 && respawn_points.is_in_bed(player.at);
    let meowed = events.has_meow();
    for (entity, id, mut rat, place, sphere, _) in rats.iter_mut().filter(|(.., state)| !state.is_gone()) {
        let (distance, eyes) = (place.at.distance(player.at), sphere.middle(place) + EYE_LIFT);
        let ahead = turn_between(place.facing, facing_of(player.at - place.at)).abs() < tuning.sight_angle / 2.0;
        let overlooked = hidden && rat.is_calm();
        let noticed = (ahead || !rat.is_calm()) && distance < sight_range || distance < earshot;
        let smelt = effects.has(Effect::Stinky) && distance < tuning.smell_range;
        let dazzled = || flashlight.is_some_and(|light| light.lights(&physics, eyes, entity));
        let in_range = !player_state.is_gone() && rat.stops().any(|stop| stop.distance(player.at) < tuning.leash);
        rat.sees_player = in_range
            && (noticed && !overlooked || smelt || dazzled())
            && physics.in_sight(eyes, legs.eyes(player), None);
        if rat.sees_player || in_range && smelt {
            rat.give_chase(id, player.at, tuning.memory_seconds, &mut events);
        } else if player_state.is_gone() && rat.plan == Plan::Chase {
            rat.plan = Plan::Routine;
        } else if meowed && rat.is_calm() && distance < PLAYER.life.meow_radius {
            (rat.plan, rat.last_known) = (Plan::Search(Countdown(tuning.search_seconds)), player.at);
        }
    }
}

/// A hit interrupts its victim, and brings the victim's whole group.
pub(crate) fn react_to_hits(
    hits: Res<Hits>,
    places: OrderedQuery<&Place>,
    mut rats: OrderedQuery<(&Id, &mut Rat, &mut Walker, &ThingState)>,
    mut events: ResMut<Events>,
) {
    let mut called = BTreeMap::new();
    for hit in &hits.0 {
        let attacker = hit.source.and_then(|source| places.get(source).ok());
        let (Ok((_, mut victim, mut walker, _)), Some(attacker)) = (rats.get_mut(hit.target), attacker) else {
            continue;
        };
        victim.plan = Plan::Stunned(Countdown(RATS.stun_seconds));
        walker.shove(hit.direction * RATS.knockback_speed);
        called.insert(victim.group.clone(), attacker.at);
    }
    for (id, mut rat, ..) in rats.iter_mut().filter(|(.., state)| !called.is_empty() && !state.is_gone()) {
        if let Some(to) = called.get(&rat.group) {
            rat.give_chase(id, *to, CALLED_SECONDS, &mut events);
        }
    }
}
