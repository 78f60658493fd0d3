//! The drawing APIs. Each has its own state, functions and glue scripts.

pub mod canvas;
pub mod gl;
pub mod shader;
pub mod sketch;
pub mod svg;
pub mod three;
pub mod user_matrix;

use crate::program::Program;
use crate::trace::Dialect;

/// The stand-in page, with as much as the program has a use for.
pub fn page(program: &Program) -> Vec<&'static str> {
    let mut scripts =
        vec![script!("runtime/engine/page/element.js"), script!("runtime/engine/page/window.js")];
    if matches!(program.dialect, Dialect::Three | Dialect::Shader) {
        scripts.push(script!("runtime/engine/page/files.js"));
    }
    if ["GUI", "gui"].iter().any(|word| program.source.text().contains(word)) {
        scripts.push(script!("runtime/engine/page/gui.js"));
    }
    if program.reads(&["$", "jQuery"]) {
        scripts.push(script!("runtime/engine/page/jquery.js"));
    }
    scripts
}

pub const CSS: &str = script!("runtime/engine/page/css.js");
