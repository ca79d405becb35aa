//! Where Amigo runs to.

use glam::Vec3;
use level::heading;

use crate::{
    engine::{Against, Physics, RandomStream},
    features::boss::{pillars::StandingPillars, tuning::BOSS},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Want {
    /// Out of Ninja's sight.
    Cover,
    /// Far from him, and in sight.
    Distance,
    Sight,
}

/// Metres by which a spot must be inside a pillar's shadow to hide in, or outside it to cast from.
const MARGIN: f32 = 0.3;

pub(super) struct SpotFinder<'a> {
    pub here: Vec3,
    pub ninja: Vec3,
    pub pillars: &'a StandingPillars,
    pub physics: &'a Physics,
}

impl SpotFinder<'_> {
    /// The nearest of some random spots that suits him. If none does, the one that is least bad.
    pub fn find(&self, want: Want, random: &mut RandomStream) -> Vec3 {
        let tuning = &BOSS.amigo;
        let mut guess =
            || heading(random.between([0.0, 360.0])) * tuning.spot_range * random.between([0.0, 1.0]).sqrt();
        let mut spots: Vec<_> = (0..tuning.spot_tries).map(|_| self.here + guess()).chain([self.here]).collect();
        let mut first_by = |cost: &dyn Fn(Vec3) -> f32, suits: &dyn Fn(Vec3) -> bool| {
            spots.sort_by(|a, b| cost(*a).total_cmp(&cost(*b)));
            spots.iter().copied().find(|spot| suits(*spot) && self.can_reach(*spot))
        };
        let (nearness, from_ninja) = (|spot: Vec3| spot.distance(self.here), |spot: Vec3| spot.distance(self.ninja));
        let is_far = |spot| from_ninja(spot) > tuning.far_enough;
        let found = match want {
            Want::Cover => first_by(&nearness, &|spot| self.pillars.cover(self.ninja, spot, -MARGIN))
                .or_else(|| first_by(&nearness, &|spot| !self.is_in_the_open(spot))),
            Want::Distance | Want::Sight => first_by(&nearness, &|spot| {
                is_far(spot) && !self.pillars.cover(self.ninja, spot, MARGIN) && self.sees_ninja(spot)
            }),
        };
        // Unable to hide or to get away he flees, and unable to see he closes in.
        let least_bad = || match want {
            Want::Cover | Want::Distance => first_by(&|spot| -from_ninja(spot), &|_| true),
            Want::Sight => first_by(&from_ninja, &is_far),
        };
        found.or_else(least_bad).unwrap_or(self.here)
    }

    pub fn sees_ninja(&self, from: Vec3) -> bool {
        from.distance(self.ninja) < BOSS.amigo.spell_range && self.is_in_the_open(from)
    }

    fn is_in_the_open(&self, spot: Vec3) -> bool {
        let shell = self.ninja + Vec3::Y * BOSS.ninja.height / 2.0;
        self.physics.in_sight(spot + Vec3::Y * BOSS.amigo.height, shell, None)
    }

    /// It has a floor and room, and nothing but pillars is in the way: no wall, and not Ninja.
    fn can_reach(&self, spot: Vec3) -> bool {
        let (lift, room) = (Vec3::Y * BOSS.amigo.height, BOSS.amigo.radius + 0.1);
        let (way, length) = (spot - self.here).normalize_and_length();
        let closest = self.here + way * (self.ninja - self.here).dot(way).clamp(0.0, length);
        let berth = BOSS.ninja.snap.reach.min(self.here.distance(self.ninja));
        let is_pillar = |owner| self.pillars.0.iter().any(|(pillar, _)| *pillar == owner);
        closest.distance(self.ninja) >= berth
            && self.physics.ray(spot + lift, Vec3::NEG_Y, lift.y * 3.0, Against::Fixed).is_some()
            && self.physics.nearest(spot + lift, room, Against::Fixed).is_none()
            && self.physics.is_clear(self.here + lift, spot + lift, is_pillar)
    }
}
