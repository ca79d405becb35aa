//! The colour of the ground, and the grass that grows from it.

use std::sync::Arc;

use glam::{IVec2, IVec3, Vec2, Vec3, Vec3Swizzles, Vec4};
use level::{
    Level, Material, Slab, Volume, heading,
    noise::{self, smoothstep},
    terrain::{Terrain, grid},
};

use crate::{
    MeshData, Squares, Vertex,
    regions::{Soil, Wash},
    slabs,
};

/// The side of a square of grass, in metres.
pub const PATCH: f32 = 4.0;
/// The most points of the terrain's grid that a side of it depends on, rounding included.
const POINTS_ALONG: i32 = PATCH as i32 + 3;
/// The share of the light that is left under a tree when its shade is painted on.
const PAINTED_SHADE: Vec3 = Vec3::new(0.42, 0.52, 0.75);

/// The height of the grass on a town's land, where 1 is usual.
const MOWN: f32 = 0.5;

pub struct Meadow {
    level: Arc<Level>,
    /// `None` without terrain.
    soils: Option<Wash<Soil>>,
    /// How deep in a tree's painted shade each grid point of the terrain is, from 0 to 1, row by row.
    shade: Vec<f32>,
    waters: Vec<Volume>,
    lawns: Vec<Volume>,
    town_land: Vec<Volume>,
    /// The terrain's grass must not come up through these floors of rooms.
    floors: Vec<Volume>,
    /// The circles of ground that props cover, where no grass grows.
    bare: Squares<(Vec2, f32)>,
    widest_bare: f32,
}

impl Meadow {
    /// `painted_shade`, from 0 to 1, darkens the ground under trees, for where they cast no shadows.
    pub fn new(level: Arc<Level>, painted_shade: f32) -> Self {
        let lawns = level.slabs.iter().filter(|slab| slab.material == Material::Grass).map(|slab| slab.volume);
        let is_a_floor = |slab: &&Slab| slab.seen_from.is_some_and(|room| slab.volume.centre.y < room.bottom());
        let mut meadow = Self {
            waters: level.waters().collect(),
            lawns: lawns.filter(|lawn| (lawn.rotation * Vec3::Y).y > 0.999).collect(),
            town_land: level.town_land().collect(),
            floors: level.slabs.iter().filter(is_a_floor).map(|slab| slab.volume).collect(),
            bare: Squares::new(PATCH * 2.0),
            widest_bare: 0.0,
            soils: level.terrain.as_ref().map(|it| Wash::new(&level.land, it, |region| region.soil, Soil::default())),
            shade: Vec::new(),
            level: level.clone(),
        };
        let bare = level.props.iter().map(|placed| (placed.at.xz(), placed.prop.bare * placed.scale.x));
        for (at, radius) in bare.filter(|(_, radius)| *radius > 0.0) {
            meadow.bare.add(at, (at, radius));
            meadow.widest_bare = meadow.widest_bare.max(radius);
        }
        if let Some(terrain) = &level.terrain {
            meadow.shade = vec![0.0; (terrain.cells + 1).element_product() as usize];
            if painted_shade > 0.0 {
                meadow.paint_shade(terrain, painted_shade);
            }
        }
        meadow
    }

    /// The colour of the ground at a point, and fourth how tall its grass grows, where 1 is usual.
    fn cover(&self, terrain: &Terrain, at: Vec2) -> Vec4 {
        let soil = self.soils.as_ref().map(|soils| soils.at(at)).unwrap_or_default();
        let [green, yellow, lush] = soil.grass.map(|colour| colour.0);
        let mottle = noise::flat(at / 2.6, 8);
        let patches = noise::flat(at / 9.0, 7) * 0.4 + mottle * 0.2 + 0.55;
        let grass =
            green.lerp(yellow, patches.clamp(0.0, 1.0)).lerp(lush, smoothstep(0.25, 0.8, noise::flat(at / 14.0, 9)));
        // Earth shows at one end of this noise, and rock at the other.
        let wear = (noise::flat(at / 7.0, 12) * 0.8 + mottle * 0.2) * 0.5 + 0.5;
        let (earth, stone) = (smoothstep(0.0, 0.07, soil.bare - wear), smoothstep(0.0, 0.04, soil.stony - 1.0 + wear));
        let crag = soil.rock.0 * (0.9 + 0.2 * noise::flat(at / 2.0, 10));
        let ground = grass.lerp(soil.earth.0 * (1.0 + 0.15 * mottle), earth);
        let ground = ground.lerp(crag, smoothstep(0.72, 0.6, terrain.normal(at).y).max(stone));
        let above_water = self.above_water(terrain.ground(at), soil.beach + 0.05);
        // Only a broad beach is too dry for grass.
        let dune = smoothstep(soil.beach, soil.beach * 0.75, above_water) * smoothstep(0.2, 0.4, soil.beach);
        let colour = ground.lerp(soil.sand.0, smoothstep(soil.beach, (soil.beach - 0.16) * 0.9, above_water));
        let shaded = colour * Vec3::ONE.lerp(PAINTED_SHADE, terrain.sample(&self.shade, at));
        // A town's paths and beds would be lost in long grass.
        let is_mown = self.town_land.iter().any(|plot| plot.contains(Vec3::new(at.x, plot.centre.y, at.y)));
        shaded.extend(if is_mown { MOWN } else { soil.grass_height } * (1.0 - earth.max(stone).max(dune)))
    }

    /// Metres above the surface of any water that is within `reach` of a point.
    fn above_water(&self, point: Vec3, reach: f32) -> f32 {
        let near = self.waters.iter().filter(|water| point.y < water.top() + reach && water.distance_to(point) < reach);
        near.map(|water| point.y - water.top()).fold(f32::MAX, f32::min)
    }

    fn paint_shade(&mut self, terrain: &Terrain, strength: f32) {
        // Under a sun that moves, the shade lies straight below.
        let slant = if self.level.calendar.is_some() { Vec2::ZERO } else { self.level.sun.xz() * 1.2 };
        for placed in &self.level.props {
            let radius = placed.prop.shade * placed.scale.x;
            let centre = placed.at.xz() - slant * radius - terrain.origin;
            let corner = |reach: f32| (centre + reach).as_ivec2().clamp(IVec2::ZERO, terrain.cells);
            for point in grid(corner(-radius), corner(radius + 1.0)).filter(|_| radius > 0.0) {
                let depth = &mut self.shade[(point.y * (terrain.cells.x + 1) + point.x) as usize];
                *depth =
                    depth.max(strength * smoothstep(radius * 1.15, radius * 0.7, point.as_vec2().distance(centre)));
            }
        }
    }

    /// The terrain between two grid points, with a vertex at every `stride`th. The fourth colour is the shade,
    /// and `extra` holds how dry it is, from 0 to 1, and the distance to a path.
    pub fn ground(&self, terrain: &Terrain, from: IVec2, to: IVec2, stride: i32) -> MeshData {
        let triangles = terrain.triangles(from, to, stride);
        // In a wide view, a path that slipped between the vertices would show as a row of dashes.
        let widening = if self.level.calendar.is_some() { ((stride - 1) as f32 * 0.3).min(2.0) } else { 0.0 };
        let vertex = |position: Vec3| Vertex {
            extra: Vec2::new(
                smoothstep(-0.1, 0.2, self.above_water(position, 0.25)),
                terrain.path_distance(position.xz()) - widening,
            ),
            colour: self.cover(terrain, position.xz()).with_w(terrain.sample(&self.shade, position.xz())),
            ..Vertex::new(position, terrain.normal(position.xz()))
        };
        let mut mesh = MeshData {
            vertices: triangles.points.into_iter().map(vertex).collect(),
            indices: triangles.indices.concat(),
        };
        if stride > 1 {
            // A skirt hides the cracks between this and finer ground beside it.
            let corners = [from, IVec2::new(from.x, to.y), to, IVec2::new(to.x, from.y), from];
            let steps = corners.array_windows().flat_map(|[start, end]| {
                let length = (end - start).abs().max_element();
                (0..length).step_by(stride as usize).map(move |step| start + (end - start).signum() * step)
            });
            let edge: Vec<_> = steps.chain([from]).map(|point| terrain.origin + point.as_vec2()).collect();
            let depth = (stride as f32 - 2.5).max(1.5);
            let ring = |lift: f32| edge.iter().map(move |at| Vec3::new(at.x, terrain.height(*at) + lift, at.y));
            mesh.append(MeshData::sheet(edge.len(), ring(-depth).chain(ring(0.0)).map(vertex).collect()));
        }
        mesh
    }

    /// The ground where a blade would stand, with its vigour as its fourth colour, and its region's height as `extra.x`.
    fn turf(&self, at: Vec2, lawns: &[&Volume], cover: impl Fn(IVec2) -> Vec4) -> Option<Vertex> {
        let on_lawn = lawns.iter().find_map(|lawn| {
            let root = Vec3::new(at.x, lawn.top(), at.y);
            let colour = slabs::colour_at(Material::Grass, root).extend(0.6);
            lawn.contains(root - Vec3::Y * 0.001).then_some(Vertex {
                colour,
                extra: Vec2::X,
                ..Vertex::new(root, Vec3::Y)
            })
        });
        let turf = on_lawn.or_else(|| {
            let terrain = self.level.terrain.as_ref().filter(|terrain| terrain.covers(at))?;
            let (root, normal) = (Vec3::new(at.x, terrain.height(at), at.y), terrain.normal(at));
            let vigour = smoothstep(-0.1, 0.9, terrain.path_distance(at)) * smoothstep(0.68, 0.8, normal.y);
            let cover = terrain.interpolate(at, cover);
            let is_free = !self.floors.iter().any(|floor| floor.contains(root));
            is_free.then_some(Vertex {
                colour: cover.with_w(vigour),
                extra: Vec2::X * cover.w,
                ..Vertex::new(root, normal)
            })
        })?;
        (turf.colour.w > 0.08 && turf.extra.x > 0.25 && self.above_water(turf.position, 0.25) > 0.1).then_some(turf)
    }

    /// The first grid point under a square of grass, and the cover at each from there, row by row.
    fn covers_under(&self, corner: Vec2) -> (IVec2, Vec<Vec4>) {
        let Some(terrain) = &self.level.terrain else { return Default::default() };
        let first = (corner - terrain.origin).floor().as_ivec2().min(terrain.cells - 1);
        let points = grid(first, first + POINTS_ALONG - 1);
        (first, points.map(|point| self.cover(terrain, terrain.origin + point.as_vec2())).collect())
    }

    /// One square of grass. A blade is one triangle with the ground's normal, and the ground's colour at its root.
    /// `extra` holds the sway and the height above the root.
    pub fn grass(&self, patch: IVec2, blades_a_square_metre: f32) -> MeshData {
        let corner = patch.as_vec2() * PATCH;
        let middle = corner + PATCH / 2.0;
        let near = |(at, radius): &&(Vec2, f32)| at.distance(middle) < PATCH + radius;
        let bare: Vec<_> = self.bare.near(middle, PATCH + self.widest_bare).filter(near).collect();
        let reaches_in = |lawn: &&Volume| lawn.distance_to(Vec3::new(middle.x, lawn.top(), middle.y)) < PATCH;
        let lawns: Vec<_> = self.lawns.iter().filter(reaches_in).collect();
        let (first, covers) = self.covers_under(corner);
        let cover = |point: IVec2| covers[((point - first).dot(IVec2::new(1, POINTS_ALONG))) as usize];
        let tip_colour = Vec3::new(1.42, 1.22, 1.15);
        // Sparse grass has broader blades, so that it covers as much.
        let breadth = 0.016 * (150.0 / blades_a_square_metre).powf(0.35);
        let mut mesh = MeshData::default();
        for blade in 0..(blades_a_square_metre * PATCH * PATCH) as i32 {
            let roll = |which: i32| noise::hash(IVec3::new(patch.x, patch.y, blade * 8 + which));
            let at = corner + Vec2::new(roll(0), roll(1)) * PATCH;
            let covered = bare.iter().any(|(centre, radius)| at.distance(*centre) < *radius);
            let Some(turf) = self.turf(at, &lawns, cover).filter(|_| !covered) else { continue };
            let clump = 0.75 + 0.45 * noise::flat(at / 1.9, 11);
            let height = (0.11 + 0.13 * roll(2)) * clump * (0.4 + 0.6 * turf.colour.w) * turf.extra.x;
            let root = Vertex { colour: turf.colour.with_w(0.0), extra: Vec2::ZERO, ..turf };
            let across = heading(roll(3) * 360.0) * breadth;
            let tip = Vertex {
                position: root.position + (Vec3::Y + heading(roll(4) * 360.0) * 0.35) * height,
                extra: Vec2::new(height * 0.45, height),
                ..root.coloured(root.colour.truncate() * Vec3::ONE.lerp(tip_colour, 0.5 + 0.7 * roll(5)))
            };
            let side = |offset: Vec3| Vertex { position: root.position + offset, ..root };
            mesh.fan([side(-across), side(across), tip]);
        }
        mesh
    }
}
