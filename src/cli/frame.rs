//! The options that choose one frame of a program.

use std::path::PathBuf;
use std::rc::Rc;

use super::{Misuse, read_source};
use crate::program::Source;
use crate::runtime::{self, FRAME_BUDGET, FRAMES_PER_SECOND, Moment, Session};
use crate::trace::{Pose, Trace};

#[derive(clap::Args)]
pub struct Choice {
    /// The program to run: a file, or a folder of them
    pub file: PathBuf,
    /// Gives a joint a value, in the program's own unit
    #[arg(long, value_name = "NAME=VALUE", value_parser = setting)]
    set: Vec<(String, f64)>,
    /// The frame to take; frames are 1/60 s apart
    #[arg(long, value_name = "N", default_value_t = 0)]
    frame: u32,
}

pub struct Frame {
    pub source: Source,
    /// None if the program cannot be compiled. The trace then says why.
    pub session: Option<Session>,
    pub pose: Pose,
    pub trace: Rc<Trace>,
}

impl Choice {
    pub fn seconds(&self) -> f64 {
        f64::from(self.frame) / FRAMES_PER_SECOND
    }

    pub fn run(&self) -> Result<Frame, Misuse> {
        let source = read_source(&self.file)?;
        let pose: Pose = self.set.iter().cloned().collect();
        let mut session = match Session::open(source.clone()) {
            Ok(session) => session,
            Err(reason) => {
                let trace = Rc::new(Trace { diagnostics: vec![reason], ..runtime::blank_trace(&source) });
                return Ok(Frame { source, session: None, pose, trace });
            }
        };
        let trace = session.frame_at(&pose, Moment::Frame(self.frame), FRAME_BUDGET);
        // A program that stopped early may not have reached the variable.
        match pose.keys().find(|name| !session.can_set(name) && trace.failure().is_none()) {
            Some(name) => Err(Misuse(session.no_such_joint(name))),
            None => Ok(Frame { source, session: Some(session), pose, trace }),
        }
    }
}

fn setting(text: &str) -> Result<(String, f64), String> {
    let (name, value) = text.rsplit_once('=').ok_or("write it like elbow=0.5")?;
    let number = value.trim().parse().ok().filter(|number: &f64| number.is_finite());
    Ok((name.trim().to_owned(), number.ok_or_else(|| format!("`{value}` is not a finite number"))?))
}
