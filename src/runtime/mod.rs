//! Runs a program in a sandbox, on a virtual clock, and records what it calls.

mod api;
mod binding;
mod buffer;
mod candidate;
mod canvas;
mod discover;
mod effect;
mod engine;
mod failure;
mod gl;
mod input;
mod meshes;
mod named;
mod offset;
mod placeholder;
mod progress;
mod range;
mod recorder;
mod run;
mod sandbox;
mod shared;
mod sketch;
mod value;
mod wake;

use std::rc::Rc;
use std::time::Duration;

use web_time::Instant;

pub use effect::Effect;
pub use failure::is_timeout;
pub use input::Input;
pub use run::Moment;

use crate::program::{DEFAULT_CANVAS, Program, Source, recognise};
use crate::trace::{Diagnostic, Joint, Pose, Site, Step, Template, Trace};
use discover::{Discovery, STRIDE, SURVEY_STEPS};
use effect::Counterparts;
use recorder::MAX_STEPS;
use run::Run;
use sandbox::Sandbox;

pub const FRAMES_PER_SECOND: f64 = 60.0;

/// The time that one frame may take.
pub const FRAME_BUDGET: Duration = Duration::from_secs(2);

/// The time that a frame gets when it is rerun after a keystroke.
pub const TYPING_BUDGET: Duration = Duration::from_millis(100);

/// The time that all the nudges of one probe share. The first run gets a third of it.
const PROBE_BUDGET: Duration = Duration::from_millis(1500);

/// The time for the nudges that follow a change in a listing's calls.
const INFLUENCE_BUDGET: Duration = Duration::from_millis(600);

/// Between the frames of a listing that are looked over for mistakes.
const SAMPLE_SECONDS: f64 = 0.37;

/// A larger frame is not looked over for mistakes.
const STUDIED_STEPS: usize = 5 * SURVEY_STEPS;

const MAX_INPUTS: usize = 100_000;

/// A program with its joints found, ready to draw any frame in any pose.
pub struct Session {
    program: Rc<Program>,
    sandbox: Sandbox,
    /// Nudges run apart, so that nothing they do can show in a frame.
    scratch: Sandbox,
    found: Discovery,
    /// How many of the joints were found; the rest have been added since.
    found_joints: usize,
    /// What the user has sent to the program, each with the tick that it came after.
    inputs: Vec<(u32, Input)>,
    /// The joint whose slider is held.
    pub held: Option<String>,
    /// How long a whole program may take over the frames before the one that is wanted.
    pub patience: Duration,
}

/// How each joint, and the clock, bears on one frame.
#[derive(Clone, Debug, Default)]
pub struct Influence {
    /// In the order of the session's joints.
    pub joints: Vec<Effect>,
    pub clock: Effect,
}

impl Session {
    /// Compiles a program and finds its joints. `budget` is the time that a frame will get.
    pub fn open(source: Source, budget: Duration) -> Result<Self, Diagnostic> {
        let program = Rc::new(Program::compile(source)?);
        let mut scratch = Sandbox::new(program.clone());
        let found = discover::discover(&program, &mut scratch, PROBE_BUDGET.min(4 * budget));
        scratch.forget();
        let mut sandbox = Sandbox::new(program.clone());
        sandbox.follow(scratch.follow(Template::default()));
        Ok(Self {
            sandbox,
            scratch,
            found_joints: found.joints.len(),
            found,
            program,
            inputs: Vec::new(),
            held: None,
            patience: Duration::MAX,
        })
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
            || offset::locate(&self.program.sites, name).is_some()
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
        offset::call_joints(trace, step, (2.0 * self.found.part_size).round())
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
    pub fn frame(&mut self, pose: &Pose, time: f64, budget: Duration) -> Rc<Trace> {
        self.frame_at(pose, Moment::Time(time), budget)
    }

    pub fn frame_at(&mut self, pose: &Pose, moment: Moment, budget: Duration) -> Rc<Trace> {
        let pose = self.completed(pose);
        let run = Run::new(&pose, &self.found.undeclared, moment, budget);
        self.sandbox.run(Run {
            inputs: &self.inputs,
            held: self.held.as_deref(),
            patience: self.patience,
            ..run
        })
    }

    /// Whether a moment's work now would make the next change of pose quicker.
    pub fn can_prepare(&self) -> bool {
        self.sandbox.can_prepare()
    }

    pub fn prepare(&mut self) {
        self.sandbox.prepare();
    }

    /// A frame that nobody will see, which ends once it has made enough steps.
    pub fn trial(&mut self, pose: &Pose, time: f64, enough_steps: usize) -> Rc<Trace> {
        let (pose, budget) = (self.completed(pose), INFLUENCE_BUDGET / 2);
        let run = Run::new(&pose, &self.found.undeclared, Moment::Time(time), budget);
        self.scratch.replay(Run { enough_steps, patience: budget, ..run })
    }

    /// Shows each of the first few frames at rest, as far as they run and are small enough to study, and returns
    /// the last. A whole program that stands still is made to draw again. `is_thorough` runs a later frame to the limits.
    pub fn first_frames(
        &mut self,
        count: u32,
        is_thorough: bool,
        mut see: impl FnMut(&Trace),
    ) -> Option<Rc<Trace>> {
        let (pose, mut last) = (self.completed(&Pose::new()), None::<Rc<Trace>>);
        let (deadline, is_listing) = (Instant::now() + INFLUENCE_BUDGET, self.program.is_listing);
        self.scratch.forget();
        self.scratch.follow(self.sandbox.template());
        for number in 0..if is_listing && !self.found.is_animated { 1 } else { count } {
            let moment = if is_listing {
                Moment::Time(f64::from(number) * SAMPLE_SECONDS)
            } else {
                Moment::Frame(number)
            };
            let is_thorough = is_thorough && number > 0;
            let (enough_steps, budget) =
                if is_thorough { (2 * MAX_STEPS, FRAME_BUDGET) } else { (STUDIED_STEPS, INFLUENCE_BUDGET) };
            let run = Run { enough_steps, ..Run::new(&pose, &self.found.undeclared, moment, budget) };
            let frame = Some(self.scratch.run(run)).filter(|frame| {
                last.as_ref().is_none_or(|last| !Rc::ptr_eq(last, frame))
                    && (number == 0 || self.found.is_animated)
            });
            let Some(frame) = frame.or_else(|| self.scratch.draw_again(run)) else { break };
            let is_too_much = frame.steps.len() >= STUDIED_STEPS || frame.failure().is_some_and(is_timeout);
            if is_too_much && !(is_thorough && frame.failure().is_some()) {
                break;
            }
            see(&frame);
            if last.insert(frame).failure().is_some() || Instant::now() > deadline {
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
    pub fn sample_time(&self, moment: u32) -> f64 {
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

    /// The program gets it at its next tick, and again in any replay. It takes the place of whatever
    /// was sent at a later time.
    pub fn send(&mut self, input: Input) {
        let Some((_, tick)) = self.sandbox.reached() else { return };
        self.inputs.retain(|(sent, _)| *sent <= tick);
        self.inputs.extend((self.inputs.len() < MAX_INPUTS).then_some((tick, input)));
    }

    /// Forgets what was sent to the program, and whatever was written to it on the way.
    pub fn start_over(&mut self) {
        self.inputs.clear();
        self.sandbox.forget();
    }

    /// A listing is nudged again, joint by joint; any that the budget does not reach have no effect.
    /// A whole program would need a replay for each, so what the first nudges found is carried over.
    pub fn influence(&mut self, trace: &Trace, pose: &Pose, time: f64) -> Influence {
        if !self.program.is_listing {
            let counterparts = Counterparts::new(trace, &self.found.base);
            let effect = |(index, joint): (usize, &Joint)| {
                let carried = || self.found.effects[index].carried_over(&counterparts);
                offset::effect(trace, &joint.name)
                    .or_else(|| (index < self.found_joints).then(carried))
                    .unwrap_or_default()
            };
            let joints = self.joints().iter().enumerate().map(effect).collect();
            return Influence { joints, clock: self.found.clock.carried_over(&counterparts) };
        }
        let deadline = Instant::now() + INFLUENCE_BUDGET;
        let steps = trace.steps.len();
        let nudged = |session: &mut Self, pose: &Pose, time: f64, nudge: f64| {
            if Instant::now() > deadline {
                return Effect::default();
            }
            Effect::between(trace, &session.trial(pose, time, steps + 1), nudge)
        };
        let clock =
            if self.is_animated() { nudged(self, pose, time + 0.05, 0.05) } else { Effect::default() };
        let effect_of = |joint: &Joint| {
            let nudge = if joint.whole { 1.0 } else { 1e-3 * (joint.max - joint.min) };
            let mut moved = pose.clone();
            moved.insert(joint.name.clone(), joint.value(pose) + nudge);
            (moved, nudge)
        };
        let nudges: Vec<_> = self.joints().iter().map(effect_of).collect();
        Influence {
            joints: nudges.iter().map(|(pose, nudge)| nudged(self, pose, time, *nudge)).collect(),
            clock,
        }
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
