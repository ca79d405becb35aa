//! Platforms shuttle while their switches are on, go home when they are off, and wait rather than crush.

use std::cell::LazyCell;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Volume, kinds, noise::smoothstep};

use super::{Switches, WorkedBy};
use crate::{
    DT, State,
    motion::{Mover, Shape},
    mounts::Mount,
    physics::{Collider, Physics, Touch},
    player::Legs,
    spatial::{Bounds, SpatialIndex},
    things::{Countdown, Place},
    tuning::TUNING,
};

#[derive(Component)]
pub(crate) struct Platform {
    home: Volume,
    to: Vec3,
    seconds: f32,
    /// From 0 at home to 1 at the far end.
    progress: f32,
    outbound: bool,
    pause: Countdown,
    /// How far it moved in this tick, which its riders move too.
    pub moved: Vec3,
}

impl Platform {
    pub fn new(home: Volume, platform: &kinds::Platform) -> Self {
        let (to, seconds, pause) = (platform.to, platform.seconds, Countdown(TUNING.things.platform_pause));
        Self { home, to, seconds, progress: 0.0, outbound: true, pause, moved: Vec3::ZERO }
    }

    fn volume_at(&self, progress: f32) -> Volume {
        Volume { centre: self.home.centre.lerp(self.to, smoothstep(0.0, 1.0, progress)), ..self.home }
    }

    fn next_progress(&mut self, powered: bool) -> f32 {
        if !powered {
            self.outbound = self.progress == 0.0;
            if self.outbound {
                self.pause = Countdown(TUNING.things.platform_pause);
            }
        }
        if self.pause.is_running() {
            self.pause.tick();
            return self.progress;
        }
        (self.progress + if self.outbound { DT } else { -DT } / self.seconds).clamp(0.0, 1.0)
    }
}

pub(crate) fn move_platforms(
    switches: Switches,
    walkers: Query<(&Place, AnyOf<(&Legs, &Mount)>), Without<Platform>>,
    mut platforms: Query<(Entity, &mut Platform, &WorkedBy, &Collider, &mut Place, &mut State)>,
    mut physics: ResMut<Physics>,
) {
    let bodies = walkers.iter().filter_map(|(walker, (legs, mount))| {
        let (shape, ground) = legs.map(|it| (it.shape(), it.ground)).or(mount.map(|it| (it.shape(), it.ground)))?;
        Some((Bounds::ball(walker.at, shape.height + shape.radius), (walker, shape, ground)))
    });
    let bodies = LazyCell::new(|| SpatialIndex::from_iter(bodies));
    for (entity, mut platform, worked_by, collider, mut place, mut state) in &mut platforms {
        let progress = platform.next_progress(worked_by.all_on(&switches));
        let (now, next) = (platform.volume_at(platform.progress), platform.volume_at(progress));
        let crushes = |&(walker, shape, ground): &(&Place, Shape, Option<Touch>)| {
            if ground.is_some_and(|ground| ground.owner == Some(entity)) {
                let lifted = walker.at + Vec3::Y * (next.centre.y - now.centre.y);
                lifted.y > walker.at.y && !Mover::new(&physics, shape, walker.at).fits(lifted)
            } else {
                presses_into(now, next, shape, walker.at)
            }
        };
        platform.moved = Vec3::ZERO;
        if progress == platform.progress || bodies.within(next.grown(now.centre.distance(next.centre))).any(crushes) {
            continue;
        }

        platform.progress = progress;
        platform.moved = next.centre - now.centre;
        place.at = next.centre;
        physics.shift(*collider, next.centre);
        state.set_if_neq(match progress {
            0.0 => State::AtStart,
            1.0 => State::AtEnd,
            _ => State::Moving,
        });
        if *state != State::Moving {
            platform.outbound = progress == 0.0;
            platform.pause = Countdown(TUNING.things.platform_pause);
        }
    }
}

/// Whether moving from `now` to `next` would push the platform's side or underside into a body.
fn presses_into(now: Volume, next: Volume, shape: Shape, feet: Vec3) -> bool {
    const BRUSH: f32 = 0.005;
    let scoops_up = feet.y > now.top() - shape.radius / 4.0;
    let presses = |ball| next.distance_to(ball) < (shape.radius - BRUSH).min(now.distance_to(ball));
    !scoops_up && shape.balls(feet).into_iter().any(presses)
}
