//! The ground that a level gives to its town.

use bevy_ecs::prelude::*;
use glam::{Vec3, Vec3Swizzles};
use level::{Kind, Volume, heading};

use super::tuning::TOWN;
use crate::engine::{CurrentLevel, RandomStream};

/// Only a level with a calendar, terrain and a town's sign has one.
#[derive(Resource)]
pub(crate) struct Land {
    plots: Vec<Volume>,
    pub square: Vec3,
    pub trunks: Vec<Trunk>,
    pub waters: Vec<Volume>,
}

/// That of a tree on the land that is stout enough to build on.
#[derive(Clone, Copy)]
pub(crate) struct Trunk {
    pub foot: Vec3,
    pub top: Vec3,
    pub radius: f32,
}

pub(super) fn survey(mut commands: Commands, level: Res<CurrentLevel>) {
    /// Metres: from the sign to the middle of the square, and the least radius of a trunk.
    const SQUARE: f32 = 5.0;
    const STOUT: f32 = 0.35;
    let sign = level.things.iter().find(|thing| matches!(thing.kind, Kind::TownSign(_)));
    let (Some(sign), Some(terrain), true) = (sign, &level.terrain, level.has_a_town()) else { return };
    let square = terrain.ground((sign.at + heading(sign.facing) * SQUARE).xz());
    let mut land =
        Land { plots: level.town_land().collect(), square, trunks: Vec::new(), waters: level.waters().collect() };
    let trees = level.props.iter().filter(|placed| !placed.prop.climbs.is_empty() && land.holds(placed.at));
    let trunks = trees.flat_map(|placed| {
        placed.prop.climbs.iter().map(|climb| {
            let [foot, top] = [climb.from, climb.to].map(|end| placed.transform().transform_point3(end));
            Trunk { foot, top, radius: climb.radius * placed.scale.x }
        })
    });
    land.trunks = trunks.filter(|trunk| trunk.radius >= STOUT).collect();
    commands.insert_resource(land);
}

impl Land {
    /// Seen from above. It is 0 on the land.
    pub fn distance_to(&self, at: Vec3) -> f32 {
        self.plots.iter().map(|plot| plot.distance_to(at.with_y(plot.centre.y))).fold(f32::INFINITY, f32::min)
    }

    pub fn holds(&self, at: Vec3) -> bool {
        self.distance_to(at) == 0.0
    }

    pub fn takes_orders_from(&self, at: Vec3) -> bool {
        self.distance_to(at) <= TOWN.orders_within
    }

    pub fn is_wet(&self, at: Vec3) -> bool {
        self.waters.iter().any(|water| at.y < water.top() && water.contains(at))
    }

    pub fn any_point(&self, random: &mut RandomStream) -> Vec3 {
        let by_area: Vec<_> = self.plots.iter().map(|plot| (plot, plot.size.x * plot.size.z)).collect();
        let [x, z] = [(); 2].map(|()| random.between([-0.5, 0.5]));
        let within = |plot: &&Volume| plot.centre + plot.rotation * (plot.size * Vec3::new(x, 0.0, z));
        random.weighted(&by_area).map_or(self.square, within)
    }

    /// A point of the land, within so many metres of another along each axis if the first try finds one.
    pub fn any_point_near(&self, at: Vec3, reach: f32, random: &mut RandomStream) -> Vec3 {
        let [x, z] = [(); 2].map(|()| random.between([-reach, reach]));
        Some(at + Vec3::new(x, 0.0, z)).filter(|point| self.holds(*point)).unwrap_or_else(|| self.any_point(random))
    }
}
