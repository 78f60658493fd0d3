//! Blocks: the calls, loop passes and pushes of a frame, each as the steps that it spans.

use rustc_hash::FxHashMap;

use crate::trace::{ScopeId, Trace};

/// No rule looks further out than this many blocks.
const MAX_AROUND: usize = 64;

#[derive(Clone, Copy)]
pub struct Block {
    pub first_step: u32,
    pub last_step: u32,
}

pub struct Blocks {
    /// By scope. One that made no step has none.
    of_scope: Vec<Option<Block>>,
    /// By scope, the innermost scope around it that is one of several from one site: a loop's pass, or a callback's.
    passes: Vec<ScopeId>,
}

impl Block {
    pub fn contains(self, step: u32) -> bool {
        (self.first_step..=self.last_step).contains(&step)
    }

    fn union(self, other: Option<Self>) -> Self {
        let other = other.unwrap_or(self);
        Self {
            first_step: self.first_step.min(other.first_step),
            last_step: self.last_step.max(other.last_step),
        }
    }
}

impl Blocks {
    pub fn new(trace: &Trace) -> Self {
        let mut of_scope: Vec<Option<Block>> = vec![None; trace.scopes.len()];
        for (index, step) in (0..).zip(&trace.steps) {
            let block = &mut of_scope[step.scope.index()];
            *block = Some(Block { first_step: index, last_step: index }.union(*block));
        }
        let mut entries: FxHashMap<_, usize> = FxHashMap::default();
        for (index, scope) in trace.scopes.iter().enumerate().skip(1).rev() {
            let Some(block) = of_scope[index] else { continue };
            of_scope[scope.parent.index()] = Some(block.union(of_scope[scope.parent.index()]));
            *entries.entry((scope.parent, scope.entered_at)).or_default() += 1;
        }
        let mut passes = vec![ScopeId::TOP; trace.scopes.len()];
        for (index, scope) in trace.scopes.iter().enumerate().skip(1) {
            let is_one_of_several = entries.get(&(scope.parent, scope.entered_at)) > Some(&1);
            passes[index] =
                if is_one_of_several { ScopeId(index as u32) } else { passes[scope.parent.index()] };
        }
        Self { of_scope, passes }
    }

    pub fn of(&self, scope: ScopeId) -> Option<Block> {
        self.of_scope[scope.index()]
    }

    /// The blocks around a step, the one that began last first.
    pub fn around<'a>(&'a self, trace: &'a Trace, step: u32) -> impl Iterator<Item = Block> + 'a {
        let step = &trace.steps[step as usize];
        let mut scopes = trace.enclosing(step.scope).filter_map(|scope| self.of(scope)).peekable();
        let pushes = trace.open_levels(step.state.model.level).map(|level| Block {
            first_step: trace[level].push.unwrap_or(0),
            last_step: trace[level].pop.unwrap_or(u32::MAX),
        });
        let mut pushes = pushes.peekable();
        let merged = std::iter::from_fn(move || match (scopes.peek(), pushes.peek()) {
            (Some(scope), Some(push)) if scope.first_step > push.first_step => scopes.next(),
            (_, Some(_)) => pushes.next(),
            (_, None) => scopes.next(),
        });
        merged.take(MAX_AROUND)
    }

    /// Whether a step was made in a pass of a loop that another step is outside.
    pub fn is_in_other_pass(&self, trace: &Trace, step: u32, other: u32) -> bool {
        let pass = self.passes[trace.steps[step as usize].scope.index()];
        self.of(pass).is_some_and(|pass| !pass.contains(other))
    }
}
