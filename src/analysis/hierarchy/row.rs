//! The tree, or the folded graph, as lines of an outline.

use super::Hierarchy;
use crate::trace::LinkKind;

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

    /// Why an item hangs where it does, as a sentence.
    pub fn reason(&self, index: usize) -> String {
        let item = &self.items[index];
        let name = &item.name;
        let (Some(parent), Some(link)) = (item.parent, item.link) else {
            return format!("{name} hangs from nothing.");
        };
        let parent = &self.items[parent].name;
        match link {
            _ if self.is_falsely_hung(index) => {
                format!("{name} is declared to hang from {parent}, but does not move with it.")
            }
            LinkKind::Joint if self.has_driven_joints => {
                format!("{name} moves with {parent}, and has a joint of its own.")
            }
            LinkKind::Joint => format!("{name} moves with {parent}, and has a rotation of its own."),
            LinkKind::Declared => format!("The program declares that {name} hangs from {parent}."),
            LinkKind::Code => format!("No joint lies between {name} and {parent}: the code groups them."),
        }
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
