//! The creature generator: a [`Body`] of `content/bodies/` gives a [`Skin`] to draw and an [`Animator`] to move it.

mod animator;
mod body;
mod clips;
mod gait;
mod reflexes;
mod rig;
mod skin;

pub use animator::{Animator, Cue, Expression};
pub use body::{Body, Coat, Face};
pub use rig::Bone;
pub use skin::Skin;
