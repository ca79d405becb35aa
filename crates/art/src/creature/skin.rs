//! Melts a body's limbs and lumps into one distance field, meshes it, and binds the mesh to the bones.

use glam::{Vec2, Vec3, Vec4};
use level::wardrobe::{Garment, Peg};

use super::{
    Body, Sketch,
    body::{Gear, Paint},
    flesh::{self, Flesh},
    landmarks::Landmark,
    sculpture::Sculpture,
};
use crate::{Detail, MeshData, Vertex, field, shapes, slices};

/// A creature's mesh at rest.
///
/// A vertex's colour is not one: x and y are its distances to the pale and the bare patches, z is 1 on a tail, and
/// w is 1 on a whisker. The shader cuts them sharp, and so a coat costs no more than its five colours. On what is
/// worn w is 2, and the rest is a colour after all. So it is on a body of hides, where w is 2 or more and says
/// which surface it is, and `extra` is the place in its pattern.
pub struct Skin {
    pub mesh: MeshData,
    pub joints: Vec<[u16; 4]>,
    pub weights: Vec<[f32; 4]>,
}

impl Skin {
    /// `cell` is the mesh's grain in metres, for a body of the cat's size.
    pub fn new(body: &Body, cell: f32) -> Self {
        slices::finish(Self::in_slices(body, cell))
    }

    /// The same, as work that is pending after every few milliseconds.
    pub async fn in_slices(body: &Body, cell: f32) -> Self {
        let cell = cell * body.grain.unwrap_or(body.scale.max(0.75));
        let mut skin =
            if body.has_hides() { Sculpture::skin(body, cell).await } else { Self::coated(body, cell).await };
        skin.mesh.append(whiskers(body));
        skin.joints.resize(skin.mesh.vertices.len(), [body.head_bone() as u16, 0, 0, 0]);
        skin.weights.resize(skin.mesh.vertices.len(), [1.0, 0.0, 0.0, 0.0]);
        body.gear.iter().for_each(|gear| skin.append(Self::of_gear(body, gear)));
        skin
    }

    async fn coated(body: &Body, cell: f32) -> Self {
        let flesh = Flesh::of(body);
        let mesh = field::surface(|point| flesh::melted(&flesh, point, 1.0), flesh::bounds(&flesh), cell).await;
        Self::bound(body, &flesh, mesh, 0.006)
    }

    pub fn sketched(body: &Body, sketch: Sketch) -> Self {
        Self::bound(body, &Flesh::of(body), sketch.mesh(body), 0.015)
    }

    /// Marks a mesh that lies within `leeway` of the flesh, and ties it to the bones.
    fn bound(body: &Body, flesh: &[Flesh], mesh: MeshData, leeway: f32) -> Self {
        let mesh = mesh.painted(|vertex| {
            let on_tail = flesh.iter().any(|it| it.is_tail && it.distance(vertex.position) < leeway);
            let [pale, bare] = [Paint::Pale, Paint::Skin].map(|paint| distance_to_marks(body, paint, vertex.position));
            Vertex { colour: Vec4::new(pale, bare, f32::from(on_tail), 0.0), ..vertex }
        });
        let (joints, weights) =
            mesh.vertices.iter().map(|vertex| flesh::bind(flesh, vertex.position, body.scale)).unzip();
        Self { mesh, joints, weights }
    }

    pub fn append(&mut self, other: Self) {
        self.mesh.append(other.mesh);
        self.joints.extend(other.joints);
        self.weights.extend(other.weights);
    }

    /// A garment, which was built round the usual cat, on a cat of any shape.
    pub fn worn(cat: &Body, garment: &Garment) -> Self {
        Self::fixed(cat, prop_mesh(&garment.id).transformed(Landmark::of(garment.on).fit(cat)), garment.on)
    }

    pub(super) fn of_gear(body: &Body, gear: &Gear) -> Self {
        Self::fixed(body, prop_mesh(&gear.prop), gear.on)
    }

    /// A prop by itself, on one bone, for a picture of it in the creatures' ink.
    pub fn of_prop(prop: &level::props::Prop) -> Self {
        let built = crate::props::build(prop, Detail::Near);
        let mut mesh = built.opaque;
        mesh.append(built.foliage);
        if mesh.is_empty() {
            mesh = built.sheer;
        }
        Self::rigid(mesh, |_| 0)
    }

    /// A mesh that lies round the body at rest, and follows one of its bones.
    fn fixed(body: &Body, mesh: MeshData, on: Peg) -> Self {
        let (min, max) = mesh.bounds();
        Self::rigid(mesh, |vertex| body.bone_for(on, min.midpoint(max), vertex.position) as u16)
    }

    fn rigid(mut mesh: MeshData, bone: impl Fn(&Vertex) -> u16) -> Self {
        // The ink is the back of each face, pushed out along its normal, and would cover the top of a petal.
        mesh.backlit().into_iter().for_each(|index| mesh.vertices[index].normal *= -1.0);
        Self {
            joints: mesh.vertices.iter().map(|vertex| [bone(vertex), 0, 0, 0]).collect(),
            weights: vec![[1.0, 0.0, 0.0, 0.0]; mesh.vertices.len()],
            mesh: mesh.painted(|vertex| Vertex { colour: vertex.colour.with_w(2.0), ..vertex }),
        }
    }
}

fn prop_mesh(prop: &str) -> MeshData {
    crate::props::build(&level::props::all()[prop], Detail::Near).opaque
}

fn distance_to_marks(body: &Body, paint: Paint, point: Vec3) -> f32 {
    let marks = body.marks.iter().filter(|mark| mark.paint == paint);
    marks
        .map(|mark| {
            field::limb(point.with_x(mark.side.map_or(point.x.abs(), |side| point.x * side)), mark.from, mark.to)
        })
        .fold(1.0, f32::min)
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
            mesh.append(shapes::tube(&joints, 3, 0.0));
        }
    }
    mesh.painted(|vertex| Vertex { colour: Vec4::new(-1.0, 1.0, 0.0, 1.0), extra: Vec2::ZERO, ..vertex })
}
