//! The fight as a whole: how it stands, how it is won, and how a lost one begins again.

use bevy_ecs::prelude::*;
use level::{Thing, kinds::Lesson};

use super::{
    amigo::Amigo,
    ninja::{Move, Ninja},
    pillars::Pillar,
};
use crate::{
    engine::{Collider, Events, Id, OrderedQuery, Physics, Place, ThingState, all_in},
    features::{machines::ArenaLock, zones::CurrentHint},
    mechanics::{Health, HealthEvent, Usable},
    player::{Care, Player, Progress, ProgressEvent, RespawnPoints, Stamina},
};

/// Who is in the fight that is on.
#[derive(Debug, Clone, PartialEq)]
pub struct BossFight {
    pub ninja: Id,
    pub amigo: Option<Id>,
    /// How far through his spell Amigo is, from 0 to 1.
    pub chanted: Option<f32>,
}

impl BossFight {
    pub(crate) fn of(world: &World) -> Option<Self> {
        let ninjas = all_in::<(&Id, &Ninja, &ThingState), ()>(world);
        let (ninja, ..) = ninjas.into_iter().find(|(_, it, state)| it.is_roused || **state == ThingState::IDLE)?;
        let amigo = all_in::<(&Id, &Amigo, &ThingState), ()>(world).into_iter().next();
        let chanted = amigo.filter(|(.., state)| **state == ThingState::CAST).map(|(_, amigo, _)| amigo.chanted);
        Some(Self { ninja: ninja.clone(), amigo: amigo.map(|(id, ..)| id.clone()), chanted })
    }
}

/// Where a fighter begins, and with how many points.
#[derive(Component)]
pub(crate) struct StartingPoint {
    place: Place,
    points: f32,
}

impl StartingPoint {
    pub fn of(thing: &Thing, most_health: f32) -> (Self, Health) {
        let health = Health::of(thing, most_health);
        (Self { place: Place::of(thing), points: health.points }, health)
    }
}

/// Unless the fight has been won, it begins again whenever the tank does.
pub(crate) fn is_lost(
    player: Single<&RespawnPoints, With<Player>>,
    ninjas: OrderedQuery<&ThingState, With<Ninja>>,
) -> bool {
    player.restarted && ninjas.iter().any(|state| *state != ThingState::DEAD)
}

/// Puts the fighters and the pillars as they were at first.
pub(crate) fn reset_fighters(
    mut commands: Commands,
    mut fighters: OrderedQuery<(Entity, &StartingPoint, &ThingState, &mut Place, &mut Health, Has<Ninja>)>,
    mut pillars: OrderedQuery<(&Collider, &mut ThingState), (With<Pillar>, Without<StartingPoint>)>,
    mut stamina: Single<&mut Stamina, With<Player>>,
    mut physics: ResMut<Physics>,
) {
    for (entity, start, state, mut place, mut health, is_ninja) in &mut fighters {
        *place = Place { at: physics.ground_below(start.place.at), ..start.place };
        health.points = if *state == ThingState::DEAD { 0.0 } else { start.points };
        match (is_ninja, *state) {
            (_, ThingState::DEAD) => continue,
            (true, _) => commands.entity(entity).insert(Ninja::parts()),
            (false, _) => commands.entity(entity).insert(Amigo::parts()).remove::<(Care, Usable)>(),
        };
    }
    for (collider, mut state) in pillars.iter_mut().filter(|(_, state)| **state == ThingState::BROKEN) {
        *state = ThingState::WHOLE;
        physics.set_solid(*collider, true);
    }
    **stamina = Stamina::default();
}

pub(super) fn lock_arena(ninjas: OrderedQuery<&Ninja>, mut lock: ResMut<ArenaLock>) {
    lock.0 = ninjas.iter().any(|ninja| ninja.is_roused);
}

pub(crate) fn declare_victory(
    mut ninjas: OrderedQuery<(&Id, &mut Ninja)>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<Events>,
) {
    for (id, mut ninja) in &mut ninjas {
        // A spell that is in the air as the tank faints still wins.
        if !events.of().any(|event| matches!(event, HealthEvent::Died { target } if target == id)) {
            continue;
        }
        (ninja.is_roused, ninja.target, ninja.status.threat) = (false, None, None);
        progress.won = true;
        events.push(ProgressEvent::Won);
    }
}

/// Each move is taught at the moment that calls for it.
pub(crate) fn hint_at_moves(progress: Res<Progress>, ninjas: OrderedQuery<&Ninja>, mut hint: ResMut<CurrentHint>) {
    let called_for = ninjas.iter().filter(|ninja| ninja.is_roused).filter_map(|ninja| match ninja.casting() {
        Some(Move::Charge) => Some(Lesson::Block),
        casting => (casting.is_some() || ninja.grudge.is_running()).then_some(Lesson::Hiss),
    });
    let lesson = called_for.into_iter().find(|lesson| !progress.learned.contains(lesson));
    hint.0 = lesson.or(hint.0);
}
