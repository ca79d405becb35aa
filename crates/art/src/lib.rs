//! Whiskerwatt's models, motion and sounds, made from the data in `content/` as plain arrays.
//!
//! Nothing here knows of a renderer or of the rules.

mod blend;
pub mod chart;
pub mod climate;
mod crags;
pub mod creature;
mod crowns;
mod field;
pub mod forest;
pub mod glows;
pub mod light_map;
pub mod logo;
pub mod masonry;
pub mod meadow;
mod mesh;
pub mod music;
pub mod occlusion;
pub mod props;
pub mod regions;
pub mod roach;
mod seams;
pub mod shapes;
pub mod sky;
pub mod slabs;
mod slices;
pub mod sound;
pub mod soundscape;
pub mod specks;
mod squares;
pub mod water;

pub use blend::Blend;
pub use mesh::{MeshData, Vertex};
pub use shapes::Detail;
pub use squares::Squares;
