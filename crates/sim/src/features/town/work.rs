//! What the residents' jobs and the machines bring in. It is the same whether the player watches or not.

use bevy_ecs::prelude::*;
use level::{Moment, town::Job};

use super::{census::Census, power::Grid, state::Town, tuning::TOWN};
use crate::{
    features::valley::Valley,
    player::{Controller, Order, Player},
};

pub(super) fn shift_of(job: Job) -> [f32; 2] {
    if job == Job::Watch { TOWN.work.night_shift } else { TOWN.work.day_shift }
}

pub(super) fn is_on_shift(job: Job, now: Moment) -> bool {
    now.is_between(shift_of(job))
}

pub(super) fn assign(input: Single<&Controller, With<Player>>, census: Res<Census>, mut town: ResMut<Town>) {
    let Some(&Order::Assign { job, cats }) = input.order() else { return };
    // A limit that is not below the places would only hold back those that are built later.
    if cats < census.headcount.places.get(&job).copied().unwrap_or(usize::MAX) {
        town.job_limits.insert(job, cats);
    } else {
        town.job_limits.remove(&job);
    }
}

/// What one of some equal hours gets of a day's total, such that none of that is lost to rounding.
fn hourly_share(total: f32, hour: f32, hours: f32) -> u32 {
    (total * (hour + 1.0) / hours) as u32 - (total * hour / hours) as u32
}

pub(super) fn work_for_an_hour(census: Res<Census>, grid: Res<Grid>, mut town: ResMut<Town>, mut valley: Valley) {
    let (tuning, now) = (&TOWN.work, valley.life.now);
    let machines = grid.status.working.iter().filter_map(|number| town.pieces.get(number));
    for (item, count) in machines.flat_map(|piece| &piece.kind.0.yields) {
        valley.life.larder.add(item, hourly_share(*count as f32, now.hour().round(), 24.0));
    }
    if !now.is_between(tuning.day_shift) {
        return;
    }
    let [start, end] = tuning.day_shift;
    let share =
        |job, each: f32| hourly_share(census.workers(job) as f32 * each, now.hour().round() - start, end - start);
    for _ in 0..share(Job::Gathering, tuning.gathered) {
        valley.streams.of("town").weighted(&tuning.finds).into_iter().for_each(|item| valley.life.larder.add(item, 1));
    }
    valley.life.larder.add(&tuning.catch, share(Job::Fishing, tuning.caught));
    for plot in town.ripe_plots().into_iter().take(census.workers(Job::Gardening)) {
        town.reap(plot, now.season()).into_iter().for_each(|(crop, count)| valley.life.larder.add(&crop, count));
    }
}

impl Valley<'_, '_> {
    /// Each dawn, from the territories of the player's colony and from the works that have been stopped.
    pub(super) fn collect_dues(&mut self) {
        let (level, tuning, life) = (&self.level, &TOWN.work, &mut *self.life);
        let held = life.colonies.colony.iter().flat_map(|colony| life.colonies.held_by(colony, level));
        for material in held.filter_map(|index| tuning.regions.get(&level.land.territories[index].about.region)) {
            life.larder.add(material, tuning.from_a_territory);
        }
        tuning.from_a_coil.iter().for_each(|(item, count)| life.larder.add(item, count * self.progress.coils() as u32));
    }
}
