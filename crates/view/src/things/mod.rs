//! The looks of everything that can move or change, other than creatures.

mod hangings;
mod motion;
mod spawn;
mod streaming;

use bevy::prelude::*;
use sim::Id;

use crate::Show;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(Update, (spawn::spawn_things, hangings::spawn_hangings, streaming::begin).in_set(Show::Build));
    let moves = (
        spawn::spawn_missiles_and_tokens,
        streaming::stream_things,
        motion::follow,
        motion::light_up,
        motion::cast_light,
        motion::move_parts,
    );
    app.add_systems(Update, moves.chain().in_set(Show::Animate));
}

/// Goes where the simulation's thing goes, and is hidden while that is out of play.
#[derive(Component)]
pub(crate) struct ThingModel {
    pub id: Id,
    /// From 1 down to 0 after a knock.
    pub wobble: f32,
}

/// Drawn only while its thing is on.
#[derive(Component)]
pub(crate) struct LitBy(pub Id);

/// A part of a model that moves by itself as the thing's state changes.
#[derive(Component)]
struct AnimatedPart {
    id: Id,
    kind: PartMotion,
    /// Eases from 0 to 1 while the thing is open, on or dead.
    progress: f32,
}

#[derive(Clone, Copy)]
enum PartMotion {
    /// A door, which rolls up into its lintel.
    RollsUp {
        height: f32,
    },
    /// A leaf of a field gate, with its facing when shut and the degrees by which it opens.
    Swings {
        shut: f32,
        by: f32,
    },
    /// A door of cloth, which is a curtain.
    DrawsAside {
        width: f32,
    },
    /// Food as it is eaten, and the lid that drops on it once it is saved.
    Dwindles,
    Covers,
    Lever,
    /// A dummy.
    Topples,
    /// A pickup, which turns and bobs all the time.
    Hovers,
    /// A herb, which catches the light now and then.
    Glints,
    /// Something that pops up.
    Sprouts,
    /// A missile.
    Tumbles,
    /// A propeller.
    Whirls,
}
