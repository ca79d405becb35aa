//! The features. Each is a folder whose `mod.rs` registers all that it adds to the game.

pub mod animals;
pub mod boss;
pub mod cats;
pub mod challenges;
pub mod chimeras;
pub mod errands;
pub mod fighting;
pub mod goals;
pub mod herding;
pub mod hunting;
pub mod lessons;
pub mod machines;
pub mod mounts;
pub mod pickups;
pub mod props;
pub mod rats;
pub mod roaches;
pub mod story;
pub mod talk;
pub mod targets;
pub mod town;
pub mod toys;
pub mod valley;
pub mod zones;

use crate::engine::Registry;

/// A feature may import only those above it. Within a phase, their systems also run in this order.
pub(crate) const FEATURES: &[fn(&mut Registry)] = &[
    targets::register,
    props::register,
    zones::register,
    mounts::register,
    machines::register,
    rats::register,
    roaches::register,
    fighting::register,
    cats::register,
    herding::register,
    animals::register,
    hunting::register,
    boss::register,
    talk::register,
    valley::register,
    pickups::register,
    town::register,
    chimeras::register,
    story::register,
    toys::register,
    challenges::register,
    goals::register,
    errands::register,
    lessons::register,
];
