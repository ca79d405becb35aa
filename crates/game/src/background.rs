//! Work that is too long for a frame.

use std::{pin::Pin, time::Duration};

use bevy::{
    platform::{cell::SyncCell, time::Instant},
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, block_on, futures::check_ready},
};

/// How long a job that is done in slices may take of each frame.
const SHARE_OF_A_FRAME: Duration = Duration::from_millis(20);

/// Where such work is done.
#[derive(Resource, Debug, Clone, Copy, Default)]
pub enum Background {
    /// The frame waits for it, so that pictures and tests do not depend on the machine's speed.
    #[default]
    AtOnce,
    Thread,
    /// For a browser, which has one thread. The first slice waits a frame, so that a card can be shown first.
    Slices,
}

/// Dropping it abandons the work.
pub struct Job<T>(Progress<T>);

enum Progress<T> {
    Done(Option<T>),
    OnThread(Task<T>),
    InSlices { work: SyncCell<Pin<Box<dyn Future<Output = T> + Send>>>, has_begun: bool },
}

impl Background {
    pub fn start<T: Send + 'static>(self, work: impl Future<Output = T> + Send + 'static) -> Job<T> {
        Job(match self {
            Self::AtOnce => Progress::Done(Some(block_on(work))),
            Self::Thread => Progress::OnThread(AsyncComputeTaskPool::get().spawn(work)),
            Self::Slices => Progress::InSlices { work: SyncCell::new(Box::pin(work)), has_begun: false },
        })
    }
}

impl<T> Job<T> {
    /// Call it once a frame, until it gives the outcome.
    #[allow(clippy::disallowed_methods, reason = "in a browser, Bevy's `Instant` is the page's clock")]
    pub fn poll(&mut self) -> Option<T> {
        match &mut self.0 {
            Progress::Done(outcome) => outcome.take(),
            Progress::OnThread(task) => check_ready(task),
            Progress::InSlices { work, has_begun } => {
                std::mem::replace(has_begun, true).then_some(())?;
                let began = Instant::now();
                let slices = std::iter::repeat_with(|| check_ready(work.get()));
                slices.take_while(|outcome| outcome.is_some() || began.elapsed() < SHARE_OF_A_FRAME).flatten().next()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::tasks::futures_lite::future::yield_now;

    use super::*;

    /// The polls that it takes to do work of twice a frame's share.
    #[expect(clippy::disallowed_methods, reason = "it runs only on a desktop")]
    fn polls_for(background: Background) -> usize {
        let mut job = background.start(async {
            for _ in 0..4 {
                std::thread::sleep(SHARE_OF_A_FRAME / 2);
                yield_now().await;
            }
        });
        1 + std::iter::repeat_with(|| job.poll()).take_while(Option::is_none).count()
    }

    #[test]
    fn long_work_is_spread_over_frames_unless_it_is_wanted_at_once() {
        assert_eq!(polls_for(Background::AtOnce), 1);
        assert!(polls_for(Background::Slices) > 2);
    }
}
