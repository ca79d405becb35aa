//! Four skills that grow with use, by only so much in a day. Each level brings a perk.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Life, Valley, chat::VALLEY_TEXT, journal::EntryKind, tuning::VALLEY};
use crate::player::Skill;

/// `content/tuning/valley.toml` says which level brings each.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Perk {
    QuickWiggle,
    FarSense,
    SoftPaws,
    RarePrey,
    StunningBeam,
    LickWounds,
    CowingHiss,
    SecondWind,
    ThirdCompanion,
    NoPatrols,
    ChargingSwim,
    SprintSwim,
    MendingSwim,
    Beachcombing,
    UnseenByFish,
    HerbMap,
    DoublePick,
    BigBag,
    QuickRegrowth,
    HeartyHerbs,
}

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

    pub fn has(&self, perk: Perk) -> bool {
        VALLEY.skills.perks.iter().any(|(skill, perks)| perks[..self.level(*skill)].contains(&perk))
    }

    /// Metres within which the cat can tell how alert prey is.
    pub fn reads_prey_within(&self) -> f32 {
        VALLEY.skills.reads_prey_within[usize::from(self.has(Perk::FarSense))]
    }

    pub(super) fn factor(&self, skill: Skill) -> f32 {
        1.0 + self.level(skill) as f32 * VALLEY.skills.a_level
    }

    pub(super) fn add(&mut self, skill: Skill, practice: u32) {
        self.0.insert(skill, self.practice(skill).saturating_add(practice));
    }
}

impl Life {
    /// What a skill can still gain today.
    pub fn practice_left(&self, skill: Skill) -> u32 {
        let most = VALLEY.skills.most_a_day.get(self.skills.level(skill)).copied().unwrap_or(0);
        most.saturating_sub(self.practised_today.practice(skill))
    }
}

impl Valley<'_, '_> {
    pub fn practise(&mut self, skill: Skill, practice: u32) {
        let life = &mut *self.life;
        let (before, practice) = (life.skills.level(skill), practice.min(life.practice_left(skill)));
        life.skills.add(skill, practice);
        life.practised_today.add(skill, practice);
        if life.skills.level(skill) > before {
            let perk = &VALLEY_TEXT.perks[&VALLEY.skills.perks[&skill][before]];
            self.note(EntryKind::GotPerk, [&VALLEY_TEXT.skills[&skill].title, perk]);
        }
    }
}
