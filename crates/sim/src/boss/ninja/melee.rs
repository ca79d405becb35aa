//! What he does between abilities: follows, snaps, and stomps at a tank that he cannot get at.

use bonsai_bt::{Running, Status};
use glam::Vec3;
use level::{facing_of, heading, turn_between};

use super::{Clock, Foe, Move, Threat, Turn};
use crate::{DT, Event, State, tuning::TUNING};

impl<'a> Turn<'a> {
    /// The tank, unless he has a grudge against a mage who is still up.
    pub(super) fn quarry(&self) -> Option<Foe<'a>> {
        self.mage().filter(|_| self.ninja.grudge.is_running()).or(self.tank())
    }

    fn is_perched(&self, foe: Foe) -> bool {
        foe.at.y - self.place.at.y > TUNING.ninja.height
    }

    /// Ahead of him, near, and with nothing in the way.
    pub(super) fn is_in_reach(&self, foe: Foe, reach: f32) -> bool {
        let distance = self.distance_to(foe.at);
        let is_ahead =
            turn_between(self.place.facing, facing_of(foe.at - self.place.at)).abs() < TUNING.ninja.snap.spread;
        let [jaws, middle] = [self.place.at + Vec3::Y * TUNING.ninja.height / 2.0, foe.at + Vec3::Y * 0.25];
        distance < reach && is_ahead && !self.is_perched(foe) && self.physics.in_sight(jaws, middle, None)
    }

    pub(super) fn cannot_reach_the_tank(&self) -> bool {
        self.ninja.seconds_stuck > TUNING.ninja.stomp.after
    }

    pub(super) fn follow(&mut self) -> Status {
        let (tuning, from) = (&TUNING.ninja, self.place.at);
        let Some(quarry) = self.quarry() else { return Running };
        (*self.state, self.ninja.resolve.threat, self.ninja.target) = (State::Chase, None, Some(quarry.entity));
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
        let tuning = &TUNING.ninja.snap;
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
            self.hit(tank, Move::Stomp, TUNING.ninja.stomp.damage);
        }
        clock.runs_for(TUNING.ninja.stomp.seconds)
    }

    /// Winds a blow up. True in the tick in which it lands.
    fn lands(&mut self, name: Move, clock: Clock) -> bool {
        let (wind_up, source) = (TUNING.ninja.wind_ups[&name], self.id.clone());
        let lands = clock.strikes(wind_up);
        let wound = if lands { 1.0 } else { (clock.seconds() / wind_up).min(1.0) };
        (*self.state, self.ninja.resolve.threat) = (State::Attack, Some(Threat { name, wound }));
        self.ninja.target = self.quarry().map(|quarry| quarry.entity);
        if clock.is_new() {
            self.events.push(Event::Menaced { source, name });
        } else if lands {
            self.events.push(Event::Unleashed { source, name });
        }
        lands
    }
}
