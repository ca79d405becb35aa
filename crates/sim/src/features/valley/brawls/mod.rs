//! A fight that the player is there to see: a skirmish, or a patrol that has come for them.

mod ending;
mod extra_fighters;
mod saved;
mod sides;

use bevy_ecs::prelude::*;
pub(crate) use ending::settle_brawl;
pub(crate) use extra_fighters::{reinforce, send_patrol, start_brawl, steer_extra_fighters};
use glam::Vec3;
pub(crate) use saved::{SavedPatrol, restore_patrol};
pub(crate) use sides::{choose_side, enlist, line_up_sides, take_sides};

use super::tuning::VALLEY;
use crate::engine::{Countdown, all_in};

/// Metres from the middle within which a cat counts as being there.
const PRESENT: f32 = 18.0;

#[derive(Resource)]
pub(crate) struct Brawl {
    /// A patrol's first side is the player alone.
    sides: [Option<String>; 2],
    at: Vec3,
    /// The side that the player is on. Until there is one, nobody minds them.
    ally: Option<usize>,
    /// Whether the player has struck a blow, or taken one.
    took_part: bool,
    /// Whether the other side has sent for more cats, as it does once the player has a side.
    is_reinforced: bool,
    /// While it runs, the two sides only glare.
    stand_off: Countdown,
    /// Until both sides have had enough.
    left: Countdown,
}

/// How a fight in the valley stands.
#[derive(Debug, Clone, PartialEq)]
pub struct BrawlStatus {
    pub sides: [Option<String>; 2],
    /// How many of each are still on their feet.
    pub standing: [usize; 2],
    pub ally: Option<usize>,
}

/// Has come to fight for one side.
#[derive(Component)]
pub(crate) struct Enlisted {
    side: usize,
    /// A beaten cat takes no further part, even once it has recovered.
    is_out: bool,
}

impl Enlisted {
    fn on(side: usize) -> Self {
        Self { side, is_out: false }
    }
}

fn standing<'a>(fighters: impl Iterator<Item = &'a Enlisted>) -> [usize; 2] {
    let mut standing = [0; 2];
    fighters.filter(|it| !it.is_out).for_each(|it| standing[it.side] += 1);
    standing
}

impl Brawl {
    fn new(sides: [Option<String>; 2], at: Vec3, ally: Option<usize>, stand_off: f32) -> Self {
        Self {
            sides,
            at,
            ally,
            took_part: false,
            is_reinforced: false,
            stand_off: Countdown(stand_off),
            left: Countdown(VALLEY.territory.longest_seconds),
        }
    }

    /// Whether a point is part of the scene.
    pub fn is_round(&self, at: Vec3) -> bool {
        at.distance(self.at) < PRESENT
    }

    pub fn has_the_player(&self) -> bool {
        self.ally.is_some()
    }

    fn is_patrol(&self) -> bool {
        self.sides[0].is_none()
    }

    pub fn describe(&self, world: &World) -> BrawlStatus {
        let standing = standing(all_in::<&Enlisted, ()>(world).into_iter());
        BrawlStatus { sides: self.sides.clone(), standing, ally: self.ally }
    }
}
