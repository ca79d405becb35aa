//! Who holds the land, what each colony thinks of the player, and the skirmishes that move the borders.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use glam::Vec3Swizzles;
use level::{Level, Moment, calendar::TICKS_AN_HOUR};
use serde::{Deserialize, Serialize};

use super::{Affairs, Brawl, Happening};
use crate::tuning::LIFE;

/// The colony that the player may found.
pub const OWN_COLONY: &str = "own";
/// The item that stands at its den.
const OWN_BANNER: &str = "own_banner";

/// The garment that a colony's fighters wear, and the item that earns it.
pub(super) fn kerchief(colony: &str) -> String {
    format!("{colony}_kerchief")
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Domains {
    /// The player's.
    pub colony: Option<String>,
    /// The territories that have changed paws since the level began. `None` is nobody's.
    taken: BTreeMap<String, Option<String>>,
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

impl Domains {
    pub fn holder<'a>(&'a self, territory: usize, level: &'a Level) -> Option<&'a str> {
        let territory = &level.land.territories[territory];
        self.taken.get(&territory.id).unwrap_or(&territory.about.colony).as_deref()
    }

    pub fn held_by(&self, colony: &str, level: &Level) -> impl Iterator<Item = usize> {
        (0..level.land.territories.len()).filter(move |index| self.holder(*index, level) == Some(colony))
    }

    /// From -100 to 100.
    pub fn reputation(&self, colony: &str) -> i32 {
        self.reputation.get(colony).map_or(0, |reputation| (*reputation).clamp(-100, 100))
    }

    pub fn is_hostile(&self, colony: &str) -> bool {
        self.reputation(colony) <= LIFE.domains.hostile_at && self.colony.as_deref() != Some(colony)
    }

    /// The territories that it has gained since the level began, or lost if that is negative.
    pub(super) fn fortune(&self, colony: &str, level: &Level) -> i32 {
        let at_first = level.land.territories.iter().filter(|it| it.about.colony.as_deref() == Some(colony));
        self.held_by(colony, level).count() as i32 - at_first.count() as i32
    }

    pub(super) fn impress(&mut self, colony: &str, by: i32) {
        self.reputation.insert(colony.to_owned(), (self.reputation(colony) + by).clamp(-100, 100));
    }

    /// Every colony that it names.
    pub(super) fn colonies(&self) -> impl Iterator<Item = &String> {
        let sides = self.skirmish.iter().flat_map(|skirmish| &skirmish.sides);
        self.taken.values().flatten().chain(self.reputation.keys()).chain(&self.colony).chain(sides)
    }
}

/// Each hour.
pub(crate) fn contest(brawl: Option<Res<Brawl>>, mut affairs: Affairs) {
    let now = affairs.life().now;
    let hour = now.0 / TICKS_AN_HOUR % 24;
    if hour == 0 {
        affairs.life().domains.reputation.values_mut().for_each(|reputation| *reputation -= reputation.signum());
    }
    if brawl.is_none() && affairs.life().domains.skirmish.as_ref().is_some_and(|it| it.until <= now) {
        affairs.leave_skirmish_to_chance();
    }
    if let Some(which) = LIFE.domains.skirmish_hours.iter().position(|at| *at == hour)
        && affairs.life().domains.skirmish.is_none()
    {
        // One of the two is always the business of the player's colony.
        let players = affairs.life().domains.colony.clone().filter(|_| which == 0);
        affairs.pick_a_fight(players);
    }
}

impl Affairs<'_, '_> {
    fn contenders(&self) -> Vec<String> {
        let own = self.progress.life.domains.colony.iter().filter(|colony| *colony == OWN_COLONY);
        self.places.camps.keys().chain(own).cloned().collect()
    }

    /// A small colony fights harder, which keeps all of them in the game.
    fn zeal(&self, colony: &str) -> f32 {
        let (life, held) = (&self.progress.life, self.progress.life.domains.held_by(colony, &self.stage.0).count());
        let members = life.domains.strays + life.bonds.values().filter(|bond| bond.is_recruited).count();
        let strength = if colony == OWN_COLONY { members.min(6) as f32 / 5.0 } else { 1.0 };
        (strength + 0.05) / (held as f32 + 2.0).powi(2)
    }

    /// The territories that a colony could take next: beside its own, or beyond the neutral ground beside them.
    fn frontier(&self, colony: &str) -> Vec<usize> {
        let (level, domains) = (&*self.stage.0, &self.progress.life.domains);
        let all = &level.land.territories;
        let camps =
            self.contenders().into_iter().filter_map(|it| level.land.territory_at(self.places.camp_of(&it)?.xz()));
        let camps: Vec<_> = camps.collect();
        let beside = |from: &BTreeSet<usize>| -> BTreeSet<_> {
            from.iter().flat_map(|it| &all[*it].neighbours).copied().collect()
        };
        let near = beside(&domains.held_by(colony, level).collect());
        let beyond = beside(&near.iter().copied().filter(|it| all[*it].about.neutral).collect());
        let is_open =
            |it: &usize| !all[*it].about.neutral && !camps.contains(it) && domains.holder(*it, level) != Some(colony);
        let near: Vec<_> = near.into_iter().filter(is_open).collect();
        if near.is_empty() { beyond.into_iter().filter(is_open).collect() } else { near }
    }

    fn pick_a_fight(&mut self, attacker: Option<String>) -> Option<()> {
        let level = self.stage.0.clone();
        let mut keen: Vec<_> = self.contenders().into_iter().map(|it| (it.clone(), self.zeal(&it))).collect();
        keen.retain(|(colony, _)| !self.frontier(colony).is_empty());
        let attacker = attacker
            .filter(|it| keen.iter().any(|(colony, _)| colony == it))
            .or_else(|| self.dice.weighted(&keen).cloned())?;
        // Ground near home comes first, which keeps a colony's land in one piece.
        let camp = self.places.camp_of(&attacker)?;
        let nearness = |index: usize| (index, (level.land.territories[index].at.distance(camp) + 1.0).powi(-4));
        let frontier: Vec<_> = self.frontier(&attacker).into_iter().map(nearness).collect();
        let index = *self.dice.weighted(&frontier)?;
        let ground = &level.land.territories[index];
        let others = self.places.camps.iter().filter(|(colony, _)| **colony != attacker);
        let nearest = others.min_by(|a, b| a.1.distance(ground.at).total_cmp(&b.1.distance(ground.at)));
        let holder = self.progress.life.domains.holder(index, &level);
        let sides = [attacker.clone(), holder.or(nearest.map(|(colony, _)| colony.as_str()))?.to_owned()];
        self.announce(
            Happening::Skirmish,
            [&LIFE.colonies[&sides[0]].title, &LIFE.colonies[&sides[1]].title, &ground.about.name],
        );
        let until = self.life().now.after_hours(LIFE.domains.lasts_hours);
        self.life().domains.skirmish =
            Some(Skirmish { territory: ground.id.clone(), sides, until, backed: None, fallen: [0; 2] });
        Some(())
    }

    pub(super) fn leave_skirmish_to_chance(&mut self) {
        let Some(skirmish) = &self.progress.life.domains.skirmish else { return };
        let odds = [0, 1].map(|side| (side, self.zeal(&skirmish.sides[side])));
        let winner = self.dice.weighted(&odds).copied().unwrap_or(0);
        self.end_skirmish(winner);
    }

    /// The winners take the ground. If it was theirs already, they push on into the losers'.
    pub(super) fn end_skirmish(&mut self, winner: usize) {
        let level = self.stage.0.clone();
        let Some(Skirmish { territory, sides, .. }) = self.life().domains.skirmish.take() else { return };
        let (all, domains) = (&level.land.territories, &self.progress.life.domains);
        let Some(ground) = all.iter().position(|it| it.id == territory) else { return };
        let onwards = self
            .frontier(&sides[winner])
            .into_iter()
            .filter(|it| domains.holder(*it, &level) == Some(&sides[1 - winner]));
        let onwards =
            onwards.min_by(|a, b| all[*a].at.distance(all[ground].at).total_cmp(&all[*b].at.distance(all[ground].at)));
        let prize = &all[onwards.filter(|_| domains.holder(ground, &level) == Some(&sides[winner])).unwrap_or(ground)];
        self.life().domains.taken.insert(prize.id.clone(), Some(sides[winner].clone()));
        self.announce(Happening::Taken, [&LIFE.colonies[&sides[winner]].title, &prize.about.name]);
    }

    pub(super) fn join(&mut self, colony: &str) {
        self.leave_colony();
        self.life().domains.colony = Some(colony.to_owned());
        self.life().domains.impress(colony, LIFE.domains.for_a_favour);
        self.progress.items.insert(kerchief(colony));
        self.note(Happening::Joined, [&LIFE.colonies[colony].title]);
    }

    pub(super) fn found_colony(&mut self) {
        let land = &self.stage.0.land;
        let ground =
            self.places.doorstep().and_then(|at| land.territory_at(at.xz())).map(|it| land.territories[it].id.clone());
        let domains = &mut self.progress.life.domains;
        domains.taken.extend(ground.map(|id| (id, Some(OWN_COLONY.to_owned()))));
        domains.colony = Some(OWN_COLONY.to_owned());
        self.progress.items.extend([OWN_BANNER.to_owned(), kerchief(OWN_COLONY)]);
        self.note(Happening::Founded, [&LIFE.colonies[OWN_COLONY].title]);
    }

    /// A colony that its founder leaves is no more.
    pub(super) fn leave_colony(&mut self) {
        let life = &mut self.progress.life;
        let Some(colony) = life.domains.colony.take() else { return };
        if colony == OWN_COLONY {
            life.domains.taken.values_mut().for_each(|holder| _ = holder.take_if(|it| it == OWN_COLONY));
            life.domains.skirmish.take_if(|skirmish| skirmish.sides.contains(&colony));
            life.domains.strays = 0;
            life.bonds.values_mut().for_each(|bond| bond.is_recruited = false);
            self.progress.items.remove(OWN_BANNER);
        } else {
            life.domains.impress(&colony, LIFE.domains.for_leaving);
        }
        self.note(Happening::Left, [&LIFE.colonies[&colony].title]);
    }
}
