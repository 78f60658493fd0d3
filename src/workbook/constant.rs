//! Giving one of a figure's constants another value, in its text, so that the code shows the number that runs.

use std::ops::Range;

use crate::analysis::figure::exact_to;
use crate::program::{Source, Token, TokenKind, tokens};

pub fn with_constant(source: &Source, name: &str, value: f64) -> Result<Source, String> {
    let Some(bytes) = find(source.text(), name) else {
        return Err(format!("{} has no constant `{name}` that is given a plain number.", source.name()));
    };
    let (mut text, mut number) = (source.text().to_owned(), exact_to(value, 6));
    // In C and Java, the way that a number is written gives its type.
    if text[bytes.clone()].contains(['.', 'f']) && !number.contains('.') {
        number += ".0";
    }
    if text[bytes.clone()].ends_with('f') {
        number.push('f');
    }
    text.replace_range(bytes, &number);
    Ok(source.edited(&text))
}

/// The number in the first `NAME = NUMBER` or `#define NAME NUMBER`, with its sign.
fn find(text: &str, name: &str) -> Option<Range<usize>> {
    let code: Vec<Token> = tokens(text).filter(|token| token.kind != TokenKind::Comment).collect();
    let word = |index: usize| code.get(index).map_or("", |token| &text[token.bytes.clone()]);
    for at in (0..code.len()).filter(|&at| word(at) == name) {
        let first = match (word(at.wrapping_sub(1)), word(at + 1)) {
            ("define", _) => at + 1,
            (before, "=") if before != "." => at + 2,
            _ => continue,
        };
        let last = first + usize::from(word(first) == "-");
        let Some(number) = code.get(last).filter(|token| token.kind == TokenKind::Number) else { continue };
        if !["*", "/", "+", "-", "%"].contains(&word(last + 1)) {
            return Some(code[first].bytes.start..number.bytes.end);
        }
    }
    None
}
