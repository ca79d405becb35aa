//! What a stray does next.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{Volume, facing_of, kinds};

use super::{escape::Escape, home::Home, senses::Senses, tuning::STRAYS};
use crate::{
    engine::{Countdown, OrderedQuery, Physics, Place, RandomStream, RandomStreams, ThingBuilder, ThingState, Walker},
    features::cats::{CATS, cat_body},
    mechanics::{Effects, Side},
    player::Player,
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

pub(super) fn spawn(builder: &mut ThingBuilder, stray: &kinds::Stray) {
    let stray = Stray::new(builder.resource::<Physics>().ground_below(builder.thing.at), stray);
    builder.insert((stray, cat_body(Some(builder.thing)), Side::Player, ThingState::WANDER)).walker(&[], CATS.range);
}

pub(crate) fn think(
    senses: Senses,
    mut strays: OrderedQuery<(&mut Stray, &mut Walker, &Place, &mut Effects, &mut ThingState), Without<Player>>,
    mut streams: ResMut<RandomStreams>,
) {
    let random = streams.of("herding");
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
            stray.settle(place.at, random);
        }
        if !stray.is_penned() {
            stray.take_notice(place.at, &walker, &mut effects, &mut in_use, &senses);
        }
        *state = if effects.any(|condition| condition.stuns) {
            walker.stand(None);
            ThingState::STUNNED
        } else {
            stray.act(place.at, to_herd, &mut walker, random, &senses)
        };
    }
}

impl Stray {
    pub fn new(at: Vec3, stray: &kinds::Stray) -> Self {
        let home = Home::Zone { centre: at, radius: stray.home_radius.unwrap_or(STRAYS.home_radius) };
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

    fn settle(&mut self, at: Vec3, random: &mut RandomStream) {
        let spots = [(); 3].map(|()| self.home.any_point(random));
        let to = spots.into_iter().max_by(|a, b| a.distance(at).total_cmp(&b.distance(at))).unwrap_or(at);
        self.plan = Plan::Settle { to, left: Countdown(1.5 * to.distance(at) / STRAYS.settling_speed) };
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
        let (tuning, before) = (&*STRAYS, self.plan);
        let lure = if let Plan::Lured(lure) = before { senses.lures.get(lure).ok() } else { None };
        let absorbed = lure.filter(|(_, lure, place)| place.at.distance(at) < lure.rules.holds_within);
        let nerve = match before {
            Plan::Flee(escape) if escape.is_dashing() => f32::INFINITY,
            Plan::Flee(_) => tuning.nerve(self.stampedes) + tuning.calm_margin,
            _ => absorbed.map_or(tuning.nerve(self.stampedes), |(_, lure, _)| lure.rules.flee_distance),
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
                lure.rules.gives.into_iter().for_each(|(effect, seconds)| effects.apply_for(effect, seconds));
            }
            self.plan = Plan::Flee(Escape::default());
        } else if !frightened && matches!(before, Plan::Flee(_) | Plan::ChaseDot) {
            self.plan = Plan::Wary(Countdown(tuning.wary_seconds));
        }
    }

    /// `to_herd` is the way from the player to the middle of the strays that stampede.
    fn act(
        &mut self,
        at: Vec3,
        to_herd: Vec2,
        walker: &mut Walker,
        random: &mut RandomStream,
        senses: &Senses,
    ) -> ThingState {
        let tuning = &*STRAYS;
        match &mut self.plan {
            Plan::Flee(escape) => {
                let way = if self.stampedes {
                    escape.in_stampede(walker, at, to_herd, senses)
                } else {
                    escape.direction(walker, senses.away(at), tuning.hemmed_in_seconds, &senses.mesh)
                };
                walker.bolt(Vec3::new(way.x, 0.0, way.y) * tuning.flee_speed);
                ThingState::FLEE
            }
            Plan::Wary(left) => {
                walker.stand(None);
                if left.tick() {
                    self.calm_down(at);
                }
                ThingState::WARY
            }
            Plan::Return => {
                let Home::Zone { centre, radius } = self.home else { return ThingState::PENNED };
                let is_home = walker.head_for(centre, tuning.return_speed) || at.distance(centre) < radius / 2.0;
                if is_home && self.home.holds(at) {
                    self.plan = Plan::UNDECIDED;
                }
                ThingState::RETURN
            }
            Plan::Lured(lure) => {
                let Ok((_, lure, place)) = senses.lures.get(*lure) else { return ThingState::TEMPTED };
                if walker.head_for(place.at, lure.rules.speed) { lure.pastime } else { ThingState::TEMPTED }
            }
            Plan::ChaseDot => {
                let dot = senses.dot.nearest_to(at).unwrap_or(at);
                walker.head_for(dot, tuning.dot_speed);
                walker.look(facing_of(dot - at));
                ThingState::CHASE
            }
            Plan::Settle { to, left } => {
                left.tick();
                let velocity = velocity_to(at, *to, tuning.settling_speed);
                walker.bolt(velocity);
                if velocity == Vec3::ZERO || !left.is_running() {
                    self.plan = Plan::UNDECIDED;
                }
                ThingState::PENNED
            }
            Plan::Wander { to, speed, left } => {
                left.tick();
                walker.amble(velocity_to(at, *to, *speed));
                if !left.is_running() {
                    self.plan = self.next_wander(at, random);
                }
                if self.is_penned() { ThingState::PENNED } else { ThingState::WANDER }
            }
        }
    }

    fn calm_down(&mut self, at: Vec3) {
        if let (true, Home::Zone { centre, .. }) = (self.stampedes, &mut self.home) {
            *centre = at;
        }
        self.plan = if self.home.holds(at) { Plan::UNDECIDED } else { Plan::Return };
    }

    fn next_wander(&self, at: Vec3, random: &mut RandomStream) -> Plan {
        let wandering = if self.is_penned() { &STRAYS.penned } else { &STRAYS.at_large };
        let speed =
            if random.between([0.0, 1.0]) < wandering.resting_share { 0.0 } else { random.between(wandering.speed) };
        let wander =
            Plan::Wander { to: self.home.any_point(random), speed, left: Countdown(random.between(wandering.seconds)) };
        if self.home.holds(at) { wander } else { Plan::Return }
    }
}

/// Straight for a point, or nothing once it is there.
fn velocity_to(at: Vec3, to: Vec3, speed: f32) -> Vec3 {
    const THERE: f32 = 0.1;
    let (way, distance) = (to - at).with_y(0.0).normalize_and_length();
    if distance > THERE { way * speed } else { Vec3::ZERO }
}
