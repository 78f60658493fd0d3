//! Numbers as they are written in code.

use std::ops::Range;

use super::{Change, Draft};
use crate::analysis::figure::exact_to;
use crate::program::{Language, TokenKind};

/// A number in the text, with its sign.
#[derive(Clone, Debug, PartialEq)]
pub struct Literal {
    pub bytes: Range<usize>,
    pub value: f64,
}

/// The largest of …, 0.5, 1, 5, 10, … that is no larger than a size.
pub fn notch_within(size: f64) -> f64 {
    let power = 10_f64.powf(size.clamp(1e-6, 1e9).log10().floor());
    if 5.0 * power <= size { 5.0 * power } else { power }
}

pub fn rounded(value: f64, grain: f64) -> f64 {
    let notch = notch_within(grain);
    (value / notch).round() * notch
}

pub fn is_minus(word: &str) -> bool {
    matches!(word, "-" | "−" | "–")
}

impl Draft<'_> {
    /// The literal that some tokens are, if they are no more than that.
    pub(super) fn literal(&self, tokens: &Range<usize>) -> Option<Literal> {
        let literal = self.literal_at(tokens.end - 1)?;
        (literal.bytes == self.outline.bytes(tokens)).then_some(literal)
    }

    /// A minus before the token belongs to it, unless it subtracts.
    pub(super) fn literal_at(&self, token: usize) -> Option<Literal> {
        let outline = &self.outline;
        if !outline.is(token, TokenKind::Number) {
            return None;
        }
        let size: f64 = outline.word(token).trim_end_matches(['f', 'F', 'd', 'D']).parse().ok()?;
        let is_negative = token > 1
            && is_minus(outline.word(token - 1))
            && outline.is(token - 2, TokenKind::Punctuation)
            && !matches!(outline.word(token - 2), ")" | "]");
        let bytes = outline.bytes(&(token - usize::from(is_negative)..token + 1));
        Some(Literal { bytes, value: if is_negative { -size } else { size } })
    }

    /// A new value, with the old one's decimal point and suffix.
    pub(super) fn rewritten(&self, literal: &Literal, value: f64) -> Change {
        let old = &self.text()[literal.bytes.clone()];
        let suffix = &old[old.trim_end_matches(['f', 'F', 'd', 'D']).len()..];
        let text = match exact_to(value, 6) {
            _ if !old.contains('.') && suffix.is_empty() => self.written(value),
            whole if old.contains('.') && !whole.contains('.') => format!("{whole}.0{suffix}"),
            digits => digits + suffix,
        };
        // `a-3` must not become `a--2`.
        let is_after_minus = text.starts_with('-') && self.text()[..literal.bytes.start].ends_with('-');
        Change::replace(literal.bytes.clone(), if is_after_minus { format!(" {text}") } else { text })
    }

    /// A fraction gets an `f` if the author's do.
    pub(super) fn written(&self, value: f64) -> String {
        let digits = exact_to(value, 6);
        let is_suffixed = |word: &str| {
            word.starts_with(|it: char| it.is_ascii_digit()) && word.contains('.') && word.ends_with('f')
        };
        let is_typed = matches!(self.program.language, Language::C | Language::Java);
        if digits.contains('.') && is_typed && self.outline.mentions(is_suffixed) {
            digits + "f"
        } else {
            digits
        }
    }
}
