//! Pieces whose cars go round, for the player and for residents.

use bevy_ecs::prelude::*;
use level::{Moment, heading, town::Seat};

use super::{layout::Built, power::Grid, state::Town};
use crate::{
    engine::{OrderedQuery, Place},
    mechanics::{InReach, Sky},
    player::{Activity, Passenger, Player},
};

/// Metres to each side of a car's middle at which the player and a resident sit.
const ABREAST: f32 = 0.17;

/// A place in a car, as it is now.
#[derive(Clone, Copy)]
pub(super) struct Car {
    pub seat: Seat,
    /// It is at the bottom, or is not going round.
    pub can_be_left: bool,
}

impl Car {
    /// `None` if that seat of that piece is not in a car.
    pub fn of(
        (number, index): (u32, usize),
        is_the_players: bool,
        town: &Town,
        grid: &Grid,
        now: Moment,
    ) -> Option<Self> {
        /// Metres above its lowest at which a car still counts as at the bottom.
        const LOW: f32 = 0.15;
        let piece = town.pieces.get(&number).filter(|piece| index < piece.kind.car_count())?;
        let turns = !piece.kind.is_electric() || grid.status.working.contains(&number);
        let (floor, bottom) = (piece.car(index, if turns { now } else { Moment(0) })?, piece.car(0, Moment(0))?);
        let aside = heading(floor.facing + 90.0) * if is_the_players { ABREAST } else { -ABREAST };
        Some(Self {
            seat: Seat { at: floor.at + aside, ..floor },
            can_be_left: !turns || floor.at.y < bottom.at.y + LOW,
        })
    }
}

/// The piece that the player has got on, with its number and the car's.
#[derive(Resource)]
pub(super) struct Ride(Entity, (u32, usize));

/// The player hops into whichever car is lowest.
pub(super) fn get_on(
    mut commands: Commands,
    (in_reach, pieces): (Res<InReach>, OrderedQuery<&Built>),
    (town, grid, sky): (Res<Town>, Res<Grid>, Res<Sky>),
    mut cat: Single<Passenger, With<Player>>,
) {
    let Some((piece, &Built(number))) = in_reach.used.and_then(|used| Some((used.thing, pieces.get(used.thing).ok()?)))
    else {
        return;
    };
    let cars = (0..).map_while(|index| Some((index, Car::of((number, index), true, &town, &grid, sky.now)?)));
    let Some((index, _)) = cars.min_by(|a, b| a.1.seat.at.y.total_cmp(&b.1.seat.at.y)) else { return };
    cat.get_on(piece);
    commands.insert_resource(Ride(piece, (number, index)));
}

pub(super) fn carry_player(
    mut commands: Commands,
    (ride, pieces): (If<Res<Ride>>, OrderedQuery<(), With<Built>>),
    (town, grid, sky): (Res<Town>, Res<Grid>, Res<Sky>),
    mut cat: Single<Passenger, With<Player>>,
) {
    /// Metres a second at which the cat gets into its seat.
    const BOARDING: f32 = 6.0;
    let Ride(piece, seat) = &**ride;
    if *cat.activity != Activity::Riding(*piece) {
        return commands.remove_resource::<Ride>();
    }
    // A piece that has been moved or taken back has another entity, or none.
    let car = Car::of(*seat, true, &town, &grid, sky.now).filter(|_| pieces.contains(*piece));
    cat.ride(car.map(|Car { seat, .. }| Place { at: seat.at, facing: seat.facing }), BOARDING);
}
