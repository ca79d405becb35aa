//! The third-person camera. It says where the player would like to look from, and a [`Detour`] gets as near as it can.

use bevy::prelude::*;
use sim::{Sim, ThingSnapshot, ThingState, herding::Round};

use super::{
    Talk, Viewpoint,
    context::CameraContext,
    detour::{Arm, Detour},
    share,
    tuning::{Framing, Portrait, TUNING},
};
use crate::Comfort;

/// A player this many metres from the focus was put there, and the camera cuts.
const CUT: f32 = 6.0;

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
    pub(super) is_at_bedside: bool,
    context: CameraContext,
    /// The talk that a picture was last found for, and that picture.
    framed: Option<(Talk, Viewpoint)>,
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
    detour: Detour,
    aiming: f32,
    running: f32,
    riding: f32,
    allowance: Vec2,
    /// From the player to the point that it looks at, in the last fight.
    lean: Vec3,
    /// From 1, looking across a field until the player first moves, to 0.
    surveying: f32,
    /// From 0 to 1, as it goes over to the picture of a talk.
    talking: f32,
    two_shot: Viewpoint,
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
            is_at_bedside: false,
            context: default(),
            framed: None,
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
            trial.eased.is_some_and(|eased| eased.detour.is_straight())
        };
        self.facing = TURNS.into_iter().map(|turn| self.facing + turn).find(has_room).unwrap_or(self.facing);
    }

    /// Goes high enough to herd by.
    pub fn rise_over(&mut self, round: Round) {
        let Portrait { pitch, framing, .. } =
            if round.is_stampede { TUNING.overhead.stampede } else { TUNING.overhead.field };
        *self = Self { overhead: Some(framing), pitch, distance: framing.distance, ..self.clone() };
    }

    /// As a scene hands play back, it turns to where there is something to do.
    pub fn heed(&mut self, now: &sim::Snapshot, level: &level::Level) {
        /// Metres within which a place is all round the player.
        const UNDERFOOT: f32 = 1.0;
        let stage = now.part::<sim::talk::Goal>().and_then(|goal| goal.at).filter(|_| self.talk().is_some());
        if let Some(way) = stage.map(|at| at - now.player().at).filter(|way| way.xz().length() > UNDERFOOT) {
            self.facing = level::facing_of(way);
        }
        self.context = CameraContext::of(now, level);
    }

    pub fn talk(&self) -> Option<&Talk> {
        self.context.talk.as_ref()
    }

    /// The ball that nothing slight may hide.
    pub(crate) fn subject(&self, player: &ThingSnapshot) -> Vec4 {
        let ends = self.talk().map_or([player.middle; 2], |talk| talk.heads.map(|head| head.at));
        ends[0].midpoint(ends[1]).extend(ends[0].distance(ends[1]) / 2.0 + TUNING.detour.fade_radius)
    }

    /// The way that the player has asked to look, whatever the camera has had to do.
    pub(super) fn sight(&self) -> Quat {
        looking(self.facing, self.eased.map_or(self.pitch, |eased| self.in_play(&eased).1))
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
        self.eased.iter_mut().for_each(|eased| eased.detour = default());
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
        let is_a_cut = self.eased.is_none_or(|eased| eased.focus.distance(player.at) >= CUT);
        let mut eased = self.ease(seconds, player, on_title);
        let (play, pitch) = self.in_play(&eased);
        let play = Framing { field_of_view: play.field_of_view + self.comfort.widening, ..play };
        let framing = play.lerp(eased.portrait.framing, eased.posing);
        let rotation = looking(self.facing, pitch.lerp(eased.portrait.pitch, eased.posing));
        let pivot = eased.focus
            + eased.lean * (1.0 - eased.aiming)
            + Vec3::Y * framing.lift
            + rotation * Vec3::X * framing.aside;
        let motion = f32::from(!self.comfort.reduced_motion);
        let field_of_view = framing.field_of_view
            + eased.running * f32::from(!self.is_overhead()) * TUNING.running_field_of_view * motion;
        let wanted = Viewpoint { eye: pivot + rotation * Vec3::Z * framing.distance, rotation, field_of_view };
        let elsewhere = self.talk().filter(|talk| talk.is_of_others).map(|talk| talk.heads[0].at);
        let wanted = self.with_talk(wanted, &mut eased, elsewhere.unwrap_or(player.middle), sim, seconds);
        if elsewhere.is_some() {
            self.eased = Some(eased);
            return eased.two_shot;
        }

        // Over a field it keeps to the pivot if that is in the open, or it would dive at every hedge that Pip runs under.
        let is_free =
            self.is_overhead() && !sim.level().indoors && eased.talking < 0.01 && sim.clearance(pivot, 0.15) == 0.15;
        let ample = if self.context.to_boss.is_some() { TUNING.arena.ample } else { TUNING.detour.ample };
        // From above the cat, a player who aims could not see the crosshair.
        let ample = ample.lerp(TUNING.detour.least, eased.aiming);
        let [ample, least] = [ample, TUNING.detour.least].map(|metres| metres * (1.0 - eased.talking));
        let arm = Arm { sim, from: if is_free { pivot } else { player.middle }, to: wanted.eye, ample, least };
        let (eye, swing) = eased.detour.take(arm, if is_a_cut { f32::MAX } else { seconds });
        // The stick goes by the facing, so a swing is for good, as if the player had turned.
        self.facing += swing;
        self.eased = Some(eased);
        let view = Viewpoint { eye, rotation: level::turned(swing) * wanted.rotation, ..wanted }.holding(player.middle);

        self.shake.smooth_nudge(&0.0, 7.0, seconds);
        let tremor = |hertz: f32| (eased.clock * hertz).sin() * self.shake * 0.02 * motion;
        Viewpoint { rotation: view.rotation * Quat::from_euler(EulerRot::YXZ, tremor(71.0), tremor(53.0), 0.0), ..view }
    }

    /// Goes over from the picture of play to that of a talk, and back.
    fn with_talk(&mut self, play: Viewpoint, eased: &mut Eased, cat: Vec3, sim: &Sim, seconds: f32) -> Viewpoint {
        /// Metres that a head may move before the picture is found again.
        const SLACK: f32 = 0.04;
        let towards = share(TUNING.portrait_rate * 1.6, seconds);
        if let Some(talk) = &self.context.talk {
            let is_as_it_was =
                |(was, _): &(Talk, _)| was.heads.iter().zip(talk.heads).all(|(was, is)| was.at.distance(is.at) < SLACK);
            let (_, shot) = *self.framed.insert(
                self.framed
                    .clone()
                    .filter(is_as_it_was)
                    .unwrap_or_else(|| (talk.clone(), talk.frame(sim, cat, self.facing))),
            );
            let is_a_cut = eased.talking < 0.01 || eased.two_shot.eye.distance(shot.eye) > CUT;
            eased.two_shot = eased.two_shot.lerp(shot, if is_a_cut { 1.0 } else { towards * 2.0 }.min(1.0), cat);
        }
        eased.talking = eased.talking.lerp(f32::from(self.context.talk.is_some()), towards);
        if eased.talking < 0.001 { play } else { play.lerp(eased.two_shot, eased.talking, cat) }
    }

    /// The framing and the pitch of play.
    fn in_play(&self, eased: &Eased) -> (Framing, f32) {
        if let Some(framing) = self.overhead {
            let (own, survey) = (Framing { distance: self.distance, ..framing }, TUNING.overhead.survey);
            return (own.lerp(survey.framing, eased.surveying), self.pitch.lerp(survey.pitch, eased.surveying));
        }
        let [further, higher] = (eased.allowance * (1.0 - eased.aiming)).to_array();
        let own = Framing { distance: self.distance + eased.riding * TUNING.riding_distance + further, ..TUNING.play };
        (
            own.lerp(TUNING.aiming, eased.aiming),
            (self.pitch + higher + TUNING.aiming_pitch * eased.aiming).min(TUNING.pitch_limits[1]),
        )
    }

    fn ease(&self, seconds: f32, player: &ThingSnapshot, on_title: bool) -> Eased {
        let portrait = match player.state {
            _ if on_title => Some(TUNING.title),
            ThingState::NAP | ThingState::STRUCK => Some(TUNING.storm),
            ThingState::DAZED => Some(TUNING.naming),
            _ if self.is_at_bedside => Some(TUNING.bedside),
            _ => None,
        };
        let posing = f32::from(portrait.is_some());
        let mut eased = self.eased.filter(|eased| eased.focus.distance(player.at) < CUT).unwrap_or(Eased {
            focus: player.at,
            floor: player.at.y,
            detour: default(),
            aiming: f32::from(self.aiming),
            running: 0.0,
            riding: 0.0,
            allowance: Vec2::ZERO,
            lean: Vec3::ZERO,
            surveying: 1.0,
            talking: 0.0,
            two_shot: default(),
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
        let lean =
            (self.context.to_boss.unwrap_or_default() * TUNING.arena.lean).clamp_length_max(TUNING.arena.most_lean);
        eased.lean = eased.lean.lerp(lean, towards);
        eased.riding = eased.riding.lerp(f32::from(player.state == ThingState::RIDE), towards);
        eased.allowance = eased.allowance.lerp(self.context.allowance, towards / 2.0);
        let portrait = portrait.unwrap_or(eased.portrait);
        eased.portrait.turn = portrait.turn;
        eased.posing = eased.posing.lerp(posing, towards);
        eased.portrait.pitch = eased.portrait.pitch.lerp(portrait.pitch, towards);
        eased.portrait.framing = eased.portrait.framing.lerp(portrait.framing, towards);
        if speed > 0.0 || self.aiming || eased.surveying < 1.0 {
            eased.surveying.smooth_nudge(&0.0, TUNING.overhead.survey_rate, seconds);
        }
        eased.clock += seconds;
        eased
    }
}

fn looking(facing: f32, pitch: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, (facing + 180.0).to_radians(), -pitch.to_radians(), 0.0)
}
