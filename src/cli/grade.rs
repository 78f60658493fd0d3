//! `hingebook grade`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::files::{self, Trust};
use super::{Misuse, exit_code, read_source, report};
use crate::class::{self, Build, Gradebook, Reviews, Row, Standard, Submission};
use crate::program::Folder;
use crate::workbook::Workbook;

const STACK_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
pub struct Options {
    /// A program, an .exercise or a .rubric
    solution: PathBuf,
    /// A file, a folder or a zip for each student
    #[arg(required_unless_present = "class", conflicts_with = "class")]
    answers: Vec<PathBuf>,
    /// The whole class, as Canvas, Moodle or GitHub Classroom gives it
    #[arg(long, value_name = "ZIP_OR_FOLDER")]
    class: Option<PathBuf>,
    /// The file to start from, in each submission that has it
    #[arg(long, value_name = "PATH")]
    entry: Option<String>,
    /// A program that you gave out, to flag work that still resembles it
    #[arg(long, value_name = "PROGRAM")]
    starter: Vec<PathBuf>,
    /// The marks and comments that you saved from the marking page
    #[arg(long, value_name = "FILE")]
    reviews: Option<PathBuf>,
    /// Prints the platform's own exported table, with the marks filled in
    #[arg(long, value_name = "EXPORT.csv", group = "form", requires = "class")]
    gradebook: Option<PathBuf>,
    /// How the heading of the assignment begins, in a Canvas gradebook that has several
    #[arg(long, value_name = "NAME", requires = "gradebook")]
    assignment: Option<String>,
    /// Prints Gradescope's results.json for one answer
    #[arg(long, group = "form", conflicts_with = "class")]
    gradescope: bool,
    /// Prints JSON
    #[arg(long, group = "form")]
    json: bool,
    /// Prints a table for a spreadsheet
    #[arg(long, group = "form")]
    csv: bool,
    /// Prints a contact sheet with each student's picture and tree
    #[arg(long, group = "form")]
    html: bool,
    /// The Hingebook that the contact sheet links into
    #[arg(long, value_name = "URL", default_value = "http://127.0.0.1:8080/")]
    site: String,
}

pub fn run(options: &Options) -> Result<ExitCode, Misuse> {
    let standard = standard(&options.solution)?;
    let gradebook = options.gradebook.as_deref().map(|path| parsed(path, Gradebook::parse)).transpose()?;
    let reviews = options
        .reviews
        .as_deref()
        .map(|path| parsed(path, Reviews::from_file))
        .transpose()?
        .unwrap_or_default();
    let fill = |book: &Gradebook, rows: &[Row]| {
        let filled = book.fill(rows, options.assignment.as_deref());
        filled.map_err(|why| Misuse(format!("cannot fill in the gradebook: {why}")))
    };
    // A wrong assignment should not be found out only after all the marking.
    gradebook.as_ref().map(|book| fill(book, &[])).transpose()?;
    let mut submissions = submissions(options)?;
    for submission in &mut submissions {
        let chosen = reviews.entries.get(&submission.file).or(options.entry.as_ref());
        submission.entry = submission.entry.take().or(chosen.cloned());
    }

    let (mut rows, blank) = (mark_all(&standard, &submissions, options.html), standard.blank_marks());
    if !blank.is_empty() {
        class::flag_similar(&mut rows, &known_builds(&options.starter)?);
    }
    rows.iter_mut().for_each(|row| *row = row.reviewed(reviews.reviews.get(&row.key), &blank));
    let text = match (options, gradebook) {
        (_, Some(gradebook)) => {
            let filled = fill(&gradebook, &rows)?;
            filled
                .left_out
                .iter()
                .for_each(|line| eprintln!("note: {}", line.replace(char::is_control, " ")));
            filled.csv
        }
        (Options { gradescope: true, .. }, _) => class::gradescope(&rows[0]),
        (Options { json: true, .. }, _) => class::json(&rows),
        (Options { csv: true, .. }, _) => class::for_spreadsheet(class::csv(&rows, &blank)),
        (Options { html: true, site, .. }, _) => class::html(&rows, site),
        _ => class::plain(&rows),
    };
    report::text(&text)?;
    Ok(exit_code(rows.iter().any(|row| !row.passed)))
}

fn parsed<T>(path: &Path, parse: fn(&[u8]) -> Result<T, String>) -> Result<T, Misuse> {
    let outcome = std::fs::read(path).map_err(|error| error.to_string()).and_then(|bytes| parse(&bytes));
    outcome.map_err(|why| Misuse(format!("cannot read {}: {why}", path.display())))
}

fn submissions(options: &Options) -> Result<Vec<Submission>, Misuse> {
    if let Some(path) = options.answers.iter().chain(&options.class).find(|path| !path.exists()) {
        return Err(Misuse(format!("cannot read {}: there is no such file", path.display())));
    }
    if options.gradescope && options.answers.len() > 1 {
        return Err(Misuse("--gradescope takes one answer".into()));
    }
    let given = options.answers.iter().chain([&options.solution]);
    let trust = Trust::Submission(given.filter_map(|path| path.canonicalize().ok()).collect());
    if let Some(path) = &options.class {
        let fault = |why: &str| Misuse(format!("cannot read {}: {why}", path.display()));
        let whole =
            files::folder(&path.canonicalize().unwrap_or_default(), &trust).map_err(|why| fault(&why))?;
        let class = if whole.surroundings.is_none() {
            class::roster(&files::name_of(path), whole)
        } else {
            Vec::new()
        };
        return if class.is_empty() { Err(fault("it holds no student's work")) } else { Ok(class) };
    }
    let submission = |path: &PathBuf| {
        let folder = files::folder(path, &trust)
            .unwrap_or_else(|why| Folder { faults: vec![why], ..Folder::default() });
        let entry = folder.surroundings.is_some().then(|| files::name_of(path));
        Submission { file: path.display().to_string(), folder, entry, ..Submission::default() }
    };
    Ok(options.answers.iter().map(submission).collect())
}

/// Of the teacher's starters, and of the workbook's figures.
fn known_builds(starters: &[PathBuf]) -> Result<Vec<(String, Build)>, Misuse> {
    let (workbook, mut known) = (Workbook::built_in(), Vec::new());
    for path in starters {
        known.push((files::name_of(path), Build::of_program(read_source(path)?)));
    }
    for file in workbook.figure_files() {
        known
            .extend(workbook.figure(file).map(|figure| (file.to_owned(), Build::of_program(figure.clone()))));
    }
    Ok(known)
}

fn standard(path: &Path) -> Result<Standard, Misuse> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if !Standard::is_described_by(&name) {
        return Standard::of_program(read_source(path)?).map_err(Misuse);
    }
    let read = |file: &str| {
        std::fs::read(path.with_file_name(file)).map_err(|error| format!("cannot read {file}: {error}"))
    };
    Standard::described_by(&name, read).map_err(Misuse)
}

fn mark_all(standard: &Standard, submissions: &[Submission], exhibits: bool) -> Vec<Row> {
    let (next, progress) = (AtomicUsize::new(0), indicatif::ProgressBar::new(submissions.len() as u64));
    let work = || {
        let mut rows = Vec::new();
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(submission) = submissions.get(index) else { return rows };
            let mark = std::panic::AssertUnwindSafe(|| standard.mark(submission, exhibits));
            let fault = |_| Row::for_review(submission, "Hingebook has met a fault of its own.".into());
            let row = std::panic::catch_unwind(mark).unwrap_or_else(fault);
            rows.push((index, row));
            progress.inc(1);
        }
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(submissions.len());
    let mut rows: Vec<(usize, Row)> = std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let workers: Vec<_> =
            (0..threads).map(spawn).map(|worker| worker.expect("a thread starts")).collect();
        workers.into_iter().flat_map(|worker| worker.join().expect("a fault costs only its row")).collect()
    });
    progress.finish_and_clear();
    rows.sort_by_key(|(index, _)| *index);
    rows.into_iter().map(|(_, row)| row).collect()
}
