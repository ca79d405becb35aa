//! The program: the wiring of the game into a window, what a player keeps, and the systems that it runs on.
#![cfg_attr(test, allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "tests run on a desktop"))]

mod engine;
mod input;
pub mod platform;
pub mod store;
mod window;
