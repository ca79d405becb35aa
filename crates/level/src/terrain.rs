//! Ground from a few words: hills, flats, paths, streams and a rim, sampled on a grid of one metre.

use std::ops::{Add, Mul};

use glam::{FloatExt, IVec2, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;
use serde::Deserialize;

use crate::{
    Triangles, checked, limits,
    noise::{self, smoothstep},
};

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Landform {
    /// Its width and depth, and the height of the rolling between them.
    #[serde(deserialize_with = "checked::size")]
    pub size: Vec3,
    /// The height of a ring of crags round the edge, which keeps the player in.
    #[serde(default, deserialize_with = "checked::number")]
    rim: f32,
    /// Each adds its height, or digs if that is negative.
    #[serde(default)]
    hills: Vec<Round>,
    /// Each levels the ground to its height, and keeps scattered props away.
    #[serde(default)]
    flats: Vec<Round>,
    #[serde(default)]
    paths: Vec<Trail>,
    /// Each digs a bed, for `water` to fill.
    #[serde(default)]
    streams: Vec<Bed>,
    /// Each cuts a valley down to the height of its bed, whatever ground it crosses.
    #[serde(default)]
    rivers: Vec<River>,
    /// Each raises the ground to at least its height, once the rivers are cut.
    #[serde(default)]
    fords: Vec<Round>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Round {
    #[serde(deserialize_with = "checked::pair")]
    at: Vec2,
    #[serde(deserialize_with = "checked::positive")]
    radius: f32,
    #[serde(deserialize_with = "checked::number")]
    height: f32,
    /// The metres over which a flat or a ford meets the ground round it.
    #[serde(default, deserialize_with = "checked::positive")]
    edge: Option<f32>,
}

impl Round {
    fn outer_radius(&self) -> f32 {
        self.edge.map_or(self.radius * 1.8, |edge| self.radius + edge)
    }

    fn level(&self, height: f32, at: Vec2) -> f32 {
        height.lerp(self.height, smoothstep(self.outer_radius(), self.radius, at.distance(self.at)))
    }
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct River {
    /// That of its bed.
    #[serde(deserialize_with = "checked::positive")]
    width: f32,
    #[serde(deserialize_with = "checked::number")]
    bed: f32,
    /// The metres across each side of its valley.
    #[serde(deserialize_with = "checked::positive")]
    banks: f32,
    #[serde(deserialize_with = "checked::pairs")]
    points: Vec<Vec2>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Trail {
    #[serde(deserialize_with = "checked::positive")]
    width: f32,
    #[serde(deserialize_with = "checked::pairs")]
    points: Vec<Vec2>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Bed {
    /// That of its deepest part. The banks slope up beyond.
    #[serde(deserialize_with = "checked::positive")]
    width: f32,
    #[serde(deserialize_with = "checked::positive")]
    depth: f32,
    #[serde(deserialize_with = "checked::pairs")]
    points: Vec<Vec2>,
}

/// The metres across a stream's bank.
const BANK: f32 = 1.4;
/// Wider banks than these would make loading slow.
const WIDEST_BANKS: f32 = 40.0;
/// Where the rim's foothills, its cliff and its crest begin, as shares of the terrain's radius.
const FOOTHILLS: f32 = 0.55;
const CLIFF: f32 = 0.8;
const CREST: f32 = 0.84;
/// Distances to a path are kept up to this many metres.
const FAR_FROM_PATH: f32 = 4.0;

impl Landform {
    /// The points through which the middle of each path winds.
    pub fn paths(&self) -> impl Iterator<Item = Vec<Vec2>> {
        self.paths.iter().map(|path| round_corners(&round_corners(&path.points)))
    }

    /// The same land, with only the hills and flats that reach the line along x at `z`.
    fn along(&self, z: f32) -> Self {
        let near = |all: &[Round]| all.iter().filter(|it| (it.at.y - z).abs() < it.outer_radius()).cloned().collect();
        let (hills, flats) = (near(&self.hills), near(&self.flats));
        Self { hills, flats, size: self.size, rim: self.rim, ..Self::default() }
    }

    fn height(&self, at: Vec2, centre: Vec3) -> f32 {
        let rolling = noise::flat(at / 23.0, 1) * 0.4 + noise::flat(at / 8.0, 2) * 0.1;
        let outwards = ((at - centre.xz()) / self.size.xz() * 2.0).length() + noise::flat(at / 17.0, 3) * 0.03;
        let rim = 0.3 * smoothstep(FOOTHILLS, CLIFF, outwards)
            + 0.45 * smoothstep(CLIFF, CREST, outwards)
            + 0.25 * smoothstep(CREST, 1.0, outwards);
        let hills = self.hills.iter().map(|hill| hill.height * smoothstep(hill.radius, 0.0, at.distance(hill.at)));
        let wild = centre.y + rolling * self.size.y + rim * self.rim + hills.sum::<f32>();
        self.flats.iter().fold(wild, |height, flat| flat.level(height, at))
    }
}

#[derive(Debug, Clone)]
pub struct Terrain {
    /// The grid point with the least x and z.
    pub origin: Vec2,
    /// Cells along x and z.
    pub cells: IVec2,
    heights: Vec<f32>,
    path_distances: Vec<f32>,
    flats: Vec<Round>,
    has_rim: bool,
}

impl Terrain {
    pub(crate) fn new(landform: &Landform, centre: Vec3) -> Result<Self, String> {
        if landform.size.xz().max_element() > limits::TERRAIN_METRES {
            return Err(format!("`size` is beyond a terrain's limit of {} m", limits::TERRAIN_METRES));
        }
        let lines =
            landform.paths.iter().map(|path| &path.points).chain(landform.streams.iter().map(|bed| &bed.points));
        let path_points: usize = lines.chain(landform.rivers.iter().map(|river| &river.points)).map(Vec::len).sum();
        if landform.rivers.iter().any(|river| river.banks > WIDEST_BANKS) {
            return Err(format!("a river's `banks` are beyond the limit of {WIDEST_BANKS} m"));
        }
        if landform.hills.len() + landform.flats.len() + landform.fords.len() + path_points > limits::TERRAIN_FEATURES {
            return Err(format!("hills, flats and path points exceed the limit of {}", limits::TERRAIN_FEATURES));
        }
        let cells = landform.size.xz().ceil().as_ivec2();
        let origin = centre.xz() - cells.as_vec2() / 2.0;
        let row = |z: i32| {
            let land = landform.along(origin.y + z as f32);
            (0..=cells.x).map(move |x| land.height(origin + IVec2::new(x, z).as_vec2(), centre))
        };
        let heights: Vec<_> = (0..=cells.y).into_par_iter().flat_map_iter(row).collect();
        let path_distances = vec![FAR_FROM_PATH; heights.len()];
        let mut terrain =
            Self { origin, cells, heights, path_distances, flats: landform.flats.clone(), has_rim: landform.rim > 0.0 };
        for path in &landform.paths {
            for (index, distance) in terrain.beside(&path.points, path.width, FAR_FROM_PATH) {
                terrain.path_distances[index] = terrain.path_distances[index].min(distance);
            }
        }
        terrain.dig(landform);
        Ok(terrain)
    }

    fn dig(&mut self, landform: &Landform) {
        let undug = self.heights.clone();
        for bed in &landform.streams {
            for (index, distance) in self.beside(&bed.points, bed.width, BANK) {
                let dug = undug[index] - bed.depth * smoothstep(BANK, 0.0, distance);
                self.heights[index] = self.heights[index].min(dug);
            }
        }
        for river in &landform.rivers {
            for (index, distance) in self.beside(&river.points, river.width, river.banks) {
                let cut = undug[index].lerp(river.bed, smoothstep(river.banks, 0.0, distance));
                self.heights[index] = self.heights[index].min(cut);
            }
        }
        for ford in &landform.fords {
            let corner = |reach: f32| (ford.at + reach - self.origin).as_ivec2().clamp(IVec2::ZERO, self.cells);
            for point in grid(corner(-ford.outer_radius()), corner(ford.outer_radius() + 1.0)) {
                let height = &mut self.heights[index(point, self.cells)];
                *height = height.max(ford.level(*height, self.origin + point.as_vec2()));
            }
        }
    }

    /// The index of each grid point near each stretch of a winding band, and its distance from that stretch's edge.
    fn beside(&self, points: &[Vec2], width: f32, margin: f32) -> impl Iterator<Item = (usize, f32)> + use<> {
        let (points, reach) = (round_corners(&round_corners(points)), width / 2.0 + margin);
        let (origin, cells) = (self.origin, self.cells);
        (1..points.len()).flat_map(move |end| {
            let (from, to) = (points[end - 1], points[end]);
            let corner = |at: Vec2| (at - origin).as_ivec2().clamp(IVec2::ZERO, cells);
            grid(corner(from.min(to) - reach), corner(from.max(to) + reach)).map(move |point| {
                let at = origin + point.as_vec2();
                let along = (at - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
                (index(point, cells), at.distance(from.lerp(to, along.clamp(0.0, 1.0))) - width / 2.0)
            })
        })
    }

    pub fn covers(&self, at: Vec2) -> bool {
        at.cmpge(self.origin).all() && at.cmple(self.origin + self.cells.as_vec2()).all()
    }

    /// Whether a point is short of the crest of the crags that keep the player in, if there are any.
    pub fn is_within_rim(&self, at: Vec2) -> bool {
        if self.has_rim { self.outwards(at) < CREST } else { self.covers(at) }
    }

    /// Whether a point is on or beyond the face of those crags, which not even a roach's legs climb.
    pub fn is_on_rim(&self, at: Vec2) -> bool {
        self.has_rim && self.outwards(at) > CLIFF
    }

    /// From 0 in the middle to 1 at the nearest edge.
    fn outwards(&self, at: Vec2) -> f32 {
        ((at - self.origin) / self.cells.as_vec2() * 2.0 - 1.0).length()
    }

    /// The point of the ground at an x and a z.
    pub fn ground(&self, at: Vec2) -> Vec3 {
        Vec3::new(at.x, self.height(at), at.y)
    }

    pub fn height(&self, at: Vec2) -> f32 {
        self.sample(&self.heights, at)
    }

    pub fn normal(&self, at: Vec2) -> Vec3 {
        let fall = |axis: Vec2| self.height(at - axis) - self.height(at + axis);
        Vec3::new(fall(Vec2::X), 2.0, fall(Vec2::Y)).normalize()
    }

    /// No triangle of the ground between two corners has a normal with a smaller upward share than this.
    pub fn least_upright(&self, min: Vec2, max: Vec2) -> f32 {
        let squares = grid((min - self.origin).floor().as_ivec2(), (max - self.origin).floor().as_ivec2());
        let slopes = squares.map(|square| {
            let [a, b, c, d] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE]
                .map(|corner| self.height(self.origin + square.as_vec2() + corner));
            Vec2::new(b - a, c - a).abs().max(Vec2::new(d - c, d - b).abs()).length_squared()
        });
        (1.0 + slopes.fold(0.0, f32::max)).sqrt().recip()
    }

    /// Metres to the edge of the nearest path, negative on it.
    pub fn path_distance(&self, at: Vec2) -> f32 {
        self.sample(&self.path_distances, at)
    }

    pub(crate) fn is_flat(&self, at: Vec2) -> bool {
        self.flats.iter().any(|flat| at.distance(flat.at) < flat.radius)
    }

    /// The ground from one grid point to another, with a vertex at every `stride`th point and on the far edges.
    pub fn triangles(&self, from: IVec2, to: IVec2, stride: i32) -> Triangles {
        let quads = (to - from + stride - 1) / stride;
        let points = grid(IVec2::ZERO, quads).map(|step| {
            let point = (from + step * stride).min(to);
            let at = self.origin + point.as_vec2();
            Vec3::new(at.x, self.heights[index(point, self.cells)], at.y)
        });
        let row = quads.x as u32 + 1;
        let indices = grid(IVec2::ZERO, quads - 1).flat_map(|quad| {
            let first = quad.y as u32 * row + quad.x as u32;
            [[first, first + row, first + 1], [first + 1, first + row, first + row + 1]]
        });
        Triangles { points: points.collect(), indices: indices.collect() }
    }

    /// The least and greatest coordinates of that ground.
    pub fn bounds(&self, from: IVec2, to: IVec2) -> (Vec3, Vec3) {
        let heights = grid(from, to).map(|point| self.heights[index(point, self.cells)]);
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), it| (low.min(it), high.max(it)));
        let corner = |point: IVec2, height| (self.origin + point.as_vec2()).extend(height).xzy();
        (corner(from, low), corner(to, high))
    }

    /// `values` has one for each grid point, row by row.
    pub fn sample(&self, values: &[f32], at: Vec2) -> f32 {
        self.interpolate(at, |point| values[index(point, self.cells)])
    }

    /// Blends the values at grid points, over the same two triangles a cell that are drawn and walked on.
    pub fn interpolate<T: Add<Output = T> + Mul<f32, Output = T>>(&self, at: Vec2, value: impl Fn(IVec2) -> T) -> T {
        let local = (at - self.origin).clamp(Vec2::ZERO, self.cells.as_vec2());
        let cell = local.as_ivec2().min(self.cells - 1);
        let Vec2 { x, y } = local - cell.as_vec2();
        let corner = |dx, dz| value(cell + IVec2::new(dx, dz));
        if x + y <= 1.0 {
            corner(0, 0) * (1.0 - x - y) + corner(1, 0) * x + corner(0, 1) * y
        } else {
            corner(1, 1) * (x + y - 1.0) + corner(1, 0) * (1.0 - y) + corner(0, 1) * (1.0 - x)
        }
    }
}

fn index(point: IVec2, cells: IVec2) -> usize {
    (point.y * (cells.x + 1) + point.x) as usize
}

/// Every point from one corner to the other, both included, row by row.
pub fn grid(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    (from.y..=to.y).flat_map(move |y| (from.x..=to.x).map(move |x| IVec2::new(x, y)))
}

/// Cuts each corner of a line at its quarters, and keeps its ends.
fn round_corners(points: &[Vec2]) -> Vec<Vec2> {
    let cuts = points.windows(2).flat_map(|ends| [ends[0].lerp(ends[1], 0.25), ends[0].lerp(ends[1], 0.75)]);
    points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect()
}
