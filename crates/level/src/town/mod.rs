//! What a town is made of: the catalogues of `content/pieces/` and `content/town/`, and the shape of a placed piece.

mod catalogue;
mod piece;
mod recipes;

use std::collections::BTreeSet;

pub use catalogue::{
    Cars, Generator, Group, Job, Line, PieceKind, PieceType, Rotor, Source, Stands, Use, Workshop, piece_types,
};
pub use piece::{Piece, Seat};
pub use recipes::{ACORNS, Cost, Crop, Dye, Product, Recipe, crops, dyes, recipes};

/// The title of each piece, recipe and crop, after the number of residents that brings it.
pub fn unlocks() -> BTreeSet<(usize, &'static str)> {
    let pieces = piece_types().values().filter(|it| it.needs.is_none()).map(|it| (it.residents, it.title.as_str()));
    let recipes = recipes().values().map(|it| (it.residents, it.makes.title()));
    let crops = crops().iter().map(|(name, it)| (it.residents, crate::props::items()[name].title.as_str()));
    pieces.chain(recipes).chain(crops).collect()
}
