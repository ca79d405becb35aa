//! One square of what covers the ground near the camera: tufts of grass, small flowers, fallen leaves and pebbles.
//!
//! It all has the ground's normal, so that a field reads as one soft surface. `extra` holds the sway, and the metres by
//! which a vertex must sink to be out of sight.

use glam::{FloatExt, IVec2, IVec3, Vec2, Vec3, Vec3Swizzles, Vec4};
use level::{
    Masonry, Material, Volume, heading,
    noise::{self, smoothstep},
    terrain::grid,
};

use super::{Crown, Meadow};
use crate::{MeshData, Vertex, climate::CLIMATE, masonry, regions::Soil};

/// The side of a square, in metres.
pub const PATCH: f32 = 4.0;
/// The most points of the terrain's grid that a side of it depends on, rounding included.
const POINTS_ALONG: i32 = PATCH as i32 + 3;
const BLADES_A_TUFT: i32 = 5;
/// What the ground's colour is multiplied by at a blade's root, and at its tip if it is lush, usual or dry.
const ROOT: Vec3 = Vec3::new(0.66, 0.74, 0.8);
const TIPS: [Vec3; 3] = [Vec3::new(0.85, 1.08, 1.25), Vec3::new(1.42, 1.26, 1.15), Vec3::new(2.0, 1.42, 1.5)];

/// How much the season has of each, from 0 to 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Litter {
    pub flowers: f32,
    pub petals: f32,
    pub leaves: f32,
    /// Where it lies deep, only the tallest tufts are worth drawing.
    pub snow: f32,
}

/// That of a level without seasons.
impl Default for Litter {
    fn default() -> Self {
        Self { flowers: 0.8, petals: 0.0, leaves: 0.3, snow: 0.0 }
    }
}

/// A point of the ground on which something may stand.
struct Spot {
    /// With the ground's colour.
    root: Vertex,
    /// How tall grass grows there, where 1 is usual.
    growth: f32,
    /// Metres to the edge of a path, negative on it.
    to_path: f32,
}

/// A square while it is sown, with those parts of the meadow that reach into it.
struct Patch<'a> {
    meadow: &'a Meadow,
    square: IVec2,
    soil: Soil,
    lawns: Vec<&'a Volume>,
    bare: Vec<(Vec2, f32)>,
    crowns: Vec<&'a Crown>,
    /// The first grid point of the terrain under it, and the cover at each from there, row by row.
    covers: (IVec2, Vec<Vec4>),
    /// Sparse grass has broader blades and larger litter, so that it covers as much.
    coarseness: f32,
    mesh: MeshData,
}

impl Meadow {
    pub fn grass(&self, square: IVec2, blades_a_square_metre: f32, litter: Litter) -> MeshData {
        let mut patch = Patch::new(self, square, (150.0 / blades_a_square_metre).powf(0.35));
        let blades = blades_a_square_metre * PATCH * PATCH;
        patch.strew(0, blades / BLADES_A_TUFT as f32, |patch, spot, roll| patch.tuft(spot, roll, litter.snow));
        patch.fringe(blades * 0.3, litter.snow);
        patch.strew(2, blades * 0.1 * litter.flowers, Patch::flower);
        patch.strew(3, blades * 0.22 * litter.leaves, |patch, spot, roll| patch.leaf(spot, roll, litter.leaves));
        patch.strew(4, blades * 0.3 * litter.petals, Patch::petal);
        patch.strew(5, (70.0 + blades * 0.012) * (1.0 - litter.snow), Patch::pebble);
        patch.mesh
    }
}

/// Gives the same number from 0 to 1 for the same trait of one thing.
type Roll<'a> = &'a dyn Fn(i32) -> f32;

impl<'a> Patch<'a> {
    fn new(meadow: &'a Meadow, square: IVec2, coarseness: f32) -> Self {
        let middle = (square.as_vec2() + 0.5) * PATCH;
        let reaches_in = |at: Vec2, radius: f32| at.distance(middle) < PATCH + radius;
        let is_near = |lawn: &&Volume| lawn.distance_to(Vec3::new(middle.x, lawn.top(), middle.y)) < PATCH;
        let covers = meadow.level.terrain.as_ref().map(|terrain| {
            let first = (middle - PATCH / 2.0 - terrain.origin).floor().as_ivec2().min(terrain.cells - 1);
            let points = grid(first, first + POINTS_ALONG - 1);
            (first, points.map(|point| meadow.cover(terrain, terrain.origin + point.as_vec2())).collect())
        });
        let bare = meadow.bare.near(middle, PATCH + meadow.widest_bare).filter(|it| reaches_in(it.0, it.1));
        let crowns = meadow.crowns.near(middle, PATCH + Crown::WIDEST).filter(|it| reaches_in(it.at, it.radius));
        Self {
            meadow,
            square,
            soil: meadow.soil_at(middle),
            lawns: meadow.lawns.iter().filter(is_near).collect(),
            bare: bare.copied().collect(),
            crowns: crowns.collect(),
            covers: covers.unwrap_or_default(),
            coarseness,
            mesh: MeshData::default(),
        }
    }

    /// Random places in the square, each with its rolls. Each `layer` has its own.
    fn places(&self, layer: i32, count: f32) -> impl Iterator<Item = (Vec2, impl Fn(i32) -> f32 + use<>)> + use<> {
        let square = self.square;
        (0..count as i32).map(move |index| {
            let roll = move |which: i32| noise::hash(IVec3::new(square.x, square.y, (index * 8 + layer) * 32 + which));
            ((square.as_vec2() + Vec2::new(roll(30), roll(31))) * PATCH, roll)
        })
    }

    fn strew(&mut self, layer: i32, count: f32, add: impl Fn(&mut Self, &Spot, Roll)) {
        for (at, roll) in self.places(layer, count) {
            self.spot(at).inspect(|spot| add(self, spot, &roll));
        }
    }

    /// `None` under a prop, a floor or water, and on a cliff.
    fn spot(&self, at: Vec2) -> Option<Spot> {
        let to_prop = self.bare.iter().map(|(centre, radius)| at.distance(*centre) - radius).fold(f32::MAX, f32::min);
        let on_lawn = self.lawns.iter().find_map(|lawn| {
            let root = Vec3::new(at.x, lawn.top(), at.y);
            let colour = masonry::look(Material::Grass, Masonry::Plain).colour_at(root);
            let spot = Spot { root: Vertex::new(root, Vec3::Y).coloured(colour), growth: 0.75, to_path: f32::MAX };
            lawn.contains(root - Vec3::Y * 0.001).then_some(spot)
        });
        let mut spot = on_lawn.or_else(|| {
            let terrain = self.meadow.level.terrain.as_ref().filter(|terrain| terrain.covers(at))?;
            let (root, normal, (first, covers)) = (terrain.ground(at), terrain.normal(at), &self.covers);
            let cover =
                terrain.interpolate(at, |point| covers[(point - first).dot(IVec2::new(1, POINTS_ALONG)) as usize]);
            let is_free = normal.y > 0.7 && !self.meadow.floors.iter().any(|floor| floor.contains(root));
            is_free.then(|| Spot {
                root: Vertex::new(root, normal).coloured(cover.truncate()),
                growth: cover.w * smoothstep(0.62, 0.8, normal.y),
                to_path: terrain.path_distance(at),
            })
        })?;
        // It is darker and longer at the foot of a rock or a tree, which seats that in the ground.
        let sheltered = smoothstep(0.45, 0.0, to_prop);
        spot.root.colour *= 1.0 - 0.3 * sheltered;
        spot.growth *= 1.0 + 0.3 * sheltered;
        (to_prop > 0.0 && self.meadow.above_water(spot.root.position, 0.25) > 0.1).then_some(spot)
    }

    /// From 0 to 1: how much falls here from the crowns that are `wanted`.
    fn under(&self, spot: &Spot, wanted: impl Fn(&Crown) -> bool) -> f32 {
        let depth = |crown: &Crown| smoothstep(crown.radius * 1.2, 0.0, spot.root.position.xz().distance(crown.at));
        self.crowns.iter().filter(|crown| wanted(crown)).map(|crown| depth(crown) * 1.6).sum::<f32>().min(1.0)
    }

    fn tuft(&mut self, spot: &Spot, roll: Roll, snow: f32) {
        let at = spot.root.position.xz();
        let lushness = noise::flat(at / 1.1, 11) * 0.6 + noise::flat(at / 3.7, 13) * 0.4;
        let is_tussock = roll(0) < 0.03 + 0.1 * smoothstep(0.15, 0.6, lushness);
        let stature = if is_tussock { 1.75 } else { 0.75 + 0.55 * lushness + 0.35 * roll(1) };
        let height = 0.185 * stature * spot.growth * (1.0 - 0.4 * self.under(spot, |_| true));
        if spot.growth > 0.25 && spot.to_path > 0.15 && height > snow * 0.2 {
            let dryness = noise::flat(at / 2.3, 14) * 0.9 + (roll(2) - 0.5) * 1.1 - lushness * 0.4;
            let tint = TIPS[1].lerp(TIPS[if dryness < 0.0 { 0 } else { 2 }], dryness.abs().min(1.0));
            self.blades(spot, roll, height, Vec3::ZERO, tint);
            if is_tussock && roll(3) < 0.45 {
                let ear = spot.root.colour.truncate().lerp(Vec3::new(0.75, 0.62, 0.3), 0.55);
                self.stalk(spot, roll, height * 1.4, &[(0.0, -0.035), (0.009, 0.0), (0.0, 0.045), (-0.009, 0.0)], ear);
            }
        }
    }

    /// The long tufts that hang over the edges of paths.
    fn fringe(&mut self, tries: f32, snow: f32) {
        let Some(terrain) = self.meadow.level.terrain.as_ref().filter(|_| snow < 0.5) else { return };
        let corner = self.square.as_vec2() * PATCH;
        for (at, roll) in self.places(1, tries).filter(|(at, _)| terrain.path_distance(*at).abs() < 0.5) {
            let rise = |axis: Vec2| terrain.path_distance(at + axis * 0.3) - terrain.path_distance(at - axis * 0.3);
            let outwards = Vec2::new(rise(Vec2::X), rise(Vec2::Y)).normalize_or_zero();
            let on_edge = at + outwards * (0.04 + 0.16 * roll(0) - terrain.path_distance(at));
            let fullness = 0.5 + 0.6 * noise::flat(on_edge / 0.6, 15);
            let spot =
                self.spot(on_edge.clamp(corner, corner + PATCH)).filter(|it| it.growth > 0.25 && it.to_path > -0.1);
            if let Some(spot) = spot.filter(|_| roll(1) < fullness) {
                let height = (0.1 + 0.16 * fullness) * spot.growth.min(1.1);
                self.blades(&spot, &roll, height, Vec3::new(-outwards.x, 0.0, -outwards.y) * 0.55, TIPS[1]);
            }
        }
    }

    /// Each is one triangle, and they fan out from the spot.
    fn blades(&mut self, spot: &Spot, roll: Roll, height: f32, lean: Vec3, tint: Vec3) {
        let (colour, breadth) = (spot.root.colour.truncate(), 0.017 * self.coarseness * (0.7 + height * 2.0));
        for blade in 0..BLADES_A_TUFT {
            let [turn, length, twist] = [4, 5, 6].map(|which| roll(which + blade * 3));
            let out = heading((blade as f32 + turn) * 360.0 / BLADES_A_TUFT as f32);
            let (foot, height) =
                (spot.root.position + out * 0.085 * self.coarseness * length, height * (1.25 - 0.6 * length));
            let across = heading(twist * 360.0) * breadth;
            let side = |offset: Vec3| Vertex { position: foot + offset, ..spot.root.coloured(colour * ROOT) };
            let tip = Vertex {
                position: foot + (Vec3::Y + out * (0.15 + 0.6 * length) + lean) * height,
                extra: Vec2::new(height * 0.45, height * 1.1),
                ..spot.root.coloured(colour * Vec3::ONE.lerp(tint, 0.7 + 0.5 * twist))
            };
            self.mesh.fan([side(-across), side(across), tip]);
        }
    }

    /// A thin stem with a head, whose `outline` is in metres across and along it.
    fn stalk(&mut self, spot: &Spot, roll: Roll, height: f32, outline: &[(f32, f32)], colour: Vec3) {
        let (across, lean) = (heading(roll(20) * 360.0), heading(roll(21) * 360.0));
        let top = Vertex {
            position: spot.root.position + (Vec3::Y + lean * 0.2) * height,
            extra: Vec2::new(height * 0.4, height + 0.06),
            ..spot.root
        };
        let foot =
            |side: f32| Vertex { position: spot.root.position + across * side * 0.005 * self.coarseness, ..spot.root };
        self.mesh.fan([foot(-1.0), foot(1.0), top]);
        // A round head is a flower, which looks to the sky.
        let along = if outline.len() > 4 { (across.cross(Vec3::Y) + Vec3::Y * 0.6).normalize() } else { Vec3::Y };
        let corner = |(x, y): &(f32, f32)| top.position + (across * *x + along * *y) * self.coarseness.sqrt();
        let corners: Vec<_> =
            outline.iter().map(|it| Vertex { position: corner(it), ..top.coloured(colour) }).collect();
        self.mesh.fan(corners);
    }

    /// They grow in drifts of one colour.
    fn flower(&mut self, spot: &Spot, roll: Roll) {
        const HEAD: [(f32, f32); 5] =
            [(0.0, 0.024), (-0.023, 0.007), (-0.014, -0.019), (0.014, -0.019), (0.023, 0.007)];
        let drift = noise::flat(spot.root.position.xz() / 2.1, 16);
        if spot.growth > 0.4 && spot.to_path > 0.1 && roll(0) < smoothstep(0.15, 0.6, drift.abs()) {
            let colour = self.soil.flowers[usize::from(drift > 0.0)].0;
            self.stalk(spot, roll, (0.12 + 0.09 * roll(1)) * spot.growth, &HEAD, colour);
        }
    }

    /// In the height of their `fall`, the wind takes some everywhere.
    fn leaf(&mut self, spot: &Spot, roll: Roll, fall: f32) {
        let drift = smoothstep(-0.2, 0.7, noise::flat(spot.root.position.xz() / 1.4, 17));
        let blown = 0.3 * smoothstep(0.6, 1.0, fall);
        if roll(0) < self.under(spot, |_| true).max(blown) * (0.25 + 0.75 * drift) {
            let [old, red, gold] = CLIMATE.fallen_leaves.map(|colour| colour.0);
            self.flake(spot, roll, 0.055, old.lerp(red.lerp(gold, roll(1)), fall * (0.4 + 0.6 * roll(2))));
        }
    }

    fn petal(&mut self, spot: &Spot, roll: Roll) {
        if roll(0) < self.under(spot, |crown| crown.has_petals) {
            self.flake(spot, roll, 0.028, CLIMATE.blossom[0].0.lerp(CLIMATE.blossom[1].0, 0.3 + 0.7 * roll(1)));
        }
    }

    /// A leaf or a petal, which lies on a path or is caught in the grass.
    fn flake(&mut self, spot: &Spot, roll: Roll, radius: f32, colour: Vec3) {
        let perch = if spot.to_path > 0.1 { 0.07 * spot.growth * roll(3) } else { 0.0 } + 0.012;
        let way = heading(roll(4) * 360.0).reject_from(spot.root.normal) * radius * (0.7 + 0.6 * roll(5));
        let (along, across) =
            (way * self.coarseness.sqrt(), way.cross(spot.root.normal) * 0.55 * self.coarseness.sqrt());
        let curl = Vec3::Y * radius * 0.5 * roll(6);
        self.mesh.fan([-along, across - along * 0.2 + curl * 0.5, along + curl, -across - along * 0.2].map(|offset| {
            let position = spot.root.position + Vec3::Y * perch + offset;
            Vertex { position, extra: Vec2::Y * (perch + radius), ..spot.root.coloured(colour) }
        }));
    }

    /// On a path, mostly near its edges, and on bare earth.
    fn pebble(&mut self, spot: &Spot, roll: Roll) {
        let chance = if spot.to_path < 0.0 {
            0.3.lerp(1.0, smoothstep(-0.7, -0.2, spot.to_path))
        } else {
            0.5 - spot.growth * 2.0
        };
        if roll(0) > chance {
            return;
        }
        let radius = (0.022 + 0.05 * roll(1).powi(3)) * self.coarseness.sqrt();
        let colour = self.soil.rock.0.lerp(self.soil.path.0, 0.2 + 0.6 * roll(2)) * (0.75 + 0.5 * roll(3));
        let vertex = |offset: Vec3, shade: Vec3| Vertex {
            position: spot.root.position + offset * radius,
            extra: Vec2::Y * radius,
            ..spot.root.coloured(colour * shade)
        };
        let base = [0, 1, 2, 3, 4].map(|side| {
            let out = heading((side as f32 + roll(4)) * 72.0) * (0.75 + 0.5 * roll(5 + side));
            vertex(out, Vec3::new(0.5, 0.45, 0.52))
        });
        self.mesh.spike(&base, vertex(Vec3::Y * 0.6, Vec3::splat(1.3)));
    }
}
