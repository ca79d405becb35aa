//! Where a piece comes to stand, and whether it may.

use bevy_ecs::prelude::*;
use glam::{Vec2, Vec3, Vec3Swizzles};
use level::{
    Volume, facing_of, heading, limits,
    terrain::{Terrain, grid},
    town::{Piece, Stands},
    turn_between,
};

use super::{
    land::{Land, Trunk},
    layout::Layout,
    refusal::Refusal,
    state::Town,
    store::can_afford,
    tuning::TOWN,
};
use crate::{
    engine::{CurrentLevel, Physics, Place, RayHit},
    features::valley::Life,
    player::{Progress, player_in},
};

/// Metres above a point from which the surface under it is looked for.
const STEP: f32 = 0.3;
/// The radius of the balls with which a piece feels for room, and the metres between them.
const FEELER: f32 = 0.18;
const FEELERS_APART: f32 = 0.45;
/// A piece that is lower than this many metres is walked over, and is in nobody's way.
const FLAT: f32 = 0.12;

/// All that decides whether a piece may stand somewhere.
pub(crate) struct Site<'a> {
    pub(super) town: &'a Town,
    pub(super) land: &'a Land,
    pub(super) layout: &'a Layout,
    pub(super) physics: &'a Physics,
    pub(super) terrain: &'a Terrain,
    pub(super) life: &'a Life,
    pub(super) progress: &'a Progress,
    pub(super) player: Vec3,
}

impl<'a> Site<'a> {
    pub fn of(world: &'a World) -> Option<Self> {
        Some(Self {
            town: world.resource(),
            land: world.get_resource()?,
            layout: world.resource(),
            physics: world.resource(),
            terrain: world.resource::<CurrentLevel>().terrain.as_ref()?,
            life: world.resource(),
            progress: world.resource(),
            player: player_in(world).get::<Place>()?.at,
        })
    }

    /// Meets any piece but a line and the one that is being `moved`.
    fn ray(&self, from: Vec3, direction: Vec3, range: f32, moved: Option<u32>) -> Option<RayHit> {
        let bears = |number: u32| Some(number) != moved && self.town.pieces[&number].kind.line.is_none();
        self.physics.ray_at(from, direction, range, |owner| self.layout.number_of(owner).is_some_and(bears))
    }

    pub fn surface_along(&self, from: Vec3, direction: Vec3, moved: Option<u32>) -> Option<Vec3> {
        const STRIDE: f32 = 0.1;
        const STRIDES: u16 = 2_000;
        let mut points = (0..STRIDES).map(|stride| from + direction * f32::from(stride) * STRIDE);
        let ground = points.find(|at| self.terrain.covers(at.xz()) && at.y < self.terrain.height(at.xz()))?;
        let hit = self.ray(from, direction, from.distance(ground), moved);
        // What is pointed at a wall goes at its foot.
        Some(hit.map_or(self.terrain.ground(ground.xz()), |hit| hit.point + hit.normal.with_y(0.0) * STEP))
    }

    fn surface_under(&self, at: Vec3, moved: Option<u32>) -> Vec3 {
        let ground = self.terrain.ground(at.xz());
        let from = ground.with_y(at.y.max(ground.y) + STEP);
        let hit = self.ray(from, Vec3::NEG_Y, from.y - ground.y, moved).filter(|hit| hit.distance > 0.0);
        hit.map_or(ground, |hit| hit.point)
    }

    fn trunk_near(&self, at: Vec3) -> Option<Trunk> {
        let gap = |trunk: &Trunk| trunk.foot.xz().distance(at.xz()) - trunk.radius;
        let near = self.land.trunks.iter().copied().filter(|trunk| gap(trunk) < TOWN.building.trunk_within);
        near.min_by(|a, b| gap(a).total_cmp(&gap(b)))
    }

    /// Sets a piece down on what is under it, or against the nearest trunk.
    pub fn settle(&self, wanted: &Piece, moved: Option<u32>) -> Piece {
        /// Metres up a trunk below which a piece would be in the grass.
        const LOWEST: f32 = 1.1;
        let mut piece = Piece { at: self.surface_under(wanted.at, moved), to: None, ..wanted.clone() };
        if wanted.kind.line.is_some() {
            let to = self.surface_under(wanted.ends()[1], moved);
            (piece.to, piece.facing) = (Some(to), facing_of(to - piece.at) - 90.0);
        } else if let Some(Trunk { foot, top, radius }) = self.trunk_near(wanted.at)
            && wanted.kind.stands == Stands::Trunk
        {
            let height = wanted.at.y.min(top.y).max(foot.y + LOWEST);
            let core = foot.lerp(top, (height - foot.y) / (top.y - foot.y));
            piece.facing = facing_of(wanted.at - core);
            piece.at = core + heading(piece.facing) * radius;
        }
        // Millimetres keep a save short.
        let rounded = |at: Vec3| (at * 1000.0).round() / 1000.0;
        Piece {
            at: rounded(piece.at),
            to: piece.to.map(rounded),
            facing: turn_between(0.0, piece.facing).round(),
            ..piece
        }
    }

    /// Whether the piece of this `number`, if there is one, may give way to another, or to none.
    pub fn check(&self, number: Option<u32>, new: Option<&Piece>) -> Result<(), Refusal> {
        Refusal::NotInTown.unless(self.town.is_founded && self.land.takes_orders_from(self.player))?;
        let old = number.and_then(|number| self.town.pieces.get(&number));
        let stays_put = old.zip(new).is_some_and(|(old, new)| *old == Piece { dye: old.dye.clone(), ..new.clone() });
        Refusal::Laden.unless(stays_put || old.is_none_or(|old| !self.is_laden(old)))?;
        let Some(new) = new else { return Refusal::Nothing.unless(old.is_some()) };
        let is_known = old.map_or(self.town.can_build(new.kind, self.progress), |old| old.kind == new.kind);
        Refusal::Locked.unless(is_known && new.dye.iter().all(|dye| self.town.has_dye(dye)))?;
        Refusal::TooManyPieces.unless(old.is_some() || self.town.pieces.len() < limits::PIECES)?;
        if !stays_put {
            self.check_footing(new, number)?;
            self.check_room(new, number)?;
        }
        Refusal::TooDear.unless(can_afford(self.life, &new.cost(), &old.map(Piece::cost).unwrap_or_default()))
    }

    fn is_laden(&self, piece: &Piece) -> bool {
        let volume = piece.volume().grown(0.05);
        let rests = |foot: &Vec3| {
            let bears = || self.ray(*foot + Vec3::Y * 0.02, Vec3::NEG_Y, STEP, None).is_some();
            foot.y > piece.at.y + FLAT && volume.contains(*foot) && Piece::is_raised(*foot, self.terrain) && bears()
        };
        let standing = self.town.pieces.values().filter(|other| other.kind.stands != Stands::Trunk);
        let can_bear = piece.kind.line.is_none() && !piece.kind.prop().hulls().is_empty();
        can_bear && standing.flat_map(Piece::ends).any(|foot| rests(&foot))
    }

    fn check_footing(&self, piece: &Piece, moved: Option<u32>) -> Result<(), Refusal> {
        let (volume, tuning) = (piece.volume(), &TOWN.building);
        let footprint = |share: f32| {
            let corners = Volume { size: volume.size * share, ..volume }.corners();
            [0, 1, 4, 5].map(|index| corners[index].with_y(piece.at.y))
        };
        Refusal::Outside.unless(footprint(0.9).into_iter().chain(piece.ends()).all(|at| self.land.holds(at)))?;
        Refusal::TooHigh
            .unless(piece.ends().iter().all(|end| end.y - self.terrain.height(end.xz()) < tuning.highest))?;
        if let Some(line) = &piece.kind.line {
            Refusal::TooShort.unless(piece.length() >= line.length.min(1.0))?;
            Refusal::TooLong.unless(piece.length() <= Piece::LONGEST_LINE)?;
            Refusal::Steep.unless((piece.ends()[1].y - piece.at.y).abs() <= piece.length() * 0.7)?;
            let on_the_way = (0..=20u8).map(|step| piece.along(f32::from(step) / 20.0, self.terrain));
            return Refusal::Wet.unless(!on_the_way.chain(piece.ends()).any(|at| self.land.is_wet(at)));
        }
        if piece.kind.stands == Stands::Trunk {
            return Refusal::NoTrunk.unless(self.trunk_near(piece.at).is_some());
        }
        if Piece::is_raised(piece.at, self.terrain) {
            let is_borne = |at: Vec3| (self.surface_under(at, moved).y - piece.at.y).abs() < FLAT;
            return Refusal::Unsteady
                .unless(piece.kind.stands == Stands::Ground && footprint(0.4).into_iter().all(is_borne));
        }
        let is_wet = |at: Vec3| self.land.is_wet(self.terrain.ground(at.xz()));
        if piece.kind.stands == Stands::Bank {
            Refusal::Wet.unless(!is_wet(piece.at))?;
            let ahead =
                |step: u8| heading(piece.facing) * (piece.radius() + tuning.water_within) * f32::from(step) / 8.0;
            return Refusal::NoWater.unless((1..=8).any(|step| is_wet(piece.at + ahead(step))));
        }
        let ground = footprint(0.8).into_iter().chain([piece.at]);
        Refusal::Wet.unless(!ground.clone().any(is_wet))?;
        Refusal::Steep
            .unless(ground.into_iter().all(|at| (self.terrain.height(at.xz()) - piece.at.y).abs() < tuning.unevenness))
    }

    /// Nothing solid may be where the piece is. Two that have no floors may not share their boxes either.
    fn check_room(&self, piece: &Piece, moved: Option<u32>) -> Result<(), Refusal> {
        let (volume, prop) = (piece.volume(), piece.kind.prop());
        if !takes_room(piece) {
            return Ok(());
        }
        let (min, max) = volume.bounds();
        let mut solids = self.physics.obstacles_within(min.xz(), max.xz());
        solids.retain(|solid| {
            let owner = solid.owner.and_then(|owner| self.layout.number_of(owner));
            // Lines are meant to meet.
            owner.is_none_or(|it| Some(it) != moved && (piece.to.is_none() || self.town.pieces[&it].to.is_none()))
        });
        let is_touched = |at: &Vec3| solids.iter().any(|solid| (solid.touches)(*at, FEELER));
        Refusal::Blocked.unless(!self.feelers(piece).iter().any(is_touched))?;

        let hulls: Vec<_> = self.hull_boxes(piece).collect();
        let mut others = self.town.pieces.iter().filter(|(number, other)| {
            Some(**number) != moved && other.to.is_none() && other.at.distance(piece.at) < 20.0 && takes_room(other)
        });
        let is_in_the_way = |other: &Piece| {
            let are_boxes = piece.to.is_none() && !prop.floor && !other.kind.prop().floor;
            are_boxes && overlap(volume, other.volume())
                || hulls.iter().any(|hull| hull.contains(other.at + Vec3::Y * 2.0 * FLAT))
        };
        Refusal::Blocked.unless(!others.any(|(_, other)| is_in_the_way(other)))?;
        Refusal::OnThePlayer.unless(hulls.iter().all(|hull| hull.distance_to(self.player + Vec3::Y * STEP) > 0.25))
    }

    /// The box round each of its solids.
    fn hull_boxes(&self, piece: &Piece) -> impl Iterator<Item = Volume> {
        let rotation = level::turned(piece.facing);
        piece.models(self.terrain).into_iter().flat_map(move |(prop, transform)| {
            prop.hulls().iter().filter_map(move |corners| {
                let turned = corners.iter().map(|at| rotation.inverse() * transform.transform_point3(*at));
                Volume::around(turned).map(|own| Volume { centre: rotation * own.centre, rotation, ..own })
            })
        })
    }

    /// Points just above its footprint, and in the middle of each of its solids.
    fn feelers(&self, piece: &Piece) -> Vec<Vec3> {
        let (volume, lift) = (piece.volume(), Vec3::Y * (FEELER + FLAT));
        if piece.to.is_some() {
            // Its ends may run into what it joins.
            let steps = (piece.length() / FEELERS_APART) as u16;
            let along = |step: u16| piece.along(f32::from(step) / f32::from(steps), self.terrain) + lift;
            return (2..steps.saturating_sub(1)).map(along).collect();
        }
        let half = (volume.size.xz() * 0.42 - FEELER).max(Vec2::ZERO);
        let steps = (half / FEELERS_APART).ceil().as_ivec2();
        let foot = volume.centre.with_y(piece.at.y) + lift;
        let offsets = grid(-steps, steps).map(|step| half * step.as_vec2() / steps.as_vec2().max(Vec2::ONE));
        let middles = self.hull_boxes(piece).map(|hull| hull.centre.with_y(hull.centre.y.max(foot.y)));
        let all = offsets.map(|offset| foot + volume.rotation * offset.extend(0.0).xzy()).chain(middles);
        let is_on_a_trunk = piece.kind.stands == Stands::Trunk;
        all.filter(|at| !is_on_a_trunk || (*at - piece.at).dot(heading(piece.facing)) > 0.55).collect()
    }
}

fn takes_room(piece: &Piece) -> bool {
    let prop = piece.kind.prop();
    if piece.to.is_some() { !prop.hulls().is_empty() && !piece.kind.conducts } else { piece.volume().size.y > FLAT }
}

/// Whether two upright boxes share more than their edges.
fn overlap(one: Volume, other: Volume) -> bool {
    const CORE: f32 = 0.8;
    let axes = [one, other].into_iter().flat_map(|volume| [Vec3::X, Vec3::Z].map(|axis| volume.rotation * axis));
    let reach = |volume: Volume, axis: Vec3| (volume.rotation.inverse() * axis).abs().dot(volume.size) * CORE / 2.0;
    axes.chain([Vec3::Y])
        .all(|axis| (other.centre - one.centre).dot(axis).abs() < reach(one, axis) + reach(other, axis))
}
