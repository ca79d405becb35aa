//! Hits, and what they do to anything with health. Buttons and loose props read the same hits for their own ends.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::Thing;
use serde::{Deserialize, Serialize};

use super::{difficulty::CurrentRules, effects::Effects};
use crate::engine::{
    Collider, Countdown, Events, Id, OrderedQuery, Phase, Physics, Registry, ThingState, declare_events, hash_of,
};

declare_events! {
    pub enum HealthEvent {
        Damage {
            target: Id,
            #[serde(rename = "type")]
            damage_type: DamageType,
            amount: f32,
            #[serde(skip_serializing_if = "Option::is_none")]
            source: Option<Id>,
            ability: &'static str,
        },
        /// A shield took a hit.
        Blocked { target: Id },
        Died { target: Id },
        Broke { target: Id },
        Respawned { target: Id },
    }
}

pub(super) fn register(game: &mut Registry) {
    game.events(EVENTS)
        .resource::<Hits>()
        .systems(Phase::Defences, drop_dodged_hits)
        .systems(Phase::Damage, take_hits)
        .systems(Phase::Deaths, (kill_or_break, revive))
        .systems(Phase::Clock, forget_hits)
        .describe(|health: &Health, thing, _| {
            (thing.health, thing.health_share) = (Some(health.points), Some((health.points / health.most).min(1.0)));
        })
        .describe(|side: &Side, thing, _| thing.is_friendly = *side == Side::Player);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DamageType {
    Blunt,
    Slash,
    Fire,
    Shock,
    Poison,
}

/// A way of hitting. Each feature adds constants for its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Attack {
    /// As traces spell it.
    pub name: &'static str,
    pub damage_type: DamageType,
    pub is_blockable: bool,
    /// Whether no dodge escapes it.
    pub is_unavoidable: bool,
    /// Whether it is only noticed, and not even reported as damage.
    pub is_harmless: bool,
    /// Whether it moves a heavy prop.
    pub has_weight: bool,
}

impl Attack {
    pub const fn new(name: &'static str, damage_type: DamageType) -> Self {
        Self { name, damage_type, is_blockable: false, is_unavoidable: false, is_harmless: false, has_weight: false }
    }

    pub const fn blockable(self) -> Self {
        Self { is_blockable: true, ..self }
    }

    pub const fn unavoidable(self) -> Self {
        Self { is_unavoidable: true, ..self }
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

    /// With the `health` and `invulnerable` that the level gives the thing, if any.
    pub fn of(thing: &Thing, most: f32) -> Self {
        Self { points: thing.health.unwrap_or(most), invulnerable: thing.invulnerable, ..Self::full(most) }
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
        Self::Colony(hash_of(name))
    }
}

#[derive(Component)]
pub(crate) struct Shockable;

/// Breaks, where another thing would die.
#[derive(Component)]
pub(crate) struct Breakable;

/// Does not die when its health runs out. Its own feature says what happens instead.
#[derive(Component, Default)]
pub(crate) struct NeverDies;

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
pub(crate) fn drop_dodged_hits(
    mut hits: ResMut<Hits>,
    targets: OrderedQuery<(&Id, &Health, &Effects)>,
    mut events: ResMut<Events>,
) {
    hits.0.retain(|hit| {
        let Ok((id, health, effects)) = targets.get(hit.target) else { return true };
        let shielded = effects.any(|condition| condition.shields);
        events.extend(shielded.then(|| HealthEvent::Blocked { target: id.clone() }));
        !shielded && (!health.guard.is_running() || hit.attack.is_unavoidable)
    });
}

/// Takes each hit's damage off its target's health.
pub(crate) fn take_hits(
    hits: Res<Hits>,
    rules: Res<CurrentRules>,
    mut targets: OrderedQuery<&mut Health>,
    who: OrderedQuery<(&Id, Option<&Side>)>,
    mut events: ResMut<Events>,
) {
    for hit in hits.0.iter().filter(|hit| !hit.attack.is_harmless) {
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
        let Attack { name: ability, damage_type, .. } = hit.attack;
        let (target, source) = (target.clone(), source.cloned());
        events.push(HealthEvent::Damage { target, damage_type, amount, source, ability });
    }
}

pub(crate) fn kill_or_break(
    mut things: OrderedQuery<
        (&Id, &Health, &mut ThingState, Has<Breakable>, Option<&Collider>),
        (Changed<Health>, Without<NeverDies>),
    >,
    mut physics: ResMut<Physics>,
    mut events: ResMut<Events>,
) {
    for (id, health, mut state, breakable, collider) in &mut things {
        if health.points > 0.0 || state.is_gone() {
            continue;
        }
        if let (true, Some(collider)) = (breakable, collider) {
            *state = ThingState::BROKEN;
            physics.set_solid(*collider, false);
            events.push(HealthEvent::Broke { target: id.clone() });
        } else {
            *state = ThingState::DEAD;
            events.push(HealthEvent::Died { target: id.clone() });
        }
    }
}

pub(crate) fn revive(
    mut things: OrderedQuery<(&Id, &mut Revives, &mut Health, &mut ThingState)>,
    mut events: ResMut<Events>,
) {
    for (id, mut revives, mut health, mut state) in &mut things {
        if *state == ThingState::DEAD && revives.left.tick() {
            *revives = Revives::after(revives.seconds);
            health.points = health.most;
            *state = ThingState::IDLE;
            events.push(HealthEvent::Respawned { target: id.clone() });
        }
    }
}

pub(crate) fn forget_hits(mut hits: ResMut<Hits>) {
    hits.0.clear();
}
