//! The prey of a living level. Far from the player it is only numbers, and it takes shape as the player comes near.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::Vec3Swizzles;
use level::{KindName, heading};
use serde::{Deserialize, Serialize};

use super::{
    Perk, Valley,
    chat::VALLEY_TEXT,
    clock::PlayerPresence,
    journal::{EntryKind, Statistic},
    tuning::VALLEY,
};
use crate::{
    engine::{Id, OrderedQuery, Place, Spawner, ThingState},
    features::hunting::{HuntEvent, Prey, PreyTerrain, SPECIES},
    player::Skill,
};

/// The share of each region's prey of each kind that has been hunted and has yet to breed back.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct PreyStock(BTreeMap<String, f32>);

impl PreyStock {
    /// From 1, when untouched. The last few are too well hidden to find, so it never reaches 0.
    pub fn left(&self, region: &str, species: &str) -> f32 {
        1.0 - self.0.get(&format!("{region}/{species}")).map_or(0.0, |taken| taken.clamp(0.0, VALLEY.prey.most_taken))
    }

    fn take(&mut self, region: &str, species: &str, share: f32) {
        let taken = self.0.entry(format!("{region}/{species}")).or_default();
        *taken += (VALLEY.prey.most_taken - *taken) * share;
    }
}

/// Each hour prey breeds, and every colony hunts somewhere on its land.
pub(crate) fn restock(mut valley: Valley) {
    let (level, now) = (valley.level.0.clone(), valley.life.now);
    let bred = VALLEY.prey.breeding[&now.season()];
    valley.life.prey_stock.0.retain(|_, taken| {
        *taken *= 1.0 - bred;
        *taken > 0.01
    });
    for colony in level::named_cats::RIVALS {
        let held: Vec<_> = valley.life.colonies.held_by(colony, &level).collect();
        let Some(region) =
            valley.streams.of("prey").pick(&held).map(|index| &level.land.territories[*index].about.region)
        else {
            continue;
        };
        let about: Vec<_> = SPECIES.iter().filter(|(_, species)| species.is_about(region, now)).collect();
        if let Some((name, _)) = valley.streams.of("prey").pick(&about) {
            valley.life.prey_stock.take(region, name, VALLEY.prey.colony_toll);
        }
    }
}

/// It came by itself, and goes when the player does.
#[derive(Component)]
pub(crate) struct Transient;

/// Brings prey into being round the player, and removes what is left behind.
pub(crate) fn populate(
    mut spawner: Spawner,
    presence: PlayerPresence,
    around: PreyTerrain,
    wild: OrderedQuery<(&Id, &Place, &ThingState), With<Transient>>,
    mut valley: Valley,
) {
    let (tuning, level) = (&VALLEY.prey, valley.level.0.clone());
    let is_near = |place: &Place| presence.is_within(place.at, tuning.forgotten_beyond);
    let (kept, gone): (Vec<_>, Vec<_>) = wild.iter().partition(|(_, place, state)| is_near(place) && !state.is_gone());
    gone.into_iter().for_each(|(id, ..)| spawner.remove(id));

    let (Some(player), Some(terrain)) = (presence.player(), &level.terrain) else { return };
    let (life, region) = (&*valley.life, level.land.region_at(player.at.xz()).unwrap_or_default());
    let about = SPECIES.iter().filter(|(_, species)| species.is_about(region, life.now));
    let scarcest = about.map(|(name, _)| life.prey_stock.left(region, name)).fold(1.0, f32::min);
    let most = (tuning.most as f32 * scarcest.sqrt()).ceil() as usize;
    for _ in 0..most.saturating_sub(kept.len()).min(3) {
        let random = valley.streams.of("prey");
        let at = terrain
            .ground((player.at + heading(random.between([0.0, 360.0])) * random.between(tuning.appears_at)).xz());
        let Some(region) = level.land.region_at(at.xz()).filter(|_| terrain.is_within_rim(at.xz())) else { continue };
        let (life, mut choices) = (&*valley.life, Vec::new());
        for (name, species) in SPECIES.iter().filter(|(_, species)| species.is_about(region, life.now)) {
            let is_favoured = species.plenty < VALLEY.skills.rare_below && life.skills.has(Perk::RarePrey);
            let plenty = species.plenty * if is_favoured { VALLEY.skills.rare_prey } else { 1.0 };
            choices.extend(species.home_at(at, &around).map(|home| ((name, home), plenty)));
        }
        let Some((name, home)) = random.weighted(&choices).copied() else { continue };
        if random.between([0.0, 1.0]) < life.prey_stock.left(region, name) {
            let (id, facing) = (spawner.fresh_id(&format!("{name}#wild")), random.between([-180.0, 180.0]));
            let at = SPECIES[name].footing(home + heading(facing) * 1.5, &around).unwrap_or(home);
            spawner
                .add(id, KindName::Prey, Place { at, facing }, ThingState::GRAZE)
                .insert((Prey::parts(name, home), Transient));
        }
    }
}

/// What has been caught in this tick goes in the bag, and is counted.
pub(crate) fn bag_catches(prey: OrderedQuery<(&Id, &Place), With<Prey>>, mut valley: Valley) {
    for event in valley.events.of::<HuntEvent>().cloned().collect::<Vec<_>>() {
        match event {
            HuntEvent::Charred { .. } => valley.life.statistics.add(Statistic::Charred),
            HuntEvent::Caught { source, target, item } => {
                if valley.life.statistics.caught(&item) == 0 {
                    valley.note(EntryKind::FirstCatch, [VALLEY_TEXT.item(&item)]);
                }
                let place = prey.iter().find(|(id, _)| **id == target).map(|(_, place)| place);
                if let Some(region) = place.and_then(|place| valley.level.land.region_at(place.at.xz())) {
                    valley.life.prey_stock.take(region, &item, VALLEY.prey.catch_toll);
                }
                valley.life.statistics.add_catch(&item);
                valley.carry(&item);
                valley.practise(Skill::Hunting, VALLEY.skills.for_a_catch * u32::from(source.is_player()));
            }
            _ => {}
        }
    }
}
