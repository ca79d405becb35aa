//! The ways from one patch to another: steps across a shared edge, and jumps.

use glam::{IVec2, Vec2, Vec3};

use super::{
    super::polygon::{Jump, Link, edges},
    CELL, OpenGround,
    patches::Patch,
};
use crate::engine::{
    physics::{Against, Physics},
    tuning::MOTION,
};

/// The metres by which neighbouring cells may differ in height, which allows for a steep ramp.
const STEP: f32 = 0.36;
/// Metres above the higher end of a jump that must be clear.
const HEADROOM: f32 = 0.4;

impl Patch {
    /// In the order of a polygon's.
    pub fn corners(&self) -> [IVec2; 4] {
        [IVec2::new(self.min.x, self.max.y), self.max, IVec2::new(self.max.x, self.min.y), self.min]
    }

    /// Whether at most so many cells lie between them.
    pub fn is_within(&self, other: &Self, cells: i32) -> bool {
        (self.min - other.max).max(other.min - self.max).max_element() <= cells
    }

    fn cell_nearest(&self, to: IVec2) -> IVec2 {
        to.clamp(self.min, self.max - 1)
    }
}

impl OpenGround {
    fn height(&self, patch: &Patch, at: Vec2) -> f32 {
        patch.floor.unwrap_or_else(|| self.terrain().height(at))
    }

    /// Adds a link for each stretch along which `ours` can be left for `theirs`, which is the polygon `to`.
    pub(super) fn add_steps(&self, ours: &Patch, theirs: &Patch, to: u32, links: &mut Vec<Link>) {
        for [start, end] in edges(&ours.corners()) {
            let along = (end - start).signum();
            let beyond = |step: i32| start + along * step + along.min(IVec2::ZERO) + along.perp().min(IVec2::ZERO);
            let [first, last] =
                [0, (end - start).abs().max_element() - 1].map(|step| theirs.cell_nearest(beyond(step)));
            let [first, last] = [first, last].map(|cell| (cell - beyond(0)).dot(along));
            if first < 0
                || last >= (end - start).abs().max_element()
                || theirs.cell_nearest(beyond(first)) != beyond(first)
            {
                continue;
            }
            for step in first..=last {
                let ends = [step, step + 1].map(|step| self.point(start + along * step));
                let rise = || {
                    (self.height(ours, ends[0].midpoint(ends[1])) - self.height(theirs, ends[0].midpoint(ends[1])))
                        .abs()
                };
                if ours.floor.or(theirs.floor).is_some() && rise() > STEP {
                    continue;
                }
                match links.last_mut().filter(|link| link.to == to && link.ends[1] == ends[0] && step > first) {
                    Some(link) => link.ends[1] = ends[1],
                    None => links.push(Link { to, ends }),
                }
            }
        }
    }

    /// There is one back for each, so that whoever gets up can get down.
    pub(super) fn jump(&self, ours: &Patch, theirs: &Patch, to: u32, physics: &Physics) -> Option<Jump> {
        let key = |patch: &Patch| (patch.floor, patch.min.to_array());
        let is_reversed = key(ours) < key(theirs);
        let (upper, lower) = if is_reversed { (theirs, ours) } else { (ours, theirs) };
        let top = upper.cell_nearest(lower.cell_nearest((upper.min + upper.max - 1) / 2));
        let [top, foot] = [(upper, top), (lower, lower.cell_nearest(top))].map(|(patch, cell)| {
            let at = self.point(cell) + CELL / 2.0;
            Vec3::new(at.x, self.height(patch, at), at.y)
        });
        let (span, peak) = ((top - foot).with_y(0.0).length(), top.y.max(foot.y) + HEADROOM);
        let is_in_range =
            (CELL / 2.0..=MOTION.longest_jump).contains(&span) && (top.y - foot.y).abs() <= MOTION.highest_jump;
        let is_walked = || {
            let below = physics.ray(top.midpoint(foot) + Vec3::Y * STEP / 2.0, Vec3::NEG_Y, STEP, Against::Fixed);
            below.is_some_and(|hit| hit.distance > 0.0)
        };
        let arc = [foot + Vec3::Y * HEADROOM / 2.0, foot.with_y(peak), top.with_y(peak)];
        let is_clear = || arc.array_windows().all(|[from, to]| physics.in_sight(*from, *to, None));
        let ends = if is_reversed { [foot, top] } else { [top, foot] };
        (is_in_range && !is_walked() && is_clear()).then_some(Jump { to, ends })
    }
}
