//! Cuts style sheets into rules and declarations, keeping their places in the source.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Element, Text, Written};
use crate::program::path::best_match;
use crate::program::{Source, base_name};
use crate::trace::{Code, Diagnostic};

#[derive(Debug, Default)]
pub struct Sheet {
    /// Each with its list of selectors.
    pub rules: Vec<(String, Vec<Declaration>)>,
    /// By an animation's name, in order.
    pub keyframes: FxHashMap<String, Vec<Keyframe>>,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: Rc<str>,
    pub value: Text,
    pub is_important: bool,
}

#[derive(Debug)]
pub struct Keyframe {
    /// From 0 to 1.
    pub at: f64,
    pub declarations: Vec<Declaration>,
}

impl Sheet {
    /// All the document's sheets as one.
    pub(super) fn of(source: &Source, elements: &[Element], warnings: &mut Vec<Diagnostic>) -> Self {
        let mut sheet = Self::default();
        let instructions = source.text().split("<?xml-stylesheet").skip(1);
        let mut linked: Vec<(&str, usize)> = instructions
            .filter_map(|rest| Some((rest.split_once("href=")?.1.split(['"', '\'']).nth(1)?, 0)))
            .collect();
        let links = elements.iter().filter(|it| *it.tag == *"link" && it.word("rel") == Some("stylesheet"));
        linked.extend(links.filter_map(|link| Some((link.word("href")?, link.start_tag.start))));
        for (path, at) in linked.into_iter().take(16) {
            match best_match(source.originals.keys().map(String::as_str), source.name(), path) {
                Some(found) => {
                    sheet.add(Source::from_bytes(&source.originals[found]).text(), Written::Elsewhere)
                }
                None => {
                    let message = format!("The style sheet `{:.40}` is not here.", base_name(path));
                    let hint = "If it styles the drawing, open or drop the two together.";
                    let span = source.row_span(source.row_at(at));
                    warnings.push(Diagnostic::new(Code::Unsupported, span, message, hint).into_warning());
                }
            }
        }
        for element in elements.iter().filter(|it| *it.tag == *"style") {
            let (text, start) = (element.text(), element.start_tag.start);
            let written =
                source.text().get(start..element.end_tag.end).and_then(|whole| whole.find(text.trim()));
            sheet.add(text.trim(), written.map_or(Written::Elsewhere, |at| Written::At(start + at)));
        }
        sheet
    }

    fn add(&mut self, text: &str, written: Written) {
        let text = without_comments(text);
        let read = |body: &str| declarations(&piece(&text, written, body));
        for (head, body) in blocks(&text) {
            if let Some((_, name)) = head.strip_prefix('@').and_then(|rest| rest.split_once("keyframes ")) {
                let mut frames = Vec::new();
                for (places, body) in blocks(body) {
                    let places = places.split(',').filter_map(keyframe_place).take(101);
                    frames.extend(places.map(|at| Keyframe { at, declarations: read(body) }));
                }
                frames.sort_by(|a, b| a.at.total_cmp(&b.at));
                self.keyframes.insert(name.trim().to_owned(), frames);
            } else if !head.starts_with('@') {
                self.rules.push((head.to_owned(), read(body)));
            }
        }
    }

    pub(super) fn declarations(&self) -> impl Iterator<Item = &Declaration> {
        let framed = self.keyframes.values().flatten().flat_map(|frame| &frame.declarations);
        self.rules.iter().flat_map(|(_, declarations)| declarations).chain(framed)
    }
}

/// Those of a `style` attribute, or between a rule's braces.
pub fn declarations(list: &Text) -> Vec<Declaration> {
    let text = without_comments(&list.text);
    let read = |declaration: &str| {
        let (name, value) = declaration.split_once(':')?;
        let (value, is_important) = value.split_once("!important").map_or((value, false), |it| (it.0, true));
        let name = name.trim();
        let name = if name.starts_with("--") { name.into() } else { name.to_ascii_lowercase().into() };
        Some(Declaration { name, value: piece(&text, list.written, value.trim()), is_important })
    };
    text.split(';').filter_map(read).take(200).collect()
}

/// `part` is a slice of `whole`.
fn piece(whole: &str, written: Written, part: &str) -> Text {
    let written = match written {
        Written::At(start) => Written::At(start + (part.as_ptr() as usize - whole.as_ptr() as usize)),
        other => other,
    };
    Text { text: part.into(), written }
}

/// Every other byte keeps its place.
fn without_comments(text: &str) -> String {
    let (mut kept, mut rest) = (String::new(), text);
    while let Some((before, comment)) = rest.split_once("/*") {
        let after = comment.split_once("*/").map_or("", |(_, after)| after);
        kept += before;
        kept += &" ".repeat(rest.len() - before.len() - after.len());
        rest = after;
    }
    kept + rest
}

/// What stands before each outermost pair of braces, and what stands between them.
fn blocks(text: &str) -> Vec<(&str, &str)> {
    let (mut found, mut depth, mut head, mut opened) = (Vec::new(), 0_u32, 0, 0);
    for (at, byte) in text.bytes().enumerate() {
        match (byte, depth) {
            (b';' | b'}', 0) => head = at + 1,
            (b'{', 0) => (opened, depth) = (at, 1),
            (b'{', _) => depth += 1,
            (b'}', 1) => {
                found.push((text[head..opened].trim(), &text[opened + 1..at]));
                (head, depth) = (at + 1, 0);
            }
            (b'}', _) => depth -= 1,
            _ => {}
        }
    }
    found
}

fn keyframe_place(word: &str) -> Option<f64> {
    match word.trim() {
        "from" => Some(0.0),
        "to" => Some(1.0),
        percent => Some(percent.strip_suffix('%')?.parse::<f64>().ok()? / 100.0)
            .filter(|at| (0.0..=1.0).contains(at)),
    }
}
