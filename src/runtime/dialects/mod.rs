//! The drawing APIs. Each has its own state, functions and glue scripts.

pub mod canvas;
pub mod gl;
pub mod sketch;
pub mod svg;
pub mod user_matrix;
