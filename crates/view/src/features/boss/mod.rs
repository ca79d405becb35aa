//! The last fight: what Ninja is about to do, Amigo's magic, and the fall of a pillar.

mod magic;
mod pillars;
mod reactions;
mod threats;

use bevy::prelude::*;

use crate::{Show, reactions::AddReaction, signs};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(reactions::react).override_reaction(reactions::react_instead);
    app.add_systems(Update, pillars::lay_stumps.in_set(Show::Build));
    app.add_systems(Update, (pillars::topple, pillars::tumble, pillars::bare_stumps).chain().in_set(Show::Animate));
    let guides = (threats::mark_floor, magic::mark_amigo).chain().run_if(signs::are_wanted);
    app.add_systems(Update, (guides, magic::draw_spells).chain().after(Show::Animate).before(Show::Draw));
}
