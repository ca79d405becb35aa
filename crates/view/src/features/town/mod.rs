//! The town: its pieces, its lamps and sparks, the marks that guide building, and what its events sound like.

mod blocks;
mod blueprint;
mod guides;
mod lamplight;
mod models;
mod reactions;
mod sparks;

use bevy::prelude::*;
pub use blueprint::Blueprint;
use game::Screen;

use crate::{Show, reactions::AddReaction, scene, signs};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Blueprint>().init_resource::<models::Models>().init_resource::<blocks::Blocks>();
    app.add_systems(Update, scene::forget_on_reload::<models::Models>.in_set(Show::Clear));
    app.add_systems(Update, blocks::begin.in_set(Show::Build));
    let moves = (blocks::survey, blocks::remake, blocks::turn_rotors, blueprint::show_preview);
    app.add_systems(Update, (moves.chain(), lamplight::draw_halos, sparks::run_along_cables).in_set(Show::Animate));
    app.add_systems(
        Update,
        (blueprint::mark_plans.run_if(in_state(Screen::Building)), sparks::mark_jars, sparks::show_overlay)
            .in_set(Show::Signs),
    );
    app.add_systems(Update, (guides::mark_border, guides::mark_strays).run_if(signs::are_wanted).in_set(Show::Signs));
    app.add_reaction(reactions::react).add_systems(Update, reactions::let_off_fireworks.in_set(Show::React));
}
