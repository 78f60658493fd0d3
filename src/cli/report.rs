//! Output: results, and diagnostics with their source lines as a compiler prints them.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::Misuse;
use crate::program::Source;
use crate::trace::{Diagnostic, Span};

const MAX_EXCERPT: usize = 160;

pub fn excerpt(path: &Path, source: &Source, diagnostic: &Diagnostic) -> String {
    let Diagnostic { code, severity, span, message, hint, .. } = diagnostic;
    let severity = format!("{severity:?}").to_lowercase();
    let path = file_of(path, source, *span);
    let line = source.row_bytes(span.row);
    let text = source.text();
    let start = (span.start as usize).clamp(line.start, line.end);
    let column = text[line.start..start].chars().count();
    let width = text[start..(span.end as usize).clamp(start, line.end)].chars().count();

    let skipped = column.saturating_sub(MAX_EXCERPT / 2);
    let shown: String = text[line]
        .chars()
        .skip(skipped)
        .take(MAX_EXCERPT)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect();
    let pointer = " ".repeat(column - skipped) + &"^".repeat(width.clamp(1, MAX_EXCERPT / 2));
    let (number, margin) = (span.line, " ".repeat(span.line.to_string().len()));
    format!(
        "{severity}[{}]: {message}\n{margin}--> {}:{number}:{}\n{number} | {shown}\n{margin} | {pointer}\n{margin} = {hint}\n",
        code.name(),
        path.display(),
        column + 1
    )
}

/// The file that a span is in, given the file or folder that the program was read from.
pub fn file_of(path: &Path, source: &Source, span: Span) -> PathBuf {
    let name = &source.file_at(span.row).name;
    let whole = source
        .originals
        .keys()
        .filter(|it| it.ends_with(name.as_str()))
        .min_by_key(|it| it.len())
        .unwrap_or(name);
    let holds_files = path.is_dir() || crate::program::ending(&path.to_string_lossy()) == "zip";
    if holds_files { path.join(whole) } else { path.with_file_name(whole) }
}

/// To standard error.
pub fn print(path: &Path, source: &Source, diagnostics: &[Diagnostic]) {
    diagnostics.iter().for_each(|diagnostic| eprintln!("{}", excerpt(path, source, diagnostic)));
}

/// Writes to standard output. A reader such as `head` may close the pipe, and that is no fault.
pub fn output(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Misuse> {
    let mut out = BufWriter::new(io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Misuse(format!("cannot write the result: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn text(text: &str) -> Result<(), Misuse> {
    output(|out| out.write_all(text.as_bytes()))
}

pub fn json(value: &impl serde::Serialize) -> Result<(), Misuse> {
    output(|out| {
        serde_json::to_writer(&mut *out, value).map_err(io::Error::from).and_then(|()| writeln!(out))
    })
}
