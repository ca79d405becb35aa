//! How the town grows: kittens and newcomers at dawn, and a tier at a time.

use bevy_ecs::prelude::*;
use level::{calendar::TICKS_AN_HOUR, limits, town};

use super::{
    TownEvent,
    census::Census,
    land::Land,
    power::Grid,
    residents::any_coat,
    state::{Origin, Town},
    summons::Summons,
    tuning::TOWN,
};
use crate::{
    engine::{Events, Id, Place},
    features::valley::{EntryKind, VALLEY, Valley},
    player::Player,
};

/// Each hour, though it does nothing but at dawn.
pub(super) fn begin_the_day(census: Res<Census>, grid: Res<Grid>, town: ResMut<Town>, mut valley: Valley) {
    let (town, tuning, now) = (town.into_inner(), &TOWN.residents, valley.life.now);
    if now.0 / TICKS_AN_HOUR % 24 != VALLEY.den.wakes_at as u64 {
        return;
    }
    town.sold = 0;
    valley.collect_dues();

    // Half of the free beds are kept for the strays that the player brings.
    let room = (census.free_beds(town) / 2).min(limits::RESIDENTS - town.residents.len() - town.strays.len());
    let grown: Vec<_> = town.residents.values().filter(|it| !it.is_a_kitten(now)).map(|it| it.coat.clone()).collect();
    let cradles = 1 + town.pieces.values().map(|piece| piece.kind.kittens).sum::<usize>();
    let fed = (valley.food() / tuning.food_for_a_kitten) as usize;
    let usual = (grown.len().div_ceil(tuning.grown_for_a_kitten) * usize::from(town.tier > 0)).min(cradles);
    let born =
        (usual + TOWN.summons.feast_kittens * usize::from(std::mem::take(&mut town.has_feasted))).min(fed).min(room);
    valley.take_food(born as u32 * tuning.food_for_a_kitten);
    // Two beacons call no further than one.
    let beacons = grid.status.working.iter().filter_map(|number| town.pieces.get(number));
    let came = beacons.map(|piece| piece.kind.calls).max().unwrap_or(0).min(room - born);

    let random = valley.streams.of("town");
    for origin in std::iter::repeat_n(Origin::Born, born).chain(std::iter::repeat_n(Origin::Called, came)) {
        let parent = random.pick(&grown).filter(|_| origin == Origin::Born).cloned();
        let (number, coat) = (town.fresh_number(), parent.unwrap_or_else(|| any_coat(random)));
        town.take_in(number, coat, origin, now, random);
    }
    let acorns = town.residents.len().div_ceil(tuning.cats_for_an_acorn) as u32;
    valley.life.acorns = valley.life.acorns.saturating_add(acorns);
    valley.events.extend((acorns > 0).then_some(TownEvent::Dawned { born, came, acorns }));
}

/// A tier waits for the player to be there to see it.
pub(super) fn reach_a_tier(
    mut commands: Commands,
    player: Single<&Place, With<Player>>,
    (land, summons): (Res<Land>, Option<Res<Summons>>),
    mut town: ResMut<Town>,
    mut valley: Valley,
) {
    let next = TOWN.tiers.get(town.tier + 1).filter(|tier| town.residents.len() >= tier.residents);
    let Some(tier) = next.filter(|_| land.holds(player.at) && summons.is_none()) else { return };
    town.tier += 1;
    valley.write(EntryKind::TownGrew, [&tier.title]);
    valley.events.push(TownEvent::Grew { tier: town.tier });
    tier.prize.iter().for_each(|prize| valley.award(prize, &Id::player()));
    commands.insert_resource(Summons::party_at(player.at, tier.scene.len()));
}

/// Tells what the newcomers have unlocked, short of a tier that is still to be reached.
pub(super) fn count_residents(
    player: Single<&Place, With<Player>>,
    land: Res<Land>,
    mut town: ResMut<Town>,
    mut events: ResMut<Events>,
) {
    let count = town.residents.len().min(town.next_tier_at() - 1);
    if count <= town.counted || !land.holds(player.at) {
        return;
    }
    let newly = std::mem::replace(&mut town.counted, count) + 1..=count;
    let titles: Vec<_> = town::unlocks().into_iter().filter(|it| newly.contains(&it.0)).map(|it| it.1.into()).collect();
    events.extend((!titles.is_empty()).then_some(TownEvent::Unlocked { titles }));
}
