//! The creature generator: a [`Body`] of `content/bodies/` gives a [`Skin`] to draw and an [`Animator`] to move it.

mod animator;
mod body;
mod clips;
mod flipbook;
mod gait;
mod reflexes;
mod rig;
mod sketch;
mod skin;

pub use animator::{Animator, Cue, Expression};
pub use body::{Body, Coat, Face};
pub use flipbook::Flipbook;
pub use rig::Bone;
pub use sketch::Sketch;
pub use skin::Skin;
