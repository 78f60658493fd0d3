//! The links that a program states: the nodes of its scene graph or those that `// @watch` follows, and `// @parent` comments.

use rustc_hash::FxHashMap;

use super::block::Block;
use super::part::Part;
use super::{Evidence, Item, lineage};
use crate::trace::{Kind, LinkKind, NodeId, ScopeId, SiteId, Trace};

/// What the watch hook calls an object with no `name`.
const NAMELESS: &str = "an object";

/// Of the parts with a parent's name, so many are considered on each side of the child.
const NAMESAKES: usize = 32;

/// The objects of a scene graph: a library's own nodes, or one for each watched call that made a step.
#[derive(Default)]
pub struct Graph {
    nodes: Vec<Member>,
    /// By part, the innermost node that draws it. It is empty if there is no graph.
    of_part: Vec<Option<usize>>,
}

struct Member {
    name: String,
    /// The step that opens it, and the axes that it hands on.
    step: u32,
    axes: NodeId,
    parent: Option<usize>,
    children: Vec<usize>,
    /// Those that it draws itself.
    parts: Vec<usize>,
}

/// A `// @parent` comment that the run does not bear out.
#[derive(Debug)]
pub struct FalseParent {
    pub item: usize,
    /// A call on the comment's line.
    pub site: SiteId,
    pub fault: ParentFault,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParentFault {
    NoSuchPart,
    /// The part of that name is the item itself, or hangs from it.
    Circular,
    /// The item hangs from it all the same.
    MovesWithoutIt,
}

impl Graph {
    pub(super) fn find(evidence: &Evidence) -> Self {
        let trace = evidence.trace;
        let step_of = |part: &Part| &trace.steps[part.step as usize];
        let mut graph = Self::default();
        if !trace.graph.is_empty() {
            for node in &trace.graph {
                let step = trace[node.level].push.unwrap_or_default();
                graph.add(node.name.to_string(), step, trace.graph_axes(node), trace.graph_parent(node));
            }
            let around = |part| trace.graph_node_around(step_of(part).state.model.level);
            graph.of_part = evidence.parts.iter().map(around).collect();
        } else if !trace.watches.is_empty() {
            let of_scope = graph.add_watched(evidence);
            graph.of_part = evidence.parts.iter().map(|part| of_scope[step_of(part).scope.index()]).collect();
        }
        for (part, node) in graph.of_part.iter().enumerate() {
            if let Some(node) = node {
                graph.nodes[*node].parts.push(part);
            }
        }
        graph
    }

    fn add(&mut self, name: String, step: u32, axes: NodeId, parent: Option<usize>) -> usize {
        let index = self.nodes.len();
        self.nodes.push(Member { name, step, axes, parent, children: Vec::new(), parts: Vec::new() });
        if let Some(parent) = parent {
            self.nodes[parent].children.push(index);
        }
        index
    }

    /// Returns, by scope, the innermost node that is being drawn.
    fn add_watched(&mut self, evidence: &Evidence) -> Vec<Option<usize>> {
        let trace = evidence.trace;
        let (mut of_scope, mut scopes) = (vec![None::<usize>], Vec::new());
        for (scope, own) in (0..).map(ScopeId).zip(&trace.scopes).skip(1) {
            let mut node = of_scope[own.parent.index()];
            if let (Some(block), Some(name)) = (evidence.blocks.of(scope), object_name(trace, scope)) {
                let mut parent = node;
                if let Some(caller) = node
                    && scopes[caller] == own.parent
                    && has_popped(trace, self.nodes[caller].step, block.first_step)
                {
                    parent = self.nodes[caller].parent;
                }
                // A node's axes are those that it hands to its first child.
                if let Some(parent) = parent.filter(|&parent| self.nodes[parent].children.is_empty()) {
                    self.nodes[parent].axes = trace.state_before(block.first_step as usize).model.current;
                }
                node = Some(self.add(name, block.first_step, axes_reached(trace, block), parent));
                scopes.push(scope);
            }
            of_scope.push(node);
        }
        of_scope
    }

    fn node_of(&self, part: usize) -> Option<usize> {
        *self.of_part.get(part)?
    }

    pub(super) fn draws(&self, part: usize) -> bool {
        self.node_of(part).is_some()
    }

    /// The name of the node whose first part this is.
    pub(super) fn name_of(&self, part: usize) -> Option<&str> {
        let node = &self.nodes[self.node_of(part)?];
        (node.parts[0] == part).then_some(&node.name)
    }

    /// A node's first part stands for it, unless that has a joint which the rest of the node lacks.
    pub(super) fn apply(&self, evidence: &Evidence, items: &mut Vec<Item>) {
        let bodies = &evidence.bodies;
        let mut item_of = vec![0; self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate().rev() {
            let children = node.children.iter().map(|&child| item_of[child]);
            let members: Vec<usize> = node.parts.iter().copied().chain(children).collect();
            let carries_all = |first: &&usize| {
                !bodies.are_driven
                    || members.iter().all(|&it| bodies.carries(items[**first].body, items[it].body))
            };
            let own = node.parts.first().filter(carries_all).copied().unwrap_or(items.len());
            if own == items.len() {
                items.push(Item::bare(evidence, node.name.clone(), node.axes, node.step));
            }
            item_of[index] = own;
            for member in members.into_iter().filter(|&member| member != own) {
                let is_own_part = |item: usize| self.node_of(item) == Some(index);
                if !(is_own_part(member) && items[member].parent.is_some_and(is_own_part)) {
                    (items[member].parent, items[member].link) = (Some(own), Some(LinkKind::Declared));
                }
            }
            if !evidence.trace.graph.get(index).is_some_and(|node| node.is_hand_placed) {
                items[own].parent = None;
            }
        }
    }
}

/// Whether a call has pushed or transformed and come back, as it has when it goes on to its next sibling.
fn has_popped(trace: &Trace, start: u32, step: u32) -> bool {
    let (start, step) = (start as usize, step as usize);
    trace.state_before(step).model == trace.state_before(start).model
        && trace.steps.range(start..step).any(|it| matches!(it.action.kind(), Kind::Push | Kind::Transform))
}

/// Those that a call has reached by its first draw or pop.
fn axes_reached(trace: &Trace, block: Block) -> NodeId {
    let is_end = |step: &u32| matches!(trace.steps[*step as usize].action.kind(), Kind::Draw | Kind::Pop);
    let step = (block.first_step..block.last_step).find(is_end).unwrap_or(block.last_step);
    trace.state_before(step as usize).model.current
}

/// What to call the object that a call watches: its `name`, the variable that holds it, or the parameter.
fn object_name(trace: &Trace, scope: ScopeId) -> Option<String> {
    trace.watches.binary_search_by_key(&scope, |it| it.0).ok()?;
    let mut fields = trace.watched(scope);
    let (parameter, name) = fields.next()?;
    // A number or a null pointer has no fields.
    fields.next()?;
    Some(if name == NAMELESS { trace.subject(scope).unwrap_or(parameter) } else { name }.to_owned())
}

/// Hangs what each line with a `// @parent` comment draws from the part that it names.
pub(super) fn apply_parent_comments(evidence: &Evidence, items: &mut [Item]) -> Vec<FalseParent> {
    let Evidence { trace, bodies, .. } = evidence;
    let mut false_parents = Vec::new();
    if trace.sites.iter().all(|site| site.parent.is_none()) {
        return false_parents;
    }
    let mut by_name: FxHashMap<String, Vec<(u32, usize)>> = FxHashMap::default();
    for (index, item) in items.iter().enumerate() {
        by_name.entry(item.name.clone()).or_default().push((item.step, index));
    }
    by_name.values_mut().for_each(|namesakes| namesakes.sort_unstable());

    for item in 0..items.len() {
        let step = items[item].step;
        let Some((site, name, line)) = parent_comment(evidence, step) else { continue };
        if items[item].parent.is_some_and(|parent| line.contains(items[parent].step)) {
            continue;
        }
        let Some(namesakes) = by_name.get(name) else {
            false_parents.push(FalseParent { item, site, fault: ParentFault::NoSuchPart });
            continue;
        };
        let middle = namesakes.partition_point(|namesake| namesake.0 < step);
        let mut near =
            namesakes[middle.saturating_sub(NAMESAKES)..namesakes.len().min(middle + NAMESAKES)].to_vec();
        let carries = |parent: usize| bodies.carries(items[parent].body, items[item].body);
        near.sort_by_key(|&(drawn, parent)| (!carries(parent), drawn > step, drawn.abs_diff(step)));
        let Some(&(_, parent)) = near.iter().find(|it| lineage(items, it.1).all(|above| above != item))
        else {
            false_parents.push(FalseParent { item, site, fault: ParentFault::Circular });
            continue;
        };
        if !carries(parent) {
            false_parents.push(FalseParent { item, site, fault: ParentFault::MovesWithoutIt });
        }
        (items[item].parent, items[item].link) = (Some(parent), Some(LinkKind::Declared));
    }
    false_parents
}

/// The innermost call with such a comment that leads to a step, the name that it gives, and that call's steps.
fn parent_comment<'a>(evidence: &Evidence<'a>, step: u32) -> Option<(SiteId, &'a str, Block)> {
    let (trace, made) = (evidence.trace, &evidence.trace.steps[step as usize]);
    if let Some(name) = &trace[made.site].parent {
        return Some((made.site, name, Block { first_step: step, last_step: step }));
    }
    trace.enclosing(made.scope).find_map(|scope| {
        let site = trace[scope].entered_at;
        Some((site, trace[site].parent.as_deref()?, evidence.blocks.of(scope)?))
    })
}
