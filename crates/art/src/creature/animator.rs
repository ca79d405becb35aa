//! A pose as a function of motion: the state's clip, the gait, the lie of the land and any gestures, added up.

use std::sync::Arc;

use glam::{Affine3A, FloatExt, Vec2, Vec3};
use level::{facing_of, turn_between, turned};

use super::{
    Body, Bone,
    body::Role,
    clips::{Channel::*, Clip, Pose},
    gait::Stepper,
    reflexes::{NowAndThen, Spring, blink},
    rig::{Foothold, Rig},
    weight::Weight,
};

/// The share of the way to a new pose that is covered in a second.
const BLEND_RATE: f32 = 15.0;
/// Metres above and below the body within which ground counts as its own.
const GROUND_REACH: f32 = 0.26;
/// A creature that is this far from where it was has been put there, and did not walk.
const TELEPORT: f32 = 2.5;

/// What the creature is doing now.
#[derive(Debug, Clone, Copy, Default)]
pub struct AnimationInput<'a> {
    pub at: Vec3,
    pub facing: f32,
    /// By its own effort. Any other motion is the ground's.
    pub velocity: Vec3,
    /// That of the saddle, if it rides.
    pub seat_velocity: Vec3,
    /// The clip of its state, and one that is added to it to show how it feels.
    pub clip: &'a str,
    pub feeling: Option<&'a str>,
    /// How fast the clip plays, for one that follows distance rather than time.
    pub pace: Option<f32>,
    pub on_ground: bool,
    /// Whether the ground itself may be moving.
    pub carried: bool,
    /// On a slope its ends are far above and below its middle, and it has no solid of its own for a ray to meet.
    pub is_long: bool,
    pub content: bool,
    pub look_at: Option<Vec3>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Expression {
    /// Each from 0 to 1.
    pub lids: f32,
    pub mouth: f32,
    pub bristle: f32,
    /// Each from -1 to 1: from worried to cross, and from slits to wide.
    pub frown: f32,
    pub pupils: f32,
}

pub struct Animator {
    body: Arc<Body>,
    rest: Vec<Vec3>,
    bones: Vec<Bone>,
    expression: Expression,
    stepper: Stepper,
    /// The state's clip, and how long it has played.
    clip: (String, f32),
    gestures: Vec<(&'static Clip, f32)>,
    /// The part of the pose that eases from one state to the next.
    eased: Pose,
    springs: Vec<Spring>,
    weight: Weight,
    blinks: NowAndThen,
    twitches: NowAndThen,
    clock: f32,
    before: Option<Before>,
}

#[derive(Clone, Copy)]
struct Before {
    at: Vec3,
    facing: f32,
    velocity: Vec3,
    on_ground: bool,
}

impl Animator {
    /// Creatures with different seeds blink and breathe out of step.
    pub fn new(body: Arc<Body>, seed: i32) -> Self {
        let rest = body.rest();
        Self {
            bones: rest.iter().map(|position| Bone { position: *position, ..Bone::default() }).collect(),
            springs: vec![Spring::default(); rest.len()],
            weight: Weight::default(),
            stepper: Stepper::new(&body),
            expression: Expression::default(),
            clip: (String::new(), 0.0),
            gestures: Vec::new(),
            eased: Pose::default(),
            blinks: NowAndThen::new(seed),
            twitches: NowAndThen::new(!seed),
            clock: (seed % 97) as f32 * 0.37,
            before: None,
            body,
            rest,
        }
    }

    pub fn body(&self) -> &Body {
        &self.body
    }

    /// In the creature's own space.
    pub fn bones(&self) -> &[Bone] {
        &self.bones
    }

    /// Where a point of the head at rest is now, in the creature's own space.
    pub fn on_head(&self, point: Vec3) -> Vec3 {
        let head = self.body.head_bone();
        self.bones[head].position + self.bones[head].rotation * (point - self.rest[head])
    }

    /// How the back has moved from rest, which moves a rider with it.
    pub fn back(&self) -> Affine3A {
        let back = self.body.back_bone();
        let Bone { position, rotation } = self.bones[back];
        Affine3A::from_rotation_translation(rotation, position - rotation * self.rest[back])
    }

    pub fn is_on_ground(&self) -> bool {
        self.before.is_some_and(|before| before.on_ground)
    }

    pub fn expression(&self) -> Expression {
        self.expression
    }

    /// Where paws came down in the last update, in the world.
    pub fn footfalls(&self) -> &[Vec3] {
        &self.stepper.footfalls
    }

    /// Plays a clip once, on top of whatever else the body is doing.
    pub fn gesture(&mut self, name: &str) {
        let clip = self.body.clip(name);
        self.gestures.retain(|(playing, _)| !std::ptr::eq(*playing, clip));
        self.gestures.push((clip, 0.0));
    }

    /// `ground` gives the height of the first solid below a point, within a range.
    pub fn update(&mut self, seconds: f32, cue: &AnimationInput, ground: impl Fn(Vec3, f32) -> Option<f32>) {
        self.stepper.footfalls.clear();
        let continued = self.before.filter(|before| before.at.distance(cue.at) < TELEPORT);
        if seconds <= 0.0 && continued.is_some() {
            return;
        }
        let seconds = seconds.max(1e-4);
        let velocity = cue.velocity + cue.seat_velocity;
        let now = Before { at: cue.at, facing: cue.facing, velocity, on_ground: cue.on_ground };
        let before = continued.unwrap_or(Before { on_ground: false, ..now });
        self.before = Some(now);
        self.clock += seconds;

        let rotation = turned(cue.facing);
        let to_world = |point: Vec3| cue.at + rotation * point;
        let reach = GROUND_REACH * if cue.is_long { self.body.scale.max(2.5) } else { 1.0 };
        let plant = |point: Vec3| {
            let found = ground(point.with_y(cue.at.y + reach), 2.0 * reach);
            point.with_y(found.filter(|height| *height < cue.at.y + reach - 0.01).unwrap_or(cue.at.y))
        };
        let mut gait = Pose::default();
        if cue.on_ground && before.on_ground {
            if cue.carried {
                self.stepper.carry(cue.at - before.at - cue.velocity.with_y(0.0) * seconds);
            }
            gait = self.stepper.advance(seconds, cue.velocity.with_y(0.0), to_world, plant);
        } else {
            self.stepper.gather(|home| if cue.on_ground { plant(to_world(home)) } else { to_world(home) });
        }

        let turning = turn_between(before.facing, cue.facing) / seconds;
        let mut target = self.state_pose(seconds * cue.pace.unwrap_or(1.0), cue.clip) + self.attitude(cue, turning);
        if let Some(feeling) = cue.feeling {
            target = target + self.body.clip(feeling).sample(self.clock);
        }
        if cue.on_ground {
            target = target + self.lie_of_the_land(|point| plant(to_world(point)).y - cue.at.y);
        }
        self.eased =
            self.eased.lerp(target, if continued.is_some() { 1.0 - (-BLEND_RATE * seconds).exp() } else { 1.0 });
        let jolt = rotation.inverse() * (velocity - before.velocity);
        // A rider sits loosely, and a body in the air feels nothing.
        let felt = if cue.seat_velocity == Vec3::ZERO { f32::from(cue.on_ground) } else { 1.3 };
        let sag = self.weight.advance(seconds, jolt * felt / self.body.scale.max(1.0));
        let pose = self.eased + gait + sag + self.gesture_pose(seconds, cue.on_ground);

        self.swing(seconds, jolt / seconds, turning, &(gait + sag));
        self.blinks.advance(seconds, [1.8, 5.5]);
        // In steps, so that one which is easing comes to rest, and need not be drawn anew for ever.
        let stepped = |value: f32, least: f32| (value.clamp(least, 1.0) * 64.0).round() / 64.0;
        self.expression = Expression {
            lids: stepped(pose[Lids].max(0.0).lerp(1.0, blink(self.blinks.seconds_since, cue.content)), 0.0),
            mouth: stepped(pose[Mouth], 0.0),
            bristle: stepped(pose[Bristle], 0.0),
            frown: stepped(pose[Frown], -1.0),
            pupils: stepped(pose[Pupils], -1.0),
        };
        let footholds = self
            .stepper
            .paws
            .iter()
            .map(|paw| Foothold { at: rotation.inverse() * (paw.at - cue.at), raised: paw.raised });
        Rig { body: &self.body, rest: &self.rest, pose: &pose, springs: &self.springs, bones: &mut self.bones }
            .solve(footholds);
    }

    fn state_pose(&mut self, seconds: f32, clip: &str) -> Pose {
        if self.clip.0 != clip {
            self.clip = (clip.to_owned(), 0.0);
        }
        self.clip.1 += seconds;
        self.body.clip(clip).sample(self.clip.1)
    }

    fn gesture_pose(&mut self, seconds: f32, on_ground: bool) -> Pose {
        self.gestures.retain_mut(|(clip, time)| {
            // A somersault that meets the ground is hurried round.
            let tumbling = clip.sample(*time)[Flip].abs() + clip.sample(*time)[Spin].abs() > 0.0;
            *time += seconds * if tumbling && on_ground { 4.0 } else { 1.0 };
            *time < clip.seconds()
        });
        self.gestures.iter().fold(Pose::default(), |sum, (clip, time)| sum + clip.sample(*time))
    }

    /// Leans into turns, follows the arc of a jump, and turns the head to what it looks at.
    fn attitude(&self, cue: &AnimationInput, turning: f32) -> Pose {
        let speed = cue.velocity.with_y(0.0).length();
        let mut pose = Pose::default();
        pose[Roll] = (-turning * speed * 0.016).clamp(-22.0, 22.0);
        pose[Bend] = (turning * 0.14).clamp(-55.0, 55.0);
        // The head leads a turn, and stays more level than the trunk.
        (pose[HeadYaw], pose[HeadRoll]) = ((turning * 0.05).clamp(-25.0, 25.0), pose[Roll] * -0.6);
        if !cue.on_ground && cue.pace.is_none() {
            pose[Pitch] = (cue.velocity.y * 5.5).clamp(-28.0, 28.0);
        }
        if let Some(target) = cue.look_at {
            let way = target - (cue.at + Vec3::Y * self.rest[self.body.head_bone()].y);
            let aside = turn_between(cue.facing, facing_of(way));
            // What is right behind is not worth a wrung neck.
            let interest = level::noise::smoothstep(150.0, 115.0, aside.abs());
            pose[HeadYaw] += aside.clamp(-65.0, 65.0) * interest;
            pose[HeadPitch] = way.y.atan2(way.with_y(0.0).length()).to_degrees().clamp(-25.0, 40.0) * interest;
        }
        pose
    }

    /// Tips and lowers the body to the ground under its fore and hind legs.
    fn lie_of_the_land(&self, height: impl Fn(Vec3) -> f32) -> Pose {
        let spine = &self.body.chains[0];
        let (hips, chest) = (spine.point(0), spine.end());
        let (behind, ahead) = (height(hips), height(chest));
        let mut pose = Pose::default();
        pose[Pitch] = (ahead - behind).atan2(chest.z - hips.z).to_degrees().clamp(-40.0, 40.0) * 0.85;
        pose[Rise] = behind.midpoint(ahead) / self.body.scale;
        pose
    }

    /// Each joint of the tail chases the one before it, so that a flick travels to the tip.
    fn swing(&mut self, seconds: f32, acceleration: Vec3, turning: f32, gait: &Pose) {
        let inertia = Vec2::new(-acceleration.z * 0.7 - acceleration.y * 0.5, -acceleration.x * 0.5 + turning * 0.045);
        let inertia = inertia.clamp_length_max(38.0);
        let wag = Vec2::new(gait[Pitch] * 1.5 - gait[Arch] * 0.45, (self.clock * 1.9).sin() * 13.0 + gait[Bend] * 1.8);
        let twitch = self.twitches.advance(seconds, [2.0, 7.0]).then_some(self.twitches.times % 2 == 0);
        for chain in &self.body.chains {
            let springs = &mut self.springs[chain.bones.clone()];
            if chain.role == Role::Ear && twitch == Some(chain.side() > 0.0) {
                springs[0].velocity += Vec2::new(900.0, -500.0 * chain.side());
            }
            for step in Spring::steps(seconds) {
                let mut lead = inertia + wag;
                match chain.role {
                    Role::Tail => springs.iter_mut().for_each(|spring| {
                        spring.follow(lead, 5.0, 0.58, step);
                        lead = spring.value * 1.02;
                    }),
                    Role::Ear => springs[0].follow(inertia * Vec2::new(-0.45, 0.3), 5.5, 0.3, step),
                    _ => {}
                }
            }
        }
    }
}
