//! Swapping two transforms, and switching one off.

use super::call::Call;
use super::{Change, Draft, Edit, Promise};
use crate::trace::NodeId;

impl Draft<'_> {
    pub(super) fn swap(&self, first: NodeId, second: NodeId) -> Result<Edit, String> {
        let (first, second) = (self.call_of_factor(first)?, self.call_of_factor(second)?);
        if first.bytes == second.bytes {
            return Err(format!(
                "Both factors come from one statement, on {}.",
                self.line_at(first.bytes.start)
            ));
        }
        if !first.shares_block_with(&second) {
            let lines = self.lines_at(first.bytes.start, second.bytes.start);
            return Err(format!(
                "The statements on {lines} are in different blocks, so they cannot change places."
            ));
        }
        Ok(self.swap_calls(&first, &second))
    }

    /// Each takes its comment along, if both have their lines to themselves.
    pub(super) fn swap_calls(&self, first: &Call, second: &Call) -> Edit {
        let moved = |to: std::ops::Range<usize>, from: std::ops::Range<usize>| Change {
            bytes: to,
            text: self.text()[from.clone()].to_owned(),
            from: Some(from),
        };
        let mut pairs = vec![(first.bytes.clone(), second.bytes.clone())];
        pairs.extend(self.tail_if_alone(&first.statement).zip(self.tail_if_alone(&second.statement)));
        let changes =
            pairs.into_iter().flat_map(|(a, b)| [moved(a.clone(), b.clone()), moved(b, a)]).collect();
        let title = match self.lines_at(first.bytes.start, second.bytes.start) {
            lines if lines.starts_with("lines") => format!("Swap {lines}"),
            line => format!("Swap two transforms on {line}"),
        };
        Edit::new(title, changes, Some(first.site), Promise::SameCalls)
    }

    pub(super) fn switch_off(&self, node: NodeId) -> Result<Edit, String> {
        let call = self.call_of_factor(node)?;
        let (statement, line) = (&call.statement, self.line_at(call.bytes.start));
        let changes = if self.tail(statement.end).is_some() && self.starts_line(statement.start) {
            let later =
                self.line_starts_in(statement.clone()).into_iter().map(|at| at + self.indent_at(at).len());
            later.chain([statement.start]).map(|at| Change::insert(at, "// ")).collect()
        } else if self.text()[statement.clone()].contains("*/") {
            return Err(format!("The statement on {line} shares its line and holds a comment."));
        } else {
            vec![Change::insert(statement.start, "/* "), Change::insert(statement.end, " */")]
        };
        Ok(Edit::new(format!("Switch off {line}"), changes, Some(call.site), Promise::SameDraws))
    }
}
