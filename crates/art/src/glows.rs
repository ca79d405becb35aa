//! The light that a prop gives: that of its lamp, or else of the parts that glow, such as a mushroom's cap or a window.

use std::collections::BTreeMap;

use glam::Vec3;
use level::{
    Level, Placement, Volume,
    props::{Part, Prop},
};

/// A part that glows less than this is only bright.
const LEAST_GLOW: f32 = 0.8;
/// Metres. The copies of a part that lie within this are one light.
const ONE_LIGHT: f32 = 1.2;
const MOST_A_PROP: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Glow {
    pub at: Vec3,
    pub range: f32,
    pub colour: Vec3,
    /// The radius of its halo.
    pub halo: f32,
    /// It is the prop's `light`, which also shines as one of the nearest lamps.
    pub is_a_lamp: bool,
}

impl Glow {
    pub fn of_lamp(at: Vec3, range: f32, colour: Vec3) -> Self {
        Self { at, range, colour, halo: (range * 0.16).min(1.3), is_a_lamp: true }
    }

    /// A lamp's range does not grow with its prop.
    fn placed(self, placed: &Placement) -> Self {
        let scale = if self.is_a_lamp { 1.0 } else { placed.scale.max_element() };
        let at = placed.transform().transform_point3(self.at);
        Self { at, range: self.range * scale, halo: self.halo * scale, ..self }
    }

    /// The share of its colour that reaches a point.
    pub fn strength_at(&self, point: Vec3) -> f32 {
        (1.0 - self.at.distance(point) / self.range).max(0.0).powi(2)
    }
}

/// In the prop's own space.
pub fn of_prop(prop: &Prop) -> Vec<Glow> {
    if let Some(light) = prop.light {
        return vec![Glow::of_lamp(light.at, light.range, light.colour.0)];
    }
    let glowing = prop.parts.iter().filter(|part| part.glow >= LEAST_GLOW && part.sheer.is_none() && !part.hidden);
    let mut glows: Vec<_> = glowing.flat_map(of_part).collect();
    glows.sort_by(|a, b| b.range.total_cmp(&a.range));
    // A window's panes, or the spots on a cap, are lost in the light of the largest.
    let mut kept = Vec::<Glow>::new();
    for glow in glows {
        if kept.len() < MOST_A_PROP && kept.iter().all(|larger| larger.at.distance(glow.at) > larger.range * 0.4) {
            kept.push(glow);
        }
    }
    kept
}

fn of_part(part: &Part) -> Vec<Glow> {
    let all = Volume::around(part.corners().flatten()).filter(|all| all.size.max_element() < ONE_LIGHT);
    let boxes = all.map_or_else(|| part.corners().filter_map(Volume::around).collect(), |all| vec![all]);
    let glow = |Volume { centre, size, .. }: Volume| {
        // Its middle side, so that a long thin thing is no beacon.
        let girth = (size.element_sum() - size.min_element() - size.max_element()).min(3.0);
        let colour = part.colour.0.lerp(part.top.unwrap_or(part.colour).0, 0.25);
        let colour = colour / colour.max_element().max(0.3) * (girth * 2.2).min(0.8);
        Glow { at: centre, range: 1.2 + girth * 1.5, colour, halo: 0.16 + girth * 0.85, is_a_lamp: false }
    };
    boxes.into_iter().map(glow).filter(|glow| glow.colour.max_element() > 0.1).collect()
}

/// Each with the index of its prop.
pub fn of_level(level: &Level) -> Vec<(usize, Glow)> {
    let mut by_prop = BTreeMap::new();
    let mut all = Vec::new();
    for (index, placed) in level.props.iter().enumerate().filter(|(_, placed)| !placed.prop.backdrop) {
        let glows = by_prop.entry(&placed.prop.name).or_insert_with(|| of_prop(placed.prop));
        all.extend(glows.iter().map(|glow| (index, glow.placed(placed))));
    }
    all
}
