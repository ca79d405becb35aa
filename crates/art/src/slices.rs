//! Long work that can be done a slice at a time. It is a future that is pending between slices, and waits for nothing.

use std::{
    future::poll_fn,
    pin::pin,
    task::{Context, Poll, Waker},
};

/// The items in a slice, such as vertices.
pub(crate) const SLICE: usize = 512;

/// Ends a slice.
pub(crate) async fn pause() {
    let mut has_paused = false;
    poll_fn(|context| {
        context.waker().wake_by_ref();
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}

pub(crate) async fn map<T, U>(items: &[T], mut work: impl FnMut(&T) -> U) -> Vec<U> {
    let mut all = Vec::with_capacity(items.len());
    for slice in items.chunks(SLICE) {
        all.extend(slice.iter().map(&mut work));
        pause().await;
    }
    all
}

/// Does all of the work now.
pub(crate) fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(outcome) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return outcome;
        }
    }
}
