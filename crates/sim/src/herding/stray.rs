//! What a stray does next.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{Volume, facing_of, kinds};

use super::{escape::Escape, home::Home, senses::Senses};
use crate::{
    State,
    crowd::Walker,
    effects::Effects,
    game::Dice,
    player::Legs,
    things::{Countdown, Place},
    tuning::TUNING,
};

#[derive(Component)]
pub(crate) struct Stray {
    home: Home,
    stampedes: bool,
    plan: Plan,
    /// How much longer it runs on with a stampede.
    momentum: Countdown,
    /// While it runs, no box can stop it.
    snubs_lures: Countdown,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Plan {
    /// Until the time is up it makes for a point of its home, or stands if it is there.
    Wander {
        to: Vec3,
        speed: f32,
        left: Countdown,
    },
    /// It shoulders its way well into a pen, which leaves the gate clear for the next.
    Settle {
        to: Vec3,
        left: Countdown,
    },
    Flee(Escape),
    Wary(Countdown),
    Return,
    Lured(Entity),
    ChaseDot,
}

impl Plan {
    const UNDECIDED: Self = Self::Wander { to: Vec3::ZERO, speed: 0.0, left: Countdown(0.0) };
}

pub(crate) fn think(
    senses: Senses,
    mut strays: Query<(&mut Stray, &mut Walker, &Place, &mut Effects, &mut State), Without<Legs>>,
    mut dice: ResMut<Dice>,
) {
    let lured =
        strays.iter().filter_map(|(stray, ..)| if let Plan::Lured(lure) = stray.plan { Some(lure) } else { None });
    let mut in_use: BTreeSet<_> = lured.collect();
    let stampeding = strays.iter().filter(|(stray, ..)| stray.stampedes && !stray.is_penned());
    let to_herd =
        stampeding.map(|(_, _, place, ..)| (place.at - senses.player.0.at).xz()).sum::<Vec2>().normalize_or_zero();
    for (mut stray, mut walker, place, mut effects, mut state) in
        strays.iter_mut().filter(|(.., state)| !state.is_gone())
    {
        stray.snubs_lures.tick();
        if !stray.is_penned()
            && let Some(pen) = senses.pens.holding(place.at)
        {
            stray.keep_in(pen, &mut walker);
            stray.settle(place.at, &mut dice);
        }
        if !stray.is_penned() {
            stray.take_notice(place.at, &walker, &mut effects, &mut in_use, &senses);
        }
        *state = if effects.any(|condition| condition.stuns) {
            walker.stand(None);
            State::Stunned
        } else {
            stray.act(place.at, to_herd, &mut walker, &mut dice, &senses)
        };
    }
}

impl Stray {
    pub fn new(at: Vec3, stray: &kinds::Stray) -> Self {
        let home = Home::Zone { centre: at, radius: stray.home_radius.unwrap_or(TUNING.stray.home_radius) };
        Self {
            home,
            stampedes: stray.stampedes,
            plan: Plan::UNDECIDED,
            momentum: Countdown::default(),
            snubs_lures: Countdown::default(),
        }
    }

    pub fn is_penned(&self) -> bool {
        matches!(self.home, Home::Pen(_))
    }

    pub(super) fn keep_in(&mut self, pen: Volume, walker: &mut Walker) {
        (self.home, walker.bounds) = (Home::Pen(pen), Some(Box::new(pen)));
    }

    fn settle(&mut self, at: Vec3, dice: &mut Dice) {
        let spots = [(); 3].map(|()| self.home.any_point(dice));
        let to = spots.into_iter().max_by(|a, b| a.distance(at).total_cmp(&b.distance(at))).unwrap_or(at);
        self.plan = Plan::Settle { to, left: Countdown(1.5 * to.distance(at) / TUNING.stray.settling_speed) };
    }

    /// Changes its plan for what matters most: the dot, then a box, then the player, then catnip.
    fn take_notice(
        &mut self,
        at: Vec3,
        walker: &Walker,
        effects: &mut Effects,
        in_use: &mut BTreeSet<Entity>,
        senses: &Senses,
    ) {
        let (tuning, before) = (&TUNING.stray, self.plan);
        let lure = if let Plan::Lured(lure) = before { senses.lures.get(lure).ok() } else { None };
        let absorbed = lure.filter(|(_, lure, place)| place.at.distance(at) < lure.temptation.holds_within);
        let nerve = match before {
            Plan::Flee(escape) if escape.is_dashing() => f32::INFINITY,
            Plan::Flee(_) => tuning.nerve(self.stampedes) + tuning.calm_margin,
            _ => absorbed.map_or(tuning.nerve(self.stampedes), |(_, lure, _)| lure.temptation.flee_distance),
        };
        let threatened = senses.player_within(at, nerve);
        self.momentum.tick();
        if self.stampedes && !self.momentum.is_running() && (threatened || senses.is_stampede_near(at)) {
            self.momentum = Countdown(tuning.stampede_seconds);
        }
        let frightened = threatened || self.momentum.is_running();
        let tempting = lure.is_none() && !self.snubs_lures.is_running();

        if senses.shows_dot(at, before == Plan::ChaseDot) {
            self.plan = Plan::ChaseDot;
        } else if let Some(lure) = tempting.then(|| senses.lure_for(at, walker, frightened, in_use)).flatten() {
            in_use.insert(lure);
            self.plan = Plan::Lured(lure);
        } else if frightened && !matches!(before, Plan::Flee(_)) {
            if let Some((_, lure, _)) = absorbed {
                self.snubs_lures = Countdown(tuning.snub_seconds);
                lure.temptation.gives.into_iter().for_each(|(effect, seconds)| effects.apply_for(effect, seconds));
            }
            self.plan = Plan::Flee(Escape::default());
        } else if !frightened && matches!(before, Plan::Flee(_) | Plan::ChaseDot) {
            self.plan = Plan::Wary(Countdown(tuning.wary_seconds));
        }
    }

    /// `to_herd` is the way from the player to the middle of the strays that stampede.
    fn act(&mut self, at: Vec3, to_herd: Vec2, walker: &mut Walker, dice: &mut Dice, senses: &Senses) -> State {
        let tuning = &TUNING.stray;
        match &mut self.plan {
            Plan::Flee(escape) => {
                let way = if self.stampedes {
                    escape.in_stampede(walker, at, to_herd, senses)
                } else {
                    escape.direction(walker, senses.away(at), tuning.hemmed_in_seconds, &senses.mesh)
                };
                walker.bolt(Vec3::new(way.x, 0.0, way.y) * tuning.flee_speed);
                State::Flee
            }
            Plan::Wary(left) => {
                walker.stand(None);
                if left.tick() {
                    self.calm_down(at);
                }
                State::Wary
            }
            Plan::Return => {
                let Home::Zone { centre, radius } = self.home else { return State::Penned };
                let is_home = walker.head_for(centre, tuning.return_speed) || at.distance(centre) < radius / 2.0;
                if is_home && self.home.holds(at) {
                    self.plan = Plan::UNDECIDED;
                }
                State::Return
            }
            Plan::Lured(lure) => {
                let Ok((_, lure, place)) = senses.lures.get(*lure) else { return State::Tempted };
                if walker.head_for(place.at, lure.temptation.speed) { lure.pastime } else { State::Tempted }
            }
            Plan::ChaseDot => {
                let dot = senses.dot.0.unwrap_or(at);
                walker.head_for(dot, tuning.dot_speed);
                walker.look(facing_of(dot - at));
                State::Chase
            }
            Plan::Settle { to, left } => {
                left.tick();
                let velocity = velocity_to(at, *to, tuning.settling_speed);
                walker.bolt(velocity);
                if velocity == Vec3::ZERO || !left.is_running() {
                    self.plan = Plan::UNDECIDED;
                }
                State::Penned
            }
            Plan::Wander { to, speed, left } => {
                left.tick();
                walker.amble(velocity_to(at, *to, *speed));
                if !left.is_running() {
                    self.plan = self.next_whim(at, dice);
                }
                if self.is_penned() { State::Penned } else { State::Wander }
            }
        }
    }

    fn calm_down(&mut self, at: Vec3) {
        if let (true, Home::Zone { centre, .. }) = (self.stampedes, &mut self.home) {
            *centre = at;
        }
        self.plan = if self.home.holds(at) { Plan::UNDECIDED } else { Plan::Return };
    }

    fn next_whim(&self, at: Vec3, dice: &mut Dice) -> Plan {
        let whims = if self.is_penned() { &TUNING.stray.penned } else { &TUNING.stray.at_large };
        let speed = if dice.between([0.0, 1.0]) < whims.resting_share { 0.0 } else { dice.between(whims.speed) };
        let wander =
            Plan::Wander { to: self.home.any_point(dice), speed, left: Countdown(dice.between(whims.seconds)) };
        if self.home.holds(at) { wander } else { Plan::Return }
    }
}

/// Straight for a point, or nothing once it is there.
fn velocity_to(at: Vec3, to: Vec3, speed: f32) -> Vec3 {
    const THERE: f32 = 0.1;
    let (way, distance) = (to - at).with_y(0.0).normalize_and_length();
    if distance > THERE { way * speed } else { Vec3::ZERO }
}
