//! Whiskerwatt's files: levels, scripts and embedded content, with their checks and messages.
//!
//! A [`Level`] that loaded is valid, so nothing that uses one checks it again.

mod blanks;
mod buttons;
pub mod calendar;
pub mod cast;
pub mod checked;
mod clusters;
mod colour;
pub mod content;
mod deed;
mod error;
mod geometry;
pub mod grafts;
mod herds;
pub mod kinds;
pub mod land;
mod level;
pub mod limits;
mod links;
mod medals;
mod mood;
pub mod noise;
pub mod props;
mod regions;
pub mod residents;
mod rooms;
mod rows;
mod rules;
mod scatter;
pub mod scenery;
pub mod script;
mod solids;
mod source;
pub mod spelling;
pub mod terrain;
mod thing;
mod toml_size;
pub mod wardrobe;

pub use blanks::{fill, fill_in_order};
pub use buttons::{Button, Buttons};
pub use calendar::{Moment, Season, Weather};
pub use colour::Colour;
pub use deed::{Deed, Photograph, Skill};
pub use error::FileError;
pub use geometry::{Triangles, Volume, facing_of, heading, turn_between, turned};
pub use kinds::{Kind, Material};
pub use level::{Level, LevelName};
pub use medals::{Medal, Medals};
pub use mood::{Air, Mood};
pub use rules::{Difficulty, Rules};
pub use script::Script;
pub use solids::{Placement, Slab, Solid, SolidShape};
pub use source::Source;
pub use thing::Thing;

/// Simulation ticks in a second.
pub const TICK_RATE: u32 = 60;
