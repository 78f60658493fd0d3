//! What an edit leaves to be done, in steps that are short enough to go between two keystrokes: first the
//! picture, then the joints and the mistakes.

use std::pin::Pin;
use std::rc::Rc;

use super::State;
use super::study::{Study, study};
use crate::examine::Findings;
use crate::program::Program;
use crate::runtime::{TYPING_BUDGET, resume};

pub enum Backlog {
    Text,
    Picture(Rc<Program>),
    Study(Pin<Box<dyn Future<Output = Study>>>),
    /// The search for edits is worked off in the same way.
    Search(Pin<Box<dyn Future<Output = Findings>>>),
}

impl State {
    pub fn has_backlog(&self) -> bool {
        self.backlog.is_some()
    }

    pub fn awaits_picture(&self) -> bool {
        matches!(self.backlog, Some(Backlog::Text | Backlog::Picture(_)))
    }

    /// Takes steps until one has changed what is shown, or the slice is over. Returns whether one has.
    pub fn work_on_backlog(&mut self, is_over: impl Fn() -> bool) -> bool {
        let revision = self.revision;
        if self.has_backlog() {
            (self.before_run)(&self.document);
        }
        while let Some(backlog) = self.backlog.take() {
            self.backlog = self.take_step(backlog);
            if self.revision != revision || is_over() {
                break;
            }
        }
        self.revision != revision
    }

    pub fn finish_backlog(&mut self) {
        while self.has_backlog() {
            self.work_on_backlog(|| false);
        }
    }

    fn take_step(&mut self, backlog: Backlog) -> Option<Backlog> {
        match backlog {
            Backlog::Text => match Program::compile(self.document.source.clone()) {
                Ok(program) => return Some(Backlog::Picture(Rc::new(program))),
                Err(reason) => self.change_live(TYPING_BUDGET, |live, _, _| live.refuse(reason)),
            },
            Backlog::Picture(program) => {
                self.change_live(TYPING_BUDGET, |live, pose, time| live.preview(program.clone(), pose, time));
                let request = self.live.request(program, &self.pose, self.clock.time, TYPING_BUDGET);
                return (!self.live.was_cut_short).then(|| Backlog::Study(Box::pin(study(request))));
            }
            Backlog::Search(mut job) => match resume(job.as_mut()) {
                None => return Some(Backlog::Search(job)),
                Some(findings) => self.end_search(findings),
            },
            Backlog::Study(mut job) => match resume(job.as_mut()) {
                None => return Some(Backlog::Study(job)),
                Some(study) => self.change_live(TYPING_BUDGET, |live, pose, time| {
                    live.adopt(study);
                    // The clock may have run on meanwhile.
                    if !live.is_stale {
                        live.redraw(pose, time, TYPING_BUDGET / 4);
                    }
                }),
            },
        }
        None
    }
}
