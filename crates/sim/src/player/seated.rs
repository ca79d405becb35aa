//! The cat in a seat that something else moves, such as a swing or the car of a wheel.

use bevy_ecs::{prelude::*, query::QueryData};

use super::{Activity, Button, Controller, Legs};
use crate::engine::{DT, Place, Velocity};

#[derive(QueryData)]
#[query_data(mutable)]
pub(crate) struct Passenger {
    input: &'static Controller,
    pub activity: &'static mut Activity,
    legs: &'static mut Legs,
    place: &'static mut Place,
    velocity: &'static mut Velocity,
}

impl PassengerItem<'_, '_> {
    pub fn get_on(&mut self, ride: Entity) {
        (*self.activity, *self.legs) = (Activity::Riding(ride), Legs::new(self.legs.build));
    }

    /// Moves towards the seat at up to `speed` metres a second. The cat gets off by a jump, or when there is no seat.
    pub fn ride(&mut self, seat: Option<Place>, speed: f32) {
        if let Some(seat) = seat {
            self.velocity.0 = glam::Vec3::ZERO;
            *self.place = Place { at: self.place.at.move_towards(seat.at, speed * DT), ..seat };
        }
        let jumps = self.input.pressed(Button::Jump);
        if jumps {
            let height = self.legs.build.jump_height;
            self.legs.leap(height, &mut self.velocity.0);
        }
        if jumps || seat.is_none() {
            *self.activity = Activity::Free;
        }
    }
}
