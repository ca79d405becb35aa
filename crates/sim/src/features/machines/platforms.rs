//! Platforms shuttle while their switches are on, go home when they are off, and wait rather than crush.

use std::cell::LazyCell;

use bevy_ecs::prelude::*;
use glam::Vec3;
use level::{Volume, kinds, noise::smoothstep};

use super::{Switches, WorkedBy, tuning::MACHINES};
use crate::{
    engine::{
        Bounds, Carrier, Collider, Countdown, DT, Gate, Mover, OrderedQuery, Physics, Place, Shape, SpatialIndex,
        ThingBuilder, ThingState, Touch,
    },
    features::mounts::Mount,
    player::Legs,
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
}

pub(super) fn spawn(builder: &mut ThingBuilder, &kinds::Platform { to, seconds, material, .. }: &kinds::Platform) {
    let (home, pause, worked_by) = (builder.thing.volume(), Countdown(MACHINES.platform_pause), WorkedBy::of(builder));
    let platform = Platform { home, to, seconds, progress: 0.0, outbound: true, pause };
    builder.solid(home, material).insert((platform, Carrier::default(), worked_by, Gate(home), ThingState::AT_START));
}

impl Platform {
    fn volume_at(&self, progress: f32) -> Volume {
        Volume { centre: self.home.centre.lerp(self.to, smoothstep(0.0, 1.0, progress)), ..self.home }
    }

    fn next_progress(&mut self, powered: bool) -> f32 {
        if !powered {
            self.outbound = self.progress == 0.0;
            if self.outbound {
                self.pause = Countdown(MACHINES.platform_pause);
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
    walkers: OrderedQuery<(&Place, AnyOf<(&Legs, &Mount)>), Without<Platform>>,
    mut platforms: OrderedQuery<(
        Entity,
        &mut Platform,
        &mut Carrier,
        &WorkedBy,
        &Collider,
        &mut Place,
        &mut ThingState,
    )>,
    mut physics: ResMut<Physics>,
) {
    let bodies = walkers.iter().filter_map(|(walker, (legs, mount))| {
        let (shape, ground) = legs.map(|it| (it.shape(), it.ground)).or(mount.map(|it| (it.shape(), it.ground)))?;
        Some((Bounds::ball(walker.at, shape.height + shape.radius), (walker, shape, ground)))
    });
    let bodies = LazyCell::new(|| SpatialIndex::from_iter(bodies));
    for (entity, mut platform, mut carrier, worked_by, collider, mut place, mut state) in &mut platforms {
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
        carrier.0 = Vec3::ZERO;
        if progress == platform.progress || bodies.within(next.grown(now.centre.distance(next.centre))).any(crushes) {
            continue;
        }

        platform.progress = progress;
        carrier.0 = next.centre - now.centre;
        place.at = next.centre;
        physics.shift(*collider, next.centre);
        state.set_if_neq(match progress {
            0.0 => ThingState::AT_START,
            1.0 => ThingState::AT_END,
            _ => ThingState::MOVING,
        });
        if *state != ThingState::MOVING {
            platform.outbound = progress == 0.0;
            platform.pause = Countdown(MACHINES.platform_pause);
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
