//! The nodes of a scene graph that a library has walked, as three.js and SVG do.

use std::rc::Rc;

use super::{Action, LevelId, NodeId, Trace};

/// A node is the push that opens it. Its parent is the node of the nearest push beneath that one.
#[derive(Clone, Debug, PartialEq)]
pub struct GraphNode {
    pub name: Rc<str>,
    pub level: LevelId,
    /// What the sliders of its rotation are named after, if it can have any. No other node has the same.
    pub key: Option<Rc<str>>,
    /// The program has multiplied its matrix out by itself, so its place in the graph may not be its place in the model.
    pub is_hand_placed: bool,
}

impl Trace {
    /// The index of the node that a push opens.
    pub fn graph_node(&self, level: LevelId) -> Option<usize> {
        self.graph.binary_search_by_key(&level, |node| node.level).ok()
    }

    /// The index of the innermost node that is open at a level.
    pub fn graph_node_around(&self, level: LevelId) -> Option<usize> {
        self.open_levels(level).find_map(|level| self.graph_node(level))
    }

    pub fn graph_parent(&self, node: &GraphNode) -> Option<usize> {
        self.graph_node_around(self[node.level].saved.level)
    }

    /// The factors of a node's local matrix: the transforms that follow its push.
    pub fn local_factors(&self, node: &GraphNode) -> impl Iterator<Item = NodeId> + '_ {
        let first = self[node.level].push.map_or(self.steps.len(), |push| push as usize + 1);
        (first..self.steps.len()).map_while(|step| match self.steps[step].action {
            Action::Transform(factor) => Some(factor),
            _ => None,
        })
    }

    /// The axes that a node draws in and hands on to its children.
    pub fn graph_axes(&self, node: &GraphNode) -> NodeId {
        self.local_factors(node).last().unwrap_or(self[node.level].saved.current)
    }
}
