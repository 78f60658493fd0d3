//! Edits that are made by hand in the picture and the panels: their ghosts, the search, and making them.

use std::rc::Rc;

use glam::DVec3;

use super::{Backlog, Origin, State};
use crate::app::{Command, Gesture, Handle, Tool};
use crate::edit::{Draft, Edit, Intent, Promise};
use crate::examine::{Aim, Findings, Preview, Trial, search};
use crate::runtime::Work;

/// A whole program that takes more than this to replay is too slow to be run for each move of the pointer.
const QUICK_REPLAY: Work = 400_000;

#[derive(Default)]
pub struct Handles {
    /// The sheet under the picture is open at this.
    pub tool: Option<Tool>,
    pub proposal: Option<Proposal>,
    pub wish: Option<Wish>,
    /// The point that the form's buttons work with, once it has been set.
    pub point: Option<DVec3>,
    /// The node that the selected one is to hang from, once one is chosen. The inner none is the world.
    pub parent: Option<Option<usize>>,
    /// What the last command did, if it was such an edit.
    pub done: Option<String>,
    /// The latest such edit: its step to undo, and its row.
    pub changed: Option<(u64, u32)>,
}

pub struct Proposal {
    pub intent: Intent,
    /// Its ghost, or why there is none.
    pub preview: Result<Rc<Preview>, String>,
    /// It stays when the pointer moves on.
    pub is_kept: bool,
}

/// A place where a part should be, and the edits that put it there, once they are known.
pub struct Wish {
    pub item: usize,
    /// From where it is, in the world.
    pub offset: DVec3,
    pub findings: Option<Findings>,
}

impl Handles {
    pub fn preview(&self) -> Option<&Preview> {
        self.proposal.as_ref()?.preview.as_deref().ok()
    }

    /// What the ghost would do, or why there is none.
    pub fn proposal_in_words(&self) -> Option<String> {
        Some(match &self.proposal.as_ref()?.preview {
            Ok(preview) => format!("{}. {}", preview.edit.title, preview.effect),
            Err(why) => why.clone(),
        })
    }
}

impl Wish {
    pub fn verdict(&self) -> &'static str {
        match &self.findings {
            None => "Trying small edits…",
            Some(found) if found.offers.len() == 1 => "One small edit puts it there.",
            Some(found) if !found.offers.is_empty() => "Each of these small edits puts it there.",
            Some(found) if found.is_cut_short => {
                "None of the edits that were tried puts it there. The program does too much work to try them all."
            }
            Some(_) => {
                "No single swap, moved push or pop, sign or number puts it there and leaves its parent and siblings alone."
            }
        }
    }
}

impl State {
    /// An exercise is for the student to solve.
    pub fn can_search(&self) -> bool {
        !matches!(self.document.origin, Origin::Exercise(_)) && self.target.is_none()
    }

    pub fn why(&self, item: usize) -> String {
        if self.hides_numbers() {
            return "Its place is hidden, along with the matrices.".into();
        }
        self.scene().why(item, &self.document.source)
    }

    /// Where the form's point is: the middle of the selected part, until it is set.
    pub fn handle_point(&self) -> DVec3 {
        let trace = &self.scene().trace;
        let centre = if trace.is_3d { DVec3::ZERO } else { trace.canvas.extend(0.0) / 2.0 };
        self.handles
            .point
            .or(self.focus.item.filter(|_| !self.hides_numbers()).map(|item| self.scene().middle(item)))
            .unwrap_or(centre)
    }

    pub(super) fn use_handle(&mut self, handle: Handle) -> Result<(), String> {
        match handle {
            Handle::Open(tool) => self.open_tool(tool),
            Handle::SetPoint(point) => self.handles.point = Some(point).filter(|point| point.is_finite()),
            Handle::Propose(intent) => {
                self.propose(intent, true);
                if let Some(Proposal { preview: Err(why), .. }) = &self.handles.proposal {
                    return Err(why.clone());
                }
            }
            Handle::ChooseParent { item, onto } => {
                let scene = self.scene().clone();
                let items = &scene.hierarchy().items;
                self.focus.select(&scene, Some(item));
                self.open_tool(Some(Tool::Parent));
                self.handles.parent = Some(onto).filter(|onto| onto.is_none_or(|onto| onto < items.len()));
            }
            Handle::Dismiss => self.handles.proposal = None,
            Handle::Make(intent) => self.make(intent)?,
            Handle::Search { aim, offset } => self.start_search(aim, offset)?,
        }
        Ok(())
    }

    /// Ghosts and offers are of one picture, so they go when a command may change that.
    pub(super) fn drop_ghosts_for(&mut self, command: &Command) {
        match command {
            Command::Tick(_) | Command::Hover(_) | Command::SetViewpoint(_) | Command::SetOption(..) => {
                return;
            }
            Command::Raise(_) | Command::Fill(_) | Command::SetDivider(..) | Command::Notify(_) => return,
            Command::SetOwnVersions(_) | Command::Handle(Handle::Make(_)) => return,
            Command::Handle(Handle::Propose(_) | Handle::Dismiss) => return self.handles.done = None,
            // The steps are wanted, and the sheet has their place.
            Command::Step(_) | Command::Seek(Some(_)) | Command::AutoStep(true) | Command::RunToLine(_) => {
                self.handles.tool = None
            }
            Command::Continue | Command::ShowProblem(_) | Command::Follow(_) => self.handles.tool = None,
            Command::Select(_) | Command::Pick(_) => self.handles.point = None,
            _ => {}
        }
        self.drop_ghosts();
    }

    pub(super) fn drop_ghosts(&mut self) {
        (self.handles.proposal, self.handles.wish, self.handles.done) = (None, None, None);
        (self.handles.parent, self.hover.intent) = (None, None);
    }

    /// Shows the ghost of what the pointer is over.
    pub(super) fn follow_hover(&mut self) {
        match self.hover.intent.clone() {
            Some(intent) => {
                self.finish_backlog();
                self.propose(intent.clone(), false);
                self.hover.intent = Some(intent);
            }
            None => drop(self.handles.proposal.take_if(|proposal| !proposal.is_kept)),
        }
    }

    fn open_tool(&mut self, tool: Option<Tool>) {
        self.handles.tool = tool;
        if tool.is_none() {
            return;
        }
        self.switches.remove(&crate::app::Switch::SendInput);
        let scene = self.scene().clone();
        self.hold().seek(&scene, None);
        if self.live.is_whole()
            && self.clock.time > 0.0
            && self.inputs.is_empty()
            && let Ok(trial) = self.trial()
            && trial.rerun.frame(trial.program, &self.pose, self.clock.time).1 > QUICK_REPLAY
        {
            self.set_time(0.0);
            self.notice =
                Some("The clock is back at 0, since each edit is tried by running the program.".into());
        }
    }

    /// Stops the clock, so that a ghost and the picture are of one moment.
    fn trial(&mut self) -> Result<Trial, String> {
        self.clock.playing = false;
        // A joint that was moved on the way gave it a past that an edited text would not have.
        if let Some(session) = self.live.session.as_mut().filter(|session| session.was_steered()) {
            session.rewind();
            self.redraw();
        }
        let session = self.live.session.as_ref().filter(|_| !self.live.is_stale && !self.live.has_failed());
        let rerun =
            session.ok_or("The program has to run before it can be edited from the picture.")?.rerun();
        let (scene, pose) = (self.scene().clone(), self.pose.clone());
        Ok(Trial { program: rerun.original().clone(), scene, pose, time: self.clock.time, rerun })
    }

    fn propose(&mut self, intent: Intent, is_kept: bool) {
        let known = self.handles.proposal.take();
        let preview = match known {
            Some(known) if known.intent == intent => known.preview,
            _ => self.trial().and_then(|trial| {
                let edit = Draft::new(&trial.program, &trial.scene).edit(&intent)?;
                // Most moves of the pointer round to the same text.
                match known.and_then(|known| known.preview.ok()) {
                    Some(same) if same.edit == edit => Ok(same),
                    _ => trial.preview(edit).map(Rc::new),
                }
            }),
        };
        self.handles.proposal = Some(Proposal { intent, preview, is_kept });
    }

    fn make(&mut self, intent: Intent) -> Result<(), String> {
        self.propose(intent, false);
        let Some(Proposal { preview, .. }) = self.handles.proposal.take() else { return Ok(()) };
        let preview = preview?;
        let Preview { edit, source, pose, .. } = &*preview;
        if source.text() == self.document.source.text() {
            return Ok(());
        }
        self.drop_ghosts();
        self.pose.clone_from(pose);
        self.edit(|document| document.edit(source.clone(), Gesture::Single));
        self.finish_backlog();
        if self.live.was_cut_short {
            self.rebuild(crate::runtime::FRAME_BUDGET);
        }
        if let Promise::Adds(name) = &edit.promise {
            let scene = self.scene().clone();
            self.focus.select(&scene, scene.hierarchy().named(name).next());
            self.handles.point = None;
        }
        self.handles.changed = Some((self.document.step, source.row_at(last_change(edit))));
        let working = edit.working.iter().map(|line| format!("\n`{line}`")).collect::<String>();
        self.handles.done =
            Some(format!("Done: {}{}.{working}", edit.title[..1].to_lowercase(), &edit.title[1..]));
        Ok(())
    }

    fn start_search(&mut self, aim: Aim, offset: DVec3) -> Result<(), String> {
        if !self.can_search() {
            return Err("The search for edits is switched off in exercises.".into());
        }
        if aim.item >= self.scene().hierarchy().parts().len() || !offset.is_finite() {
            return Err("Choose a part that draws something.".into());
        }
        let trial = self.trial()?;
        // If the text as it stands cannot be run again, nor can an edit, and "none found" would be untrue.
        if trial.time > 0.0 {
            trial.run(&Edit::new(String::new(), Vec::new(), None, Promise::SameDraws), &mut 0)?;
        }
        self.handles.wish = Some(Wish { item: aim.item, offset, findings: None });
        self.backlog = Some(Backlog::Search(Box::pin(search(trial, aim))));
        if !self.defers_edits {
            self.finish_backlog();
        }
        Ok(())
    }

    pub(super) fn end_search(&mut self, findings: Findings) {
        if let Some(wish) = &mut self.handles.wish {
            wish.findings = Some(findings);
        }
        self.revision = self.revision.wrapping_add(1);
    }
}

/// The last byte that an edit has written.
fn last_change(edit: &Edit) -> usize {
    edit.new_ranges().last().map_or(0, |range| range.end.saturating_sub(1).max(range.start))
}
