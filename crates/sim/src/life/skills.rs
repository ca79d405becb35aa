//! Four skills that grow with use.

use std::collections::BTreeMap;

use level::Skill;
use serde::{Deserialize, Serialize};

use super::{Affairs, Happening, chat::WORDS};
use crate::tuning::LIFE;

/// The practice that each has had.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Skills(BTreeMap<Skill, u32>);

impl Skills {
    pub fn practice(&self, skill: Skill) -> u32 {
        self.0.get(&skill).copied().unwrap_or(0)
    }

    /// From 0 to 5.
    pub fn level(&self, skill: Skill) -> usize {
        LIFE.skills.levels.partition_point(|needed| *needed <= self.practice(skill))
    }

    pub fn has_knack(&self, skill: Skill) -> bool {
        self.level(skill) >= LIFE.skills.knack_at
    }

    /// Metres within which the cat can tell how alert prey is.
    pub fn reads_prey_within(&self) -> f32 {
        LIFE.skills.reads_prey_within[usize::from(self.has_knack(Skill::Hunting))]
    }

    /// Whether the map shows what can be picked.
    pub fn charts_herbs(&self) -> bool {
        self.has_knack(Skill::Foraging)
    }

    pub(super) fn factor(&self, skill: Skill) -> f32 {
        1.0 + self.level(skill) as f32 * LIFE.skills.a_level
    }

    pub(super) fn add(&mut self, skill: Skill, practice: u32) {
        self.0.insert(skill, self.practice(skill).saturating_add(practice));
    }
}

impl Affairs<'_, '_> {
    pub fn practise(&mut self, skill: Skill, practice: u32) {
        let before = self.life().skills.level(skill);
        self.life().skills.add(skill, practice);
        let words = &WORDS.skills[&skill];
        match self.life().skills.level(skill) {
            level if level == before => {}
            level if level == LIFE.skills.knack_at => self.note(Happening::Knack, [&words.title, &words.knack]),
            level => self.note(Happening::Skilled, [&words.title, &level.to_string()]),
        }
    }
}
