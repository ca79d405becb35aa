//! Turns a score into timed notes, and names its faults.

use std::{collections::BTreeMap, ops::RangeInclusive};

use glam::IVec3;
use serde::Deserialize;

use super::{
    Danger,
    harmony::Progression,
    instrument::{Instrument, instruments},
    notation::{Line, Stroke, pitch},
};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Score {
    /// Beats a minute.
    tempo: f32,
    /// Beats a bar, and steps a beat.
    metre: [usize; 2],
    /// The share by which the first half of each beat is longer.
    #[serde(default)]
    swing: f32,
    volume: f32,
    reverb: f32,
    form: String,
    parts: Vec<Part>,
    sections: BTreeMap<String, Section>,
}

#[derive(Deserialize)]
struct Section {
    /// Another section, as `A` or `title/A`, which has whatever this one leaves out.
    like: Option<String>,
    #[serde(default)]
    transpose: i32,
    /// Its `chords`, and its melodies.
    #[serde(flatten)]
    lines: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    instrument: String,
    /// The name of a melody, or with `above`, a pattern.
    plays: String,
    above: Option<String>,
    #[serde(default)]
    octave: i32,
    #[serde(rename = "in")]
    sections: Option<String>,
    #[serde(default)]
    from: Danger,
    until: Option<Danger>,
    /// It plays once the town has reached this.
    #[serde(default)]
    tier: usize,
    volume: f32,
    #[serde(default)]
    pan: f32,
    /// The share of each note's length for which it is held.
    hold: Option<f32>,
}

pub struct Piece {
    pub seconds: f32,
    /// In order of time.
    pub notes: Vec<Note>,
    pub(super) players: Vec<Player>,
    pub(super) reverb: f32,
}

pub(super) struct Player {
    pub instrument: &'static Instrument,
    pub dangers: RangeInclusive<Danger>,
    pub tier: usize,
    pub pan: f32,
}

#[derive(Debug, Clone, Copy)]
pub struct Note {
    pub start: f32,
    pub seconds: f32,
    pub pitch: i32,
    pub(super) volume: f32,
    pub(super) player: usize,
}

/// Pitches that are struck together.
type Strike<'a> = (Stroke<'a>, Vec<i32>);

struct Passage<'a> {
    chords: Progression<'a>,
    melodies: BTreeMap<&'a str, Vec<Strike<'a>>>,
    transpose: i32,
}

impl Score {
    /// `others` are the scores that it may quote.
    pub fn arrange(&self, others: &BTreeMap<String, Self>) -> Result<Piece, String> {
        if self.tempo <= 0.0 || self.metre.contains(&0) || self.form.trim().is_empty() {
            return Err("it needs a tempo and a metre above 0, and a form".into());
        }
        let read = |name| self.passage(name, others).map_err(|fault| format!("section {name}: {fault}"));
        let form = self.form.split_whitespace().map(|name| Ok((name, read(name)?)));
        let form: Vec<_> = form.collect::<Result<_, String>>()?;
        let bars: usize = form.iter().map(|(_, passage)| passage.chords.bars).sum();
        let seconds = self.seconds_at((bars * self.steps_a_bar()) as f32);
        let mut piece = Piece { seconds, notes: Vec::new(), players: Vec::new(), reverb: self.reverb };
        for (part, number) in self.parts.iter().zip(1..) {
            self.add(part, &form, &mut piece).map_err(|fault| format!("part {number}: {fault}"))?;
        }
        piece.notes.sort_by(|a, b| a.start.total_cmp(&b.start));
        Ok(piece)
    }

    fn steps_a_bar(&self) -> usize {
        self.metre[0] * self.metre[1]
    }

    fn seconds_at(&self, step: f32) -> f32 {
        let beats = step / self.metre[1] as f32;
        (beats + self.swing * beats.fract().min(1.0 - beats.fract())) * 60.0 / self.tempo
    }

    /// The first of a bar, and the one in its middle if there is one.
    fn is_strong(&self, step: f32) -> bool {
        let halves = if self.metre[0].is_multiple_of(2) { 2 } else { 1 };
        step % (self.steps_a_bar() / halves) as f32 == 0.0
    }

    fn passage<'a>(&'a self, name: &str, others: &'a BTreeMap<String, Self>) -> Result<Passage<'a>, String> {
        let section = self.sections.get(name).ok_or("it is in the form, and is not written")?;
        let find = |like: &String| match like.split_once('/') {
            Some((score, name)) => others.get(score)?.sections.get(name),
            None => self.sections.get(like),
        };
        let model = section.like.as_ref().map(|like| {
            find(like).filter(|it| it.like.is_none()).ok_or_else(|| format!("`{like}` is not a written-out section"))
        });
        let lines = model.transpose()?.into_iter().chain([section]).flat_map(|it| &it.lines);
        let mut lines: BTreeMap<_, _> = lines.map(|(name, text)| (name.as_str(), text)).collect();
        let chords = Progression::read(lines.remove("chords").ok_or("it has no chords")?, self.steps_a_bar());
        let chords = chords.map_err(|fault| format!("chords: {fault}"))?;
        let mut melodies = BTreeMap::new();
        for (name, text) in lines {
            melodies.insert(name, self.melody(text, &chords).map_err(|fault| format!("{name}: {fault}"))?);
        }
        Ok(Passage { chords, melodies, transpose: section.transpose })
    }

    fn melody<'a>(&self, text: &'a str, chords: &Progression) -> Result<Vec<Strike<'a>>, String> {
        let line = Line::read(text, self.steps_a_bar())?;
        if line.bars != chords.bars {
            return Err(format!("it has {} bars, and the chords have {}", line.bars, chords.bars));
        }
        let bar = |stroke: &Stroke| stroke.start as usize / self.steps_a_bar() + 1;
        let read = |stroke: &Stroke| pitch(stroke.word).map_err(|fault| format!("bar {}: {fault}", bar(stroke)));
        let pitches = line.strokes.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        for (index, stroke) in line.strokes.iter().enumerate().filter(|(_, it)| self.is_strong(it.start)) {
            let (chord, pitch) = (chords.at(stroke.start), pitches[index]);
            let resolves = pitches.get(index + 1).is_some_and(|next| next.abs_diff(pitch) <= 2 && chord.has(*next));
            if !chord.has(pitch) && !resolves {
                let (bar, note, chord) = (bar(stroke), stroke.word, chord.name);
                return Err(format!(
                    "bar {bar}: `{note}`, on a strong beat, is not in {chord} and does not step into it"
                ));
            }
        }
        Ok(line.strokes.into_iter().zip(pitches).map(|(stroke, pitch)| (stroke, vec![pitch])).collect())
    }

    /// A pattern goes round for the length of a passage. What it holds into another chord is struck again.
    fn accompaniment<'a>(&self, pattern: &'a str, lowest: i32, passage: &Passage) -> Result<Vec<Strike<'a>>, String> {
        let (line, chords) = (Line::read(pattern, self.steps_a_bar())?, &passage.chords);
        let last = (chords.bars * self.steps_a_bar()) as f32;
        let mut strikes = Vec::new();
        for first in (0..chords.bars).step_by(line.bars).map(|bar| (bar * self.steps_a_bar()) as f32) {
            for stroke in line.strokes.iter().filter(|stroke| first + stroke.start < last) {
                let (start, end) = (first + stroke.start, last.min(first + stroke.end));
                let changes = chords.changes.iter().map(|(step, _)| *step).filter(|step| start < *step && *step < end);
                let edges: Vec<_> = [start].into_iter().chain(changes).chain([end]).collect();
                for &[start, end] in edges.array_windows() {
                    let pitches = chords.at(start).transposed(passage.transpose).voice(stroke.word, lowest)?;
                    strikes.push((Stroke { start, end, ..*stroke }, pitches));
                }
            }
        }
        Ok(strikes)
    }

    fn add(&self, part: &Part, form: &[(&str, Passage)], piece: &mut Piece) -> Result<(), String> {
        let instrument = instruments().get(&part.instrument);
        let instrument = instrument.ok_or_else(|| format!("`{}` is not in instruments.toml", part.instrument))?;
        let only: Vec<_> = part.sections.iter().flat_map(|names| names.split_whitespace()).collect();
        if let Some(stray) = only.iter().find(|name| form.iter().all(|(known, _)| known != *name)) {
            return Err(format!("section {stray} is not in the form"));
        }
        let (player, notes_before, mut first) = (piece.players.len(), piece.notes.len(), 0.0);
        for (name, passage) in form {
            let (strikes, shift) = match &part.above {
                _ if !only.is_empty() && !only.contains(name) => (Vec::new(), 0),
                Some(lowest) => (self.accompaniment(&part.plays, pitch(lowest)?, passage)?, 0),
                None => (passage.melodies.get(&*part.plays).cloned().unwrap_or_default(), passage.transpose),
            };
            for (stroke, pitches) in strikes {
                let [start, end] = [stroke.start, stroke.end].map(|step| self.seconds_at(first + step));
                let volume = self.volume * part.volume * self.touch(stroke, player) / (pitches.len() as f32).sqrt();
                piece.notes.extend(pitches.iter().zip(0_u8..).map(|(pitch, string)| Note {
                    start: start + instrument.strum * f32::from(string),
                    seconds: (end - start) * part.hold.unwrap_or(0.94),
                    pitch: pitch + shift + 12 * part.octave,
                    volume,
                    player,
                }));
            }
            first += (passage.chords.bars * self.steps_a_bar()) as f32;
        }
        let dangers = part.from..=part.until.unwrap_or(Danger::Fury);
        if piece.notes.len() == notes_before || dangers.is_empty() {
            return Err(format!("`{}` is never heard", part.plays));
        }
        piece.players.push(Player { instrument, dangers, tier: part.tier, pan: part.pan });
        Ok(())
    }

    /// A player leans on the beat, and never strikes twice alike.
    fn touch(&self, stroke: Stroke, player: usize) -> f32 {
        let accent = match () {
            () if stroke.word == "o" => 0.45,
            () if self.is_strong(stroke.start) => 1.0,
            () if stroke.start % self.metre[1] as f32 == 0.0 => 0.9,
            () => 0.8,
        };
        accent * (0.92 + 0.16 * level::noise::hash(IVec3::new((stroke.start * 4.0) as i32, player as i32, 0)))
    }
}
