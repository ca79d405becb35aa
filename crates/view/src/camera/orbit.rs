//! The third-person camera. It turns only when told to, and gives way to solids by coming closer.

use bevy::prelude::*;
use sim::{Sim, ThingSnapshot, ThingState, herding::Round};

use super::{
    Viewpoint,
    arena::Ringside,
    context::CameraContext,
    share,
    tuning::{Framing, Portrait, TUNING},
};
use crate::Comfort;

#[derive(Resource, Debug, Clone)]
pub struct Orbit {
    /// The way that the camera looks, in degrees.
    pub facing: f32,
    /// Degrees by which it looks down.
    pub pitch: f32,
    pub distance: f32,
    /// Whether the player is aiming over the shoulder.
    pub aiming: bool,
    pub comfort: Comfort,
    context: CameraContext,
    /// Its framing while it is high over a field, where it stays even while the player aims.
    overhead: Option<Framing>,
    eased: Option<Eased>,
    /// From 0 to 1.
    shake: f32,
}

/// What trails behind the player and the player's wishes.
#[derive(Debug, Clone, Copy)]
struct Eased {
    focus: Vec3,
    /// The height that the camera takes the player to be at: that of the ground, through a small jump.
    floor: f32,
    arm: f32,
    /// From 0, with the camera at the player's back, to 1 with room to spare.
    room: f32,
    aiming: f32,
    running: f32,
    riding: f32,
    allowance: Vec2,
    arena: Ringside,
    /// From 1, looking across a field until the player first moves, to 0.
    surveying: f32,
    /// Degrees by which a talk has taken it round from where the player left it.
    swing: f32,
    posing: f32,
    portrait: Portrait,
    clock: f32,
}

impl Default for Orbit {
    fn default() -> Self {
        Self {
            facing: 0.0,
            pitch: TUNING.pitch,
            distance: TUNING.play.distance,
            aiming: false,
            comfort: default(),
            context: default(),
            overhead: None,
            eased: None,
            shake: 0.0,
        }
    }
}

impl Orbit {
    pub fn start_behind(&mut self, facing: f32) {
        *self = Self {
            facing,
            distance: if self.is_overhead() { TUNING.play.distance } else { self.distance },
            ..default()
        };
    }

    /// Turns as little as it must to stand back from a player who arrives with a door or a wall behind.
    pub fn find_room(&mut self, player: &ThingSnapshot, sim: &Sim) {
        const TURNS: [f32; 9] = [0.0, 15.0, -15.0, 30.0, -30.0, 45.0, -45.0, 60.0, -60.0];
        let has_room = |facing: &f32| {
            let mut trial = Self { facing: *facing, distance: TUNING.play.distance, ..default() };
            trial.follow(0.0, player, sim, false);
            trial.eased.is_some_and(|eased| eased.arm > 0.8 * TUNING.play.distance)
        };
        self.facing = TURNS.into_iter().map(|turn| self.facing + turn).find(has_room).unwrap_or(self.facing);
    }

    /// Goes high enough to herd by.
    pub fn rise_over(&mut self, round: Round) {
        let Portrait { pitch, framing, .. } =
            if round.is_stampede { TUNING.overhead.stampede } else { TUNING.overhead.field };
        *self = Self { overhead: Some(framing), pitch, distance: framing.distance, ..self.clone() };
    }

    pub fn heed(&mut self, now: &sim::Snapshot) {
        self.context = CameraContext::of(now);
    }

    pub fn is_overhead(&self) -> bool {
        self.overhead.is_some()
    }

    /// Near, middle and far.
    fn distances(&self) -> [f32; 3] {
        if self.is_overhead() { TUNING.overhead.distances } else { TUNING.distances }
    }

    /// Turns and zooms at once, as far as a player could.
    pub fn cut_to(&mut self, facing: f32, pitch: Option<f32>, distance: Option<f32>) {
        (self.facing, self.pitch, self.distance) =
            (facing, pitch.unwrap_or(self.pitch), distance.unwrap_or(self.distance));
        self.turn(Vec2::ZERO);
        self.zoom(0.0);
        self.eased.iter_mut().for_each(|eased| eased.arm = f32::MAX);
    }

    /// Degrees to the right, and down.
    pub fn turn(&mut self, by: Vec2) {
        self.facing = level::turn_between(0.0, self.facing - by.x);
        let [least, most] = if self.is_overhead() { TUNING.overhead.pitch_limits } else { TUNING.pitch_limits };
        self.pitch = (self.pitch + by.y).clamp(least, most);
    }

    /// Comes closer by a share of the distance, or goes further for a negative one.
    pub fn zoom(&mut self, share: f32) {
        self.distance = (self.distance * (-share).exp()).clamp(self.distances()[0], self.distances()[2]);
    }

    /// Steps through near, middle and far.
    pub fn next_distance(&mut self) {
        self.distance =
            self.distances().into_iter().find(|next| *next > self.distance + 0.01).unwrap_or(self.distances()[0]);
    }

    pub fn jolt(&mut self, strength: f32) {
        self.shake = self.shake.max(strength);
    }

    /// From 0 in play to 1 while the camera takes the cat's portrait.
    pub(crate) fn posing(&self) -> f32 {
        self.eased.map_or(0.0, |eased| eased.posing)
    }

    /// Degrees by which the cat has turned round for its portrait.
    pub(crate) fn turn_to_camera(&self) -> f32 {
        self.eased.map_or(0.0, |eased| eased.portrait.turn * level::noise::smoothstep(0.25, 0.9, eased.posing))
    }

    /// Lets `seconds` pass, and finds the eye's place.
    pub fn follow(&mut self, seconds: f32, player: &ThingSnapshot, sim: &Sim, on_title: bool) -> Viewpoint {
        let mut eased = self.ease(seconds, player, on_title);
        let (play, pitch) = self.in_play(&eased);
        let play = Framing { field_of_view: play.field_of_view + self.comfort.widening, ..play };
        let framing = play.lerp(eased.portrait.framing, eased.posing);
        let pitch = pitch.lerp(eased.portrait.pitch, eased.posing);
        let (framing, pitch) =
            eased.arena.adapt(self.context.to_boss, sim, player.at, self.facing, (framing, pitch), seconds);
        let rotation =
            Quat::from_euler(EulerRot::YXZ, (self.facing + eased.swing + 180.0).to_radians(), -pitch.to_radians(), 0.0);

        // Two sweeps from the player's middle, which is always in the open: out to the pivot, and back to the eye.
        let wanted_pivot = eased.focus
            + eased.arena.lean * (1.0 - eased.aiming)
            + Vec3::Y * framing.lift
            + rotation * Vec3::X * framing.aside;
        let (out, reach) = (wanted_pivot - player.middle).normalize_and_length();
        // Over a field it goes straight to the pivot if that is in the open, or it would dive at every fence that Pip runs under.
        let is_free = self.is_overhead() && !sim.level().indoors && sim.clearance(wanted_pivot, 0.15) == 0.15;
        let pivot = player.middle
            + out * if is_free { reach } else { sim.sweep(player.middle, out, reach, Viewpoint::CLEARANCE + 0.025) };
        let back = rotation * Vec3::Z;
        let room = sim.sweep(pivot, back, framing.distance, Viewpoint::CLEARANCE + 0.01);
        let room = above_water(sim, pivot, back, room);
        eased.arm = room.min(eased.arm.min(framing.distance).lerp(room, share(TUNING.recover_rate, seconds)));
        self.eased = Some(eased);

        self.shake.smooth_nudge(&0.0, 7.0, seconds);
        let motion = f32::from(!self.comfort.reduced_motion);
        let tremor = |hertz: f32| (eased.clock * hertz).sin() * self.shake * 0.02 * motion;
        Viewpoint {
            eye: pivot + back * eased.arm,
            rotation: rotation * Quat::from_euler(EulerRot::YXZ, tremor(71.0), tremor(53.0), 0.0),
            field_of_view: framing.field_of_view
                + eased.running * f32::from(!self.is_overhead()) * TUNING.running_field_of_view * motion,
        }
    }

    /// The framing and the pitch of play.
    fn in_play(&self, eased: &Eased) -> (Framing, f32) {
        if let Some(framing) = self.overhead {
            let (own, survey) = (Framing { distance: self.distance, ..framing }, TUNING.overhead.survey);
            return (own.lerp(survey.framing, eased.surveying), self.pitch.lerp(survey.pitch, eased.surveying));
        }
        let lift = TUNING.close_lift.lerp(TUNING.play.lift, eased.room);
        let [further, higher] = (eased.allowance * (1.0 - eased.aiming)).to_array();
        let own =
            Framing { distance: self.distance + eased.riding * TUNING.riding_distance + further, lift, ..TUNING.play };
        (own.lerp(TUNING.aiming, eased.aiming), (self.pitch + higher).min(TUNING.pitch_limits[1]))
    }

    fn ease(&self, seconds: f32, player: &ThingSnapshot, on_title: bool) -> Eased {
        /// A player this far from the focus was put there, and the camera cuts.
        const CUT: f32 = 6.0;
        let portrait = match player.state {
            _ if on_title => Some(TUNING.title),
            ThingState::NAP | ThingState::STRUCK => Some(TUNING.storm),
            ThingState::DAZED => Some(TUNING.naming),
            ThingState::TALK if !self.context.is_alone => Some(TUNING.talk),
            _ => None,
        };
        let posing = f32::from(portrait.is_some());
        let mut eased = self.eased.filter(|eased| eased.focus.distance(player.at) < CUT).unwrap_or(Eased {
            focus: player.at,
            floor: player.at.y,
            arm: f32::MAX,
            room: 1.0,
            aiming: f32::from(self.aiming),
            running: 0.0,
            riding: 0.0,
            allowance: Vec2::ZERO,
            arena: default(),
            surveying: 1.0,
            swing: 0.0,
            posing,
            portrait: portrait.unwrap_or_default(),
            clock: 0.0,
        });
        let supported =
            player.footing.is_some() || matches!(player.state, ThingState::SWIM | ThingState::CLIMB | ThingState::RIDE);
        eased.floor =
            if supported { player.at.y } else { eased.floor.clamp(player.at.y - TUNING.ignored_jump, player.at.y) };
        // The further the focus has been left above a falling player, the faster it follows.
        let climb_rate = TUNING.climb_rate * (1.0 + (eased.focus.y - player.at.y).max(0.0) * 2.0);
        let height = eased.focus.y.lerp(eased.floor, share(climb_rate, seconds));
        eased.focus = eased.focus.lerp(player.at, share(TUNING.follow_rate, seconds)).with_y(height);
        eased.aiming.smooth_nudge(&f32::from(self.aiming), TUNING.aim_rate, seconds);
        let speed = player.velocity.unwrap_or_default().xz().length();
        eased.running.smooth_nudge(&level::noise::smoothstep(2.0, 4.5, speed), 4.0, seconds);

        let towards = share(TUNING.portrait_rate, seconds);
        let swing = portrait.and_then(|it| it.swing).map_or(0.0, |swing| player.facing + swing - self.facing);
        eased.swing += level::turn_between(eased.swing, swing) * towards;
        eased.riding = eased.riding.lerp(f32::from(player.state == ThingState::RIDE), towards);
        eased.allowance = eased.allowance.lerp(self.context.allowance, towards / 2.0);
        let portrait = portrait.unwrap_or(eased.portrait);
        eased.portrait.turn = portrait.turn;
        eased.posing = eased.posing.lerp(posing, towards);
        eased.portrait.pitch = eased.portrait.pitch.lerp(portrait.pitch, towards);
        eased.portrait.framing = eased.portrait.framing.lerp(portrait.framing, towards);
        eased.room.smooth_nudge(&level::noise::smoothstep(0.6, 2.4, eased.arm), TUNING.recover_rate, seconds);
        if speed > 0.0 || self.aiming || eased.surveying < 1.0 {
            eased.surveying.smooth_nudge(&0.0, TUNING.overhead.survey_rate, seconds);
        }
        eased.clock += seconds;
        eased
    }
}

/// How much of an arm that slopes down from `pivot` stays clear of the water that it would end in.
fn above_water(sim: &Sim, pivot: Vec3, back: Vec3, arm: f32) -> f32 {
    let headroom = sim.water_level(pivot + back * arm, Viewpoint::CLEARANCE).map(|surface| pivot.y - surface);
    match headroom {
        Some(headroom) if back.y < 0.0 && headroom > 0.0 => {
            arm.min((headroom - Viewpoint::CLEARANCE).max(0.0) / -back.y)
        }
        _ => arm,
    }
}
