//! All that differs between a desktop and a browser. Each offers the same items, which are listed here.
//!
//! Elsewhere, Clippy forbids the standard library's clocks, threads and files, which a browser lacks.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
pub mod desktop;

#[cfg(target_family = "wasm")]
use browser as this;
#[cfg(not(target_family = "wasm"))]
use desktop as this;
pub(crate) use this::{complain, microphone, transfer, unix_seconds};
pub use this::{files, main};
