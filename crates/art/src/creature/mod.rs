//! The creature generator: a [`Body`] of `content/bodies/`, or one grafted from `content/parts/`, gives a [`Skin`] to
//! draw and an [`Animator`] to move it.

mod animator;
mod body;
mod clips;
mod flesh;
mod flipbook;
mod form;
mod gait;
mod graft;
mod hide;
mod landmarks;
mod reach;
mod reflexes;
mod rig;
mod sculpture;
mod shape;
mod shaping;
mod sketch;
mod skin;
mod thinning;
mod weight;

pub use animator::{AnimationInput, Animator, Expression};
pub use body::{Body, Coat, Face};
pub use flipbook::Flipbook;
pub use rig::Bone;
pub use sketch::Sketch;
pub use skin::Skin;
