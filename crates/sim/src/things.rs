//! What every thing in the world has: an id, a place, a bulk and a state.

use std::{borrow::Borrow, collections::BTreeMap, fmt, sync::Arc};

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::turn_between;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::spatial::Bounds;

/// A thing's name in its level. Unlike an `Entity`, it means the same in a trace, in the view and in the next run.
#[derive(Component, Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(Arc<str>);

impl Id {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn is_player(&self) -> bool {
        self.as_str() == level::Thing::PLAYER_ID
    }
}

impl From<&str> for Id {
    fn from(name: &str) -> Self {
        Self(name.into())
    }
}

impl Borrow<str> for Id {
    fn borrow(&self) -> &str {
        self.as_str()
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input).map(|name| Self(name.into()))
    }
}

/// Every thing that can move or change, by id.
#[derive(Resource, Default)]
pub(crate) struct Roster(pub BTreeMap<Id, Entity>);

/// The kind, as levels and traces spell it.
#[derive(Component)]
pub(crate) struct KindName(pub Arc<str>);

#[derive(Component, Debug, Clone, Copy, PartialEq)]
pub(crate) struct Place {
    /// Where it stands, or the centre of a thing with a size.
    pub at: Vec3,
    pub facing: f32,
}

impl Place {
    pub fn of(thing: &level::Thing) -> Self {
        Self { at: thing.at, facing: thing.facing }
    }

    /// One tick of a turn the short way round, at `speed` degrees a second. True if that completes it.
    pub fn turn_towards(&mut self, facing: f32, speed: f32) -> bool {
        let (most, left) = (speed * crate::DT, turn_between(self.facing, facing));
        self.facing = turn_between(0.0, self.facing + left.clamp(-most, most));
        left.abs() <= most
    }
}

/// The ball that stands for a thing when it is aimed at, swatted, shocked or reached for.
#[derive(Component, Debug, Clone, Copy)]
pub(crate) struct Bulk {
    /// The height of its middle above `Place::at`.
    pub lift: f32,
    pub radius: f32,
}

impl Bulk {
    pub fn standing(height: f32) -> Self {
        Self { lift: height / 2.0, radius: height / 2.0 }
    }

    pub fn middle(&self, place: &Place) -> Vec3 {
        place.at + Vec3::Y * self.lift
    }

    pub fn bounds(&self, place: &Place) -> Bounds {
        Bounds::ball(self.middle(place), self.radius)
    }
}

/// Walks about, so that doors wait for it. It has no collider: beams and missiles hit its [`Bulk`].
#[derive(Component)]
pub(crate) struct Creature;

/// What a thing is doing. One value for each thing, so that nothing is ever in two states.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    // Creatures
    Idle,
    Walk,
    Run,
    Crouch,
    Jump,
    DoubleJump,
    Fall,
    Scramble,
    Backflip,
    Swim,
    Sit,
    Doze,
    Knead,
    Roll,
    Dodge,
    Climb,
    Ride,
    Talk,
    Fly,
    /// A talker who has yet to turn up.
    Away,
    Nap,
    Struck,
    /// Awake after the lightning, and waiting for a name.
    Dazed,
    Dead,
    // Rats
    Patrol,
    Worship,
    Chase,
    Search,
    Bite,
    Throw,
    Stunned,
    // Other cats
    Approach,
    /// Waiting for a cat of higher precedence, or backing out of its way.
    Yield,
    /// From the wind-up to the recovery.
    Attack,
    Feint,
    Hiss,
    /// Yowling for help.
    Call,
    /// Beaten, and on the way home.
    Limp,
    /// Keeping the player company.
    Follow,
    // The hunt. Prey may also `Wander`, be `Wary`, `Flee`, `Fly` and `Climb`, and ends `Taken` or `Away`.
    Wiggle,
    Pounce,
    Graze,
    Charred,
    // Strays, which also `Sit` in boxes, `Roll` in catnip and `Chase` the dot
    Wander,
    Flee,
    /// Out of the player's range, and watching for them.
    Wary,
    Return,
    /// On the way to a box or to catnip.
    Tempted,
    Penned,
    // Roaches, which also `Flee`, `Attack` and `Fly`
    Crawl,
    Stare,
    Eat,
    ChargeMouth,
    // The last fight. Ninja may also `Doze`, `Chase`, `Attack` and be `Stunned`.
    Block,
    Lick,
    WindUp,
    Charge,
    Rumble,
    Cast,
    Reposition,
    Hide,
    Avoid,
    Down,
    // The Owlwolf, which may also `Doze`, `WindUp` and `Eat`, and the cat that tames it
    Prowl,
    Hoot,
    Stalk,
    Swoop,
    Drowse,
    Yawn,
    Purr,
    // Food, which begins `Whole`
    Eaten,
    Saved,
    // Buttons, levers, checkpoints, fields and lamps
    On,
    Off,
    // Doors
    Open,
    Closed,
    // Water that drains
    Full,
    Empty,
    // Crates and pickups
    Whole,
    Broken,
    Taken,
    // Platforms, loose props and missiles
    AtStart,
    AtEnd,
    Moving,
    Resting,
}

impl State {
    /// As traces and scripts spell it.
    pub fn name(self) -> String {
        let json = serde_json::to_value(self).unwrap_or_default();
        json.as_str().unwrap_or_default().to_owned()
    }

    /// Whether the player is watching the opening rather than playing.
    pub fn is_in_scene(self) -> bool {
        matches!(self, Self::Nap | Self::Struck | Self::Dazed)
    }

    /// Whether the thing is out of play, and so can be neither hit nor used.
    pub fn is_gone(self) -> bool {
        matches!(self, Self::Dead | Self::Broken | Self::Taken | Self::Away)
    }

    pub fn is_fighting(self) -> bool {
        matches!(self, Self::Approach | Self::Attack | Self::Feint | Self::Hiss | Self::Call | Self::Limp)
    }

    /// Whether it works the machines that are wired to it, as a taken pickup, saved food and a beaten Ninja do.
    pub fn is_on(self) -> bool {
        matches!(self, Self::On | Self::Taken | Self::Saved | Self::Dead)
    }
}

/// The same on every machine and in every release.
pub(crate) fn hash_of(text: &str) -> u64 {
    let mut hasher = fnv::FnvHasher::default();
    std::hash::Hasher::write(&mut hasher, text.as_bytes());
    std::hash::Hasher::finish(&hasher)
}

/// Seconds left of something.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Countdown(pub f32);

impl Countdown {
    /// Lets one tick pass. True on the tick that ends it.
    pub fn tick(&mut self) -> bool {
        let was_running = self.is_running();
        self.0 = (self.0 - crate::DT).max(0.0);
        was_running && !self.is_running()
    }

    /// Less than half a tick counts as nothing, so that rounding never adds one.
    pub fn is_running(self) -> bool {
        self.0 > crate::DT / 2.0
    }
}
