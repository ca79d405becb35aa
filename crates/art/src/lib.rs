//! Whiskerwatt's models, motion and sounds, made from the data in `content/` as plain arrays.
//!
//! Nothing here knows of a renderer or of the rules.

pub mod creature;
mod field;
pub mod meadow;
mod mesh;
pub mod props;
pub mod shapes;
pub mod sky;
pub mod slabs;
pub mod sound;

pub use mesh::{MeshData, Vertex};
pub use shapes::Detail;
