//! The fight as a whole: how it stands, how it is won, and how a lost one begins again.

use bevy_ecs::prelude::*;
use level::{Thing, kinds::Lesson};

use super::{Amigo, Move, Ninja, Pillar, Thought, amigo, mind::Mind, ninja};
use crate::{
    Event, Id, Progress, Sim, State,
    event::Events,
    health::Health,
    interaction::Usable,
    physics::{Collider, Physics},
    player::{Care, Refuges, Stamina},
    things::{Place, Roster},
    zones::Whereabouts,
};

/// Who is in the fight that is on.
#[derive(Debug, Clone, PartialEq)]
pub struct Bout {
    pub ninja: Id,
    pub amigo: Option<Id>,
    /// How far through his spell Amigo is, from 0 to 1.
    pub chanted: Option<f32>,
}

impl Bout {
    pub(crate) fn of(world: &World) -> Option<Self> {
        let mut ninjas = world.try_query::<(&Id, &Ninja, &State)>()?;
        let (ninja, ..) = ninjas.iter(world).find(|(_, it, state)| it.is_roused || **state == State::Idle)?;
        let mut mages = world.try_query::<(&Id, &Amigo, &State)>();
        let amigo = mages.as_mut().and_then(|mages| mages.iter(world).next());
        let chanted = amigo.filter(|(.., state)| **state == State::Cast).map(|(_, amigo, _)| amigo.chanted);
        Some(Self { ninja: ninja.clone(), amigo: amigo.map(|(id, ..)| id.clone()), chanted })
    }
}

impl Sim {
    /// The behaviour tree of a Ninja or an Amigo, with what each leaf answered in the last tick.
    pub fn thoughts(&self, id: &str) -> Vec<Thought> {
        let Some(thinker) = self.world.resource::<Roster>().0.get(id).map(|it| self.world.entity(*it)) else {
            return Vec::new();
        };
        let ninja = thinker.get::<Mind<ninja::Leaf>>().map(Mind::thoughts);
        ninja.or(thinker.get::<Mind<amigo::Leaf>>().map(Mind::thoughts)).unwrap_or_default()
    }
}

/// Where a fighter begins, and with how many points.
#[derive(Component)]
pub(crate) struct Corner {
    place: Place,
    points: f32,
}

impl Corner {
    pub fn of(thing: &Thing, health: Health) -> (Self, Health) {
        (Self { place: Place::of(thing), points: health.points }, health)
    }
}

/// Unless the fight has been won, it begins again whenever the tank does.
pub(crate) fn begin_again(player: Single<&Refuges>, ninjas: Query<&State, With<Ninja>>) -> bool {
    player.restarted && ninjas.iter().any(|state| *state != State::Dead)
}

pub(crate) fn take_corners(
    mut commands: Commands,
    mut fighters: Query<(Entity, &Corner, &State, &mut Place, &mut Health, Has<Ninja>)>,
    mut pillars: Query<(&Collider, &mut State), (With<Pillar>, Without<Corner>)>,
    mut stamina: Single<&mut Stamina>,
    mut physics: ResMut<Physics>,
) {
    for (entity, corner, state, mut place, mut health, is_ninja) in &mut fighters {
        *place = Place { at: physics.ground_below(corner.place.at), ..corner.place };
        health.points = if *state == State::Dead { 0.0 } else { corner.points };
        match (is_ninja, state) {
            (_, State::Dead) => continue,
            (true, _) => commands.entity(entity).insert(Ninja::parts()),
            (false, _) => commands.entity(entity).insert(Amigo::parts()).remove::<(Care, Usable)>(),
        };
    }
    for (collider, mut state) in pillars.iter_mut().filter(|(_, state)| **state == State::Broken) {
        *state = State::Whole;
        physics.set_solid(*collider, true);
    }
    **stamina = Stamina::default();
}

pub(crate) fn declare_victory(
    mut ninjas: Query<(&Id, &mut Ninja)>,
    mut progress: ResMut<Progress>,
    mut events: ResMut<Events>,
) {
    for (id, mut ninja) in &mut ninjas {
        // A spell that is in the air as the tank faints still wins.
        if !events.0.iter().any(|event| matches!(event, Event::Died { target } if target == id)) {
            continue;
        }
        (ninja.is_roused, ninja.target, ninja.resolve.threat) = (false, None, None);
        progress.won = true;
        events.push(Event::Won);
    }
}

/// Each move is taught at the moment that calls for it.
pub(crate) fn coach(progress: Res<Progress>, ninjas: Query<&Ninja>, mut whereabouts: ResMut<Whereabouts>) {
    let called_for = ninjas.iter().filter(|ninja| ninja.is_roused).filter_map(|ninja| match ninja.casting() {
        Some(Move::Charge) => Some(Lesson::Block),
        casting => (casting.is_some() || ninja.grudge.is_running()).then_some(Lesson::Hiss),
    });
    let lesson = called_for.into_iter().find(|lesson| !progress.learned.contains(lesson));
    whereabouts.lesson = lesson.or(whereabouts.lesson);
}
