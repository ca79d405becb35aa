//! The roaches, what they do to the food, and the overlay that shows how they think.

mod bodies;
mod dishes;
mod noises;
mod overlay;

use bevy::prelude::*;
use game::Game;
pub use overlay::DebugOverlay;
use sim::ThingState;

use crate::{Show, signs};

pub(crate) fn plugin(app: &mut App) {
    let is_infested = |game: Res<Game>| game.sim().probes().is_some();
    app.init_resource::<DustBunnies>()
        .init_resource::<DebugOverlay>()
        .add_systems(Update, bodies::prepare.in_set(Show::Build));
    let shows =
        (bodies::draw, dishes::mark.run_if(signs::are_wanted), noises::make, overlay::draw).chain().run_if(is_infested);
    app.add_systems(Update, shows.after(Show::Animate).before(Show::Draw));
}

/// Whether roaches are drawn, and heard, as dust bunnies.
#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub struct DustBunnies(pub bool);

fn roaches(game: &Game) -> impl Iterator<Item = &ThingState> {
    game.now().things.iter().filter(|thing| thing.crawled.is_some())
}
