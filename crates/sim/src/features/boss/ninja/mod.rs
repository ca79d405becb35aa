//! Ninja, the huge turtle.

mod abilities;
mod melee;
mod shell;

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use bonsai_bt::{Action, Behavior, Select, Sequence, Status, Success};
use glam::{Vec3, Vec3Swizzles};
use level::kinds;
use serde::{Deserialize, Serialize};
pub(crate) use shell::{heed_hisses, shoulder_aside, turn_hits_aside};

use super::{
    BossEvent,
    amigo::Amigo,
    fight::StartingPoint,
    mind::{Clock, Mind, check, steps, until},
    pillars::{Pillar, PillarParts, StandingPillars},
    tuning::BOSS,
};
use crate::{
    engine::{
        Countdown, Creature, DT, Events, HitSphere, Id, Mover, OrderedQuery, Physics, Place, Shape, ThingBuilder,
        ThingState, Velocity,
    },
    features::machines::SwitchesOnWhen,
    mechanics::{Attack, Health, HealthEvent, Hit, Hits, Side},
    player::{Activity, Player},
};

fn tree() -> Behavior<Leaf> {
    use Leaf::*;
    let choose = Select(vec![steps([IsDownToHalf, BeginPhaseTwo]), steps([HasFullEnergy, ChooseByDesire])]);
    let cast = Sequence(vec![choose, until([IsDownToHalf], steps([WindUp, Unleash, Recover]))]);
    let harry = Select(vec![
        steps([QuarryIsInReach, Snap]),
        steps([TankIsOutOfReach, Stomp]),
        until([QuarryIsInReach, TankIsOutOfReach], Action(Follow)),
    ]);
    let fight = Select(vec![cast, until([IsDownToHalf, HasFullEnergy], harry)]);
    Select(vec![steps([HasNoFoe, Rest]), until([HasNoFoe], fight)])
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Leaf {
    HasNoFoe,
    IsDownToHalf,
    HasFullEnergy,
    QuarryIsInReach,
    TankIsOutOfReach,
    Rest,
    BeginPhaseTwo,
    ChooseByDesire,
    WindUp,
    Unleash,
    Recover,
    Snap,
    Stomp,
    Follow,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ability {
    Charge,
    Rumble,
}

/// Every way that he has of hurting.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Snap,
    /// For a tank that he cannot get at.
    Stomp,
    Charge,
    Rumble,
}

/// The move that he is making.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Threat {
    pub name: Move,
    /// From 0 to 1, at which it is unleashed.
    pub wound: f32,
}

/// What a trace tells of him, and what he shows.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct NinjaStatus {
    pub phase: u8,
    /// From 0 to 1.
    pub energy: f32,
    #[serde(skip)]
    pub threat: Option<Threat>,
}

#[derive(Component)]
pub(crate) struct Ninja {
    pub status: NinjaStatus,
    /// Of the abilities that he has.
    desires: BTreeMap<Ability, f32>,
    /// Whether the fight is on.
    pub is_roused: bool,
    pub target: Option<Entity>,
    /// From a Charge, or about to be.
    pub(super) is_reeling: bool,
    /// While it runs, he is after Amigo.
    pub(super) grudge: Countdown,
    /// While it runs, he follows faster.
    hurry: Countdown,
    /// Whether a hiss has held up this wind-up.
    is_held_up: bool,
    /// How long he has been walking and getting nowhere, and how long he will reel from this Charge.
    seconds_stuck: f32,
    seconds_to_recover: f32,
    /// While it runs, his head is drawn in and a swat does nothing.
    flinch: Countdown,
}

pub(super) fn spawn(builder: &mut ThingBuilder, _: &kinds::Ninja) {
    let start = StartingPoint::of(builder.thing, BOSS.ninja.health);
    builder.insert((Ninja::parts(), start, SwitchesOnWhen(ThingState::DEAD))).lasting(ThingState::DEAD);
}

impl Ninja {
    /// All of him that a lost fight puts back.
    pub fn parts() -> impl Bundle {
        let ninja = Self {
            status: NinjaStatus { phase: 1, energy: 0.0, threat: None },
            desires: [(Ability::Charge, 0.0)].into(),
            is_roused: false,
            target: None,
            is_reeling: false,
            grudge: Countdown::default(),
            hurry: Countdown::default(),
            is_held_up: false,
            seconds_stuck: 0.0,
            seconds_to_recover: 0.0,
            flinch: Countdown::default(),
        };
        let sphere = HitSphere { lift: BOSS.ninja.height / 2.0, radius: BOSS.ninja.radius };
        (ninja, Mind::new(tree()), sphere, Creature, Velocity::default(), Side::Hostile, ThingState::DOZE)
    }

    /// The ability that he is winding up or unleashing.
    pub(super) fn casting(&self) -> Option<Move> {
        self.status.threat.map(|threat| threat.name).filter(|name| matches!(name, Move::Charge | Move::Rumble))
    }

    fn pass_time(&mut self) {
        if self.casting().is_none() {
            self.status.energy = (self.status.energy + DT / BOSS.ninja.energy_seconds).min(1.0);
        }
        self.desires.iter_mut().for_each(|(ability, desire)| *desire += BOSS.ninja.desire_rates[ability] * DT);
        for countdown in [&mut self.grudge, &mut self.hurry, &mut self.flinch] {
            countdown.tick();
        }
    }
}

/// The tank or a mage, still on their feet.
#[derive(Clone, Copy)]
struct Foe<'a> {
    entity: Entity,
    id: &'a Id,
    at: Vec3,
    full_health: f32,
    is_blocking: bool,
}

/// Ninja, and all that he can see and do in one tick.
struct Turn<'a> {
    entity: Entity,
    id: &'a Id,
    ninja: &'a mut Ninja,
    place: &'a mut Place,
    state: &'a mut ThingState,
    health: &'a Health,
    foes: &'a [Foe<'a>],
    pillars: &'a StandingPillars,
    physics: &'a Physics,
    hits: &'a mut Hits,
    events: &'a mut Events,
    toppled: &'a mut Vec<Entity>,
}

pub(crate) fn think(
    mut ninjas: OrderedQuery<(
        Entity,
        &Id,
        &mut Ninja,
        &mut Mind<Leaf>,
        &mut Place,
        &mut Velocity,
        &mut ThingState,
        &Health,
    )>,
    party: OrderedQuery<
        (Entity, &Id, &Place, &Health, Option<&Activity>),
        (Or<(With<Player>, With<Amigo>)>, Without<Ninja>),
    >,
    mut pillars: OrderedQuery<PillarParts, (With<Pillar>, Without<Ninja>)>,
    (mut physics, mut hits, mut events): (ResMut<Physics>, ResMut<Hits>, ResMut<Events>),
) {
    let foes =
        party.iter().filter(|(.., health, _)| health.points > 0.0).map(|(entity, id, place, health, activity)| Foe {
            entity,
            id,
            at: place.at,
            full_health: health.most,
            is_blocking: activity == Some(&Activity::Blocking),
        });
    let (mut foes, mut toppled) = (foes.collect::<Vec<_>>(), Vec::new());
    foes.sort_by_key(|foe| (!foe.id.is_player(), foe.id));
    let standing = StandingPillars::of(pillars.iter().map(|(entity, _, place, _, state)| (entity, place, state)));
    for (entity, id, mut ninja, mut mind, mut place, mut velocity, mut state, health) in &mut ninjas {
        let from = place.at;
        if *state != ThingState::DEAD {
            let mut turn = Turn {
                entity,
                id,
                ninja: &mut ninja,
                place: &mut place,
                state: &mut state,
                health,
                foes: &foes,
                pillars: &standing,
                physics: &physics,
                hits: &mut hits,
                events: &mut events,
                toppled: &mut toppled,
            };
            turn.look_out();
            mind.think(|leaf, clock| turn.act(leaf, clock));
        }
        (velocity.0, ninja.is_reeling) =
            ((place.at - from) / DT, matches!(*state, ThingState::CHARGE | ThingState::STUNNED));
    }
    for pillar in toppled {
        let Ok((_, id, _, collider, mut state)) = pillars.get_mut(pillar) else { continue };
        *state = ThingState::BROKEN;
        physics.set_solid(*collider, false);
        events.push(HealthEvent::Broke { target: id.clone() });
    }
}

impl<'a> Turn<'a> {
    fn look_out(&mut self) {
        let range = if self.ninja.is_roused { BOSS.ninja.forgets_beyond } else { BOSS.ninja.wakes_within };
        let is_roused = self.tank().is_some_and(|tank| tank.at.distance(self.place.at) <= range);
        if is_roused && !self.ninja.is_roused {
            self.events.push(BossEvent::Roused { source: self.id.clone() });
        }
        self.ninja.is_roused = is_roused;
        if is_roused {
            self.ninja.pass_time();
        }
    }

    fn act(&mut self, leaf: Leaf, clock: Clock) -> Status {
        match leaf {
            Leaf::HasNoFoe => check(!self.ninja.is_roused),
            Leaf::IsDownToHalf => check(self.ninja.status.phase == 1 && self.health.points <= self.health.most / 2.0),
            Leaf::HasFullEnergy => check(self.ninja.status.energy >= 1.0),
            Leaf::QuarryIsInReach => check(self.quarry().is_some_and(|it| self.is_in_reach(it, BOSS.ninja.snap.from))),
            Leaf::TankIsOutOfReach => check(self.cannot_reach_the_tank()),
            Leaf::Rest => self.rest(),
            Leaf::BeginPhaseTwo => self.begin_phase_two(),
            Leaf::ChooseByDesire => self.choose_by_desire(),
            Leaf::WindUp => self.wind_up(),
            Leaf::Unleash => self.unleash(clock),
            Leaf::Recover => self.recover(clock),
            Leaf::Snap => self.snap(clock),
            Leaf::Stomp => self.stomp(clock),
            Leaf::Follow => self.follow(),
        }
    }

    fn rest(&mut self) -> Status {
        (self.ninja.status.threat, self.ninja.target) = (None, None);
        *self.state = if self.tank().is_some() { ThingState::DOZE } else { ThingState::IDLE };
        Success
    }

    fn tank(&self) -> Option<Foe<'a>> {
        self.foes.iter().find(|foe| foe.id.is_player()).copied()
    }

    fn mage(&self) -> Option<Foe<'a>> {
        let mages = self.foes.iter().filter(|foe| !foe.id.is_player());
        mages.min_by(|a, b| self.distance_to(a.at).total_cmp(&self.distance_to(b.at))).copied()
    }

    fn distance_to(&self, point: Vec3) -> f32 {
        self.place.at.xz().distance(point.xz())
    }

    fn mover(&self) -> Mover<'a> {
        let radius = BOSS.ninja.radius;
        Mover::new(self.physics, Shape { radius, height: radius * 2.0 }, self.place.at)
    }

    fn hit(&mut self, foe: Foe, name: Move, amount: f32) {
        let direction = (foe.at - self.place.at).with_y(0.0).normalize_or(level::heading(self.place.facing));
        let attack = match name {
            Move::Snap => Attack::SNAP,
            Move::Stomp => Attack::STOMP,
            Move::Charge => Attack::CHARGE,
            Move::Rumble => Attack::RUMBLE,
        };
        self.hits.0.push(Hit { target: foe.entity, source: Some(self.entity), attack, amount, direction });
    }
}
