//! The `// @joint`, `// @part`, `// @parent`, `// @watch` and `// @canvas` comments.

use std::ops::Range;

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::remark::Remarks;
use super::{Source, TokenKind, tokens};
use crate::trace::{Code, Diagnostic, Span};

#[derive(Debug, Default)]
pub struct Notes {
    pub joints: Vec<JointNote>,
    /// Part names, by the row that they name.
    pub parts: FxHashMap<u32, String>,
    /// The names of parents, by the row whose parts hang from them.
    pub parents: FxHashMap<u32, String>,
    /// The parameters to watch, by the row of their comment.
    pub watches: FxHashMap<u32, String>,
    pub remarks: Remarks,
    pub canvas: Option<DVec2>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct JointNote {
    pub name: String,
    pub range: Option<(f64, f64)>,
    pub start: Option<f64>,
    /// It is shown as it is, and never as an angle, whatever it turns.
    pub is_plain: bool,
}

/// `code` is the stretches of the text that are not markup.
pub fn read(source: &Source, code: &[Range<usize>]) -> Result<Notes, Diagnostic> {
    let mut notes = Notes::default();
    let mut last_code_row = 0;
    let (mut next_part, mut next_parent) = (None, None);
    for stretch in code {
        for token in tokens(&source.text()[stretch.clone()]) {
            let bytes = stretch.start + token.bytes.start..stretch.start + token.bytes.end;
            let (text, span) = (&source.text()[bytes.clone()], source.span(bytes));
            if token.kind == TokenKind::Comment {
                notes.remarks.read_comment(span.row, text, last_code_row == span.row);
                for (tag, rest) in annotations(text) {
                    match tag {
                        "@part" if !rest.is_empty() => next_part = Some(rest.to_owned()),
                        "@parent" if !rest.is_empty() => next_parent = Some(rest.to_owned()),
                        _ => notes.read(tag, rest, span)?,
                    }
                }
            } else {
                last_code_row = span.row;
                notes.remarks.read_code(span.row, text);
            }
            // On a line by itself, such a comment waits for the next line of code.
            if last_code_row == span.row {
                notes.parts.extend(next_part.take().map(|name| (span.row, name)));
                notes.parents.extend(next_parent.take().map(|name| (span.row, name)));
            }
        }
    }
    Ok(notes)
}

/// The tags of a comment, each with what follows it. One line may need both `@part hand @parent arm`.
fn annotations(comment: &str) -> Vec<(&str, &str)> {
    let Some(text) = comment.strip_prefix("//").map(str::trim).filter(|text| text.starts_with('@')) else {
        return Vec::new();
    };
    let second = text.find(" @part ").or(text.find(" @parent ")).unwrap_or(text.len());
    let each = [text[..second].trim_end_matches(['/', ' ']), text[second..].trim()].into_iter();
    each.map(|it| it.split_once(char::is_whitespace).map_or((it, ""), |(tag, rest)| (tag, rest.trim())))
        .collect()
}

impl Notes {
    fn read(&mut self, tag: &str, rest: &str, span: Span) -> Result<(), Diagnostic> {
        let malformed = |example: &str| {
            let message = format!("This `{tag}` comment cannot be read.");
            Diagnostic::new(Code::Syntax, span, message, format!("Write it like `// {tag} {example}`."))
        };
        match tag {
            "@joint" => {
                let note = joint(rest).ok_or_else(|| malformed("elbow -90..90 = 30"))?;
                self.joints.retain(|earlier| earlier.name != note.name);
                self.joints.push(note);
            }
            "@canvas" => self.canvas = Some(canvas(rest).ok_or_else(|| malformed("480 320"))?),
            "@watch" if rest.is_empty() || !rest.chars().all(|it| it.is_alphanumeric() || it == '_') => {
                return Err(malformed("node"));
            }
            "@watch" => drop(self.watches.insert(span.row, rest.to_owned())),
            "@part" | "@parent" => return Err(malformed("forearm")),
            _ => {}
        }
        Ok(())
    }
}

pub fn joint(text: &str) -> Option<JointNote> {
    let (text, is_plain) = text.strip_suffix(" plain").map_or((text, false), |rest| (rest.trim_end(), true));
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
    is_name.then(|| JointNote { name: name.to_owned(), range, start, is_plain })
}

fn canvas(text: &str) -> Option<DVec2> {
    let (width, height) = text.split_once(char::is_whitespace)?;
    Some(DVec2::new(number(width)?, number(height)?)).filter(|size| size.min_element() >= 1.0)
}

fn number(text: &str) -> Option<f64> {
    text.trim().replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}
