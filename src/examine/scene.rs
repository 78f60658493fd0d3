//! A frame together with what its joints do to it.

use std::rc::Rc;

use crate::analysis::{Scene, World};
use crate::runtime::{Influence, Session, finish, pause};
use crate::trace::{Pose, Trace};

impl Scene {
    /// Studies a frame of a session. `earlier` is a scene of the same session, whose structure is
    /// used again if it still fits.
    pub fn new(
        session: &mut Session,
        trace: Rc<Trace>,
        pose: &Pose,
        time: f64,
        earlier: Option<&Self>,
    ) -> Self {
        let fits = |scene: &&Self| {
            scene.structure.joints == session.joints() && scene.trace.has_structure_of(&trace)
        };
        match earlier.filter(fits) {
            Some(scene) => Self { world: World::of(&trace), trace, structure: scene.structure.clone() },
            None => finish(Self::study(session, trace, pose, time)),
        }
    }

    /// As [`Self::new`], in slices.
    pub async fn study(session: &mut Session, trace: Rc<Trace>, pose: &Pose, time: f64) -> Self {
        let influence = if trace.has_run_away() {
            Influence::default()
        } else {
            session.influence(&trace, pose, time).await
        };
        pause().await;
        Self::with_influence(trace, session.joints().to_vec(), influence)
    }
}
