//! What rats see, hear and feel.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{facing_of, turn_between};

use super::{Plan, Rat, walking::Route};
use crate::{
    Event, Id, State,
    event::Events,
    health::Hits,
    physics::Physics,
    player::Legs,
    things::{Bulk, Countdown, Place},
    tuning::TUNING,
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
            events.push(Event::Alarm { target: id.clone() });
        }
    }
}

pub(crate) fn perceive(
    physics: Res<Physics>,
    player: Single<(&Place, &Legs, &State)>,
    mut rats: Query<(&Id, &mut Rat, &Place, &Bulk, &State)>,
    mut events: ResMut<Events>,
) {
    let (player, legs, player_state) = *player;
    let tuning = &TUNING.rat;
    let earshot = match player_state {
        State::Crouch | State::Idle | State::Sit => 0.0,
        State::Run => tuning.run_hearing,
        _ => tuning.walk_hearing,
    };
    let meowed = events.0.contains(&Event::Meow);

    for (id, mut rat, place, bulk, _) in rats.iter_mut().filter(|(.., state)| !state.is_gone()) {
        let distance = place.at.distance(player.at);
        let ahead = turn_between(place.facing, facing_of(player.at - place.at)).abs() < tuning.sight_angle / 2.0;
        let attentive = ahead || !rat.is_calm() || distance < earshot;
        // Rats know that a cat in a box is only a box.
        let hidden = player_state.is_gone() || (*player_state == State::Sit && rat.is_calm());
        rat.sees_player = attentive
            && !hidden
            && distance < tuning.sight_range
            && rat.haunts().any(|haunt| haunt.distance(player.at) < tuning.leash)
            && physics.in_sight(bulk.middle(place) + EYE_LIFT, legs.eyes(player), None);

        if rat.sees_player {
            rat.give_chase(id, player.at, tuning.memory_seconds, &mut events);
        } else if meowed && rat.is_calm() && distance < TUNING.life.meow_radius {
            (rat.plan, rat.last_known) = (Plan::Search(Countdown(tuning.search_seconds)), player.at);
        }
    }
}

/// A hit interrupts its victim, and brings the victim's whole group.
pub(crate) fn react(
    hits: Res<Hits>,
    places: Query<&Place>,
    mut rats: Query<(&Id, &mut Rat, &mut Route, &State)>,
    mut events: ResMut<Events>,
) {
    for hit in &hits.0 {
        let (Ok((_, mut victim, mut route, _)), Ok(attacker)) = (rats.get_mut(hit.target), places.get(hit.source))
        else {
            continue;
        };
        victim.plan = Plan::Stunned(Countdown(TUNING.rat.stun_seconds));
        route.shove = hit.direction * TUNING.rat.knockback_speed;
        let group = victim.group.clone();
        for (id, mut rat, _, state) in &mut rats {
            if rat.group == group && !state.is_gone() {
                rat.give_chase(id, attacker.at, CALLED_SECONDS, &mut events);
            }
        }
    }
}
