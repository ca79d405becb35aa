//! Short scenes that the view acts out by itself. The rules know nothing of them.

use bevy::prelude::*;
use game::{
    Game,
    names::{ClipId, clips},
};
use level::{KindName, heading, noise::smoothstep};
use sim::{ThingSnapshot, ThingState};

use crate::{Orbit, Show, Viewpoint};

/// The seconds in which a cat walks once round its bed, and the radius of that walk.
const CIRCLING: f32 = 1.7;
const BED: f32 = 0.17;
/// Metres from a den within which the cat sleeps in its bed, and metres a second at which it goes there.
const BED_REACH: f32 = 3.0;
const TO_BED: f32 = 1.5;
/// Degrees from the way that the camera looks at which it lies, so that its face and its flank are both seen.
const LIES_AT: f32 = -165.0;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Staging>().add_systems(Update, advance.after(Show::Build).before(Show::Camera));
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Act {
    /// The cat turns round, curls up and stays so.
    Bedtime,
    /// It wakes and stretches, unless the player moves first.
    Waking,
    /// Ninja wakes and roars.
    Entrance,
}

impl Act {
    pub fn seconds(self) -> f32 {
        match self {
            Self::Bedtime => 5.2,
            Self::Waking => 4.4,
            Self::Entrance => 5.0,
        }
    }
}

#[derive(Resource, Default)]
pub struct Staging {
    pub act: Option<Act>,
    /// Since it began.
    pub seconds: f32,
    /// From where the rules have the cat to where it is shown, on its way into a den's bed or out of it.
    pub(crate) to_bed: Vec3,
    /// Metres a second, along that way.
    stepping: Vec3,
}

/// What a creature is shown doing, in place of what the rules have it do.
pub(crate) struct Direction {
    pub clip: ClipId,
    pub at: Vec3,
    pub facing: f32,
    pub velocity: Vec3,
}

impl Staging {
    pub fn begin(&mut self, act: Act) {
        (self.act, self.seconds) = (Some(act), 0.0);
    }

    pub fn is_over(&self) -> bool {
        self.act.is_none_or(|act| self.seconds >= act.seconds())
    }

    pub fn skip_to_the_end(&mut self) {
        self.seconds = self.act.map_or(0.0, Act::seconds);
    }

    pub(crate) fn is_about_sleep(&self) -> bool {
        matches!(self.act, Some(Act::Bedtime | Act::Waking))
    }

    pub(crate) fn direct(&self, thing: &ThingSnapshot, orbit: &Orbit) -> Option<Direction> {
        let still = |clip, facing| Direction { clip, at: thing.at, facing, velocity: Vec3::ZERO };
        let lying = orbit.facing + LIES_AT;
        match self.act? {
            _ if thing.id.is_player() && self.stepping != Vec3::ZERO => {
                Some(Direction { velocity: self.stepping, ..still(clips::MOVING, level::facing_of(self.stepping)) })
            }
            Act::Bedtime if thing.id.is_player() && self.seconds < CIRCLING => {
                let turn = 360.0 + level::turn_between(thing.facing, lying);
                let round = |seconds: f32| {
                    let share = smoothstep(0.0, CIRCLING, seconds);
                    (
                        thing.at + (heading(thing.facing + share * 360.0 - 90.0) - heading(thing.facing - 90.0)) * BED,
                        thing.facing + turn * share,
                    )
                };
                let (at, facing) = round(self.seconds);
                Some(Direction {
                    clip: clips::MOVING,
                    at,
                    facing,
                    velocity: (round(self.seconds + 0.01).0 - at) * 100.0,
                })
            }
            Act::Bedtime if thing.id.is_player() => Some(still(clips::CURL_UP, lying)),
            Act::Waking if thing.id.is_player() => {
                let rising = smoothstep(Act::Waking.seconds() - 0.6, Act::Waking.seconds(), self.seconds);
                Some(still(clips::WAKE_UP, lying + level::turn_between(lying, thing.facing) * rising))
            }
            Act::Entrance if thing.is(KindName::Ninja) => Some(still(clips::NINJA_ENTRANCE, thing.facing)),
            _ => None,
        }
    }

    /// The player as they are shown.
    pub(crate) fn player(&self, game: &Game) -> ThingSnapshot {
        let mut player = game.player();
        (player.at, player.middle, player.eyes) =
            (player.at + self.to_bed, player.middle + self.to_bed, player.eyes + self.to_bed);
        player
    }

    /// From low before Ninja's face, drawing back as he rises.
    pub(crate) fn viewpoint(&self, game: &Game) -> Option<Viewpoint> {
        let ninja = game.now().of_kind(KindName::Ninja).next().filter(|_| self.act == Some(Act::Entrance))?;
        let share = smoothstep(0.4, 2.8, self.seconds);
        let (face, way) = (
            ninja.at + heading(ninja.facing) * 1.2 + Vec3::Y * (0.7 + 1.25 * share),
            heading(ninja.facing + 28.0 - 14.0 * share),
        );
        let room = game.sim().sweep(face, way, 3.2 + 2.6 * share, Viewpoint::CLEARANCE + 0.2);
        let eye = (face + way * room).with_y(ninja.at.y + 0.55);
        Some(Viewpoint {
            eye,
            rotation: Transform::from_translation(eye).looking_at(face, Vec3::Y).rotation,
            field_of_view: 46.0 + 16.0 * share,
        })
    }
}

fn advance(time: Res<Time>, game: Res<Game>, mut staging: ResMut<Staging>) {
    // The act proper begins in the bed.
    staging.seconds += time.delta_secs() * f32::from(staging.stepping == Vec3::ZERO);
    let is_up = staging.seconds > Act::Waking.seconds()
        || !matches!(game.now().player().state, ThingState::IDLE | ThingState::SIT | ThingState::FALL);
    staging.act.take_if(|act| *act == Act::Waking && is_up);

    let at = game.now().player().at;
    let dens = game.now().of_kind(KindName::Den).filter(|_| staging.is_about_sleep());
    let wanted = dens.map(|den| den.at - at).find(|way| way.length() < BED_REACH).unwrap_or_default();
    // It wakes where it lay, and hurries back once the player has the controls.
    let step = match staging.act {
        Some(Act::Bedtime) if !staging.is_over() => TO_BED * time.delta_secs(),
        None if staging.to_bed.length() < BED_REACH => TO_BED * 3.0 * time.delta_secs(),
        _ => f32::MAX,
    };
    let way = wanted - staging.to_bed;
    staging.stepping = if way.length() > step { way.normalize() * TO_BED } else { Vec3::ZERO };
    staging.to_bed = staging.to_bed.move_towards(wanted, step);
}
