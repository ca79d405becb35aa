//! Crops. A plot grows the same one again after each harvest, for as long as that is in season.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use level::{Season, props, town};

use super::{
    TownEvent,
    land::Land,
    layout::Built,
    power::Grid,
    refusal::Refusal,
    state::{Planting, Town},
};
use crate::{
    engine::{OrderedQuery, Place},
    features::valley::Valley,
    mechanics::{InReach, Usable, Verb},
    player::{Controller, Order, Player},
};

/// Metres round a plot within which one press harvests all that is ripe.
const ARMFUL: f32 = 4.0;

impl Planting {
    /// From 0 to 1, when it is ripe.
    pub fn growth(&self) -> f32 {
        (self.hours_grown as f32 / (town::crops()[&self.crop].days * 24) as f32).min(1.0)
    }
}

impl Town {
    fn suits(&self, plot: u32, crop: &str, season: Season) -> bool {
        self.pieces[&plot].kind.any_season || season.is_among(&props::items()[crop].seasons)
    }

    pub(super) fn ripe_plots(&self) -> Vec<u32> {
        self.plantings.iter().filter(|(_, planting)| planting.growth() == 1.0).map(|(plot, _)| *plot).collect()
    }

    /// Returns the crop, and how much of it there is.
    pub(super) fn reap(&mut self, plot: u32, season: Season) -> Option<(String, u32)> {
        let Planting { crop, .. } = self.plantings.remove(&plot)?;
        if self.suits(plot, &crop, season) {
            self.plantings.insert(plot, Planting { crop: crop.clone(), hours_grown: 0 });
        }
        let harvest = town::crops()[&crop].harvest;
        Some((crop, harvest))
    }

    /// The plot that a crop would be sown in: an empty one, or else the least grown of the commonest other crop.
    pub fn plot_for(&self, crop: &str, season: Season) -> Result<u32, Refusal> {
        Refusal::Locked.unless(town::crops().get(crop).ok_or(Refusal::Nothing)?.residents <= self.counted)?;
        let plots = || self.pieces.iter().filter(|(_, piece)| piece.kind.plot).map(|(number, _)| *number);
        Refusal::NoPlot.unless(plots().next().is_some())?;
        Refusal::OutOfSeason.unless(plots().any(|plot| self.suits(plot, crop, season)))?;
        let mut counts = BTreeMap::<&str, usize>::new();
        self.plantings.values().for_each(|planting| *counts.entry(&planting.crop).or_default() += 1);
        let others = plots().filter(|plot| self.plantings.get(plot).is_none_or(|planting| planting.crop != crop));
        let loss = |plot: &u32| self.plantings.get(plot).map(|it| (usize::MAX - counts[&*it.crop], it.hours_grown));
        others.filter(|plot| self.suits(*plot, crop, season)).min_by_key(loss).ok_or(Refusal::NoPlot)
    }
}

pub(super) fn obey(
    player: Single<(&Controller, &Place), With<Player>>,
    (land, in_reach): (Res<Land>, Res<InReach>),
    plots: OrderedQuery<&Built>,
    mut town: ResMut<Town>,
    mut valley: Valley,
) {
    let ((input, place), season) = (*player, valley.life.now.season());
    if let Some(Order::Sow(crop)) = input.order() {
        let plot = Refusal::NotInTown.unless(land.takes_orders_from(place.at)).and(town.plot_for(crop, season));
        if let Ok(plot) = plot {
            town.plantings.insert(plot, Planting { crop: crop.clone(), hours_grown: 0 });
            valley.events.push(TownEvent::Sown { target: Town::piece_id(plot), item: crop.clone() });
        }
        valley.events.report(plot.map(drop));
    }
    let used = in_reach.used.filter(|_| in_reach.verb == Some(Verb::Harvest)).and_then(|it| plots.get(it.thing).ok());
    let Some(middle) = used.and_then(|built| town.pieces.get(&built.0)).map(|piece| piece.at) else { return };
    for plot in town.ripe_plots() {
        if town.pieces[&plot].at.distance(middle) < ARMFUL
            && let Some((crop, count)) = town.reap(plot, season)
        {
            valley.gain(&crop, count);
            valley.events.push(TownEvent::Harvested { target: Town::piece_id(plot), item: crop });
        }
    }
}

/// Each hour.
pub(super) fn grow(grid: Res<Grid>, town: ResMut<Town>) {
    let Town { pieces, plantings, .. } = town.into_inner();
    let working = grid.status.working.iter().filter_map(|number| pieces.get(number));
    let sprinklers: Vec<_> = working.filter(|piece| piece.kind.waters > 0.0).collect();
    for (plot, planting) in plantings.iter_mut().filter(|(_, planting)| planting.growth() < 1.0) {
        let is_watered = sprinklers.iter().any(|it| it.at.distance(pieces[plot].at) < it.kind.waters);
        planting.hours_grown += 1 + u32::from(is_watered);
    }
}

pub(super) fn offer_harvests(town: Res<Town>, mut plots: OrderedQuery<(&Built, &mut Usable)>) {
    for (Built(plot), mut usable) in plots.iter_mut().filter(|it| matches!(it.1.verb, Verb::Sow | Verb::Harvest)) {
        let is_ripe = town.plantings.get(plot).is_some_and(|planting| planting.growth() == 1.0);
        usable.verb = if is_ripe { Verb::Harvest } else { Verb::Sow };
    }
}
