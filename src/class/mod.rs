//! Marks a class's homework, the same on the command line and in the browser. See docs/grading.md.

mod gradebook;
mod likeness;
mod progress;
mod report;
mod review;
mod roster;
mod row;

pub use gradebook::{Filled, Gradebook};
pub use likeness::{Build, flag_similar};
pub use progress::Table;
pub use report::{csv, for_spreadsheet, gradescope, html, json, plain, similar, summary, verdict};
pub use review::{Review, Reviews};
pub use roster::{Submission, roster};
pub use row::{Exhibit, Row, Status};

use crate::analysis::{Scene, mistake};
use crate::examine::grade::{Mark, Model, Rubric, Solution, Verdict, stops};
use crate::program::Source;
use crate::render::thumbnail;
use crate::runtime::Session;
use crate::trace::{Code, Diagnostic, Pose, Severity};
use crate::workbook::work::{fingerprint, is_work_file};
use crate::workbook::{Fetched, Problem, Workbook, kept};

/// What the answers are held to. It is plain data, so all threads share one.
pub enum Standard {
    /// A program's, or an exercise's.
    Solution(Solution),
    Rubric(Rubric),
}

impl Standard {
    /// Whether a file is an exercise or a rubric, and not a program.
    pub fn is_described_by(file: &str) -> bool {
        [".exercise", ".rubric"].iter().any(|ending| file.to_lowercase().ends_with(ending))
    }

    pub fn of_program(source: Source) -> Result<Self, String> {
        let session = Session::open(source).map_err(|reason| stops("the solution", &reason))?;
        Ok(Self::Solution(Model::new(session)?.into_solution()))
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
        if exercise.varies() {
            return Err(format!(
                "{file} gives each student their own numbers, so mark it from their exported work"
            ));
        }
        exercise.files().for_each(|needed| workbook.supply(needed, read(needed)));
        let not_a_program =
            || format!("{file} is a `{}` exercise, which is not answered with a program", exercise.kind);
        exercise.start(&workbook)?.into_solution().map(Self::Solution).ok_or_else(not_a_program)
    }

    /// A rubric's lines, for an answer that earns nothing. A solution has none.
    pub fn blank_marks(&self) -> Vec<Mark> {
        match self {
            Self::Rubric(rubric) => rubric.grade(None).marks,
            Self::Solution(_) => Vec::new(),
        }
    }

    /// Whatever is wrong with a submission ends up in its own row.
    pub fn mark(&self, submission: &Submission, exhibits: bool) -> Row {
        let (entries, entry, source) = submission.open();
        let row = Row { entries, entry, ..Row::for_review(submission, String::new()) };
        match source {
            Err(why) => Row { message: why, ..row },
            Ok(source) => {
                let key = format!("{} {}", row.file, fingerprint(source.text()));
                let link = exhibits.then(|| kept::to_link(&source, None));
                self.mark_program(source, Row { key, link, ..row }, exhibits)
            }
        }
    }

    fn mark_program(&self, source: Source, row: Row, exhibits: bool) -> Row {
        let stopped = |reason: &Diagnostic| {
            format!("It stops at {}: {}", source.place(reason.span.row), reason.message)
        };
        let mut session = match Session::open(source.clone()) {
            Ok(session) => session,
            Err(reason) => return Row { message: stopped(&reason), ..row },
        };
        let first = session.sample(&Pose::new(), 0);
        // One that runs into a limit is not run again and again.
        let hopeless = first.failure().filter(|it| it.code == Code::Limit || !first.draws_something());
        let (verdict, marked) = match (hopeless, self) {
            (Some(_), _) => (Verdict::default(), None),
            (None, Self::Solution(solution)) => (solution.grade(&mut session), None),
            (None, Self::Rubric(rubric)) => rubric.grade_with_frame(Some(&mut session)),
        };
        let problems = mistake::merge(&first.diagnostics, verdict.problems.clone());
        let unsupported = problems.iter().find(|it| it.is_fatal && it.code == Code::Unsupported);
        let doubt = match hopeless.or(unsupported) {
            _ if session.was_too_slow() => {
                Some("It is not examined: this machine did not finish a frame in time.".into())
            }
            reason => reason.map(stopped),
        };
        let shown = problems.iter().filter(|it| it.severity != Severity::Note).take(20);
        let warnings = shown.map(|it| format!("{}: {}", source.place(it.span.row), it.message)).collect();
        let build = marked.as_ref().map(|scene| Build::of(&scene.trace)).unwrap_or_default();
        let exhibit = exhibits.then(|| {
            let scene = marked.unwrap_or_else(|| {
                let trace =
                    if first.failure().is_some() { first.clone() } else { session.sample(&Pose::new(), 1) };
                Scene::new(&mut session, trace, &Pose::new(), 0.0, None)
            });
            let tree = scene.hierarchy().outline().lines().take(24).collect::<Vec<_>>().join("\n");
            Exhibit { picture: thumbnail::address(&scene, 1.0), tree }
        });
        let row = Row { warnings, build, exhibit, ..row };
        let Verdict { passed, message, marks, witness, .. } = verdict;
        match doubt {
            Some(message) => Row { message, ..row },
            None => Row { status: Status::Marked, passed, message, marks, witness, ..row },
        }
    }
}

impl Submission {
    /// The files that it could start from, the one that it does, and its program.
    pub fn open(&self) -> (Vec<String>, Option<String>, Result<Source, String>) {
        let mut folder = self.folder.clone().unzipped();
        folder.files.retain(|path, _| !is_work_file(path));
        let mut entries = if folder.surroundings.is_some() { Vec::new() } else { folder.entries() };
        let chosen = self.entry.as_ref().and_then(|wanted| {
            let is_it = |path: &&String| *path == wanted || path.ends_with(&format!("/{wanted}"));
            folder.files.keys().filter(is_it).min_by_key(|path| path.len()).cloned()
        });
        let entry = match (chosen, &entries[..]) {
            (Some(chosen), _) => Ok(chosen),
            _ if !folder.faults.is_empty() || entries.is_empty() => Err(folder.why_none()),
            (None, [only]) => Ok(only.clone()),
            (None, several) => Err(format!(
                "It holds {} programs, so choose one: {:.300}. If these are different students', give the folder as the class.",
                several.len(),
                several.join(", ")
            )),
        };
        entries.extend(entry.iter().find(|entry| !entries.contains(entry)).cloned());
        (entries, entry.clone().ok(), entry.and_then(|entry| folder.program(&entry)))
    }

    /// Each file of exported work in it, with its bytes.
    pub fn exports(&self) -> impl Iterator<Item = (String, Fetched)> + use<> {
        let files = self.folder.clone().unzipped().files.into_iter().filter(|(path, _)| is_work_file(path));
        files.map(|(path, read)| (path, read(crate::workbook::work::MAX_FILE_BYTES as u64 + 1)))
    }
}
