//! A behaviour tree that starts again whenever it ends, times its leaves, and can show itself.

use std::fmt::Debug;

use bevy_ecs::prelude::*;
use bonsai_bt::{Action, BT, Behavior, Event, Failure, Race, Running, Select, Sequence, Status, Success, WaitForever};

use crate::engine::DT;

/// One line of a tree, as the overlay shows it.
#[derive(Debug, Clone, PartialEq)]
pub struct TreeNode {
    pub depth: usize,
    pub words: String,
    /// What a leaf answered, if it was asked in this tick.
    pub verdict: Option<LeafResult>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LeafResult {
    Yes,
    No,
    Running,
}

/// For how many ticks a leaf has been running.
#[derive(Clone, Copy)]
pub(super) struct Clock(u32);

impl Clock {
    pub fn is_new(self) -> bool {
        self.0 == 0
    }

    pub fn seconds(self) -> f32 {
        self.0 as f32 * DT
    }

    /// True for one tick.
    pub fn strikes(self, seconds: f32) -> bool {
        self.0 == (seconds / DT).round() as u32
    }

    pub fn runs_for(self, seconds: f32) -> Status {
        if self.0 < (seconds / DT).round() as u32 { Running } else { Success }
    }
}

pub(super) fn check(holds: bool) -> Status {
    if holds { Success } else { Failure }
}

/// Leaves that must each succeed in turn.
pub(super) fn steps<A>(leaves: impl IntoIterator<Item = A>) -> Behavior<A> {
    Sequence(leaves.into_iter().map(Action).collect())
}

/// Breaks off what it is doing as soon as any of the conditions holds.
pub(super) fn until<A>(conditions: impl IntoIterator<Item = A>, behavior: Behavior<A>) -> Behavior<A> {
    let watch = Select(conditions.into_iter().map(Action).chain([WaitForever]).collect());
    Race(vec![watch.memory(false), behavior])
}

#[derive(Component)]
pub(crate) struct Mind<A> {
    behavior: Behavior<A>,
    tree: BT<A, ()>,
    /// The leaves that were asked in this tick.
    answers: Vec<(A, Status, Clock)>,
}

impl<A: Copy + PartialEq + Debug> Mind<A> {
    pub(super) fn new(behavior: Behavior<A>) -> Self {
        Self { tree: BT::new(behavior.clone(), ()), behavior, answers: Vec::new() }
    }

    /// A tree that ends starts again in the same tick, so that no tick is spent on changing its mind.
    pub(super) fn think(&mut self, mut act: impl FnMut(A, Clock) -> Status) {
        let mut running = self.answers.drain(..).find(|(_, status, _)| *status == Running);
        for _ in 0..2 {
            self.tree.tick(&Event::zero_dt_args(), &mut |leaf, ()| {
                let clock = running.filter(|(it, ..)| it == leaf.action).map_or(Clock(0), |(.., it)| Clock(it.0 + 1));
                let status = act(*leaf.action, clock);
                self.answers.push((*leaf.action, status, clock));
                (status, 0.0)
            });
            if !self.tree.is_finished() {
                return;
            }
            self.tree.reset_bt();
            running = None;
        }
    }

    pub(super) fn thoughts(&self) -> Vec<TreeNode> {
        let mut lines = Vec::new();
        self.outline(&self.behavior, 0, &mut lines);
        lines
    }

    fn outline(&self, node: &Behavior<A>, depth: usize, lines: &mut Vec<TreeNode>) {
        let line = |words: String, verdict| TreeNode { depth, words, verdict };
        let children = match node {
            Action(leaf) => {
                let answer = self.answers.iter().rfind(|(it, ..)| it == leaf);
                let verdict = answer.map(|(_, status, _)| match status {
                    Success => LeafResult::Yes,
                    Failure => LeafResult::No,
                    Running => LeafResult::Running,
                });
                return lines.push(line(format!("{leaf:?}"), verdict));
            }
            Race(both) if let [Behavior::MemorylessSelector(watch), rest @ ..] = &both[..] => {
                let names =
                    watch.iter().filter_map(|it| if let Action(it) = it { Some(format!("{it:?}")) } else { None });
                lines.push(line(format!("until {}", names.collect::<Vec<_>>().join(", ")), None));
                rest
            }
            Select(children) | Sequence(children) => {
                lines.push(line(if matches!(node, Select(_)) { "select" } else { "sequence" }.into(), None));
                children
            }
            _ => return,
        };
        children.iter().for_each(|child| self.outline(child, depth + 1, lines));
    }
}
