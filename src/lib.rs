//! Hingebook: a workbook and step debugger for hierarchical modelling. See docs/architecture.md.

pub mod analysis;
pub mod app;
pub mod class;
#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
pub mod program;
pub mod render;
pub mod runtime;
mod sort;
pub mod trace;
#[cfg(target_arch = "wasm32")]
pub mod web;
pub mod workbook;
