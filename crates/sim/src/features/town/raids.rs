//! On some nights roaches come for a larder that no lamp lights. They are real while the player is there to see them.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{KindName, calendar::TICKS_AN_HOUR, heading, props, town::Job};
use serde::{Deserialize, Serialize};

use super::{TownEvent, census::Census, power::Grid, state::Town, tuning::TOWN};
use crate::{
    engine::{CurrentLevel, HitSphere, Id, OrderedQuery, Physics, Place, Spawner, ThingState},
    features::{
        roaches::{Food, Roach, Stimuli},
        valley::{PlayerPresence, Valley},
    },
    mechanics::{CurrentRules, Lamp, Light},
};

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Raid {
    larder: u32,
    /// The share that is left of what they could take.
    left: f32,
}

/// A roach, the food that it is after, or a lamp of the town as roaches feel it.
#[derive(Component)]
pub(super) struct OfTheRaid;

impl Town {
    /// Where roaches are raiding, if they are.
    pub fn raided_at(&self) -> Option<Vec3> {
        Some(self.pieces.get(&self.raid?.larder)?.at)
    }

    fn lamps(&self, grid: &Grid) -> Vec<props::Light> {
        grid.status.working.iter().filter_map(|number| self.pieces.get(number)?.light()).collect()
    }
}

fn is_lit(at: Vec3, lamps: &[props::Light]) -> bool {
    lamps.iter().any(|lamp| lamp.at.distance(at) < lamp.range * TOWN.raids.lit_share)
}

/// Each hour.
pub(super) fn begin_or_end(
    (grid, census, rules): (Res<Grid>, Res<Census>, Res<CurrentRules>),
    mut town: ResMut<Town>,
    mut valley: Valley,
) {
    let (tuning, hour) = (&TOWN.raids, valley.life.now.0 / TICKS_AN_HOUR % 24);
    if let Some(raid) = town.raid.take_if(|_| hour == tuning.hours[1] || rules.0.no_raids) {
        let at_stake = ((valley.food() as f32 * tuning.share).ceil() as u32).min(tuning.most);
        let eaten = (at_stake as f32 * (1.0 - raid.left).clamp(0.0, 1.0)).round() as u32;
        let count = eaten.saturating_sub(census.workers(Job::Watch) as u32 * tuning.a_watcher_saves);
        valley.take_food(count);
        valley.events.push(TownEvent::RaidEnded { count });
    }
    if hour != tuning.hours[0] || town.tier < tuning.from_tier || rules.0.no_raids || valley.food() == 0 {
        return;
    }
    let lamps = town.lamps(&grid);
    let dark: Vec<_> = town.pieces.iter().filter(|(_, it)| it.kind.is_larder && !is_lit(it.at, &lamps)).collect();
    let random = valley.streams.of("raids");
    let chosen = random.pick(&dark).map(|(number, piece)| (**number, piece.at));
    if let Some((larder, at)) = chosen.filter(|_| random.between([0.0, 1.0]) < tuning.chance) {
        town.raid = Some(Raid { larder, left: 1.0 });
        valley.events.push(TownEvent::RaidBegan { at });
    }
}

/// Each second. Out of sight, a raid eats steadily for as long as its larder is dark.
pub(super) fn carry_on(
    (presence, grid): (PlayerPresence, Res<Grid>),
    (level, physics): (Res<CurrentLevel>, Res<Physics>),
    cast: OrderedQuery<(Entity, Option<&Id>, Option<&Food>), With<OfTheRaid>>,
    mut town: ResMut<Town>,
    mut spawner: Spawner,
) {
    if town.raid.is_none() && cast.is_empty() {
        return;
    }
    let (tuning, lamps) = (&TOWN.raids, town.lamps(&grid));
    let larder = town.raid.and_then(|raid| town.pieces.get(&raid.larder)).cloned();
    let seen = larder.clone().filter(|larder| presence.is_within(larder.at, tuning.seen_within));
    let food = cast.iter().find_map(|(.., food)| food).map(|food| food.dish.left);
    if let Some((raid, larder)) = town.raid.as_mut().zip(larder) {
        let unseen = raid.left - f32::from(!is_lit(larder.at, &lamps)) / tuning.eaten_in;
        raid.left = food.unwrap_or(unseen).clamp(0.0, 1.0);
    }
    for (entity, id, _) in &cast {
        match id {
            Some(id) if seen.is_none() => spawner.remove(id),
            Some(_) => {}
            None => spawner.commands.entity(entity).despawn(),
        }
    }
    let (Some(larder), Some(raid)) = (seen, town.raid) else {
        if food.is_some() && !level.has_roaches() {
            spawner.commands.remove_resource::<Light>();
            spawner.commands.remove_resource::<Stimuli>();
        }
        return;
    };
    for lamp in lamps.into_iter().filter(|lamp| lamp.at.distance(larder.at) < tuning.seen_within) {
        spawner.commands.spawn((OfTheRaid, Lamp(lamp), Place { at: Vec3::ZERO, facing: 0.0 }, ThingState::ON));
    }
    if food.is_none() {
        let ground = |at: Vec3| physics.ground_below(at + Vec3::Y * 0.3);
        let spilt = ground(larder.at + heading(larder.facing) * (larder.radius() + 0.3));
        spawner.commands.insert_resource(Light::of(&level));
        spawner.commands.init_resource::<Stimuli>();
        let (id, food) = (spawner.fresh_id("food#raid"), Food::new(tuning.eaten_in * tuning.roaches as f32, raid.left));
        let mut dish = spawner.add(id, KindName::Food, Place { at: spilt, facing: 0.0 }, ThingState::WHOLE);
        dish.insert((OfTheRaid, food, HitSphere::standing(0.2)));
        for turn in 0..tuning.roaches {
            let (id, bearing) = (spawner.fresh_id("roach#raid"), turn as f32 * 137.5);
            let place =
                Place { at: ground(spilt + heading(bearing) * (2.0 + (turn % 3) as f32)), facing: bearing + 180.0 };
            let roach = Roach::parts(&physics, place, Some(6.0), turn);
            spawner.add(id, KindName::Roach, place, ThingState::CRAWL).insert((OfTheRaid, roach));
        }
    }
}
