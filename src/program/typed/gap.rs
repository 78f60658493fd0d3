//! A slide may leave out a transform's arguments: `glRotate …`, or `glTranslatef(…)`. They become undeclared
//! numbers, and so get sliders.

use super::Language;
use super::lexer::{Token, lex};

pub fn fill(tokens: Vec<Token>) -> Vec<Token> {
    let (mut filled, mut rest, mut count) = (Vec::with_capacity(tokens.len()), &tokens[..], 0);
    while let [name, after @ ..] = rest {
        let length = match after {
            [dots, ..] if dots.is("...") => 1,
            [open, dots, close, ..] if open.is("(") && dots.is("...") && close.is(")") => 3,
            _ => 0,
        };
        let Some(call) = (length > 0).then(|| whole_call(&name.text, count + 1)).flatten() else {
            filled.push(name.clone());
            rest = after;
            continue;
        };
        let at = name.at.to(after[length - 1].at);
        let made = lex(Language::C, &call, 0..call.len());
        filled.extend(made.into_iter().map(|token| Token { at, unit: name.unit, ..token }));
        (rest, count) = (&after[length..], count + 1);
    }
    filled
}

/// With no axis given, a rotation is in the plane of the page.
fn whole_call(name: &str, n: u32) -> Option<String> {
    Some(match name.strip_suffix(['f', 'd']).unwrap_or(name) {
        "glTranslate" => format!("glTranslatef(translate{n}_x, translate{n}_y, translate{n}_z);"),
        "glRotate" => format!("glRotatef(rotate{n}, 0, 0, 1);"),
        "glScale" => format!("glScalef(scale{n}_x, scale{n}_y, scale{n}_z);"),
        _ => return None,
    })
}
