//! The error flag. OpenGL ignores a call that it cannot carry out, and keeps the first reason until asked.

use super::{GlState, constant};
use crate::program::is_among;
use crate::runtime::engine::value::Value;
use crate::runtime::record::api::{Args, Binding};

#[derive(Clone, Copy)]
pub enum Error {
    InvalidEnum = 0x500,
    InvalidValue,
    InvalidOperation,
    StackOverflow,
    StackUnderflow,
}

pub const FUNCTIONS: &[Binding] = &[
    (&["glGetError"], 0, |m, _| {
        if m.gl.shape.is_some() {
            m.gl.fail(Error::InvalidOperation);
            return Ok(Value::Number(0.0));
        }
        Ok(Value::Number(m.gl.error.take().map_or(0, |error| error as u32).into()))
    }),
    (&["gluErrorString"], 1, |_, args| {
        let texts =
            ["invalid enumerant", "invalid value", "invalid operation", "stack overflow", "stack underflow"];
        let index = (args.get(0).number() as usize).checked_sub(Error::InvalidEnum as usize);
        Ok(Value::Text(index.and_then(|index| texts.get(index)).copied().unwrap_or("no error").into()))
    }),
];

impl GlState {
    pub(super) fn fail(&mut self, error: Error) {
        self.error.get_or_insert(error);
    }

    /// Whether a call's first arguments are each one of some constants. If not, the call is to be ignored.
    pub(super) fn accepts(&mut self, args: Args, choices: &[&str]) -> bool {
        let is_chosen = |(index, names): (usize, &&str)| is_among(constant::name(args.get(index)), names);
        let are_valid = choices.iter().enumerate().all(is_chosen);
        if !are_valid {
            self.fail(Error::InvalidEnum);
        }
        are_valid
    }
}
