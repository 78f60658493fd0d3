//! Folds equal subtrees into one, which turns the tree into a graph of shared parts.

use rustc_hash::FxHashMap;

use super::Hierarchy;
use super::name::{thing, tidy};
use super::part::Part;
use crate::sort;

/// All the items whose subtrees are equal.
#[derive(Debug)]
pub struct Class {
    pub name: String,
    /// In depth-first order.
    pub members: Vec<usize>,
    /// Each class beneath it, and how many times each member uses that class.
    pub children: Vec<(usize, usize)>,
}

/// `kinds` has a number for each part, the same for those that may fold together.
pub fn fold(hierarchy: &mut Hierarchy, parts: &[Part], kinds: &[usize]) {
    let order: Vec<usize> = hierarchy.walk(&hierarchy.roots).collect();
    let mut known = FxHashMap::default();
    for &index in order.iter().rev() {
        let children = tally(hierarchy, &hierarchy.items[index].children);
        let mut unordered = children.clone();
        sort::ascending(&mut unordered);
        let item = &hierarchy.items[index];
        let kind = (kinds.get(index).copied(), item.is_instance.then(|| thing(&item.name)).flatten());
        let class = *known.entry((kind, unordered)).or_insert_with(|| {
            hierarchy.classes.push(Class { name: String::new(), members: Vec::new(), children });
            hierarchy.classes.len() - 1
        });
        hierarchy.items[index].class = class;
    }
    for index in order {
        hierarchy.classes[hierarchy.items[index].class].members.push(index);
    }
    for class in &mut hierarchy.classes {
        let family = parts.get(class.members[0]).and_then(Part::family).map(tidy);
        class.name = shared_name(
            class.members.iter().map(|&member| hierarchy.items[member].name.as_str()).collect(),
            family,
        );
    }
    hierarchy.root_classes = tally(hierarchy, &hierarchy.roots);
}

/// The classes of some items with their counts, in order of first appearance.
fn tally(hierarchy: &Hierarchy, items: &[usize]) -> Vec<(usize, usize)> {
    let mut counts: Vec<(usize, usize)> = Vec::new();
    let mut places = FxHashMap::default();
    for class in items.iter().map(|&item| hierarchy.items[item].class) {
        let place = *places.entry(class).or_insert(counts.len());
        if place == counts.len() {
            counts.push((class, 0));
        }
        counts[place].1 += 1;
    }
    counts
}

/// `leftElbow` and `rightElbow` are each an `elbow`, and `wheel1` and `wheel2` a `wheel`.
fn shared_name(names: Vec<&str>, family: Option<String>) -> String {
    fn stem(name: &str) -> &str {
        name.trim_end_matches(|c: char| c.is_ascii_digit() || "[]_ ".contains(c))
    }
    if names.iter().all(|name| *name == names[0]) {
        return names[0].to_owned();
    }
    let starts_word = |(at, letter): &(usize, char)| {
        *at == 0 || letter.is_uppercase() || names[0][..*at].ends_with([' ', '_', '.'])
    };
    let mut endings = names[0].char_indices().filter(starts_word).map(|(at, _)| stem(&names[0][at..]));
    let is_shared = |ending: &&str| {
        !ending.is_empty()
            && !ending.starts_with("of ")
            && names.iter().all(|name| stem(name).to_lowercase().ends_with(&ending.to_lowercase()))
    };
    let shared = endings.find(is_shared).map(tidy);
    let beginning = || {
        let mut stems = names[0].rmatch_indices(' ').map(|(at, _)| &names[0][..=at]);
        stems
            .find(|stem| names.iter().all(|name| name.starts_with(stem)))
            .map(|stem| stem.trim_end().to_owned())
    };
    let wording = || names[0].starts_with('“').then(|| "text".to_owned());
    wording().or(shared).or_else(beginning).or(family).unwrap_or_else(|| names[0].to_owned())
}
