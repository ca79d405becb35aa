//! What a rat does next.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{facing_of, heading};

use super::{Plan, Rat, RatEvent, tuning::RATS};
use crate::{
    engine::{
        Countdown, Events, HitSphere, Id, OrderedQuery, Place, RandomStream, RandomStreams, Spawner, ThingKind,
        ThingState, Walker,
    },
    mechanics::{Attack, Effects, Hit, Hits, Projectile, Side},
    player::Player,
};

/// The height from which a rat on its hind legs throws.
const THROWING_PAW: Vec3 = Vec3::new(0.0, 0.45, 0.0);
/// Degrees by which a searching rat looks to each side.
const LOOK_ABOUT: f32 = 110.0;

pub(crate) fn think(
    mut spawner: Spawner,
    player: Single<(Entity, &Place, &HitSphere), With<Player>>,
    mut rats: OrderedQuery<(Entity, &Id, &mut Rat, &mut Walker, &Place, &Effects, &mut ThingState)>,
    mut streams: ResMut<RandomStreams>,
    mut hits: ResMut<Hits>,
    mut events: ResMut<Events>,
) {
    let random = streams.of("rats");
    let (target, player, player_sphere) = *player;
    let tuning = &*RATS;
    for (source, id, rat, mut walker, place, effects, mut state) in
        rats.iter_mut().filter(|(.., state)| !state.is_gone())
    {
        let rat = rat.into_inner();
        for rest in [&mut rat.memory, &mut rat.pause, &mut rat.bite_rest, &mut rat.throw_rest] {
            rest.tick();
        }
        let distance = place.at.distance(player.at);
        *state = match &mut rat.plan {
            _ if effects.any(|condition| condition.stuns) => {
                walker.stand(None);
                ThingState::STUNNED
            }
            Plan::Routine => rat.keep_routine(&mut walker, random),
            Plan::Chase => rat.chase(&mut walker, place.at, distance),
            Plan::Search(_) => rat.search(&mut walker),
            Plan::Stunned(left) => {
                walker.stand(None);
                if left.tick() {
                    rat.plan = Plan::Chase;
                }
                ThingState::STUNNED
            }
            Plan::Bite(left) => {
                walker.stand(Some(facing_of(player.at - place.at)));
                if left.tick() {
                    (rat.plan, rat.bite_rest) = (Plan::Chase, Countdown(tuning.bite_rest));
                    let (amount, direction) = (tuning.bite_damage, heading(place.facing));
                    let lands = rat.sees_player && distance < tuning.bite_reach;
                    hits.0.extend(lands.then_some(Hit {
                        target,
                        source: Some(source),
                        attack: Attack::BITE,
                        amount,
                        direction,
                    }));
                }
                ThingState::BITE
            }
            Plan::Throw(left) => {
                walker.stand(Some(facing_of(rat.last_known - place.at)));
                if left.tick() {
                    (rat.plan, rat.throw_rest) = (Plan::Chase, Countdown(random.between(tuning.throw_rest)));
                    let cheese = Projectile::new(source, Side::Hostile, Attack::CHEESE, tuning.throw_damage);
                    let mark = rat.last_known + Vec3::Y * player_sphere.lift;
                    cheese.lob(ThingKind::CHEESE, place.at + THROWING_PAW, mark, tuning.throw_speed, &mut spawner);
                    events.push(RatEvent::Threw { source: id.clone() });
                }
                ThingState::THROW
            }
        };
    }
}

impl Rat {
    fn keep_routine(&mut self, walker: &mut Walker, random: &mut RandomStream) -> ThingState {
        if self.pause.is_running() {
            return ThingState::PATROL;
        }
        let stop = self.round.get(self.next_stop).copied().unwrap_or(self.home.at);
        if !walker.head_for(stop, RATS.patrol_speed) {
            return ThingState::PATROL;
        }
        if self.round.is_empty() {
            walker.look(self.home.facing);
            return ThingState::WORSHIP;
        }
        // The round ends at home, and begins again.
        self.next_stop = (self.next_stop + 1) % (self.round.len() + 1);
        self.pause = Countdown(random.between(RATS.pause_seconds));
        ThingState::PATROL
    }

    fn chase(&mut self, walker: &mut Walker, at: Vec3, distance: f32) -> ThingState {
        let tuning = &*RATS;
        let [nearest_throw, furthest_throw] = tuning.throw_range;
        let close = self.sees_player && distance < tuning.bite_reach * 0.85;
        let cannot_get_closer = close || walker.head_for(self.last_known, tuning.chase_speed);
        let good_throw = distance < furthest_throw && (distance > nearest_throw || cannot_get_closer);
        if !self.memory.is_running() {
            self.plan = Plan::Search(Countdown(tuning.search_seconds));
        } else if close {
            walker.stand(Some(facing_of(self.last_known - at)));
            if !self.bite_rest.is_running() {
                self.plan = Plan::Bite(Countdown(tuning.bite_wind_up));
            }
        } else if self.sees_player && good_throw && !self.throw_rest.is_running() {
            self.plan = Plan::Throw(Countdown(tuning.throw_wind_up));
        }
        ThingState::CHASE
    }

    fn search(&mut self, walker: &mut Walker) -> ThingState {
        let speed = RATS.patrol_speed.midpoint(RATS.chase_speed);
        if let Plan::Search(left) = &mut self.plan
            && walker.head_for(self.last_known, speed)
        {
            walker.look(facing_of(self.last_known - self.home.at) + libm::sinf(left.0 * 2.0) * LOOK_ABOUT);
            if left.tick() {
                self.plan = Plan::Routine;
            }
        }
        ThingState::SEARCH
    }
}
