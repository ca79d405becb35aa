//! Writes one sound to standard output as raw samples, to listen to or look at. Without a name, lists them.
//!
//! `cargo run --example sound meow | sox -t f32 -r 44100 -c 1 - -n spectrogram`

use std::io::{self, Write};

fn main() -> io::Result<()> {
    let recipes = whiskerwatt_art::sound::recipes();
    match std::env::args().nth(1).and_then(|name| recipes.get(&name)) {
        Some(recipe) => {
            io::stdout().write_all(&recipe.render().into_iter().flat_map(f32::to_ne_bytes).collect::<Vec<_>>())
        }
        None => recipes.keys().try_for_each(|name| writeln!(io::stdout(), "{name}")),
    }
}
