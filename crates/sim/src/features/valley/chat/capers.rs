//! A cat asks for help with its caper, and at the scene's place, begins it.

use level::{named_cats, stories::Scene};

use super::{ChatTurn, words::VALLEY_TEXT};
use crate::features::valley::tuning::VALLEY;

impl ChatTurn<'_, '_, '_> {
    pub(super) fn open_scene(&self, cat: &str) -> Option<&'static Scene> {
        self.valley.life.open_scene(cat, &self.valley.level)
    }

    fn is_at(&self, cat: &str, scene: &Scene) -> bool {
        let is_near = |at: glam::Vec3| at.distance(self.talk.at) < VALLEY.stories.begins_within;
        self.valley.life.caper_of(cat).is_arranged
            && self.valley.level.thing(&scene.at).is_some_and(|it| is_near(it.at))
    }

    pub(super) fn caper_label(&self, cat: &str) -> String {
        let Some(scene) = self.open_scene(cat) else { return String::new() };
        let key = if self.is_at(cat, scene) { "begin_caper" } else { "caper" };
        level::fill_in_order(&VALLEY_TEXT.answers[key], &[&scene.title])
    }

    /// A cat that is waiting at its scene has no small talk.
    pub(super) fn greet_at_scene(&mut self, cat: &str) {
        if let Some(scene) = self.open_scene(cat).filter(|scene| self.is_at(cat, scene)) {
            self.narrate("ready", &[&named_cats::all()[cat].name, &scene.title]);
        }
    }

    pub(super) fn join_caper(&mut self, cat: &'static str) {
        let (Some(scene), name) = (self.open_scene(cat), &named_cats::all()[cat].name) else { return };
        self.talk.is_ending = true;
        match (self.is_at(cat, scene), scene.night.filter(|night| *night != self.valley.life.now.is_night())) {
            (true, None) => self.valley.begin_caper_scene(cat, scene),
            (true, Some(night)) => self.narrate(if night { "after_dark" } else { "by_day" }, &[name]),
            (false, _) => {
                self.valley.arrange_caper(cat);
                self.say(cat, &scene.invite);
                let place = self.valley.level.title_or_id(&scene.at).to_owned();
                self.narrate("meet_there", &[name, &place]);
            }
        }
    }
}
