//! Where the bot puts things: along a grid of streets, each sort in its own quarter, and outwards from the square.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use level::{
    Volume,
    terrain::grid,
    town::{Group, Piece, PieceKind, Stands},
};
use whiskerwatt_sim::{Sim, town::Refusal};

/// Metres: a cell of the plan, from one street to the next, and half of a street's width.
const CELL: f32 = 0.25;
const BLOCK: f32 = 12.0;
const KERB: f32 = 0.7;
/// The corners of all that is planned. A street runs along each axis from the first.
const FIRST: Vec2 = Vec2::new(-4.0, -95.0);
const LAST: Vec2 = Vec2::new(116.0, -11.0);
const SQUARE: Vec2 = Vec2::new(42.0, -60.0);
const MONUMENTS_BLOCK: IVec2 = IVec2::new(2, 1);

pub struct Plan {
    /// Row by row.
    taken: Vec<bool>,
    /// How many pieces that has been brought up to date with.
    marked: usize,
}

fn cell_of(at: Vec2) -> IVec2 {
    ((at - FIRST) / CELL).floor().as_ivec2()
}

fn index_of(cell: IVec2) -> Option<usize> {
    let size = cell_of(LAST);
    (cell.min_element() >= 0 && cell.cmplt(size).all()).then(|| (cell.y * size.x + cell.x) as usize)
}

fn cells_of(volume: Volume) -> impl Iterator<Item = Option<usize>> {
    let (min, max) = volume.bounds();
    grid(cell_of(min.xz()), cell_of(max.xz())).map(index_of)
}

/// From a point to the middle of the nearest street.
fn to_street(at: Vec2) -> Vec2 {
    let gap = ((at - FIRST) / BLOCK).round() * BLOCK + FIRST - at;
    if gap.x.abs() < gap.y.abs() { gap.with_y(0.0) } else { gap.with_x(0.0) }
}

fn is_planned(at: Vec2, plots: &[Volume]) -> bool {
    plots.iter().any(|plot| plot.contains(at.extend(plot.centre.y).xzy()))
}

/// The town's land, without the den's yard.
fn plots(sim: &Sim) -> Vec<Volume> {
    sim.level().town_land().filter(|plot| plot.size.x > BLOCK).collect()
}

fn block_of(at: Vec2) -> IVec2 {
    ((at - FIRST) / BLOCK).floor().as_ivec2()
}

fn is_large(kind: PieceKind) -> bool {
    kind.prop().size().xz().element_product() > 15.0
}

/// Nothing small goes in such a block until something large has.
fn is_kept_for_halls(at: Vec2) -> bool {
    at.x > 80.0 || at.x < 32.0 || at.y > -35.0
}

fn quarter_of(kind: PieceKind) -> Vec2 {
    match kind.group {
        Group::Garden => Vec2::new(38.0, -77.0),
        Group::Work => Vec2::new(50.0, -43.0),
        Group::Beds if kind.beds() > 10 => Vec2::new(74.0, -62.0),
        _ => SQUARE,
    }
}

/// The ends of each stretch of street of this length, the nearest to the square first.
pub fn streets(length: f32, sim: &Sim) -> Vec<[Vec3; 2]> {
    let steps = ((LAST - FIRST) / length).as_ivec2();
    let is_on_a_street = |step: i32| step % (BLOCK / length) as i32 == 0;
    let along = |step: IVec2| {
        [(IVec2::X, step.y), (IVec2::Y, step.x)].map(|(way, line)| is_on_a_street(line).then_some([step, step + way]))
    };
    let place = |step: IVec2| (FIRST + step.as_vec2() * length).extend(-50.0).xzy();
    let mut all: Vec<_> = grid(IVec2::ZERO, steps).flat_map(along).flatten().map(|ends| ends.map(place)).collect();
    let plots = plots(sim);
    all.retain(|ends| ends.iter().all(|end| is_planned(end.xz(), &plots)));
    all.sort_by_key(|ends| (ends[0].midpoint(ends[1]).xz().distance(SQUARE) * 10.0) as u32);
    all
}

impl Plan {
    pub fn of(sim: &Sim) -> Self {
        let mut plan = Self { taken: vec![false; cell_of(LAST).element_product() as usize], marked: 0 };
        let plots = plots(sim);
        for (cell, taken) in grid(IVec2::ZERO, cell_of(LAST) - 1).zip(&mut plan.taken) {
            let at = FIRST + (cell.as_vec2() + 0.5) * CELL;
            *taken =
                !is_planned(at, &plots) || to_street(at).length() < KERB || at.distance(Vec2::new(37.0, -60.5)) < 3.5;
        }
        plan.catch_up(sim);
        plan
    }

    fn catch_up(&mut self, sim: &Sim) {
        for piece in sim.town().pieces.values().skip(self.marked).filter(|piece| piece.to.is_none()) {
            cells_of(piece.volume()).flatten().for_each(|cell| self.taken[cell] = true);
        }
        self.marked = sim.town().pieces.len();
    }

    /// `roll` varies where in its quarter it goes.
    pub fn site_for(&mut self, kind: PieceKind, roll: usize, sim: &Sim) -> Option<Piece> {
        self.catch_up(sim);
        let is_allowed =
            |piece: Piece| sim.appraise(&piece, None).and_then(|(it, refusal)| refusal.is_none().then_some(it));
        if kind.stands == Stands::Trunk {
            let oaks =
                sim.level().props.iter().filter(|it| it.prop.name == "giant_oak" && it.at.xz().distance(SQUARE) < 50.0);
            let round = |oak: Vec3| {
                (0..24u8).map(move |turn| {
                    oak + level::heading(f32::from(turn) * 100.0) + Vec3::Y * (1.3 + f32::from(turn) * 0.2)
                })
            };
            return oaks.flat_map(|oak| round(oak.at)).find_map(|at| is_allowed(Piece::new(kind, at, 0.0)));
        }
        self.on_a_deck(kind, sim).find_map(is_allowed).or_else(|| self.on_the_ground(kind, roll, sim))
    }

    /// Flats are stacked, and higher once land is short, and small things go on the tops of those and of platforms.
    fn on_a_deck(&self, kind: PieceKind, sim: &Sim) -> impl Iterator<Item = Piece> {
        let terrain = sim.level().terrain.as_ref().unwrap();
        let is_small = kind.prop().size().xz().max_element() < 1.45 && !kind.is_electric();
        let tallest = if sim.town().residents.len() < 850 { 3.0 } else { 8.0 };
        let bears = move |other: &&Piece| match other.kind.name.as_str() {
            "box_flat" if other.at.y - terrain.height(other.at.xz()) < tallest => kind == other.kind,
            "box_flat" | "platform" | "tall_platform" => is_small,
            _ => false,
        };
        let corners = move |deck: &Piece| {
            let (top, facing) = (deck.at.with_y(deck.volume().top()), deck.facing);
            [45.0, 225.0]
                .map(|turn| Piece::new(kind, top + level::heading(facing + turn) * 0.75 * f32::from(is_small), facing))
        };
        sim.town().pieces.values().filter(bears).flat_map(corners)
    }

    fn on_the_ground(&self, kind: PieceKind, roll: usize, sim: &Sim) -> Option<Piece> {
        let (terrain, quarter) = (sim.level().terrain.as_ref().unwrap(), quarter_of(kind));
        let wander = level::heading(roll as f32 * 137.5).xz() * 5.0;
        let mut spots: Vec<_> =
            grid(IVec2::ZERO, cell_of(LAST) / 2).map(|cell| FIRST + cell.as_vec2() * CELL * 2.0).collect();
        let halls = sim.town().pieces.values().filter(|piece| piece.kind.beds() > 10 || is_large(piece.kind));
        let opened: Vec<_> = halls.map(|piece| block_of(piece.at.xz())).collect();
        let may_go_anywhere = is_large(kind) || sim.town().residents.len() >= 900;
        spots.retain(|at| index_of(cell_of(*at)).is_some_and(|cell| !self.taken[cell]));
        spots.retain(|at| (block_of(*at) == MONUMENTS_BLOCK) == (kind.name == "monument"));
        spots.retain(|at| may_go_anywhere || !is_kept_for_halls(*at) || opened.contains(&block_of(*at)));
        spots.sort_by_cached_key(|at| ((at.distance(quarter + wander) + at.distance(SQUARE) * 0.6) * 10.0) as u32);
        let cables: Vec<_> = sim.town().pieces.values().filter(|piece| piece.kind.conducts).collect();
        let elbow_room = if is_large(kind) { 0.25 } else { 0.05 };
        spots.into_iter().find_map(|at| {
            let piece = Piece::new(kind, terrain.ground(at), level::facing_of(to_street(at).extend(0.0).xzy()));
            let is_wired =
                || cables.iter().any(|cable| cable.nearest(piece.at).xz().distance(at) < 1.8 + piece.radius());
            let is_free = cells_of(piece.volume().grown(elbow_room)).all(|cell| cell.is_some_and(|it| !self.taken[it]));
            if !is_free || kind.is_electric() && !is_wired() || kind.is_a_lamp() && is_by_a_lamp(piece.at, sim) {
                return None;
            }
            let turns = (0..if kind.stands == Stands::Bank { 8u8 } else { 1 }).map(|turn| f32::from(turn) * 45.0);
            let mut tries =
                turns.filter_map(|turn| sim.appraise(&Piece { facing: piece.facing + turn, ..piece.clone() }, None));
            tries
                .find(|(_, refusal)| *refusal != Some(Refusal::NoWater))
                .and_then(|(it, refusal)| refusal.is_none().then_some(it))
        })
    }
}

fn is_by_a_lamp(at: Vec3, sim: &Sim) -> bool {
    sim.town().pieces.values().any(|piece| piece.kind.is_a_lamp() && piece.at.distance(at) < 3.6)
}
