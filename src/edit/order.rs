//! Swapping two transforms, and switching one off.

use std::ops::Range;

use super::call::Call;
use super::{Change, Draft, Edit, Promise, has_graph};
use crate::trace::NodeId;

impl Draft<'_> {
    pub(super) fn swap(&self, first: NodeId, second: NodeId) -> Result<Edit, String> {
        if let Some(drawing) = &self.program.drawing {
            return self.swap_items(drawing, first, second);
        }
        if has_graph(self.scene) {
            return Err(
                "three.js multiplies position, rotation and scale in that order, whatever the order of the \
                lines. To have another, put a group between them."
                    .into(),
            );
        }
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
        let mut pairs = vec![(first.bytes.clone(), second.bytes.clone())];
        pairs.extend(self.tail_if_alone(&first.statement).zip(self.tail_if_alone(&second.statement)));
        let changes = pairs.into_iter().flat_map(|(a, b)| self.exchange(a, b)).collect();
        let title = match self.lines_at(first.bytes.start, second.bytes.start) {
            lines if lines.starts_with("lines") => format!("Swap {lines}"),
            line => format!("Swap two transforms on {line}"),
        };
        Edit::new(title, changes, Some(first.site), Promise::SameCalls)
    }

    pub(super) fn exchange(&self, first: Range<usize>, second: Range<usize>) -> [Change; 2] {
        let moved = |to: &Range<usize>, from: &Range<usize>| Change {
            bytes: to.clone(),
            text: self.text()[from.clone()].to_owned(),
            from: Some(from.clone()),
        };
        [moved(&first, &second), moved(&second, &first)]
    }

    pub(super) fn switch_off(&self, node: NodeId) -> Result<Edit, String> {
        if let Some(drawing) = &self.program.drawing {
            return self.remove_item(drawing, node);
        }
        let site = self.trace[node].site;
        let statement = &match self.assignment(site) {
            Some(assignment) => self.outline.bytes(&assignment.statement),
            None => self.call(site)?.statement,
        };
        let line = self.line_at(statement.start);
        let changes = if self.tail(statement.end).is_some() && self.starts_line(statement.start) {
            let later =
                self.line_starts_in(statement.clone()).into_iter().map(|at| at + self.indent_at(at).len());
            later.chain([statement.start]).map(|at| Change::insert(at, "// ")).collect()
        } else if self.text()[statement.clone()].contains("*/") {
            return Err(format!("The statement on {line} shares its line and holds a comment."));
        } else {
            vec![Change::insert(statement.start, "/* "), Change::insert(statement.end, " */")]
        };
        Ok(Edit::new(format!("Switch off {line}"), changes, Some(site), Promise::SameDraws))
    }
}
