//! Bringing a program into the workbench.

use super::{Document, Focus, Live, Origin, State};
use crate::app::{Gesture, Hover, Switch};
use crate::program::Source;
use crate::render::Viewpoint;
use crate::runtime::{FRAME_BUDGET, InputLog};
use crate::workbook::{FigureLink, Panel};

impl State {
    /// Opens a link's figure as its author wrote it, and does what the link says.
    pub(super) fn follow(&mut self, link: &FigureLink) -> Result<(), String> {
        let workbook = self.workbook.clone();
        let source = workbook.source(link)?;
        (self.clock.time, self.clock.playing, self.target) = (link.time, link.play, None);
        self.pose.clone_from(&link.pose);
        (self.focus, self.compared, self.notation) = (Focus::default(), None, None);
        if self.shows_as_written(link) {
            self.forget_input();
            self.redraw();
        } else {
            self.switch_to(Document::new(source, Origin::Figure), InputLog::default());
        }
        if self.through != link.through {
            (self.through, self.viewpoint) = (link.through.clone(), Viewpoint::default());
        }
        self.concealed = link.conceals.then(|| link.file.clone());
        super::set_member(&mut self.switches, Switch::Columns, link.columns);
        self.panels.extend(&link.panels);
        link.topics().into_iter().for_each(|panel| self.raise(panel));
        if let Some(file) = &link.compare {
            self.switches.insert(Switch::ComparedAsGhost);
            self.compare(file.clone(), workbook.figure(file)?.text());
        }
        let link = link.clone();
        self.on_arrival(move |state| {
            let scene = state.scene().clone();
            let Some(session) = &state.live.session else { return Ok(()) };
            let (step, item) = link.find(session, &scene)?;
            state.focus.select(&scene, item);
            if let Some((name, nth)) = link.base.filter(|_| item.is_some()) {
                state.focus.base = scene.hierarchy().named(&name).nth(nth - 1);
                state.panels.insert(Panel::Chain);
            }
            state.stepper.go(&scene, step);
            Ok(())
        })
    }

    pub fn shows_as_written(&self, link: &FigureLink) -> bool {
        let is_open = self.document.origin == Origin::Figure && self.document.name == link.file;
        is_open && self.workbook.source(link).is_ok_and(|it| it.text() == self.document.source.text())
    }

    pub(super) fn open_own(&mut self, origin: Origin, source: Source) {
        let document = Document::new(source, origin);
        (self.on_change)(&document, Some(&document.source));
        self.open_afresh(document);
    }

    pub(super) fn reload(&mut self, source: Source) {
        if !matches!(self.document.origin, Origin::Own(_)) || self.document.name != source.name() {
            return self.open_own(Origin::new_program(), source);
        }
        self.document.edit(source.clone(), Gesture::Single);
        self.document.original = source;
        self.tell_change();
        self.rebuild(FRAME_BUDGET);
    }

    pub(super) fn open_exercise(&mut self, file: String, starter: Source, text: &str) {
        let (source, origin) = (starter.edited(text), Origin::Exercise(file));
        if self.document.origin == origin {
            self.document.edit(source, Gesture::Single);
            self.rebuild(FRAME_BUDGET);
        } else {
            self.open_afresh(Document::new(starter, origin).with_text(source));
        }
    }

    fn open_afresh(&mut self, document: Document) {
        self.pose.clear();
        (self.clock.time, self.clock.playing) = (0.0, false);
        self.switch_to(document, InputLog::default());
    }

    /// Keeps the pose and the clock, and nothing else of the program that was there.
    pub(super) fn switch_to(&mut self, document: Document, inputs: InputLog) {
        self.keep_own_version();
        (self.document, self.inputs, self.arrival) = (document, inputs, None);
        self.openings += 1;
        self.handles = Default::default();
        self.switches.remove(&Switch::SendInput);
        self.live = Live::held(&self.document.source, self.inputs.clone());
        if (self.before_run)(&self.document) {
            self.live.rebuild(&self.document.source, &self.pose, self.clock.time, FRAME_BUDGET);
        }
        self.stepper.seek(&self.live.scene, None);
        self.stepper.breakpoints.clear();
        (self.focus, self.hover, self.viewpoint) = (Focus::default(), Hover::default(), Viewpoint::default());
        (self.compared, self.notation, self.target, self.through) = (None, None, None, None);
    }
}
