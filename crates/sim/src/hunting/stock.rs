//! The prey of a living level. Far from the player it is only numbers, and it takes shape as the player comes near.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use level::{Moment, heading};
use serde::{Deserialize, Serialize};

use super::{Habitat, Prey, SPECIES, Species, terrain::Surroundings};
use crate::{
    Id, State,
    life::{Affairs, Onlooker},
    newcomers::Newcomers,
    things::Place,
    tuning::LIFE,
};

/// The share of each region's prey of each kind that has been hunted and has yet to breed back.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Stock(BTreeMap<String, f32>);

impl Stock {
    /// From 1, when untouched. The last few are too well hidden to find, so it never reaches 0.
    pub fn left(&self, region: &str, species: &str) -> f32 {
        1.0 - self.0.get(&format!("{region}/{species}")).map_or(0.0, |taken| taken.clamp(0.0, LIFE.prey.most_taken))
    }

    pub(super) fn take(&mut self, region: &str, species: &str, share: f32) {
        let taken = self.0.entry(format!("{region}/{species}")).or_default();
        *taken += (LIFE.prey.most_taken - *taken) * share;
    }
}

impl Species {
    fn is_about(&self, region: &str, now: Moment) -> bool {
        (self.regions.is_empty() || self.regions.iter().any(|it| it == region))
            && now.season().is_among(&self.seasons)
            && self.hours.is_none_or(|hours| now.is_between(hours))
    }
}

/// Each hour prey breeds, and every colony hunts somewhere on its land.
pub(crate) fn restock(mut affairs: Affairs) {
    let (level, now) = (affairs.stage.0.clone(), affairs.life().now);
    let bred = LIFE.prey.breeding[&now.season()];
    affairs.life().stock.0.retain(|_, taken| {
        *taken *= 1.0 - bred;
        *taken > 0.01
    });
    for colony in level::residents::RIVALS {
        let held: Vec<_> = affairs.life().domains.held_by(colony, &level).collect();
        let Some(region) = affairs.dice.pick(&held).map(|index| &level.land.territories[*index].about.region) else {
            continue;
        };
        let about: Vec<_> = SPECIES.iter().filter(|(_, species)| species.is_about(region, now)).collect();
        if let Some((name, _)) = affairs.dice.pick(&about) {
            affairs.life().stock.take(region, name, LIFE.prey.colony_toll);
        }
    }
}

/// It came by itself, and goes when the player does.
#[derive(Component)]
pub(crate) struct Wild;

pub(crate) fn populate(
    mut newcomers: Newcomers,
    onlooker: Onlooker,
    around: Surroundings,
    wild: Query<(&Id, &Place, &State), With<Wild>>,
    mut affairs: Affairs,
) {
    let (tuning, level) = (&LIFE.prey, affairs.stage.0.clone());
    let is_near = |place: &Place| onlooker.is_within(place.at, tuning.forgotten_beyond);
    let (kept, gone): (Vec<_>, Vec<_>) = wild.iter().partition(|(_, place, state)| is_near(place) && !state.is_gone());
    gone.into_iter().for_each(|(id, ..)| newcomers.remove(id));

    let (Some(player), Some(terrain)) = (onlooker.player(), &level.terrain) else { return };
    let (life, region) = (&affairs.progress.life, level.land.region_at(player.at.xz()).unwrap_or_default());
    let about = SPECIES.iter().filter(|(_, species)| species.is_about(region, life.now));
    let scarcest = about.map(|(name, _)| life.stock.left(region, name)).fold(1.0, f32::min);
    let most = (tuning.most as f32 * scarcest.sqrt()).ceil() as usize;
    for _ in 0..most.saturating_sub(kept.len()).min(3) {
        let dice = &mut affairs.dice;
        let at =
            terrain.ground((player.at + heading(dice.between([0.0, 360.0])) * dice.between(tuning.appears_at)).xz());
        let Some(region) = level.land.region_at(at.xz()).filter(|_| terrain.is_within_rim(at.xz())) else { continue };
        let (life, mut choices) = (&affairs.progress.life, Vec::new());
        for (name, species) in SPECIES.iter().filter(|(_, species)| species.is_about(region, life.now)) {
            choices.extend(home_for(species, at, &around).map(|home| ((name, home), species.plenty)));
        }
        let Some((name, home)) = dice.weighted(&choices).copied() else { continue };
        if dice.between([0.0, 1.0]) < life.stock.left(region, name) {
            let (id, facing) = (newcomers.fresh_id(&format!("{name}#wild")), dice.between([-180.0, 180.0]));
            let at = around.footing(home + heading(facing) * 1.5, SPECIES[name].habitat).unwrap_or(home);
            newcomers.add(id, "prey", Place { at, facing }, State::Graze).insert((Prey::parts(name, home), Wild));
        }
    }
}

fn home_for(species: &Species, at: Vec3, around: &Surroundings) -> Option<Vec3> {
    let home = around.footing(at, species.habitat)?;
    (species.habitat != Habitat::Shore || around.water_near(home).is_some()).then_some(home)
}
