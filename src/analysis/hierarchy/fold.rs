//! Folds equal subtrees into one, which turns the tree into a graph of shared parts.

use std::collections::HashMap;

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
    let mut known = HashMap::new();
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
    let mut places = HashMap::new();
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

/// One line of the tree, or of the folded graph, in depth-first order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// When folded, the first instance.
    pub item: usize,
    pub depth: usize,
    /// The row above it in the tree.
    pub parent: Option<usize>,
    /// How many times its parent uses it.
    pub count: usize,
    /// The earlier row that shows this shared part, with its children.
    pub same_as: Option<usize>,
}

impl Hierarchy {
    /// The folded graph as indented text.
    pub fn outline(&self) -> String {
        let line = |row: Row| {
            let count = if row.count > 1 { format!(" ×{}", row.count) } else { String::new() };
            let is_shared = row.same_as.is_some() && !self.items[row.item].children.is_empty();
            let (indent, name) =
                ("  ".repeat(row.depth.min(40)), &self.classes[self.items[row.item].class].name);
            format!("{indent}{name}{count}{}\n", if is_shared { " (as above)" } else { "" })
        };
        self.rows(true).into_iter().map(line).collect()
    }

    pub fn label(&self, row: &Row, folded: bool) -> String {
        let item = &self.items[row.item];
        let name = if folded { &self.classes[item.class].name } else { &item.name };
        let kind = if item.is_joint && name != "joint" { " joint" } else { "" };
        let times = if row.count > 1 { format!(" ×{}", row.count) } else { String::new() };
        format!("{name:.24}{kind}{times}{}", if row.same_as.is_some() { " (shared)" } else { "" })
    }

    pub fn rows(&self, folded: bool) -> Vec<Row> {
        let first_members = |classes: &[(usize, usize)]| {
            classes.iter().map(|&(class, count)| (self.classes[class].members[0], count)).collect()
        };
        let once_each = |items: &[usize]| items.iter().map(|&item| (item, 1)).collect();
        let beneath = |item: Option<usize>| -> Vec<(usize, usize)> {
            match (item, folded) {
                (None, false) => once_each(&self.roots),
                (None, true) => first_members(&self.root_classes),
                (Some(item), false) => once_each(&self.items[item].children),
                (Some(item), true) => first_members(&self.classes[self.items[item].class].children),
            }
        };
        let mut row_of = vec![None; self.items.len()];
        let mut rows: Vec<Row> = Vec::new();
        let mut pending: Vec<_> = beneath(None).into_iter().rev().map(|child| (child, None)).collect();
        while let Some(((item, count), parent)) = pending.pop() {
            let (same_as, here) = (row_of[item], Some(rows.len()));
            if same_as.is_none() {
                row_of[item] = here;
                pending.extend(beneath(Some(item)).into_iter().rev().map(|child| (child, here)));
            }
            rows.push(Row {
                item,
                depth: parent.map_or(0, |parent: usize| rows[parent].depth + 1),
                parent,
                count,
                same_as,
            });
        }
        rows
    }
}
