//! What the editor draws over the level: outlines, cables, handles, and what is about to be placed.

use glam::{Affine3A, Vec3, vec3};
use level::{KindName, Volume, props::Prop};

use crate::{
    LevelEditor, Placed, Tool,
    tools::{Brush, Handle, Held},
};

/// Metres from the camera's focus beyond which the unseen things and the cables of a large level are left out.
const SHOWN_WITHIN: f32 = 30.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tint {
    Unseen,
    /// The net that shows the shape of the land.
    Land,
    Hovered,
    Selected,
    New,
    Cable,
    Doubt,
    Fault,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Mark {
    Outline(Volume),
    Line(Vec<Vec3>),
    /// It is larger while it is pointed at.
    Handle(Vec3, bool),
}

#[derive(Default)]
pub struct Marks {
    pub all: Vec<(Mark, Tint)>,
    pub ghost: Option<(&'static Prop, Affine3A)>,
}

/// It rises between its ends, to be told from the edges of things.
fn arc(from: Vec3, to: Vec3) -> Mark {
    let at = |share: f32| from.lerp(to, share) + Vec3::Y * share * (1.0 - share) * from.distance(to) * 0.6;
    Mark::Line((0..=12_u8).map(|step| at(f32::from(step) / 12.0)).collect())
}

impl Marks {
    fn outline(&mut self, thing: &Placed, tint: Tint) {
        self.all.push((Mark::Outline(thing.volume.grown(0.02)), tint));
        if matches!(tint, Tint::Selected | Tint::New) {
            self.all.push((Mark::Line([thing.at].into_iter().chain(thing.points.iter().copied()).collect()), tint));
            let (ahead, aside) = (level::heading(thing.facing), level::heading(thing.facing + 90.0) * 0.18);
            let foot = thing.volume.centre.with_y(thing.volume.bottom()) + ahead * (thing.volume.size.z / 2.0 + 0.15);
            let has_a_front = !matches!(thing.kind, Some(KindName::Room | KindName::Opening | KindName::Terrain));
            self.all
                .extend(has_a_front.then(|| (Mark::Line(vec![foot - aside, foot + ahead * 0.25, foot + aside]), tint)));
        }
    }
}

impl LevelEditor {
    /// The worst that is said of a thing.
    pub fn trouble_of(&self, thing: &Placed) -> Option<Tint> {
        let remark = self.remarks.iter().find(|remark| remark.entry == Some(thing.entry))?;
        Some(if remark.is_a_fault { Tint::Fault } else { Tint::Doubt })
    }

    pub fn near(&self, focus: Vec3) -> impl Iterator<Item = &Placed> {
        self.placed.iter().filter(move |thing| thing.at.distance(focus) < SHOWN_WITHIN)
    }

    pub fn marks(&self, focus: Vec3) -> Marks {
        let (mut marks, hand) = (Marks::default(), &self.hand);
        for thing in self.near(focus) {
            // The land would be one box round everything.
            let is_outlined = thing.is_unseen() && !matches!(thing.kind, Some(KindName::Terrain | KindName::Scatter));
            self.trouble_of(thing)
                .or(is_outlined.then_some(Tint::Unseen))
                .into_iter()
                .for_each(|tint| marks.outline(thing, tint));
            let switches = thing.inputs.iter().filter_map(|id| self.placed.iter().find(|switch| switch.id == *id));
            marks.all.extend(switches.map(|switch| (arc(switch.volume.centre, thing.volume.centre), Tint::Cable)));
        }
        if matches!(self.tool, Tool::Select | Tool::Wire) && !matches!(hand.held, Some(Held::Thing(_))) {
            self.hovered().into_iter().for_each(|thing| marks.outline(thing, Tint::Hovered));
        }
        if let Some(thing) = self.selected_thing().filter(|_| !matches!(hand.held, Some(Held::Thing(_)))) {
            marks.outline(thing, Tint::Selected);
            let caught = hand.ray.and_then(|ray| Self::handle_along(thing, ray)).map(|(handle, _)| handle);
            let mark = |(handle, at)| {
                (
                    Mark::Handle(at, caught == Some(handle)),
                    if handle == Handle::Plug { Tint::Cable } else { Tint::Selected },
                )
            };
            marks.all.extend(thing.handles().into_iter().filter(|_| self.tool == Tool::Select).map(mark));
        }
        if self.tool == Tool::Wire {
            let switches = self.near(focus).filter(|thing| thing.is_switch);
            marks.all.extend(
                switches.map(|it| (Mark::Handle(it.volume.centre, hand.hovered == Some(it.entry)), Tint::Cable)),
            );
        }
        if let Some((_, thing)) = &hand.ghost {
            marks.outline(thing, Tint::New);
            let placing =
                |scale| Affine3A::from_scale_rotation_translation(scale, level::turned(thing.facing), thing.at);
            marks.ghost = thing.prop.map(|(prop, scale)| (prop, placing(scale)));
        }
        if matches!(self.tool, Tool::Shape(_)) {
            marks.all.extend(self.net_round(hand.spot.unwrap_or(focus)).map(|line| (line, Tint::Land)));
        }
        marks.all.extend(hand.spot.and_then(|spot| self.mark_of_the_tool(spot)));
        marks
    }

    /// Lines two metres apart that lie on the land. From above, the light alone hardly shows a hill.
    fn net_round(&self, spot: Vec3) -> impl Iterator<Item = Mark> {
        const REACH: i8 = 8;
        let middle = (spot / 2.0).round() * 2.0;
        let on_the_land = move |[x, z]: [i8; 2]| {
            let at = middle + vec3(x.into(), 0.0, z.into());
            at.with_y(self.level.terrain_height(at) + 0.1)
        };
        (-REACH..=REACH).step_by(2).flat_map(move |aside| {
            let line = |ends: fn(i8, i8) -> [i8; 2]| (-REACH..=REACH).map(move |along| on_the_land(ends(along, aside)));
            [line(|x, z| [x, z]), line(|z, x| [x, z])].map(|points| Mark::Line(points.collect()))
        })
    }

    fn mark_of_the_tool(&self, spot: Vec3) -> Option<(Mark, Tint)> {
        let anchor = if let Some(Held::Anchor(anchor)) = self.hand.held { anchor } else { spot };
        Some(match (&self.tool, &self.hand.held) {
            (_, Some(Held::Cable(from))) => {
                (arc(self.thing(*from)?.volume.centre, self.hovered().map_or(spot, |to| to.volume.centre)), Tint::Cable)
            }
            (Tool::Shape(brush), _) if !brush.is_a_line() => {
                let round = (0..=36_u8)
                    .map(|step| anchor + level::heading(f32::from(step) * 10.0) * Brush::radius(anchor, spot));
                (Mark::Line(round.map(|at| at.with_y(self.level.terrain_height(at))).collect()), Tint::New)
            }
            (Tool::Shape(_), Some(_)) => (Mark::Line(vec![anchor, spot]), Tint::New),
            (Tool::Shape(_) | Tool::Draw(_), _) => (Mark::Handle(anchor, false), Tint::New),
            _ => return None,
        })
    }
}
