//! The libraries that a program may load: those that are built in, and one that is refused.

use rustc_hash::FxHashSet;

use super::{File, Source, TokenKind, base_name, tokens};
use crate::trace::{Code, Diagnostic, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Library {
    BuiltIn,
    Three,
}

/// The well-known library that a path leads to.
pub fn library(path: &str) -> Option<Library> {
    let name = base_name(path).to_lowercase();
    let is = |library: &str| {
        let rest = name.strip_prefix(library);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '@']) || rest.starts_with("-min"))
    };
    if super::is_code(&name) && !name.ends_with("js") {
        return None;
    }
    if is("three") {
        return Some(Library::Three);
    }
    ["p5", "gl-matrix", "glmatrix", "processing"].into_iter().any(is).then_some(Library::BuiltIn)
}

/// Whether a path leads to an add-on for p5.js, other than those whose names are built in.
pub fn is_addon(path: &str) -> bool {
    let name = base_name(path).to_lowercase();
    let Some(rest) = name.strip_prefix("p5.") else { return false };
    let own = rest.split('.').next().unwrap_or_default();
    own.starts_with(char::is_alphabetic) && !["js", "min", "esm", "sound", "dom", "easycam"].contains(&own)
}

/// Whether the rest of a program names anything that an add-on gives out. Projects often carry add-ons that they
/// never use, and that lean on parts of p5.js which are not here.
pub fn is_used(source: &Source, addon: &File) -> bool {
    let words = |file: &File| {
        let text = &source.text()[file.bytes.clone()];
        tokens(text)
            .filter(|token| token.kind != TokenKind::Comment)
            .map(|token| &text[token.bytes])
            .collect::<Vec<_>>()
    };
    let own = words(addon);
    let given: FxHashSet<&str> = own
        .windows(6)
        .filter_map(|run| match *run {
            ["p5", ".", "prototype", ".", name, "="] | [_, _, "p5" | "fn" | "window", ".", name, "="] => {
                Some(name)
            }
            _ => None,
        })
        .collect();
    let others = source.files().iter().filter(|file| !is_addon(&file.name));
    others.flat_map(words).any(|word| given.contains(word))
}

/// Whether a script is a pasted copy of glMatrix and nothing else. The built-in one, whose matrices remember
/// their factors, takes its place.
pub fn is_gl_matrix(script: &str) -> bool {
    script.len() > 20_000
        && ["ARRAY_TYPE", "mat2d", "fromRotationTranslation"].iter().all(|sign| script.contains(sign))
        && !script.contains("getContext")
}

pub fn refuse_three(span: Span) -> Diagnostic {
    let message = "This is a three.js program, which cannot be run here.";
    let hint = "three.js keeps its scene graph as data, so there is no matrix stack to step through.";
    Diagnostic::new(Code::Unsupported, span, message, hint)
}
