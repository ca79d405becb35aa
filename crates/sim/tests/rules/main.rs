//! The rules, each shown by playing a small level with a player's inputs.

mod climbing;
mod crowd;
mod effects;
mod farm;
mod fighting;
mod herding;
mod idling;
mod jumping;
mod life;
mod light;
mod machines;
mod mill;
mod moving;
mod paths;
mod play;
mod rats;
mod replay;
mod riding;
mod roaming;
mod saving;
mod shepherd;
mod states;
mod talking;
mod works;
