//! Finds what is near a point without looking at everything.

use std::collections::BTreeMap;

use glam::Vec2;
use level::terrain::grid;

/// Items filed by the square of ground that they stand in.
#[derive(Debug)]
pub struct Squares<T> {
    side: f32,
    filed: BTreeMap<[i32; 2], Vec<T>>,
}

impl<T> Squares<T> {
    pub fn new(side: f32) -> Self {
        Self { side, filed: BTreeMap::new() }
    }

    pub fn add(&mut self, at: Vec2, item: T) {
        self.filed.entry((at / self.side).floor().as_ivec2().into()).or_default().push(item);
    }

    /// Files an item in every square that a box touches, unless that has `most` already.
    pub fn spread(&mut self, min: Vec2, max: Vec2, most: usize, item: T)
    where
        T: Clone,
    {
        for square in grid((min / self.side).floor().as_ivec2(), (max / self.side).floor().as_ivec2()) {
            let items = self.filed.entry(square.into()).or_default();
            items.extend((items.len() < most).then(|| item.clone()));
        }
    }

    /// All that are within `reach`, and some that are a little further.
    pub fn near(&self, at: Vec2, reach: f32) -> impl Iterator<Item = &T> {
        let corner = |offset: f32| ((at + offset) / self.side).floor().as_ivec2();
        grid(corner(-reach), corner(reach)).filter_map(|square| self.filed.get(&square.to_array())).flatten()
    }

    /// The items of each square that has any.
    pub fn groups(&self) -> impl Iterator<Item = &[T]> {
        self.filed.values().map(Vec::as_slice)
    }
}
