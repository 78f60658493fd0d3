//! What one frame leaves on the stacks, copied into the next so that it stands on its own.

use glam::DMat4;
use rustc_hash::FxHashMap;

use super::{Factor, Level, LevelId, NodeId, Stack, StyleId, Trace};

/// A stack that leaks at every frame keeps this many of its latest levels.
const MAX_LEVELS: usize = 256;

/// Of a chain that grows at every frame, so many factors are kept at each end. Those between are
/// multiplied into one.
const KEPT: usize = 12;

/// Copies from an earlier trace. What is copied has a site and no step.
pub struct Carrier<'a> {
    from: &'a Trace,
    /// The earlier trace drew nothing, so its transforms are the program's set-up.
    was_set_up: bool,
    nodes: FxHashMap<NodeId, NodeId>,
    styles: FxHashMap<StyleId, StyleId>,
}

impl Trace {
    /// Forgets what has been carried into a frame that has made no step.
    pub fn clear_stacks(&mut self) {
        let Self { nodes, factors, matrices, visits, levels, styles, .. } =
            Self::new(self.dialect, self.canvas, self.sites.clone());
        (self.nodes, self.factors, self.matrices) = (nodes, factors, matrices);
        (self.visits, self.levels, self.styles) = (visits, levels, styles);
    }
}

impl<'a> Carrier<'a> {
    pub fn new(from: &'a Trace, was_set_up: bool) -> Self {
        Self {
            from,
            was_set_up,
            nodes: FxHashMap::from_iter([(NodeId::ROOT, NodeId::ROOT)]),
            styles: FxHashMap::default(),
        }
    }

    pub fn stack(&mut self, stack: Stack, to: &mut Trace) -> Stack {
        let from = self.from;
        let open: Vec<&Level> = from.open_levels(stack.level).take(MAX_LEVELS).map(|id| &from[id]).collect();
        let mut level = LevelId::BASE;
        for old in open.into_iter().rev() {
            let saved = Stack { current: self.node(old.saved.current, to), level };
            let style = *self.styles.entry(old.style).or_insert_with(|| {
                to.styles.push(from[old.style].clone());
                StyleId(to.styles.len() as u32 - 1)
            });
            level = LevelId(to.levels.len() as u32);
            to.levels.push(Level { saved, style, push: None, pop: None, ..*old });
        }
        Stack { current: self.node(stack.current, to), level }
    }

    fn node(&mut self, last: NodeId, to: &mut Trace) -> NodeId {
        let from = self.from;
        let mut chain: Vec<NodeId> =
            from.ancestry(last).take_while(|id| !self.nodes.contains_key(id)).collect();
        chain.reverse();
        let mut parent = self.nodes[&chain.first().map_or(last, |&first| from[first].parent)];
        let between = if chain.len() > 4 * KEPT { KEPT..chain.len() - KEPT } else { 0..0 };
        let mut product = DMat4::IDENTITY;
        for (index, id) in chain.into_iter().enumerate() {
            let old = &from[id];
            let mut factor = from[old.factor].clone();
            if between.contains(&index) {
                product *= factor.matrix();
                if index + 1 < between.end {
                    continue;
                }
                factor = Factor::Matrix(Box::new(product));
            }
            let set_up = old.set_up || (self.was_set_up && old.step.is_some());
            parent = to.add_node(parent, factor, None, old.site);
            to.nodes[parent.index()].set_up = set_up;
            self.nodes.insert(id, parent);
        }
        parent
    }
}
