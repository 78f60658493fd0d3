//! Folds equal subtrees into one, which turns the tree into a graph of shared parts.

use rustc_hash::FxHashMap;

use super::name::Label;
use super::part::Part;
use super::{Hierarchy, Item};
use crate::trace::SiteId;

/// All the items whose subtrees are equal.
#[derive(Debug)]
pub struct Class {
    pub name: String,
    /// In depth-first order.
    pub members: Vec<usize>,
    /// Each class beneath it, and how many times each member uses that class.
    pub children: Vec<(usize, usize)>,
}

/// What makes two items one kind of thing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Likeness<'a> {
    Name(&'a str),
    /// Its own call, the API's call that this leads to, and its node's name if it has one.
    Calls(SiteId, SiteId, &'a str),
    Form(u64, &'a str),
}

pub fn fold(hierarchy: &mut Hierarchy, parts: &[Part], labels: &[Label]) {
    let kinds = kinds(&hierarchy.items, parts, labels);
    let order: Vec<usize> = hierarchy.walk(&hierarchy.roots).collect();
    let mut known = FxHashMap::default();
    for &index in order.iter().rev() {
        let children = tally(hierarchy, &hierarchy.items[index].children);
        let mut unordered = children.clone();
        unordered.sort_unstable();
        let class = *known.entry((kinds[index], unordered)).or_insert(hierarchy.classes.len());
        if class == hierarchy.classes.len() {
            hierarchy.classes.push(Class { name: String::new(), members: Vec::new(), children });
        }
        hierarchy.items[index].class = class;
    }
    for index in order {
        hierarchy.classes[hierarchy.items[index].class].members.push(index);
    }
    for class in &mut hierarchy.classes {
        let names: Vec<&str> = class.members.iter().map(|&member| &*hierarchy.items[member].name).collect();
        let general = labels.get(class.members[0]).map_or("group", |label| &label.general);
        class.name = shared_name(&names).unwrap_or_else(|| general.to_owned());
    }
    hierarchy.root_classes = tally(hierarchy, &hierarchy.roots);
}

/// For each item, the first of its kind. A stated name decides. Without one, the same call does, or the same form.
fn kinds(items: &[Item], parts: &[Part], labels: &[Label]) -> Vec<usize> {
    let mut firsts: FxHashMap<Likeness, usize> = FxHashMap::default();
    let mut kinds = Vec::with_capacity(items.len());
    for (index, item) in items.iter().enumerate() {
        let likenesses = match parts.get(index) {
            Some(part) if !labels[index].is_stated => {
                // Nodes of a scene graph that have different names are different things, even from one helper.
                let name = if labels[index].is_node { without_number(&item.name) } else { "" };
                [Likeness::Calls(item.site, part.site, name), Likeness::Form(part.form, name)]
            }
            Some(_) => [Likeness::Name(&item.name); 2],
            // What draws nothing is told apart by what it carries.
            None => [Likeness::Calls(SiteId(0), SiteId(0), ""); 2],
        };
        let kind = likenesses.iter().find_map(|likeness| firsts.get(likeness)).copied().unwrap_or(index);
        for likeness in likenesses {
            firsts.entry(likeness).or_insert(kind);
        }
        kinds.push(kind);
    }
    kinds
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
fn shared_name(names: &[&str]) -> Option<String> {
    if names.iter().all(|name| *name == names[0]) {
        return Some(names[0].to_owned());
    }
    let first = without_number(names[0]);
    for (at, letter) in first.char_indices() {
        let starts_word = at == 0 || letter.is_uppercase() || first[..at].ends_with([' ', '_', '.']);
        let ending = first[at..].to_lowercase();
        if starts_word && names.iter().all(|name| without_number(name).to_lowercase().ends_with(&ending)) {
            return Some(format!("{}{}", letter.to_lowercase(), &first[at + letter.len_utf8()..]));
        }
    }
    None
}

fn without_number(name: &str) -> &str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit() || "[]_ ".contains(letter))
}
