//! Light probes: a grid that fills all space, of which each point is worked out when it is first asked for.
//!
//! Roaches feel the light by these, and the view lights their levels from the very same ones.

use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use glam::{IVec3, Vec3};
use level::{Level, calendar::TICKS_AN_HOUR, props};

use super::{sky::Sky, tuning::LIGHT};
use crate::engine::{Bounds, OrderedQuery, Phase, Physics, Place, Registry, Setup, SpatialIndex, ThingState};

/// Metres within which a solid shades the sun.
pub(crate) const SKY_REACH: f32 = 80.0;
/// A lamp's own bulb or holder, this near to it, shades nothing.
const BULB: f32 = 0.1;
/// How many of the nearest probes are averaged, and how many are kept before all are forgotten.
const AVERAGED: usize = 3;
const MOST_KEPT: usize = 100_000;

pub(super) fn register(game: &mut Registry) {
    game.setup(Setup::Settle, follow_sources).systems(Phase::Physics, follow_sources);
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Probe {
    /// The colour of all the lamps that reach it.
    pub lamps: Vec3,
    /// Whether the sun does, or the moon.
    pub in_sun: bool,
}

impl Probe {
    /// Metres from one to the next.
    pub const SPACING: f32 = 0.3;

    /// Each lies in the middle of its cell, and so not on the round heights at which floors are laid.
    pub fn place(cell: IVec3) -> Vec3 {
        (cell.as_vec3() + 0.5) * Self::SPACING
    }

    pub fn cell_of(at: Vec3) -> IVec3 {
        (at / Self::SPACING).floor().as_ivec3()
    }
}

/// A thing that shines while it is on.
#[derive(Component)]
pub(crate) struct Lamp(pub props::Light);

#[derive(Debug, Clone, Copy, PartialEq)]
struct Glow {
    at: Vec3,
    range: f32,
    colour: Vec3,
}

impl Glow {
    /// Its range says how far a lamp is bright, whatever its colour.
    fn new(at: Vec3, light: props::Light) -> Self {
        let hue = light.colour.0 / light.colour.0.max_element().max(f32::EPSILON);
        Self { at, range: light.range, colour: hue * LIGHT.lamp_strength }
    }

    fn indexed(self) -> (Bounds, Self) {
        (Bounds::ball(self.at, self.range), self)
    }
}

/// All that the probes depend on.
#[derive(Debug, Clone, Default, PartialEq)]
struct Sources {
    sun: Vec3,
    daylight: f32,
    lamps: Vec<Glow>,
    solids_changed: u32,
}

/// Present in a level with roaches.
#[derive(Resource)]
pub(crate) struct Light {
    of_props: SpatialIndex<Glow>,
    of_lamps: SpatialIndex<Glow>,
    sources: Sources,
    /// Counts the changes of the sources.
    edition: u32,
    probes: BTreeMap<[i32; 3], Probe>,
}

impl Light {
    pub fn of(level: &Level) -> Self {
        let of_props = level.props.iter().filter_map(|placed| {
            let light = placed.prop.light?;
            Some(Glow::new(placed.transform().transform_point3(light.at), light).indexed())
        });
        let sources = Sources { sun: level.sun, daylight: level.daylight, ..Sources::default() };
        let (of_props, of_lamps) = (of_props.collect(), SpatialIndex::default());
        Self { of_props, of_lamps, sources, edition: 0, probes: BTreeMap::new() }
    }

    /// The lights whose range may hold a point.
    fn glows_near(&self, at: Vec3) -> impl Iterator<Item = &Glow> {
        self.of_props.near(at, 0.0).chain(self.of_lamps.near(at, 0.0))
    }

    /// The way to the sun or the moon, if there is either.
    pub fn sun(&self) -> Option<Vec3> {
        (self.sources.daylight > 0.0).then_some(self.sources.sun)
    }

    fn measure(&self, physics: &Physics, cell: IVec3) -> Probe {
        let at = Probe::place(cell);
        let lamps = self.glows_near(at).filter_map(|lamp| {
            let (way, distance) = (lamp.at - at).normalize_and_length();
            let nearness = 1.0 - distance / lamp.range;
            let reaches = nearness > 0.0 && (distance <= BULB || !physics.is_shaded(at, way, distance - BULB));
            reaches.then(|| lamp.colour * nearness * nearness)
        });
        Probe { lamps: lamps.sum(), in_sun: self.sun().is_some_and(|sun| !physics.is_shaded(at, sun, SKY_REACH)) }
    }

    fn colour_of(&self, probe: Probe) -> Vec3 {
        let sky = self.sources.daylight * if probe.in_sun { 1.0 } else { LIGHT.shade };
        probe.lamps.max(Vec3::splat(sky))
    }

    fn colour(&mut self, physics: &Physics, cell: IVec3) -> Vec3 {
        let probe = self.probes.get(&cell.to_array()).copied().unwrap_or_else(|| {
            let probe = self.measure(physics, cell);
            self.probes.insert(cell.to_array(), probe);
            probe
        });
        self.colour_of(probe)
    }

    /// That of the one probe nearest to a point, for judging a place from afar.
    pub fn glance(&mut self, physics: &Physics, at: Vec3) -> f32 {
        self.colour(physics, Probe::cell_of(at)).max_element()
    }

    /// Whether it is too bright for a roach just above a surface: the nearest probes that no wall hides are averaged.
    pub fn is_bright(&mut self, physics: &Physics, at: Vec3, up: Vec3) -> bool {
        let is_in_reach = |lamp: &Glow| lamp.at.distance_squared(at) < lamp.range * lamp.range;
        if self.sources.daylight <= LIGHT.threshold && !self.glows_near(at).any(is_in_reach) {
            return false;
        }
        let above = at + up * Probe::SPACING / 2.0;
        let first = Probe::cell_of(above - Probe::SPACING / 2.0);
        let mut around: [IVec3; 8] =
            std::array::from_fn(|bits| first + (IVec3::splat(bits as i32) >> IVec3::new(0, 1, 2) & 1));
        let distance = |cell: &IVec3| Probe::place(*cell).distance_squared(above);
        around.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let in_sight = around.into_iter().filter(|cell| {
            let (way, length) = (Probe::place(*cell) - at).normalize_and_length();
            length == 0.0 || !physics.is_shaded(at, way, length)
        });
        let seen = in_sight.take(AVERAGED).map(|cell| self.colour(physics, cell));
        let (sum, count) = seen.fold((Vec3::ZERO, 0.0), |(sum, count), colour| (sum + colour, count + 1.0));
        sum.max_element() > LIGHT.threshold * count
    }
}

/// Forgets the probes when a lamp, a door or the hour has changed.
pub(crate) fn follow_sources(
    physics: Res<Physics>,
    sky: Option<Res<Sky>>,
    lamps: OrderedQuery<(&Lamp, &Place, &ThingState)>,
    light: If<ResMut<Light>>,
) {
    let light = light.0.into_inner();
    let hour = sky.map(|sky| level::Moment(sky.now.0 / TICKS_AN_HOUR * TICKS_AN_HOUR));
    let lit = lamps.iter().filter(|(.., state)| **state == ThingState::ON);
    let sources = Sources {
        sun: hour.map_or(light.sources.sun, level::Moment::sun),
        daylight: hour.map_or(light.sources.daylight, level::Moment::daylight),
        lamps: lit.map(|(Lamp(lamp), place, _)| Glow::new(place.at + lamp.at, *lamp)).collect(),
        solids_changed: physics.changes,
    };
    if sources.lamps != light.sources.lamps {
        light.of_lamps = sources.lamps.iter().copied().map(Glow::indexed).collect();
    }
    if sources != light.sources {
        (light.sources, light.edition) = (sources, light.edition + 1);
        light.probes.clear();
    } else if light.probes.len() > MOST_KEPT {
        light.probes.clear();
    }
}

/// The probes of a level with roaches, for drawing.
#[derive(Clone, Copy)]
pub struct Probes<'a>(&'a Light, &'a Physics);

impl<'a> Probes<'a> {
    pub(crate) fn of(world: &'a World) -> Option<Self> {
        Some(Self(world.get_resource()?, world.resource()))
    }

    /// It changes whenever any probe may have.
    pub fn edition(self) -> u32 {
        self.0.edition
    }

    pub fn get(self, cell: IVec3) -> Probe {
        self.0.measure(self.1, cell)
    }

    pub fn is_too_bright(self, probe: Probe) -> bool {
        self.0.colour_of(probe).max_element() > LIGHT.threshold
    }
}
