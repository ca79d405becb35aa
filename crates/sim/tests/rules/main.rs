//! The rules, each shown by playing a small level with a player's inputs.

mod fighting;
mod jumping;
mod life;
mod machines;
mod mill;
mod moving;
mod play;
mod rats;
mod replay;
mod roaming;
