//! Cat fights. Each fighter picks a target, keeps its place in a ring round it, and attacks when its turn comes.

mod blows;
mod moves;
mod targets;
mod tuning;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{kinds, named_cats::Temper};
pub use tuning::FIGHTING;
use tuning::TemperTuning;

use crate::{
    engine::{Countdown, Id, OrderedQuery, Phase, Registry, Snapshot, ThingState, declare_events, declare_states},
    mechanics::{Attack, DamageType, Health, NeverDies},
    player::Player,
};

declare_states! {
    APPROACH = "approach".busy(),
    FEINT = "feint".busy(),
    HISS = "hiss".busy(),
    /// Yowling for help.
    CALL = "call".busy(),
    /// Beaten, and on the way home.
    LIMP = "limp".busy(),
}

declare_events! {
    pub enum FightEvent {
        WindUp { source: Id },
        Strike { source: Id },
        Feint { source: Id, to: Vec3 },
        Hiss { source: Id },
        CallForHelp { source: Id },
        /// A cat turned a swat aside.
        Parried { target: Id },
        Beaten { target: Id },
    }
}

impl Attack {
    const HISS: Self = Self { is_harmless: true, ..Self::new("hiss", DamageType::Blunt) };
    const SWIPE: Self = Self::new("swipe", DamageType::Slash).blockable();
    const SPRING: Self = Self::new("spring", DamageType::Blunt).blockable();
}

pub(super) fn register(game: &mut Registry) {
    game.states(STATES)
        .events(EVENTS)
        .kind(|builder, _: &kinds::Player| _ = builder.insert(Combatant::default()))
        .systems(Phase::PawsAndVoice, blows::hiss_back)
        .systems(Phase::CreaturesThink, (targets::choose_targets, moves::fight))
        .systems(Phase::Parries, blows::parry)
        .systems(Phase::Reactions, blows::react_to_hits)
        .describe(|fighter: &Fighter, thing, world| {
            thing.target = fighter.target.and_then(|target| world.get(target).cloned());
            thing.add(FighterStatus { telegraph: fighter.telegraph() });
        });
}

/// The part of a snapshot that says that a thing is a cat who fights.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct FighterStatus {
    pub telegraph: Option<Telegraph>,
}

impl Snapshot {
    /// Whether any cat is after the player, who then cannot travel.
    pub fn is_in_danger(&self) -> bool {
        self.things_with::<FighterStatus>().any(|(cat, _)| cat.target.as_ref().is_some_and(Id::is_player))
    }
}

/// Fighters of other sides may pick it as their target.
#[derive(Component, Default)]
pub(crate) struct Combatant {
    /// While it runs, nobody begins an attack on it, so that attacks come one at a time and each can be read.
    breather: Countdown,
}

/// While it has a target or is beaten, it takes its walker over from whatever else would steer it.
#[derive(Component)]
#[require(NeverDies)]
pub(crate) struct Fighter {
    pub target: Option<Entity>,
    /// Where it limps to.
    pub home: Vec3,
    temper: &'static TemperTuning,
    plan: Plan,
    /// Its place in the ring, from its target.
    station: Vec3,
    /// How many stand in that ring.
    company: usize,
    /// Whoever last hurt it or a friend, and for how long it minds that at any distance.
    grudge: Option<(Entity, Countdown)>,
    /// Until its next attack, its next feint, and its next hiss or call. The last two are drawn as a fight begins.
    rest: Countdown,
    feint_in: Option<Countdown>,
    whim_in: Option<Countdown>,
    /// While it runs, a hit does not interrupt it, and it parries swats unless it is off balance.
    poise: Countdown,
    /// While it runs, it parries them even so.
    guard: Countdown,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Plan {
    Circle,
    /// Runs in for a swipe, or gives up.
    Close(Countdown),
    WindUp(Blow, Countdown),
    /// With whether it has already landed.
    Strike(Blow, Countdown, bool),
    Recover(Countdown),
    Feint(Vec3, Countdown),
    Hiss(Countdown),
    Call(Countdown),
    Flinch(Countdown),
    /// Goes home, and rests there for this long.
    Limp(Countdown),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Blow {
    Swipe,
    Spring,
}

/// What gives an attack away.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Telegraph {
    pub blow: Blow,
    /// From 0 as the wind-up begins to 1 once it strikes.
    pub wound: f32,
    /// The metres ahead that it will hurt.
    pub reach: f32,
}

/// Whether any cat is after the player.
#[derive(bevy_ecs::system::SystemParam)]
pub(crate) struct Danger<'w, 's> {
    fighters: OrderedQuery<'w, 's, &'static Fighter>,
    player: OrderedQuery<'w, 's, (), With<Player>>,
}

impl Danger<'_, '_> {
    pub fn is_present(&self) -> bool {
        self.fighters.iter().filter_map(|fighter| fighter.target).any(|target| self.player.contains(target))
    }
}

impl Fighter {
    pub fn new(home: Vec3, temper: Temper) -> Self {
        Self {
            target: None,
            home,
            temper: &FIGHTING.tempers[&temper],
            plan: Plan::Circle,
            station: Vec3::ZERO,
            company: 0,
            grudge: None,
            rest: Countdown::default(),
            feint_in: None,
            whim_in: None,
            poise: Countdown::default(),
            guard: Countdown::default(),
        }
    }

    pub fn is_beaten(&self) -> bool {
        matches!(self.plan, Plan::Limp(_))
    }

    pub fn is_busy(&self) -> bool {
        self.target.is_some() || self.plan != Plan::Circle
    }

    pub fn telegraph(&self) -> Option<Telegraph> {
        let (blow, wound) = match self.plan {
            Plan::WindUp(blow, left) => (blow, 1.0 - left.0 / FIGHTING.blow(blow).wind_up),
            Plan::Strike(blow, ..) => (blow, 1.0),
            _ => return None,
        };
        let tuning = FIGHTING.blow(blow);
        Some(Telegraph { blow, wound, reach: tuning.reach + tuning.speed * tuning.seconds })
    }

    /// Forgets the fight, and its wounds.
    pub fn stand_down(&mut self, health: &mut Health) {
        (self.plan, self.target, self.grudge, health.points) = (Plan::Circle, None, None, health.most);
    }

    /// Has it pick `enemy` from any distance, for a while.
    pub fn resent(&mut self, enemy: Entity) {
        self.grudge = Some((enemy, Countdown(FIGHTING.grudge_seconds)));
    }

    fn state(&self) -> ThingState {
        match self.plan {
            Plan::Circle | Plan::Close(_) => ThingState::APPROACH,
            Plan::WindUp(..) | Plan::Strike(..) | Plan::Recover(_) => ThingState::ATTACK,
            Plan::Feint(..) => ThingState::FEINT,
            Plan::Hiss(_) => ThingState::HISS,
            Plan::Call(_) => ThingState::CALL,
            Plan::Flinch(_) => ThingState::STUNNED,
            Plan::Limp(_) => ThingState::LIMP,
        }
    }
}
