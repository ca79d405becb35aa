//! Writes a piece to standard output as raw samples, with the first seconds of its repeat. A danger from 0 to 3 may
//! follow its name. Without a name, measures every piece at every danger.
//!
//! `cargo run --example music title | sox -t f32 -r 44100 -c 2 - title.wav`
#![allow(clippy::disallowed_methods, reason = "it runs only on a desktop")]

use std::{
    error::Error,
    io::{self, Write},
    time::Instant,
};

use strum::VariantArray;
use whiskerwatt_art::{
    music::{BLOCK, Cue, Danger, Performance, Piece, pieces},
    sound::SAMPLE_RATE,
};

const REPEATED_SECONDS: f32 = 4.0;

fn render(piece: &'static Piece, danger: Danger) -> Vec<f32> {
    let mut performance = Performance::new(piece, danger, false);
    let blocks = ((piece.seconds + REPEATED_SECONDS) * SAMPLE_RATE as f32) as usize / BLOCK;
    (0..blocks).flat_map(|_| performance.next_block(Cue { danger, ..Cue::default() })).flatten().collect()
}

fn measure_all() -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(out, "Mean and peak in dBFS, and the share of a core, at each of {:?}", Danger::VARIANTS)?;
    for (name, piece) in pieces() {
        write!(out, "{name:10} {:3.0} s", piece.seconds)?;
        for &danger in Danger::VARIANTS {
            let start = Instant::now();
            let samples = render(piece, danger);
            let load = 100.0 * start.elapsed().as_secs_f32() / (piece.seconds + REPEATED_SECONDS);
            let power = samples.iter().map(|it| f64::from(it * it)).sum::<f64>() / samples.len() as f64;
            let peak = samples.iter().fold(0.0_f32, |peak, it| peak.max(it.abs()));
            write!(out, " | {:5.1} {:5.1} {load:3.1}%", 10.0 * power.log10(), 20.0 * peak.log10())?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let Some(name) = arguments.next() else { return Ok(measure_all()?) };
    let piece = pieces().get(&name).ok_or(format!("there is no content/music/{name}.toml"))?;
    let danger =
        arguments.next().map_or(Some(&Danger::Calm), |number| Danger::VARIANTS.get(number.parse::<usize>().ok()?));
    let samples = render(piece, *danger.ok_or("the danger must be 0, 1, 2 or 3")?);
    Ok(io::stdout().write_all(&samples.into_iter().flat_map(f32::to_ne_bytes).collect::<Vec<_>>())?)
}
