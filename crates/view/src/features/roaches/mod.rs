//! The roaches, what they do to the food, and the overlay that shows how they think.

mod bodies;
mod dishes;
mod glints;
mod noises;
mod overlay;

use bevy::prelude::*;
use game::{
    Game,
    names::{bursts, clips, sounds},
};
use sim::{
    ThingSnapshot,
    roaches::{RoachEvent, RoachStatus, Scream},
};

use crate::{
    Show,
    reactions::{AddReaction, Feedback},
    signs,
};

pub(super) fn plugin(app: &mut App) {
    app.add_reaction(react);
    let is_infested = |game: Res<Game>| game.sim().probes().is_some();
    let is_outdoors = |game: Res<Game>| game.level().terrain.is_some();
    app.add_systems(Update, bodies::prepare.in_set(Show::Build));
    let shows = (
        bodies::draw,
        glints::shine.run_if(is_outdoors),
        dishes::mark.run_if(signs::are_wanted),
        noises::play,
        overlay::draw,
    )
        .chain()
        .run_if(is_infested);
    app.add_systems(Update, shows.after(Show::Animate).before(Show::Draw));
}

fn roaches(game: &Game) -> impl Iterator<Item = &ThingSnapshot> {
    game.now().things.iter().filter(|thing| thing.has::<RoachStatus>())
}

fn react(event: &RoachEvent, show: &mut Feedback) {
    match event {
        // The player's own voice needs no help, and the cat's would be heard by the microphone.
        RoachEvent::Scream { cause: Scream::Microphone, .. } => {
            show.on_player().gesture(clips::SCREAM).burst(bursts::SHRIEK).jolt(0.4)
        }
        RoachEvent::Scream { .. } => {
            show.on_player().sound(sounds::SCREAM).gesture(clips::SCREAM).burst(bursts::SHRIEK).jolt(0.4)
        }
        RoachEvent::TookWing { source, .. } if show.has_dust_bunnies() => show.on(source).sound(sounds::BOING),
        RoachEvent::TookWing { source, charging: false } => show.on(source).sound(sounds::WINGS),
        RoachEvent::Touched { .. } => show.on_player().sound(sounds::SHUDDER).gesture(clips::SHUDDER).jolt(0.3),
        RoachEvent::Gag { .. } => show.on_player().burst(bursts::BUBBLES).jolt(1.0),
        RoachEvent::Eaten { target } => show.on(target).sound(sounds::GULP).burst(bursts::CRUMBS),
        RoachEvent::Saved { target } => show.on(target).sound(sounds::CLOCHE).burst(bursts::TWINKLE),
        _ => show,
    };
}
