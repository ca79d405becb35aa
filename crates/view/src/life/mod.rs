//! The signs that make life in the valley readable: what prey has noticed, what a fighter is about to do, and whose land it is.

mod borders;
mod festival;
mod fighting;
mod hunting;
mod taming;
mod traces;

use bevy::prelude::*;

use crate::{Show, signs};

pub(crate) fn plugin(app: &mut App) {
    let hunts = (hunting::show_alertness, hunting::show_mark, taming::show_suspicion, taming::show_care);
    let guides = (hunts, fighting::show_tells, fighting::show_health).run_if(signs::are_wanted);
    let signs = (
        borders::fly_pennants,
        borders::signal_skirmish,
        festival::mark_green,
        traces::dig_burrows,
        traces::shed_tails,
        traces::wriggle,
        guides,
    )
        .chain();
    app.add_systems(Update, signs.after(Show::Animate).before(Show::Draw));
}

fn colour_of(colony: &str) -> Vec3 {
    sim::tuning::LIFE.colonies[colony].colour.0
}
