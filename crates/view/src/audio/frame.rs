//! All that should be sounding at one moment. It is plain data, so that it can go to another thread or to a worker.

use std::collections::BTreeMap;

use art::music::Cue;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// A voice begins with the first frame that lists it, and stops with the first that does not.
#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub struct SoundFrame {
    pub(super) voices: BTreeMap<u64, Voice>,
    /// Left and right, in the mixer's unit of distance.
    pub(super) ears: [[f32; 3]; 2],
    /// It rises when the content is reloaded, and every sound is then made afresh.
    pub(super) edition: u32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Voice {
    pub source: VoiceSource,
    pub volume: f32,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum VoiceSource {
    /// One of `content/sounds/`, whose recipe says whether it loops.
    Sound {
        name: String,
        speed: f32,
        at: Option<[f32; 3]>,
    },
    Music {
        piece: String,
        cue: Cue,
        fades_in: bool,
    },
}
