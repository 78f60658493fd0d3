//! The model's tree, recovered from the trace. It is not the nesting of pushes: an arm needs no
//! push, and a push around one sized box is no joint. docs/hierarchy.md states the rules.

mod anatomy;
mod apart;
mod appearance;
mod block;
mod calls;
mod draws;
mod driver;
mod echo;
mod extent;
mod fixed;
mod fold;
mod group;
mod hang;
mod join;
mod label;
mod lead;
mod memo;
mod name;
mod orbit;
mod part;
mod pinned;
mod qualify;
mod row;
mod scope;
mod section;
mod sibling;
mod unit;
mod whole;

use std::ops::Range;

use fold::Class;
pub use row::Row;

use crate::runtime::Influence;
use crate::sort;
use crate::trace::{DrawId, Joint, NodeId, SiteId, Trace};
use block::Blocks;
use group::Groups;
use scope::Scopes;

/// Parts past this many are still drawn, but left out of the tree.
const MAX_PARTS: usize = 200_000;

#[derive(Debug, Default)]
pub struct Hierarchy {
    /// The parts in the order drawn, then the joints and wholes that carry several things and draw nothing.
    pub items: Vec<Item>,
    pub roots: Vec<usize>,
    /// The tree with equal subtrees folded into one.
    pub classes: Vec<Class>,
    pub root_classes: Vec<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub struct Item {
    pub name: String,
    /// A fill and a stroke of one path are one part. A bare joint or a whole has no draws.
    pub draws: Range<u32>,
    /// The axes that it stands in.
    pub node: NodeId,
    /// The step that draws it, or that turns the joint.
    pub step: u32,
    /// The call that is its own: the one that draws it, or that calls a helper to.
    pub site: SiteId,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub class: usize,
    /// It is a bare joint, and not a part or a whole that is made of parts.
    pub is_joint: bool,
    /// Its name tells it from the other things that the same code draws.
    is_instance: bool,
}

impl Hierarchy {
    pub fn recover(trace: &Trace, joints: &[Joint], influence: &Influence) -> Self {
        let scopes = Scopes::new(trace);
        let mut parts = part::find(trace, &scopes, part_draws(trace));
        let mut groups = Groups::new(trace, joints, influence, &parts);
        let led = lead::order(trace, &scopes, &parts, &groups);
        if let Some(order) = &led {
            parts =
                part::find(trace, &scopes, order.iter().map(|&index| parts[index].draws.clone()).collect());
            groups = Groups::new(trace, joints, influence, &parts);
        }
        let blocks = Blocks::new(trace, &scopes, &parts);
        let mut items = hang::items(trace, &parts, &groups, &blocks);
        if !trace.is_listing {
            let fitter = anatomy::Fitter { trace, parts: &parts, groups: &groups };
            fitter.share_among_repeats(&mut items);
            fitter.demote_marks(&mut items);
            fixed::link_repeats(trace, &parts, &groups, &mut items);
            apart::set_apart(trace, &scopes, &parts, &groups, &mut items);
            whole::gather(trace, &scopes, &parts, &groups, &mut items);
            section::gather(trace, &parts, &mut items);
            fitter.assemble(&mut items);
            pinned::link(trace, &parts, &groups, &mut items);
            qualify::qualify(trace, &scopes, &mut items);
            echo::remove(&mut items, parts.len());
        }

        if let Some(drawn_at) = led {
            for parent in items.iter_mut().filter_map(|item| item.parent.as_mut()) {
                *parent = drawn_at.get(*parent).copied().unwrap_or(*parent);
            }
            sort::by_key(&mut items[..parts.len()], |item| item.draws.start);
            sort::by_key(&mut parts, |part| part.draws.start);
        }

        let mut order: Vec<usize> = (0..items.len()).collect();
        sort::by_key(&mut order, |&index| items[index].step);
        let mut roots = Vec::new();
        for index in order {
            match items[index].parent {
                Some(parent) => items[parent].children.push(index),
                None => roots.push(index),
            }
        }
        let mut hierarchy = Self { items, roots, ..Self::default() };
        let kinds = match trace.is_listing {
            true => parts.iter().map(|part| part.kind).collect(),
            false => appearance::describe(trace, &parts, &mut hierarchy.items),
        };
        fold::fold(&mut hierarchy, &parts, &kinds);
        hierarchy
    }

    /// How many parts the tree would have.
    pub fn count_parts(trace: &Trace) -> usize {
        part_draws(trace).len()
    }

    /// The parts, without the bare joints.
    pub fn parts(&self) -> &[Item] {
        &self.items[..self.items.partition_point(|item| !item.draws.is_empty())]
    }

    pub fn item_of(&self, draw: DrawId) -> Option<usize> {
        let index = self.parts().partition_point(|part| part.draws.end <= draw.0);
        self.parts().get(index).filter(|part| part.draws.contains(&draw.0)).map(|_| index)
    }

    /// The items with a name, in the order drawn.
    pub fn named<'a>(&'a self, name: &'a str) -> impl Iterator<Item = usize> + 'a {
        (0..self.items.len()).filter(move |&index| self.items[index].name == name)
    }

    /// An item and those above it.
    pub fn lineage(&self, item: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(item), |&index| self.items[index].parent)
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
        let goes_up = trace.steps[step].action.kind() == crate::trace::Kind::Pop || next == parts.len();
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
    draws::draw_ranges(trace, MAX_PARTS.min(trace.allowance()))
}

impl Item {
    fn bare(name: String, node: NodeId, step: u32, site: SiteId) -> Self {
        let (draws, parent, children, class, is_joint, is_instance) = Default::default();
        Self { name, draws, node, step, site, parent, children, class, is_joint, is_instance }
    }
}
