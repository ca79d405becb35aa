//! The level editor, without its picture or its menus.
//!
//! A level's text is the only truth. Each tool rewrites that text, keeping its comments and its order, and the level
//! that is shown is loaded from it afresh. So undoing is going back to an earlier text.

mod additions;
pub mod catalogue;
mod draft;
mod editor;
mod marks;
pub mod panel;
mod placed;
mod preview;
mod project;
mod saving;
mod text_box;
mod tools;
mod tutorial;
mod values;
mod wiring;

pub use draft::{Entry, Target};
pub use editor::{Action, LevelEditor};
pub use marks::{Mark, Marks, Tint};
pub use placed::Placed;
pub use preview::Remark;
pub use project::{Project, Store};
pub use saving::{SaveJob, Saved};
pub use text_box::{Keystroke, TextBox};
pub use tools::{Brush, Ray, Tool};
pub use tutorial::{Milestone, Tutorial};
