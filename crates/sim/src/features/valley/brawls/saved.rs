//! A patrol, as a save keeps it. A skirmish needs none of this, since the life remembers it.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{limits::WORLD_METRES, spelling};
use serde::{Deserialize, Serialize};

use super::{Brawl, Enlisted, extra_fighters::spawn_extra_fighter};
use crate::{
    engine::{Countdown, Loaded, Place, Section, all_in},
    features::valley::{cats::CatSpawner, places::Places, tuning::VALLEY},
    mechanics::Health,
    player::PLAYER,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SavedPatrol {
    colony: String,
    at: Vec3,
    took_part: bool,
    left: Countdown,
    /// The place and the health of each cat that is still on its feet.
    standing: Vec<(Vec3, f32)>,
}

impl SavedPatrol {
    pub fn of(world: &World) -> Option<Self> {
        let brawl = world.get_resource::<Brawl>().filter(|brawl| brawl.is_patrol())?;
        let cats = all_in::<(&Enlisted, &Place, &Health), ()>(world);
        let standing = cats.into_iter().filter(|(cat, _, health)| !cat.is_out && health.points > 0.0);
        let standing = standing.map(|(_, place, health)| (place.at, health.points)).collect();
        let Brawl { at, took_part, left, .. } = *brawl;
        Some(Self { colony: brawl.sides[1].clone()?, at, took_part, left, standing })
    }
}

impl Section for SavedPatrol {
    const NAME: &str = "patrol";

    fn accept(&mut self) -> Result<(), String> {
        spelling::known("colony", &self.colony, &VALLEY.colonies)?;
        let is_sound = self.standing.iter().all(|(at, health)| at.length() < WORLD_METRES && *health > 0.0)
            && self.at.length() < WORLD_METRES;
        is_sound.then_some(()).ok_or_else(|| "its patrol is out of range".into())
    }
}

pub(crate) fn restore_patrol(saved: If<Res<Loaded<SavedPatrol>>>, places: Res<Places>, mut cats: CatSpawner) {
    let saved = saved.0.0.clone();
    let camp = places.camp_of(&saved.colony).unwrap_or(saved.at);
    for (rank, (at, points)) in saved.standing.into_iter().take(VALLEY.territory.a_patrol).enumerate() {
        let health = Health { points: points.min(PLAYER.cat.health), ..Health::full(PLAYER.cat.health) };
        spawn_extra_fighter(&saved.colony, (1, rank), Place { at, facing: 0.0 }, camp, &mut cats).insert(health);
    }
    let brawl = Brawl::new([None, Some(saved.colony)], saved.at, Some(0), 0.0);
    let left = Countdown(saved.left.0.min(brawl.left.0));
    cats.spawner.commands.insert_resource(Brawl { took_part: saved.took_part, left, ..brawl });
}
