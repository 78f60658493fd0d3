//! Gets a program to the frame that is wanted. A listing is simply run again. A whole program keeps
//! state, and the engine has no snapshot, so it is carried on, written to, or replayed from its start.

pub mod autostart;
pub mod input;
pub mod playthrough;
pub mod progress;
pub mod run;

use std::cell::Cell;
use std::rc::Rc;

use serde::Deserialize;

use crate::program::Program;
use crate::runtime::FRAMES_PER_SECOND;
use crate::runtime::engine::Engine;
use crate::runtime::engine::failure::is_unexamined;
use crate::runtime::engine::work::Work;
use crate::runtime::record::call_slider;
use crate::trace::{Code, Diagnostic, Dialect, Pose, Template, Trace};
use autostart::{PATIENT_TICKS, press_start, provoke_first_draw, shows_a_turn};
use progress::Progress;
use run::{Moment, Run};

/// After this many ticks with no draw, the steps so far are the frame.
const MAX_BLANK_TICKS: u32 = 120;

/// A program that did more than this to get where it is has its variables written in place.
const LONGEST_REPLAY: Work = 1_000_000;

/// A number that a pose can set.
#[derive(Clone, Debug, Deserialize)]
pub struct Start {
    /// As a program would write it: `elbow`, `angles[2]`, `arm.bend`.
    pub path: String,
    pub value: Option<f64>,
    pub independent: bool,
    /// It is a slider of the page, or the mouse.
    pub is_control: bool,
    pub is_flag: bool,
    /// It is an angle that is read only as the program starts.
    #[serde(default)]
    pub is_stored: bool,
    pub range: Option<(f64, f64)>,
    /// It is a node's rotation about one axis.
    #[serde(default)]
    pub turn: Option<NodeTurn>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NodeTurn {
    /// The program turns the node about this axis.
    Used,
    /// It turns the node about none, so any may be wanted.
    Open,
    Unused,
}

pub struct Sandbox {
    program: Rc<Program>,
    engine: Engine,
    /// How far a whole program has got, once it has started.
    progress: Option<Progress>,
    /// That of the engines before this one.
    earlier_work: Work,
    /// The watchdog has stopped a run, so whatever was concluded from the runs is in doubt.
    pub was_too_slow: Cell<bool>,
}

impl Sandbox {
    pub fn new(program: Rc<Program>) -> Self {
        let engine = Engine::new(program.clone());
        Self { program, engine, progress: None, earlier_work: 0, was_too_slow: Cell::new(false) }
    }

    /// All that it has done.
    pub fn work(&self) -> Work {
        self.earlier_work + self.engine.work.get()
    }

    /// Returns the large frame that the next would have shared its memory with.
    pub fn follow(&mut self, template: Template) -> Template {
        std::mem::replace(&mut self.engine.machine().recorder.template, template)
    }

    pub fn template(&self) -> Template {
        self.engine.machine().recorder.template.clone()
    }

    /// Whatever goes wrong is among the trace's diagnostics.
    pub fn run(&mut self, run: Run) -> Rc<Trace> {
        if self.program.is_listing {
            return self.run_listing(run);
        }
        let carried_on = self.progress.take().and_then(|progress| self.carry_on(progress, run));
        let mut progress = carried_on.unwrap_or_else(|| self.restart(run));
        self.advance(&mut progress, run);
        self.progress.insert(progress).frame.clone()
    }

    /// As [`Self::run`], but never from where the program has got to.
    pub fn replay(&mut self, run: Run) -> Rc<Trace> {
        self.forget();
        self.run(run)
    }

    pub fn forget(&mut self) {
        if self.progress.take().is_some() {
            self.renew();
        }
    }

    /// Has a whole program draw once more, as it would if its window were uncovered or a slider touched.
    pub fn draw_again(&mut self, run: Run) -> Option<Rc<Trace>> {
        self.progress.as_ref().filter(|progress| !progress.has_ended)?;
        let outcome = self.engine.go(run.budget, run.enough_steps, |host| {
            host.call("stir", ()).and_then(|()| host.call("tick", (true,)))
        });
        Some(Rc::new(self.end_frame(outcome, run))).filter(|trace| trace.draws_something())
    }

    /// Draws a whole program's latest frame again with one number changed, unless that cannot be written. With no
    /// name, it changes none. The program can then be probed again, but not run on.
    pub fn probe(&mut self, name: &str, value: f64, run: Run) -> Option<Rc<Trace>> {
        self.progress.as_ref().filter(|progress| !progress.has_ended)?;
        let mut is_written = true;
        let outcome = self.engine.go(run.budget, run.enough_steps, |host| {
            is_written = host.call("probe", (name, value))?;
            Ok(())
        });
        Some(Rc::new(self.end_frame(outcome, run))).filter(|_| is_written)
    }

    /// Ends the run that finds things out for the later ones, and gives what it has found, as JSON.
    pub fn learn(&mut self, run: Run) -> Option<String> {
        let outcome = self.engine.go(run.budget, usize::MAX, |host| host.call("learn", ()));
        self.end_frame(outcome, run);
        self.engine.ask("lessons", ())
    }

    /// For each of a page's canvases but the one that is shown, how many transforms it has been given.
    pub fn canvas_work(&self) -> Vec<usize> {
        self.engine.ask("canvasWork", ()).unwrap_or_default()
    }

    pub fn unknown_names(&self) -> &[String] {
        &self.engine.unknown_names
    }

    /// The numbers that the last run started with.
    pub fn starts(&self) -> Vec<Start> {
        let json: String = self.engine.ask("survey", ()).unwrap_or_default();
        serde_json::from_str(&json).unwrap_or_default()
    }

    /// What a variable held when the latest frame began.
    pub fn reading(&self, name: &str) -> Option<f64> {
        self.engine
            .ask::<Option<f64>>("reading", (name.to_owned(),))
            .flatten()
            .filter(|value| value.is_finite())
    }

    pub fn actions(&self) -> Vec<String> {
        self.engine.ask("actions", ()).unwrap_or_default()
    }

    /// Whether a whole program is waiting for a timer or the next frame.
    pub fn is_alive(&self) -> bool {
        self.progress.as_ref().is_some_and(|progress| !progress.has_ended)
            && self.engine.ask("isAlive", ()) == Some(true)
    }

    /// The seconds since the first frame, and the ticks since the start, of a whole program.
    pub fn reached(&self) -> Option<(f64, u32)> {
        self.progress.as_ref().map(|it| (f64::from(it.now - it.first_at) / FRAMES_PER_SECOND, it.ticks))
    }

    pub fn is_behind(&self, seconds: f64) -> bool {
        self.progress
            .as_ref()
            .is_some_and(|it| !it.has_ended && it.frames_drawn > 0 && it.now < it.due(seconds))
    }

    pub fn was_written(&self) -> bool {
        self.progress.as_ref().is_some_and(|progress| progress.was_written)
    }

    fn renew(&mut self) {
        let old = std::mem::replace(&mut self.engine, Engine::new(self.program.clone()));
        self.engine.machine().inherit(&mut old.machine());
        self.earlier_work += old.work.get();
    }

    fn run_listing(&mut self, run: Run) -> Rc<Trace> {
        let seconds = match run.moment {
            Moment::Frame(number) => f64::from(number) / FRAMES_PER_SECOND,
            Moment::Time(seconds) => seconds,
        };
        self.engine.machine().start_afresh();
        self.engine.set_call_sliders(run.pose);
        let mut declared = run.pose.clone();
        declared.retain(|name, _| !run.undeclared.contains_key(name));
        self.engine.ask::<()>("start", (declared, Pose::new()));
        self.engine.ask::<()>("setClock", (1000.0 * seconds,));
        let names = self.engine.unknown_names.clone();
        let value =
            |name: &String| run.undeclared.get(name).map(|start| *run.pose.get(name).unwrap_or(start));
        let globals: Vec<_> = names.iter().map(|name| (name, value(name))).collect();
        let outcome = self.engine.run_listing(run.budget, run.enough_steps, &globals);
        let trace = self.end_frame(outcome, run);
        if trace.has_run_away() && run.enough_steps == usize::MAX {
            // Whatever filled the heap or the job queue may still be there.
            self.renew();
        }
        Rc::new(trace)
    }

    fn end_frame(&self, outcome: Result<(), Diagnostic>, run: Run) -> Trace {
        let mut trace = self.engine.machine().end_frame(outcome.is_ok() && run.enough_steps == usize::MAX);
        trace.diagnostics.extend(outcome.err());
        self.was_too_slow.set(self.was_too_slow.get() || trace.failure().is_some_and(is_unexamined));
        trace
    }

    /// Brings a running program to the new pose, or gives it up and leaves a fresh engine. A change of pose
    /// is replayed, unless the clock is running on or it cannot be. Then it is written in place.
    fn carry_on(&mut self, mut progress: Progress, run: Run) -> Option<Progress> {
        let (is_behind, is_ahead) = match run.moment {
            Moment::Frame(number) => (progress.frames_drawn <= number, progress.frames_drawn > number + 1),
            Moment::Time(seconds) => {
                (progress.now < progress.due(seconds), progress.now > progress.due(seconds))
            }
        };
        let mut changes = run.pose.clone();
        changes.retain(|name, value| progress.pose.get(name) != Some(value));
        let lets_go = progress.pose.keys().any(|name| !run.pose.contains_key(name));
        let can_go_on = !is_ahead && !lets_go && progress.inputs_sent <= run.inputs.len();
        if can_go_on && changes.is_empty() {
            return Some(progress);
        }
        let writes = if self.program.dialect.facts().poses_in_place {
            let others = changes.keys().filter(|name| !run.written.contains(name));
            can_go_on && self.holds(others.cloned().collect())
        } else {
            can_go_on && (is_behind || self.cannot_replay(&progress, &changes))
        };
        if writes && self.write(&mut progress, changes, is_behind, run) {
            return Some(progress);
        }
        self.renew();
        None
    }

    /// Whether all these joints are rotations of nodes.
    fn holds(&self, names: Vec<String>) -> bool {
        self.engine.ask("holds", (names,)) == Some(true)
    }

    /// A replay would be too much work, or the program has itself moved one of the joints since it started.
    fn cannot_replay(&self, progress: &Progress, changes: &Pose) -> bool {
        let starts = std::cell::LazyCell::new(|| self.starts());
        let has_moved = |name: &String| {
            let start = || starts.iter().find(|start| start.path == *name).and_then(|start| start.value);
            self.reading(name) != progress.pose.get(name).copied().or_else(start)
        };
        let mut variables =
            changes.keys().filter(|name| call_slider::locate(&self.program.sites, name).is_none());
        progress.cost > LONGEST_REPLAY || variables.any(has_moved)
    }

    /// Writes joints in the running program, and returns whether that could be done.
    fn write(&mut self, progress: &mut Progress, mut changes: Pose, is_playing: bool, run: Run) -> bool {
        changes.retain(|name, _| call_slider::locate(&self.program.sites, name).is_none());
        if progress.has_ended {
            return false;
        }
        let redraws = !is_playing || self.engine.ask("isAlive", ()) != Some(true);
        // A node is turned at the renderer, and none of the program has to run for that.
        let only_turns_nodes = self.holds(changes.keys().cloned().collect());
        if redraws && !only_turns_nodes {
            self.engine.ask::<()>("rewind", ());
        }
        if self.engine.ask("change", (changes,)) != Some(true) {
            return false;
        }
        self.engine.set_call_sliders(run.pose);
        progress.pose.clone_from(run.pose);
        progress.was_written = true;
        if !redraws {
            return true;
        }
        if progress.is_from_tick && (self.program.dialect == Dialect::Gl || self.program.dialect.is_sketch())
        {
            self.engine.machine().reopen_as(&progress.frame);
        }
        let redraw = if only_turns_nodes { "renderAgain" } else { "tick" };
        let outcome = self.engine.go(run.budget, run.enough_steps, |host| host.call(redraw, (true,)));
        let mut trace = self.end_frame(outcome, run);
        let shows = trace.draws_something() && trace.failure().is_none();
        if trace.cleared.is_none() {
            trace.backdrop.clone_from(&progress.frame.backdrop);
        }
        progress.frame = Rc::new(trace);
        shows
    }

    /// Runs the scripts and their load handlers in the engine, which must be fresh.
    fn restart(&mut self, run: Run) -> Progress {
        let (engine, program) = (&self.engine, &self.program);
        engine.set_call_sliders(run.pose);
        let mut outcome = engine.go(run.budget, run.enough_steps, |host| {
            host.call::<()>("start", (run.pose.clone(), run.undeclared.clone()))?;
            for (number, script) in program.scripts.iter().enumerate() {
                host.run(number, script)?;
                host.finish_jobs()?;
            }
            host.call::<()>("load", ())?;
            host.finish_jobs()?;
            let is_idle =
                !host.call::<bool>("isAlive", ())? && engine.machine().recorder.trace.steps.is_empty();
            match &program.starter {
                Some(starter) if is_idle => host.run(usize::MAX, starter).and_then(|_| host.call("load", ())),
                _ => Ok(()),
            }
        });
        // A browser still loads a page whose script has thrown.
        if let Err(slip) = &outcome
            && slip.code == Code::Runtime
            && (program.page.is_some() || program.dialect == Dialect::P5)
            && engine.machine().recorder.trace.steps.is_empty()
            && engine.ask("awaitsLoad", ()) == Some(true)
        {
            let slip = Diagnostic { is_fatal: false, ..slip.clone() };
            if engine.go(run.budget, run.enough_steps, |host| host.call("load", ())).is_ok() {
                engine.machine().recorder.trace.diagnostics.push(slip);
                outcome = Ok(());
            }
        }
        let mut trace = self.end_frame(outcome, run);
        if trace.failure().is_none() && trace.steps.len() < run.enough_steps {
            // A slider that the program only hears of by events has to be told, and may redraw.
            let drew = trace.draws_something();
            let is_waiting = drew && trace.graph.is_empty() && !shows_a_turn(&trace);
            outcome = engine.go(run.budget, run.enough_steps, |host| {
                if !drew {
                    host.call::<()>("adopt", ())?;
                }
                let is_late: bool = host.call("settle", ())?;
                let wants_this_frame = run.moment == Moment::Frame(0) || run.moment == Moment::Time(0.0);
                if is_late && drew && wants_this_frame && !engine.machine().recorder.trace.draws_something() {
                    host.call::<()>("tick", (true,))?;
                }
                if is_waiting {
                    press_start(engine, host)?;
                }
                if drew { Ok(()) } else { provoke_first_draw(engine, host) }
            });
            if outcome.is_err() || engine.machine().recorder.trace.draws_something() {
                trace = self.end_frame(outcome, run);
            }
        }
        Progress {
            pose: run.pose.clone(),
            frames_drawn: trace.draws_something().into(),
            is_from_tick: false,
            now: 0,
            ticks: 0,
            first_at: 0,
            blank_ticks: 0,
            inputs_sent: 0,
            wiped: false,
            was_written: false,
            has_ended: has_ended(&trace, run),
            frame: Rc::new(trace),
            cost: engine.work.get(),
        }
    }

    fn advance(&self, progress: &mut Progress, run: Run) {
        let began = self.work();
        let spent = || self.work() - began;
        let held: Pose = run
            .held
            .and_then(|name| run.pose.get_key_value(name))
            .map(|(name, value)| (name.clone(), *value))
            .into_iter()
            .collect();
        while !progress.has_ended && (progress.frames_drawn == 0 || spent() < run.patience) {
            let is_wanted = match run.moment {
                _ if progress.frames_drawn == 0 => {
                    progress.blank_ticks < MAX_BLANK_TICKS && spent() < run.budget
                }
                Moment::Frame(number) => {
                    progress.frames_drawn <= number && progress.blank_ticks < MAX_BLANK_TICKS
                }
                Moment::Time(seconds) => progress.now < progress.due(seconds),
            };
            if !is_wanted {
                break;
            }
            // The first frame is at time zero, also when it comes from a callback.
            let stride = if progress.frames_drawn > 1 { run.stride } else { 1 };
            progress.now += if progress.ticks == 0 && progress.frames_drawn == 0 { 0 } else { stride };
            let inputs = &run.inputs[progress.inputs_sent..];
            let inputs = &inputs[..inputs.partition_point(|(tick, _)| *tick <= progress.ticks)];
            progress.inputs_sent += inputs.len();
            progress.ticks += 1;
            let outcome = self.engine.go(run.budget, run.enough_steps, |host| {
                host.call::<()>("setClock", (f64::from(progress.now) * 1000.0 / FRAMES_PER_SECOND,))?;
                inputs.iter().try_for_each(|(_, input)| host.call("send", (input.json(),)))?;
                if progress.frames_drawn == 0 && progress.blank_ticks == PATIENT_TICKS {
                    press_start(&self.engine, host)?;
                }
                host.call::<bool>("change", (held.clone(),))?;
                host.call("tick", (false,))
            });
            let trace = self.end_frame(outcome, run);
            progress.has_ended = has_ended(&trace, run);
            progress.take(trace);
        }
        progress.cost += spent();
    }
}

/// A frame that was cut short has left the program in mid-call.
fn has_ended(trace: &Trace, run: Run) -> bool {
    trace.failure().is_some() || trace.steps.len() >= run.enough_steps
}
