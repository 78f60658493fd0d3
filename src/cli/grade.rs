//! `hingebook grade`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Misuse, exit_code, files, read_source, report};
use crate::class::{self, Row, Standard};

const STACK_BYTES: usize = 16 << 20;

#[derive(clap::Args)]
pub struct Options {
    /// A program, an .exercise or a .rubric
    solution: PathBuf,
    /// A file or a folder for each student
    #[arg(required = true)]
    answers: Vec<PathBuf>,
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
    standard(&options.solution)?;
    if let Some(path) = options.answers.iter().find(|path| !path.exists()) {
        return Err(Misuse(format!("cannot read {}: there is no such file", path.display())));
    }
    let rows = mark_all(options)?;
    let line = |row: &Row| {
        format!(
            "{}  {}: {}\n",
            if row.passed { "pass" } else { "FAIL" },
            row.file.escape_debug(),
            row.message
        )
    };
    let text = match options {
        Options { json: true, .. } => class::json(&rows),
        Options { csv: true, .. } => class::csv(&rows),
        Options { html: true, site, .. } => class::html(&rows, site),
        _ => rows.iter().map(line).collect(),
    };
    report::text(&text)?;
    Ok(exit_code(rows.iter().any(|row| !row.passed)))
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

/// An engine belongs to its thread, so each thread has a solution of its own.
fn mark_all(options: &Options) -> Result<Vec<Row>, Misuse> {
    let (next, progress) = (AtomicUsize::new(0), indicatif::ProgressBar::new(options.answers.len() as u64));
    let work = || {
        let (mut standard, mut rows) = (standard(&options.solution)?, Vec::new());
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(path) = options.answers.get(index) else { return Ok(rows) };
            let name = path.display().to_string();
            let mark = std::panic::AssertUnwindSafe(|| standard.mark(&name, files::read(path), options.html));
            let row = std::panic::catch_unwind(mark).unwrap_or_else(|_| {
                standard.mark(&name, Err("Hingebook has met a fault of its own".into()), false)
            });
            rows.push((index, row));
            progress.inc(1);
        }
    };
    let threads = std::thread::available_parallelism().map_or(1, usize::from).min(options.answers.len());
    let shares: Result<Vec<Vec<(usize, Row)>>, Misuse> = std::thread::scope(|scope| {
        let spawn = |_| {
            std::thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, work)
                .expect("a thread starts")
        };
        (0..threads)
            .map(spawn)
            .collect::<Vec<_>>()
            .into_iter()
            .map(|thread| thread.join().expect("a fault costs only its row"))
            .collect()
    });
    progress.finish_and_clear();
    let mut rows: Vec<(usize, Row)> = shares?.into_iter().flatten().collect();
    rows.sort_by_key(|(index, _)| *index);
    Ok(rows.into_iter().map(|(_, row)| row).collect())
}
