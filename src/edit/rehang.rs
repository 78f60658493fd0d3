//! Hanging a scene graph's node from another parent, with its local matrix or its place in the world kept.

use glam::DMat4;

use super::{Change, Draft, Edit, Promise};
use crate::analysis::Scene;
use crate::trace::{GraphNode, LevelId, NodeId, Trace};

/// A longer product is given only multiplied out.
const MAX_FACTORS: usize = 8;

/// What each dialect writes its edit from.
pub struct Rehanging<'a> {
    pub node: &'a GraphNode,
    /// None for the world.
    pub parent: Option<&'a GraphNode>,
    /// The new parent's inverse times the old parent's matrix, if the node is to keep its place.
    pub correction: Option<DMat4>,
}

/// The changes, and the numbers in them as a product.
pub struct Rehung {
    pub changes: Vec<Change>,
    pub product: String,
}

pub fn has_graph(scene: &Scene) -> bool {
    !scene.trace.graph.is_empty()
}

impl<'a> Draft<'a> {
    pub(super) fn rehang(&self, item: usize, onto: Option<usize>, keeps_place: bool) -> Result<Edit, String> {
        let trace = self.trace;
        let node = self.node_of(item)?;
        let parent = onto.map(|onto| self.node_of(onto)).transpose()?;
        let name = &node.name;
        let parent_name = parent.map_or("the world", |parent| &parent.name);
        let old_parent = trace.graph_parent(node).map(|index| &trace.graph[index]);
        if parent.is_some_and(|parent| is_within(trace, parent.level, node)) {
            return Err(format!("{name} cannot hang from itself, or from what it carries."));
        }
        if parent == old_parent {
            return Err(format!("{name} already hangs from {parent_name}."));
        }

        let old_axes = trace[node.level].saved.current;
        let new_axes = parent.map_or(NodeId::ROOT, |parent| trace.graph_axes(parent));
        let flat = || format!("The axes of {name} or of {parent_name} are flat, so they have no inverse.");
        let links = self.scene.relative_chain(new_axes, old_axes).ok_or_else(flat)?.links;
        let [old, new] = [old_axes, new_axes].map(|axes| self.scene.world.place(trace, axes));
        let correction = new.try_inverse().ok_or_else(flat)? * old;
        let rehanging = Rehanging { node, parent, correction: keeps_place.then_some(correction) };
        let Rehung { changes, product } = match &self.program.drawing {
            Some(drawing) => self.rehang_element(drawing, &rehanging)?,
            None => self.rehang_object(&rehanging)?,
        };

        let is_carried = |draw: &crate::trace::Draw| {
            is_within(trace, trace.steps[draw.step as usize].state.model.level, node)
        };
        let first = trace.draws.iter().position(is_carried).unwrap_or_default();
        let draws = first..first + trace.draws[first..].iter().take_while(|draw| is_carried(draw)).count();
        let change = if keeps_place { DMat4::IDENTITY } else { new * old.try_inverse().ok_or_else(flat)? };
        let kept = if keeps_place { "its place" } else { "its local matrix" };
        let title = format!("Hang {name} from {parent_name}, keeping {kept}");
        let mut edit = Edit::new(title, changes, None, Promise::Rehangs { draws, change: Box::new(change) });

        let old_name = old_parent.map_or("world", |parent| &parent.name);
        let new_name = parent.map_or("world", |parent| &parent.name);
        if !keeps_place {
            edit.working = vec![format!("world = {new_name} · local, and no longer {old_name} · local")];
            return Ok(edit);
        }
        edit.working = vec![format!("new local = {new_name}⁻¹ · {old_name} · local")];
        if (1..=MAX_FACTORS).contains(&links.len()) {
            let symbols: Vec<String> =
                links.iter().map(|link| self.scene.symbol(link, &Default::default())).collect();
            edit.working.push(format!("= {} · local", symbols.join(" ")));
        }
        edit.working.push(format!("= {product}"));
        edit.working.dedup();
        Ok(edit)
    }

    fn node_of(&self, item: usize) -> Result<&'a GraphNode, String> {
        let step = &self.trace.steps[self.scene.hierarchy().items[item].step as usize];
        match self.trace.graph_node_around(step.state.model.level) {
            Some(index) => Ok(&self.trace.graph[index]),
            None if has_graph(self.scene) => {
                Err(format!("{} is no node of the scene graph.", self.name_of(item)))
            }
            None => Err("Only a scene graph, as in three.js or SVG, has parents to change.".into()),
        }
    }

    /// The nodes that one place in the code opens.
    pub(super) fn namesakes(&self, node: &GraphNode) -> Vec<&'a GraphNode> {
        let trace = self.trace;
        trace.graph.iter().filter(|other| trace[other.level].site == trace[node.level].site).collect()
    }
}

fn is_within(trace: &Trace, level: LevelId, node: &GraphNode) -> bool {
    trace.open_levels(level).any(|level| level == node.level)
}
