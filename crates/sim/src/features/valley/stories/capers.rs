//! Each named cat's story of three scenes, which open with friendship, some days apart.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{
    Kind, Level, named_cats,
    stories::{STORIES, Scene},
};
use serde::{Deserialize, Serialize};

use super::Story;
use crate::{
    engine::CurrentLevel,
    features::{
        talk::{self, SpawnedGroups, Talk, spawn_group},
        valley::{EntryKind, Life, VALLEY, Valley, ValleyEvent},
    },
};

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CaperProgress {
    pub scenes_done: usize,
    /// The cat has asked for help with the next, and will be there when the player is.
    pub is_arranged: bool,
    /// The day of the last.
    played_on: Option<u64>,
}

impl Life {
    pub fn caper_of(&self, cat: &str) -> CaperProgress {
        self.stories.capers.get(cat).copied().unwrap_or_default()
    }

    pub fn has_ended_caper(&self, cat: &str) -> bool {
        STORIES.capers.get(cat).is_some_and(|caper| self.caper_of(cat).scenes_done >= caper.scenes.len())
    }

    /// The scene that a cat is ready to ask for, or has asked for.
    pub fn open_scene(&self, cat: &str, level: &Level) -> Option<&'static Scene> {
        let (progress, tuning) = (self.caper_of(cat), &VALLEY.stories);
        let scene =
            STORIES.capers.get(cat)?.scenes.get(progress.scenes_done).filter(|it| level.thing(&it.at).is_some())?;
        let is_rested = progress.played_on.is_none_or(|day| self.now.day() >= day + tuning.days_between_scenes);
        let wanted = tuning.scenes_open_at[progress.scenes_done.min(tuning.scenes_open_at.len() - 1)];
        (progress.is_arranged || is_rested && self.friendship(cat) >= wanted).then_some(scene)
    }

    pub fn arranged_scene(&self, cat: &str, level: &Level) -> Option<&'static Scene> {
        self.caper_of(cat).is_arranged.then(|| self.open_scene(cat, level))?
    }

    /// Where a cat is to be found by a player who is at a point.
    pub(in crate::features::valley) fn stage_of(&self, cat: &str, level: &Level, player: Vec3) -> Option<Vec3> {
        let at = level.thing(&self.arranged_scene(cat, level)?.at)?.at;
        (at.distance(player) < VALLEY.stories.waits_within).then_some(at)
    }
}

/// Each second, puts up the place of each scene that has been arranged, so that the player does not come to bare grass.
pub(in crate::features::valley) fn set_stages(
    mut commands: Commands,
    (life, level): (Res<Life>, Res<CurrentLevel>),
    (talk, groups): (Res<Talk>, Res<SpawnedGroups>),
) {
    let arranged = life.stories.capers.keys().filter_map(|cat| life.arranged_scene(cat, &level));
    let is_a_group = |id: &str| level.thing(id).is_some_and(|place| matches!(place.kind, Kind::Group(_)));
    for scene in arranged.filter(|scene| !talk.is_on() && is_a_group(&scene.at) && !groups.has(&scene.at)) {
        commands.queue(|world: &mut World| spawn_group(world, &scene.at));
    }
}

impl Valley<'_, '_> {
    pub(in crate::features::valley) fn arrange_caper(&mut self, cat: &str) {
        self.life.stories.capers.entry(cat.to_owned()).or_default().is_arranged = true;
        self.life.tracked = Some(cat.to_owned());
    }

    pub(in crate::features::valley) fn begin_caper_scene(&mut self, cat: &'static str, scene: &Scene) {
        self.stage(Story::Caper(cat), talk::Scene::new(&scene.node, cat.into()));
    }

    pub(super) fn finish_caper_scene(&mut self, cat: &'static str) {
        let (caper, done, today) = (&STORIES.capers[cat], self.life.caper_of(cat).scenes_done, self.life.now.day());
        let progress = CaperProgress { scenes_done: done + 1, is_arranged: false, played_on: Some(today) };
        self.life.stories.capers.insert(cat.to_owned(), progress);
        let (scene, is_the_last) = (&caper.scenes[done], done + 1 == caper.scenes.len());
        let (what, title) =
            if is_the_last { (EntryKind::EndedCaper, &caper.title) } else { (EntryKind::PlayedScene, &scene.title) };
        self.note(what, [&named_cats::all()[cat].name, title, &scene.done]);
        self.change_friendship(cat, VALLEY.stories.for_a_scene);
        self.pay(VALLEY.stories.acorns_for_a_scene.into());
        self.events.extend(is_the_last.then(|| ValleyEvent::CaperDone { cat: cat.into() }));
    }
}
