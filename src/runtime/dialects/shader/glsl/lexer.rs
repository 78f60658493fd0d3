//! Words and signs, with the preprocessor's work done.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Fault;

const SIGNS: [&str; 21] = [
    "<<=", ">>=", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "==", "!=", "<=", ">=", "&&",
    "||", "^^", "<<", ">>",
];
const MAX_TOKENS: usize = 200_000;
const MAX_EXPANSIONS: usize = 32;

#[derive(Clone)]
pub struct Token {
    pub text: Rc<str>,
    pub line: usize,
}

struct Macro {
    parameters: Option<Vec<Rc<str>>>,
    body: Vec<Token>,
}

pub fn tokens(text: &str) -> Result<Vec<Token>, Fault> {
    let (mut macros, mut tokens, mut pending) = (FxHashMap::default(), Vec::new(), Vec::new());
    macros.insert(Rc::from("GL_ES"), Macro { parameters: None, body: split("1", 0) });
    // For each `#if` that is open: whether its lines count, and whether an earlier branch's did.
    let mut open: Vec<(bool, bool)> = Vec::new();
    for (line, code) in without_comments(text).lines().enumerate() {
        let is_live = open.iter().all(|(counts, _)| *counts);
        let Some(directive) = code.trim_start().strip_prefix('#') else {
            if is_live {
                pending.extend(split(code, line));
            }
            continue;
        };
        expand(&std::mem::take(&mut pending), &macros, 0, &mut tokens)?;
        let words = split(directive, line);
        let (name, rest) = words.split_first().map_or(("", &[][..]), |(name, rest)| (&*name.text, rest));
        let is_defined = rest.first().is_some_and(|word| macros.contains_key(&word.text));
        match name {
            "ifdef" | "ifndef" => open.push((is_defined == (name == "ifdef"), false)),
            "if" => open.push((holds(rest, &macros)?, false)),
            "else" | "elif" => {
                let is_true = name == "else" || holds(rest, &macros)?;
                if let Some((counts, has_counted)) = open.last_mut() {
                    *has_counted |= *counts;
                    *counts = is_true && !*has_counted;
                }
            }
            "endif" => drop(open.pop()),
            "define" if is_live && !rest.is_empty() => {
                drop(macros.insert(rest[0].text.clone(), define(directive, rest)))
            }
            "undef" if is_live && is_defined => drop(macros.remove(&rest[0].text)),
            _ => {}
        }
    }
    expand(&pending, &macros, 0, &mut tokens)?;
    Ok(tokens)
}

/// The line ends stay.
fn without_comments(mut text: &str) -> String {
    let mut code = String::new();
    while let Some(start) = ["//", "/*"].iter().filter_map(|opening| text.find(opening)).min() {
        let closing = if text[start..].starts_with("//") { "\n" } else { "*/" };
        let end = text[start + 2..].find(closing).map_or(text.len(), |at| start + 2 + at + closing.len());
        code.extend([&text[..start], " ", &"\n".repeat(text[start..end].matches('\n').count())]);
        text = &text[end..];
    }
    code + text
}

fn split(code: &str, line: usize) -> Vec<Token> {
    let (mut rest, mut tokens) = (code.trim_start(), Vec::new());
    while let Some(first) = rest.chars().next() {
        let is_number = rest.trim_start_matches('.').starts_with(|it: char| it.is_ascii_digit());
        let ends = |&(at, letter): &(usize, char)| {
            let is_exponent = matches!(letter, '+' | '-') && rest[..at].ends_with(['e', 'E']);
            !(letter.is_ascii_alphanumeric()
                || letter == '_'
                || (is_number && (letter == '.' || is_exponent)))
        };
        let word = rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at);
        let sign =
            SIGNS.iter().find(|sign| rest.starts_with(**sign)).map_or(first.len_utf8(), |sign| sign.len());
        let (text, after) = rest.split_at(if word > 0 { word } else { sign });
        tokens.push(Token { text: text.into(), line });
        rest = after.trim_start();
    }
    tokens
}

fn define(directive: &str, words: &[Token]) -> Macro {
    let takes_arguments =
        directive.trim_start()["define".len()..].trim_start()[words[0].text.len()..].starts_with('(');
    let end = words.iter().position(|word| &*word.text == ")").filter(|_| takes_arguments);
    let names = |end: usize| words[2..end].iter().step_by(2).map(|word| word.text.clone()).collect();
    Macro { parameters: end.map(names), body: words[end.unwrap_or(0) + 1..].to_vec() }
}

fn holds(condition: &[Token], macros: &FxHashMap<Rc<str>, Macro>) -> Result<bool, Fault> {
    let (mut plain, mut rest, mut expanded) = (Vec::new(), condition, Vec::new());
    while let Some((first, after)) = rest.split_first() {
        let is_bracketed = after.first().is_some_and(|next| &*next.text == "(");
        match after.get(usize::from(is_bracketed)).filter(|_| &*first.text == "defined") {
            Some(name) => {
                plain.extend(split(if macros.contains_key(&name.text) { "1" } else { "0" }, first.line));
                rest = after.get(if is_bracketed { 3 } else { 1 }..).unwrap_or_default();
            }
            None => {
                plain.push(first.clone());
                rest = after;
            }
        }
    }
    expand(&plain, macros, 0, &mut expanded)?;
    Ok(super::parser::Parser::new(expanded).constant().is_ok_and(|number| number != 0.0))
}

fn expand(
    mut rest: &[Token],
    macros: &FxHashMap<Rc<str>, Macro>,
    depth: usize,
    out: &mut Vec<Token>,
) -> Result<(), Fault> {
    while let Some((token, after)) = rest.split_first() {
        if depth > MAX_EXPANSIONS || out.len() > MAX_TOKENS {
            return Err(Fault { line: token.line, message: "This macro never stops growing".into() });
        }
        rest = after;
        let is_called = after.first().is_some_and(|next| &*next.text == "(");
        let Some(found) = macros.get(&token.text).filter(|found| found.parameters.is_none() || is_called)
        else {
            out.push(token.clone());
            continue;
        };
        let arguments = if found.parameters.is_some() { take_arguments(&mut rest) } else { Vec::new() };
        let mut body = Vec::new();
        for word in found.body.iter().take(MAX_TOKENS.saturating_sub(out.len())) {
            let parameter = found.parameters.iter().flatten().position(|name| *name == word.text);
            match parameter.and_then(|index| arguments.get(index)).filter(|_| body.len() < MAX_TOKENS) {
                Some(argument) => body.extend_from_slice(argument),
                None => body.push(Token { line: token.line, ..word.clone() }),
            }
        }
        // An empty body still counts, so that no macro can keep this busy for ever.
        out.push(Token { text: "".into(), line: token.line });
        expand(&body, macros, depth + 1, out)?;
    }
    if depth == 0 {
        out.retain(|token| !token.text.is_empty());
    }
    Ok(())
}

fn take_arguments<'a>(rest: &mut &'a [Token]) -> Vec<&'a [Token]> {
    let (all, mut arguments, mut start, mut depth) = (*rest, Vec::new(), 1, 0);
    *rest = &[];
    for (at, token) in all.iter().enumerate() {
        depth += i32::from(&*token.text == "(") - i32::from(&*token.text == ")");
        if depth == 0 || (depth == 1 && &*token.text == ",") {
            arguments.push(&all[start..at]);
            start = at + 1;
        }
        if depth == 0 {
            *rest = &all[start..];
            break;
        }
    }
    arguments
}
