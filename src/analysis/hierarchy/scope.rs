//! The calls and loops as the tree sees them. A function that calls itself from the very axes that it
//! was called in, as a renderer does for a node's next sibling, goes on beside itself and not beneath.

use super::name::{is_frame, is_frame_or_part, subject};
use crate::trace::{NodeId, ScopeId, SiteKind, Trace};

pub struct Scopes {
    parents: Vec<ScopeId>,
    /// The axes in force as each began.
    pub entered_in: Vec<Option<NodeId>>,
    /// By site: this function draws a whole frame, or its name says nothing else.
    pub is_frame: Vec<bool>,
}

impl Scopes {
    pub fn new(trace: &Trace) -> Self {
        let mut entered_in: Vec<Option<NodeId>> = vec![None; trace.scopes.len()];
        for (index, step) in trace.steps.iter().enumerate() {
            let axes = trace.state_before(index).model.current;
            for scope in trace.enclosing(step.scope) {
                if entered_in[scope.index()].is_some() {
                    break;
                }
                entered_in[scope.index()] = Some(axes);
            }
        }
        let mut parents: Vec<ScopeId> = Vec::with_capacity(trace.scopes.len());
        for (index, scope) in trace.scopes.iter().enumerate() {
            let is_again =
                trace[scope.border].kind == SiteKind::Function && trace[scope.parent].border == scope.border;
            let is_sibling =
                is_again && entered_in[index] == entered_in[scope.parent.index()] && trace.levels.len() > 1;
            parents.push(if is_sibling { parents[scope.parent.index()] } else { scope.parent });
        }
        Self { parents, entered_in, is_frame: frames(trace) }
    }

    pub fn parent(&self, scope: usize) -> ScopeId {
        self.parents[scope]
    }

    /// A scope and those around it, without the top level.
    pub fn enclosing(&self, scope: ScopeId) -> impl Iterator<Item = ScopeId> + '_ {
        std::iter::successors(Some(scope), |id| Some(self.parents[id.index()]))
            .take_while(|&id| id != ScopeId::TOP)
    }
}

/// `drawFrame` draws a frame of the animation, unless `drawBicycle` calls it or most is drawn elsewhere.
fn frames(trace: &Trace) -> Vec<bool> {
    let by_name = |test: fn(&str) -> bool| -> Vec<bool> {
        trace.sites.iter().map(|site| site.kind != SiteKind::Call && test(subject(&site.name))).collect()
    };
    let (mut frames, may_be_part) = (by_name(is_frame), by_name(is_frame_or_part));
    for scope in trace.scopes.iter().filter(|scope| may_be_part[scope.border.index()]) {
        let caller = trace.calls(scope.parent).next();
        frames[scope.border.index()] &= caller.is_none_or(|caller| frames[trace[caller].border.index()]);
    }
    let is_in_doubt = !trace.is_listing && may_be_part.contains(&true);
    let mut drawn: Vec<usize> = vec![0; frames.len()];
    for draw in trace.draws.iter().filter(|_| is_in_doubt) {
        trace
            .calls(trace.steps[draw.step as usize].scope)
            .take(32)
            .for_each(|call| drawn[trace[call].border.index()] += 1);
    }
    for (site, drawn) in drawn.into_iter().enumerate().filter(|&(site, drawn)| may_be_part[site] && drawn > 0)
    {
        frames[site] &= 2 * drawn > trace.draws.len();
    }
    frames
}
