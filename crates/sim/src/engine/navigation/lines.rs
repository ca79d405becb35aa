//! Straight moves over the mesh, and what the walls make of them.

use glam::Vec2;

use super::{NavMesh, Spot, search::Corner};

/// Metres by which a slide keeps off its wall, so that rounding does not take it through.
const SKIN: f32 = 0.0005;
/// The most walls that one move is turned by.
const MOST_WALLS: usize = 4;

impl NavMesh {
    /// Where a straight move ends, and the normal into the wall that stopped it, if one did.
    fn cast(&self, from: Spot, by: Vec2) -> (Spot, Option<Vec2>) {
        self.cast_over(from, by, |polygon| self.is_open(polygon))
    }

    fn cast_over(&self, from: Spot, by: Vec2, is_open: impl Fn(u32) -> bool) -> (Spot, Option<Vec2>) {
        let mut index = from.polygon;
        // Every link is crossed forwards, so only rounding could make a line come round again.
        for _ in 0..self.polygons.len() {
            let polygon = self.polygon(index);
            let Some((share, normal)) = polygon.exit(from.at, by) else {
                return (Spot { polygon: index, at: from.at + by }, None);
            };
            let at = from.at + by * share;
            match polygon.links.iter().find(|link| link.is_crossed(at, by) && is_open(link.to)) {
                Some(link) => index = link.to,
                None => return (Spot { polygon: index, at }, Some(normal)),
            }
        }
        (from, Some(by.normalize_or_zero()))
    }

    pub fn is_clear(&self, from: Spot, by: Vec2) -> bool {
        self.polygon(from.polygon).contains(from.at + by) || self.cast(from, by).1.is_none()
    }

    /// Whether a corner can be walked straight to, rather than under or over.
    pub fn sees(&self, from: Spot, corner: &Corner) -> bool {
        let (end, wall) = self.cast(from, corner.at - from.at);
        wall.is_none() && corner.polygons.contains(&end.polygon)
    }

    /// The same, for one who will not step into water merely to cut a corner.
    pub fn has_short_cut(&self, from: Spot, corner: &Corner) -> bool {
        let is_wading = self.polygon(from.polygon).is_wet;
        let is_open = |polygon| self.is_open(polygon) && (is_wading || !self.polygon(polygon).is_wet);
        let (end, wall) = self.cast_over(from, corner.at - from.at, is_open);
        wall.is_none() && corner.polygons.contains(&end.polygon)
    }

    /// Where a short move ends that slides along the walls that it meets.
    pub fn slide(&self, mut from: Spot, mut by: Vec2) -> Spot {
        if self.polygon(from.polygon).contains(from.at + by) {
            return Spot { at: from.at + by, ..from };
        }
        for _ in 0..MOST_WALLS {
            let (end, wall) = self.cast(from, by);
            let Some(wall) = wall else { return end };
            let left = from.at + by - end.at;
            (from, by) = (end, left - wall * (left.dot(wall) + SKIN));
        }
        from
    }

    /// The direction nearest to `way` that is clear for `reach` metres, found by turning along each wall in it.
    ///
    /// `hand` is 1 or -1, for which way to turn. If it is `None` and there is a wall, it is set to the lesser turn.
    pub fn way_round(&self, from: Spot, mut way: Vec2, reach: f32, hand: &mut Option<f32>) -> Vec2 {
        /// The share by which it leans away from the wall that it follows.
        const LEAN: f32 = 0.02;
        for _ in 0..MOST_WALLS {
            let Some(wall) = self.cast(from, way * reach).1 else { break };
            let hand = *hand.get_or_insert(wall.perp_dot(way).signum());
            way = (wall.perp() * hand - wall * LEAN).normalize_or_zero();
        }
        way
    }
}
