//! The model's tree, recovered from the trace. It is not the nesting of pushes: an arm needs no
//! push, and a push around one sized box is no joint. docs/hierarchy.md states the rules.

mod block;
mod body;
mod declared;
mod fold;
mod ground;
mod hang;
mod name;
mod nest;
mod part;
mod row;
mod term;

use std::ops::Range;

use declared::FalseParent;
pub use declared::ParentFault;
use fold::Class;
pub use row::Row;

use crate::runtime::Influence;
use crate::trace::{DrawId, Joint, Kind, LinkKind, NodeId, PartJson, SiteId, Trace};
use block::Blocks;
use body::Bodies;
use declared::Graph;
use part::Part;

/// Parts past this many are still drawn, but left out of the tree.
const MAX_PARTS: usize = 200_000;

#[derive(Debug, Default)]
pub struct Hierarchy {
    /// The parts in the order drawn, then the joints and declared nodes that draw nothing.
    pub items: Vec<Item>,
    pub roots: Vec<usize>,
    /// The tree with equal subtrees folded into one.
    pub classes: Vec<Class>,
    pub root_classes: Vec<(usize, usize)>,
    /// Whether a slider or the clock drives its joints. If not, they are the program's fixed rotations.
    pub has_driven_joints: bool,
    /// The `// @parent` comments that the run does not bear out.
    pub false_parents: Vec<FalseParent>,
}

#[derive(Clone, Debug, Default)]
pub struct Item {
    pub name: String,
    /// A fill and a stroke of one path are one part. A bare joint or a group node has no draws.
    pub draws: Range<u32>,
    /// The axes that it stands in.
    pub node: NodeId,
    /// The step that draws it, turns the joint or opens the node.
    pub step: u32,
    /// The call that draws it, or that calls a helper to.
    pub caller: SiteId,
    /// The call that is its own: the one with its `// @part` comment, or else that one.
    pub site: SiteId,
    pub parent: Option<usize>,
    /// Why it hangs from its parent.
    pub link: Option<LinkKind>,
    /// The factor of the last joint that carries it. Items with the same one move together.
    pub joint: Option<NodeId>,
    pub children: Vec<usize>,
    pub class: usize,
    /// It is a bare joint, and not a part or a declared node.
    pub is_joint: bool,
    /// It is the ground, the sky or the like, and carries nothing.
    pub is_ground: bool,
    body: usize,
}

/// What the rules read.
struct Evidence<'a> {
    trace: &'a Trace,
    parts: Vec<Part>,
    bodies: Bodies,
    blocks: Blocks,
}

impl Hierarchy {
    pub fn recover(trace: &Trace, joints: &[Joint], influence: &Influence) -> Self {
        let mut parts = part::find(trace, part_draws(trace));
        let mut bodies = Bodies::new(trace, joints, influence, &parts);
        ground::mark(trace, &bodies, &mut parts);
        bodies.share_out(&parts);
        let evidence = Evidence { trace, blocks: Blocks::new(trace), parts, bodies };

        let graph = Graph::find(&evidence);
        let labels = name::label_parts(&evidence, joints, &graph);
        let mut items = Vec::with_capacity(labels.len());
        for (part, label) in evidence.parts.iter().zip(&labels) {
            let bare = Item::bare(&evidence, label.name.clone(), part.node, part.step);
            let (draws, node) = (part.draws.clone(), trace.draws[part.draws.start as usize].node);
            items.push(Item {
                draws,
                node,
                caller: label.caller,
                site: label.site,
                is_ground: part.is_ground,
                ..bare
            });
        }
        nest::within_bodies(&evidence, &mut items);
        hang::bodies(&evidence, joints, &graph, &mut items);
        graph.apply(&evidence, &mut items);
        let false_parents = declared::apply_parent_comments(&evidence, &mut items);

        let has_driven_joints = evidence.bodies.are_driven;
        let mut hierarchy = Self { items, has_driven_joints, false_parents, ..Self::default() };
        hierarchy.link_up(&evidence.bodies);
        fold::fold(&mut hierarchy, &evidence.parts, &labels);
        hierarchy
    }

    /// Lists each item's children in the order of their steps, and gives each link its reason.
    fn link_up(&mut self, bodies: &Bodies) {
        let mut order: Vec<usize> = (0..self.items.len()).collect();
        order.sort_by_key(|&index| self.items[index].step);
        for index in order {
            let Some(parent) = self.items[index].parent else {
                self.items[index].link = None;
                self.roots.push(index);
                continue;
            };
            self.items[parent].children.push(index);
            let has_own_joint = !bodies.carries(self.items[index].body, self.items[parent].body);
            let link = &mut self.items[index].link;
            *link = Some(if has_own_joint { LinkKind::Joint } else { link.unwrap_or(LinkKind::Code) });
        }
    }

    /// How many parts the tree would have.
    pub fn count_parts(trace: &Trace) -> usize {
        part_draws(trace).len()
    }

    /// The items that draw something.
    pub fn parts(&self) -> &[Item] {
        &self.items[..self.items.partition_point(|item| !item.draws.is_empty())]
    }

    pub fn json(&self) -> Vec<PartJson<'_>> {
        let items = self.items.iter();
        items.map(|it| PartJson { name: &it.name, parent: it.parent, step: it.step, link: it.link }).collect()
    }

    pub fn item_of(&self, draw: DrawId) -> Option<usize> {
        let index = self.parts().partition_point(|part| part.draws.end <= draw.0);
        self.parts().get(index)?.draws.contains(&draw.0).then_some(index)
    }

    /// The items with a name, in the order drawn.
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = usize> + 'a {
        (0..self.items.len()).filter(move |&index| self.items[index].name == name)
    }

    /// Whether a `// @parent` comment has hung an item from one that it does not move with.
    pub fn is_falsely_hung(&self, item: usize) -> bool {
        let found = self.false_parents.binary_search_by_key(&item, |it| it.item);
        found.is_ok_and(|at| self.false_parents[at].fault == ParentFault::MovesWithoutIt)
    }

    /// An item and those above it.
    pub fn lineage(&self, item: usize) -> impl Iterator<Item = usize> + '_ {
        lineage(&self.items, item)
    }

    /// Some items and all beneath them, depth first.
    pub fn walk<'a>(&'a self, from: &[usize]) -> impl Iterator<Item = usize> + use<'a> {
        let mut pending: Vec<usize> = from.iter().rev().copied().collect();
        std::iter::from_fn(move || {
            let next = pending.pop()?;
            pending.extend(self.items[next].children.iter().rev());
            Some(next)
        })
    }

    /// Where the traversal is at a step: the part that the step draws or is on its way to, or
    /// after a pop the part that it has come back from.
    pub fn item_at(&self, trace: &Trace, step: usize) -> Option<usize> {
        let parts = self.parts();
        let next =
            parts.partition_point(|part| (trace.draws[part.draws.end as usize - 1].step as usize) < step);
        let goes_up = trace.steps[step].action.kind() == Kind::Pop || next == parts.len();
        if !goes_up {
            return Some(next);
        }
        let current = trace.steps[step].state.model.level;
        let closed = trace[trace.state_before(step).model.level].push;
        let left = |item: &usize| {
            Some(self.items[*item].step) > closed && trace.state_before(step).model.level != current
        };
        self.lineage(next.checked_sub(1)?).find(|item| !left(item))
    }
}

fn part_draws(trace: &Trace) -> Vec<Range<u32>> {
    part::draw_ranges(trace, MAX_PARTS.min(trace.allowance()))
}

fn lineage(items: &[Item], item: usize) -> impl Iterator<Item = usize> + '_ {
    std::iter::successors(Some(item), |&index| items[index].parent)
}

impl Item {
    /// One that draws nothing and has no parent yet.
    fn bare(evidence: &Evidence, name: String, node: NodeId, step: u32) -> Self {
        let body = evidence.bodies.of(node);
        let joint = evidence.bodies.all[body].joint;
        let site = evidence.trace.steps[step as usize].site;
        Self { name, node, step, caller: site, site, joint, body, ..Self::default() }
    }
}
