//! All that is found out about a new text: its joints, its frame, its mistakes and the space that it needs.

use std::rc::Rc;

use crate::analysis::{Scene, World};
use crate::examine::glance_for_mistakes;
use crate::program::Program;
use crate::runtime::{FRAME_BUDGET, InputLog, Session, Work, pause};
use crate::trace::{Bounds, Diagnostic, Joint, Pose};

/// Only a frame this small is run again and again to see how far the model moves, and only with so much work.
const SMALL_FRAME: usize = 3000;
const EXTENT_BUDGET: Work = FRAME_BUDGET / 15;

pub struct Request {
    pub program: Rc<Program>,
    pub pose: Pose,
    pub time: f64,
    /// For the frame that is shown. Nothing else depends on it.
    pub budget: Work,
    pub inputs: InputLog,
    pub added_joints: Vec<Joint>,
    pub looks_for_mistakes: bool,
}

pub struct Study {
    pub session: Session,
    pub scene: Scene,
    pub budget: Work,
    pub mistakes: Vec<Diagnostic>,
    pub extent: Bounds,
}

pub async fn study(request: Request) -> Study {
    let Request { program, pose, time, budget, inputs, added_joints, looks_for_mistakes } = request;
    let mut session = Session::discover(program).await;
    added_joints.into_iter().for_each(|joint| session.add_joint(joint));
    (session.inputs, session.patience) = (inputs, budget / 4);
    pause().await;
    let trace = session.frame(&pose, time, budget);
    let has_run = trace.failure().is_none();
    let mut mistakes =
        if looks_for_mistakes && has_run { glance_for_mistakes(&mut session).await } else { Vec::new() };
    // An error is shown when its frame is reached.
    mistakes.retain(|it| !it.is_fatal);
    let extent =
        if has_run && trace.steps.len() < SMALL_FRAME { extent(&mut session).await } else { Bounds::EMPTY };
    let scene = Scene::study(&mut session, trace, &pose, time).await;
    Study { session, scene, budget, mistakes, extent }
}

/// The box around the model at rest, over some seconds of its animation, and with each angle turned
/// a little either way, so that the picture holds still through ordinary use.
async fn extent(session: &mut Session) -> Bounds {
    if !session.program().is_listing {
        // Its frames are too dear to sample, and its author has framed it already.
        if session.program().dialect.facts().is_3d {
            return Bounds::EMPTY;
        }
        pause().await;
        let trace = session.trial(&Pose::new(), 0.0, SMALL_FRAME);
        return if trace.is_3d {
            Bounds::EMPTY
        } else {
            Bounds::of([glam::DVec3::ZERO, trace.canvas.extend(0.0)])
        };
    }
    let moments =
        (0..if session.is_animated() { 12 } else { 1 }).map(|index| (Pose::new(), 1.7 * f64::from(index)));
    let angles =
        session.joints().iter().filter_map(|joint| Some((joint, joint.unit()?.half_turn() / 6.0))).take(12);
    let turned = angles.flat_map(|(joint, swing)| {
        [-swing, swing].map(|by| {
            (Pose::from([(joint.name.clone(), (joint.start + by).clamp(joint.min, joint.max))]), 0.0)
        })
    });
    let samples: Vec<(Pose, f64)> = moments.chain(turned).collect();
    let (limit, mut extent) = (session.work() + EXTENT_BUDGET, Bounds::EMPTY);
    for (pose, time) in samples {
        if session.work() > limit {
            break;
        }
        pause().await;
        let trace = session.trial(&pose, time, SMALL_FRAME);
        extent = extent.union(World::of(&trace).bounds(&trace));
    }
    extent
}
