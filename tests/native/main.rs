//! The tests that need no browser. They are one program, so that they link once.
#![cfg(not(target_arch = "wasm32"))]

mod anatomy;
mod appearance;
mod buffers;
mod cases;
mod chain;
mod class;
mod cli;
mod dialects;
mod gl;
mod grading;
mod habits;
mod held;
mod hierarchy;
mod joints;
mod language;
mod layers;
mod limits;
mod memory;
mod misleading;
mod mistakes;
mod naming;
mod notation;
mod panels;
mod programs;
mod repaint;
mod sandbox;
mod scenes;
mod support;
mod typed;
mod wholes;
mod work;
mod workbench;
mod workbook;
