//! Strays turn up about the valley, and are led home with the dot. Water, rain, boxes and catnip get in the way.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::{Vec3, Vec3Swizzles};
use level::{
    KindName, Weather,
    calendar::TICKS_AN_HOUR,
    facing_of, heading,
    kinds::{self, Poke},
    limits,
};

use super::{
    TownEvent,
    census::Census,
    land::Land,
    residents::{Roster, any_coat},
    state::{Origin, Resident, Stray, Town},
    tuning::TOWN,
};
use crate::{
    engine::{
        Against, Countdown, Creature, DT, Ground, HitSphere, OrderedQuery, Physics, Place, RandomStreams, Spawner,
        ThingState, Velocity, Walker,
    },
    features::{
        herding::{Lure, LureIndex, STRAYS},
        valley::{EntryKind, PlayerPresence, Valley},
    },
    mechanics::{Pokable, Pokes, Side, Sky},
    player::{Dot, PLAYER, Player},
};

/// What the strays near the player are doing.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Leading {
    /// Outside the town.
    pub near: usize,
    pub following: usize,
    pub lured: usize,
    /// At the edge of water.
    pub balking: usize,
    /// In the town, for want of a bed.
    pub waiting: usize,
}

/// The strays that have entities, by their numbers.
#[derive(Resource, Default)]
pub(crate) struct Straying {
    present: BTreeMap<u32, Entity>,
    pub leading: Leading,
}

#[derive(Component, Default)]
pub(super) struct Wanderer {
    is_chasing: bool,
    lure: Option<Entity>,
    /// While it runs, no lure tempts it.
    snubs_lures: Countdown,
    /// The seconds for which it has been coaxed at the edge of water.
    balked: f32,
    /// Its velocity while it potters about, and the time until that changes.
    potter: (Vec3, Countdown),
}

#[derive(SystemParam)]
pub(crate) struct Finder<'w> {
    land: Res<'w, Land>,
    ground: Ground<'w>,
}

impl Finder<'_> {
    /// Sends droves until there are as many as the tier has. Each is by a path or in a territory's middle.
    pub(super) fn top_up_strays(&self, town: &mut Town, valley: &mut Valley) {
        let (tier, level) = (&TOWN.tiers[town.tier], valley.level.0.clone());
        let Some((terrain, (square, _))) = level.terrain.as_ref().zip(self.ground.mesh.locate(self.land.square)) else {
            return;
        };
        let middles = level.land.territories.iter().map(|territory| territory.at.xz());
        let paths =
            level.things.iter().filter_map(|thing| thing.kind.get::<kinds::Terrain>()).flat_map(|it| it.paths());
        let spots = paths.flatten().chain(middles).map(|at| terrain.ground(at));
        let [nearest, furthest] = tier.distance;
        let spots: Vec<_> = spots.filter(|at| (nearest..furthest).contains(&self.land.distance_to(*at))).collect();
        for _ in town.droves().len()..tier.droves {
            let since = valley.life.now;
            let random = valley.streams.of("strays");
            let Some(spot) = random.pick(&spots) else { return };
            let room = limits::RESIDENTS - town.residents.len() - town.strays.len();
            let count = (tier.drove[0] + random.below(tier.drove[1] - tier.drove[0] + 1)).min(room);
            let numbers: Vec<_> = (0..count).map(|_| town.fresh_number()).collect();
            for (rank, number) in numbers.iter().enumerate() {
                let wanted = spot + heading(rank as f32 * 137.5) * (rank as f32).sqrt() * 0.6;
                // It must be able to walk home.
                let at = self.ground.mesh.locate_from(square, wanted).map_or(wanted.xz(), |(spot, _)| spot.at);
                town.strays.insert(
                    *number,
                    Stray { drove: numbers[0], since, at: terrain.ground(at), coat: any_coat(random) },
                );
            }
            valley.events.extend((count > 0).then_some(TownEvent::StraysCame { count, at: *spot }));
        }
    }
}

/// Each hour.
pub(super) fn turn_up(finder: Finder, straying: Res<Straying>, mut town: ResMut<Town>, mut valley: Valley) {
    let today = valley.life.now.day();
    town.strays.retain(|number, stray| {
        let is_spoken_for = straying.present.contains_key(number) || finder.land.holds(stray.at);
        is_spoken_for || today < stray.since.day() + TOWN.strays.stay_days
    });
    if TOWN.tiers[town.tier].hours.contains(&(valley.life.now.0 / TICKS_AN_HOUR % 24)) {
        finder.top_up_strays(&mut town, &mut valley);
    }
}

/// Each second. Only a stray that is near the player has an entity, and the rest wait where they were left.
pub(super) fn come_and_go(
    (presence, ground): (PlayerPresence, Ground),
    places: OrderedQuery<&Place, With<Wanderer>>,
    (mut town, mut straying): (ResMut<Town>, ResMut<Straying>),
    mut spawner: Spawner,
) {
    const SLACK: f32 = 8.0;
    for (number, stray) in &mut town.strays {
        let entity = straying.present.get(number).copied();
        places.iter_many(entity).for_each(|place| stray.at = place.at);
        let reach = TOWN.strays.present_within + SLACK * f32::from(entity.is_some());
        match (entity, presence.is_within(stray.at, reach)) {
            (Some(_), false) => {
                straying.present.remove(number);
                spawner.remove(&Stray::id(*number));
            }
            (None, true) => {
                let (mut walker, mut place) =
                    (spawner.walker(), Place { at: stray.at, facing: *number as f32 * 47.0 % 180.0 });
                walker.put(place.at, &mut place, &ground);
                let mut cat = spawner.add(Stray::id(*number), KindName::Stray, place, ThingState::WANDER);
                let body =
                    (Creature, Pokable, Velocity::default(), HitSphere::standing(PLAYER.cat.height), Side::Player);
                straying.present.insert(*number, cat.insert((Wanderer::default(), walker, body)).id());
            }
            _ => {}
        }
    }
}

#[derive(SystemParam)]
pub(super) struct Surroundings<'w, 's> {
    player: Single<'w, 's, &'static Place, With<Player>>,
    dot: Res<'w, Dot>,
    sky: Res<'w, Sky>,
    pokes: Res<'w, Pokes>,
    land: Res<'w, Land>,
    physics: Res<'w, Physics>,
    lure_index: Res<'w, LureIndex>,
    lures: OrderedQuery<'w, 's, (Entity, &'static Lure, &'static Place)>,
}

impl Surroundings<'_, '_> {
    fn dot_seen_from(&self, at: Vec3, is_chasing: bool) -> Option<Vec3> {
        let tuning = &TOWN.strays;
        let is_raining = self.sky.weather == Weather::Rain;
        let range = if is_raining { tuning.dot_distance_in_rain } else { tuning.dot_distance[usize::from(is_chasing)] };
        self.dot.nearest_to(at).filter(|dot| dot.distance(at) < range)
    }

    /// Whether a stride towards a goal would wet a paw that is dry.
    fn is_water_ahead(&self, at: Vec3, goal: Vec3) -> bool {
        let ahead = at + (goal - at).with_y(0.0).clamp_length_max(0.7);
        let bed = self.physics.ray(ahead + Vec3::Y * 0.6, Vec3::NEG_Y, 4.0, Against::Fixed);
        bed.is_some_and(|bed| self.land.is_wet(bed.point + Vec3::Y * 0.1)) && !self.land.is_wet(at + Vec3::Y * 0.1)
    }

    fn lure_for(&self, at: Vec3, in_use: &BTreeSet<Entity>) -> Option<Entity> {
        let mut near = self.lures.iter_many(self.lure_index.0.near(at, 0.0));
        near.find(|(it, lure, place)| {
            place.at.distance(at) < lure.range && (lure.rules.is_shared || !in_use.contains(it))
        })
        .map(|(lure, ..)| lure)
    }
}

pub(super) fn think(
    around: Surroundings,
    straying: ResMut<Straying>,
    mut strays: OrderedQuery<(&mut Wanderer, &mut Walker, &Place, &mut ThingState)>,
    mut streams: ResMut<RandomStreams>,
) {
    let (Straying { present, leading }, tuning) = (straying.into_inner(), &TOWN.strays);
    let mut in_use: BTreeSet<_> = strays.iter().filter_map(|(stray, ..)| stray.lure).collect();
    let chasers: Vec<_> = strays.iter_many(present.values()).filter(|it| it.0.is_chasing).map(|it| it.2.at).collect();
    *leading = Leading::default();
    for entity in present.values() {
        let Ok((mut stray, mut walker, &Place { at, .. }, mut state)) = strays.get_mut(*entity) else { continue };
        stray.snubs_lures.tick();
        if around.pokes.of(*entity).any(|poke| !matches!(poke, Poke::Dot | Poke::Light)) {
            (stray.lure, stray.snubs_lures) = (None, Countdown(tuning.snub_seconds));
        } else if stray.lure.is_none() && !stray.snubs_lures.is_running() {
            stray.lure = around.lure_for(at, &in_use);
            in_use.extend(stray.lure);
        }
        let dot = around.dot_seen_from(at, stray.is_chasing).filter(|_| stray.lure.is_none());
        stray.is_chasing = dot.is_some();
        // One that cannot see the dot goes after those that can.
        let leader = || chasers.iter().copied().find(|other| other.distance(at) < tuning.tags_along_within);
        leading.near += usize::from(!around.land.holds(at) && at.distance(around.player.at) < tuning.near_within);
        leading.waiting += usize::from(around.land.holds(at));
        *state = if let Some((_, lure, place)) = around.lures.iter_many(stray.lure).next() {
            leading.lured += 1;
            if walker.head_for(place.at, lure.rules.speed) { lure.pastime } else { ThingState::TEMPTED }
        } else if let Some(goal) = dot.or_else(leader) {
            stray.balked = if around.is_water_ahead(at, goal) { stray.balked + DT } else { 0.0 };
            if (DT..tuning.balk_seconds).contains(&stray.balked) {
                leading.balking += 1;
                walker.stand(Some(facing_of(goal - at)));
                ThingState::WARY
            } else {
                leading.following += 1;
                walker.head_for(goal, tuning.speed);
                walker.look(facing_of(goal - at));
                ThingState::CHASE
            }
        } else {
            stray.potter.1.tick();
            if !stray.potter.1.is_running() {
                let (random, usual) = (streams.of("strays"), &STRAYS.at_large);
                let speed = usual.speed[0] * f32::from(random.between([0.0, 1.0]) < 0.25);
                stray.potter =
                    (heading(random.between([0.0, 360.0])) * speed, Countdown(random.between(usual.seconds)));
            }
            walker.amble(stray.potter.0);
            ThingState::WANDER
        };
    }
}

/// One that sets paw on the town's land stays, if there is a bed for it.
pub(super) fn settle(
    (land, census): (Res<Land>, Res<Census>),
    places: OrderedQuery<&Place, With<Wanderer>>,
    (mut town, mut straying, mut roster): (ResMut<Town>, ResMut<Straying>, ResMut<Roster>),
    mut spawner: Spawner,
    mut valley: Valley,
) {
    let home = straying.present.iter().filter_map(|(number, entity)| Some((*number, *places.get(*entity).ok()?)));
    let home: Vec<_> = home.filter(|(_, place)| land.holds(place.at)).take(census.free_beds(&town)).collect();
    for (number, place) in home {
        let Some(stray) = town.strays.remove(&number) else { continue };
        straying.present.remove(&number);
        spawner.remove(&Stray::id(number));
        town.take_in(number, stray.coat, Origin::Herded, valley.life.now, valley.streams.of("town"));
        roster.add(number, &town, Some(place), &mut spawner);
        let name = town.residents[&number].name.clone();
        if town.residents.len() == 1 {
            valley.note(EntryKind::FirstResident, [&name]);
        }
        valley.events.push(TownEvent::Settled { target: Resident::id(number), name });
    }
}
