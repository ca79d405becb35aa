//! Levels, scripts, saves and settings with one thing changed are refused by name, or else can be played.
//!
//! `WHISKERWATT_CHANGES` sets how many changes each file gets.

use std::{
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
};

use bevy::prelude::*;
use game::{Game, Screen, Settings};
use level::{FileError, Level, Source};
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use sim::{
    Save, Sim, Start,
    script::{BookPage, Playback, PlaybackStep, Script},
};
use ui::Book;

use super::{
    Rig,
    layout::{AT_THE_BENCH, FAMILY},
};

const ODD_NUMBERS: [&str; 14] = [
    "0",
    "1",
    "-1",
    "255",
    "999",
    "4999",
    "-4999",
    "65535",
    "4294967295",
    "9223372036854775807",
    "1e-30",
    "1e30",
    "0.001",
    "nan",
];
const ODD_STRINGS: [&str; 3] = [r#""""#, r#""{0}é/../💥""#, "[]"];

/// Where the strings, with their quotes, and the numbers are.
fn values_in(text: &str) -> (Vec<Range<usize>>, Vec<Range<usize>>) {
    let quotes: Vec<_> = text.match_indices('"').map(|(at, _)| at).collect();
    let strings: Vec<_> = quotes.chunks_exact(2).map(|pair| pair[0]..pair[1] + 1).collect();
    let gaps: Vec<_> = text.match_indices([' ', ',', '[', ']', '{', '}', '\n']).map(|(at, _)| at).collect();
    let words = gaps.array_windows().map(|[before, after]| before + 1..*after);
    (strings, words.filter(|word| text[word.clone()].parse::<f64>().is_ok()).collect())
}

/// The changed text, and what became of the line.
fn change(text: &str, dice: &mut ChaCha8Rng) -> (String, String) {
    let (strings, numbers) = values_in(text);
    let (string, other) = (strings.choose(dice).unwrap().clone(), strings.choose(dice).unwrap().clone());
    let line_round = |at: usize| text[..at].rfind('\n').map_or(0, |end| end + 1)..at + text[at..].find('\n').unwrap();
    let (old, new) = match dice.random_range(0..10) {
        0 => (line_round(string.start), String::new()),
        1 => (line_round(string.start), format!("{0}\n{0}", &text[line_round(string.start)])),
        2 => (string, ODD_STRINGS.choose(dice).unwrap().to_string()),
        3 => (string, text[other].to_owned()),
        _ => (numbers.choose(dice).unwrap().clone(), ODD_NUMBERS.choose(dice).unwrap().to_string()),
    };
    let line = line_round(old.start);
    let told = format!("{}«{} → {new}»{}", &text[line.start..old.start], &text[old.clone()], &text[old.end..line.end]);
    ([&text[..old.start], &new, &text[old.end..]].concat(), told)
}

fn try_changes(text: &str, usual_count: usize, open: impl Fn(&Source) -> Result<(), FileError>) {
    open(&Source::new("mine", text)).unwrap();
    let count = std::env::var("WHISKERWATT_CHANGES").map_or(usual_count, |count| count.parse().unwrap());
    let (mut dice, mut refused, mut panicked) = (ChaCha8Rng::seed_from_u64(9), 0, Vec::new());
    for (text, told) in std::iter::repeat_with(|| change(text, &mut dice)).take(count) {
        // With `--nocapture`, this names one that hangs.
        println!("{told}");
        match catch_unwind(AssertUnwindSafe(|| open(&Source::new("mine", text)))) {
            Ok(Ok(())) => {}
            Ok(Err(fault)) => {
                assert!(fault.to_string().starts_with("mine") && !fault.cause.is_empty(), "{fault}");
                refused += 1;
            }
            Err(_) => panicked.push(told),
        }
    }
    assert!(panicked.is_empty(), "{panicked:#?}");
    assert!((1..count).contains(&refused), "{refused} of {count} were refused");
}

impl Rig {
    /// Runs, jumps and shoots for a second, and stays at a finite place.
    fn try_out(&mut self, sim: Sim) -> &mut Self {
        self.0.insert_resource(Game::new(sim));
        self.key(KeyCode::KeyW, bevy::input::ButtonState::Pressed).tap(KeyCode::Space).wait(0.5, 4.0);
        self.mouse(MouseButton::Left, bevy::input::ButtonState::Pressed).wait(0.75, 4.0);
        assert!(self.game().now().things.iter().all(|thing| thing.at.is_finite()));
        self
    }
}

#[test]
fn levels() {
    for text in [include_str!("changed/works.toml"), include_str!("changed/valley.toml")] {
        try_changes(text, 60, |source| {
            Rig::new(Screen::Playing).try_out(Sim::new(Level::from_source(source, Path::new(""))?, Start::default()));
            Ok(())
        });
    }
}

#[test]
fn scripts() {
    const MOST_CUES: usize = 600;
    try_changes(include_str!("changed/script.toml"), 60, |source| {
        let script = Script::from_source(source, Path::new(""))?;
        let (mut sim, mut playback) = (Sim::for_script(&script)?, Playback::new(&script));
        for _ in 0..MOST_CUES {
            if let Some(PlaybackStep::Tick(command)) = playback.next(&sim)? {
                sim.step(&command);
            }
        }
        Ok(())
    });
}

#[test]
fn saves() {
    let valley = Level::built_in("valley").unwrap();
    for text in [FAMILY, AT_THE_BENCH] {
        try_changes(text, 12, |source| {
            let save = Save::from_source(source)?;
            let mut rig = Rig::new(Screen::Playing);
            rig.try_out(Sim::load_in(valley.clone(), &save));
            for page in [BookPage::Bag, BookPage::Cats, BookPage::Journal, BookPage::Guide] {
                rig.0.world_mut().resource_mut::<Book>().page = page;
                rig.open(Screen::Book);
            }
            let again = rig.game().sim().save().unwrap().to_json();
            Save::from_source(&Source::new("saved again", again)).unwrap();
            Ok(())
        });
    }
}

#[test]
fn settings() {
    try_changes(include_str!("changed/settings.toml"), 60, |source| {
        let (read, mut rig) = (source.parse::<Settings>()?, Rig::new(Screen::Playing));
        rig.set(|settings| *settings = read).keys(&[KeyCode::KeyJ]).open(Screen::Settings).open(Screen::Controls);
        Ok(())
    });
}
