//! The three steps to an Owlwolf's trust: watch it unseen, bring it prey, and purr it to sleep.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::grafts::Graft;
use serde::{Deserialize, Serialize};

use super::{Wild, saddled};
use crate::{
    DT, Event, Happening, Id, Progress, Sky, State, Verb,
    game::Stage,
    interaction::{InReach, Usable},
    life::{Affairs, Skip, is_night},
    mounts::Mount,
    physics::Physics,
    player::{Care, Legs},
    things::Place,
    tuning::TUNING,
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Trust {
    #[default]
    Wild,
    Watched,
    Fed,
    Tame,
}

/// How the taming goes, while the player is near enough to care.
#[derive(Debug, Clone, PartialEq)]
pub struct Courtship {
    pub owlwolf: Id,
    pub trust: Trust,
    pub is_asleep: bool,
    /// Each from 0 to 1.
    pub suspicion: f32,
    pub watched: f32,
}

impl Courtship {
    pub(crate) fn of(world: &World, player: Vec3) -> Option<Self> {
        let mut owlwolves = world.try_query::<(&Wild, &Place, &State, &Id)>()?;
        let (wild, _, state, id) =
            owlwolves.iter(world).find(|(_, place, ..)| place.at.distance(player) < TUNING.owlwolf.leash * 2.0)?;
        let (trust, is_asleep) = (world.resource::<Progress>().chimeras.trust, *state == State::Doze);
        Some(Self { owlwolf: id.clone(), trust, is_asleep, suspicion: wild.suspicion, watched: wild.watched })
    }
}

pub(crate) fn court(
    mut commands: Commands,
    (physics, in_reach, sky): (Res<Physics>, Res<InReach>, Option<Res<Sky>>),
    cat: Single<(&Place, &Legs)>,
    mut owlwolves: Query<(Entity, &Id, &mut Wild, &Place, &mut State, Option<&Care>)>,
    mut affairs: Affairs,
) {
    let ((cat, legs), tuning) = (*cat, &TUNING.owlwolf);
    for (entity, id, mut wild, place, mut state, care) in &mut owlwolves {
        let (trust, mut offer) = (affairs.progress.chimeras.trust, None);
        let catch = affairs.progress.life.a_catch().filter(|_| !matches!(*state, State::WindUp | State::Swoop));
        match (trust, *state) {
            (Trust::Wild | Trust::Watched, State::Doze) => {
                let wait = sky.as_ref().zip(wild.hide.clone());
                offer = wait.as_ref().map(|_| Verb::AwaitNight);
                if let Some((sky, den)) = wait.filter(|_| in_reach.was_used(entity)) {
                    commands.insert_resource(Skip { until: sky.now.next(tuning.night_falls), den, is_asleep: true });
                }
            }
            (Trust::Wild, _) => {
                let is_watching = cat.at.distance(place.at) < tuning.watch_range
                    && physics.in_sight(legs.eyes(cat), place.at + Vec3::Y * TUNING.chimera.steed.saddle, None);
                let is_noticed = wild.suspicion == 1.0 || matches!(*state, State::Stalk | State::WindUp | State::Swoop);
                wild.watched =
                    if is_noticed { 0.0 } else { wild.watched + f32::from(is_watching) * DT / tuning.watch_seconds };
                if wild.watched >= 1.0 {
                    affairs.win_trust(Trust::Watched, Happening::Watched);
                }
            }
            (Trust::Watched, _) => {
                offer = catch.as_ref().map(|_| Verb::Offer);
                if catch.is_some_and(|catch| in_reach.was_used(entity) && affairs.life().spend(&catch, 1)) {
                    wild.begin(State::Eat, tuning.meal_seconds, (id, &mut state), &mut affairs.events);
                    affairs.win_trust(Trust::Fed, Happening::Fed);
                }
            }
            (Trust::Fed, State::Drowse) if care.is_some_and(Care::is_given) => {
                commands.entity(entity).remove::<Care>();
                wild.begin(State::Yawn, tuning.yawn_seconds, (id, &mut state), &mut affairs.events);
            }
            (Trust::Fed, State::Drowse) => continue,
            _ if wild.left.is_running() => {}
            (Trust::Fed, State::Yawn) => {
                wild.begin(State::Doze, tuning.sleep_seconds, (id, &mut state), &mut affairs.events);
                affairs.win_trust(Trust::Tame, Happening::Tamed);
                affairs.progress.items.insert(tuning.gives.clone());
                affairs.progress.chimeras.favourite = Some(id.to_string());
                affairs.events.push(Event::Took { target: id.clone(), item: tuning.gives.clone() });
            }
            (Trust::Fed, _) => {
                *state = State::Drowse;
                commands.entity(entity).insert(Care::purr(tuning.purr_seconds));
                continue;
            }
            (Trust::Tame, _) => {
                commands.entity(entity).remove::<(Wild, Care)>().insert(saddled(Graft::OWLWOLF));
                continue;
            }
        }
        match offer {
            Some(verb) => commands.entity(entity).insert(Usable::from_afar(verb)),
            None => commands.entity(entity).remove::<Usable>(),
        };
    }
}

impl Affairs<'_, '_> {
    fn win_trust(&mut self, trust: Trust, what: Happening) {
        self.progress.chimeras.trust = trust;
        self.note(what, [&TUNING.owlwolf.name]);
    }
}

/// A tame Owlwolf that is left alone by day catches up on its sleep.
pub(crate) fn lie_in(
    (stage, sky): (Res<Stage>, Option<Res<Sky>>),
    cat: Single<&Place, With<Legs>>,
    mut mounts: Query<(&Mount, &Place, &mut State)>,
) {
    const WAKES_WITHIN: f32 = 4.0;
    for (mount, place, mut state) in mounts.iter_mut().filter(|_| !is_night(sky.as_deref(), &stage)) {
        if mount.graft == Some(Graft::OWLWOLF) && *state == State::Idle && place.at.distance(cat.at) > WAKES_WITHIN {
            *state = State::Doze;
        }
    }
}
