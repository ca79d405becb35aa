//! Life in the valley: colonies and their borders, festivals, friends, meals and news.

mod borders;
mod festival;
mod gifts;
mod invitations;
mod reactions;

use bevy::prelude::*;

use crate::{Show, reactions::AddReaction};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(reactions::react).override_reaction(festival::splat_as_snow);
    app.add_systems(
        Update,
        (gifts::hand_over.in_set(Show::Animate), invitations::mark_invitations.in_set(Show::Signs)),
    );
    let marks = (borders::fly_pennants, borders::signal_skirmish, festival::mark_green).chain();
    app.add_systems(Update, marks.after(Show::Animate).before(Show::Signs));
}
