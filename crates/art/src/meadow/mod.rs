//! The colour of the ground, and the grass that grows from it.

mod grass;

use std::{collections::BTreeMap, sync::Arc};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, Vec4};
pub use grass::{Litter, PATCH};
use level::{
    Kind, Level, Material, Slab, Volume,
    noise::{self, smoothstep},
    props::{Part, Prop},
    terrain::{Terrain, grid},
};

use crate::{
    MeshData, Squares, Vertex, props,
    regions::{Soil, Wash},
};

/// The share of the light that is left under a tree when its shade is painted on.
const PAINTED_SHADE: Vec3 = Vec3::new(0.46, 0.52, 0.7);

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
    crowns: Squares<Crown>,
}

/// The circle in which a tree's leaves fall.
struct Crown {
    at: Vec2,
    radius: f32,
    has_petals: bool,
}

impl Crown {
    const WIDEST: f32 = 14.0;
}

/// Metres. A checkpoint or a den is a cat bed.
const BED_RADIUS: f32 = 0.7;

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
            crowns: Squares::new(Crown::WIDEST),
            soils: level.terrain.as_ref().map(|it| Wash::new(&level.land, it, |region| region.soil, Soil::default())),
            shade: Vec::new(),
            level: level.clone(),
        };
        let mut by_prop = BTreeMap::new();
        for placed in &level.props {
            let prop = placed.prop;
            let (footprints, has_petals) = by_prop
                .entry(&prop.name)
                .or_insert_with(|| (footprints(prop), props::sheds(prop).then(|| props::blossoms(prop))));
            for (centre, radius) in footprints {
                meadow.clear(placed.transform().transform_point3(*centre).xz(), *radius * placed.scale.x);
            }
            if let Some(has_petals) = *has_petals {
                let radius = (prop.size().x * placed.scale.x * 0.7).min(Crown::WIDEST);
                meadow.crowns.add(placed.at.xz(), Crown { at: placed.at.xz(), radius, has_petals });
            }
        }
        for bed in level.things.iter().filter(|thing| matches!(thing.kind, Kind::Checkpoint(_) | Kind::Den(_))) {
            meadow.clear(bed.at.xz(), BED_RADIUS);
        }
        if let Some(terrain) = &level.terrain {
            meadow.shade = vec![0.0; (terrain.cells + 1).element_product() as usize];
            if painted_shade > 0.0 {
                meadow.paint_shade(terrain, painted_shade);
            }
        }
        meadow
    }

    /// Keeps the grass off a circle.
    fn clear(&mut self, at: Vec2, radius: f32) {
        self.bare.add(at, (at, radius));
        self.widest_bare = self.widest_bare.max(radius);
    }

    fn soil_at(&self, at: Vec2) -> Soil {
        self.soils.as_ref().map(|soils| soils.at(at)).unwrap_or_default()
    }

    /// The colour of the ground at a point, and fourth how tall its grass grows, where 1 is usual.
    fn cover(&self, terrain: &Terrain, at: Vec2) -> Vec4 {
        let soil = self.soil_at(at);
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

    /// The terrain between two grid points, with a vertex at every `stride`th. The fourth colour is the shade.
    /// `extra.x` runs from 0, under water, through 1, dry, to 2, where no grass grows. `extra.y` is the distance to a path.
    pub fn ground(&self, terrain: &Terrain, from: IVec2, to: IVec2, stride: i32) -> MeshData {
        let triangles = terrain.triangles(from, to, stride);
        // In a wide view, a path that slipped between the vertices would show as a row of dashes.
        let widening = if self.level.calendar.is_some() { ((stride - 1) as f32 * 0.3).min(2.0) } else { 0.0 };
        let vertex = |position: Vec3| {
            let (at, cover) = (position.xz(), self.cover(terrain, position.xz()));
            let dryness = smoothstep(-0.1, 0.2, self.above_water(position, 0.25));
            Vertex {
                extra: Vec2::new(
                    dryness * (1.0 + smoothstep(0.4, 0.05, cover.w)),
                    terrain.path_distance(at) - widening,
                ),
                colour: cover.with_w(terrain.sample(&self.shade, at)),
                ..Vertex::new(position, terrain.normal(at))
            }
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
}

/// The circles of ground that a prop covers, in its own space: its `bare`, and whatever lies flat on the grass, as a rug does.
fn footprints(prop: &Prop) -> Vec<(Vec3, f32)> {
    let lies_flat = |it: &Volume| (0.0..0.16).contains(&it.top()) && it.size.x.min(it.size.z) > 0.6;
    let drawn = prop.parts.iter().filter(|part| !part.hidden && part.sheer.is_none() && part.sway == 0.0);
    let flats = drawn.flat_map(Part::corners).filter_map(Volume::around).filter(lies_flat);
    let circles = flats.map(|flat| (flat.centre, (flat.size.x * flat.size.z).sqrt() / 2.0));
    circles.chain([(Vec3::ZERO, prop.bare)]).filter(|(_, radius)| *radius > 0.0).collect()
}
