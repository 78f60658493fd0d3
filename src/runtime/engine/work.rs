//! Budgets are counts, so that a program gives the same results on every machine.

use std::task::{Context, Poll, Waker};
use std::time::Duration;

/// One unit is a call or a jump in a script. A laptop does a few tens of millions in a second.
pub type Work = u64;

/// The engine reports once in so many calls and jumps.
pub const PER_POLL: Work = 10_000;

/// For each step, path point and vertex that is recorded.
pub const PER_STEP: Work = 12;

/// For each turn of a promise.
pub const PER_JOB: Work = 200;

/// For going into the engine, and for making a fresh one.
pub const PER_VISIT: Work = 300;
pub const PER_ENGINE: Work = 50_000;

/// What one frame may do.
pub const FRAME_BUDGET: Work = 60_000_000;

/// What a frame may do when it is rerun after a keystroke.
pub const TYPING_BUDGET: Work = 3_000_000;

/// The one limit on time, for work that the counts miss. What it stops is not examined.
pub fn watchdog(budget: Work) -> Duration {
    Duration::from_secs(if budget == TYPING_BUDGET { 2 } else { 30 })
}

/// Awaited between two runs of a long job, so that the page can do it in slices.
pub async fn pause() {
    let mut has_paused = false;
    std::future::poll_fn(|_| {
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}

/// Takes such a job as far as its next pause, and gives its result if that was the end.
pub fn resume<T>(job: std::pin::Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match job.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

/// Does the whole of such a job at once.
pub fn finish<T>(job: impl Future<Output = T>) -> T {
    let mut job = std::pin::pin!(job);
    loop {
        if let Some(result) = resume(job.as_mut()) {
            return result;
        }
    }
}
