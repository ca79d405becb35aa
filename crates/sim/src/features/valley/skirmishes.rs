//! The skirmishes that move the borders: who picks one, over what, and what its winner takes.

use std::collections::BTreeSet;

use bevy_ecs::prelude::*;
use glam::Vec3Swizzles;
use level::calendar::TICKS_AN_HOUR;

use super::{
    Valley,
    brawls::Brawl,
    colonies::{OWN_COLONY, Skirmish},
    journal::EntryKind,
    tuning::VALLEY,
};

/// Each hour.
pub(crate) fn start_or_settle_skirmish(brawl: Option<Res<Brawl>>, mut valley: Valley) {
    let now = valley.life.now;
    let hour = now.0 / TICKS_AN_HOUR % 24;
    if hour == 0 {
        valley.life.colonies.fade_reputations();
    }
    if brawl.is_none() && valley.life.colonies.skirmish.as_ref().is_some_and(|it| it.until <= now) {
        valley.leave_skirmish_to_chance();
    }
    if let Some(which) = VALLEY.territory.skirmish_hours.iter().position(|at| *at == hour)
        && valley.life.colonies.skirmish.is_none()
        && now.day() >= valley.life.stories.truce_until
    {
        // One of the two is always the business of the player's colony.
        let players = valley.life.colonies.colony.clone().filter(|_| which == 0);
        valley.pick_a_fight(players);
    }
}

impl Valley<'_, '_> {
    fn contenders(&self) -> Vec<String> {
        let own = self.life.colonies.colony.iter().filter(|colony| *colony == OWN_COLONY);
        self.places.camps.keys().chain(own).cloned().collect()
    }

    /// A small colony fights harder, which keeps all of them in the game.
    fn keenness(&self, colony: &str) -> f32 {
        let (life, held) = (&*self.life, self.life.colonies.held_by(colony, &self.level).count());
        let members = life.colonies.strays + life.bonds.values().filter(|bond| bond.is_recruited).count();
        let [even, most] = VALLEY.territory.own_members;
        let strength = if colony == OWN_COLONY { members.min(most) as f32 / even as f32 } else { 1.0 };
        (strength + 0.05) / (held as f32 + 2.0).powi(2)
    }

    /// The territories that a colony could take next: beside its own, or beyond the neutral ground beside them.
    fn frontier(&self, colony: &str) -> Vec<usize> {
        let (level, colonies) = (&self.level, &self.life.colonies);
        let all = &level.land.territories;
        let camps =
            self.contenders().into_iter().filter_map(|it| level.land.territory_at(self.places.camp_of(&it)?.xz()));
        let camps: Vec<_> = camps.collect();
        let beside = |from: &BTreeSet<usize>| -> BTreeSet<_> {
            from.iter().flat_map(|it| &all[*it].neighbours).copied().collect()
        };
        let near = beside(&colonies.held_by(colony, level).collect());
        let beyond = beside(&near.iter().copied().filter(|it| all[*it].about.neutral).collect());
        let is_open =
            |it: &usize| !all[*it].about.neutral && !camps.contains(it) && colonies.holder(*it, level) != Some(colony);
        let near: Vec<_> = near.into_iter().filter(is_open).collect();
        if near.is_empty() { beyond.into_iter().filter(is_open).collect() } else { near }
    }

    fn pick_a_fight(&mut self, attacker: Option<String>) -> Option<()> {
        let level = self.level.0.clone();
        let mut keen: Vec<_> = self.contenders().into_iter().map(|it| (it.clone(), self.keenness(&it))).collect();
        keen.retain(|(colony, _)| !self.frontier(colony).is_empty());
        let attacker = attacker
            .filter(|it| keen.iter().any(|(colony, _)| colony == it))
            .or_else(|| self.streams.of("skirmishes").weighted(&keen).cloned())?;
        // Ground near home comes first, which keeps a colony's land in one piece.
        let camp = self.places.camp_of(&attacker)?;
        let nearness = |index: usize| (index, (level.land.territories[index].at.distance(camp) + 1.0).powi(-4));
        let frontier: Vec<_> = self.frontier(&attacker).into_iter().map(nearness).collect();
        let index = *self.streams.of("skirmishes").weighted(&frontier)?;
        let ground = &level.land.territories[index];
        let others = self.places.camps.iter().filter(|(colony, _)| **colony != attacker);
        let nearest = others.min_by(|a, b| a.1.distance(ground.at).total_cmp(&b.1.distance(ground.at)));
        let holder = self.life.colonies.holder(index, &level);
        let sides = [attacker.clone(), holder.or(nearest.map(|(colony, _)| colony.as_str()))?.to_owned()];
        self.announce(
            EntryKind::Skirmish,
            [&VALLEY.colonies[&sides[0]].title, &VALLEY.colonies[&sides[1]].title, &ground.about.name],
        );
        let until = self.life.now.after_hours(VALLEY.territory.lasts_hours);
        self.life.colonies.skirmish =
            Some(Skirmish { territory: ground.id.clone(), sides, until, backed: None, fallen: [0; 2] });
        Some(())
    }

    pub(super) fn leave_skirmish_to_chance(&mut self) {
        let Some(skirmish) = &self.life.colonies.skirmish else { return };
        let odds = [0, 1].map(|side| (side, self.keenness(&skirmish.sides[side])));
        let winner = self.streams.of("skirmishes").weighted(&odds).copied().unwrap_or(0);
        self.end_skirmish(winner);
    }

    /// The winners take the ground. If it was theirs already, they push on into the losers'.
    pub(super) fn end_skirmish(&mut self, winner: usize) {
        let level = self.level.0.clone();
        let Some(Skirmish { territory, sides, .. }) = self.life.colonies.skirmish.take() else { return };
        let (all, colonies) = (&level.land.territories, &self.life.colonies);
        let Some(ground) = all.iter().position(|it| it.id == territory) else { return };
        let onwards = self
            .frontier(&sides[winner])
            .into_iter()
            .filter(|it| colonies.holder(*it, &level) == Some(&sides[1 - winner]));
        let onwards =
            onwards.min_by(|a, b| all[*a].at.distance(all[ground].at).total_cmp(&all[*b].at.distance(all[ground].at)));
        let prize = &all[onwards.filter(|_| colonies.holder(ground, &level) == Some(&sides[winner])).unwrap_or(ground)];
        self.life.colonies.taken.insert(prize.id.clone(), Some(sides[winner].clone()));
        self.announce(EntryKind::Taken, [&VALLEY.colonies[&sides[winner]].title, &prize.about.name]);
    }
}
