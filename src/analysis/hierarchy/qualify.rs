//! Tells apart the calls of one function by what they are given or turned by. `drawHand(hourAngle)` draws the
//! `hour hand` if `drawHand(minuteAngle)` stands beside it.

use rustc_hash::FxHashMap;

use super::Item;
use super::calls::function_name;
use super::name::{distinctions, is_shape, thing, tidy};
use super::scope::Scopes;
use crate::trace::{ScopeId, SiteId, SiteKind, Trace};

/// A function that is called from more places than this is left alone.
const REACH: usize = 16;

/// A function with a longer name is left out of the part's, since it would not be read.
const LONGEST: usize = 16;

pub fn qualify(trace: &Trace, scopes: &Scopes, items: &mut [Item]) {
    let words = words_by_call(trace, scopes);
    if words.is_empty() {
        return;
    }
    let calls = |item: &Item| trace.calls(trace.steps[item.step as usize].scope).take(3);
    let qualified = |item: &Item| {
        let is_own =
            |call: &ScopeId| item.parent.is_none_or(|parent| calls(&items[parent]).all(|it| it != *call));
        calls(item).take_while(is_own).find_map(|call| {
            let (word, name) = (words.get(&trace[call].entered_at)?, tidy(function_name(trace, call)));
            (name == item.name).then(|| {
                if is_shape(&name) || name.len() > LONGEST { word.clone() } else { format!("{word} {name}") }
            })
        })
    };
    let names: Vec<Option<String>> = items.iter().map(qualified).collect();
    for (item, name) in items.iter_mut().zip(names) {
        if let Some(name) = name {
            item.is_instance |= thing(&name) != thing(&item.name);
            item.name = name;
        }
    }
}

fn words_by_call(trace: &Trace, scopes: &Scopes) -> FxHashMap<SiteId, String> {
    // For each function, the places that call it, each with the variable of the rotation just before.
    let mut callers: FxHashMap<SiteId, Vec<(SiteId, Option<&str>)>> = FxHashMap::default();
    for (scope, axes) in trace.scopes.iter().zip(&scopes.entered_in).skip(1) {
        if trace[scope.border].kind != SiteKind::Function {
            continue;
        }
        let calls = callers.entry(scope.border).or_default();
        if calls.len() <= REACH && calls.iter().all(|(call, _)| *call != scope.entered_at) {
            calls.push((scope.entered_at, axes.and_then(|node| trace[trace[node].site].angle.as_deref())));
        }
    }
    let mut words = FxHashMap::default();
    for calls in callers.values().filter(|calls| (2..=REACH).contains(&calls.len())) {
        let places = trace[calls[0].0].variables.len();
        let told = |place: usize| {
            let variables = calls.iter().map(|&(call, angle)| match place < places {
                true => trace[call].variables.get(place).map(String::as_str),
                false => angle,
            });
            distinctions(&variables.collect::<Option<Vec<_>>>()?)
        };
        words
            .extend(calls.iter().map(|(call, _)| *call).zip((0..=places).find_map(told).unwrap_or_default()));
    }
    words
}
