//! Whiskerwatt's files: levels and embedded content, with their checks and messages.
//!
//! A [`Level`] that loaded is valid, so nothing that uses one checks it again.

pub mod animals;
mod blanks;
pub mod calendar;
pub mod cast;
pub mod checked;
mod clusters;
mod colour;
pub mod conditions;
pub mod content;
pub mod design;
mod error;
pub mod fields;
pub mod files;
pub mod flags;
mod geometry;
pub mod grafts;
mod groups;
mod head;
mod held;
mod herds;
pub mod kinds;
pub mod land;
mod level;
pub mod limits;
mod linked;
mod links;
mod loader;
mod medals;
mod mood;
pub mod named_cats;
pub mod noise;
mod own;
pub mod pack;
pub mod poses;
pub mod props;
mod regions;
pub mod rooms;
mod rows;
mod scatter;
pub mod scenery;
mod sets;
mod solids;
mod source;
pub mod spelling;
pub mod stories;
mod teams;
pub mod terrain;
mod thing;
mod toml_size;
pub mod town;
pub mod wardrobe;

pub use blanks::{fill, fill_in_order, fill_marked};
pub use calendar::{Moment, Season, Weather};
pub use colour::Colour;
pub use error::{Faults, FileError};
pub use geometry::{Triangles, Volume, facing_of, heading, turn_between, turned};
pub use head::{Goal, Head};
pub use kinds::{Kind, KindName, Material};
pub use level::{Level, LevelName, things_of_built_in, things_of_the_valley};
pub use links::{Fault, Names, burst_names, check_arrival, known_burst, known_item_or_flag, known_sound, sound_names};
pub use loader::Loader;
pub use medals::{Medal, Medals};
pub use mood::{Air, Masonry, Mood};
pub use own::Own;
pub use pack::Pack;
pub use solids::{Hull, Placement, Slab, Solid, SolidShape};
pub use source::{Source, Table};
pub use thing::Thing;

/// Simulation ticks in a second.
pub const TICK_RATE: u32 = 60;
