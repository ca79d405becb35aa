//! Poses and the clips that run through them, from `content/clips/`, where `cat.toml` says what each channel does.

use std::{
    collections::BTreeMap,
    ops::{Add, Index, IndexMut},
    sync::OnceLock,
};

use glam::FloatExt;
use level::{
    content::{self, Reloadable},
    noise::smoothstep,
};
use serde::Deserialize;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Channel {
    Rise,
    Lie,
    Lunge,
    Pitch,
    Roll,
    Flip,
    Spin,
    Arch,
    Bend,
    Stretch,
    HeadRise,
    HeadPitch,
    HeadYaw,
    HeadRoll,
    TailStraight,
    TailLift,
    TailCurl,
    EarsBack,
    EarsOut,
    Lids,
    Frown,
    Pupils,
    Mouth,
    Bristle,
    Unplant,
    LeftPawUp,
    LeftPawAhead,
    RightPawUp,
    RightPawAhead,
    RightPawOut,
    HindUp,
    HindAhead,
    LeftPawOut,
    LeftHindUp,
    LeftHindAhead,
    LeftHindOut,
    WingSpread,
    WingLift,
    WingCurl,
    WingAhead,
    WingTwist,
    Splay,
}

const CHANNELS: usize = Channel::Splay as usize + 1;

/// How far each channel is from the body at rest.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(from = "BTreeMap<Channel, f32>")]
pub(super) struct Pose([f32; CHANNELS]);

impl Default for Pose {
    fn default() -> Self {
        Self([0.0; CHANNELS])
    }
}

impl From<BTreeMap<Channel, f32>> for Pose {
    fn from(channels: BTreeMap<Channel, f32>) -> Self {
        let mut pose = Self::default();
        channels.into_iter().for_each(|(channel, value)| pose[channel] = value);
        pose
    }
}

impl Pose {
    pub fn lerp(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|index| self.0[index].lerp(other.0[index], share)))
    }
}

impl Add for Pose {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }
}

impl Index<Channel> for Pose {
    type Output = f32;

    fn index(&self, channel: Channel) -> &f32 {
        &self.0[channel as usize]
    }
}

impl IndexMut<Channel> for Pose {
    fn index_mut(&mut self, channel: Channel) -> &mut f32 {
        &mut self.0[channel as usize]
    }
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Clip {
    /// The clip that it is added to.
    on: Option<String>,
    #[serde(default)]
    hold: Pose,
    #[serde(default)]
    keys: Vec<(f32, Pose)>,
    #[serde(default)]
    loops: bool,
}

impl Clip {
    /// One that is not defined holds still.
    pub fn named(name: &str) -> &'static Self {
        static STILL: OnceLock<Clip> = OnceLock::new();
        content::look_up(&CLIPS, "clip", name).map_or_else(|| STILL.get_or_init(Self::default), |(_, clip)| clip)
    }

    pub fn seconds(&self) -> f32 {
        self.keys.last().map_or(0.0, |(time, _)| *time)
    }

    /// The seconds after which it is as it was, which for one that does not loop is any time.
    pub fn cycle(&self) -> f32 {
        if self.loops { self.seconds() } else { 1.0 }
    }

    pub fn sample(&self, seconds: f32) -> Pose {
        let base = self.on.as_ref().map(|base| Self::named(base).sample(seconds)).unwrap_or_default();
        let seconds = if self.loops { seconds.rem_euclid(self.seconds()) } else { seconds };
        let between = self.keys.array_windows().find(|[_, (end, _)]| seconds < *end);
        let keyed = between.map(|[(start, from), (end, to)]| from.lerp(*to, smoothstep(*start, *end, seconds)));
        base + self.hold + keyed.or(self.keys.last().map(|(_, pose)| *pose)).unwrap_or_default()
    }
}

static CLIPS: Reloadable<BTreeMap<String, Clip>> = Reloadable::new(|| content::parse_folder("clips"));
