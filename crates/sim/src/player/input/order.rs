//! What the player can ask of their town.

use level::town::{Job, Piece};
use serde::{Deserialize, Serialize};

/// Scripts write `do = { town = "undo" }` or `do = { town = { sow = "catmint" } }`. Pieces and residents go by their
/// numbers, which their ids end in.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Order {
    Place(Piece),
    /// Moves, turns or dyes a piece.
    Change {
        number: u32,
        to: Piece,
    },
    TakeBack(u32),
    Undo,
    Redo,

    Sow(String),
    Make(String),
    /// At the market.
    Buy(String),
    Sell(String),
    /// Between the bag and the store.
    Store(String),
    Fetch(String),
    /// Gives the museum one from the bag or the store.
    Exhibit(String),
    /// Sets the most residents that do a job.
    Assign {
        job: Job,
        cats: usize,
    },
    Stampede,
    Feast,
    Parade,

    Rename {
        number: u32,
        name: String,
    },
    /// Without a hat, takes it off.
    Dress {
        number: u32,
        hat: Option<String>,
    },
    Invite(u32),
    Dismiss(u32),
}
