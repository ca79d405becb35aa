//! The player's moves and powers, flashlight and shadows.

mod flashlight;
mod hop_mark;
mod reactions;
mod shadows;

use bevy::prelude::*;

use crate::{Show, reactions::AddReaction};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, hop_mark::draw.in_set(Show::Signs));
    app.add_reaction(reactions::react).add_systems(Update, flashlight::shine.after(Show::Animate).before(Show::Draw));
    app.add_systems(Update, (shadows::drop_blob, shadows::cut_silhouette).in_set(Show::Draw));
}
