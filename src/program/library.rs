//! The libraries that a program may load: those that are built in, and one that is refused.

use super::base_name;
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
    if is("three") {
        return Some(Library::Three);
    }
    ["p5", "gl-matrix", "glmatrix", "processing"].into_iter().any(is).then_some(Library::BuiltIn)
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
