//! The first part inside each function call, pass of a loop, push, and stretch under a comment.

use super::part::Part;
use super::scope::Scopes;
use crate::trace::{Factor, LevelId, ScopeId, Trace};

pub struct Blocks<'a> {
    nesting: &'a Scopes,
    scopes: Vec<Option<usize>>,
    levels: Vec<Option<usize>>,
}

impl<'a> Blocks<'a> {
    /// Blocks this far out are no evidence, and looking would make deep models slow.
    const REACH: usize = 16;

    pub fn new(trace: &Trace, nesting: &'a Scopes, parts: &[Part]) -> Self {
        let mut blocks =
            Self { nesting, scopes: vec![None; trace.scopes.len()], levels: vec![None; trace.levels.len()] };
        for (index, part) in parts.iter().enumerate() {
            let step = &trace.steps[part.step as usize];
            claim(&mut blocks.scopes, blocks.nesting.enclosing(step.scope).map(ScopeId::index), index);
            claim(&mut blocks.levels, trace.open_levels(step.state.model.level).map(LevelId::index), index);
        }
        blocks
    }

    /// The first part of the innermost block around a part, of those whose first part fits.
    pub fn first_around(
        &self,
        trace: &Trace,
        parts: &[Part],
        part: usize,
        fits: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let step = &trace.steps[parts[part].step as usize];
        let fits = |first: &usize| *first != part && fits(*first);
        let scopes =
            self.nesting.enclosing(step.scope).take(Self::REACH).filter_map(|id| self.scopes[id.index()]);
        let levels = trace
            .open_levels(step.state.model.level)
            .take(Self::REACH)
            .filter(|&id| trace.is_listing || trace[id].pop.is_some())
            .filter_map(|id| Some((id, self.levels[id.index()].filter(fits)?)))
            .filter(|&(id, first)| {
                !is_idle(trace, id, &parts[first]) && !self.was_left_open(trace, id, step.scope)
            })
            .map(|(_, first)| first);
        let heading = parts[part].label.follows.filter(fits);
        scopes.filter(fits).take(1).chain(levels.take(1)).chain(heading).max()
    }

    /// Whether the caller moved to a place for one part alone, and had left it again before the other.
    pub fn was_put_aside(&self, trace: &Trace, part: &Part, other: &Part) -> bool {
        let shared: Vec<_> = trace.ancestry(other.node).take(4 * Self::REACH).collect();
        let own = trace.ancestry(part.node).take(Self::REACH).take_while(|node| !shared.contains(node));
        let mut moves = own.filter(|node| matches!(trace.factor(*node), Factor::Translate(_)));
        shared.len() < 4 * Self::REACH
            && part.owner != other.owner
            && moves.any(|node| {
                let step = trace[node].step.map(|step| &trace.steps[step as usize]);
                step.is_some_and(|step| self.nesting.enclosing(step.scope).all(|id| id != part.owner))
            })
    }

    /// Whether a push was made by a call that drew something and has since returned.
    fn was_left_open(&self, trace: &Trace, level: LevelId, now: ScopeId) -> bool {
        let pusher = trace[level].push.and_then(|push| trace.calls(trace.steps[push as usize].scope).next());
        pusher.is_some_and(|call| {
            self.scopes[call.index()].is_some() && !trace.enclosing(now).any(|id| id == call)
        })
    }
}

/// Whether a push was followed at once by another around its first part, and so places nothing.
fn is_idle(trace: &Trace, level: LevelId, first: &Part) -> bool {
    let open = trace.open_levels(trace.steps[first.step as usize].state.model.level);
    let inner = open.take(Blocks::REACH).take_while(|&id| id != level).last();
    inner.is_some_and(|inner| trace[inner].saved.current == trace[level].saved.current)
}

fn claim(firsts: &mut [Option<usize>], innermost_first: impl Iterator<Item = usize>, part: usize) {
    for block in innermost_first {
        if firsts[block].is_some() {
            break;
        }
        firsts[block] = Some(part);
    }
}
