//! Scenes of several things. What no joint moves is all one rigid group, but a table does not carry the
//! players beside it.

use glam::{DMat4, DVec3};
use rustc_hash::FxHashMap;

use super::Item;
use super::anatomy::is_anatomical;
use super::group::Groups;
use super::name::{is_core, subject, without_verb};
use super::part::Part;
use super::scope::Scopes;
use crate::sort;
use crate::trace::{Bounds, Factor, NodeId, ScopeId, Site, SiteKind, Trace};

/// A gap of up to this share of the smaller thing's size still counts as touching.
const GAP: f64 = 0.1;

/// How many of the latest things, or of a chain's factors, are looked at.
const REACH: usize = 32;

/// Takes from the first still part each child that nothing ties to it. Such a child goes to the latest
/// thing that it touches, or else stands alone. One that moves must be hinged on that thing.
pub fn set_apart(trace: &Trace, scopes: &Scopes, parts: &[Part], groups: &Groups, items: &mut [Item]) {
    let Some(head) = groups.all[0].head else { return };
    // Boxes say little in 3D, unless the code has set the part aside as a thing too.
    let is_own_thing = parts[head].label.function.is_some_and(|it| !is_core(it));
    if trace.is_3d && !is_own_thing {
        return;
    }
    let boxes = subtree_bounds(trace, items);
    let mut things = vec![(head, own_bounds(trace, &items[head]))];
    let mut children: Vec<usize> = (0..items.len()).filter(|&it| items[it].parent == Some(head)).collect();
    sort::by_key(&mut children, |&child| items[child].step);
    if children
        .first()
        .is_some_and(|&first| is_afterthought(trace, &parts[head], &items[first], boxes[first]))
    {
        return children.into_iter().for_each(|child| items[child].parent = None);
    }
    let function = |item: usize| {
        let border = trace[parts.get(item).filter(|part| part.owner != ScopeId::TOP)?.owner].border.index();
        (!scopes.is_frame[border]).then_some(border)
    };
    // A fish that overlaps a bird is no part of it, as a wing would be.
    let names_thing = |site: &Site| {
        let name = without_verb(subject(&site.name));
        site.kind != SiteKind::Call && !is_core(name) && !is_anatomical(name)
    };
    let names_thing: Vec<bool> = trace.sites.iter().map(names_thing).collect();
    let is_thing = |item: usize| function(item).is_some_and(|border| names_thing[border]);
    let travels = |item: usize| {
        function(item).is_some()
            && matches!(trace.factor(groups.all[groups.of_part[item]].node), Factor::Translate(_))
    };
    let mut has_limbs = vec![false; items.len()];
    let limbs = items.iter().zip(parts).filter(|(_, part)| part.rank().is_some());
    limbs.filter_map(|(item, _)| item.parent).for_each(|parent| has_limbs[parent] = true);
    let mut loose = Vec::new();
    for child in children {
        let touches = |&(first, thing): &(usize, Bounds)| {
            let near = |other: Bounds| {
                let gap = GAP * thing.size().max_element().min(boxes[child].size().max_element());
                let widened = Bounds { min: other.min - gap, max: other.max + gap };
                !widened.intersection(thing).is_empty()
            };
            let are_things = is_thing(first) && is_thing(child);
            let overlaps = (first == head || groups.of_part.get(child) == Some(&0)) && near(boxes[child]);
            let is_hinged = || pivots(trace, items[child].node).any(|pivot| near(Bounds::of([pivot])));
            let is_text = |item: usize| parts.get(item).is_some_and(|part| part.is_text);
            let area = |bounds: Bounds| bounds.size().x * bounds.size().y;
            let is_named = |item: usize| parts.get(item).is_none_or(|part| part.label.word().is_some());
            // A thing with a name is no detail of a smaller shape that has none.
            let outweighs = is_named(child)
                && !is_named(first)
                && groups.of_part.get(child) == Some(&0)
                && area(own_bounds(trace, &items[first])) < area(own_bounds(trace, &items[child]));
            match are_things {
                _ if travels(child) || outweighs || is_text(first) && !is_text(child) => false,
                true => !has_limbs[child] && is_hinged(),
                false => overlaps || is_hinged(),
            }
        };
        let found = if is_tied(trace, scopes, &parts[head], &items[child]) {
            Some(0)
        } else {
            let latest = || (0..things.len()).rev().take(REACH).chain([0]);
            // A head that floats above its body is still that body's.
            let owns = |&index: &usize| {
                parts.get(things[index].0).zip(parts.get(child)).is_some_and(|(a, b)| a.outranks(b))
                    && !is_thing(child)
            };
            let is_with = |&index: &usize| {
                let first = parts.get(things[index].0).filter(|first| {
                    groups.of_part[things[index].0] == 0
                        && parts.get(child).is_none_or(|it| !it.is_repeat_of(first))
                });
                first.is_some_and(|first| share_call(trace, scopes, first, &items[child]))
            };
            let touched = || latest().find(|&index| touches(&things[index]));
            latest().find(is_with).or_else(|| {
                loose.extend((child < parts.len()).then_some(child));
                touched().or_else(|| latest().find(owns))
            })
        };
        items[child].parent = found.map(|index| things[index].0);
        match found {
            Some(index) => things[index].1 = things[index].1.union(own_bounds(trace, &items[child])),
            None => things.push((child, boxes[child])),
        }
    }
    scatter(parts, &loose, items);
}

/// Of many repeats that are strewn about, those that happen to touch something stand alone like the rest.
fn scatter(parts: &[Part], loose: &[usize], items: &mut [Item]) {
    let mut counts: FxHashMap<usize, [usize; 2]> = FxHashMap::default();
    for &part in loose {
        counts.entry(parts[part].kind).or_default()[usize::from(items[part].parent.is_some())] += 1;
    }
    for &part in loose {
        let [alone, held] = counts[&parts[part].kind];
        if alone + held > 4 && 3 * alone > held {
            items[part].parent = None;
        }
    }
}

/// Whether the first still part is only a nameless dot or line, drawn after a thing that moves.
fn is_afterthought(trace: &Trace, head: &Part, child: &Item, around_child: Bounds) -> bool {
    let is_thin =
        head.is_line && matches!(&*head.label.shape, "line" | "circle" | "arc" | "curve" | "bezier");
    let is_dot = 4.0 * head.bounds(trace).size().max_element() < around_child.size().max_element();
    !trace.is_3d && (is_thin || is_dot) && head.label.word().is_none() && child.step < head.step
}

/// Whether the code itself says that they belong together: by a function, a push or a transform.
fn is_tied(trace: &Trace, scopes: &Scopes, head: &Part, child: &Item) -> bool {
    let [first, second] = [head.step, child.step].map(|step| &trace.steps[step as usize]);
    let in_axes = |node| trace.ancestry(child.node).take(REACH).any(|other| other == node);
    let in_push = |level| trace.open_levels(second.state.model.level).take(REACH).any(|it| it == level);
    share_call(trace, scopes, head, child)
        || trace
            .ancestry(head.node)
            .take(1)
            .any(|node| trace.matrix(node) != DMat4::IDENTITY && in_axes(node))
        || trace.open_levels(first.state.model.level).take(1).any(in_push)
}

/// Whether one call of a function that draws a thing draws them both.
fn share_call(trace: &Trace, scopes: &Scopes, part: &Part, other: &Item) -> bool {
    let calls = |step: u32| trace.calls(trace.steps[step as usize].scope).take(REACH);
    // What the browser itself calls draws a whole frame, whatever its name.
    let is_thing =
        |call: &ScopeId| !scopes.is_frame[trace[*call].border.index()] && !is_callback(trace, *call);
    calls(part.step).filter(is_thing).any(|call| calls(other.step).any(|it| it == call))
}

/// Whether the event loop made a call. It is outermost, and the site that came before it does not call it.
fn is_callback(trace: &Trace, call: ScopeId) -> bool {
    let name = &trace[trace[call].border].name;
    let method = name.rsplit('.').next().unwrap_or_default();
    trace[call].parent == ScopeId::TOP && !trace[trace[call].entered_at].name.contains(method)
}

/// The points that a chain turns about.
fn pivots(trace: &Trace, node: NodeId) -> impl Iterator<Item = DVec3> {
    let turns =
        trace.ancestry(node).take(REACH).filter(|&id| matches!(trace.factor(id), Factor::Rotate { .. }));
    turns.map(|id| trace.matrix(id).w_axis.truncate())
}

fn own_bounds(trace: &Trace, item: &Item) -> Bounds {
    let draws = &trace.draws[item.draws.start as usize..item.draws.end as usize];
    let each = draws.iter().map(|draw| trace.ink_bounds(draw).transformed(&trace.matrix(draw.node)));
    each.fold(Bounds::EMPTY, Bounds::union)
}

/// For each item, the box around it and all that it carries.
fn subtree_bounds(trace: &Trace, items: &[Item]) -> Vec<Bounds> {
    let mut boxes: Vec<Bounds> = items.iter().map(|item| own_bounds(trace, item)).collect();
    let mut waiting = vec![0; items.len()];
    items.iter().filter_map(|item| item.parent).for_each(|parent| waiting[parent] += 1);
    let mut ready: Vec<usize> = (0..items.len()).filter(|&index| waiting[index] == 0).collect();
    while let Some(index) = ready.pop() {
        let Some(parent) = items[index].parent else { continue };
        boxes[parent] = boxes[parent].union(boxes[index]);
        waiting[parent] -= 1;
        ready.extend((waiting[parent] == 0).then_some(parent));
    }
    boxes
}
