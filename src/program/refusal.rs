//! Kinds of program that cannot be run, told by their files before anything is parsed.

use super::Source;
use super::library::foreign_language;
use crate::trace::{Code, Diagnostic};

const HINT: &str = "Hingebook runs JavaScript, HTML, SVG, C, C++ and Processing's Java.";

pub fn check(source: &Source) -> Result<(), Diagnostic> {
    let refuse = |what: &str, at: usize| {
        let span = source.row_span(source.row_at(at));
        Err(Diagnostic::new(Code::Unsupported, span, format!("{what} is not supported."), HINT))
    };
    for file in source.files() {
        if let Some(language) = foreign_language(&file.ending()) {
            return refuse(language, file.bytes.start);
        }
    }
    let signs = [
        ("navigator.gpu.requestAdapter", "WebGPU"),
        ("extends JPanel", "Java's Swing"),
        ("extends JFrame", "Java's Swing"),
    ];
    match signs.into_iter().find_map(|(sign, what)| Some((what, source.text().find(sign)?))) {
        Some((what, at)) => refuse(what, at),
        None => Ok(()),
    }
}
