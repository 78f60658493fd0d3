//! Enough of GLSL to learn what a shader does with a vertex. Types are not checked.

mod builtin;
mod expression;
mod lexer;
mod parser;
mod run;
mod syntax;
mod value;

pub use run::{Mode, Run, Sample};
pub use syntax::{Global, Role, Shader, Type};
pub use value::{Inputs, Numbers, Origin, Term, Value};

/// What is wrong, on a line that counts from 0.
pub struct Fault {
    pub line: usize,
    pub message: String,
}

pub fn compile(text: &str) -> Result<Shader, Fault> {
    parser::Parser::new(lexer::tokens(text)?).shader()
}
