//! The solids of which flesh is made, each with a distance field.

use glam::{FloatExt, Mat3, Vec2, Vec3, Vec4, Vec4Swizzles};

use crate::field;

/// A feather's tip is half of an ellipse, this many times as long as it is wide. `hides.wgsl` draws its edge.
const TIP: f32 = 1.9;

#[derive(Debug, Clone, Copy)]
pub(super) enum Form {
    /// `flatten` is its depth along z as a share of its width.
    Limb {
        from: Vec4,
        to: Vec4,
        flatten: f32,
    },
    Ball {
        at: Vec3,
        axes: Mat3,
        radii: Vec3,
    },
    Feather(Feather),
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Feather {
    pub root: Vec3,
    /// Across, along and out of its face.
    pub axes: Mat3,
    pub length: f32,
    pub half_width: f32,
    pub half_thickness: f32,
}

impl Feather {
    fn local(&self, point: Vec3) -> Vec3 {
        self.axes.mul_transpose_vec3(point - self.root)
    }

    /// In half widths: across it, and beyond its tip.
    pub fn vane(&self, point: Vec3) -> Vec2 {
        let local = self.local(point);
        let taper = 0.6.lerp(1.0, (local.y / self.length * 2.0).clamp(0.0, 1.0));
        Vec2::new(local.x / taper, local.y - self.length) / self.half_width
    }

    /// The distances from its outline and from its plane.
    fn offsets(&self, point: Vec3) -> Vec2 {
        let (local, vane) = (self.local(point), self.vane(point));
        let along = ((vane.y + TIP) / TIP).max(-local.y / self.half_width * 2.0).max(0.0);
        Vec2::new((Vec2::new(vane.x, along).length() - 1.0) * self.half_width * 0.8, local.z.abs())
    }

    /// Whether a point lies within its outline, and no further than `spill` from its faces.
    pub fn covers(&self, point: Vec3, spill: f32) -> bool {
        self.offsets(point).cmplt(Vec2::new(0.0, self.half_thickness + spill)).all()
    }

    fn distance(&self, point: Vec3) -> f32 {
        let offsets = self.offsets(point);
        let rounding = self.half_thickness.min(self.half_width * 0.4);
        let beyond = offsets - Vec2::new(0.0, self.half_thickness) + rounding;
        beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - rounding
    }
}

impl Form {
    pub fn distance(&self, point: Vec3) -> f32 {
        match *self {
            Self::Limb { from, to, flatten } => {
                field::limb(point.with_z(from.z + (point.z - from.z) / flatten), from, to)
            }
            Self::Ball { at, axes, radii } => field::ellipsoid(axes.mul_transpose_vec3(point - at), radii),
            Self::Feather(ref feather) => feather.distance(point),
        }
    }

    /// Where it begins and ends, each with a radius, which between them hold all of it.
    pub fn ends(&self) -> [Vec4; 2] {
        match *self {
            Self::Limb { from, to, .. } => [from, to],
            Self::Ball { at, radii, .. } => [at.extend(radii.max_element()); 2],
            Self::Feather(Feather { root, axes, length, half_width, half_thickness }) => {
                [root, root + axes.y_axis * length].map(|end| end.extend(half_width.max(half_thickness)))
            }
        }
    }

    pub fn root(&self) -> Vec3 {
        self.ends()[0].xyz()
    }

    pub fn bounds(&self) -> (Vec3, Vec3) {
        if let Self::Ball { at, axes, radii } = *self {
            let rows = (axes * Mat3::from_diagonal(radii)).transpose();
            let half = Vec3::new(rows.x_axis.length(), rows.y_axis.length(), rows.z_axis.length());
            return (at - half, at + half);
        }
        let [from, to] = self.ends();
        ((from.xyz() - from.w).min(to.xyz() - to.w), (from.xyz() + from.w).max(to.xyz() + to.w))
    }

    /// `place` moves its points, and `turn` and `scale` say what that does to directions and sizes.
    pub fn moved(self, place: impl Fn(Vec3) -> Vec3, turn: Mat3, scale: f32) -> Self {
        let joint = |joint: Vec4| place(joint.xyz()).extend(joint.w * scale);
        match self {
            Self::Limb { from, to, flatten } => Self::Limb { from: joint(from), to: joint(to), flatten },
            Self::Ball { at, axes, radii } => Self::Ball { at: place(at), axes: turn * axes, radii: radii * scale },
            Self::Feather(feather) => Self::Feather(Feather {
                root: place(feather.root),
                axes: turn * feather.axes,
                length: feather.length * scale,
                half_width: feather.half_width * scale,
                half_thickness: feather.half_thickness * scale,
            }),
        }
    }

    /// Thick enough not to slip between the samples of a mesh with this grain.
    pub fn thickened(self, cell: f32) -> Self {
        let (rod, sheet) = (cell * 0.72, cell * 0.62);
        match self {
            Self::Limb { from, to, flatten } => {
                let [from, to] = [from, to].map(|joint| joint.with_w(joint.w.max(rod / flatten)));
                Self::Limb { from, to, flatten }
            }
            Self::Ball { at, axes, radii } => Self::Ball { at, axes, radii: radii.max(Vec3::splat(rod)) },
            Self::Feather(feather) => Self::Feather(Feather {
                half_width: feather.half_width.max(cell),
                half_thickness: feather.half_thickness.max(sheet),
                ..feather
            }),
        }
    }
}
