//! A program kept running: its latest good scene, and what is wrong with it now.

use std::time::Duration;

use crate::analysis::{Scene, World, mistake};
use crate::program::Source;
use crate::runtime::{self, FRAME_BUDGET, Session};
use crate::trace::{Bounds, Code, Diagnostic, Joint, Pose, Trace};

/// Only a frame this small is run again and again to see how far the model reaches.
const SMALL_FRAME: usize = 3000;

pub struct Live {
    /// The session that made the scene.
    pub session: Option<Session>,
    pub scene: Scene,
    /// From the latest run, which may have left no scene.
    pub diagnostics: Vec<Diagnostic>,
    /// What was found by looking the text over at rest.
    mistakes: Vec<Diagnostic>,
    is_checked: bool,
    pub console: String,
    /// What a whole program's joints hold now, its own writes included.
    pub readings: Pose,
    /// The labels of its buttons and menu entries.
    pub actions: Vec<String>,
    /// It may have a use for the mouse and the keys.
    pub listens: bool,
    /// The text does not run, so the scene belongs to an earlier text.
    pub is_stale: bool,
    /// The text was given up on after a moment, and might run if it had its whole time.
    pub was_cut_short: bool,
    /// The room that the model needs as it moves about its starting pose.
    reach: Bounds,
    /// The reach and the present pose together, which is what the picture frames.
    pub frame: Bounds,
}

impl Live {
    pub fn open(source: &Source, pose: &Pose, time: f64) -> Self {
        let mut live = Self::held(source);
        live.rebuild(source, pose, time, FRAME_BUDGET);
        live
    }

    /// A text that is only to be looked at, so nothing looks for its mistakes.
    pub fn unchecked(source: &Source, pose: &Pose, time: f64) -> Self {
        let mut live = Self { is_checked: false, ..Self::held(source) };
        live.rebuild(source, pose, time, FRAME_BUDGET);
        live
    }

    /// A text that is not run until the reader asks.
    pub fn held(source: &Source) -> Self {
        let (why, hint) =
            ("This program did not finish last time, so it has not been run.", "Edit it, or run it anyway.");
        Self {
            session: None,
            scene: Scene::still(runtime::blank_trace(source)),
            diagnostics: vec![Diagnostic::new(Code::Limit, source.row_span(1), why, hint)],
            mistakes: Vec::new(),
            is_checked: true,
            console: String::new(),
            readings: Pose::new(),
            actions: Vec::new(),
            listens: false,
            is_stale: true,
            was_cut_short: true,
            reach: Bounds::EMPTY,
            frame: Bounds::EMPTY,
        }
    }

    pub fn joints(&self) -> &[Joint] {
        self.session.as_ref().map_or(&[], Session::joints)
    }

    /// What to call the slider of one of those joints.
    pub fn caption(&self, joint: usize) -> &str {
        self.scene.structure.captions.get(joint).unwrap_or(&self.joints()[joint].name)
    }

    pub fn reads_clock(&self) -> bool {
        self.session.as_ref().is_some_and(Session::is_animated)
    }

    pub fn is_whole(&self) -> bool {
        self.session.as_ref().is_some_and(|session| !session.program().is_listing)
    }

    /// Runs a new text. If it fails, the last good picture stays.
    pub fn rebuild(&mut self, source: &Source, pose: &Pose, time: f64, budget: Duration) {
        self.was_cut_short = false;
        let mut session = match Session::open(source.clone(), budget) {
            Ok(session) => session,
            Err(reason) => {
                (self.diagnostics, self.is_stale) = (vec![reason], true);
                return;
            }
        };
        self.session
            .iter()
            .flat_map(Session::added_joints)
            .for_each(|joint| session.add_joint(joint.clone()));
        session.patience = budget / 4;
        let trace = session.frame(pose, time, budget);
        self.was_cut_short = budget < FRAME_BUDGET && trace.failure().is_some_and(runtime::is_timeout);
        self.mistakes = if self.is_checked && trace.failure().is_none() {
            mistake::glance(&mut session)
        } else {
            Vec::new()
        };
        // An error is shown when its frame is reached.
        self.mistakes.retain(|it| !it.is_fatal);
        self.report(&trace);
        self.is_stale = !self.should_show(&trace, budget);
        if !self.is_stale {
            self.reach = if trace.steps.len() < SMALL_FRAME && trace.failure().is_none() {
                reach(&mut session)
            } else {
                Bounds::EMPTY
            };
            let scene = Scene::new(&mut session, trace, pose, time, None);
            (self.readings, self.actions) = (session.readings(), session.actions());
            self.listens = session.program().listens() || !self.actions.is_empty();
            self.session = Some(session);
            self.show(scene);
        }
    }

    /// Runs the same text in another pose or at another time.
    pub fn redraw(&mut self, pose: &Pose, time: f64, patience: Duration) {
        let Some(mut session) = self.session.take() else { return };
        session.patience = patience;
        let trace = session.frame(pose, time, FRAME_BUDGET);
        if !self.is_stale {
            self.report(&trace);
        }
        self.readings = session.readings();
        if self.should_show(&trace, FRAME_BUDGET) || self.scene.trace.failure().is_some() {
            self.show(Scene::new(&mut session, trace, pose, time, Some(&self.scene)));
        }
        self.session = Some(session);
    }

    pub fn has_overrun(&self) -> bool {
        self.was_cut_short || self.diagnostics.iter().any(runtime::is_timeout)
    }

    pub fn has_failed(&self) -> bool {
        self.diagnostics.iter().any(|it| it.is_fatal)
    }

    /// What a run drew before it met a limit stays, and so does anything when there is nothing better.
    fn should_show(&self, trace: &Trace, budget: Duration) -> bool {
        trace.failure().is_none_or(|failure| {
            let met_limit = failure.code == Code::Limit && budget == FRAME_BUDGET && !trace.draws.is_empty();
            met_limit || self.scene.trace.draws.is_empty()
        })
    }

    fn report(&mut self, trace: &Trace) {
        self.diagnostics = mistake::merge(&trace.diagnostics, self.mistakes.iter().cloned());
        self.console.clone_from(&trace.console);
    }

    fn show(&mut self, scene: Scene) {
        self.frame = self.reach.union(scene.world.bounds(&scene.trace));
        self.scene = scene;
    }
}

/// The box around the model at rest, over some seconds of its animation, and with each angle turned
/// a little either way, so that the picture holds still through ordinary use.
fn reach(session: &mut Session) -> Bounds {
    if !session.program().is_listing {
        // Its frames are too dear to sample, and its author has framed it already.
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
    let deadline = web_time::Instant::now() + Duration::from_millis(150);
    let boxes = samples.iter().take_while(|_| web_time::Instant::now() < deadline).map(|(pose, time)| {
        let trace = session.trial(pose, *time, SMALL_FRAME);
        World::of(&trace).bounds(&trace)
    });
    boxes.fold(Bounds::EMPTY, Bounds::union)
}
