//! What comes by itself, at dawn. A happening lasts some days, and its scene begins when the player offers to help.

use bevy_ecs::prelude::*;
use level::{
    Level,
    stories::{Happening, STORIES},
};
use serde::{Deserialize, Serialize};

use super::Story;
use crate::{
    engine::{HitSphere, Id, OrderedQuery, Place, Spawner, ThingKind, ThingState},
    features::{
        talk::{Scene, SpawnedGroups, Talk, remove_group, spawn_group},
        valley::{Age, EntryKind, Kitten, Life, VALLEY, Valley},
    },
    mechanics::{InReach, Usable, Verb},
    player::Progress,
};

impl ThingKind {
    pub const HAPPENING: Self = Self::new("happening");
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct HappeningProgress {
    /// The day on which it last came.
    pub came_on: u64,
    pub is_under_way: bool,
    pub times_played: u32,
}

/// The spot at which a happening's scene is begun, and its part of a snapshot.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub struct Invitation(pub &'static str);

impl Life {
    pub fn happenings(&self) -> impl Iterator<Item = (&'static str, &'static Happening)> {
        let all = STORIES.happenings.iter().map(|(id, happening)| (id.as_str(), happening));
        all.filter(|(id, _)| self.stories.happenings.get(*id).is_some_and(|it| it.is_under_way))
    }

    /// A truce holds from when it is called, and afresh from when its scene is played.
    fn keep_any_truce(&mut self, happening: &Happening) {
        if happening.truce {
            self.stories.truce_until = self.now.day() + VALLEY.stories.happening_days;
        }
    }

    /// The index of one that is old enough for a scrape, and not too old.
    fn kitten_for_a_scrape(&self) -> Option<usize> {
        let is_young = |kitten: &Kitten| matches!(kitten.age(self.now), Age::Playful | Age::Apprentice);
        let young: Vec<_> = self.family.kittens.iter().enumerate().filter(|(_, it)| is_young(it)).collect();
        young.get(self.now.day() as usize % young.len().max(1)).map(|(index, _)| *index)
    }

    fn is_ready_for(&self, id: &str, happening: &Happening, progress: &Progress, level: &Level) -> bool {
        let today = self.now.day();
        let is_due = self.stories.happenings.get(id).is_none_or(|last| {
            let gap = if last.times_played == 0 {
                Some(VALLEY.stories.missed_comes_again_after)
            } else {
                happening.again_after
            };
            !last.is_under_way && gap.is_some_and(|days| today >= last.came_on.saturating_add(days))
        });
        is_due
            && today + 1 >= happening.from_day
            && self.now.season().is_among(&happening.seasons)
            && progress.meets(happening.needs.as_ref())
            && (!happening.kitten || self.kitten_for_a_scrape().is_some())
            && level.thing(&happening.group).is_some()
    }
}

/// Each dawn, old ones lapse and at most one comes. A kitten's scrape comes first, and then whatever is new.
pub(in crate::features::valley) fn choose_happening(talk: Res<Talk>, mut valley: Valley) {
    let (today, tuning) = (valley.life.now.day(), &VALLEY.stories);
    let has_a_kitten = valley.life.kitten_for_a_scrape().is_some();
    for (id, progress) in &mut valley.life.stories.happenings {
        let is_outgrown = STORIES.happenings.get(id).is_none_or(|it| it.kitten && !has_a_kitten);
        progress.is_under_way &=
            talk.is_on() || !is_outgrown && today < progress.came_on.saturating_add(tuning.happening_days);
    }
    let life = &*valley.life;
    let last = life.stories.happenings.values().map(|it| it.came_on).max();
    let is_rested = last.is_none_or(|day| today >= day.saturating_add(tuning.days_between_happenings));
    let ready = STORIES.happenings.iter().filter(|(id, it)| life.is_ready_for(id, it, &valley.progress, &valley.level));
    let rank = |(id, it): &(&String, &Happening)| {
        (!it.kitten, life.stories.happenings.get(*id).map(|it| it.came_on), it.from_day)
    };
    let Some((id, happening)) = ready.filter(|(_, it)| is_rested || it.kitten).min_by_key(rank) else { return };

    let progress = valley.life.stories.happenings.entry(id.clone()).or_default();
    (progress.came_on, progress.is_under_way) = (today, true);
    valley.life.keep_any_truce(happening);
    valley.announce(EntryKind::Happening, [&happening.title, &happening.news]);
}

/// Each second, brings the groups and the invitations into line with what is under way. A scene is left alone.
pub(in crate::features::valley) fn show_happenings(
    (life, level): (Res<Life>, Res<crate::engine::CurrentLevel>),
    (talk, groups): (Res<Talk>, Res<SpawnedGroups>),
    mut spawner: Spawner,
) {
    for (id, happening) in STORIES.happenings.iter().filter(|(id, _)| life.stories.happenings.contains_key(*id)) {
        let Some(group) = level.thing(&happening.group).filter(|_| !talk.is_on()) else { continue };
        let (is_under_way, spot) = (life.stories.happenings[id].is_under_way, invitation_id(id));
        match (is_under_way, groups.has(&happening.group)) {
            (true, false) => spawner.commands.queue(|world: &mut World| spawn_group(world, &happening.group)),
            (false, true) => spawner.commands.queue(|world: &mut World| remove_group(world, &happening.group)),
            _ => {}
        }
        if !is_under_way {
            spawner.remove(&spot);
        } else if spawner.get(spot.as_str()).is_none() {
            let parts = (Invitation(id), HitSphere::standing(1.2), Usable::from_afar(Verb::Help));
            spawner.add(spot, ThingKind::HAPPENING, Place::of(group), ThingState::RESTING).insert(parts);
        }
    }
}

fn invitation_id(happening: &str) -> Id {
    format!("happening#{happening}").as_str().into()
}

pub(in crate::features::valley) fn begin_happening(
    in_reach: Res<InReach>,
    invitations: OrderedQuery<(&Id, &Invitation)>,
    mut spawner: Spawner,
    mut valley: Valley,
) {
    let Some((spot, &Invitation(id))) = in_reach.used.and_then(|used| invitations.get(used.thing).ok()) else { return };
    let Some(happening) = STORIES.happenings.get(id) else { return };
    let mut scene = Scene::new(&happening.node, happening.group.as_str().into());
    if happening.kitten {
        // One that has grown up since dawn is not let off.
        let index = valley.life.kitten_for_a_scrape().unwrap_or_default();
        let Some(kitten) = valley.life.family.kittens.get(index) else { return };
        (scene.with, scene.temper) = (Kitten::id(index).as_str().into(), Some(kitten.temper()));
        (scene.roles, scene.blanks) = (vec![("kitten", scene.with.clone())], vec![("kitten", kitten.name.clone())]);
    }
    spawner.remove(spot);
    valley.stage(Story::Happening(id), scene);
}

impl Valley<'_, '_> {
    pub(super) fn finish_happening(&mut self, id: &'static str) {
        let (happening, stories) = (&STORIES.happenings[id], &mut self.life.stories);
        let progress = stories.happenings.entry(id.to_owned()).or_default();
        (progress.is_under_way, progress.times_played) = (false, progress.times_played.saturating_add(1));
        self.life.keep_any_truce(happening);
        self.note(EntryKind::Happened, [&happening.title, &happening.done]);
        self.pay(VALLEY.stories.acorns_for_a_scene.into());
    }
}
