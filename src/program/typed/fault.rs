//! Places in the user's text, and what can be wrong at one.

use std::ops::Range;

use crate::program::Source;
use crate::trace::{Code, Diagnostic};

/// How deep brackets, statements, macros and includes may nest.
pub const MAX_NESTING: u32 = 100;

pub type Result<T> = std::result::Result<T, Fault>;

/// A byte range of the source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub start: u32,
    pub end: u32,
}

/// A diagnostic that has no line yet. It is boxed to keep the frames of the recursive walks small.
#[derive(Debug)]
pub struct Fault(Box<(Code, Extent, String, String)>);

impl Extent {
    /// The range that covers both. Macros can put them in either order.
    pub fn to(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }

    pub fn just_after(self) -> Self {
        Self { start: self.end, end: self.end }
    }

    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Fault {
    pub fn new(code: Code, at: Extent, message: &str, hint: &str) -> Self {
        Self(Box::new((code, at, message.to_owned(), hint.to_owned())))
    }

    pub fn syntax(at: Extent, message: &str, hint: &str) -> Self {
        Self::new(Code::Syntax, at, message, hint)
    }

    /// `things` is a plural, such as "Unions".
    pub fn unsupported(at: Extent, things: &str, hint: &str) -> Self {
        Self::new(Code::Unsupported, at, &format!("{things} are not supported."), hint)
    }

    pub fn nested_function(at: Extent, name: &str) -> Self {
        let message = format!("`{name}` is defined inside another function.");
        Self::syntax(at, &message, "A `}` is probably missing above it.")
    }

    pub fn too_deep(at: Extent) -> Self {
        let message = format!("This is nested more than {MAX_NESTING} levels deep.");
        Self::new(Code::Limit, at, &message, "Split it into smaller pieces.")
    }

    /// For counts that only a generated program reaches, and that would make translating slow.
    pub fn check_count(count: usize, at: Extent, things: &str) -> Result<()> {
        const MOST: usize = 500;
        if count < MOST {
            return Ok(());
        }
        Err(Self::new(Code::Limit, at, &format!("There are more than {MOST} {things}."), "Use fewer."))
    }

    pub fn code(&self) -> Code {
        self.0.0
    }

    /// Its place and its message.
    pub fn summary(self) -> (Extent, String) {
        (self.0.1, self.0.2)
    }

    pub fn diagnostic(self, source: &Source) -> Diagnostic {
        let (code, at, message, hint) = *self.0;
        Diagnostic::new(code, source.span(at.bytes()), message, hint)
    }
}
