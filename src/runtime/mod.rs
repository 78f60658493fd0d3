//! Runs a program in a sandbox, on a virtual clock, and records what it calls.

mod dialects;
mod discover;
mod engine;
mod playback;
mod pose_code;
mod record;
mod rerun;

use std::rc::Rc;

pub use discover::effect::Effect;
pub use engine::failure::{is_overrun, is_unexamined};
pub use engine::work::{FRAME_BUDGET, TYPING_BUDGET, Work, finish, pause, resume};
pub use playback::input::{Input, InputLog, KeyStroke};
pub use playback::playthrough::Playthrough;
pub use playback::run::Moment;
pub use rerun::Rerun;

use crate::program::{DEFAULT_CANVAS, Learned, Program, Source, recognise};
use crate::trace::{Code, Diagnostic, Joint, Pose, Severity, Site, Step, Template, Trace};
use discover::effect::Counterparts;
use discover::{Discovery, STRIDE, SURVEY_STEPS, node_slider};
use playback::Sandbox;
use playback::run::Run;
use record::MAX_STEPS;
use record::call_slider;

pub const FRAMES_PER_SECOND: f64 = 60.0;

/// For the nudges that follow a change in a listing's calls, and for the frames that are glanced over.
const STUDY_BUDGET: Work = FRAME_BUDGET / 3;

/// Between the frames of a listing that are looked over for mistakes.
const SAMPLE_SECONDS: f64 = 0.37;

/// A larger frame is not looked over for mistakes.
const STUDIED_STEPS: usize = 5 * SURVEY_STEPS;

/// A program with its joints found, ready to draw any frame in any pose.
pub struct Session {
    program: Rc<Program>,
    sandbox: Sandbox,
    /// Nudges run apart, so that nothing they do can show in a frame.
    scratch: Sandbox,
    found: Discovery,
    /// How many of the joints were found; the rest have been added since.
    found_joints: usize,
    /// The program gets each at its tick, and again in any replay.
    pub inputs: InputLog,
    /// The joint whose slider is held.
    pub held: Option<String>,
    /// How much work a whole program may do on the frames before the one that is wanted.
    pub patience: Work,
}

/// How each joint, and the clock, bears on one frame.
#[derive(Clone, Debug, Default)]
pub struct Influence {
    /// In the order of the session's joints.
    pub joints: Vec<Effect>,
    pub clock: Effect,
}

impl Session {
    /// Compiles a program and finds its joints.
    pub fn open(source: Source) -> Result<Self, Diagnostic> {
        Ok(finish(Self::discover(Rc::new(Program::compile(source)?))))
    }

    pub async fn discover(program: Rc<Program>) -> Self {
        let mut scratch = Sandbox::new(program.clone());
        let found = discover::discover(&program, &mut scratch).await;
        pause().await;
        scratch.forget();
        let template = scratch.follow(Template::default());
        let mut session = Self::new(program, scratch, found);
        session.sandbox.follow(template);
        session
    }

    fn new(program: Rc<Program>, scratch: Sandbox, found: Discovery) -> Self {
        Self {
            sandbox: Sandbox::new(program.clone()),
            scratch,
            found_joints: found.joints.len(),
            found,
            program,
            inputs: InputLog::default(),
            held: None,
            patience: Work::MAX,
        }
    }

    /// A session for an edit of this program, which borrows these joints until its own have been found.
    pub fn for_edit(&self, program: Rc<Program>) -> Option<Self> {
        let is_alike = (program.dialect, program.is_listing, program.canvas_choice.get())
            == (self.program.dialect, self.program.is_listing, self.program.canvas_choice.get());
        let found = Discovery { noted: discover::noted(&program), ..self.found.clone() };
        let edited = is_alike.then(|| Self::new(program.clone(), Sandbox::new(program), found))?;
        Some(Self { found_joints: self.found_joints, held: self.held.clone(), ..edited })
    }

    /// Carries on from where a session [for the same edit](Self::for_edit) has got to, if that ran as this would have.
    pub fn take_over(&mut self, early: Self) {
        if Rc::ptr_eq(&self.program, &early.program)
            && self.found.undeclared == early.found.undeclared
            && self.program.canvas_choice.get() == 0
            && *self.program.learned.borrow() == Learned::Nothing
        {
            (self.sandbox, self.held) = (early.sandbox, early.held);
        }
    }

    /// All that its runs have done.
    pub fn work(&self) -> Work {
        self.sandbox.work() + self.scratch.work()
    }

    /// Whether the watchdog has stopped any of its runs.
    pub fn was_too_slow(&self) -> bool {
        self.sandbox.was_too_slow.get() || self.scratch.was_too_slow.get()
    }

    /// Says which numbers may be joints for all that is known.
    pub fn unexamined(&self) -> Option<Diagnostic> {
        let names = &self.found.unexamined;
        let message = match (names.first()?, names.len() - 1) {
            (first, 0) => format!("`{first}` was not examined, so it has no slider."),
            (first, others) => {
                format!("`{first}` and {others} more numbers were not examined, so they have no sliders.")
            }
        };
        let hint = "The program does too much work to try them all. Name the joints in `// @joint` comments.";
        let source = &self.program.source;
        let top = source.row_span(if source.has_headings() { 2 } else { 1 });
        let note = Diagnostic::new(Code::Limit, top, message, hint);
        Some(Diagnostic { severity: Severity::Note, is_fatal: false, ..note })
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// In order of first use, then the sliders that calls have been given.
    pub fn joints(&self) -> &[Joint] {
        &self.found.joints
    }

    /// Whether the picture can change with the clock.
    pub fn is_animated(&self) -> bool {
        self.found.is_animated || !self.inputs.is_empty()
    }

    /// Whether a pose can set this name. That includes numbers that have no slider.
    pub fn can_set(&self, name: &str) -> bool {
        self.joints().iter().any(|joint| joint.name == name)
            || self.found.settable.iter().any(|settable| settable == name)
            || call_slider::locate(&self.program.sites, name).is_some()
    }

    /// What to tell someone who names a joint that [`Self::can_set`] denies.
    pub fn no_such_joint(&self, name: &str) -> String {
        match self.joints().iter().map(|joint| joint.name.as_str()).collect::<Vec<_>>().join(", ") {
            known if known.is_empty() => format!("There is no joint `{name}`: the program has no joints."),
            known => format!("There is no joint `{name}`. The joints are {known}."),
        }
    }

    /// The sliders that a step's call could be given.
    pub fn call_joints(&self, trace: &Trace, step: &Step) -> Vec<Joint> {
        call_slider::call_joints(trace, step, (2.0 * self.found.part_size).round())
    }

    /// Adds one of [`Self::call_joints`], unless it is there already or its call is gone.
    pub fn add_joint(&mut self, joint: Joint) {
        if self.can_set(&joint.name) && self.joints().iter().all(|known| known.name != joint.name) {
            self.found.joints.push(joint);
        }
    }

    pub fn added_joints(&self) -> &[Joint] {
        &self.joints()[self.found_joints..]
    }

    /// Takes away one of [`Self::added_joints`].
    pub fn remove_joint(&mut self, name: &str) {
        self.found.joints.extract_if(self.found_joints.., |joint| joint.name == name).for_each(drop);
    }

    /// The frame at a time in seconds.
    pub fn frame(&mut self, pose: &Pose, time: f64, budget: Work) -> Rc<Trace> {
        self.frame_at(pose, Moment::Time(time), budget)
    }

    pub fn frame_at(&mut self, pose: &Pose, moment: Moment, budget: Work) -> Rc<Trace> {
        let pose = self.completed(pose);
        let run = Run::new(&pose, &self.found.undeclared, moment, budget);
        self.sandbox.run(Run {
            inputs: &self.inputs.entries(),
            held: self.held.as_deref(),
            patience: self.patience,
            written: &self.found.written,
            ..run
        })
    }

    /// A frame that nobody will see, which ends once it has made enough steps.
    pub fn trial(&mut self, pose: &Pose, time: f64, enough_steps: usize) -> Rc<Trace> {
        let (pose, budget) = (self.completed(pose), STUDY_BUDGET / 2);
        let run = Run::new(&pose, &self.found.undeclared, Moment::Time(time), budget);
        self.scratch.replay(Run { enough_steps, patience: budget, ..run })
    }

    /// Shows each of the first few frames at rest, as far as they run and are small enough to study, and returns
    /// the last. A whole program that stands still is made to draw again. `is_thorough` runs a later frame to the limits.
    pub async fn first_frames(
        &mut self,
        count: u32,
        is_thorough: bool,
        mut see: impl FnMut(&Trace),
    ) -> Option<Rc<Trace>> {
        let (pose, mut last) = (self.completed(&Pose::new()), None::<Rc<Trace>>);
        let is_listing = self.program.is_listing;
        self.scratch.forget();
        self.scratch.follow(self.sandbox.template());
        for number in 0..if is_listing && !self.found.is_animated { 1 } else { count } {
            pause().await;
            let moment = if is_listing {
                Moment::Time(f64::from(number) * SAMPLE_SECONDS)
            } else {
                Moment::Frame(number)
            };
            let is_thorough = is_thorough && number > 0;
            let (enough_steps, budget) =
                if is_thorough { (2 * MAX_STEPS, FRAME_BUDGET) } else { (STUDIED_STEPS, STUDY_BUDGET) };
            let run = Run { enough_steps, ..Run::new(&pose, &self.found.undeclared, moment, budget) };
            let frame = Some(self.scratch.run(run)).filter(|frame| {
                last.as_ref().is_none_or(|last| !Rc::ptr_eq(last, frame))
                    && (number == 0 || self.found.is_animated)
            });
            let Some(frame) = frame.or_else(|| self.scratch.draw_again(run)) else { break };
            let is_too_much = frame.steps.len() >= STUDIED_STEPS || frame.failure().is_some_and(is_overrun);
            if is_too_much && !(is_thorough && frame.failure().is_some()) {
                break;
            }
            see(&frame);
            if last.insert(frame).failure().is_some() {
                break;
            }
        }
        // Either would keep a frame alive.
        self.scratch.forget();
        self.scratch.follow(Template::default());
        last
    }

    /// A frame apart from those that are shown, at one of a series of moments that are quick to reach.
    pub fn sample(&mut self, pose: &Pose, moment: u32) -> Rc<Trace> {
        let (pose, is_listing) = (self.completed(pose), self.program.is_listing);
        let moment = if is_listing {
            Moment::Time(self.sample_time(moment))
        } else {
            Moment::Frame(moment + u32::from(moment > 0))
        };
        self.scratch
            .replay(Run { stride: STRIDE, ..Run::new(&pose, &self.found.undeclared, moment, FRAME_BUDGET) })
    }

    /// The time of one of those moments, in seconds.
    fn sample_time(&self, moment: u32) -> f64 {
        if moment == 0 { 0.0 } else { f64::from(1 + moment * STRIDE) / FRAMES_PER_SECOND }
    }

    /// The time of a whole program's latest tick, which lags if its patience ran out.
    pub fn time_reached(&self) -> Option<f64> {
        self.sandbox.reached().map(|(seconds, _)| seconds)
    }

    /// What a whole program's joints held as the latest frame began, its own writes included.
    pub fn readings(&self) -> Pose {
        let names = self.joints().iter().map(|joint| &joint.name).filter(|_| !self.program.is_listing);
        names.filter_map(|name| Some((name.clone(), self.sandbox.reading(name)?))).collect()
    }

    /// The labels of the program's buttons and menu entries, for [`Input::Action`].
    pub fn actions(&self) -> Vec<String> {
        self.sandbox.actions()
    }

    /// How many ticks a whole program has run.
    pub fn ticks(&self) -> Option<u32> {
        self.sandbox.reached().map(|(_, ticks)| ticks)
    }

    /// Whether more ticks would bring a whole program nearer to a time.
    pub fn is_behind(&self, time: f64) -> bool {
        self.sandbox.is_behind(time)
    }

    /// Has the next frame replayed from the start.
    pub fn rewind(&mut self) {
        self.sandbox.forget();
    }

    /// Whether a joint has been written on the way, so that a replay may come out differently.
    pub fn was_steered(&self) -> bool {
        self.sandbox.was_written()
    }

    /// A listing is nudged again, joint by joint, as far as a budget goes. For the rest, and for a whole program,
    /// which would need a replay for each, what the first nudges found is carried over.
    pub async fn influence(&mut self, trace: &Trace, pose: &Pose, time: f64) -> Influence {
        let mut influence = self.carried_influence(trace);
        if !self.program.is_listing {
            return influence;
        }
        let (limit, steps) = (self.scratch.work() + STUDY_BUDGET, trace.steps.len() + 1);
        if self.is_animated() {
            pause().await;
            influence.clock = Effect::between(trace, &self.trial(pose, time + 0.05, steps), 0.05);
        }
        for (index, joint) in self.joints().to_vec().iter().enumerate() {
            if self.scratch.work() > limit {
                break;
            }
            pause().await;
            let nudge = if joint.whole { 1.0 } else { 1e-3 * (joint.max - joint.min) };
            let mut moved = pose.clone();
            moved.insert(joint.name.clone(), joint.value(pose) + nudge);
            influence.joints[index] = Effect::between(trace, &self.trial(&moved, time, steps), nudge);
        }
        influence
    }

    /// What the first nudges found, call for call, with no new run.
    pub fn carried_influence(&self, trace: &Trace) -> Influence {
        let counterparts = Counterparts::new(trace, &self.found.base);
        let effect = |(index, joint): (usize, &Joint)| {
            let carried = || self.found.effects[index].carried_over(&counterparts);
            call_slider::effect(trace, &joint.name)
                .or_else(|| node_slider::effect(trace, &joint.name))
                .or_else(|| (index < self.found_joints).then(carried))
                .unwrap_or_default()
        };
        let joints = self.joints().iter().enumerate().map(effect).collect();
        Influence { joints, clock: self.found.clock.carried_over(&counterparts) }
    }

    /// With the values of the `// @joint` comments, and whole numbers where the types ask for them.
    fn completed(&self, pose: &Pose) -> Pose {
        let typed = |name: &str, value: f64| if self.program.is_whole(name) { value.round() } else { value };
        self.found.noted.iter().chain(pose).map(|(name, value)| (name.clone(), typed(name, *value))).collect()
    }
}

/// A trace with no steps, to stand for a program that cannot be compiled.
pub fn blank_trace(source: &Source) -> Trace {
    Trace::new(recognise(source).1, DEFAULT_CANVAS, Rc::new([Site::default()]))
}
