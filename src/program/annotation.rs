//! The `// @joint`, `// @part`, `// @watch` and `// @canvas` comments.

use std::ops::Range;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::heading::Headings;
use super::remark::rows_into_shape;
use super::{Source, TokenKind, tokens};
use crate::trace::{Code, Diagnostic};

#[derive(Debug, Default)]
pub struct Notes {
    pub joints: Vec<JointNote>,
    /// Part names, by the row that they name.
    pub parts: FxHashMap<u32, String>,
    /// The parameters to watch, by the row of their comment.
    pub watches: FxHashMap<u32, String>,
    pub headings: Headings,
    pub canvas: Option<DVec2>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct JointNote {
    pub name: String,
    pub range: Option<(f64, f64)>,
    pub start: Option<f64>,
}

/// `code` is the stretches of the text that are not markup.
pub fn read(source: &Source, code: &[Range<usize>]) -> Result<Notes, Diagnostic> {
    let mut notes = Notes::default();
    let mut last_code_line = 0;
    let mut part_for_next_line = None;
    let within = |bytes: &Range<usize>| {
        let start = bytes.start;
        tokens(&source.text()[bytes.clone()])
            .map(move |it| (it.kind, start + it.bytes.start..start + it.bytes.end))
    };
    for (kind, bytes) in code.iter().flat_map(within) {
        let span = source.span(bytes.clone());
        if kind != TokenKind::Comment {
            last_code_line = span.row;
            if let brace @ ("{" | "${" | "}") = &source.text()[bytes] {
                notes.headings.read_brace(span.row, brace != "}");
            }
            notes.parts.extend(part_for_next_line.take().map(|name| (span.row, name)));
            continue;
        }
        let Some(comment) = source.text()[bytes.clone()].strip_prefix("//").map(str::trim) else {
            if last_code_line != span.row {
                notes.headings.read_block_comment(span.row, &source.text()[bytes]);
            }
            continue;
        };
        let (tag, rest) = comment.split_once(char::is_whitespace).unwrap_or((comment, ""));
        let rest = rest.trim();
        let malformed = |example: &str| {
            let message = format!("This `{tag}` comment cannot be read.");
            Diagnostic::new(Code::Syntax, span, message, format!("Write it like `// {tag} {example}`."))
        };
        match tag {
            "@joint" => {
                let note = joint(rest).ok_or_else(|| malformed("elbow -90..90 = 30"))?;
                notes.joints.retain(|earlier| earlier.name != note.name);
                notes.joints.push(note);
            }
            "@canvas" => notes.canvas = Some(canvas(rest).ok_or_else(|| malformed("480 320"))?),
            "@watch" if rest.is_empty() || !rest.chars().all(|it| it.is_alphanumeric() || it == '_') => {
                return Err(malformed("node"));
            }
            "@watch" => drop(notes.watches.insert(span.row, rest.to_owned())),
            "@part" if rest.is_empty() => return Err(malformed("forearm")),
            "@part" if last_code_line == span.row => drop(notes.parts.insert(span.row, rest.to_owned())),
            "@part" => part_for_next_line = Some(rest.to_owned()),
            _ => {
                let before = &source.text()[..bytes.start];
                match rows_into_shape(before).filter(|_| last_code_line != span.row) {
                    Some(rows) => notes.headings.forget_since(span.row.saturating_sub(rows)),
                    None => notes.headings.read_comment(
                        span.row,
                        comment,
                        (last_code_line == span.row).then_some(before),
                    ),
                }
            }
        }
    }
    Ok(notes)
}

fn joint(text: &str) -> Option<JointNote> {
    let (text, start) = match text.split_once('=') {
        Some((before, start)) => (before.trim(), Some(number(start)?)),
        None => (text, None),
    };
    let (name, range) = match text.split_once(char::is_whitespace) {
        Some((name, range)) => {
            let (min, max) = range.split_once("..")?;
            (name, Some(Some((number(min)?, number(max)?)).filter(|(min, max)| min < max)?))
        }
        None => (text, None),
    };
    let is_name = name.starts_with(|first: char| first.is_alphabetic() || first == '_' || first == '$');
    is_name.then(|| JointNote { name: name.to_owned(), range, start })
}

fn canvas(text: &str) -> Option<DVec2> {
    let (width, height) = text.split_once(char::is_whitespace)?;
    Some(DVec2::new(number(width)?, number(height)?)).filter(|size| size.min_element() >= 1.0)
}

fn number(text: &str) -> Option<f64> {
    text.trim().replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}
