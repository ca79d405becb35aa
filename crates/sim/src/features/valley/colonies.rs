//! Who holds the land, what each colony thinks of the player, and which one the player belongs to.

use std::collections::BTreeMap;

use glam::Vec3Swizzles;
use level::{Level, Moment};
use serde::{Deserialize, Serialize};

use super::{Valley, journal::EntryKind, tuning::VALLEY};

/// The colony that the player may found.
pub const OWN_COLONY: &str = "own";
/// The flag that puts a banner at its den.
const OWN_BANNER: &str = "own_banner";

/// The garment that a colony's fighters wear, and the item that earns it.
pub(super) fn kerchief(colony: &str) -> String {
    format!("{colony}_kerchief")
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Colonies {
    /// The player's.
    pub colony: Option<String>,
    /// The territories that have changed paws since the level began. `None` is nobody's.
    pub(super) taken: BTreeMap<String, Option<String>>,
    reputation: BTreeMap<String, i32>,
    /// The one that is coming, or going on.
    pub skirmish: Option<Skirmish>,
    /// How many of Pip's strays have joined the player's own colony.
    pub strays: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skirmish {
    pub territory: String,
    pub sides: [String; 2],
    /// When it is settled without the player.
    pub until: Moment,
    /// The side that the player has fought for so far, and how many of each have been beaten.
    pub(super) backed: Option<String>,
    pub(super) fallen: [usize; 2],
}

impl Colonies {
    pub fn holder<'a>(&'a self, territory: usize, level: &'a Level) -> Option<&'a str> {
        let territory = &level.land.territories[territory];
        self.taken.get(&territory.id).unwrap_or(&territory.about.colony).as_deref()
    }

    pub fn held_by(&self, colony: &str, level: &Level) -> impl Iterator<Item = usize> {
        (0..level.land.territories.len()).filter(move |index| self.holder(*index, level) == Some(colony))
    }

    pub fn is_founder(&self) -> bool {
        self.colony.as_deref() == Some(OWN_COLONY)
    }

    /// From -100 to 100.
    pub fn reputation(&self, colony: &str) -> i32 {
        self.reputation.get(colony).map_or(0, |reputation| (*reputation).clamp(-100, 100))
    }

    pub fn is_hostile(&self, colony: &str) -> bool {
        self.reputation(colony) <= VALLEY.territory.hostile_at && self.colony.as_deref() != Some(colony)
    }

    /// The territories that it has gained since the level began, or lost if that is negative.
    pub(super) fn fortune(&self, colony: &str, level: &Level) -> i32 {
        let at_first = level.land.territories.iter().filter(|it| it.about.colony.as_deref() == Some(colony));
        self.held_by(colony, level).count() as i32 - at_first.count() as i32
    }

    pub(super) fn change_reputation(&mut self, colony: &str, by: i32) {
        self.reputation.insert(colony.to_owned(), (self.reputation(colony) + by).clamp(-100, 100));
    }

    pub(super) fn fade_reputations(&mut self) {
        self.reputation.values_mut().for_each(|reputation| *reputation -= reputation.signum());
    }

    /// Every colony that it names.
    pub(super) fn names(&self) -> impl Iterator<Item = &String> {
        let sides = self.skirmish.iter().flat_map(|skirmish| &skirmish.sides);
        self.taken.values().flatten().chain(self.reputation.keys()).chain(&self.colony).chain(sides)
    }
}

impl Valley<'_, '_> {
    pub(super) fn join(&mut self, colony: &str) {
        self.leave_colony();
        self.life.colonies.colony = Some(colony.to_owned());
        self.life.colonies.change_reputation(colony, VALLEY.territory.for_a_favour);
        self.progress.grant(&kerchief(colony));
        self.note(EntryKind::Joined, [&VALLEY.colonies[colony].title]);
    }

    pub(super) fn found_colony(&mut self) {
        let land = &self.level.land;
        let ground =
            self.places.doorstep().and_then(|at| land.territory_at(at.xz())).map(|it| land.territories[it].id.clone());
        let colonies = &mut self.life.colonies;
        colonies.taken.extend(ground.map(|id| (id, Some(OWN_COLONY.to_owned()))));
        colonies.colony = Some(OWN_COLONY.to_owned());
        self.progress.grant(OWN_BANNER);
        self.progress.grant(&kerchief(OWN_COLONY));
        self.note(EntryKind::Founded, [&VALLEY.colonies[OWN_COLONY].title]);
    }

    /// A colony that its founder leaves is no more.
    pub(super) fn leave_colony(&mut self) {
        let life = &mut *self.life;
        let Some(colony) = life.colonies.colony.take() else { return };
        if colony == OWN_COLONY {
            life.colonies.taken.values_mut().for_each(|holder| _ = holder.take_if(|it| it == OWN_COLONY));
            life.colonies.skirmish.take_if(|skirmish| skirmish.sides.contains(&colony));
            life.colonies.strays = 0;
            life.bonds.values_mut().for_each(|bond| bond.is_recruited = false);
            self.progress.flags.remove(OWN_BANNER);
        } else {
            life.colonies.change_reputation(&colony, VALLEY.territory.for_leaving);
        }
        self.note(EntryKind::Left, [&VALLEY.colonies[&colony].title]);
    }
}
