//! The one state of the workbench, and what each command does to it. Nothing here knows of egui.

mod columns;
mod comparison;
mod document;
mod eye;
mod focus;
mod handles;
mod live;
mod open;
mod own_version;
mod playback;
mod rerun;
mod stepper;
mod study;
mod typing;
mod view_state;

use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use document::{Document, Origin};
pub use live::Live;

use super::{Command, Gesture, Hover, Pane, Switch};
use crate::analysis::{MatrixRows, Notation, Scene, Space, first_parting};
use crate::program::Source;
use crate::render::Viewpoint;
use crate::runtime::{FRAME_BUDGET, InputLog};
use crate::trace::{Pose, TraceJson};
use crate::workbook::{Panel, Part, Workbook, stem};
use comparison::Compared;
use focus::Focus;
use handles::Handles;
use stepper::Stepper;
use typing::Backlog;

/// Is given a document and the user's text for it. A figure has none if the student has no version of it.
type OnChange = Box<dyn Fn(&Document, Option<&Source>)>;

pub struct State {
    pub workbook: Rc<Workbook>,
    pub document: Document,
    /// The student's versions of figures, by file, as they were when they were last left.
    own_versions: FxHashMap<String, Document>,
    /// Counts the documents opened, so that a view can tell when to start afresh.
    pub openings: u32,
    pub live: Live,
    /// An edit leaves a backlog, which someone else works off.
    pub defers_edits: bool,
    backlog: Option<Backlog>,
    pub compared: Option<Compared>,
    pub pose: Pose,
    pub clock: Clock,
    inputs: InputLog,
    arrival: Option<playback::Arrival>,
    pub stepper: Stepper,
    pub focus: Focus,
    pub hover: Hover,
    pub handles: Handles,
    pub viewpoint: Viewpoint,
    through: Option<Part>,
    what_if: Option<columns::WhatIf>,
    /// The figure of an exercise for marks, whose numbers are hidden.
    concealed: Option<String>,
    switches: BTreeSet<Switch>,
    pub panels: BTreeSet<Panel>,
    /// The code panel shows the frame written for this API, in place of the program.
    pub notation: Option<Notation>,
    /// The ball that an exercise asks a part to be brought to.
    pub target: Option<(glam::DVec3, f64)>,
    /// Why the last command could not be carried out.
    pub notice: Option<String>,
    /// The panels in the order in which they were last brought to the front.
    pub raised: Vec<Panel>,
    pub filled: Option<Pane>,
    pub dividers: Dividers,
    /// The hidden matrices are shown, for as long as the step and the selection are these.
    revealed: Option<(Option<usize>, Option<usize>)>,
    /// Counts the commands, but for hovering.
    pub revision: u32,
    /// Is told of each change to the user's text, before that runs.
    pub on_change: OnChange,
    /// Is told each text before it runs. A text that is being opened is held back if it returns false.
    pub before_run: Box<dyn Fn(&Document) -> bool>,
}

/// The dividers that the reader has moved, by name.
#[derive(Clone, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Dividers {
    pub shares: std::collections::BTreeMap<String, f32>,
}

pub struct Clock {
    pub time: f64,
    pub playing: bool,
    pub speed: f64,
}

impl State {
    pub fn new(workbook: Rc<Workbook>) -> Self {
        let (source, inputs) = (Source::new("").named("untitled"), InputLog::default());
        let mut live = Live::held(&source, inputs.clone());
        live.rebuild(&source, &Pose::new(), 0.0, FRAME_BUDGET);
        Self {
            workbook,
            live,
            defers_edits: false,
            backlog: None,
            document: Document::new(source, Origin::new_program()),
            own_versions: FxHashMap::default(),
            inputs,
            arrival: None,
            openings: 0,
            compared: None,
            pose: Pose::new(),
            clock: Clock { time: 0.0, playing: false, speed: 1.0 },
            stepper: Stepper::default(),
            focus: Focus::default(),
            hover: Hover::default(),
            handles: Handles::default(),
            viewpoint: Viewpoint::default(),
            through: None,
            what_if: None,
            concealed: None,
            switches: [Switch::Axes, Switch::Grid, Switch::Pivots, Switch::Ghost].into(),
            panels: Panel::USUAL.into(),
            notation: None,
            target: None,
            notice: None,
            raised: Vec::new(),
            filled: None,
            dividers: Dividers::default(),
            revealed: None,
            revision: 0,
            on_change: Box::new(|_, _| {}),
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
        self.stepper.step.or(self.focus.item.map(|item| self.scene().step_showing(item)))
    }

    pub fn space(&self) -> Space {
        if self.is_on(Switch::WithCamera) { Space::WithCamera } else { Space::World }
    }

    /// Whether matrices and positions are kept from the reader: while a class is guessing, and in an exercise for marks.
    pub fn hides_numbers(&self) -> bool {
        let is_concealed =
            self.document.origin == Origin::Figure && self.concealed.as_ref() == Some(&self.document.name);
        is_concealed || (self.is_on(Switch::Guessing) && self.revealed.is_none())
    }

    /// A matrix as it may be shown, which may be as question marks.
    pub fn veiled(&self, rows: &MatrixRows) -> MatrixRows {
        let mut rows = rows.clone();
        if self.hides_numbers() {
            rows.0.iter_mut().for_each(|row| row.fill(("?".into(), false)));
        }
        rows
    }

    /// Whether anything changes by itself, so that ticks are wanted.
    pub fn is_moving(&self) -> bool {
        (self.clock.playing && self.lives().any(Live::reads_clock))
            || self.replay().is_some()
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
        let (trace, parts) = (&self.scene().trace, self.scene().hierarchy().json());
        let files =
            self.live.session.as_ref().map(|it| it.program().source.file_starts()).unwrap_or_default();
        TraceJson::new(trace, files, self.live.joints(), &self.pose, parts, &self.live.diagnostics)
    }

    /// Carries out a command. If it cannot be, the reason is shown as well as returned.
    pub fn apply(&mut self, command: Command) -> Result<(), String> {
        if !matches!(command, Command::Tick(_) | Command::Hover(_)) {
            self.notice = None;
        }
        let can_wait = matches!(command, Command::Tick(_) | Command::Hover(_) | Command::SetOwnVersions(_))
            || matches!(command, Command::Edit { .. } | Command::Undo | Command::Redo);
        if !can_wait {
            self.finish_backlog();
        }
        self.drop_ghosts_for(&command);
        if self.stepper.is_touring {
            self.end_tour_for(&command);
        }
        self.revision = self.revision.wrapping_add((!matches!(command, Command::Hover(_))).into());
        let (opening, outcome) = (self.openings, self.carry_out(command));
        self.revealed.take_if(|at| *at != (self.stepper.step, self.focus.item) || opening != self.openings);
        if self.dragged_node().is_none() {
            self.what_if = None;
        }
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
            Command::Open(source) => self.open_own(Origin::new_program(), source),
            Command::OpenOwn(id, source) => self.open_own(Origin::Own(id), source),
            Command::Reload(source) => self.reload(source),
            Command::OpenExercise { file, starter, text } => self.open_exercise(file, starter, &text),
            Command::Restore { source, origin, view } => self.restore(source, origin, view),
            Command::SetOwnVersions(sources) => self.set_own_versions(sources),
            Command::ShowOwnVersion(is_own) => self.show_own_version(is_own),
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
            Command::Handle(handle) => self.use_handle(handle)?,
            Command::Undo => self.edit(Document::undo),
            Command::Redo => self.edit(Document::redo),
            Command::RestoreOriginal => {
                self.keep_own_version();
                self.edit(|document| document.edit(document.original.clone(), Gesture::Single))
            }
            Command::RunAnyway => self.rebuild(FRAME_BUDGET),

            Command::SetJoint(name, value) => self.set_joint(name, value)?,
            Command::Hold(name) => self.sessions().for_each(|session| session.held.clone_from(&name)),
            Command::ResetJoints => {
                if self.live.is_whole() {
                    self.forget_input();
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

            Command::Play => self.play(),
            Command::Pause => self.clock.playing = false,
            Command::SetTime(time) => self.set_time(time),
            Command::StopReplay => self.set_time(self.replay().unwrap_or(self.clock.time)),
            Command::SetClockSpeed(speed) => self.clock.speed = speed,
            Command::Send(input) => self.send(input),

            Command::Seek(step) => self.hold().seek(scene, step),
            Command::Step(way) => {
                let to = scene.step_after(self.stepper.step, way);
                self.hold().go(scene, to);
            }
            Command::AutoStep(true) => self.hold().start_auto(scene),
            Command::AutoStep(false) => self.stepper.countdown = None,
            Command::Tour => self.stepper.start_tour(),
            Command::SetStepSpeed(speed) => self.stepper.speed = speed,
            Command::RunToLine(line) => {
                let to = scene
                    .next_visit(self.stepper.step, &[line].into())
                    .or(scene.visits(line).first().copied());
                let to = to.ok_or_else(|| {
                    format!("This frame makes no step on {}.", self.document.source.place(line))
                })?;
                self.hold().go(scene, Some(to));
            }
            Command::ToggleBreakpoint(row) => self.toggle_breakpoint(row)?,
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
                self.raise(Panel::Chain);
            }
            Command::Hover(hover) => {
                self.hover = hover;
                self.follow_hover();
            }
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
            Command::DragColumn { column, to, notch } => self.drag_column(column, to, notch)?,
            Command::PutColumnsBack => self.put_columns_back(),

            Command::Compare(Some((name, text))) => self.compare(name, &text),
            Command::Compare(None) => self.compared = None,
            Command::SwapCompared => self.swap_compared(),
            Command::SeekParting => {
                let compared = self.compared.as_ref().ok_or("There is no program to compare with.")?;
                let parting = first_parting(scene, &compared.live.scene)
                    .ok_or("The two programs make the same steps in this pose.")?;
                self.hold().go(scene, Some(parting.ours.unwrap_or(usize::MAX)));
            }

            Command::SetViewpoint(viewpoint) => self.viewpoint = viewpoint,
            Command::LookThrough(item) => self.look_through(item)?,
            Command::SetOption(switch, on) => {
                if switch == Switch::Writing && on != self.is_on(switch) {
                    self.raised.clear();
                }
                set_member(&mut self.switches, switch, on);
                match switch {
                    Switch::Trail => self.focus.trail.clear(),
                    Switch::Columns if !on => self.put_columns_back(),
                    Switch::SendInput if on => self.play(),
                    _ => {}
                }
            }
            Command::ShowPanel(panel, on) => set_member(&mut self.panels, panel, on),
            Command::Fill(pane) => self.filled = pane,
            Command::SetDivider(name, Some(share)) => _ = self.dividers.shares.insert(name.to_owned(), share),
            Command::SetDivider(name, None) => _ = self.dividers.shares.remove(name),
            Command::Raise(panel) => self.raise(panel),
            Command::Reveal => self.revealed = Some((self.stepper.step, self.focus.item)),
            Command::SetNotation(notation) => self.notation = notation,
            Command::Notify(notice) => self.notice = notice,
        }
        Ok(())
    }

    fn raise(&mut self, panel: Panel) {
        self.raised.retain(|other| *other != panel);
        self.raised.push(panel);
        self.filled.take_if(|pane| *pane != Pane::Panel(panel) && *pane != Pane::Picture);
    }

    /// A reader who steps goes on from where the tour is. Any other use of the figure needs the whole of it.
    fn end_tour_for(&mut self, command: &Command) {
        match command {
            Command::Tick(_) | Command::Hover(_) | Command::SetOption(..) | Command::SetOwnVersions(_) => {}
            Command::ShowPanel(..) | Command::Raise(_) | Command::Fill(_) | Command::SetDivider(..) => {}
            Command::Step(_) | Command::AutoStep(_) | Command::Pause => {
                (self.stepper.is_touring, self.stepper.countdown, self.clock.playing) = (false, None, false);
            }
            _ => {
                self.stepper.is_touring = false;
                self.stepper.seek(&self.live.scene, None);
            }
        }
    }

    /// Stops the clock and any reading, so that the reader can step.
    fn hold(&mut self) -> &mut Stepper {
        (self.clock.playing, self.focus.reading) = (false, None);
        &mut self.stepper
    }

    /// One that is set on a line with no step moves to the next line of that file that has one.
    fn toggle_breakpoint(&mut self, row: u32) -> Result<(), String> {
        if self.stepper.breakpoints.remove(&row) {
            return Ok(());
        }
        let source = &self.document.source;
        let next = if self.live.is_stale {
            Some(row)
        } else {
            self.scene().visited_rows().range(row..).next().copied()
        };
        let Some(next) = next.filter(|next| source.file_at(*next).bytes == source.file_at(row).bytes) else {
            return Err(format!("This frame makes no step on {} or after it.", source.place(row)));
        };
        self.stepper.breakpoints.insert(next);
        Ok(())
    }

    fn tick(&mut self, seconds: f64) {
        self.advance_clock(seconds);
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
