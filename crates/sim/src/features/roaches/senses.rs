//! What there is in a tick for any roach to notice.

use std::collections::{BTreeSet, VecDeque};

use bevy_ecs::{prelude::*, system::SystemParam};
use glam::{Quat, Vec3};
use level::{TICK_RATE, heading};

use super::{fright::Voice, tuning::ROACHES};
use crate::{
    engine::{Bounds, Carrier, Creature, Events, HitSphere, OrderedQuery, Physics, Place, SpatialIndex, ThingState},
    mechanics::{LIGHT, Light, Loose, Probe, SKY_REACH, ThingEvent},
    player::{Controller, Flashlight, Legs, PLAYER, Player, PlayerEvent, RespawnPoints},
};

#[derive(Resource, Default)]
pub(crate) struct Stimuli {
    pub(super) tick: u32,
    /// The player's, as are the next five.
    pub(super) feet: Vec3,
    pub(super) eyes: Vec3,
    pub(super) gaze: Vec3,
    pub(super) radius: f32,
    pub(super) is_screaming: bool,
    pub(super) is_rushing: bool,
    /// Where the player has just been, oldest first.
    track: VecDeque<Vec3>,
    /// The middle and the radius of each laser's strike, shockwave and swat.
    pub(super) blasts: Vec<(Vec3, f32)>,
    /// The same for each creature, which is the shape of its shadow.
    bodies: SpatialIndex<(Vec3, f32)>,
    moving_solids: BTreeSet<Entity>,
}

impl Stimuli {
    pub(super) fn mouth(&self) -> Vec3 {
        self.eyes - Vec3::Y * 0.03
    }

    pub(super) fn touches_player(&self, at: Vec3) -> bool {
        at.distance(self.feet.with_y(at.y.clamp(self.feet.y, self.eyes.y))) < self.radius + ROACHES.roach.touch_reach
    }
}

/// Gathers the [`Stimuli`] once, for all the roaches.
pub(crate) fn perceive(
    (events, voice): (Res<Events>, Res<Voice>),
    player: Single<(&Controller, &Place, &Legs, &RespawnPoints), With<Player>>,
    creatures: OrderedQuery<(&Place, &HitSphere, &ThingState), With<Creature>>,
    solids: OrderedQuery<(Entity, &ThingState), Or<(With<Carrier>, With<Loose>)>>,
    stimuli: ResMut<Stimuli>,
) {
    let ((input, place, legs, respawn_points), stimuli, tuning) = (*player, stimuli.into_inner(), &ROACHES.roach);
    let ahead = heading(place.facing);
    (stimuli.feet, stimuli.eyes, stimuli.radius) = (place.at, legs.eyes(place), legs.shape().radius);
    (stimuli.gaze, stimuli.is_screaming) = (input.aim_from(stimuli.eyes, ahead), voice.is_screaming());
    stimuli.tick = stimuli.tick.wrapping_add(1);

    let was_put_back = |event: &ThingEvent| matches!(event, ThingEvent::Returned { target } if target.is_player());
    if respawn_points.restarted
        || events.of().any(was_put_back)
        || stimuli.track.back().is_some_and(|last| last.distance(place.at) > 1.0)
    {
        stimuli.track.clear();
    }
    stimuli.track.push_back(place.at);
    if stimuli.track.len() as f32 > tuning.big_movement_seconds * TICK_RATE as f32 + 1.0 {
        stimuli.track.pop_front();
    }
    stimuli.is_rushing = stimuli.track.iter().any(|was| was.distance(place.at) > tuning.big_movement);

    let blasts = events.of().filter_map(|event| match event {
        PlayerEvent::Laser { to, .. } => Some((*to, tuning.scatter_radius)),
        PlayerEvent::Shockwave { radius, .. } => Some((place.at, *radius)),
        PlayerEvent::Swat { .. } => Some((place.at + ahead * PLAYER.swat.reach / 2.0, PLAYER.swat.reach)),
        _ => None,
    });
    stimuli.blasts = blasts.collect();
    let present = creatures.iter().filter(|(.., state)| !state.is_gone());
    let balls = present.map(|(place, sphere, _)| (sphere.middle(place), sphere.radius * tuning.shadow_girth));
    stimuli.bodies = balls.map(|ball| (Bounds::ball(ball.0, ball.1), ball)).collect();
    stimuli.moving_solids =
        solids.iter().filter(|(_, state)| **state == ThingState::MOVING).map(|(solid, _)| solid).collect();
}

/// The questions that a roach can ask of the place where it is.
#[derive(SystemParam)]
pub(crate) struct Senses<'w, 's> {
    pub(super) physics: Res<'w, Physics>,
    pub(super) stimuli: Res<'w, Stimuli>,
    light: ResMut<'w, Light>,
    flashlights: OrderedQuery<'w, 's, &'static Flashlight>,
}

impl Senses<'_, '_> {
    pub(super) fn is_looked_at(&self, at: Vec3) -> bool {
        let (way, distance) = (at - self.stimuli.eyes).normalize_and_length();
        way.dot(self.stimuli.gaze) > libm::cosf(ROACHES.roach.stare_angle.to_radians())
            && self.physics.light_ray(self.stimuli.eyes, way, distance).is_none()
    }

    /// The way out from under the shadow of something that moves. In fixed shade, nothing casts one.
    pub(super) fn passing_shadow(&self, at: Vec3) -> Option<Vec3> {
        let sun = self.light.sun()?;
        let of_a_body = self.stimuli.bodies.along(at, sun).find_map(|(middle, radius)| {
            let along = (*middle - at).dot(sun);
            let from_its_middle = at + sun * along - *middle;
            (along > 0.0 && from_its_middle.length_squared() < radius * radius).then_some(from_its_middle)
        });
        let of_a_solid = || {
            let owner = self.physics.light_ray(at, sun, SKY_REACH)?.owner?;
            self.stimuli.moving_solids.contains(&owner).then_some(-sun)
        };
        let out = of_a_body.or_else(|| (!self.stimuli.moving_solids.is_empty()).then(of_a_solid)?);
        out.filter(|_| !self.physics.is_shaded(at, sun, SKY_REACH))
    }

    /// The way out of the flashlight's cone, for a point that is in it.
    pub(super) fn beam(&self, at: Vec3) -> Option<Vec3> {
        let (from, axis) = self.flashlights.iter().find(|it| it.lights(&self.physics, at, Entity::PLACEHOLDER))?.beam?;
        Some((at - from).reject_from_normalized(axis).with_y(0.0).normalize_or_zero() + axis * 0.6)
    }

    pub(super) fn is_bright(&mut self, at: Vec3, up: Vec3) -> bool {
        self.light.is_bright(&self.physics, at, up)
    }

    /// The nearest dark place in sight along the surface, or else the dimmest. It prefers those ahead.
    pub(super) fn darkness(&mut self, from: Vec3, up: Vec3, ahead: Vec3) -> Vec3 {
        const TURNS: [f32; 8] = [0.0, 45.0, -45.0, 90.0, -90.0, 135.0, -135.0, 180.0];
        let lift = up * Probe::SPACING / 2.0;
        let ways = TURNS.map(|degrees| Quat::from_axis_angle(up, degrees.to_radians()) * ahead);
        let mut dimmest = (f32::MAX, from + ahead);
        for metres in &ROACHES.roach.looks_for_dark_at {
            for way in ways {
                let spot = from + way * *metres;
                let brightness = self.light.glance(&self.physics, spot + lift);
                if brightness < dimmest.0 && !self.physics.is_shaded(from, way, *metres) {
                    dimmest = (brightness, spot + way * 0.4);
                }
            }
            if dimmest.0 <= LIGHT.threshold {
                break;
            }
        }
        dimmest.1
    }
}
