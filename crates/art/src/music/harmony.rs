//! Chords, and the notes that a pattern takes from them.

use super::notation::{bars, letter};

/// What may follow a chord's letter, with its semitones above the root.
const QUALITIES: [(&str, &[i32]); 11] = [
    ("", &[0, 4, 7]),
    ("m", &[0, 3, 7]),
    ("6", &[0, 4, 7, 9]),
    ("m6", &[0, 3, 7, 9]),
    ("7", &[0, 4, 7, 10]),
    ("m7", &[0, 3, 7, 10]),
    ("maj7", &[0, 4, 7, 11]),
    ("m7b5", &[0, 3, 6, 10]),
    ("dim", &[0, 3, 6, 9]),
    ("aug", &[0, 4, 8]),
    ("sus", &[0, 5, 7]),
];

#[derive(Clone, Copy)]
pub(super) struct Chord<'a> {
    pub name: &'a str,
    root: i32,
    bass: i32,
    tones: &'static [i32],
}

impl<'a> Chord<'a> {
    fn read(name: &'a str) -> Option<Self> {
        let (root, rest) = letter(name)?;
        let (quality, bass) = match rest.split_once('/') {
            Some((quality, bass)) => (quality, letter(bass).filter(|(_, rest)| rest.is_empty())?.0),
            None => (rest, root),
        };
        Some(Self { name, root, bass, tones: QUALITIES.iter().find(|(ending, _)| *ending == quality)?.1 })
    }

    pub fn has(self, pitch: i32) -> bool {
        self.tones.contains(&(pitch - self.root).rem_euclid(12))
    }

    pub fn transposed(self, semitones: i32) -> Self {
        Self { root: self.root + semitones, bass: self.bass + semitones, ..self }
    }

    /// The pitches that a word of a pattern stands for.
    pub fn voice(self, word: &str, lowest: i32) -> Result<Vec<i32>, String> {
        let lift = |pitch: i32| lowest + (pitch - lowest).rem_euclid(12);
        let degree = |tone: usize, octaves: i32| lift(self.root) + self.tones.get(tone).unwrap_or(&12) + 12 * octaves;
        Ok(vec![match word {
            "c" => return Ok((lowest..lowest + 12).filter(|pitch| self.has(*pitch)).collect()),
            "x" | "o" => lowest,
            "1" => lift(self.bass),
            "3" => degree(1, 0),
            "v" => degree(2, -1),
            "5" => degree(2, 0),
            "7" => degree(3, 0),
            "8" => degree(0, 1),
            "10" => degree(1, 1),
            "12" => degree(2, 1),
            _ => return Err(format!("`{word}` is none of 1, 3, 5, 7, 8, 10, 12, v, c, x and o")),
        }])
    }
}

/// A section's chords, each with the step at which it begins.
pub(super) struct Progression<'a> {
    pub changes: Vec<(f32, Chord<'a>)>,
    pub bars: usize,
}

impl<'a> Progression<'a> {
    /// The chords of a bar share it evenly.
    pub fn read(text: &'a str, steps_a_bar: usize) -> Result<Self, String> {
        let mut changes = Vec::new();
        for (bar, names) in bars(text).enumerate() {
            let number = bar + 1;
            if !steps_a_bar.is_multiple_of(names.len()) {
                return Err(format!("bar {number} has {} chords, which cannot share {steps_a_bar} steps", names.len()));
            }
            for (index, name) in names.iter().enumerate().filter(|(index, name)| **name != "-" || *index == 0) {
                let chord = Chord::read(name).ok_or_else(|| format!("bar {number}: `{name}` is not a chord"))?;
                changes.push(((bar * steps_a_bar + index * steps_a_bar / names.len()) as f32, chord));
            }
        }
        if changes.is_empty() { Err("it has no bars".into()) } else { Ok(Self { changes, bars: bars(text).count() }) }
    }

    pub fn at(&self, step: f32) -> Chord<'a> {
        self.changes[self.changes.partition_point(|(start, _)| *start <= step) - 1].1
    }
}
