//! What he does between abilities: follows, snaps, and stomps at a tank that he cannot get at.

use bonsai_bt::{Running, Status};
use glam::Vec3;
use level::{facing_of, heading, turn_between};

use super::{Foe, Move, Threat, Turn};
use crate::{
    engine::{DT, ThingState},
    features::boss::{BossEvent, mind::Clock, tuning::BOSS},
};

impl<'a> Turn<'a> {
    /// The tank, unless he has a grudge against a mage who is still up.
    pub(super) fn quarry(&self) -> Option<Foe<'a>> {
        self.mage().filter(|_| self.ninja.grudge.is_running()).or(self.tank())
    }

    fn is_perched(&self, foe: Foe) -> bool {
        foe.at.y - self.place.at.y > BOSS.ninja.height
    }

    /// Ahead of him, near, and with nothing in the way.
    pub(super) fn is_in_reach(&self, foe: Foe, reach: f32) -> bool {
        let distance = self.distance_to(foe.at);
        let is_ahead =
            turn_between(self.place.facing, facing_of(foe.at - self.place.at)).abs() < BOSS.ninja.snap.spread;
        let [jaws, middle] = [self.place.at + Vec3::Y * BOSS.ninja.height / 2.0, foe.at + Vec3::Y * 0.25];
        distance < reach && is_ahead && !self.is_perched(foe) && self.physics.in_sight(jaws, middle, None)
    }

    pub(super) fn cannot_reach_the_tank(&self) -> bool {
        self.ninja.seconds_stuck > BOSS.ninja.stomp.after
    }

    pub(super) fn follow(&mut self) -> Status {
        let (tuning, from) = (&BOSS.ninja, self.place.at);
        let Some(quarry) = self.quarry() else { return Running };
        (*self.state, self.ninja.status.threat, self.ninja.target) = (ThingState::CHASE, None, Some(quarry.entity));
        let haste = if self.ninja.hurry.is_running() { tuning.hurry_factor } else { 1.0 };
        let way = self.pillars.way_round(from, quarry.at, tuning.radius + 0.05);
        self.place.turn_towards(facing_of(way), tuning.turn_speed * haste);
        let ahead = heading(self.place.facing);
        let stride = tuning.walk_speed * haste * DT * ahead.dot(way).max(0.0);
        self.place.at = self.mover().tread(from, ahead * stride).feet;

        let is_walled_off = self.distance_to(from) < stride * 0.5 && ahead.dot(way) > 0.9;
        let is_baffled = is_walled_off || self.is_perched(quarry);
        self.ninja.seconds_stuck = (self.ninja.seconds_stuck + if is_baffled { DT } else { -DT }).max(0.0);
        Running
    }

    /// It lands where he was looking as he drew back, so it can be stepped away from.
    pub(super) fn snap(&mut self, clock: Clock) -> Status {
        let tuning = &BOSS.ninja.snap;
        self.ninja.seconds_stuck = 0.0;
        if self.lands(Move::Snap, clock) {
            let bitten = self.foes.iter().copied().filter(|foe| self.is_in_reach(*foe, tuning.reach));
            if let Some(nearest) = bitten.min_by(|a, b| self.distance_to(a.at).total_cmp(&self.distance_to(b.at))) {
                self.hit(nearest, Move::Snap, tuning.damage);
            }
        }
        clock.runs_for(tuning.seconds)
    }

    /// It shakes the tank wherever they are.
    pub(super) fn stomp(&mut self, clock: Clock) -> Status {
        self.ninja.seconds_stuck = 0.0;
        if let (true, Some(tank)) = (self.lands(Move::Stomp, clock), self.tank()) {
            self.hit(tank, Move::Stomp, BOSS.ninja.stomp.damage);
        }
        clock.runs_for(BOSS.ninja.stomp.seconds)
    }

    /// Winds a blow up. True in the tick in which it lands.
    fn lands(&mut self, name: Move, clock: Clock) -> bool {
        let (wind_up, source) = (BOSS.ninja.wind_ups[&name], self.id.clone());
        let lands = clock.strikes(wind_up);
        let wound = if lands { 1.0 } else { (clock.seconds() / wind_up).min(1.0) };
        (*self.state, self.ninja.status.threat) = (ThingState::ATTACK, Some(Threat { name, wound }));
        self.ninja.target = self.quarry().map(|quarry| quarry.entity);
        if clock.is_new() {
            self.events.push(BossEvent::Menaced { source, name });
        } else if lands {
            self.events.push(BossEvent::Unleashed { source, name });
        }
        lands
    }
}
