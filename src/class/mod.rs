//! Marks a class's homework, the same on the command line and in the browser. See docs/grading.md.

mod progress;
mod report;

use serde::Serialize;

pub use progress::Table;
pub use report::{csv, html, json, summary, verdict};

use crate::analysis::grade::{Mark, Model, Rubric, Verdict, stops};
use crate::analysis::{Scene, mistake};
use crate::program::Source;
use crate::render::thumbnail;
use crate::runtime::{FRAME_BUDGET, Session};
use crate::trace::{Code, Pose, Severity};
use crate::workbook::{Attempt, Fetched, Form, Problem, Workbook, kept};

/// What the answers are held to.
pub enum Standard {
    Solution(Box<Model>),
    Exercise(Box<Attempt>),
    Rubric(Rubric),
}

/// One student's result.
#[derive(Serialize)]
pub struct Row {
    pub file: String,
    pub passed: bool,
    pub message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
    /// Its errors and warnings, each with its line.
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub exhibit: Option<Exhibit>,
    /// See [`kept::to_link`].
    #[serde(skip)]
    pub link: Option<String>,
}

/// What a contact sheet shows of a program.
pub struct Exhibit {
    /// A `data:` address.
    pub picture: String,
    pub tree: String,
}

impl Standard {
    /// Whether a file is an exercise or a rubric, and not a program.
    pub fn is_described_by(file: &str) -> bool {
        [".exercise", ".rubric"].iter().any(|ending| file.to_lowercase().ends_with(ending))
    }

    pub fn of_program(source: Source) -> Result<Self, String> {
        let session = Session::open(source, FRAME_BUDGET).map_err(|reason| stops("the solution", &reason))?;
        Ok(Self::Solution(Box::new(Model::new(session)?)))
    }

    /// `read` gives the exercise or the rubric, and the files beside it that an exercise names.
    pub fn described_by(file: &str, read: impl Fn(&str) -> Fetched) -> Result<Self, String> {
        if file.to_lowercase().ends_with(".rubric") {
            let rubric = Rubric::parse(&Source::from_bytes(&read(file)?));
            return rubric.map(Self::Rubric).map_err(|(line, why)| Problem::new(file, line, why).to_string());
        }
        let mut workbook = Workbook::default();
        workbook.supply(file, read(file));
        let exercise = workbook.exercise(file)?.clone();
        exercise.files().for_each(|needed| workbook.supply(needed, read(needed)));
        match exercise.start(&workbook)? {
            attempt @ Attempt { form: Form::Code(_) | Form::Lines(_), .. } => {
                Ok(Self::Exercise(Box::new(attempt)))
            }
            _ => {
                Err(format!("{file} is a `{}` exercise, which is not answered with a program", exercise.kind))
            }
        }
    }

    /// Whatever is wrong with a submission ends up in its own row.
    pub fn mark(&mut self, file: &str, submission: Result<Source, String>, exhibits: bool) -> Row {
        let link = submission.as_ref().ok().filter(|_| exhibits).map(|source| kept::to_link(source, None));
        let opened = submission.map_err(|why| Verdict::fail(format!("It cannot be opened: {why}"))).and_then(
            |source| {
                let mut session =
                    Session::open(source, FRAME_BUDGET).map_err(|reason| Verdict::stopped(&reason))?;
                let first = session.sample(&Pose::new(), 0);
                Ok((session, first))
            },
        );
        let (mut session, first) = match opened {
            Ok(opened) => opened,
            Err(verdict) => return Row { link, ..self.row(file, verdict, Vec::new(), None) },
        };
        // One that runs into a limit is not run again and again.
        let (verdict, mistakes) = match (
            first.failure().filter(|it| it.code == Code::Limit || !first.draws_something()),
            &mut *self,
        ) {
            (Some(reason), _) => (Verdict::stopped(reason), Vec::new()),
            (None, Self::Solution(model)) => (model.grade(&mut session), mistake::find(&mut session)),
            (None, Self::Exercise(attempt)) => {
                (attempt.check_program(&mut session), mistake::find(&mut session))
            }
            (None, Self::Rubric(rubric)) => (rubric.grade(Some(&mut session)), mistake::find(&mut session)),
        };
        let problems = mistake::merge(&first.diagnostics, mistakes)
            .into_iter()
            .filter(|it| it.severity != Severity::Note);
        let warnings = problems.take(20).map(|it| format!("line {}: {}", it.span.line, it.message)).collect();
        let exhibit = exhibits.then(|| {
            let trace = if first.failure().is_some() { first } else { session.sample(&Pose::new(), 1) };
            let scene = Scene::new(&mut session, trace, &Pose::new(), 0.0, None);
            let tree = scene.hierarchy().outline().lines().take(24).collect::<Vec<_>>().join("\n");
            Exhibit { picture: thumbnail::address(&scene, 1.0), tree }
        });
        Row { link, ..self.row(file, verdict, warnings, exhibit) }
    }

    fn row(&self, file: &str, verdict: Verdict, warnings: Vec<String>, exhibit: Option<Exhibit>) -> Row {
        let marks = match self {
            Self::Rubric(rubric) if verdict.marks.is_empty() => rubric.grade(None).marks,
            _ => verdict.marks,
        };
        Row {
            file: file.to_owned(),
            passed: verdict.passed,
            message: verdict.message,
            marks,
            warnings,
            exhibit,
            link: None,
        }
    }
}
