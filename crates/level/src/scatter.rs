//! Sows props over the terrain, clear of paths, water and each other.

use glam::{IVec2, IVec3, Vec2, Vec3, Vec3Swizzles};
use rayon::prelude::*;

use crate::{
    FileError, Kind, Own, Placement, Thing, Volume,
    kinds::Scatter,
    land::Land,
    limits, noise,
    terrain::{Terrain, grid},
};

/// The upward share of the normal of the steepest ground that is no cliff.
const STEEPEST: f32 = 0.8;
/// Metres between the lowest props and the water's surface.
const SHORE: f32 = 0.08;
/// Metres below and above the surface between which its edge lies.
const MARGINS: [f32; 2] = [0.25, 0.4];
/// The longest side, in metres, of a prop that may grow in a `clearing`.
const LOW_FLOWER: f32 = 0.45;
/// Metres from one clearing to the next.
const CLEARING: f32 = 16.0;

pub(crate) fn sow(
    things: &[Thing],
    own: &Own,
    terrain: Option<&Terrain>,
    land: &Land,
    placed: &mut Vec<Placement>,
) -> Result<(), FileError> {
    let waters: Vec<_> = things.iter().filter(|it| matches!(it.kind, Kind::Water(_))).map(Thing::volume).collect();
    let (mut scatters, mut spots) = (Vec::new(), 0.0);
    for thing in things {
        let Kind::Scatter(scatter) = &thing.kind else { continue };
        let terrain = terrain.ok_or_else(|| thing.fault(&[], "a `scatter` needs a `terrain`"))?;
        spots += (scatter.size.xz() / scatter.spacing + 1.0).element_product();
        if spots > limits::SCATTERED_PROPS as f32 {
            let cause = format!("the scatters exceed the limit of {} props; widen `spacing`", limits::SCATTERED_PROPS);
            return Err(thing.fault(&[], cause));
        }
        scatters.push((thing, scatter, terrain));
    }
    let Some(terrain) = terrain else { return Ok(()) };
    let clearings: Vec<_> =
        things.iter().filter(|it| matches!(it.kind, Kind::Clearing(_))).map(Thing::volume).collect();
    let suited = scatters.into_par_iter().map(|(thing, scatter, terrain)| {
        let suits = |placement: &Placement| {
            let at = placement.at.xz();
            scatter.region.as_deref().is_none_or(|region| land.region_at(at) == Some(region))
                && (terrain.normal(at).y <= STEEPEST) == scatter.cliffs
                && is_on_wild_ground(placement, terrain)
                && likes_the_water(placement.at, scatter.shore, &waters)
                && (scatter.cliffs
                    || is_a_low_flower(placement)
                    || !clearings.iter().any(|clearing| is_in(clearing, placement)))
        };
        candidates(thing, scatter, own, terrain).filter(suits).collect::<Vec<_>>()
    });
    let mut claims = Claims::over(terrain);
    placed.iter().for_each(|placement| claims.add(placement));
    for placement in suited.collect::<Vec<_>>().into_iter().flatten() {
        if claims.is_free(&placement) {
            claims.add(&placement);
            placed.push(placement);
        }
    }
    placed.shrink_to_fit();
    Ok(())
}

/// One prop in each cell of a grid, moved, turned and sized by the cell's hash.
fn candidates<'a>(
    thing: &'a Thing,
    scatter: &'a Scatter,
    own: &Own,
    terrain: &'a Terrain,
) -> impl Iterator<Item = Placement> + use<'a> {
    let radii = scatter.size.xz() / 2.0;
    let half = (radii / scatter.spacing).as_ivec2();
    let salt = (thing.at.x * 7.0 + thing.at.z * 13.0 + scatter.spacing * 101.0) as i32;
    let props: Vec<_> = scatter.props.iter().filter_map(|name| own.prop(name)).collect();
    grid(-half, half).filter_map(move |cell| {
        let roll = |which: i32| noise::hash(IVec3::new(cell.x, cell.y, salt * 8 + which));
        let offset = (cell.as_vec2() + Vec2::new(roll(0), roll(1)) - 0.5) * scatter.spacing;
        let at = (thing.at + thing.rotation() * Vec3::new(offset.x, 0.0, offset.y)).xz();
        // The noise is seldom near its ends, so only its middle is spread over the shares.
        let is_clearing = || noise::smoothstep(-0.6, 0.6, noise::flat(at / CLEARING, salt % 64)) < scatter.clearings;
        ((scatter.hollow..=1.0).contains(&(offset / radii).length()) && !is_clearing()).then(|| {
            let prop = props[(roll(2) * props.len() as f32) as usize];
            let size = Vec3::splat((0.75 + roll(4) * 0.5) * scatter.scale.unwrap_or(1.0));
            Placement::plain(prop, terrain.ground(at), roll(3) * 360.0, size)
        })
    })
}

fn is_on_wild_ground(placement: &Placement, terrain: &Terrain) -> bool {
    let at = placement.at.xz();
    let room = room_for(placement);
    terrain.covers(at) && terrain.path_distance(at) > room.clamp(0.15, 3.0) && !(room > 0.0 && terrain.is_flat(at))
}

fn is_a_low_flower(placement: &Placement) -> bool {
    let prop = placement.prop;
    prop.room == 0.0 && prop.cover == 0.0 && prop.size().max_element() < LOW_FLOWER
}

fn is_in(clearing: &Volume, placement: &Placement) -> bool {
    let (offset, radii) = ((placement.at - clearing.centre).with_y(0.0), clearing.size.xz() / 2.0);
    offset.length_squared() < radii.length_squared()
        && ((clearing.rotation.inverse() * offset).xz() / radii).length() < 1.0
}

fn likes_the_water(at: Vec3, shore: bool, waters: &[Volume]) -> bool {
    let is_under =
        |lift: f32| waters.iter().any(|water| at.y + lift <= water.top() && water.contains(at + Vec3::Y * lift));
    if shore { is_under(-MARGINS[1]) && !is_under(MARGINS[0]) } else { !is_under(-SHORE) }
}

fn room_for(placement: &Placement) -> f32 {
    placement.prop.room * placement.scale.x
}

/// The circles that props keep to themselves, filed by square. The squares at the edge take in all that is beyond.
struct Claims {
    origin: Vec2,
    last: IVec2,
    squares: Vec<Vec<(Vec2, f32)>>,
}

impl Claims {
    /// Metres.
    const SQUARE: f32 = 6.0;

    fn over(terrain: &Terrain) -> Self {
        let last = (terrain.cells.as_vec2() / Self::SQUARE).as_ivec2();
        Self { origin: terrain.origin, last, squares: vec![Vec::new(); (last + 1).element_product() as usize] }
    }

    /// Those that a prop's circle may reach into.
    fn squares_of(&self, placement: &Placement) -> impl Iterator<Item = usize> + use<> {
        let (at, room, last) = (placement.at.xz() - self.origin, room_for(placement), self.last);
        let corner = |reach: f32| ((at + reach) / Self::SQUARE).as_ivec2().clamp(IVec2::ZERO, last);
        grid(corner(-room), corner(room)).map(move |square| (square.y * (last.x + 1) + square.x) as usize)
    }

    fn add(&mut self, placement: &Placement) {
        let room = room_for(placement);
        if room > 0.0 {
            self.squares_of(placement).for_each(|square| self.squares[square].push((placement.at.xz(), room)));
        }
    }

    fn is_free(&self, placement: &Placement) -> bool {
        let room = room_for(placement);
        let mut near = self.squares_of(placement).flat_map(|square| &self.squares[square]);
        // Flowers take no room, and grow half way in under what does.
        near.all(|(at, other)| at.distance(placement.at.xz()) > if room > 0.0 { room + other } else { other / 2.0 })
    }
}
