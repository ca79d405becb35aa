//! Work on the player's files, which a disk does at once and a browser a little later.

use std::collections::VecDeque;

use bevy::{
    prelude::*,
    tasks::{ConditionalSendFuture, IoTaskPool, Task, futures::check_ready},
};

/// Tasks that each end in a `T`.
#[derive(Resource)]
pub struct FileTasks<T: Send + Sync + 'static> {
    done: VecDeque<T>,
    waiting: Vec<Task<T>>,
}

impl<T: Send + Sync> Default for FileTasks<T> {
    fn default() -> Self {
        Self { done: VecDeque::new(), waiting: Vec::new() }
    }
}

impl<T: Send + Sync> FileTasks<T> {
    /// Does as much of the task as can be done without waiting.
    pub fn start(&mut self, task: impl ConditionalSendFuture<Output = T> + 'static) {
        let mut task = Box::pin(task);
        match check_ready(&mut task) {
            Some(outcome) => self.done.push_back(outcome),
            None => self.waiting.push(IoTaskPool::get().spawn(task)),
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
