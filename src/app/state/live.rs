//! A program kept running: its latest good scene, and what is wrong with it now.

use std::rc::Rc;

use super::study::{Request, Study, study};
use crate::analysis::{Scene, mistake};
use crate::program::{Program, Source};
use crate::runtime::{self, FRAME_BUDGET, InputLog, Session, TYPING_BUDGET, Work};
use crate::trace::{Bounds, Code, Diagnostic, Joint, Pose, Trace};

pub struct Live {
    /// The session that made the scene.
    pub session: Option<Session>,
    pub scene: Scene,
    /// From the latest run, which may have left no scene.
    pub diagnostics: Vec<Diagnostic>,
    /// What was found by looking the text over at rest.
    mistakes: Vec<Diagnostic>,
    is_checked: bool,
    inputs: InputLog,
    pub console: String,
    /// What a whole program's joints hold now, its own writes included.
    pub readings: Pose,
    /// The labels of its buttons and menu entries.
    pub actions: Vec<String>,
    /// It may have a use for the mouse and the keys.
    pub listens: bool,
    /// The text does not run, so the scene belongs to an earlier text.
    pub is_stale: bool,
    /// The text was given up on after a moment, and might run if it had its whole budget.
    pub was_cut_short: bool,
    /// The space that the model needs as it moves about its starting pose.
    extent: Bounds,
    /// That and the present pose together, which is what the picture frames.
    pub frame: Bounds,
}

impl Live {
    /// A text that is only to be looked at, so nothing looks for its mistakes.
    pub fn unchecked(source: &Source, inputs: InputLog, pose: &Pose, time: f64) -> Self {
        let mut live = Self { is_checked: false, ..Self::held(source, inputs) };
        live.rebuild(source, pose, time, FRAME_BUDGET);
        live
    }

    /// A text that is not run until the reader asks.
    pub fn held(source: &Source, inputs: InputLog) -> Self {
        let (why, hint) =
            ("This program did not finish last time, so it has not been run.", "Edit it, or run it anyway.");
        Self {
            session: None,
            scene: Scene::still(runtime::blank_trace(source)),
            diagnostics: vec![Diagnostic::new(Code::Limit, source.row_span(1), why, hint)],
            mistakes: Vec::new(),
            is_checked: true,
            inputs,
            console: String::new(),
            readings: Pose::new(),
            actions: Vec::new(),
            listens: false,
            is_stale: true,
            was_cut_short: true,
            extent: Bounds::EMPTY,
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
    pub fn rebuild(&mut self, source: &Source, pose: &Pose, time: f64, budget: Work) {
        match Program::compile(source.clone()) {
            Ok(program) => {
                self.adopt(runtime::finish(study(self.request(Rc::new(program), pose, time, budget))))
            }
            Err(reason) => self.refuse(reason),
        }
    }

    pub(super) fn refuse(&mut self, reason: Diagnostic) {
        (self.diagnostics, self.is_stale, self.was_cut_short) = (vec![reason], true, false);
    }

    pub(super) fn request(&self, program: Rc<Program>, pose: &Pose, time: f64, budget: Work) -> Request {
        Request {
            program,
            pose: pose.clone(),
            time,
            budget,
            inputs: self.inputs.clone(),
            added_joints: self.session.iter().flat_map(Session::added_joints).cloned().collect(),
            looks_for_mistakes: self.is_checked,
        }
    }

    /// Shows the picture of an edited text with the old text's joints, if it runs with them.
    pub(super) fn preview(&mut self, program: Rc<Program>, pose: &Pose, time: f64) {
        self.was_cut_short = false;
        let Some(mut session) = self.session.as_ref().and_then(|session| session.for_edit(program)) else {
            return;
        };
        (session.inputs, session.patience) = (self.inputs.clone(), TYPING_BUDGET / 4);
        let trace = session.frame(pose, time, TYPING_BUDGET);
        match trace.failure() {
            Some(reason) if runtime::is_overrun(reason) => {
                self.refuse(reason.clone());
                self.was_cut_short = true;
            }
            Some(_) => {}
            None => {
                if std::mem::take(&mut self.is_stale) {
                    self.diagnostics.clear();
                }
                let influence = session.carried_influence(&trace);
                self.show(Scene::with_influence(trace, session.joints().to_vec(), influence));
                self.session = Some(session);
            }
        }
    }

    pub(super) fn adopt(&mut self, Study { mut session, scene, budget, mistakes, extent }: Study) {
        self.was_cut_short = budget < FRAME_BUDGET && scene.trace.failure().is_some_and(runtime::is_overrun);
        self.mistakes = mistakes;
        self.report(&scene.trace);
        self.is_stale = !self.should_show(&scene.trace, budget);
        if self.is_stale {
            return;
        }
        if let Some(preview) = self.session.take() {
            session.take_over(preview);
        }
        (self.readings, self.actions) = (session.readings(), session.actions());
        self.listens = session.program().listens() || !self.actions.is_empty();
        (self.session, self.extent) = (Some(session), extent);
        self.show(scene);
    }

    /// Runs the same text in another pose or at another time.
    pub fn redraw(&mut self, pose: &Pose, time: f64, patience: Work) {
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
        self.was_cut_short || self.diagnostics.iter().any(runtime::is_overrun)
    }

    pub fn has_failed(&self) -> bool {
        self.diagnostics.iter().any(|it| it.is_fatal)
    }

    /// What a run drew before it met a limit stays, and so does anything when there is nothing better.
    fn should_show(&self, trace: &Trace, budget: Work) -> bool {
        trace.failure().is_none_or(|failure| {
            let met_limit = failure.code == Code::Limit && budget == FRAME_BUDGET && !trace.draws.is_empty();
            met_limit || self.scene.trace.draws.is_empty()
        })
    }

    fn report(&mut self, trace: &Trace) {
        self.diagnostics = mistake::merge(&trace.diagnostics, self.mistakes.iter().cloned());
        self.console.clone_from(&trace.console);
    }

    pub(super) fn show(&mut self, scene: Scene) {
        self.frame = self.extent.union(scene.world.bounds(&scene.trace));
        self.scene = scene;
    }
}
