//! The ordinary comments that head a stretch of code, and how far each one reaches.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::remark::{as_name, is_code, is_detail, is_side, last_line, mentioned_part};
use crate::trace::{Remark, Site};

/// A comment may name a part that is drawn so many rows further down, whatever lies between.
const NEAR: u32 = 9;

/// It reaches this far if nothing ends its stretch first, or for a call that ends a shape of many lines.
const FAR: u32 = 40;
const ENDINGS: [&str; 4] = ["glEnd", "endShape", ".fill", ".stroke"];

#[derive(Debug, Default)]
pub struct Headings {
    names: BTreeMap<u32, Rc<str>>,
    /// The rows that end a heading's stretch: another comment, or the end of the block that it is in.
    ends: BTreeSet<u32>,
    /// Those that end a block, which no heading reaches past.
    closings: BTreeSet<u32>,
    /// The last heading that said more than a side, with its row.
    subject: Option<(u32, Rc<str>)>,
    /// How many more blocks are open than at that heading. In another block it may be about something else.
    subject_depth: i32,
    /// That heading follows code other than a push, and so speaks only of its own line.
    trails: bool,
    /// How many blocks have been opened since the last heading.
    depth: u32,
}

impl Headings {
    pub fn read_brace(&mut self, row: u32, opens: bool) {
        self.subject_depth += if opens { 1 } else { -1 };
        match self.depth.checked_add_signed(if opens { 1 } else { -1 }) {
            Some(depth) => self.depth = depth,
            None => drop((self.ends.insert(row), self.closings.insert(row))),
        }
    }

    /// `code` is the text before the comment, if there is code on its line.
    pub fn read_comment(&mut self, row: u32, comment: &str, code: Option<&str>) {
        let has_heading = |rows| self.names.range(row.saturating_sub(rows)..).next().is_some();
        // A heading outranks a note on one of the transforms beneath it.
        let is_aside =
            |code| is_detail(code) || has_heading(4) && last_line(code).to_lowercase().contains("translate");
        if code.is_some_and(is_aside) {
            return;
        }
        let mentioned = || mentioned_part(comment).filter(|_| !has_heading(4) || self.trails);
        match as_name(comment).or_else(mentioned) {
            Some(side) if is_side(&side) && !(*side == *"second" && self.is_about_time()) => {
                match self
                    .subject
                    .clone()
                    .filter(|(at, _)| row.abs_diff(*at) <= if self.subject_depth == 0 { FAR } else { 2 })
                {
                    Some((_, subject)) => self.add(row, of_one_side(&side, &subject)),
                    None => self.add(row, side),
                }
            }
            Some(name) => {
                (self.subject, self.subject_depth) = (Some((row, name.clone())), 0);
                self.trails =
                    code.map(last_line).is_some_and(|line| !line.contains("ush") && !line.contains("save"));
                self.add(row, name);
            }
            None if code.is_none() && !is_code(comment) && !has_heading(1) => drop(self.ends.insert(row)),
            None => {}
        }
    }

    pub fn read_block_comment(&mut self, row: u32, comment: &str) {
        match as_name(comment) {
            Some(name) => self.add(row, name),
            None => drop(self.ends.insert(row)),
        }
    }

    /// Drops the headings below a row, which have proved to be about the pieces of one shape.
    pub fn forget_since(&mut self, row: u32) {
        self.names.split_off(&(row + 1));
    }

    fn is_about_time(&self) -> bool {
        self.subject.as_ref().is_some_and(|(_, name)| name.starts_with("min") || name.starts_with("hour"))
    }

    fn add(&mut self, row: u32, name: Rc<str>) {
        self.names.insert(row, name);
        self.depth = 0;
    }

    pub fn over(&self, site: &Site) -> Option<Remark> {
        let below = site.span.row;
        let (&row, name) = self.names.range(below.saturating_sub(FAR)..=below).next_back()?;
        if self.closings.range(row + 1..below.max(row + 1)).next().is_some() {
            return None;
        }
        let is_unbroken = self.ends.range(row..below).next().is_none();
        (is_unbroken || below - row <= NEAR || ENDINGS.iter().any(|call| site.name.ends_with(call)))
            .then(|| Remark { row, name: name.clone(), is_unbroken })
    }
}

/// `left` under `front legs` is the `left front leg`, and `right` under `left arm` the `right arm`.
fn of_one_side(side: &str, subject: &str) -> Rc<str> {
    let is_other = |word: &&str| !matches!(*word, "left" | "right") && !side.contains(word);
    let sides = side.split(' ').filter(|word| !matches!(*word, "part" | "half" | "side" | "one"));
    let words: Vec<&str> = sides.chain(subject.split(' ').filter(is_other)).collect();
    let name = words.join(" ");
    name.strip_suffix('s').filter(|stem| !stem.ends_with('s')).unwrap_or(&name).into()
}
