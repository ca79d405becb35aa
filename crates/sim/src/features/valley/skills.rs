//! Four skills that grow with use.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Valley, chat::VALLEY_TEXT, journal::EntryKind, tuning::VALLEY};
use crate::player::Skill;

/// The practice that each has had.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Skills(BTreeMap<Skill, u32>);

impl Skills {
    pub fn practice(&self, skill: Skill) -> u32 {
        self.0.get(&skill).copied().unwrap_or(0)
    }

    /// From 0 to 5.
    pub fn level(&self, skill: Skill) -> usize {
        VALLEY.skills.levels.partition_point(|needed| *needed <= self.practice(skill))
    }

    pub fn has_perk(&self, skill: Skill) -> bool {
        self.level(skill) >= VALLEY.skills.perk_at
    }

    /// Metres within which the cat can tell how alert prey is.
    pub fn reads_prey_within(&self) -> f32 {
        VALLEY.skills.reads_prey_within[usize::from(self.has_perk(Skill::Hunting))]
    }

    /// Whether the map shows what can be picked.
    pub fn charts_herbs(&self) -> bool {
        self.has_perk(Skill::Foraging)
    }

    pub(super) fn factor(&self, skill: Skill) -> f32 {
        1.0 + self.level(skill) as f32 * VALLEY.skills.a_level
    }

    pub(super) fn add(&mut self, skill: Skill, practice: u32) {
        self.0.insert(skill, self.practice(skill).saturating_add(practice));
    }
}

impl Valley<'_, '_> {
    pub fn practise(&mut self, skill: Skill, practice: u32) {
        let before = self.life.skills.level(skill);
        self.life.skills.add(skill, practice);
        let words = &VALLEY_TEXT.skills[&skill];
        match self.life.skills.level(skill) {
            level if level == before => {}
            level if level == VALLEY.skills.perk_at => self.note(EntryKind::GotPerk, [&words.title, &words.perk]),
            level => self.note(EntryKind::Skilled, [&words.title, &level.to_string()]),
        }
    }
}
