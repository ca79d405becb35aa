//! A bot that herds with the stick alone. It knows what a player sees: the lie of the field, and where everyone is.

use std::{cmp::Reverse, collections::BinaryHeap};

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use level::{Kind, KindName, Thing, terrain::grid};
use whiskerwatt_sim::{
    Button, Buttons, Id, PlayerInput, Sim, Snapshot, ThingSnapshot, ThingState,
    herding::{Round, STRAYS},
};

/// The side of a square of its maps, in metres.
const SQUARE: f32 = 0.4;
/// The ticks between two decisions, which is about a player's reaction time.
const REACTION: u64 = 10;

/// The ticks after which it tries another stray.
const PATIENCE: u64 = 45 * 60;
/// The ticks for which it then leaves the last stray alone, to stroll away from whatever wall it is pinned to.
const RESPITE: u64 = 12 * 60;

/// A value for each square of the field.
#[derive(Clone)]
struct Map {
    origin: Vec2,
    size: IVec2,
    values: Vec<f32>,
}

impl Map {
    fn middle(&self, square: IVec2) -> Vec2 {
        self.origin + square.as_vec2() * SQUARE
    }

    fn square(&self, at: Vec2) -> IVec2 {
        ((at - self.origin) / SQUARE).round().as_ivec2().clamp(IVec2::ZERO, self.size - 1)
    }

    fn index(&self, square: IVec2) -> usize {
        (square.y * self.size.x + square.x) as usize
    }

    fn at(&self, at: Vec2) -> f32 {
        self.values[self.index(self.square(at))]
    }

    fn with(&self, value: impl Fn(Vec2) -> f32) -> Self {
        Self { values: grid(IVec2::ZERO, self.size - 1).map(|square| value(self.middle(square))).collect(), ..*self }
    }

    fn around(&self, square: IVec2) -> impl Iterator<Item = IVec2> + use<> {
        grid((square - 1).max(IVec2::ZERO), (square + 1).min(self.size - 1))
    }

    /// The cheapest way from each square to a point, if this map holds the cost of a metre. It may stop at a `start`.
    fn ways_to(&self, goal: Vec2, start: Option<Vec2>) -> Self {
        let mut ways = self.with(|_| f32::INFINITY);
        let mut shore = BinaryHeap::from([Reverse((0, self.square(goal).to_array()))]);
        while let Some(Reverse((cost, square))) = shore.pop() {
            let (cost, square) = (f32::from_bits(cost), IVec2::from(square));
            if start.is_some_and(|start| self.square(start) == square) {
                break;
            }
            for next in self.around(square) {
                let cost = cost + (next - square).as_vec2().length() * SQUARE * self.values[self.index(next)];
                if cost < ways.values[self.index(next)] {
                    ways.values[self.index(next)] = cost;
                    shore.push(Reverse((cost.to_bits(), next.to_array())));
                }
            }
        }
        ways
    }

    /// Where some steps down a map of ways lead.
    fn ahead(&self, from: Vec2, steps: usize) -> Vec2 {
        let lowest = |a: &IVec2, b: &IVec2| self.values[self.index(*a)].total_cmp(&self.values[self.index(*b)]);
        self.middle((0..steps).fold(self.square(from), |square, _| self.around(square).min_by(lowest).unwrap()))
    }
}

pub struct Shepherd {
    held: Buttons,
    /// The cost of a metre to a mouse.
    going: Map,
    to_pen: Map,
    pen: Vec2,
    /// Each gate's id, and its treadle's place.
    gates: Vec<(String, Vec2)>,
    /// The stray that it is after, and since which tick.
    driving: Option<(Id, u64)>,
    resting_until: u64,
}

impl Shepherd {
    const WALL: f32 = 300.0;

    pub fn new(sim: &Sim, runs: bool) -> Self {
        let level = sim.level();
        let named = |id: &str| level.things[level.index_of(id).unwrap()].at.xz();
        let rows =
            level.things.iter().filter(|thing| matches!(thing.kind, Kind::Stray(_) | Kind::Pen(_) | Kind::Player(_)));
        let (min, max) = level::Volume::around(rows.map(|thing| thing.at)).unwrap().grown(10.0).bounds();
        let blank = Map { origin: min.xz(), size: ((max - min).xz() / SQUARE).as_ivec2(), values: Vec::new() };

        let doors = || level.things.iter().filter(|thing| matches!(thing.kind, Kind::Door(_)));
        let lifted = |at: Vec2, height| Vec3::new(at.x, height, at.y);
        let in_gateway = |at| {
            doors().any(|door| door.volume().distance_to(lifted(at, 0.5)) < 1.5 && door.at.xz().distance(at) < 1.4)
        };
        let is_wet = |at| sim.ray(lifted(at, 0.3), Vec3::NEG_Y, 0.6).is_none();
        let for_cats = blank.with(|at| match sim.clearance(lifted(at, 0.55), 0.45) {
            _ if in_gateway(at) => 0.0,
            room if room < 0.35 || is_wet(at) => 1.0,
            _ => 0.0,
        });
        // A stray is best kept clear of walls, where it can be steered both ways.
        let cost = for_cats.with(|at| {
            let walls = grid(IVec2::splat(-4), IVec2::splat(4)).map(|step| step.as_vec2() * SQUARE);
            let room = walls.filter(|step| for_cats.at(at + step) > 0.0).map(Vec2::length).fold(1.6, f32::min);
            if room == 0.0 { Self::WALL } else { 1.0 + (1.6 - room) * 1.5 }
        });
        let is_wall = |at| {
            [0.0, 1.0, 2.0, 3.0].iter().any(|way| {
                let way = level::heading(way * 90.0);
                sim.sweep(lifted(at, 0.2) - way * 0.05, way, 0.3, 0.1) < 0.3
            }) || sim.clearance(lifted(at, 0.2), 0.12) < 0.1
        };
        let gate = |door: &Thing| (door.id.clone(), named(&door.kind.worked_by()[0]));
        Self {
            held: runs.then_some(Button::Run).into_iter().collect(),
            going: blank.with(|at| match is_wall(at) || is_wet(at) {
                // A gate may be shut, and the rails beside it are as good a way.
                true if doors().any(|door| door.volume().distance_to(lifted(at, 0.5)) < 0.5) => Self::WALL / 2.0,
                true => Self::WALL,
                false => 1.0,
            }),
            to_pen: cost.ways_to(named("pen"), None),
            pen: named("pen"),
            gates: doors().map(gate).collect(),
            driving: None,
            resting_until: 0,
        }
    }

    /// The seconds that it takes to pen every stray, or `None` if it has not after `limit`.
    pub fn play(&mut self, sim: &mut Sim, limit: u64) -> Option<f32> {
        let began = sim.tick();
        while sim.tick() < began + limit * 60 {
            let now = sim.snapshot();
            let round = now.part::<Round>().copied().unwrap();
            if round.is_won() {
                return Some(round.ticks as f32 / 60.0);
            }
            let command = PlayerInput { stick: self.decide(&now), held: self.held, ..PlayerInput::default() };
            (0..REACTION).for_each(|_| drop(sim.step(&command)));
        }
        None
    }

    fn decide(&mut self, now: &Snapshot) -> Vec2 {
        let mouse = now.player().at.xz();
        let loose: Vec<_> =
            now.things.iter().filter(|it| it.is(KindName::Stray) && it.state != ThingState::PENNED).collect();
        if now.part::<Round>().is_some_and(|round| round.is_stampede) {
            return self.sweep(&loose, mouse);
        }
        let Some(stray) = self.choose(&loose, mouse, now.tick) else { return Vec2::ZERO };
        let at = stray.at.xz();
        if now.tick < self.resting_until {
            return (mouse - at).normalize_or_zero() * f32::from(mouse.distance(at) < STRAYS.flee_distance * 2.0);
        }
        if let Some(treadle) = self.treadle_for(at, now) {
            return self.towards(mouse, treadle, None);
        }
        let forwards = (self.to_pen.ahead(at, 6) - at).normalize_or_zero();
        // Where a wall is behind the stray, it takes the nearest angle that has room.
        let angles = [0.0_f32, 20.0, -20.0, 40.0, -40.0, 60.0, -60.0, 80.0, -80.0].into_iter();
        let mut backs = angles.map(|turn| -Vec2::from_angle(turn.to_radians()).rotate(forwards));
        let has_room = |back: &Vec2| (2..7).all(|step| self.going.at(at + back * step as f32 * SQUARE) < Self::WALL);
        let back = backs.find(has_room).unwrap_or(-forwards);

        let nerve = STRAYS.flee_distance;
        let in_line = (mouse - at).normalize_or_zero().dot(back);
        let (behind, shunned) = match stray.state {
            ThingState::SIT | ThingState::ROLL | ThingState::TEMPTED if in_line > 0.85 => (1.0, 0.0),
            ThingState::SIT | ThingState::ROLL | ThingState::TEMPTED => (2.6, 2.6),
            _ => (nerve - 0.7, if in_line > 0.7 { 0.0 } else { nerve + 0.3 }),
        };
        self.towards(mouse, at + back * behind, Some((at, shunned)))
    }

    /// Keeps behind the hindmost of a stampede, and as near to the middle of the lane as will still startle it.
    fn sweep(&self, loose: &[&ThingSnapshot], mouse: Vec2) -> Vec2 {
        let lag = |at: &Vec2| self.pen.y - at.y - (at.x - mouse.x).abs() * 0.2;
        let Some(hindmost) = loose.iter().map(|stray| stray.at.xz()).max_by(|a, b| lag(a).total_cmp(&lag(b))) else {
            return Vec2::ZERO;
        };
        self.towards(mouse, Vec2::new(hindmost.x * 0.6, hindmost.y - 4.5), None)
    }

    /// It keeps to one stray until that is penned or has worn out its patience. It prefers one that has others ahead of it.
    fn choose<'a>(&mut self, loose: &[&'a ThingSnapshot], mouse: Vec2, tick: u64) -> Option<&'a ThingSnapshot> {
        let present =
            self.driving.as_ref().and_then(|(id, since)| Some((*loose.iter().find(|it| it.id == *id)?, *since)));
        if let Some((stray, _)) = present.filter(|(_, since)| tick < since + PATIENCE) {
            return Some(stray);
        }
        let worth = |stray: &ThingSnapshot| {
            let (at, way) = (stray.at.xz(), self.to_pen.ahead(stray.at.xz(), 5));
            let company = loose.iter().filter(|other| other.at.xz().distance(way) < 2.2).count();
            let is_stale = present.is_some_and(|(present, _)| present.id == stray.id);
            company as f32 * 4.0 - at.distance(mouse) * 0.3 - if is_stale { 100.0 } else { 0.0 }
        };
        let stray = loose.iter().copied().max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        if present.is_some_and(|(present, _)| present.id == stray.id) {
            self.resting_until = tick + RESPITE;
        }
        self.driving = Some((stray.id.clone(), tick));
        Some(stray)
    }

    /// That of the next gate on a stray's way, if the gate is near and shut. Gates are listed, and face, along that way.
    fn treadle_for(&self, stray: Vec2, now: &Snapshot) -> Option<Vec2> {
        let is_ahead = |gate: &ThingSnapshot| (gate.at.xz() - stray).dot(level::heading(gate.facing).xz()) > 0.0;
        let (gate, treadle) =
            self.gates.iter().map(|(id, treadle)| (now.get(id).unwrap(), *treadle)).find(|(gate, _)| is_ahead(gate))?;
        (gate.state == ThingState::CLOSED && gate.at.xz().distance(stray) < 10.0).then_some(treadle)
    }

    /// The stick that leads to a point, keeping if it can some distance from another.
    fn towards(&self, mouse: Vec2, goal: Vec2, shunned: Option<(Vec2, f32)>) -> Vec2 {
        let intrusion = |at: Vec2| shunned.map_or(0.0, |(stray, distance)| (distance - at.distance(stray)).max(0.0));
        let ways = self.going.with(|at| self.going.at(at) + intrusion(at) * 4.0).ways_to(goal, Some(mouse));
        let next = if mouse.distance(goal) < 1.0 { goal } else { ways.ahead(mouse, 2) };
        ((next - mouse) / 0.4).clamp_length_max(1.0)
    }
}
