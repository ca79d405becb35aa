//! One convex piece of walkable ground.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};

/// Metres by which rounding may put a point beside the edge that it is on.
const SLACK: f32 = 0.002;
/// How far a nearest point is taken in from the edge, so that a line can reach it.
const INSET: f32 = 0.01;

pub(super) struct Polygon {
    /// Its edges, four at a time.
    sides: [Sides; 2],
    /// The height of its ground, if that is level.
    pub level: Option<f32>,
    /// Its height, roughly, if it lies above the terrain of open ground.
    pub floor: Option<f32>,
    pub is_wet: bool,
    pub links: Vec<Link>,
    pub jumps: Vec<Jump>,
    /// Its index among the mesh's gates.
    pub gate: Option<usize>,
    /// Their heights are rough.
    corners: Vec<Vec3>,
    centre: Vec3,
    /// The distance from the centre to the furthest corner.
    radius: f32,
}

/// A stretch of edge, and the polygon beyond it.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub to: u32,
    /// The left and the right one, for whoever leaves by it.
    pub ends: [Vec2; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Jump {
    pub to: u32,
    /// Where it takes off, and where it lands.
    pub ends: [Vec3; 2],
}

/// The outward normals of four edges, and how far along its normal each lies from the polygon's centre.
#[derive(Clone, Copy)]
struct Sides {
    x: Vec4,
    z: Vec4,
    offset: Vec4,
}

impl Sides {
    fn along(&self, vector: Vec2) -> Vec4 {
        self.x * vector.x + self.z * vector.y
    }
}

impl Polygon {
    /// Takes up to eight corners.
    pub fn new(corners: Vec<Vec3>, gate: Option<usize>) -> Self {
        let centre = corners.iter().sum::<Vec3>() / corners.len() as f32;
        let mut sides = [Sides { x: Vec4::ZERO, z: Vec4::ZERO, offset: Vec4::ONE }; 2];
        for (index, [from, to]) in edges(&corners).enumerate() {
            let (normal, sides) = ((to - from).xz().perp().normalize_or_zero(), &mut sides[index / 4]);
            (sides.x[index % 4], sides.z[index % 4]) = normal.into();
            sides.offset[index % 4] = normal.dot((from - centre).xz());
        }
        let radius = corners.iter().map(|corner| corner.distance(centre)).fold(0.0, f32::max);
        Self {
            sides,
            level: None,
            floor: None,
            is_wet: false,
            links: Vec::new(),
            jumps: Vec::new(),
            gate,
            corners,
            centre,
            radius,
        }
    }

    pub fn centre(&self) -> Vec3 {
        self.centre
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let [first, second] = self.sides.map(|sides| sides.along(point - self.centre.xz()).cmple(sides.offset));
        (first & second).all()
    }

    /// The share of a move at which its line leaves the polygon, and the normal of the edge there. `None` if it ends first.
    pub fn exit(&self, from: Vec2, by: Vec2) -> Option<(f32, Vec2)> {
        let shares = self.sides.map(|sides| {
            let (room, speed) = (sides.offset - sides.along(from - self.centre.xz()), sides.along(by));
            Vec4::select(speed.cmpgt(Vec4::splat(1e-6)), room / speed, Vec4::INFINITY)
        });
        let share = shares[0].min(shares[1]).min_element();
        if share >= 1.0 {
            return None;
        }
        let [first, second] = shares.map(|shares| shares.cmpeq(Vec4::splat(share)).bitmask());
        let edge = (first | second << 4).trailing_zeros() as usize;
        let sides = self.sides.get(edge / 4)?;
        Some((share.max(0.0), Vec2::new(sides.x[edge % 4], sides.z[edge % 4])))
    }

    /// No point of it is nearer than this.
    pub fn least_distance(&self, to: Vec3) -> f32 {
        self.centre.distance(to) - self.radius
    }

    /// Its point that is nearest to `to`, seen from above.
    pub fn nearest(&self, to: Vec3) -> Vec3 {
        let on_edges = edges(&self.corners).map(|[a, b]| a.lerp(b, share_along([a.xz(), b.xz()], to.xz())));
        let miss = |point: &Vec3| point.xz().distance_squared(to.xz());
        let on_edge = on_edges.min_by(|a, b| miss(a).total_cmp(&miss(b))).unwrap_or(self.centre);
        let nearest = if self.contains(to.xz()) { to } else { on_edge.move_towards(self.centre, INSET) };
        nearest.with_y(self.level.unwrap_or(on_edge.y))
    }
}

impl Link {
    /// Whether a move that has reached `point` on the polygon's edge goes on through this link.
    pub fn is_crossed(&self, point: Vec2, by: Vec2) -> bool {
        let [left, right] = self.ends;
        (right - left).perp_dot(by) > 0.0
            && left.lerp(right, share_along(self.ends, point)).distance_squared(point) < SLACK * SLACK
    }
}

pub(super) fn edges<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| [*from, *to])
}

/// From 0 to 1: where on a line its nearest point to another is.
pub(super) fn share_along([from, to]: [Vec2; 2], point: Vec2) -> f32 {
    ((point - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON)).clamp(0.0, 1.0)
}
