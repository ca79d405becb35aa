//! Pieces whose cars go round, for the player and for residents.

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Moment, heading, town::Seat};

use super::{layout::Built, power::Grid, state::Town};
use crate::{
    engine::{DT, OrderedQuery, Place, Velocity},
    mechanics::{InReach, Sky},
    player::{Activity, Button, Controller, Legs, Player},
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
    cat: Single<(&mut Activity, &mut Legs), With<Player>>,
) {
    let Some((piece, &Built(number))) = in_reach.used.and_then(|used| Some((used.thing, pieces.get(used.thing).ok()?)))
    else {
        return;
    };
    let cars = (0..).map_while(|index| Some((index, Car::of((number, index), true, &town, &grid, sky.now)?)));
    let Some((index, _)) = cars.min_by(|a, b| a.1.seat.at.y.total_cmp(&b.1.seat.at.y)) else { return };
    let (mut activity, mut legs) = cat.into_inner();
    (*activity, *legs) = (Activity::Riding(piece), Legs::new(legs.build));
    commands.insert_resource(Ride(piece, (number, index)));
}

pub(super) fn carry_player(
    mut commands: Commands,
    (ride, pieces): (If<Res<Ride>>, OrderedQuery<(), With<Built>>),
    (town, grid, sky): (Res<Town>, Res<Grid>, Res<Sky>),
    cat: Single<(&Controller, &mut Activity, &mut Legs, &mut Place, &mut Velocity), With<Player>>,
) {
    /// Metres a second at which the cat gets into its seat.
    const BOARDING: f32 = 6.0;
    let (Ride(piece, seat), (input, mut activity, mut legs, mut place, mut velocity)) = (&**ride, cat.into_inner());
    if *activity != Activity::Riding(*piece) {
        return commands.remove_resource::<Ride>();
    }
    // A piece that has been moved or taken back has another entity, or none.
    let car = Car::of(*seat, true, &town, &grid, sky.now).filter(|_| pieces.contains(*piece));
    if let Some(Car { seat, .. }) = car {
        (velocity.0, *place) =
            (Vec3::ZERO, Place { at: place.at.move_towards(seat.at, BOARDING * DT), facing: seat.facing });
    }
    if input.pressed(Button::Jump) {
        let height = legs.build.jump_height;
        legs.leap(height, &mut velocity.0);
    }
    if input.pressed(Button::Jump) || car.is_none() {
        *activity = Activity::Free;
    }
}
