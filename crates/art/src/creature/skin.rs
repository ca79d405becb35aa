//! Melts a body's limbs and lumps into one distance field, meshes it, and binds the mesh to the bones.

use glam::{Vec2, Vec3, Vec4};
use level::wardrobe::Peg;

use super::{
    Body, Sketch,
    body::{Paint, Role},
};
use crate::{Detail, MeshData, Vertex, field, shapes};

/// A creature's mesh at rest.
///
/// A vertex's colour is not one: x and y are its distances to the pale and the bare patches, z is 1 on a tail, and
/// w is 1 on a whisker. The shader cuts them sharp, and so a coat costs no more than its five colours. On what is
/// worn w is 2, and the rest is a colour after all.
pub struct Skin {
    pub mesh: MeshData,
    pub joints: Vec<[u16; 4]>,
    pub weights: Vec<[f32; 4]>,
}

enum Form {
    Limb { from: Vec4, to: Vec4, flatten: f32 },
    Lump { at: Vec3, radii: Vec3 },
}

struct Piece {
    form: Form,
    bone: usize,
}

impl Piece {
    fn distance(&self, point: Vec3) -> f32 {
        match self.form {
            Form::Limb { from, to, flatten } => {
                field::limb(point.with_z(from.z + (point.z - from.z) / flatten), from, to)
            }
            Form::Lump { at, radii } => field::ellipsoid(point - at, radii),
        }
    }
}

/// Pieces that join without a fillet, which would swell every joint, and the fillet that joins them to the rest.
struct Flesh {
    pieces: Vec<Piece>,
    blend: f32,
    is_tail: bool,
}

impl Flesh {
    fn distance(&self, point: Vec3) -> f32 {
        self.pieces.iter().map(|piece| piece.distance(point)).fold(f32::MAX, f32::min)
    }
}

impl Skin {
    /// `cell` is the mesh's grain in metres, for a body of the cat's size.
    pub fn new(body: &Body, cell: f32) -> Self {
        let flesh = flesh(body);
        let field = |point| flesh.iter().fold(1.0, |all, it| field::smooth_min(all, it.distance(point), it.blend));
        let mut skin =
            Self::bound(body, &flesh, field::surface(field, bounds(body), cell * body.scale.max(0.75)), 0.006);
        skin.mesh.append(whiskers(body));
        skin.joints.resize(skin.mesh.vertices.len(), [body.head_bone() as u16, 0, 0, 0]);
        skin.weights.resize(skin.mesh.vertices.len(), [1.0, 0.0, 0.0, 0.0]);
        body.gear.iter().for_each(|gear| skin.append(Self::worn(body, &gear.prop, gear.on)));
        skin
    }

    pub fn sketched(body: &Body, sketch: Sketch) -> Self {
        Self::bound(body, &flesh(body), sketch.mesh(body), 0.015)
    }

    /// Marks a mesh that lies within `leeway` of the flesh, and ties it to the bones.
    fn bound(body: &Body, flesh: &[Flesh], mesh: MeshData, leeway: f32) -> Self {
        let mesh = mesh.painted(|vertex| {
            let on_tail = flesh.iter().any(|it| it.is_tail && it.distance(vertex.position) < leeway);
            let [pale, bare] = [Paint::Pale, Paint::Skin].map(|paint| distance_to_marks(body, paint, vertex.position));
            Vertex { colour: Vec4::new(pale, bare, f32::from(on_tail), 0.0), ..vertex }
        });
        let (joints, weights) = mesh.vertices.iter().map(|vertex| bind(flesh, vertex.position, body.scale)).unzip();
        Self { mesh, joints, weights }
    }

    pub fn append(&mut self, other: Self) {
        self.mesh.append(other.mesh);
        self.joints.extend(other.joints);
        self.weights.extend(other.weights);
    }

    /// A prop that was built round the body at rest, and follows one of its bones.
    pub fn worn(body: &Body, prop: &str, on: Peg) -> Self {
        let mesh = crate::props::build(&level::props::all()[prop], Detail::Near).opaque;
        let (min, max) = mesh.bounds();
        let bone = |vertex: &Vertex| body.bone_for(on, min.midpoint(max), vertex.position) as u16;
        Self {
            joints: mesh.vertices.iter().map(|vertex| [bone(vertex), 0, 0, 0]).collect(),
            weights: vec![[1.0, 0.0, 0.0, 0.0]; mesh.vertices.len()],
            mesh: mesh.painted(|vertex| Vertex { colour: vertex.colour.with_w(2.0), ..vertex }),
        }
    }
}

fn flesh(body: &Body) -> Vec<Flesh> {
    let chains = body.chains.iter().map(|chain| {
        let flatten = chain.flatten.unwrap_or(1.0);
        let pieces = chain.joints.array_windows().zip(chain.bones.clone());
        let pieces = pieces.map(|(&[from, to], bone)| Piece { form: Form::Limb { from, to, flatten }, bone });
        Flesh { pieces: pieces.collect(), blend: chain.blend, is_tail: chain.role == Role::Tail }
    });
    let lumps = body.lumps.iter().map(|lump| Flesh {
        pieces: vec![Piece { form: Form::Lump { at: lump.at, radii: lump.radii }, bone: lump.bone }],
        blend: lump.blend,
        is_tail: false,
    });
    chains.chain(lumps).collect()
}

fn bounds(body: &Body) -> (Vec3, Vec3) {
    const FILLETS: f32 = 0.02;
    let joints =
        body.chains.iter().flat_map(|chain| &chain.joints).map(|joint| (joint.truncate(), Vec3::splat(joint.w)));
    let balls = joints.chain(body.lumps.iter().map(|lump| (lump.at, lump.radii)));
    let (min, max) =
        balls.fold((Vec3::MAX, Vec3::MIN), |(min, max), (at, radii)| (min.min(at - radii), max.max(at + radii)));
    (min - FILLETS, max + FILLETS)
}

fn distance_to_marks(body: &Body, paint: Paint, point: Vec3) -> f32 {
    let marks = body.marks.iter().filter(|mark| mark.paint == paint);
    marks.map(|mark| field::limb(point.with_x(point.x.abs()), mark.from, mark.to)).fold(1.0, f32::min)
}

/// The four bones whose flesh is nearest, and how much each moves the point.
fn bind(flesh: &[Flesh], point: Vec3, scale: f32) -> ([u16; 4], [f32; 4]) {
    /// Metres further away at which a piece has a third of the pull.
    const FALLOFF: f32 = 0.007;
    let mut pulls: Vec<(usize, f32)> = Vec::new();
    for piece in flesh.iter().flat_map(|flesh| &flesh.pieces) {
        let pull = (-piece.distance(point) / (FALLOFF * scale)).exp();
        match pulls.iter_mut().find(|(bone, _)| *bone == piece.bone) {
            Some((_, strongest)) => *strongest = strongest.max(pull),
            None => pulls.push((piece.bone, pull)),
        }
    }
    pulls.sort_by(|a, b| b.1.total_cmp(&a.1));
    pulls.resize(4, (0, 0.0));
    let total: f32 = pulls.iter().map(|(_, pull)| pull).sum();
    (std::array::from_fn(|index| pulls[index].0 as u16), std::array::from_fn(|index| pulls[index].1 / total))
}

fn whiskers(body: &Body) -> MeshData {
    const THICKNESS: f32 = 0.0024;
    let mut mesh = MeshData::default();
    for side in [Vec3::ONE, Vec3::new(-1.0, 1.0, 1.0)] {
        for tip in &body.whiskers.tips {
            let root = body.whiskers.root + Vec3::Y * (tip.y - body.whiskers.root.y) * 0.2;
            let bow = root.midpoint(*tip) + Vec3::new(0.0, 0.06, 0.08) * root.distance(*tip);
            let joints =
                [(root, 1.0), (bow, 0.85), (*tip, 0.3)].map(|(at, taper)| (at * side).extend(THICKNESS * taper));
            mesh.append(shapes::tube(&joints, 3));
        }
    }
    mesh.painted(|vertex| Vertex { colour: Vec4::new(-1.0, 1.0, 0.0, 1.0), extra: Vec2::ZERO, ..vertex })
}
