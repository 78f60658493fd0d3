//! The short comments that may name a part, and the lines that each is about.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::trace::Remark;

const MAX_WORDS: usize = 4;
const MAX_LETTERS: usize = 32;

/// It is told of a program's tokens in order.
#[derive(Debug, Default)]
pub struct Remarks {
    /// By row, those that follow code, and so are about that line alone.
    trailing: FxHashMap<u32, Rc<str>>,
    /// By row, those on a line of their own, each with the last row of the block beneath it.
    headings: BTreeMap<u32, (Rc<str>, u32)>,
    /// The heading whose block goes on, and how many braces have been opened in it.
    open: Option<(u32, u32)>,
    /// The row on which the last token ended.
    last_row: u32,
    /// The row of the last comment with words that stood on a line of its own.
    last_heading_row: Option<u32>,
}

impl Remarks {
    /// A block ends at a blank line, at the next comment on a line of its own, and with the braces around it.
    pub fn read_code(&mut self, row: u32, token: &str) {
        self.reach(row, token);
        let Some((heading, braces)) = self.open else { return };
        self.open = match token {
            "{" | "${" => Some((heading, braces + 1)),
            "}" => braces.checked_sub(1).map(|braces| (heading, braces)),
            _ => self.open,
        };
        if let Some((_, end)) = self.headings.get_mut(&heading) {
            *end = row;
        }
    }

    /// An annotation, or a rule across the page, neither names a block nor ends one.
    pub fn read_comment(&mut self, row: u32, comment: &str, follows_code: bool) {
        self.reach(row, comment);
        let text = comment.trim_start_matches(['/', '*', ' ']);
        if text.starts_with('@') || !text.contains(char::is_alphabetic) {
            return;
        }
        if follows_code {
            self.trailing.extend(as_name(comment).map(|name| (row, name)));
            return;
        }
        // The last line of a paragraph is short without being a name.
        let goes_on = self.last_heading_row.replace(row) == Some(row - 1);
        self.open = None;
        if !goes_on && let Some(name) = as_name(comment) {
            self.headings.insert(row, (name, row));
            self.open = Some((row, 0));
        }
    }

    fn reach(&mut self, row: u32, token: &str) {
        if row > self.last_row + 1 {
            self.open = None;
        }
        self.last_row = row + token.matches('\n').count() as u32;
    }

    /// The comment on a row, or else the one above its block.
    pub fn about(&self, row: u32) -> Option<Remark> {
        if let Some(name) = self.trailing.get(&row) {
            return Some(Remark { row, name: name.clone() });
        }
        let (&heading, (name, end)) = self.headings.range(..=row).next_back()?;
        (row <= *end).then(|| Remark { row: heading, name: name.clone() })
    }
}

/// A comment as it is written, if it is short and no code.
fn as_name(comment: &str) -> Option<Rc<str>> {
    let text = comment.trim_matches(|letter: char| letter.is_ascii_punctuation() || letter.is_whitespace());
    if comment.contains([';', '{', '}']) || text.contains(['(', '=']) {
        return None;
    }
    let name = without_draw(text);
    let words: Vec<&str> = name.split_whitespace().collect();
    let is_short = (1..=MAX_WORDS).contains(&words.len()) && name.chars().count() <= MAX_LETTERS;
    is_short.then(|| words.join(" ").into())
}

/// `drawArm`, `draw_arm` and `Draw arm` are about the arm. A `drawer` is not.
pub fn without_draw(name: &str) -> &str {
    match name.split_at_checked("draw".len()) {
        Some((verb, rest)) if verb.eq_ignore_ascii_case("draw") && !rest.starts_with(char::is_lowercase) => {
            rest.trim_start_matches([' ', '_'])
        }
        _ => name,
    }
}
