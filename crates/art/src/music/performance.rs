//! Plays a piece as it is heard, a block at a time. All layers have one clock, and nothing is stored.

use std::{array, f32::consts::FRAC_PI_4};

use fundsp::prelude32::{AudioUnit, noise, reverb_stereo};
use glam::{FloatExt, Vec2};

use super::{
    Danger, Piece,
    instrument::{Voice, ramp},
    score::Player,
};
use crate::sound::SAMPLE_RATE;

/// Samples of each channel that are made at a time.
pub const BLOCK: usize = 64;
pub(super) const BLOCK_SECONDS: f32 = BLOCK as f32 / SAMPLE_RATE as f32;
/// Seconds in which a layer comes, and in which it goes.
const LAYER_IN: f32 = 0.8;
const LAYER_OUT: f32 = 2.5;

/// What the game asks of a performance.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Cue {
    pub danger: Danger,
    /// That of the town.
    pub tier: usize,
    /// Seconds of silence before each repeat, which danger cuts short.
    pub rest: f32,
    pub is_leaving: bool,
}

impl Cue {
    fn wants(self, player: &Player) -> bool {
        player.dangers.contains(&self.danger) && player.tier <= self.tier
    }
}

pub struct Performance {
    piece: &'static Piece,
    /// Blocks since the top of the piece, and since its end.
    played: u32,
    rested: u32,
    next_note: usize,
    tracks: Vec<Track>,
    /// From 0 to 1.
    presence: f32,
    white: Box<dyn AudioUnit>,
    room: Box<dyn AudioUnit>,
}

/// What one player is sounding.
struct Track {
    voices: Vec<Voice>,
    /// From 0 to 1.
    presence: f32,
    sides: Vec2,
}

impl Performance {
    /// Seconds in which a piece fades away, while the next comes in.
    pub const FADE: f32 = 2.5;

    /// One that `follows` another fades in over it.
    pub fn new(piece: &'static Piece, danger: Danger, follows: bool) -> Self {
        let tracks = piece.players.iter().map(|player| Track {
            voices: Vec::new(),
            presence: f32::from(Cue { danger, ..Cue::default() }.wants(player)),
            sides: Vec2::from_angle((player.pan + 1.0) * FRAC_PI_4),
        });
        let (white, room) = (Box::new(noise()), Box::new(reverb_stereo(16.0, 2.2, 0.6)));
        let presence = f32::from(!follows);
        Self { piece, played: 0, rested: 0, next_note: 0, tracks: tracks.collect(), presence, white, room }
    }

    /// Left and right, at [`SAMPLE_RATE`].
    pub fn next_block(&mut self, cue: Cue) -> [[f32; 2]; BLOCK] {
        self.strike_notes(cue);
        let white = array::from_fn(|_| self.white.get_mono());
        // A trace of noise keeps the room's dying echoes out of the slow subnormal numbers.
        let mut dry = white.map(|white| Vec2::splat(white * 1e-9));
        for (track, player) in self.tracks.iter_mut().zip(&self.piece.players) {
            let seconds = if cue.wants(player) { LAYER_IN } else { -LAYER_OUT };
            let gains = fade(&mut track.presence, seconds);
            if track.voices.is_empty() {
                continue;
            }
            let mut sum = [0.0; BLOCK];
            track.voices.iter_mut().for_each(|voice| voice.sound(&white, &mut sum));
            track.voices.retain(|voice| !voice.is_over());
            dry.iter_mut().zip(sum).zip(gains).for_each(|((dry, sample), gain)| *dry += track.sides * sample * gain);
        }
        let gains = fade(&mut self.presence, if cue.is_leaving { -Self::FADE } else { Self::FADE });
        let mut block = [[0.0; 2]; BLOCK];
        for ((out, dry), gain) in block.iter_mut().zip(dry).zip(gains) {
            self.room.tick(&dry.to_array(), out);
            *out = ((dry + Vec2::from(*out) * self.piece.reverb) * gain).into();
        }
        block
    }

    fn strike_notes(&mut self, cue: Cue) {
        if self.played as f32 * BLOCK_SECONDS >= self.piece.seconds {
            if cue.danger == Danger::Calm && (self.rested as f32 * BLOCK_SECONDS) < cue.rest {
                self.rested += 1;
                return;
            }
            (self.played, self.rested, self.next_note) = (0, 0, 0);
        }
        self.played += 1;
        let now = self.played as f32 * BLOCK_SECONDS;
        for note in self.piece.notes[self.next_note..].iter().take_while(|note| note.start < now) {
            let (track, player) = (&mut self.tracks[note.player], &self.piece.players[note.player]);
            if track.presence > 0.0 || cue.wants(player) {
                track.voices.push(Voice::new(*note, player.instrument));
            }
            self.next_note += 1;
        }
    }
}

/// Moves a presence on by one block of a fade of so many seconds, which are negative for a fade out.
/// Returns the gain of each sample.
fn fade(presence: &mut f32, seconds: f32) -> impl Iterator<Item = f32> + use<> {
    let from = *presence;
    let to = (from + BLOCK_SECONDS / seconds).clamp(0.0, 1.0);
    *presence = to;
    ramp().map(move |progress| from.lerp(to, progress)).map(|share| share * share * (3.0 - 2.0 * share))
}
