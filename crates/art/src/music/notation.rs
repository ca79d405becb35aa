//! Reads bars of steps, and the names of notes. A pitch is in semitones, and middle C, `c4`, is 60.

/// A word of a line, with the steps that it is held for.
#[derive(Clone, Copy)]
pub(super) struct Stroke<'a> {
    pub word: &'a str,
    pub start: f32,
    pub end: f32,
}

pub(super) struct Line<'a> {
    pub strokes: Vec<Stroke<'a>>,
    pub bars: usize,
}

/// A bar ends at a `|`, or with its line of text.
pub(super) fn bars(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.split(['|', '\n']).map(|bar| bar.split_whitespace().collect::<Vec<_>>()).filter(|bar| !bar.is_empty())
}

impl<'a> Line<'a> {
    pub fn read(text: &'a str, steps_a_bar: usize) -> Result<Self, String> {
        let mut line = Self { strokes: Vec::new(), bars: 0 };
        let mut is_sounding = false;
        for bar in bars(text) {
            let (first, number) = (line.bars * steps_a_bar, line.bars + 1);
            if bar.len() != steps_a_bar {
                return Err(format!("bar {number} has {} steps, and the metre has {steps_a_bar}", bar.len()));
            }
            for (step, words) in (first..).zip(bar) {
                let shares = words.split(',').count() as f32;
                for (share, word) in words.split(',').enumerate() {
                    let [start, end] = [share, share + 1].map(|edge| step as f32 + edge as f32 / shares);
                    match (word, line.strokes.last_mut()) {
                        ("-", Some(held)) if is_sounding => held.end = end,
                        ("-", _) => return Err(format!("bar {number} has a `-` with no note to hold")),
                        (".", _) => {}
                        _ => line.strokes.push(Stroke { word, start, end }),
                    }
                    is_sounding = word != ".";
                }
            }
            line.bars = number;
        }
        if line.bars == 0 { Err("it has no bars".into()) } else { Ok(line) }
    }
}

/// The semitones above C of the letter, and sharp or flat, that a name begins with; and the rest of the name.
pub(super) fn letter(name: &str) -> Option<(i32, &str)> {
    let (letter, rest) = name.split_at_checked(1)?;
    let natural = [0, 2, 4, 5, 7, 9, 11]["cdefgab".find(&letter.to_lowercase())?];
    Some(match rest.split_at_checked(1) {
        Some(("#", rest)) => (natural + 1, rest),
        Some(("b", rest)) => (natural - 1, rest),
        _ => (natural, rest),
    })
}

pub(super) fn pitch(name: &str) -> Result<i32, String> {
    let read = |(semitones, octave): (i32, &str)| Some(semitones + 12 * (i32::from(octave.parse::<u8>().ok()?) + 1));
    let on_a_piano = letter(name).and_then(read).filter(|pitch| (21..=108).contains(pitch));
    on_a_piano.ok_or_else(|| format!("`{name}` is not a note from a0 to c8, such as c4, f#5 or bb3"))
}
