//! Who sleeps where, who works where, and what there is to do. It is taken again whenever any of that may have changed.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy_ecs::prelude::*;
use level::town::{Job, Use};

use super::{
    layout::Layout,
    state::{SeatId, Town},
    tuning::TOWN,
};
use crate::features::valley::Life;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Headcount {
    pub beds: usize,
    /// For each job that has any places, how many it has, and how many cats do it.
    pub places: BTreeMap<Job, usize>,
    pub workers: BTreeMap<Job, usize>,
}

#[derive(Resource, Default)]
pub(crate) struct Census {
    pub headcount: Arc<Headcount>,
    /// By each worker's number.
    pub posts: BTreeMap<u32, (Job, SeatId)>,
    /// The pieces that residents pass their free time at.
    pub pastimes: Vec<u32>,
    /// The layout's edition, the number of residents, the day and the jobs' limits, when it was taken.
    taken: (u32, usize, u64, BTreeMap<Job, usize>),
}

impl Census {
    pub fn workers(&self, job: Job) -> usize {
        self.headcount.workers.get(&job).copied().unwrap_or(0)
    }

    pub fn free_beds(&self, town: &Town) -> usize {
        self.headcount.beds.saturating_sub(town.residents.len())
    }
}

pub(super) fn take(layout: Res<Layout>, life: Res<Life>, town: ResMut<Town>, mut census: ResMut<Census>) {
    let now = (layout.edition, town.residents.len(), life.now.day(), town.job_limits.clone());
    if census.taken == now {
        return;
    }
    let town = town.into_inner();
    let mut seats = BTreeMap::<Use, Vec<SeatId>>::new();
    for (number, piece) in &town.pieces {
        let own = (0..piece.kind.seat_count()).map(|index| (*number, index));
        piece.kind.used_for.into_iter().for_each(|used_for| seats.entry(used_for).or_default().extend(own.clone()));
    }
    let beds = seats.remove(&Use::Sleep).unwrap_or_default();
    give_out_beds(town, &beds);
    let town = &*town;

    let places: BTreeMap<_, _> = seats
        .iter()
        .filter_map(|(it, seats)| if let Use::Work(job) = it { Some((*job, seats)) } else { None })
        .collect();
    // The jobs take turns, so that a few cats do a little of each.
    let longest = places.values().map(|seats| seats.len()).max().unwrap_or(0);
    let open = (0..longest).flat_map(|turn| {
        let wanted = places.iter().filter(move |(job, _)| wants_another(town, **job, turn));
        wanted.filter_map(move |(job, seats)| Some((*job, *seats.get(turn)?)))
    });
    let grown: Vec<_> = town.residents.iter().filter(|(_, it)| !it.is_a_kitten(life.now)).map(|it| *it.0).collect();
    let willing = (grown.len() as f32 * TOWN.work.share).ceil() as usize;
    let posts: BTreeMap<_, _> = grown.into_iter().take(willing).zip(open).collect();

    let mut workers = BTreeMap::new();
    posts.values().for_each(|(job, _)| *workers.entry(*job).or_default() += 1);
    let at_leisure = seats.iter().filter(|(it, _)| !matches!(it, Use::Work(_))).flat_map(|(_, seats)| seats);
    let pastimes = at_leisure.filter(|(_, index)| *index == 0).map(|(number, _)| *number).collect();
    let places = places.iter().map(|(job, seats)| (*job, seats.len())).collect();
    *census =
        Census { headcount: Arc::new(Headcount { beds: beds.len(), places, workers }), posts, pastimes, taken: now };
}

fn wants_another(town: &Town, job: Job, already: usize) -> bool {
    town.job_limits.get(&job).is_none_or(|limit| already < *limit)
}

/// Each keeps the bed that it has, if that is still there.
fn give_out_beds(town: &mut Town, beds: &[SeatId]) {
    let mut free: BTreeSet<_> = beds.iter().copied().collect();
    town.residents.values_mut().for_each(|resident| _ = resident.bed.take_if(|bed| !free.remove(bed)));
    town.residents.values_mut().filter(|it| it.bed.is_none()).for_each(|resident| resident.bed = free.pop_first());
}
