//! From a pose and the places of the paws to the place of every bone, in the creature's own space.

use glam::{EulerRot, FloatExt, Mat3, Quat, Vec3};
use level::noise::smoothstep;

use super::{
    Body,
    body::{Chain, Role},
    clips::{Channel::*, Pose},
    reflexes::Spring,
};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Bone {
    pub position: Vec3,
    /// From its direction at rest.
    pub rotation: Quat,
}

/// The point under a paw, and how far through the top of a step it is.
pub(super) struct Foothold {
    pub at: Vec3,
    pub raised: f32,
}

/// A leg may lengthen by this factor rather than let its paw slide.
pub(super) const MOST_STRETCH: f32 = 1.25;

/// Degrees: to the left, nose up, and left side up.
fn turn(yaw: f32, pitch: f32, roll: f32) -> Quat {
    Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), -pitch.to_radians(), roll.to_radians())
}

/// A turn of the left side as it is on this one.
fn on_side(left: Quat, side: f32) -> Quat {
    Quat::from_xyzw(left.x, left.y * side, left.z * side, left.w)
}

pub(super) struct Rig<'a> {
    pub body: &'a Body,
    pub rest: &'a [Vec3],
    pub pose: &'a Pose,
    /// One for each bone, of which tails and ears use theirs.
    pub springs: &'a [Spring],
    pub bones: &'a mut [Bone],
}

impl Rig<'_> {
    pub fn solve(mut self, mut footholds: impl Iterator<Item = Foothold>) {
        let body = self.body;
        for chain in &body.chains {
            match chain.role {
                Role::Spine => self.spine(chain),
                Role::Neck => self.neck(chain),
                Role::Tail => self.tail(chain),
                Role::Ear => self.ear(chain),
                Role::Jaw => self.jaw(chain),
                Role::Wing if chain.folds.is_empty() => self.wing(chain),
                Role::Wing => self.fan(chain),
                Role::Foreleg | Role::MiddleLeg | Role::HindLeg => {
                    footholds.next().into_iter().for_each(|hold| self.leg(chain, &hold))
                }
            }
        }
    }

    /// The turn of the whole creature, which head and tail follow although they keep their own pitch.
    fn tumble(&self) -> Quat {
        turn(0.0, self.pose[Flip], self.pose[Spin] + self.pose[Roll])
    }

    /// Where a point of the body at rest is now, if it moves with `bone`.
    fn carried(&self, bone: usize, point: Vec3) -> Vec3 {
        self.bones[bone].position + self.bones[bone].rotation * (point - self.rest[bone])
    }

    /// Hangs a chain from its parent, with each bone turned as `rotation` says.
    fn hang(&mut self, chain: &Chain, rotation: impl Fn(usize) -> Quat) {
        let mut parent = chain.parent;
        for (joint, bone) in chain.bones.clone().enumerate() {
            self.bones[bone] = Bone { position: self.carried(parent, self.rest[bone]), rotation: rotation(joint) };
            parent = bone;
        }
    }

    fn spine(&mut self, chain: &Chain) {
        let (pose, last) = (self.pose, chain.joints.len() - 1);
        let whole = self.tumble() * turn(0.0, pose[Pitch], 0.0);
        // From -0.5 at the hips to 0.5 at the chest, so that arching and bending keep the middle's direction.
        let curved = |along: f32| whole * turn(pose[Bend] * along, -pose[Arch] * along, 0.0);
        let mut position = Vec3::ZERO;
        for (joint, bone) in chain.bones.clone().enumerate() {
            let rotation = curved((joint as f32 + 0.5).min(last as f32) / last as f32 - 0.5);
            self.bones[bone] = Bone { position, rotation };
            position += rotation * (chain.point((joint + 1).min(last)) - chain.point(joint)) * (1.0 + pose[Stretch]);
        }
        let rise = pose[Rise].max(0.0) + pose[Rise].min(0.0) * self.body.crouch.unwrap_or(1.0);
        let middle = chain.point(0).midpoint(chain.end()) + Vec3::new(0.0, rise, pose[Lunge]) * self.body.scale;
        let belly = chain.joints.iter().map(|joint| joint.y - joint.w).fold(f32::MAX, f32::min);
        let middle = middle - Vec3::Y * belly * pose[Lie];
        self.bones[chain.bones.clone()].iter_mut().for_each(|bone| bone.position += middle - position / 2.0);
    }

    fn neck(&mut self, chain: &Chain) {
        let pose = self.pose;
        let head = self.tumble()
            * turn(pose[HeadYaw] + pose[Bend] / 2.0, pose[HeadPitch] + pose[Pitch] * 0.25, pose[HeadRoll]);
        let neck = self.bones[chain.parent].rotation.slerp(head, 0.4) * turn(0.0, pose[HeadRise], 0.0);
        self.hang(chain, |joint| if joint + 1 == chain.joints.len() { head } else { neck });
    }

    fn tail(&mut self, chain: &Chain) {
        let (pose, springs, tumble, last) = (self.pose, self.springs, self.tumble(), chain.joints.len() - 1);
        let lean = self.body.tail_lean * (1.0 - pose[TailStraight]).clamp(0.0, 1.0);
        self.hang(chain, |joint| {
            let segment = chain.point(joint.min(last - 1) + 1) - chain.point(joint.min(last - 1));
            let rest_lift = segment.y.atan2(-segment.z).to_degrees();
            let swing = springs[chain.bones.start + joint].value;
            let lift = pose[TailLift] - rest_lift * pose[TailStraight] + swing.x;
            let curl = pose[TailCurl] * (joint as f32 + 0.5) / last as f32;
            // It leans out from the root, and stands up again towards the tip.
            let lean = lean * (1.5 - joint as f32 / last as f32);
            tumble * turn(-curl, 0.0, -swing.y - lean) * turn(-swing.y * pose[TailStraight], -lift, 0.0)
        });
        // A tail lies on the ground rather than in it, but a climber's hangs.
        let hangs = pose[Unplant].clamp(0.0, 1.0) * smoothstep(45.0, 80.0, pose[Pitch]);
        for (bone, joint) in self.bones[chain.bones.clone()].iter_mut().zip(&chain.joints) {
            bone.position.y = bone.position.y.max(joint.w - hangs);
        }
    }

    fn ear(&mut self, chain: &Chain) {
        let (back, swing) = (self.pose[EarsBack], self.springs[chain.bones.start].value);
        let out = back * 0.4 + self.pose[EarsOut];
        let rotation = turn(chain.side() * back * 0.5, back + swing.x, swing.y - chain.side() * out);
        let head = self.bones[chain.parent].rotation;
        self.hang(chain, |_| head * rotation);
    }

    fn jaw(&mut self, chain: &Chain) {
        let shut = turn(0.0, chain.gape * (1.0 - self.pose[Mouth].clamp(0.0, 1.0)), 0.0);
        let head = self.bones[chain.parent].rotation;
        self.hang(chain, |_| head * shut);
    }

    /// Folded, it lies back along the flank with its upper side out.
    fn wing(&mut self, chain: &Chain) {
        let folded = Quat::from_mat3(&Mat3::from_cols(Vec3::NEG_Z, Vec3::X, Vec3::NEG_Y));
        let left = folded.slerp(turn(0.0, 0.0, self.pose[WingLift]), self.pose[WingSpread].clamp(0.0, 1.0));
        let back = self.bones[chain.parent].rotation;
        self.hang(chain, |_| back * on_side(left, chain.side()));
    }

    /// Each joint goes from its fold to its place in the spread wing, and the feathers between them open evenly.
    fn fan(&mut self, chain: &Chain) {
        let (pose, last) = (self.pose, chain.joints.len() - 1);
        let (root, back) = (self.carried(chain.parent, chain.point(0)), self.bones[chain.parent].rotation);
        let (spread, mirror) = (pose[WingSpread].clamp(0.0, 1.0), Vec3::new(chain.side(), 1.0, 1.0));
        let mut reached = Vec3::ZERO;
        for (joint, (bone, fold)) in chain.bones.clone().zip(&chain.folds).enumerate() {
            let lift = pose[WingLift] + pose[WingCurl] * joint as f32 / last as f32;
            let open = turn(-pose[WingAhead], 0.0, lift) * turn(0.0, pose[WingTwist], 0.0);
            let closed = turn(fold.turn.x, fold.turn.y, fold.turn.z) * turn(fold.rib, 0.0, 0.0);
            self.bones[bone] = Bone {
                position: root + back * (fold.at.lerp(reached, spread) * mirror),
                rotation: back * on_side(closed.slerp(open, spread), chain.side()),
            };
            reached += open * ((chain.point((joint + 1).min(last)) - chain.point(joint)) * mirror);
        }
    }

    fn paw_offset(&self, leg: &Chain) -> Vec3 {
        let pose = self.pose;
        let offset = match (leg.role, leg.side() > 0.0) {
            (Role::Foreleg, true) => Vec3::new(pose[LeftPawOut], pose[LeftPawUp], pose[LeftPawAhead]),
            (Role::Foreleg, false) => Vec3::new(-pose[RightPawOut], pose[RightPawUp], pose[RightPawAhead]),
            (_, true) => {
                Vec3::new(pose[LeftHindOut], pose[HindUp] + pose[LeftHindUp], pose[HindAhead] + pose[LeftHindAhead])
            }
            (_, false) => Vec3::new(0.0, pose[HindUp], pose[HindAhead]),
        };
        (offset + Vec3::X * leg.side() * pose[Splay]) * self.body.scale
    }

    /// The first two bones bend to reach, and any others keep their angle to the line from hip to paw.
    fn leg(&mut self, leg: &Chain, hold: &Foothold) {
        let (ankle_at_rest, offset) = (leg.end(), self.paw_offset(leg));
        let frame = self.bones[leg.parent].rotation;
        let unplanted = self.pose[Unplant].clamp(0.0, 1.0);
        let planted = hold.at + Vec3::Y * ankle_at_rest.y + offset;
        let ankle = planted.lerp(self.carried(leg.parent, ankle_at_rest + offset), unplanted);

        // A shoulder slides along the ribs towards its paw.
        let hip = self.carried(leg.parent, leg.point(0));
        let slide = if leg.sprawls { 0.0 } else { 0.25 };
        let hip = hip + (ankle - hip).project_onto_normalized(frame * Vec3::Z) * slide;
        let reach_at_rest = ankle_at_rest - leg.point(0);
        let ankle = hip + (ankle - hip).clamp_length_max(length_of(leg) * MOST_STRETCH);
        let line = frame
            * Quat::from_rotation_arc(
                reach_at_rest.normalize(),
                frame.inverse() * (ankle - hip).normalize_or(Vec3::NEG_Y),
            );
        // A folded leg lays its foot flat, as when sitting.
        let folded = (1.0 - ankle.distance(hip) / reach_at_rest.length()).clamp(0.0, 0.6);
        let foot = line * turn(0.0, if leg.sprawls { 0.0 } else { folded * 80.0 }, 0.0);
        let wrist = ankle + foot * (leg.point(2) - ankle_at_rest);

        let (upper, lower) = (leg.point(0).distance(leg.point(1)), leg.point(1).distance(leg.point(2)));
        let (along, span) = (wrist - hip).normalize_and_length();
        let span = span.max(0.01);
        let to_knee = ((span * span + upper * upper - lower * lower) / (2.0 * span)).clamp(0.0, span);
        let bends_towards = match leg.role {
            _ if leg.sprawls => (leg.point(1) - leg.point(0)).reject_from(leg.point(2) - leg.point(0)),
            Role::Foreleg => Vec3::NEG_Z,
            _ => Vec3::Z,
        };
        let out = (line * bends_towards).reject_from_normalized(along).normalize_or_zero();
        let knee = hip + along * to_knee + out * (upper * upper - to_knee * to_knee).max(0.0).sqrt();

        let lifted = (offset.y / (0.1 * self.body.scale)).clamp(0.0, 1.0);
        let flat = turn(0.0, -hold.raised * 38.0, 0.0);
        let paw = flat.slerp(line, unplanted.lerp(1.0, lifted * 0.7));
        let place =
            |joint: usize| [hip, knee].get(joint).copied().unwrap_or(ankle + foot * (leg.point(joint) - ankle_at_rest));
        for (joint, bone) in leg.bones.clone().enumerate() {
            let rotation = if bone + 1 == leg.bones.end {
                paw
            } else {
                let at_rest = line * (leg.point(joint + 1) - leg.point(joint)).normalize();
                Quat::from_rotation_arc(at_rest, (place(joint + 1) - place(joint)).normalize_or(at_rest)) * line
            };
            self.bones[bone] = Bone { position: place(joint), rotation: rotation.normalize() };
        }
    }
}

fn length_of(chain: &Chain) -> f32 {
    (1..chain.joints.len()).map(|joint| chain.point(joint).distance(chain.point(joint - 1))).sum()
}
