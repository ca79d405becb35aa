//! Joins the parts of `content/parts/` into one body.

use std::collections::BTreeMap;

use glam::{Mat3, Vec3, Vec4Swizzles};
use level::{
    Colour,
    content::{self, Reloadable},
    grafts::{Graft, Slot},
};
use serde::Deserialize;

use super::{
    Body,
    body::{Chain, Role},
    shape::{self, Shape},
};

/// Metres above the ground within which a leg keeps its shape, however it is stretched.
const FOOT: f32 = 0.1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Part {
    /// The socket that is its origin. A body has none.
    socket: Option<String>,
    /// Those that it offers to other parts.
    #[serde(default)]
    sockets: BTreeMap<String, Socket>,
    /// The role of the chain that moves those of its shapes that name none.
    on: Role,
    /// For a leg, how far below its socket it has the ground. It is stretched to reach the real one.
    drop: Option<f32>,
    /// Where a rider's feet go, unless a later part says otherwise.
    seat: Option<Vec3>,
    nose: Option<Vec3>,
    iris: Option<Colour>,
    #[serde(default)]
    chains: Vec<Chain>,
    #[serde(default, deserialize_with = "shape::unrolled")]
    shapes: Vec<Shape>,
}

/// In the middle or on the left.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Socket {
    at: Vec3,
    /// Degrees by which it turns what it holds to the left.
    #[serde(default)]
    splay: f32,
    scale: Option<f32>,
}

impl Socket {
    fn turn(self) -> Mat3 {
        Mat3::from_rotation_y(self.splay.to_radians())
    }

    fn scale(self) -> f32 {
        self.scale.unwrap_or(1.0)
    }

    fn place(self, part: &Part, point: Vec3) -> Vec3 {
        let lift = |drop: f32| (drop * self.scale() - self.at.y) * (-point.y / (drop - FOOT)).clamp(0.0, 1.0);
        self.at + self.turn() * point * self.scale() + Vec3::Y * part.drop.map_or(0.0, lift)
    }
}

impl Body {
    pub fn grafted(graft: Graft) -> Self {
        static BARE: Reloadable<Body> = Reloadable::new(|| content::parse("parts.toml"));
        static PARTS: Reloadable<BTreeMap<String, Part>> = Reloadable::new(|| content::parse_folder("parts"));

        let mut body = BARE.clone();
        let mut sockets = BTreeMap::<&str, Socket>::new();
        for chosen in graft.parts() {
            let part = &PARTS[&chosen.id];
            let socket = part.socket.as_deref().map(|name| sockets[name]).unwrap_or_default();
            let place = |point| socket.place(part, point);
            sockets
                .extend(part.sockets.iter().map(|(name, own)| (name.as_str(), Socket { at: place(own.at), ..*own })));

            // Eyes are painted on the head as well as on their own flesh.
            let number = if chosen.slot == Slot::Eyes { Slot::Head } else { chosen.slot } as usize;
            body.chains.extend(part.chains.iter().map(|chain| Chain {
                joints: chain.joints.iter().map(|joint| place(joint.xyz()).extend(joint.w * socket.scale())).collect(),
                part: number,
                ..chain.clone()
            }));
            body.shapes.extend(part.shapes.iter().map(|shape| Shape {
                on: shape.on.or(Some(part.on)),
                part: number,
                ..shape.moved(place, socket.turn(), socket.scale())
            }));
            body.seat = part.seat.map(place).or(body.seat);
            body.face.nose = part.nose.map_or(body.face.nose, place);
            if let Some(iris) = part.iris {
                (body.coat.eyes, body.face.eye, body.face.eye_splay) = (iris, socket.at, socket.splay);
                body.face.eye_radii *= socket.scale();
            }
        }
        body.open_jaw();
        body.chains.sort_by_key(|chain| (chain.role != Role::Spine, chain.role != Role::Neck));
        body.completed()
    }

    /// A jaw is written shut and meshed open, so that the lips do not grow together.
    fn open_jaw(&mut self) {
        let Some(jaw) = self.chains.iter_mut().find(|chain| chain.role == Role::Jaw) else { return };
        let (hinge, turn) = (jaw.point(0), Mat3::from_rotation_x(jaw.gape.to_radians()));
        let open = |point: Vec3| hinge + turn * (point - hinge);
        jaw.joints.iter_mut().for_each(|joint| *joint = open(joint.xyz()).extend(joint.w));
        for shape in self.shapes.iter_mut().filter(|shape| shape.on == Some(Role::Jaw)) {
            *shape = shape.moved(open, turn, 1.0);
        }
    }
}
