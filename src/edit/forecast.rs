//! Where a shape would be if a block's statements ran in another order, worked out from the steps with no new run.

use glam::DMat4;

use super::Draft;
use super::outline::Block;
use crate::trace::{Action, DrawId, Kind, SiteId, Target, Trace};

/// What each forecast for one block reads.
pub struct Forecaster<'a> {
    trace: &'a Trace,
    /// For each step, the statement that it is made under.
    holders: Vec<Option<usize>>,
    /// For each statement, whether it transforms, pushes, pops or draws.
    pub matters: Vec<bool>,
    /// The block runs inside itself, so its steps cannot be sorted.
    is_recursive: bool,
}

impl<'a> Draft<'a> {
    pub(super) fn forecaster(&self, block: &Block) -> Forecaster<'a> {
        let (trace, holders) = (self.trace, self.statements_of_steps(block));
        let mut matters = vec![false; block.statements.len()];
        for (step, holder) in trace.steps.iter().zip(&holders) {
            if let Some(holder) = holder {
                matters[*holder] |= step.action.kind() != Kind::Other;
            }
        }
        let bytes = block.brace.map_or(0..0, |brace| self.outline.bytes(&(brace..self.outline.after(brace))));
        let is_inside = |site: SiteId| bytes.contains(&self.start_of(site));
        let is_recursive = trace.steps.iter().any(|step| {
            is_inside(step.site) && trace.calls(step.scope).any(|call| is_inside(trace[call].entered_at))
        });
        Forecaster { trace, holders, matters, is_recursive }
    }
}

impl Forecaster<'_> {
    /// A draw's matrix if the statements ran in the order of their ranks. None if only a run can tell.
    pub fn matrix(&self, draw: DrawId, rank: impl Fn(usize) -> usize) -> Option<DMat4> {
        let trace = self.trace;
        if self.is_recursive || trace.has_step_on(Target::Named) {
            return None;
        }
        let (wanted, opening) = (trace[draw].step as usize, trace.opening.model);
        let mut current = trace.matrix(opening.current);
        let mut saved: Vec<DMat4> =
            trace.open_levels(opening.level).map(|level| trace.matrix(trace[level].saved.current)).collect();
        saved.reverse();
        for index in self.order(rank) {
            let step = &trace.steps[index];
            match (step.action, step.action.kind()) {
                _ if index == wanted => {
                    let in_force = trace.matrix(step.state.model.current);
                    return Some(current * in_force.try_inverse()? * trace.matrix(trace[draw].node));
                }
                _ if step.target != Target::Model => {}
                (Action::Transform(node), _)
                    if trace[node].parent == trace.state_before(index).model.current =>
                {
                    current = trace.factor(node).applied_to(current)
                }
                (Action::Transform(node), _) => current = trace.matrix(node),
                (_, Kind::Push) => saved.push(current),
                (_, Kind::Pop) => current = saved.pop().unwrap_or(current),
                _ => {}
            }
        }
        None
    }

    /// The steps, with those of each pass through the block sorted.
    fn order(&self, rank: impl Fn(usize) -> usize) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.holders.len()).collect();
        let goes_on =
            |a: &usize, b: &usize| self.holders[*a].is_some() && self.holders[*a] <= self.holders[*b];
        for pass in order.chunk_by_mut(goes_on) {
            pass.sort_by_key(|step| self.holders[*step].map(&rank));
        }
        order
    }
}
