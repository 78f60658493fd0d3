//! `hingebook check`.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use serde::Serialize;

use super::files::{read_workbook, workbook_folder};
use super::{Misuse, exit_code, read_source, report};
use crate::analysis::mistake;
use crate::examine::find_mistakes;
use crate::runtime::{FRAME_BUDGET, Session};
use crate::trace::{Code, Diagnostic, Pose, Severity, Span};

#[derive(clap::Args)]
pub struct Options {
    /// Programs, or the folder of a workbook or of a whole site
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Prints JSON in place of excerpts
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Finding {
    file: String,
    #[serde(flatten)]
    diagnostic: Diagnostic,
    #[serde(skip)]
    excerpt: String,
}

pub fn run(options: &Options) -> Result<ExitCode, Misuse> {
    let mut findings = Vec::new();
    for path in &options.files {
        findings.extend(match workbook_folder(path) {
            Some(folder) => workbook(&folder),
            None => program(path)?,
        });
    }
    if options.json {
        report::json(&serde_json::json!({ "diagnostics": findings }))?;
    } else {
        // A mirror is nearly always meant, and the stack's row shows it.
        findings.retain(|finding| finding.diagnostic.code != Code::Mirrored);
        report::output(|out| findings.iter().try_for_each(|finding| writeln!(out, "{}", finding.excerpt)))?;
    }
    Ok(exit_code(findings.iter().any(|finding| finding.diagnostic.severity == Severity::Error)))
}

fn program(path: &Path) -> Result<Vec<Finding>, Misuse> {
    let source = read_source(path)?;
    let diagnostics = Session::open(source.clone()).map_or_else(
        |reason| vec![reason],
        |mut session| {
            let first = session.frame(&Pose::new(), 0.0, FRAME_BUDGET);
            mistake::merge(
                &first.diagnostics,
                if first.failure().is_some() { Vec::new() } else { find_mistakes(&mut session) },
            )
        },
    );
    let finding = |diagnostic: Diagnostic| Finding {
        file: report::file_of(path, &source, diagnostic.span).display().to_string(),
        excerpt: report::excerpt(path, &source, &diagnostic),
        diagnostic,
    };
    Ok(diagnostics.into_iter().map(finding).collect())
}

fn workbook(folder: &Path) -> Vec<Finding> {
    let finding = |problem: crate::workbook::Problem| {
        let file = folder.join(&problem.file).display().to_string();
        let excerpt = format!("error: {}\n --> {file}:{}\n", problem.why, problem.line);
        let span = Span { line: problem.line, ..Span::default() };
        Finding {
            file,
            excerpt,
            diagnostic: Diagnostic::new(
                Code::Syntax,
                span,
                problem.why,
                "The rest of the workbook still works.",
            ),
        }
    };
    read_workbook(folder).check().into_iter().map(finding).collect()
}
