//! Ways to get from one step to another. Stepping only moves an index; it never reruns anything.

use std::collections::BTreeSet;

use super::Scene;
use crate::trace::{Action, LevelId, SiteKind, Step};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    First,
    Back,
    Forward,
    /// Past a whole block from a push to its pop.
    Over,
    /// To the pop that closes the block.
    Out,
    Last,
}

impl Scene {
    /// Where a move leads. `from` is none before stepping has begun.
    pub fn step_after(&self, from: Option<usize>, way: Move) -> Option<usize> {
        let trace = &*self.trace;
        let last = trace.steps.len().checked_sub(1)?;
        let next = from.map_or(0, |step| (step + 1).min(last));
        let pop_of = |step: usize| {
            let step = &trace.steps[step];
            let level = step.state.stack(step.target).level;
            trace[level].pop.filter(|_| level != LevelId::BASE).map_or(last, |pop| pop as usize)
        };
        let pushes = |step: &usize| trace.steps[*step].action == Action::Push;
        Some(match way {
            Move::First => 0,
            Move::Back => from.map_or(last, |step| step.saturating_sub(1)),
            Move::Forward => next,
            Move::Over => from.filter(pushes).or(Some(next).filter(pushes)).map_or(next, pop_of),
            Move::Out => from.map_or(last, pop_of),
            Move::Last => last,
        })
    }

    /// The steps at which the program arrives at a line: where it makes the line's first call, or
    /// the first step inside a function that the line calls.
    pub fn visits(&self, line: u32) -> Vec<usize> {
        let trace = &*self.trace;
        let mut first_call = None;
        let mut entered = vec![false; trace.scopes.len()];
        let mut visits = Vec::new();
        for (index, step) in trace.steps.iter().enumerate() {
            let fresh = trace
                .enclosing(step.scope)
                .take_while(|id| !std::mem::replace(&mut entered[id.index()], true));
            let sites =
                fresh.map(|id| trace[id].entered_at).filter(|&site| trace[site].kind == SiteKind::Call);
            let on_line: Vec<_> =
                sites.chain([step.site]).filter(|&site| trace[site].span.row == line).collect();
            if on_line.iter().any(|site| site == first_call.get_or_insert(*site)) {
                visits.push(index);
            }
        }
        visits
    }

    /// The rows that have visits.
    pub fn visited_rows(&self) -> BTreeSet<u32> {
        let trace = &*self.trace;
        let calls = trace
            .scopes
            .iter()
            .map(|scope| scope.entered_at)
            .filter(|&site| trace[site].kind == SiteKind::Call);
        let mut rows = BTreeSet::new();
        rows.extend(calls.chain(trace.steps.iter().map(|step| step.site)).map(|site| trace[site].span.row));
        rows
    }

    /// The next visit to any of some lines, after a step.
    pub fn next_visit(&self, after: Option<usize>, lines: &BTreeSet<u32>) -> Option<usize> {
        let later = |line: &u32| self.visits(*line).into_iter().find(|&step| Some(step) > after);
        lines.iter().filter_map(later).min()
    }

    /// The first transform that a line makes itself.
    pub fn transform_on(&self, line: u32) -> Option<&Step> {
        self.trace
            .steps
            .iter()
            .find(|step| matches!(step.action, Action::Transform(_)) && self.trace.row(step) == line)
    }
}
