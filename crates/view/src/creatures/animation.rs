//! Tells each creature's animator what the simulation has it doing.

use art::creature::AnimationInput;
use bevy::{ecs::system::SystemParam, math::Affine3A, prelude::*};
use game::{
    Game, OnTitle,
    names::{ClipId, clips},
};
use sim::{Leaping, PLAYER, ThingSnapshot, ThingState, animals::AnimalStatus, boss::NinjaStatus, hunting::PreyStatus};

use super::{Creature, feelings::feeling, state_clips::clip};
use crate::{
    Crosshair, Orbit, PhotoMode, Staging, Viewpoint,
    rooms::{Rooms, visible_if},
    staging::Direction,
};

/// Nearer than this a creature would fill the screen, and is not drawn. The player is so only in a dive at a roach.
const TOO_CLOSE: f32 = 0.4;
/// The camera is then down among the cat's companions.
const TOO_CLOSE_AT_BEDTIME: f32 = 1.1;
const FURTHEST: f32 = 45.0;
/// The seconds for which a beaten creature lies there, and then shrinks away.
const LIES_FOR: f32 = 2.2;
const SHRINKS_FOR: f32 = 0.2;
/// The metres that a cat and a graft climb in one cycle of their clips.
const CLIMBING_STRIDES: [f32; 2] = [0.42, 0.75];
/// A friend looks at a player who is this near.
const NOTICES: f32 = 4.5;

/// The degrees short of facing the camera at which a resting cat stops turning. Its neck does the rest.
const OVER_THE_SHOULDER: f32 = 98.0;

/// Metres a second, above which a rider leans into the wind.
const A_GOOD_PACE: f32 = 1.0;

/// The saddle that the player is in.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    at: Vec3,
    velocity: Vec3,
}

impl Seat {
    fn moved_to(at: Vec3, before: Option<Self>, seconds: f32) -> Self {
        let velocity = |before: Self| if seconds > 0.0 { (at - before.at) / seconds } else { before.velocity };
        Self { at, velocity: before.map(velocity).unwrap_or_default() }
    }
}

/// From 0 to 1, as a creature that came into being in view swells to its size.
#[derive(Component)]
pub(super) struct GrowIn(f32);

impl GrowIn {
    /// One that is close was there all along, as when a level begins.
    pub fn after(metres: f32) -> Self {
        Self(f32::from(metres < 12.0))
    }
}

/// Whatever a creature may be looking at.
#[derive(SystemParam)]
pub(super) struct GazeTargets<'w> {
    orbit: Res<'w, Orbit>,
    viewpoint: Res<'w, Viewpoint>,
    crosshair: Res<'w, Crosshair>,
    on_title: Res<'w, OnTitle>,
    photo: Res<'w, PhotoMode>,
    staging: Res<'w, Staging>,
}

impl GazeTargets<'_> {
    fn gaze(&self, thing: &ThingSnapshot, player: &ThingSnapshot) -> Option<Vec3> {
        let is_friend = thing.is_friendly && !thing.id.is_player();
        match thing.state {
            ThingState::NAP
            | ThingState::DOZE
            | ThingState::STRUCK
            | ThingState::DEAD
            | ThingState::ROLL
            | ThingState::BACKFLIP
            | ThingState::DOUBLE_JUMP
            | ThingState::CLIMB
            | ThingState::STUNNED
            | ThingState::SCRATCH
            | ThingState::KNEAD => None,
            ThingState::POSE => Some(self.viewpoint.eye),
            _ if thing.has::<PreyStatus>() => None,
            _ if thing.has::<NinjaStatus>() => {
                (thing.state == ThingState::CHASE && thing.target.as_ref() == Some(&player.id)).then_some(player.middle)
            }
            ThingState::STALK | ThingState::WIND_UP | ThingState::DROWSE => Some(player.eyes),
            ThingState::CHASE if is_friend => None,
            ThingState::SIT | ThingState::FOLLOW
                if is_friend
                    && thing.pastime.is_none_or(|it| it == "sit")
                    && thing.at.distance(player.at) < NOTICES =>
            {
                Some(player.eyes)
            }
            ThingState::WARY | ThingState::CHASE | ThingState::BITE | ThingState::THROW => Some(player.middle),
            ThingState::IDLE | ThingState::TALK
                if is_friend && player.riding().is_none() && thing.at.distance(player.at) < NOTICES =>
            {
                Some(player.eyes)
            }
            ThingState::TALK => None,
            _ if !thing.id.is_player() => None,
            _ if thing.flashlight().is_some() => thing.flashlight().map(|way| thing.eyes + way * 9.0),
            ThingState::SIT if thing.pastime.is_some_and(|name| name != PLAYER.idle.first) => None,
            ThingState::SIT if thing.pastime.is_some() => Some(self.viewpoint.eye),
            // Only a cat with nothing else to do looks at the lens.
            _ if self.orbit.posing() > 0.5 => Some(self.viewpoint.eye),
            _ if self.photo.0.is_some() => (thing.state == ThingState::IDLE).then_some(self.viewpoint.eye),
            ThingState::IDLE | ThingState::WALK | ThingState::CROUCH | ThingState::RIDE => Some(self.crosshair.point),
            _ => (self.orbit.aiming || self.crosshair.on_target).then_some(self.crosshair.point),
        }
    }

    /// The degrees by which a resting cat turns, to glance back at the player. A photo leaves it as it is.
    fn turn_to_glance(&self, player: &ThingSnapshot, turned: f32) -> f32 {
        let to_camera = level::turn_between(player.facing, level::facing_of(self.viewpoint.eye - player.at));
        match player.pastime.filter(|_| !self.on_title.0 && self.staging.act.is_none()) {
            Some(_) if self.photo.0.is_some() => turned,
            Some(_) => (to_camera.abs() - OVER_THE_SHOULDER).max(0.0).copysign(if turned.abs() > 20.0 {
                turned
            } else {
                to_camera
            }),
            None => 0.0,
        }
    }

    fn cue(&self, thing: &ThingSnapshot, player: &ThingSnapshot, turned: f32) -> AnimationInput<'static> {
        if let Some(Direction { clip, at, facing, velocity }) = self.staging.direct(thing, &self.orbit) {
            return AnimationInput {
                clip: clip.name(),
                at,
                facing,
                velocity,
                on_ground: true,
                content: true,
                ..default()
            };
        }
        let (is_player, velocity) = (thing.id.is_player(), thing.velocity.unwrap_or_default());
        let riding = thing.state == ThingState::RIDE;
        AnimationInput {
            at: thing.at,
            facing: thing.facing + if is_player { self.orbit.turn_to_camera() + turned } else { 0.0 },
            velocity: if riding { Vec3::ZERO } else { velocity },
            clip: if is_player && self.on_title.0 { clips::SIT } else { clip(thing, velocity.length()) }.name(),
            pace: (thing.state == ThingState::CLIMB).then(|| {
                velocity.length().copysign(velocity.y + 0.1) / CLIMBING_STRIDES[usize::from(thing.graft().is_some())]
            }),
            on_ground: match thing.state {
                ThingState::SWIM
                | ThingState::FLY
                | ThingState::JUMP
                | ThingState::FALL
                | ThingState::DODGE
                | ThingState::CLIMB
                | ThingState::RIDE
                | ThingState::POUNCE
                | ThingState::SWOOP => false,
                ThingState::BALANCE => true,
                _ if thing.has::<Leaping>() || thing.part::<AnimalStatus>().is_some_and(is_off_the_ground) => false,
                _ if thing.part::<PreyStatus>().is_some_and(|prey| prey.is_fish || velocity.y.abs() > 0.5) => false,
                _ => !is_player || thing.footing.is_some(),
            },
            carried: thing.carried,
            is_long: thing.graft().is_some(),
            seat_velocity: Vec3::ZERO,
            feeling: feeling(thing, is_player && self.orbit.aiming).filter(|_| !self.on_title.0).map(ClipId::name),
            content: matches!(thing.state, ThingState::SIT | ThingState::KNEAD | ThingState::PENNED) || self.on_title.0,
            look_at: self.gaze(thing, player),
        }
    }
}

fn is_off_the_ground(animal: &AnimalStatus) -> bool {
    animal.is_afloat || level::animals::all()[animal.species].hovers > 0.0
}

/// A round body can stand with its middle past an edge. This is the way from there to where its paws would find a hold.
fn to_foothold(game: &Game, player: &ThingSnapshot) -> Vec3 {
    let has_floor = |by: &Vec3| game.sim().ray(player.at + by + Vec3::Y * 0.15, Vec3::NEG_Y, 0.4).is_some();
    if player.footing.is_none() || has_floor(&Vec3::ZERO) {
        return Vec3::ZERO;
    }
    let holds = (0..8).map(|way| level::heading(way as f32 * 45.0) * 0.24).filter(has_floor);
    holds.sum::<Vec3>().normalize_or_zero() * 0.2
}

/// Places each creature, hides those out of view, and advances the animators of the rest.
pub(super) fn animate(
    time: Res<Time>,
    game: Res<Game>,
    rooms: Res<Rooms>,
    sights: GazeTargets,
    mut creatures: Query<(&mut Creature, &mut Transform, &mut Visibility, Option<&mut GrowIn>)>,
    (mut turned, mut foothold, mut seat): (Local<f32>, Local<Vec3>, Local<Option<Seat>>),
) {
    let (seconds, player) = (time.delta_secs(), game.player());
    let glance = sights.turn_to_glance(&player, *turned);
    turned.smooth_nudge(&glance, if glance == 0.0 { 16.0 } else { 2.6 }, seconds);
    foothold.smooth_nudge(&to_foothold(&game, &player), 14.0, seconds);
    let mut saddle = None;
    for (mut creature, mut transform, mut visibility, grow_in) in &mut creatures {
        let Some(thing) = game.shown(creature.id.as_str()) else { continue };
        let stays = thing.id.is_player() || creature.is_cat() || thing.has::<NinjaStatus>();
        let beaten = thing.state == ThingState::DEAD && !stays;
        creature.seconds_beaten = if beaten { creature.seconds_beaten + seconds } else { 0.0 };
        let size = creature.size * (1.0 - (creature.seconds_beaten - LIES_FOR) / SHRINKS_FOR).clamp(0.0, 1.0);
        let size = grow_in.map_or(size, |mut grow_in| {
            grow_in.0 = (grow_in.0 + seconds * 2.0).min(1.0);
            size * grow_in.0
        });
        let distance = sights.viewpoint.eye.distance(thing.middle);
        let in_view = size > 0.0 && thing.state != ThingState::AWAY && distance < FURTHEST && rooms.shows(thing.middle);
        let is_an_onlooker = sights.staging.is_about_sleep() && !thing.id.is_player();
        let too_close = if is_an_onlooker { TOO_CLOSE_AT_BEDTIME } else { TOO_CLOSE };
        visibility.set_if_neq(visible_if(in_view && (distance > too_close || sights.photo.0.is_some())));
        if !in_view {
            continue;
        }

        let mut cue = sights.cue(&thing, &player, *turned);
        cue.at += (*foothold + sights.staging.to_bed) * f32::from(thing.id.is_player());
        if let Some(seat) = seat.filter(|_| thing.id.is_player()) {
            cue.seat_velocity = seat.velocity;
            cue.feeling = (seat.velocity.xz().length() > A_GOOD_PACE).then_some(clips::THRILLED.name()).or(cue.feeling);
        }
        // A line is no solid, and an animal's rays would meet its own back.
        let is_level = thing.state == ThingState::BALANCE || thing.has::<AnimalStatus>();
        creature.animator.update(seconds, &cue, |from, range| {
            if is_level { Some(thing.at.y) } else { Some(game.sim().ray(from, Vec3::NEG_Y, range)?.point.y) }
        });
        *transform = Transform { translation: cue.at, rotation: level::turned(cue.facing), scale: Vec3::splat(size) };
        if player.riding() == Some(&thing.id) {
            let seat = if thing.graft().is_some() {
                creature.animator.body().seat()
            } else {
                Vec3::Y * (player.at.y - thing.at.y)
            };
            let seat = Affine3A::from_translation(seat);
            saddle = Some(transform.compute_affine() * creature.animator.back() * seat);
        }
        creature.is_tailless = thing.part::<PreyStatus>().is_some_and(|prey| prey.is_tailless);
        creature.flash = (creature.flash - seconds * 7.0).max(0.0);
        creature.eye_glow =
            (creature.eye_glow - seconds * 4.0).max(if thing.flashlight().is_some() { 0.8 } else { 0.0 });
    }
    *seat = saddle.map(|saddle| Seat::moved_to(saddle.translation.into(), *seat, seconds));
    // The rider sways with the mount's back.
    if let (Some(saddle), Some((_, mut rider, ..))) = (saddle, creatures.iter_mut().find(|(it, ..)| it.id.is_player()))
    {
        *rider = Transform::from_matrix(saddle.into());
    }
}
