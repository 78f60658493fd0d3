//! What a slider is called on the screen. `rotate@37` says which call it adds to, and not what moves.

use super::{Hierarchy, Structure};
use crate::runtime::Effect;
use crate::trace::{Joint, Trace};

/// For each joint its name, or for a rotation call's slider the part that it turns and the line: `forearm @37`.
pub fn captions(trace: &Trace, structure: &Structure) -> Vec<String> {
    let Structure { joints, influence, .. } = structure;
    let carried = std::cell::LazyCell::new(|| loads(trace, structure.hierarchy()));
    let turned = |effect: &Effect| {
        let tree = structure.hierarchy();
        // A turn that an earlier frame left in force carries everything.
        let fresh = effect.drives.iter().filter(|drive| trace[drive.node].step.is_some());
        let mut each = fresh.filter_map(|drive| carried[drive.node.index()]);
        let load = each.next()?;
        let (first, mut others) = (&tree.items[load.first], each.map(|load| &tree.items[load.first]));
        let is_only_name = others.all(|item| item.class != first.class || item.name == first.name);
        let name = if is_only_name { &first.name } else { &tree.classes[first.class].name };
        Some(format!("{name}{}", if load.has_more { " etc." } else { "" }))
    };
    let caption = |index: usize, joint: &Joint| {
        let (call, place) = joint.name.split_once('@').filter(|_| joint.unit().is_some())?;
        let axis = call.strip_prefix("rotate").filter(|axis| axis.len() == 1);
        let axis = axis.map_or(String::new(), |axis| format!(" {}", axis.to_lowercase()));
        Some(format!("{}{axis} @{place}", turned(influence.joints.get(index)?)?))
    };
    let each = joints.iter().enumerate();
    each.map(|(index, joint)| caption(index, joint).unwrap_or_else(|| joint.name.clone())).collect()
}

/// What stands in a node's axes, or in any that are made from them.
#[derive(Clone, Copy)]
struct Load {
    first: usize,
    root: usize,
    /// Some of it is under another root of the tree.
    has_more: bool,
}

fn loads(trace: &Trace, tree: &Hierarchy) -> Vec<Option<Load>> {
    let mut loads: Vec<Option<Load>> = vec![None; trace.nodes.len()];
    for &root in &tree.roots {
        for item in tree.walk(&[root]) {
            for node in trace.ancestry(tree.items[item].node) {
                match &mut loads[node.index()] {
                    Some(load) if load.has_more || load.root == root => break,
                    Some(load) => load.has_more = true,
                    empty => *empty = Some(Load { first: item, root, has_more: false }),
                }
            }
        }
    }
    loads
}
