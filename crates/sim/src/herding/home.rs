//! Where a stray wanders.

use glam::{Vec3, Vec3Swizzles};
use level::{Volume, heading};

use crate::{game::Dice, tuning::TUNING};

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
    pub fn any_point(self, dice: &mut Dice) -> Vec3 {
        match self {
            Self::Zone { centre, radius } => {
                centre + heading(dice.between([0.0, 360.0])) * radius * dice.between([0.0, 0.8]).sqrt()
            }
            Self::Pen(pen) => {
                let half = (pen.size / 2.0 - TUNING.crowd.spacing).max(Vec3::ZERO);
                pen.centre
                    + pen.rotation * Vec3::new(dice.between([-half.x, half.x]), 0.0, dice.between([-half.z, half.z]))
            }
        }
    }
}
