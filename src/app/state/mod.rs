//! The one state of the workbench, and what each command does to it. Nothing here knows of egui.

mod document;
mod focus;
mod live;
mod open;
mod rerun;
mod sight;
mod stepper;

use std::collections::BTreeSet;
use std::rc::Rc;
use std::time::Duration;

use rustc_hash::FxHashMap;

pub use document::{Document, Origin};
pub use live::Live;

use super::{Command, Gesture, Hover, Switch};
use crate::analysis::{MatrixRows, Notation, Scene, first_parting};
use crate::program::Source;
use crate::render::Viewpoint;
use crate::runtime::FRAME_BUDGET;
use crate::trace::{Pose, TraceJson};
use crate::workbook::{Panel, Workbook, stem};
use focus::Focus;
use stepper::Stepper;

/// How long a whole program may take to catch up with the clock while it plays.
const PLAYING_PATIENCE: Duration = Duration::from_millis(25);

pub struct State {
    pub workbook: Rc<Workbook>,
    pub document: Document,
    /// Documents that were edited and then left, by name, so that coming back loses nothing.
    drafts: FxHashMap<String, Document>,
    /// Counts the documents opened, so that a view can tell when to start afresh.
    pub openings: u32,
    pub live: Live,
    pub rival: Option<Rival>,
    pub pose: Pose,
    pub clock: Clock,
    pub stepper: Stepper,
    pub focus: Focus,
    pub hover: Hover,
    pub viewpoint: Viewpoint,
    switches: BTreeSet<Switch>,
    pub panels: BTreeSet<Panel>,
    /// The code panel shows the frame written for this API, in place of the program.
    pub notation: Option<Notation>,
    /// The ball that an exercise asks a part to be brought to.
    pub target: Option<(glam::DVec3, f64)>,
    /// Why the last command could not be carried out.
    pub notice: Option<String>,
    /// The panel that was last asked for, and at which revision.
    pub asked_for: Option<(u32, Panel)>,
    /// The hidden matrices are shown, for as long as the step and the selection are these.
    revealed: Option<(Option<usize>, Option<usize>)>,
    /// Counts the commands, but for hovering.
    pub revision: u32,
    /// Counts those that do more than move joints or the clock.
    pub edition: u32,
    /// Counts the times that the frame's calls have changed, and not just their numbers.
    pub structures: u32,
    /// Is told each text before it runs. A text that is being opened is held back if it returns false.
    pub before_run: Box<dyn Fn(&Document) -> bool>,
}

/// The program that this one is compared with.
pub struct Rival {
    pub name: String,
    pub source: Source,
    pub live: Live,
    origin: Origin,
}

pub struct Clock {
    pub time: f64,
    pub playing: bool,
    pub speed: f64,
}

impl State {
    pub fn new(workbook: Rc<Workbook>) -> Self {
        let source = Source::new("");
        Self {
            workbook,
            live: Live::open(&source, &Pose::new(), 0.0),
            document: Document::new("untitled", source, Origin::Own),
            drafts: FxHashMap::default(),
            openings: 0,
            rival: None,
            pose: Pose::new(),
            clock: Clock { time: 0.0, playing: false, speed: 1.0 },
            stepper: Stepper::default(),
            focus: Focus::default(),
            hover: Hover::default(),
            viewpoint: Viewpoint::default(),
            switches: [Switch::Axes, Switch::Grid, Switch::Pivots, Switch::Ghost].into(),
            panels: Panel::USUAL.into(),
            notation: None,
            target: None,
            notice: None,
            asked_for: None,
            revealed: None,
            revision: 0,
            edition: 0,
            structures: 0,
            before_run: Box::new(|_| true),
        }
    }

    pub fn scene(&self) -> &Scene {
        &self.live.scene
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        self.switches.contains(&switch)
    }

    /// The id of the figure in the workbench, if it holds one.
    pub fn figure(&self) -> Option<&str> {
        (self.document.origin == Origin::Figure).then(|| stem(&self.document.name))
    }

    /// The step that the panels speak of: the current one, else the one that draws the selected part.
    pub fn moment(&self) -> Option<usize> {
        self.stepper.step.or(self.focus.item.map(|item| self.scene().hierarchy().items[item].step as usize))
    }

    /// A matrix as it may be shown, which while the class is guessing is as question marks.
    pub fn veiled(&self, rows: &MatrixRows) -> MatrixRows {
        let mut rows = rows.clone();
        if self.is_on(Switch::Guessing) && self.revealed.is_none() {
            rows.0.iter_mut().for_each(|row| row.fill(("?".into(), false)));
        }
        rows
    }

    /// Whether anything changes by itself, so that ticks are wanted.
    pub fn is_moving(&self) -> bool {
        let animates =
            self.live.reads_clock() || self.rival.as_ref().is_some_and(|rival| rival.live.reads_clock());
        (self.clock.playing && animates)
            || self.stepper.glide.is_some()
            || self.stepper.countdown.is_some()
            || self.focus.reading.is_some()
    }

    /// The pose as the program has it now. An angle that has run past its range is taken round again.
    pub fn shown_pose(&self) -> Pose {
        let mut pose = self.pose.clone();
        for joint in self.live.joints() {
            let Some(&reading) = self.live.readings.get(&joint.name) else { continue };
            let turn = joint
                .unit()
                .map(|unit| 2.0 * unit.half_turn())
                .filter(|turn| joint.max - joint.min >= 0.999 * turn);
            let has_run_on = reading != joint.value(&pose) && !(joint.min..=joint.max).contains(&reading);
            let shown = turn
                .filter(|_| has_run_on)
                .map_or(reading, |turn| joint.min + (reading - joint.min).rem_euclid(turn));
            // A whole number keeps the fraction that a drag has gathered.
            if !joint.whole || (shown - joint.value(&pose)).abs() > 0.5 {
                pose.insert(joint.name.clone(), shown);
            }
        }
        pose
    }

    pub fn trace_json(&self) -> TraceJson<'_> {
        TraceJson::new(&self.scene().trace, self.live.joints(), &self.pose, &self.live.diagnostics)
    }

    /// Carries out a command. If it cannot be, the reason is shown as well as returned.
    pub fn apply(&mut self, command: Command) -> Result<(), String> {
        if !matches!(command, Command::Tick(_) | Command::Hover(_)) {
            self.notice = None;
        }
        self.revision = self.revision.wrapping_add((!matches!(command, Command::Hover(_))).into());
        let only_moves = matches!(
            command,
            Command::SetJoint(..) | Command::Pull { .. } | Command::Tick(_) | Command::Hover(_)
        );
        self.edition = self.edition.wrapping_add((!only_moves).into());
        let (opening, outcome) = (self.openings, self.carry_out(command));
        self.revealed.take_if(|at| *at != (self.stepper.step, self.focus.item) || opening != self.openings);
        self.notice = outcome.clone().err().or(self.notice.take());
        if self.is_on(Switch::ReducedMotion) {
            self.stepper.glide = None;
        }
        outcome
    }

    fn carry_out(&mut self, command: Command) -> Result<(), String> {
        let scene = &self.scene().clone();
        match command {
            Command::Tick(seconds) => self.tick(seconds),

            Command::Follow(link) => self.follow(&link)?,
            Command::Open(source) => self.open_program(source),
            Command::OpenExercise { file, starter, text } => self.open_exercise(file, starter, text),
            Command::Restore { source, origin, sight } => self.restore(source, origin, sight),
            Command::SetDraft(source) => self.set_draft(source),
            Command::LayGhost { solution, witness } => self.lay_ghost(solution, witness),
            Command::SetTarget(target) => self.target = target,
            Command::ShowProblem(index) => {
                let step =
                    self.live.diagnostics.get(index).and_then(|it| it.step).filter(|_| !self.live.is_stale);
                self.hold().seek(scene, step.map(|step| step as usize));
                self.focus.affected =
                    step.and_then(|step| Some((step as usize, scene.affected_by(step as usize)?.into())));
            }
            Command::Repair(index) => {
                let repair = self
                    .live
                    .diagnostics
                    .get(index)
                    .and_then(|it| it.repair.clone())
                    .ok_or("There is no repair to make.")?;
                let mut text = self.document.source.text().to_owned();
                text.replace_range(repair.bytes, &repair.text);
                self.edit(|document| document.edit(document.source.edited(&text), Gesture::Single));
            }
            Command::Edit { text, gesture } => {
                self.edit(|document| document.edit(document.source.edited(&text), gesture))
            }
            Command::Undo => self.edit(Document::undo),
            Command::Redo => self.edit(Document::redo),
            Command::RestoreOriginal => {
                self.edit(|document| document.edit(document.original.clone(), Gesture::Single))
            }
            Command::RunAnyway => self.rebuild(FRAME_BUDGET),

            Command::SetJoint(name, value) => self.set_joint(name, value)?,
            Command::Hold(name) => {
                self.live.session.iter_mut().for_each(|session| session.held.clone_from(&name))
            }
            Command::ResetJoints => {
                if let Some(session) =
                    self.live.session.as_mut().filter(|session| !session.program().is_listing)
                {
                    session.start_over();
                    self.clock.time = 0.0;
                }
                self.pose.clear();
                self.focus.trail.clear();
                self.redraw();
            }
            Command::AddSlider(line) => self.add_slider(line)?,
            Command::RemoveSlider(name) => {
                self.live.session.iter_mut().for_each(|session| session.remove_joint(&name));
                self.pose.remove(&name);
                self.redraw();
            }

            Command::Play => {
                self.stepper.seek(scene, None);
                self.clock.playing = true;
            }
            Command::Pause => self.clock.playing = false,
            Command::SetTime(time) => {
                (self.clock.time, self.clock.playing) = (time, false);
                self.redraw();
            }
            Command::SetClockSpeed(speed) => self.clock.speed = speed,
            Command::Send(input) => {
                self.live.session.iter_mut().for_each(|session| session.send(input.clone()));
                self.stepper.seek(scene, None);
                self.clock.playing = true;
            }

            Command::Seek(step) => self.hold().seek(scene, step),
            Command::Step(way) => {
                let to = scene.step_after(self.stepper.step, way);
                self.hold().go(scene, to);
            }
            Command::AutoStep(true) => self.hold().start_auto(scene),
            Command::AutoStep(false) => self.stepper.countdown = None,
            Command::SetStepSpeed(speed) => self.stepper.speed = speed,
            Command::RunToLine(line) => {
                let to = scene
                    .next_visit(self.stepper.step, &[line].into())
                    .or(scene.visits(line).first().copied());
                self.hold()
                    .go(scene, Some(to.ok_or_else(|| format!("Line {line} makes no step in this frame."))?));
            }
            Command::ToggleBreakpoint(line) => {
                self.stepper.breakpoints = &self.stepper.breakpoints ^ &[line].into()
            }
            Command::Continue => {
                let to = scene.next_visit(self.stepper.step, &self.stepper.breakpoints);
                self.hold().go(scene, to);
            }

            Command::Select(item) => self.focus.select(scene, item),
            Command::Pick(hit) => {
                self.focus.select(scene, scene.hierarchy().item_of(hit.draw));
                self.focus.point =
                    self.focus.item.map(|_| hit).filter(|hit| hit.draw.index() < scene.trace.draws.len());
            }
            Command::SetBase(base) => {
                (self.focus.base, self.focus.reading) =
                    (base.filter(|&base| base < scene.hierarchy().items.len()), None);
                self.panels.insert(Panel::Chain);
            }
            Command::Hover(hover) => self.hover = hover,
            Command::Read(reading) => self.focus.reading = reading.map(|reading| (reading, 0.0)),
            Command::Grab(hit) => {
                self.focus.grab = scene.grab(hit, self.is_on(Switch::WholeLimb), &self.shown_pose());
            }
            Command::Pull { screen_from_world, target } => {
                let shown = self.shown_pose();
                if let (Some(grab), Some(session)) = (&self.focus.grab, &mut self.live.session) {
                    let pulled = grab.pull(session, &shown, self.clock.time, &screen_from_world, target);
                    self.pose
                        .extend(grab.joints.iter().map(|joint| (joint.name.clone(), joint.value(&pulled))));
                    self.redraw();
                }
            }
            Command::Release => self.focus.grab = None,

            Command::Compare(other) => {
                self.compare(other.map(|(name, text)| (name.clone(), Source::new(&text).named(&name))))
            }
            Command::SwapRival => self.swap_rival(),
            Command::SeekParting => {
                let rival = self.rival.as_ref().ok_or("There is no program to compare with.")?;
                let parting = first_parting(scene, &rival.live.scene)
                    .ok_or("The two programs make the same steps in this pose.")?;
                self.hold().go(scene, Some(parting.ours.unwrap_or(usize::MAX)));
            }

            Command::SetViewpoint(viewpoint) => self.viewpoint = viewpoint,
            Command::SetOption(switch, on) => {
                set_member(&mut self.switches, switch, on);
                if switch == Switch::Trail {
                    self.focus.trail.clear();
                }
            }
            Command::ShowPanel(panel, on) => set_member(&mut self.panels, panel, on),
            Command::Raise(panel) => self.asked_for = Some((self.revision, panel)),
            Command::Reveal => self.revealed = Some((self.stepper.step, self.focus.item)),
            Command::SetNotation(notation) => self.notation = notation,
            Command::Notify(notice) => self.notice = notice,
        }
        Ok(())
    }

    /// Stops the clock and any reading, so that the reader can step.
    fn hold(&mut self) -> &mut Stepper {
        (self.clock.playing, self.focus.reading) = (false, None);
        &mut self.stepper
    }

    fn tick(&mut self, seconds: f64) {
        if self.clock.playing && self.is_moving() {
            self.clock.time += seconds * self.clock.speed;
            self.redraw_within(PLAYING_PATIENCE);
        }
        self.stepper.tick(&self.live.scene, seconds);
        self.focus.tick(&self.live.scene, seconds);
    }
}

fn set_member<T: Ord>(set: &mut BTreeSet<T>, member: T, present: bool) {
    if present {
        set.insert(member);
    } else {
        set.remove(&member);
    }
}
