//! The calls of a frame that each draw one thing: a function with a name of its own, or an object.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::name::{is_any_node, is_shape, object_name, subject, tidy, without_verb};
use super::scope::Scopes;
use crate::trace::{ScopeId, Site, SiteId, SiteKind, Trace};

pub struct Unit {
    pub call: ScopeId,
    /// The steps from its first to its last.
    pub steps: Range<u32>,
    pub above: usize,
    /// An object may have none.
    pub name: Option<String>,
    pub is_object: bool,
    /// Its function calls itself, so its parts are its nodes already.
    pub recurs: bool,
    /// Its own items, and those of the units inside it that hang from something outside those.
    pub loose: Vec<usize>,
}

/// The units, and the innermost one around each scope.
pub fn units(trace: &Trace, scopes: &Scopes) -> (Vec<Unit>, Vec<usize>) {
    let unit = |call, above, name, is_object| Unit {
        call,
        steps: 0..0,
        above,
        name,
        is_object,
        recurs: false,
        loose: Vec::new(),
    };
    let (mut units, mut of_scope) = (vec![unit(ScopeId::TOP, 0, None, false)], vec![0; trace.scopes.len()]);
    let has_members = owners(trace);
    let name = |(index, site): (usize, &Site)| {
        let is_named = site.kind == SiteKind::Function && !scopes.is_frame[index];
        let is_thing =
            |name: &&str| (has_members[index] || !is_shape(name)) && !is_any_node(without_verb(name));
        Some(subject(&site.name)).filter(|name| is_named && is_thing(name)).map(tidy)
    };
    let names: Vec<Option<String>> = trace.sites.iter().enumerate().map(name).collect();
    let draws_shape: Vec<bool> =
        trace.sites.iter().map(|site| site.name.contains('.') && is_shape(subject(&site.name))).collect();
    let mut subjects = objects(trace).into_iter().peekable();
    // For each unit, the object that it is part of, and the function that began to draw that.
    let mut within: Vec<Option<(&str, SiteId)>> = vec![None];
    for (index, scope) in trace.scopes.iter().enumerate().skip(1) {
        let (call, above) = (ScopeId(index as u32), of_scope[scopes.parent(index).index()]);
        let subject = subjects.next_if(|(scope, _)| *scope == call).map(|(_, name)| name);
        let is_new =
            |name: &&str| within[above].is_none_or(|(outer, from)| outer != *name || from == scope.border);
        let (object, name) = (subject.filter(is_new), &names[scope.border.index()]);
        // A scene graph's plain shapes are objects too, with nothing to read from `this`.
        let is_leaf = units[above].is_object && draws_shape[scope.border.index()];
        let is_unit = object.is_some() || name.is_some() || is_leaf;
        of_scope[index] = if is_unit { units.len() } else { above };
        if is_unit {
            let own = object.and_then(object_name);
            let is_object = own.is_some() || object.is_some() && name.is_none();
            units.push(unit(call, above, own.or(name.clone()), is_object));
            within.push(object.map(|name| (name, scope.border)).or(within[above]));
        }
    }
    measure(trace, &mut units, &of_scope);
    let mut recurs = vec![false; trace.sites.len()];
    for unit in &units[1..] {
        let border = trace[unit.call].border;
        recurs[border.index()] |= trace[units[unit.above].call].border == border;
    }
    units.iter_mut().for_each(|unit| unit.recurs = recurs[trace[unit.call].border.index()]);
    (units, of_scope)
}

/// By site: it is a method that has objects of other classes draw themselves, as a `Ball` with spikes may.
fn owners(trace: &Trace) -> Vec<bool> {
    let class = |site: SiteId| Some(trace[site].name.split_once('.')?.0);
    let mut owners = vec![false; trace.sites.len()];
    for scope in trace.scopes.iter().skip(1) {
        let Some((member, caller)) = class(scope.border).zip(trace.calls(scope.parent).next()) else {
            continue;
        };
        let border = trace[caller].border;
        owners[border.index()] |= class(border).is_some_and(|own| own != member);
    }
    owners
}

fn measure(trace: &Trace, units: &mut [Unit], of_scope: &[usize]) {
    let widen = |own: &mut Range<u32>, more: Range<u32>| match (own.start == own.end, more.is_empty()) {
        (_, true) => {}
        (true, _) => *own = more,
        _ => *own = own.start.min(more.start)..own.end.max(more.end),
    };
    for (index, step) in (0..).zip(&trace.steps) {
        widen(&mut units[of_scope[step.scope.index()]].steps, index..index + 1);
    }
    for index in (1..units.len()).rev() {
        let (steps, above) = (units[index].steps.clone(), units[index].above);
        widen(&mut units[above].steps, steps);
    }
}

/// The calls that are about one object, of the functions that draw objects of several names.
fn objects(trace: &Trace) -> Vec<(ScopeId, &str)> {
    let mut varies: FxHashMap<SiteId, (&str, bool)> = FxHashMap::default();
    for (scope, name) in &trace.subjects {
        let (first, varies) = varies.entry(trace[*scope].border).or_insert((name, false));
        *varies |= **first != **name;
    }
    let subjects = trace.subjects.iter().filter(|(scope, _)| varies[&trace[*scope].border].1);
    subjects.map(|(scope, name)| (*scope, &**name)).collect()
}
