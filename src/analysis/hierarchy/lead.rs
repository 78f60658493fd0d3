//! The part that leads a function call. It is the first, unless the call begins with a detail: a car
//! that draws its wheels and then its body is led by the body.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::group::Groups;
use super::part::{Part, Role};
use super::scope::Scopes;
use crate::trace::{SiteId, SiteKind, Trace};

/// How many parts of a call are looked at.
const REACH: usize = 512;

/// The parts with each call's leader moved to the front of that call, if any has to move.
pub fn order(trace: &Trace, scopes: &Scopes, parts: &[Part], groups: &Groups) -> Option<Vec<usize>> {
    let mut next_repeat = vec![usize::MAX; parts.len()];
    let mut latest = FxHashMap::default();
    for (index, part) in parts.iter().enumerate() {
        if let Some(earlier) = latest.insert((part.kind, part.call_depth), index) {
            next_repeat[earlier] = index;
        }
    }
    let mut order: Vec<usize> = (0..parts.len()).collect();
    let mut has_moved = false;
    let draws_a_thing =
        |site: SiteId| trace[site].kind == SiteKind::Function && !scopes.is_frame[site.index()];
    // Inner calls come first, so that an outer one finds them led already.
    for (scope, (span, root)) in spans(trace, scopes, parts, groups).into_iter().enumerate().skip(1).rev() {
        if span.len() < 2 || !draws_a_thing(trace.scopes[scope].border) {
            continue;
        }
        let first = order[span.start];
        let rides = groups.of_part[first] != root;
        if parts[first].role != Role::Model || !rides && next_repeat[first] >= span.end {
            continue;
        }
        let near = &mut order[span.start..span.end.min(span.start + REACH)];
        let is_fit = |&&index: &&usize| {
            let part = &parts[index];
            groups.of_part[index] == root
                && part.role == Role::Model
                && !part.is_text
                && part.is_scenery == parts[first].is_scenery
                && (parts[first].is_line || !part.is_line)
        };
        let mut repeated = Vec::new();
        let single = near.iter().filter(is_fit).find(|&&index| {
            let part = &parts[index];
            let has_twin = next_repeat[index] < span.end;
            if has_twin && !repeated.contains(&part.kind) {
                repeated.push(part.kind);
            }
            // What a repeated part carries, such as a wheel's hub, is repeated with it.
            !repeated.contains(&part.kind)
        });
        let leader = single.or_else(|| near.iter().find(is_fit).filter(|_| rides)).copied();
        if let Some(place) = near.iter().position(|&index| Some(index) == leader) {
            near[..=place].rotate_right(1);
            has_moved = true;
        }
    }
    has_moved.then_some(order)
}

/// For each scope, the parts drawn inside it and the group of theirs that is nearest the root.
fn spans(trace: &Trace, scopes: &Scopes, parts: &[Part], groups: &Groups) -> Vec<(Range<usize>, usize)> {
    let mut spans = vec![(0..0, usize::MAX); trace.scopes.len()];
    let widen = |(span, root): &mut (Range<usize>, usize), (more, group): (Range<usize>, usize)| {
        if !more.is_empty() {
            *span = if span.start == span.end {
                more
            } else {
                span.start.min(more.start)..span.end.max(more.end)
            };
            *root = group.min(*root);
        }
    };
    for (index, part) in parts.iter().enumerate() {
        widen(
            &mut spans[trace.steps[part.step as usize].scope.index()],
            (index..index + 1, groups.of_part[index]),
        );
    }
    for scope in (1..spans.len()).rev() {
        let inner = spans[scope].clone();
        widen(&mut spans[scopes.parent(scope).index()], inner);
    }
    spans
}
