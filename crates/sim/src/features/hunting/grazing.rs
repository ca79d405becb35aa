//! What prey does next: it feeds, looks up, and moves on.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::heading;

use super::{Habitat, Plan, Prey, terrain::PreyTerrain, tuning::HUNTING};
use crate::engine::{Countdown, DT, OrderedQuery, Place, RandomStream, RandomStreams, ThingState, Velocity};

/// The metres from its home at which it feeds.
const RANGE: [f32; 2] = [1.2, 3.0];
/// The height at which a moth hovers.
const HOVER: f32 = 0.4;

pub(crate) fn graze_or_flee(
    around: PreyTerrain,
    mut all: OrderedQuery<(&mut Prey, &mut Place, &mut Velocity, &mut ThingState)>,
    mut streams: ResMut<RandomStreams>,
) {
    let random = streams.of("hunting");
    for (mut prey, mut place, mut velocity, mut state) in all.iter_mut().filter(|(.., state)| !state.is_gone()) {
        let from = place.at;
        *state = prey.act(&mut place, &around, random);
        velocity.0 = (place.at - from) / DT;
    }
}

impl Prey {
    fn act(&mut self, place: &mut Place, around: &PreyTerrain, random: &mut RandomStream) -> ThingState {
        let (tuning, species) = (&*HUNTING, self.species);
        let is_suspicious = self.alertness > tuning.suspicious_at;
        let (next, state) = match &mut self.plan {
            Plan::Flee(flight) => {
                let flight = *flight;
                return self.flee(flight, place, around);
            }
            Plan::Stunned(left) => (left.tick().then_some(Plan::Watch(Countdown(DT))), ThingState::STUNNED),
            Plan::Charred(left) => (None, if left.tick() { ThingState::AWAY } else { ThingState::CHARRED }),
            Plan::Graze(left) => {
                let looks_up = left.tick() || is_suspicious;
                (looks_up.then(|| Plan::Watch(Countdown(random.between(tuning.watch_seconds)))), ThingState::GRAZE)
            }
            Plan::Watch(left) => {
                left.tick();
                let has_seen_enough = !left.is_running() && !is_suspicious;
                (has_seen_enough.then(|| self.next_move(random)), ThingState::WARY)
            }
            Plan::Potter(to, left) => {
                let (way, distance) = (*to - place.at).with_y(0.0).normalize_and_length();
                let is_there = left.tick() || distance < 0.1 || is_suspicious;
                self.go(way * species.speeds[0], species.habitat, place, around);
                (is_there.then(|| Plan::Graze(Countdown(random.between(tuning.graze_seconds)))), ThingState::WANDER)
            }
        };
        let hover = if species.habitat == Habitat::Air && self.is_at_ease() { HOVER } else { 0.0 };
        self.rise_to(self.lift + (hover - self.lift).clamp(-4.0 * DT, DT), place);
        self.plan = next.unwrap_or(self.plan);
        state
    }

    fn next_move(&self, random: &mut RandomStream) -> Plan {
        if random.below(2) == 0 {
            return Plan::Graze(Countdown(random.between(HUNTING.graze_seconds)));
        }
        Plan::Potter(self.pasture(random), Countdown(2.5))
    }

    fn pasture(&self, random: &mut RandomStream) -> Vec3 {
        self.home + heading(random.between([0.0, 360.0])) * random.between(RANGE)
    }
}
