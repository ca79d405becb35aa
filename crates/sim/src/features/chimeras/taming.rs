//! The three steps to an Owlwolf's trust: watch it unseen, bring it prey, and purr it to sleep.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::grafts::Graft;
use serde::{Deserialize, Serialize};

use super::{Chimeras, owlwolf::WildOwlwolf, saddled, tuning::CHIMERAS};
use crate::{
    engine::{CurrentLevel, DT, Id, OrderedQuery, Physics, Place, ThingState, all_in},
    features::{
        mounts::Mount,
        valley::{EntryKind, TimeSkip, Valley},
    },
    mechanics::{InReach, Sky, Usable, Verb, is_night},
    player::{Care, Legs, Player, ProgressEvent, player_in},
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
pub struct TamingStatus {
    pub owlwolf: Id,
    pub trust: Trust,
    pub is_asleep: bool,
    /// Each from 0 to 1.
    pub suspicion: f32,
    pub watched: f32,
}

impl TamingStatus {
    pub(crate) fn of(world: &World) -> Option<Self> {
        let player = player_in(world).get::<Place>()?.at;
        let owlwolves = all_in::<(&WildOwlwolf, &Place, &ThingState, &Id), ()>(world);
        let (wild, _, state, id) =
            owlwolves.into_iter().find(|(_, place, ..)| place.at.distance(player) < CHIMERAS.owlwolf.leash * 2.0)?;
        let (trust, is_asleep) = (world.resource::<Chimeras>().trust, *state == ThingState::DOZE);
        Some(Self { owlwolf: id.clone(), trust, is_asleep, suspicion: wild.suspicion, watched: wild.watched })
    }
}

/// Takes the wild Owlwolf's trust a step further, and offers the use that the next step needs.
pub(crate) fn tame(
    mut commands: Commands,
    (physics, in_reach, sky): (Res<Physics>, Res<InReach>, Option<Res<Sky>>),
    cat: Single<(&Place, &Legs), With<Player>>,
    mut owlwolves: OrderedQuery<(Entity, &Id, &mut WildOwlwolf, &Place, &mut ThingState, Option<&Care>)>,
    mut chimeras: ResMut<Chimeras>,
    mut valley: Valley,
) {
    let ((cat, legs), tuning) = (*cat, &CHIMERAS.owlwolf);
    for (entity, id, mut wild, place, mut state, care) in &mut owlwolves {
        let (trust, mut offer) = (chimeras.trust, None);
        let catch = valley.life.a_catch().filter(|_| !matches!(*state, ThingState::WIND_UP | ThingState::SWOOP));
        match (trust, *state) {
            (Trust::Wild | Trust::Watched, ThingState::DOZE) => {
                let wait = sky.as_ref().zip(wild.hide.clone());
                offer = wait.as_ref().map(|_| Verb::AwaitNight);
                if let Some((sky, den)) = wait.filter(|_| in_reach.was_used(entity)) {
                    commands.insert_resource(TimeSkip {
                        until: sky.now.next(tuning.night_falls),
                        den,
                        is_asleep: true,
                    });
                }
            }
            (Trust::Wild, _) => {
                let is_watching = cat.at.distance(place.at) < tuning.watch_range
                    && physics.in_sight(legs.eyes(cat), place.at + Vec3::Y * CHIMERAS.chimera.stats.saddle, None);
                let is_noticed = wild.suspicion == 1.0
                    || matches!(*state, ThingState::STALK | ThingState::WIND_UP | ThingState::SWOOP);
                wild.watched =
                    if is_noticed { 0.0 } else { wild.watched + f32::from(is_watching) * DT / tuning.watch_seconds };
                if wild.watched >= 1.0 {
                    chimeras.trust = Trust::Watched;
                    valley.note(EntryKind::Watched, [&tuning.name]);
                }
            }
            (Trust::Watched, _) => {
                offer = catch.as_ref().map(|_| Verb::Offer);
                if catch.is_some_and(|catch| in_reach.was_used(entity) && valley.life.spend(&catch, 1)) {
                    wild.begin(ThingState::EAT, tuning.meal_seconds, (id, &mut state), &mut valley.events);
                    chimeras.trust = Trust::Fed;
                    valley.note(EntryKind::Fed, [&tuning.name]);
                }
            }
            (Trust::Fed, ThingState::DROWSE) if care.is_some_and(Care::is_given) => {
                commands.entity(entity).remove::<Care>();
                wild.begin(ThingState::YAWN, tuning.yawn_seconds, (id, &mut state), &mut valley.events);
            }
            (Trust::Fed, ThingState::DROWSE) => continue,
            _ if wild.left.is_running() => {}
            (Trust::Fed, ThingState::YAWN) => {
                wild.begin(ThingState::DOZE, tuning.sleep_seconds, (id, &mut state), &mut valley.events);
                chimeras.trust = Trust::Tame;
                valley.note(EntryKind::Tamed, [&tuning.name]);
                valley.progress.grant(&tuning.gives);
                chimeras.favourite = Some(id.to_string());
                valley.events.push(ProgressEvent::Took {
                    source: Id::player(),
                    target: id.clone(),
                    item: tuning.gives.clone(),
                });
            }
            (Trust::Fed, _) => {
                *state = ThingState::DROWSE;
                commands.entity(entity).insert(Care::purr(tuning.purr_seconds));
                continue;
            }
            (Trust::Tame, _) => {
                commands.entity(entity).remove::<(WildOwlwolf, Care)>().insert(saddled(Graft::OWLWOLF));
                continue;
            }
        }
        match offer {
            Some(verb) => commands.entity(entity).insert(Usable::from_afar(verb)),
            None => commands.entity(entity).remove::<Usable>(),
        };
    }
}

/// A tame Owlwolf that is left alone by day catches up on its sleep.
pub(crate) fn sleep_by_day(
    (level, sky): (Res<CurrentLevel>, Option<Res<Sky>>),
    cat: Single<&Place, With<Player>>,
    mut mounts: OrderedQuery<(&Mount, &Place, &mut ThingState)>,
) {
    const WAKES_WITHIN: f32 = 4.0;
    for (mount, place, mut state) in mounts.iter_mut().filter(|_| !is_night(sky.as_deref(), &level)) {
        if mount.graft == Some(Graft::OWLWOLF) && *state == ThingState::IDLE && place.at.distance(cat.at) > WAKES_WITHIN
        {
            *state = ThingState::DOZE;
        }
    }
}
