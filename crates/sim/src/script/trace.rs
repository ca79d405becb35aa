//! Writes a play as JSON Lines.

use std::{
    io::{self, Write},
    num::NonZeroU64,
};

use serde::Serialize;

use crate::{
    engine::{Snapshot, TimedEvent},
    game::Sim,
};

pub struct Trace<W> {
    out: W,
    every: NonZeroU64,
    /// The events since the last line.
    events: Vec<TimedEvent>,
}

impl<W: Write> Trace<W> {
    /// Writes the line for tick 0.
    pub fn begin(out: W, every: NonZeroU64, sim: &Sim) -> io::Result<Self> {
        let mut trace = Self { out, every, events: Vec::new() };
        trace.write_line(sim)?;
        Ok(trace)
    }

    /// Call after each tick.
    pub fn note(&mut self, sim: &Sim, events: &[TimedEvent]) -> io::Result<()> {
        self.events.extend_from_slice(events);
        if sim.tick() % self.every == 0 { self.write_line(sim) } else { Ok(()) }
    }

    /// Writes the last tick's line, if its turn had not come.
    pub fn finish(mut self, sim: &Sim) -> io::Result<()> {
        if sim.tick() % self.every != 0 {
            self.write_line(sim)?;
        }
        self.out.flush()
    }

    fn write_line(&mut self, sim: &Sim) -> io::Result<()> {
        #[derive(Serialize)]
        struct Line {
            #[serde(flatten)]
            snapshot: Snapshot,
            events: Vec<TimedEvent>,
        }
        serde_json::to_writer(
            &mut self.out,
            &Line { snapshot: sim.whole_snapshot(), events: std::mem::take(&mut self.events) },
        )?;
        writeln!(self.out)
    }
}
