//! Charge and Rumble, and how he chooses between them.

use bonsai_bt::{Running, Status, Success};
use glam::Vec3;
use level::{facing_of, heading};

use super::{Ability, Foe, Move, Threat, Turn};
use crate::{
    engine::{Countdown, DT, ThingState},
    features::boss::{BossEvent, mind::Clock, tuning::BOSS},
    player::PLAYER,
};

impl<'a> Turn<'a> {
    pub(super) fn begin_phase_two(&mut self) -> Status {
        self.ninja.status.phase = 2;
        self.ninja.desires.insert(Ability::Rumble, 0.0);
        self.events.push(BossEvent::Phase { source: self.id.clone(), phase: 2 });
        self.cast(Ability::Rumble)
    }

    pub(super) fn choose_by_desire(&mut self) -> Status {
        let most_desired = self.ninja.desires.iter().max_by(|a, b| a.1.total_cmp(b.1));
        self.cast(most_desired.map_or(Ability::Charge, |(ability, _)| *ability))
    }

    fn cast(&mut self, ability: Ability) -> Status {
        let name = if ability == Ability::Charge { Move::Charge } else { Move::Rumble };
        let (source, desires) = (self.id.clone(), self.ninja.desires.clone());
        let target = self.target_of(name).map(|foe| foe.id.clone());
        self.events.extend(target.map(|target| BossEvent::Ability { source, name: ability, target, desires }));
        self.ninja.desires.insert(ability, 0.0);
        (self.ninja.status.energy, self.ninja.status.threat) = (0.0, Some(Threat { name, wound: 0.0 }));
        self.ninja.is_held_up = false;
        Success
    }

    fn target_of(&self, name: Move) -> Option<Foe<'a>> {
        self.mage().filter(|_| name == Move::Charge).or(self.tank())
    }

    /// He stands, and turns to keep his target ahead.
    pub(super) fn wind_up(&mut self) -> Status {
        let Some(Threat { name, wound }) = self.ninja.status.threat else { return Success };
        let wound = (wound + DT / BOSS.ninja.wind_ups[&name]).min(1.0);
        (*self.state, self.ninja.status.threat) = (ThingState::WIND_UP, Some(Threat { name, wound }));
        if let Some(target) = self.target_of(name) {
            self.ninja.target = Some(target.entity);
            self.place.turn_towards(facing_of(target.at - self.place.at), BOSS.ninja.aiming_turn_speed);
        }
        if wound < 1.0 {
            return Running;
        }
        self.events.push(BossEvent::Unleashed { source: self.id.clone(), name });
        Success
    }

    pub(super) fn unleash(&mut self, clock: Clock) -> Status {
        if self.ninja.casting() == Some(Move::Charge) { self.charge(clock) } else { self.rumble(clock) }
    }

    fn rumble(&mut self, clock: Clock) -> Status {
        (*self.state, self.ninja.seconds_to_recover) = (ThingState::RUMBLE, 0.0);
        let (from, pillars) = (self.place.at, self.pillars);
        for foe in self.foes.iter().filter(|foe| clock.is_new() && !pillars.cover(from, foe.at, 0.0)) {
            self.hit(*foe, Move::Rumble, foe.full_health * BOSS.ninja.massive_share);
        }
        clock.runs_for(BOSS.ninja.rumble_seconds)
    }

    /// Straight on, to the first player, pillar or wall.
    fn charge(&mut self, clock: Clock) -> Status {
        let (tuning, phase, ahead) = (&BOSS.ninja.charge, self.ninja.status.phase, heading(self.place.facing));
        let stride = tuning.speeds[usize::from(phase) - 1] * DT;
        let meets = |at: Vec3, radius: f32| {
            let offset = at - self.place.at;
            let (way, distance) = offset.with_y(0.0).normalize_and_length();
            distance < BOSS.ninja.radius + radius + stride && way.dot(ahead) > 0.1 && offset.y < BOSS.ninja.height
        };
        let nearest = |a: &Foe, b: &Foe| self.distance_to(a.at).total_cmp(&self.distance_to(b.at));
        let foe = self.foes.iter().copied().filter(|foe| meets(foe.at, PLAYER.cat.radius)).min_by(nearest);
        let pillar = self.pillars.0.iter().find(|(_, at)| meets(*at, BOSS.pillar.radius));
        *self.state = ThingState::CHARGE;
        if let Some(foe) = foe {
            self.hit(foe, Move::Charge, foe.full_health * BOSS.ninja.massive_share);
        } else if let Some((pillar, _)) = pillar {
            self.toppled.extend((phase == 2).then_some(*pillar));
        } else {
            let moved = self.mover().tread(self.place.at, ahead * stride);
            if moved.wall.is_none_or(|wall| wall.dot(ahead) > -0.1) && clock.runs_for(tuning.longest) == Running {
                self.place.at = moved.feet;
                return Running;
            }
        }
        let is_blocked = foe.is_some_and(|foe| foe.is_blocking);
        self.ninja.seconds_to_recover = if is_blocked { tuning.reel_when_blocked } else { tuning.reel };
        self.ninja.grudge = Countdown(if foe.is_some_and(|foe| foe.id.is_player()) { 0.0 } else { tuning.grudge });
        self.events.push(BossEvent::Crashed { source: self.id.clone() });
        Success
    }

    pub(super) fn recover(&mut self, clock: Clock) -> Status {
        // The tick of the crash is still the Charge's, however short that was.
        if !clock.is_new() {
            *self.state = ThingState::STUNNED;
        }
        self.ninja.status.threat = None;
        clock.runs_for(self.ninja.seconds_to_recover)
    }
}
