//! Sparks: from the laser and the wheels, through jars and cables, to lamps, heaters and machines.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use level::{
    TICK_RATE, Weather,
    calendar::TICKS_AN_HOUR,
    kinds::Poke,
    town::{Job, Piece, Source},
};

use super::{
    TownEvent,
    census::Census,
    layout::{Built, Layout},
    state::Town,
    tuning::TOWN,
    work::is_on_shift,
};
use crate::{
    engine::{Bounds, Events, Id, OrderedQuery, SpatialIndex},
    mechanics::{Pokes, Sky},
};

/// A charge is counted in what a spark an hour comes to in a second, and so a spark is this many.
const SPARK: u32 = TICKS_AN_HOUR as u32 / TICK_RATE;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct PowerStatus {
    /// The pieces that shine, turn, hold sparks or carry them.
    pub working: BTreeSet<u32>,
    /// Those that want power now, and have none.
    pub short: BTreeSet<u32>,
    /// The pairs that are near enough for power to pass between them.
    pub links: Vec<[u32; 2]>,
}

#[derive(Resource, Default)]
pub(crate) struct Grid {
    pub status: Arc<PowerStatus>,
    /// Each is the pieces that share their power.
    networks: Vec<Vec<u32>>,
    edition: u32,
}

impl Town {
    /// From 0 to 1, for a jar.
    pub fn fullness(&self, number: u32) -> f32 {
        self.charge(number) as f32 / self.capacity(number).max(1) as f32
    }

    /// Whether it is a jar that a shot would be of use to.
    pub(crate) fn has_room_for_sparks(&self, number: u32) -> bool {
        self.capacity(number) - self.charge(number) >= SPARK
    }

    fn capacity(&self, number: u32) -> u32 {
        self.pieces.get(&number).map_or(0, |piece| piece.kind.stores * SPARK)
    }

    fn charge(&self, number: u32) -> u32 {
        self.charges.get(&number).map_or(0, |charge| self.capacity(number).min(*charge))
    }

    /// Shares a charge among jars by their size, so that a row of them fills and empties as one.
    fn share_out(&mut self, jars: &[u32], mut charge: u32) {
        let mut room: u64 = jars.iter().map(|jar| u64::from(self.capacity(*jar))).sum();
        for jar in jars {
            let capacity = self.capacity(*jar);
            let share = (u64::from(charge) * u64::from(capacity) / room).min(capacity.into()) as u32;
            self.charges.insert(*jar, share);
            (charge, room) = (charge - share, room - u64::from(capacity));
        }
    }
}

/// Power passes between a jar, a cable or a generator and anything electric beside it.
fn are_linked(one: &Piece, other: &Piece) -> bool {
    let passes_it_on = |piece: &Piece| piece.kind.conducts || piece.kind.stores > 0 || piece.kind.makes.is_some();
    let gap = |from: &Piece, to: &Piece| from.ends().map(|end| to.nearest(end).xz().distance(end.xz()));
    let gap = gap(one, other).into_iter().chain(gap(other, one)).fold(f32::INFINITY, f32::min);
    (passes_it_on(one) || passes_it_on(other)) && gap < TOWN.power.reach + one.radius() + other.radius()
}

/// Finds the networks again once a piece has changed, and shows at once what that does.
pub(super) fn connect(layout: Res<Layout>, mut plant: Plant) {
    if plant.grid.edition == layout.edition {
        return;
    }
    let pieces = &plant.town.pieces;
    let bounds = |piece: &Piece| {
        let [from, to] = piece.ends().map(|end| end.with_y(0.0));
        let reach = Vec3::splat(piece.radius() + TOWN.power.reach / 2.0);
        Bounds::between(from.min(to) - reach, from.max(to) + reach)
    };
    let mut unvisited: BTreeSet<_> = pieces.iter().filter(|(_, it)| it.kind.is_electric()).map(|it| *it.0).collect();
    let index: SpatialIndex<u32> = unvisited.iter().map(|number| (bounds(&pieces[number]), *number)).collect();
    let (mut networks, mut links) = (Vec::new(), Vec::new());
    while let Some(first) = unvisited.pop_first() {
        let (mut network, mut next) = (vec![first], 0);
        while let Some(&number) = network.get(next) {
            for &other in index.within(bounds(&pieces[&number])) {
                if are_linked(&pieces[&number], &pieces[&other]) && unvisited.remove(&other) {
                    network.push(other);
                    links.push([number, other]);
                }
            }
            next += 1;
        }
        network.sort_unstable();
        networks.push(network);
    }
    let status = Arc::new(PowerStatus { links, ..PowerStatus::clone(&plant.grid.status) });
    *plant.grid = Grid { status, networks, edition: layout.edition };
    plant.run(false);
}

#[derive(bevy_ecs::system::SystemParam)]
pub(crate) struct Plant<'w> {
    sky: Res<'w, Sky>,
    census: Res<'w, Census>,
    town: ResMut<'w, Town>,
    grid: ResMut<'w, Grid>,
}

impl Plant<'_> {
    /// Works out what has power. If a second `passes`, it spends and stores that too.
    fn run(&mut self, passes: bool) {
        let (sky, tuning, before) = (*self.sky, &TOWN.power, self.grid.status.clone());
        let mut runners = BTreeMap::<u32, u32>::new();
        let running = self.census.posts.values().filter(|(job, _)| *job == Job::Wheels && is_on_shift(*job, sky.now));
        running.for_each(|(_, (wheel, _))| *runners.entry(*wheel).or_default() += 1);
        let output = |number: &u32, piece: &Piece| match piece.kind.makes {
            Some(makes) if makes.from == Source::Runner => makes.sparks * runners.get(number).copied().unwrap_or(0),
            Some(makes) if makes.from == Source::Water || sky.weather == Weather::Rain => makes.sparks,
            _ => 0,
        };
        let (mut working, mut short) = (BTreeSet::new(), BTreeSet::new());
        for network in &self.grid.networks {
            let town = &*self.town;
            let members = || network.iter().map(|number| (number, &town.pieces[number]));
            let jars: Vec<_> = members().filter(|(_, it)| it.kind.stores > 0).map(|(number, _)| *number).collect();
            let mut made: u32 = members().map(|(number, piece)| output(number, piece)).sum();
            let mut stored: u32 = jars.iter().map(|jar| town.charge(*jar)).sum();
            let is_live = made + stored > 0;
            for (number, piece) in members() {
                let (draws, was_working) = (piece.kind.draws, before.working.contains(number));
                if draws == 0 {
                    let is_idle = piece.kind.makes.is_some() && output(number, piece) == 0;
                    working.extend((is_live && !is_idle).then_some(*number));
                } else if sky.now.is_between(tuning.lamp_hours) || !piece.kind.is_a_lamp() {
                    // One that is off waits for a reserve, so that it does not flicker.
                    let reserve = if was_working { draws } else { draws * tuning.restart_seconds };
                    if made >= draws || made + stored >= reserve {
                        (stored, made) = (stored - draws.saturating_sub(made), made.saturating_sub(draws));
                        working.insert(*number);
                    } else {
                        short.insert(*number);
                    }
                }
            }
            if passes {
                self.town.share_out(&jars, stored + made);
            }
        }
        if working != before.working || short != before.short {
            self.grid.status = Arc::new(PowerStatus { working, short, links: before.links.clone() });
        }
    }
}

pub(super) fn flow(mut plant: Plant) {
    plant.run(true);
}

pub(super) fn fill_jars(
    pokes: Res<Pokes>,
    jars: OrderedQuery<(&Id, &Built)>,
    mut plant: Plant,
    mut events: ResMut<Events>,
) {
    let zapped = pokes.0.iter().filter(|(_, poke)| matches!(poke, Poke::Laser | Poke::Shock));
    let mut zapped: Vec<_> = jars.iter_many(zapped.map(|(jar, _)| jar)).collect();
    zapped.sort_by_key(|(_, built)| built.0);
    for &(id, &Built(jar)) in &zapped {
        let charge = (plant.town.charge(jar) + TOWN.power.a_shot * SPARK).min(plant.town.capacity(jar));
        plant.town.charges.insert(jar, charge);
        events.push(TownEvent::Filled { target: id.clone() });
    }
    if !zapped.is_empty() {
        plant.run(false);
    }
}
