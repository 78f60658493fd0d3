//! Runs a program's first frames, for the rules of `analysis::mistake` to read.

use crate::analysis::Scene;
use crate::analysis::mistake::{self, FirstFrames};
use crate::runtime::{Session, finish, pause};
use crate::trace::{Diagnostic, Pose};

const FRAMES: u32 = 4;

/// In the order of the text. A program that stops with an error is not reviewed further.
pub fn find_mistakes(session: &mut Session) -> Vec<Diagnostic> {
    finish(review(session, true))
}

/// The same in slices, but it gives up on a later frame that is large or does much work, and so misses a limit there.
pub async fn glance_for_mistakes(session: &mut Session) -> Vec<Diagnostic> {
    review(session, false).await
}

async fn review(session: &mut Session, is_thorough: bool) -> Vec<Diagnostic> {
    let mut frames = FirstFrames::default();
    let last = session.first_frames(FRAMES, is_thorough, |frame| frames.see(frame)).await;
    let Some(last) = last.filter(|_| frames.found.iter().all(|it| !it.is_fatal)) else {
        return mistake::merge(&[], frames.found.into_iter().chain(session.unexamined()));
    };
    let scene = Scene::study(session, last, &Pose::new(), 0.0).await;
    pause().await;
    let stays_lost = !frames.explain_a_blank()
        && mistake::is_lost(&scene.trace)
        && (1..=8).all(|later| mistake::is_lost(&session.sample(&Pose::new(), 3 * later)));
    let found = frames.review(&session.program().source, scene, stays_lost);
    mistake::merge(&[], found.into_iter().chain(session.unexamined()))
}
