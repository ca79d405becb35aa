//! One piece in its place, and the shape that it has there.

use std::f32::consts::TAU;

use glam::{Affine3A, Mat3, Quat, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{
    catalogue::{Line, PieceKind},
    recipes::Cost,
};
use crate::{
    Moment, Volume, checked, facing_of,
    props::{self, Prop},
    terrain::Terrain,
    turned,
};

/// Metres above the terrain from which a piece counts as standing on something else.
const RAISED: f32 = 0.15;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    #[serde(rename = "piece")]
    pub kind: PieceKind,
    #[serde(deserialize_with = "checked::point")]
    pub at: Vec3,
    #[serde(default, deserialize_with = "checked::number")]
    pub facing: f32,
    /// The other end of a line.
    #[serde(default, deserialize_with = "checked::point", skip_serializing_if = "Option::is_none")]
    pub to: Option<Vec3>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dye: Option<String>,
}

/// Its numbers are checked, so none is NaN.
impl Eq for Piece {}

/// Where a cat is when it uses a piece.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Seat {
    pub at: Vec3,
    pub facing: f32,
}

impl Piece {
    /// The most metres that one line spans.
    pub const LONGEST_LINE: f32 = 14.0;

    pub fn new(kind: PieceKind, at: Vec3, facing: f32) -> Self {
        Self { kind, at, facing, to: None, dye: None }
    }

    pub fn transform(&self) -> Affine3A {
        Affine3A::from_rotation_translation(turned(self.facing), self.at)
    }

    /// Both are its foot, unless it is a line.
    pub fn ends(&self) -> [Vec3; 2] {
        [self.at, self.to.unwrap_or(self.at)]
    }

    pub fn middle(&self) -> Vec3 {
        self.at.midpoint(self.ends()[1])
    }

    pub fn length(&self) -> f32 {
        self.at.xz().distance(self.ends()[1].xz())
    }

    /// The point of it, as a line between its ends, that is nearest to another when seen from above.
    pub fn nearest(&self, to: Vec3) -> Vec3 {
        let along = self.ends()[1] - self.at;
        self.at + along * ((to - self.at).xz().dot(along.xz()) / along.xz().length_squared().max(0.001)).clamp(0.0, 1.0)
    }

    /// Half of its longer side, seen from above. A line has none.
    pub fn radius(&self) -> f32 {
        if self.kind.line.is_some() { 0.0 } else { self.kind.prop().size().xz().max_element() / 2.0 }
    }

    /// The box round all that is drawn of it above its foot.
    pub fn volume(&self) -> Volume {
        let (min, max) = self.kind.prop().bounds().bounds();
        let Some(line) = &self.kind.line else {
            let own = Volume::between(min.with_y(0.0), max.with_y(max.y.max(0.05)));
            return Volume {
                centre: self.transform().transform_point3(own.centre),
                rotation: turned(self.facing),
                ..own
            };
        };
        let along = self.ends()[1] - self.at;
        let size = Vec3::new(max.z - min.z, along.y.abs() + line.lift + max.y.max(0.05), self.length());
        let bottom = self.at.y.min(self.ends()[1].y);
        Volume { centre: self.middle().with_y(bottom + size.y / 2.0), size, rotation: turned(facing_of(along)) }
    }

    /// What the player points at to pick it. Under a hanging line, that leaves room to point at other things.
    pub fn handle(&self) -> Volume {
        /// Metres below its ends that a line and its flags may hang.
        const DROOP: f32 = 0.8;
        let (volume, gap) = (self.volume(), self.kind.line.as_ref().map_or(0.0, |line| (line.lift - DROOP).max(0.0)));
        Volume { centre: volume.centre + Vec3::Y * gap / 2.0, size: volume.size - Vec3::Y * gap, ..volume }.grown(0.08)
    }

    fn stretches(&self) -> u32 {
        let count = |line: &Line| (self.length().min(Self::LONGEST_LINE) / line.length).round().max(1.0) as u32;
        self.kind.line.as_ref().map_or(1, count)
    }

    pub fn cost(&self) -> Cost {
        self.kind.cost.iter().map(|(item, count)| (item.clone(), count * self.stretches())).collect()
    }

    pub fn is_raised(at: Vec3, terrain: &Terrain) -> bool {
        at.y > terrain.height(at.xz()) + RAISED
    }

    /// The point of a line at a share of its length.
    pub fn along(&self, share: f32, terrain: &Terrain) -> Vec3 {
        let straight = self.at.lerp(self.ends()[1], share);
        match self.kind.line {
            Some(Line { sag: Some(sag), lift, .. }) => {
                straight + Vec3::Y * (lift - sag * self.length() * 4.0 * share * (1.0 - share))
            }
            _ if self.ends().iter().any(|end| Self::is_raised(*end, terrain)) => straight,
            _ => terrain.ground(straight.xz()),
        }
    }

    /// The props that it is made of, but for its rotor. A line's stretches are sheared, so that their posts stay upright.
    pub fn models(&self, terrain: &Terrain) -> Vec<(&'static Prop, Affine3A)> {
        let Some(line) = &self.kind.line else { return vec![(self.kind.prop(), self.transform())] };
        let (count, turn) = (self.stretches(), turned(facing_of(self.ends()[1] - self.at) - 90.0));
        let stretch = |index: u32| {
            let [from, to] = [index, index + 1].map(|end| self.along(end as f32 / count as f32, terrain));
            let (middle, across) = (from.midpoint(to), turn * Vec3::Z);
            let lies_flat =
                line.sag.is_none() && self.kind.prop().hulls().is_empty() && !Self::is_raised(middle, terrain);
            let camber = terrain.height((middle + across / 2.0).xz()) - terrain.height((middle - across / 2.0).xz());
            let axes =
                Mat3::from_cols((to - from) / line.length, Vec3::Y, across.with_y(camber * f32::from(lies_flat)));
            (self.kind.prop(), Affine3A::from_mat3_translation(axes, middle))
        };
        let posts = line.post.iter().flat_map(|post| {
            self.ends().map(|end| (&props::all()[post], Affine3A::from_rotation_translation(turn, end)))
        });
        (0..count).map(stretch).chain(posts).collect()
    }

    /// The middle of the floor of one of its cars. At the clock's beginning, the first is at the bottom.
    pub fn car(&self, index: usize, now: Moment) -> Option<Seat> {
        let rotor = self.kind.rotor.as_ref()?;
        let cars = rotor.cars.filter(|cars| index < cars.count.into())?;
        let turn = rotor.turn_at(now, 0.0) * Quat::from_rotation_z(TAU * index as f32 / f32::from(cars.count));
        let floor = rotor.at + turn * Vec3::NEG_Y * cars.radius - Vec3::Y * cars.drop;
        Some(Seat { at: self.transform().transform_point3(floor), facing: self.facing })
    }

    /// A car's is where it is boarded.
    pub fn seats(&self) -> impl Iterator<Item = Seat> {
        let (transform, facing) = (self.transform(), self.facing);
        let cars = std::iter::repeat_n(self.car(0, Moment(0)), self.kind.car_count()).flatten();
        let fixed = self.kind.0.seats.iter().flat_map(move |row| {
            (0..row.count.unwrap_or(1)).map(move |index| Seat {
                at: transform.transform_point3(row.at + row.step * f32::from(index)),
                facing: facing + row.facing,
            })
        });
        cars.chain(fixed)
    }

    /// Its lamp, with its place in the world.
    pub fn light(&self) -> Option<props::Light> {
        let (light, lift) = (self.kind.prop().light?, self.kind.line.as_ref().map_or(0.0, |line| line.lift));
        Some(props::Light { at: self.middle() + turned(self.facing) * light.at + Vec3::Y * lift, ..light })
    }
}
