//! Tests the conditions that sensors and mischiefs set on the cat and the sky.

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::{Vec3, Vec3Swizzles};
use level::conditions::{CatCondition, Posture, SkyCondition};

use crate::{
    engine::{CurrentLevel, HitSphere, Id, OrderedQuery, Place, Velocity},
    features::mounts::Mount,
    mechanics::{Effects, Sky, Sort, is_night},
    player::{Activity, Legs, Mouth, Player},
};

type Parts = (
    &'static Place,
    &'static HitSphere,
    &'static Activity,
    &'static Legs,
    &'static Velocity,
    &'static Effects,
    &'static Mouth,
);

#[derive(SystemParam)]
pub(crate) struct Cat<'w, 's> {
    player: Single<'w, 's, Parts, With<Player>>,
    others: OrderedQuery<'w, 's, (&'static Id, Option<&'static Sort>, Option<&'static Mount>)>,
    level: Res<'w, CurrentLevel>,
    sky: Option<Res<'w, Sky>>,
}

impl Cat<'_, '_> {
    pub fn at(&self) -> Vec3 {
        self.player.0.at
    }

    /// Its paws, its middle, and the feet of anything that it rides.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        let (place, sphere, ..) = *self.player;
        [place.at, sphere.middle(place)]
            .into_iter()
            .chain(self.mount().map(|mount| place.at - Vec3::Y * mount.stats.saddle))
    }

    pub fn mount(&self) -> Option<&Mount> {
        let Activity::Riding(mount) = self.player.2 else { return None };
        self.others.get(*mount).ok()?.2
    }

    pub fn is_on_its_feet(&self) -> bool {
        self.mount().map_or(self.player.3.ground.is_some(), |mount| mount.ground.is_some())
    }

    pub fn is_under(&self, condition: &SkyCondition) -> bool {
        let sky = self.sky.as_deref();
        condition.holds(is_night(sky, &self.level), sky.map(|sky| (sky.now, sky.weather)))
    }

    pub fn meets(&self, condition: &CatCondition) -> bool {
        let (place, _, activity, legs, _, effects, mouth) = *self.player;
        let carried = || self.others.iter_many(mouth.0).next().and_then(|(_, sort, _)| sort);
        let has_part =
            |id: &String| self.mount().and_then(|it| it.graft).is_some_and(|it| it.parts().any(|part| part.id == *id));
        let under = if let Activity::Riding(seat) = activity {
            Some(*seat)
        } else {
            legs.ground.and_then(|ground| ground.owner)
        };
        let height = || place.at.y - self.level.terrain_height(place.at);
        (condition.is.is_empty() || condition.is.iter().any(|posture| self.is(*posture)))
            && condition.effect.is_none_or(|effect| effects.has(effect))
            && condition.without.is_none_or(|effect| !effects.has(effect))
            && (condition.carrying.is_empty()
                || carried().is_some_and(|sort| condition.carrying.iter().any(|prop| prop == sort.0)))
            && condition.riding.iter().all(has_part)
            && condition
                .on
                .as_ref()
                .is_none_or(|id| self.others.iter_many(under).any(|(under, ..)| under.as_str() == id))
            && condition.above.is_none_or(|least| height() >= least)
    }

    fn is(&self, posture: Posture) -> bool {
        /// Metres a second.
        const STIRRING: f32 = 0.2;
        let (_, _, activity, legs, velocity, ..) = *self.player;
        let (speed, is_swimming) = (velocity.0.length(), self.mount().map_or(legs.swimming, |mount| mount.swimming));
        match posture {
            Posture::Still => speed < STIRRING,
            Posture::Moving => speed >= STIRRING,
            Posture::Running => velocity.0.xz().length() > legs.build.walk_speed * 1.5,
            Posture::Crouching => legs.crouched,
            Posture::Grounded => self.is_on_its_feet(),
            Posture::Airborne => {
                !self.is_on_its_feet() && !is_swimming && (activity.stands_alone() || self.mount().is_some())
            }
            Posture::Swimming => is_swimming,
            Posture::Climbing => matches!(activity, Activity::Climbing(_)),
            Posture::Balancing => matches!(activity, Activity::Balancing(_)),
            Posture::Kneading => matches!(activity, Activity::Kneading | Activity::Rolling),
            Posture::Riding => matches!(activity, Activity::Riding(_)),
            Posture::Posing => matches!(activity, Activity::Posing(_)),
        }
    }
}
