//! Hits, and what they do to anything with health. Buttons and loose props read the same hits for their own ends.

use bevy_ecs::prelude::*;
use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{
    Event, Id, Move, State,
    boss::Amigo,
    difficulty::InForce,
    effects::Effects,
    event::Events,
    fighting::{Blow, Fighter},
    physics::{Collider, Physics},
    things::Countdown,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DamageType {
    Blunt,
    Slash,
    Fire,
    Shock,
    Poison,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Attack {
    Swat,
    Laser,
    Shockwave,
    Bite,
    Cheese,
    Claws(Blow),
    /// It does no damage.
    Hiss,
    Snowball,
    Ninja(Move),
    Spell,
    Swoop,
    /// An effect's, by the name that traces give it.
    Lingering(&'static str, DamageType),
}

impl Attack {
    /// Whether it is a blow, which a block can take.
    pub fn is_a_blow(self) -> bool {
        matches!(
            self,
            Self::Bite | Self::Cheese | Self::Claws(_) | Self::Swoop | Self::Ninja(Move::Snap | Move::Charge)
        )
    }

    /// It comes up through the floor, and no dodge escapes it.
    fn is_a_quake(self) -> bool {
        matches!(self, Self::Ninja(Move::Stomp | Move::Rumble))
    }

    pub fn name_and_type(self) -> (&'static str, DamageType) {
        match self {
            Self::Swat => ("swat", DamageType::Slash),
            Self::Laser => ("laser", DamageType::Fire),
            Self::Shockwave => ("shockwave", DamageType::Shock),
            Self::Bite => ("bite", DamageType::Slash),
            Self::Cheese => ("cheese", DamageType::Blunt),
            Self::Claws(Blow::Swipe) => ("swipe", DamageType::Slash),
            Self::Claws(Blow::Spring) => ("spring", DamageType::Blunt),
            Self::Hiss => ("hiss", DamageType::Blunt),
            Self::Snowball => ("snowball", DamageType::Blunt),
            Self::Ninja(Move::Snap) => ("snap", DamageType::Slash),
            Self::Ninja(Move::Stomp) => ("stomp", DamageType::Blunt),
            Self::Ninja(Move::Charge) => ("charge", DamageType::Blunt),
            Self::Ninja(Move::Rumble) => ("rumble", DamageType::Blunt),
            Self::Spell => ("spell", DamageType::Shock),
            Self::Swoop => ("swoop", DamageType::Slash),
            Self::Lingering(name, damage_type) => (name, damage_type),
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Hit {
    pub target: Entity,
    pub source: Option<Entity>,
    pub attack: Attack,
    pub amount: f32,
    /// The level unit vector along which it pushes.
    pub direction: Vec3,
}

/// The hits of this tick.
#[derive(Resource, Default)]
pub(crate) struct Hits(pub Vec<Hit>);

#[derive(Component)]
pub(crate) struct Health {
    pub points: f32,
    pub most: f32,
    /// Damage is reported but not taken.
    pub invulnerable: bool,
    /// While it runs, hits miss.
    pub guard: Countdown,
}

impl Health {
    pub fn full(most: f32) -> Self {
        Self { points: most, most, invulnerable: false, guard: Countdown::default() }
    }

    pub fn heal(&mut self, amount: f32) {
        self.points = (self.points + amount).min(self.most).max(self.points);
    }
}

/// Creatures of one side never hurt each other.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Side {
    Player,
    Hostile,
    /// Cats of a colony that is not the player's, by a hash of its name.
    Colony(u64),
}

impl Side {
    pub fn of_colony(name: &str) -> Self {
        Self::Colony(crate::things::hash_of(name))
    }
}

#[derive(Component)]
pub(crate) struct Shockable;

/// Breaks, where another thing would die.
#[derive(Component)]
pub(crate) struct Breakable;

/// Gets up again where it fell.
#[derive(Component)]
pub(crate) struct Revives {
    seconds: f32,
    left: Countdown,
}

impl Revives {
    pub fn after(seconds: f32) -> Self {
        Self { seconds, left: Countdown(seconds) }
    }
}

/// Drops the hits that are dodged or shielded, so that nothing else answers them.
pub(crate) fn fend_off(mut hits: ResMut<Hits>, targets: Query<(&Id, &Health, &Effects)>, mut events: ResMut<Events>) {
    hits.0.retain(|hit| {
        let Ok((id, health, effects)) = targets.get(hit.target) else { return true };
        let shielded = effects.any(|condition| condition.shields);
        events.0.extend(shielded.then(|| Event::Blocked { target: id.clone() }));
        !shielded && (!health.guard.is_running() || hit.attack.is_a_quake())
    });
}

pub(crate) fn take_hits(
    hits: Res<Hits>,
    rules: Res<InForce>,
    mut targets: Query<&mut Health>,
    who: Query<(&Id, Option<&Side>)>,
    mut events: ResMut<Events>,
) {
    for hit in hits.0.iter().filter(|hit| hit.attack != Attack::Hiss) {
        let (Ok(mut health), Ok((target, side))) = (targets.get_mut(hit.target), who.get(hit.target)) else { continue };
        let (source, their_side) = hit.source.and_then(|source| who.get(source).ok()).unzip();
        if health.points <= 0.0 || (side.is_some() && side == their_side.flatten()) {
            continue;
        }
        let amount = hit.amount * rules.harm(side, their_side.flatten());
        let is_spared = rules.0.no_damage && target.is_player();
        if !health.invulnerable && !is_spared {
            health.points = (health.points - amount).max(0.0);
        }
        let (ability, damage_type) = hit.attack.name_and_type();
        let (target, source) = (target.clone(), source.cloned());
        events.push(Event::Damage { target, damage_type, amount, source, ability });
    }
}

pub(crate) fn finish_off(
    mut things: Query<
        (&Id, &Health, &mut State, Has<Breakable>, Option<&Collider>),
        (Changed<Health>, Without<Fighter>, Without<Amigo>),
    >,
    mut physics: ResMut<Physics>,
    mut events: ResMut<Events>,
) {
    for (id, health, mut state, breakable, collider) in &mut things {
        if health.points > 0.0 || state.is_gone() {
            continue;
        }
        if let (true, Some(collider)) = (breakable, collider) {
            *state = State::Broken;
            physics.set_solid(*collider, false);
            events.push(Event::Broke { target: id.clone() });
        } else {
            *state = State::Dead;
            events.push(Event::Died { target: id.clone() });
        }
    }
}

pub(crate) fn revive(mut things: Query<(&Id, &mut Revives, &mut Health, &mut State)>, mut events: ResMut<Events>) {
    for (id, mut revives, mut health, mut state) in &mut things {
        if *state == State::Dead && revives.left.tick() {
            *revives = Revives::after(revives.seconds);
            health.points = health.most;
            *state = State::Idle;
            events.push(Event::Respawned { target: id.clone() });
        }
    }
}

pub(crate) fn forget_hits(mut hits: ResMut<Hits>) {
    hits.0.clear();
}
