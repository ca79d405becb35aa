//! What a resident does next: its bed by night, its job by day, and otherwise whatever tempts it most.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::Vec3;
use level::{
    Season, TICK_RATE, Weather,
    town::{Piece, PieceKind, Seat, Stands, Use},
};

use super::RESIDENTS;
use crate::{
    engine::RandomStream,
    features::town::{
        census::Census,
        land::Land,
        power::Grid,
        rides::Car,
        state::{Origin, SeatId, Town},
        tuning::TOWN,
        work::{is_on_shift, shift_of},
    },
    mechanics::Sky,
};

/// How many pieces a resident thinks of before it picks one.
const CONSIDERED: usize = 5;
/// Metres at which a piece tempts half as much.
const HALF_AS_TEMPTING: f32 = 10.0;

/// The seats that residents are in or on their way to, and who waits at each piece, the next first.
#[derive(Resource, Default)]
pub(crate) struct Seating {
    pub(super) taken: BTreeSet<SeatId>,
    pub(super) queues: BTreeMap<u32, Vec<u32>>,
}

/// A seat, as its piece stood when it was chosen.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub id: SeatId,
    pub seat: Seat,
    pub kind: PieceKind,
    pub foot: Vec3,
    pub facing: f32,
    pub radius: f32,
    /// How long the resident stays.
    pub seconds: f32,
}

impl Target {
    fn of(id: SeatId, town: &Town, seconds: f32) -> Option<Self> {
        let piece = town.pieces.get(&id.0)?;
        let (foot, facing, radius) = (piece.at, piece.facing, piece.radius());
        Some(Self { id, seat: piece.seats().nth(id.1)?, kind: piece.kind, foot, facing, radius, seconds })
    }

    pub fn still_stands(&self, town: &Town) -> bool {
        town.pieces.get(&self.id.0).is_some_and(|piece| (piece.at, piece.facing) == (self.foot, self.facing))
    }

    /// Whether a cat here can scramble into it. It will go up a trunk, and any height to its own bed.
    pub fn is_in_reach(&self, from: Vec3) -> bool {
        let is_worth_a_climb = self.kind.stands == Stands::Trunk || self.kind.beds() > 0;
        (self.foot - from).with_y(0.0).length() < self.radius + 1.6 && (self.foot.y - from.y < 2.2 || is_worth_a_climb)
    }
}

pub(super) enum Wish {
    Use(Target),
    Queue(Target),
    Stroll(Vec3),
    /// For so many seconds, where it is.
    SleepRough(f32),
}

#[derive(SystemParam)]
pub(crate) struct Outlook<'w> {
    pub(super) town: Res<'w, Town>,
    pub(super) land: Res<'w, Land>,
    census: Res<'w, Census>,
    grid: Res<'w, Grid>,
    sky: Res<'w, Sky>,
}

impl Outlook<'_> {
    pub(super) fn car(&self, seat: SeatId) -> Option<Car> {
        Car::of(seat, false, &self.town, &self.grid, self.sky.now)
    }

    fn seconds_until(&self, hour: f32) -> f32 {
        (self.sky.now.next(hour).0 - self.sky.now.0) as f32 / TICK_RATE as f32
    }

    pub(super) fn choose(&self, number: u32, at: Vec3, seating: &Seating, random: &mut RandomStream) -> Wish {
        let (resident, tuning, now) = (&self.town.residents[&number], &TOWN.residents, self.sky.now);
        let quirk = &RESIDENTS.quirks[&resident.quirk];
        let free = |id: SeatId, seconds| Target::of(id, &self.town, seconds).filter(|_| !seating.taken.contains(&id));
        let is_new = resident.origin == Origin::Herded && now < resident.since.after_hours(tuning.new_hours);
        let post = self.census.posts.get(&number).filter(|(job, _)| is_on_shift(*job, now) && !is_new);
        if let Some(post) = post.and_then(|(job, seat)| free(*seat, self.seconds_until(shift_of(*job)[1]))) {
            return Wish::Use(post);
        }
        let [earliest, latest] = tuning.wakes_at;
        let wakes_at = earliest + (latest - earliest) * (number % 16) as f32 / 16.0;
        if now.is_between([quirk.bedtime, wakes_at]) {
            let seconds = self.seconds_until(wakes_at);
            return resident.bed.and_then(|bed| free(bed, seconds)).map_or(Wish::SleepRough(seconds), Wish::Use);
        }
        let (roll, seconds) = (random.between([0.0, 1.0]), random.between(tuning.pastime_seconds));
        let nap = resident.bed.and_then(|bed| free(bed, seconds * 2.0)).filter(|_| is_new || roll < tuning.nap_share);
        let pastime = || {
            let wants_its_favourite = random.between([0.0, 1.0]) < tuning.favourite_share;
            let all = self.census.pastimes.iter().copied();
            let favourites = all.filter(|it| wants_its_favourite && self.town.pieces[it].kind == resident.favourite);
            let favourites: Vec<_> = favourites.collect();
            let among = if favourites.is_empty() { &self.census.pastimes } else { &favourites };
            let thought_of = (0..CONSIDERED).filter_map(|_| random.pick(among)).filter_map(|number| {
                let piece = &self.town.pieces[number];
                let liking = if piece.kind.used_for == Some(quirk.likes) { 3.0 } else { 1.0 };
                Some((self.way_to_use(*number, piece, seconds, seating)?, liking * self.appeal(piece, at)))
            });
            thought_of.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(wish, _)| wish)
        };
        let wish = nap.map(Wish::Use).or_else(|| (roll < 1.0 - tuning.stroll_share).then(pastime).flatten());
        wish.unwrap_or_else(|| Wish::Stroll(self.land.any_point_near(at, 9.0, random)))
    }

    fn appeal(&self, piece: &Piece, from: Vec3) -> f32 {
        let is_cold =
            self.sky.now.is_night() || self.sky.now.season() == Season::Winter || self.sky.weather == Weather::Rain;
        let warmth = if is_cold && piece.kind.used_for == Some(Use::Warmth) { 4.0 } else { 1.0 };
        piece.kind.appeal.unwrap_or(1.0) * warmth / (1.0 + piece.at.distance(from) / HALF_AS_TEMPTING)
    }

    fn way_to_use(&self, number: u32, piece: &Piece, seconds: f32, seating: &Seating) -> Option<Wish> {
        if piece.kind.draws > 0 && !self.grid.status.working.contains(&number) {
            return None;
        }
        let waiting = seating.queues.get(&number).map_or(0, Vec::len);
        let free = (0..piece.kind.seat_count()).find(|seat| !seating.taken.contains(&(number, *seat)));
        // With others waiting, nobody stays long.
        let seconds = if piece.kind.queues { TOWN.residents.pastime_seconds[0] / 2.0 } else { seconds };
        let target = Target::of((number, free.unwrap_or(0)), &self.town, seconds)?;
        match free {
            Some(_) if waiting == 0 => Some(Wish::Use(target)),
            _ => (piece.kind.queues && waiting < TOWN.residents.longest_queue).then_some(Wish::Queue(target)),
        }
    }
}
