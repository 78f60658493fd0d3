//! The calls and loops as the tree sees them. A function that calls itself from the very axes that it
//! was called in, as a renderer does for a node's next sibling, goes on beside itself and not beneath.

use crate::trace::{NodeId, ScopeId, SiteKind, Trace};

pub struct Scopes {
    parents: Vec<ScopeId>,
    /// The axes in force as each began.
    pub entered_in: Vec<Option<NodeId>>,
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
        Self { parents, entered_in }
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
