//! Adding and removing statements so that the lines around them keep their indentation and comments.

use std::ops::Range;

use super::call::Call;
use super::{Change, Draft};
use crate::trace::Action;

impl<'a> Draft<'a> {
    pub(super) fn line_start(&self, byte: usize) -> usize {
        self.text()[..byte].rfind('\n').map_or(0, |end| end + 1)
    }

    fn line_end(&self, byte: usize) -> usize {
        self.text()[byte..].find('\n').map_or(self.text().len(), |end| byte + end)
    }

    /// That of the line which holds a byte.
    pub(super) fn indent_at(&self, byte: usize) -> &'a str {
        let line = &self.text()[self.line_start(byte)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub(super) fn starts_line(&self, byte: usize) -> bool {
        self.line_start(byte) + self.indent_at(byte).len() == byte
    }

    /// The rest of the line after a byte, if it is no more than a comment that ends there.
    pub(super) fn tail(&self, byte: usize) -> Option<Range<usize>> {
        let rest = self.text()[byte..self.line_end(byte)].trim();
        let is_closed_comment = rest.starts_with("/*") && rest[2..].find("*/") == rest.len().checked_sub(4);
        let is_line_comment = rest.starts_with("//") && !rest.contains("</script");
        (rest.is_empty() || is_line_comment || is_closed_comment).then(|| byte..self.line_end(byte))
    }

    /// The same, if the statement also starts its line.
    pub(super) fn tail_if_alone(&self, statement: &Range<usize>) -> Option<Range<usize>> {
        self.tail(statement.end).filter(|_| self.starts_line(statement.start))
    }

    pub(super) fn insert_after(&self, statement: &Range<usize>, lines: &[String]) -> Change {
        let indent = self.indent_at(statement.start);
        let text: String = lines.iter().map(|line| format!("\n{}", indented(indent, line))).collect();
        match self.tail(statement.end) {
            Some(tail) => Change::insert(tail.end, text),
            None if !text.contains("//") => {
                Change::insert(statement.end, format!(" {}", lines.join(" ").trim()))
            }
            None => Change::insert(statement.end, format!("{text}\n{indent}")),
        }
    }

    /// It goes above any comment that names the statement's part.
    pub(super) fn insert_before(&self, statement: &Range<usize>, lines: &[String]) -> Change {
        let indent = self.indent_at(statement.start);
        if self.starts_line(statement.start) {
            let at = self.above_comments(statement.start, |line| line.contains("@par"));
            return Change::insert(
                at,
                lines.iter().map(|line| indented(indent, line) + "\n").collect::<String>(),
            );
        }
        let gap =
            if lines.iter().any(|line| line.contains("//")) { format!("\n{indent}") } else { " ".into() };
        Change::insert(statement.start, lines.join(&gap) + &gap)
    }

    /// The start of a byte's line, or of the comment lines of some kind that stand right above it.
    pub(super) fn above_comments(&self, byte: usize, belongs: impl Fn(&str) -> bool) -> usize {
        let mut start = self.line_start(byte);
        while start > 0 {
            let above = self.line_start(start - 1);
            let line = self.text()[above..start].trim();
            if !line.starts_with("//") || !belongs(line) {
                break;
            }
            start = above;
        }
        start
    }

    /// A comment after it stays, unless it is to go too.
    pub(super) fn remove(&self, statement: &Range<usize>, with_comment: bool) -> Change {
        let blank_after = self.text()[statement.end..].len()
            - self.text()[statement.end..].trim_start_matches([' ', '\t']).len();
        let bytes = match self.tail_if_alone(statement) {
            Some(tail) if with_comment || tail.len() == blank_after => {
                self.line_start(statement.start)..(tail.end + 1).min(self.text().len())
            }
            _ => statement.start..statement.end + blank_after,
        };
        Change::replace(bytes, "")
    }

    /// The statement with its comment, as a line to put elsewhere.
    pub(super) fn with_comment(&self, call: &Call) -> String {
        let end = self.tail_if_alone(&call.statement).map_or(call.statement.end, |tail| tail.end);
        self.text()[call.statement.start..end].trim_end().to_owned()
    }

    /// What the author adds to the indentation between a push and its pop, going by the first push.
    pub(super) fn indent_in_push(&self) -> &'a str {
        let push = self.trace.steps.iter().find(|step| step.action == Action::Push);
        push.and_then(|push| self.indent_after(&self.call(push.site).ok()?)).unwrap_or_default()
    }

    /// How much further in the next statement stands.
    pub(super) fn indent_after(&self, call: &Call) -> Option<&'a str> {
        let next = self.outline.bytes(call.block.statements.get(call.index + 1)?);
        self.indent_at(next.start).strip_prefix(self.indent_at(call.statement.start))
    }

    /// The starts of the lines that begin inside some bytes, but for blank ones and those in a string.
    pub(super) fn line_starts_in(&self, bytes: Range<usize>) -> Vec<usize> {
        let ends = self.text()[bytes.clone()].match_indices('\n').map(|(at, _)| bytes.start + at);
        let starts = ends.filter(|end| self.outline.token_at(*end).is_none()).map(|end| end + 1);
        starts.filter(|start| !self.text()[*start..self.line_end(*start)].trim().is_empty()).collect()
    }
}

fn indented(indent: &str, line: &str) -> String {
    if line.is_empty() { String::new() } else { format!("{indent}{line}") }
}
