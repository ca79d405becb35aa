//! Where a stray wanders.

use glam::{Vec3, Vec3Swizzles};
use level::{Volume, heading};

use crate::engine::{CROWD, RandomStream};

#[derive(Debug, Clone, Copy)]
pub(super) enum Home {
    Zone { centre: Vec3, radius: f32 },
    Pen(Volume),
}

impl Home {
    pub fn holds(self, at: Vec3) -> bool {
        match self {
            Self::Zone { centre, radius } => at.xz().distance(centre.xz()) <= radius,
            Self::Pen(_) => true,
        }
    }

    /// A straight line to it from anywhere in the home stays in the home.
    pub fn any_point(self, random: &mut RandomStream) -> Vec3 {
        match self {
            Self::Zone { centre, radius } => {
                centre + heading(random.between([0.0, 360.0])) * radius * random.between([0.0, 0.8]).sqrt()
            }
            Self::Pen(pen) => {
                let half = (pen.size / 2.0 - CROWD.spacing).max(Vec3::ZERO);
                pen.centre
                    + pen.rotation
                        * Vec3::new(random.between([-half.x, half.x]), 0.0, random.between([-half.z, half.z]))
            }
        }
    }
}
