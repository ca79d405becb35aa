//! Work on the player's files, which a disk does at once and a browser a little later.

use std::collections::VecDeque;

use bevy::{
    prelude::*,
    tasks::{ConditionalSendFuture, IoTaskPool, Task, futures::check_ready},
};

/// Jobs that each end in a `T`.
#[derive(Resource)]
pub struct Jobs<T: Send + Sync + 'static> {
    done: VecDeque<T>,
    waiting: Vec<Task<T>>,
}

impl<T: Send + Sync> Default for Jobs<T> {
    fn default() -> Self {
        Self { done: VecDeque::new(), waiting: Vec::new() }
    }
}

impl<T: Send + Sync> Jobs<T> {
    /// Does as much of the job as can be done without waiting.
    pub fn start(&mut self, job: impl ConditionalSendFuture<Output = T> + 'static) {
        let mut job = Box::pin(job);
        match check_ready(&mut job) {
            Some(outcome) => self.done.push_back(outcome),
            None => self.waiting.push(IoTaskPool::get().spawn(job)),
        }
    }

    pub fn take_done(&mut self) -> Option<T> {
        self.waiting.retain_mut(|task| check_ready(task).map(|outcome| self.done.push_back(outcome)).is_none());
        self.done.pop_front()
    }

    pub fn is_busy(&self) -> bool {
        !self.waiting.is_empty()
    }
}
