//! How far off each prop is drawn, and in what detail.

use art::{Detail, forest::is_tree};
use bevy::platform::collections::HashMap;
use level::{Placement, limits};

use crate::{environment::is_living, materials::Role, scene::BuiltScene};

/// Small things keep their detail as if they were this large, or they would be coarse at the cat's feet.
const SMALLEST: f32 = 1.2;
/// The parts of what is larger than this are not, so it keeps its detail little further.
const LARGEST: f32 = 7.0;
/// What is larger than this is a landmark, and is seen from anywhere. In a living level it must be this tall.
const LANDMARK: f32 = 10.0;
const ANYWHERE: f32 = limits::WORLD_METRES * 4.0;
/// A prop of which a living level has more copies than this is part of the countryside, and no landmark.
const COMMON: usize = 12;

/// In metres. Beyond the last, a prop would be a speck.
#[derive(Clone, Copy)]
pub(super) struct Reaches {
    near: f32,
    middle: f32,
    far: f32,
    /// A cut-out takes over from it.
    pub is_forest: bool,
    is_landmark: bool,
}

impl Reaches {
    /// One for each of the level's props.
    pub fn of_all(scene: &BuiltScene, is_edited: bool) -> Vec<Self> {
        let mut copies = HashMap::<&str, usize>::new();
        scene.level.props.iter().for_each(|placed| *copies.entry(&placed.prop.name).or_default() += 1);
        let is_common = |placed: &Placement| is_living(&scene.level) && copies[&*placed.prop.name] > COMMON;
        scene.level.props.iter().map(|placed| Self::of(placed, is_common(placed), is_edited, scene)).collect()
    }

    fn of(placed: &Placement, is_common: bool, is_edited: bool, scene: &BuiltScene) -> Self {
        let (quality, lives) = (scene.quality(), is_living(&scene.level));
        let size = placed.prop.size().max_element() * placed.scale.max_element();
        let is_forest = is_common && is_tree(placed.prop) && placed.is_always_there();
        let is_landmark = lives && !is_common && placed.prop.size().y * placed.scale.y > LANDMARK;
        let furthest = match () {
            () if is_forest => quality.furthest.min(quality.tree_reach * size),
            () if is_landmark || !lives && size > LANDMARK => ANYWHERE,
            () if lives => quality.furthest * (size * 2.0 / LANDMARK).sqrt().max(1.0),
            () if is_edited => quality.furthest * 3.0,
            () => quality.furthest,
        };
        // Walls hide most of an indoor level, which leaves more to spend on the rest. A maker looks from far above.
        let allowance = if scene.level.indoors || is_edited && !is_common { 2.5 } else { 1.0 };
        let [near, middle] = [quality.near_reach, quality.middle_reach]
            .map(|it| allowance * it * size.clamp(SMALLEST, LARGEST) + (size - LARGEST).max(0.0) * 0.6);
        let is_undergrowth = is_common && placed.prop.hulls().is_empty();
        let far_reach = if is_undergrowth { quality.undergrowth_reach } else { quality.far_reach };
        let far = if is_landmark { ANYWHERE } else { allowance * far_reach * size };
        Self { near: near.min(furthest), middle: middle.min(furthest), far: far.min(furthest), is_forest, is_landmark }
    }

    pub fn furthest(self) -> f32 {
        self.far.max(self.middle)
    }

    pub fn detail_at(self, distance: f32) -> Option<Detail> {
        let all = [(Detail::Near, self.near), (Detail::Middle, self.middle), (Detail::Far, self.far)];
        all.into_iter().find(|(_, reach)| distance < *reach).map(|(detail, _)| detail)
    }

    /// It has dwindled away `margin` metres short of its reach, which is how late it may be spawned.
    pub fn role(self, margin: f32) -> Role {
        let landmark = self.is_landmark;
        Role { reach: (self.far < ANYWHERE).then_some(self.furthest() - margin), landmark, ..Role::SCENERY }
    }
}
