//! The land, shared out among its territories. Each point belongs to the nearest, give or take a wobble.

use std::collections::BTreeSet;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use crate::{
    Kind, Thing, kinds, noise,
    terrain::{Terrain, grid},
};

/// Metres by which a border wanders from the straight, and between its bends.
const WOBBLE: f32 = 9.0;
const BENDS: f32 = 37.0;
/// Metres between the posts of a border, roughly.
const POST_SPACING: i32 = 4;

#[derive(Debug, Clone, Default)]
pub struct Land {
    pub territories: Vec<Territory>,
    pub posts: Vec<Post>,
}

#[derive(Debug, Clone)]
pub struct Territory {
    pub id: String,
    /// Its middle, where skirmishes are fought.
    pub at: Vec3,
    pub about: kinds::Territory,
    pub neighbours: BTreeSet<usize>,
}

/// A point of the ground where two territories meet.
#[derive(Debug, Clone, Copy)]
pub struct Post {
    pub at: Vec3,
    pub between: [usize; 2],
}

impl Land {
    pub(crate) fn of(things: &[Thing], terrain: Option<&Terrain>) -> Self {
        let territories = things.iter().filter_map(|thing| {
            let Kind::Territory(about) = &thing.kind else { return None };
            Some(Territory { id: thing.id.clone(), at: thing.at, about: about.clone(), neighbours: BTreeSet::new() })
        });
        let mut land = Self { territories: territories.collect(), posts: Vec::new() };
        land.posts = terrain.map(|terrain| land.find_posts(terrain)).unwrap_or_default();
        for Post { between: [ours, theirs], .. } in &land.posts {
            land.territories[*ours].neighbours.insert(*theirs);
            land.territories[*theirs].neighbours.insert(*ours);
        }
        land
    }

    /// The index of the territory that a point is in. `None` in a level without any.
    pub fn territory_at(&self, at: Vec2) -> Option<usize> {
        let at = at + Vec2::new(noise::flat(at / BENDS, 21), noise::flat(at / BENDS, 22)) * WOBBLE;
        let distances = self.territories.iter().map(|territory| territory.at.xz().distance_squared(at));
        distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    pub fn region_at(&self, at: Vec2) -> Option<&str> {
        Some(&self.territories[self.territory_at(at)?].about.region)
    }

    /// Looks along each edge of a grid for a change of territory, and closes in on it.
    fn find_posts(&self, terrain: &Terrain) -> Vec<Post> {
        let post = |mut from: Vec2, mut to: Vec2| {
            let between = [self.territory_at(from)?, self.territory_at(to)?];
            (between[0] != between[1]).then(|| {
                for _ in 0..5 {
                    let middle = from.midpoint(to);
                    *if self.territory_at(middle) == Some(between[0]) { &mut from } else { &mut to } = middle;
                }
                Post { at: terrain.ground(from), between }
            })
        };
        let points = grid(IVec2::ZERO, terrain.cells / POST_SPACING).filter(|_| !self.territories.is_empty());
        let points = points.map(|point| terrain.origin + (point * POST_SPACING).as_vec2());
        let post_near = |at| Vec2::AXES.into_iter().find_map(|axis| post(at, at + axis * POST_SPACING as f32));
        points.filter(|at| terrain.is_within_rim(*at)).filter_map(post_near).collect()
    }
}
