//! What went wrong, where, and what to try. One type serves parsing, running and analysis.

use std::ops::Range;

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    #[serde(flatten)]
    pub span: Span,
    pub message: String,
    pub hint: String,
    /// The program stopped here. Most APIs run on after a stack error.
    #[serde(skip)]
    pub is_fatal: bool,
    /// The step at which it shows.
    #[serde(skip)]
    pub step: Option<u32>,
    #[serde(skip)]
    pub repair: Option<Box<Repair>>,
}

/// An edit that is sure to mend a mistake.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Repair {
    pub label: String,
    pub bytes: Range<usize>,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Code {
    Syntax,
    Runtime,
    Unsupported,
    Limit,
    StackUnderflow,
    StackOverflow,
    UnmatchedPush,
    FrameDrift,
    NotFinite,
    DegreesAsRadians,
    RadiansAsDegrees,
    Shear,
    ParentDiscarded,
    FalseParent,
    TransformInShape,
    StalePath,
    NothingVisible,
    WrongMatrixMode,
    UnusedTransform,
    ClearMisses,
    DepthTest,
    BadCamera,
    TwoParents,
    MatrixOverwritten,
    SharedMatrix,
    StaleUniform,
    BadProduct,
    Detached,
    Mirrored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// A stretch of the user's own text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Span {
    /// In its own file, counted from 1 like the column.
    pub line: u32,
    pub column: u32,
    /// The line in the text of all the program's files together.
    #[serde(skip)]
    pub row: u32,
    #[serde(skip)]
    pub start: u32,
    #[serde(skip)]
    pub end: u32,
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: impl Into<String>, hint: impl Into<String>) -> Self {
        let severity = match code {
            Code::Syntax | Code::Runtime | Code::Unsupported | Code::Limit => Severity::Error,
            Code::StackUnderflow | Code::StackOverflow => Severity::Error,
            Code::Detached | Code::Mirrored => Severity::Note,
            _ => Severity::Warning,
        };
        let is_fatal = matches!(code, Code::Syntax | Code::Runtime | Code::Unsupported | Code::Limit);
        Self {
            code,
            severity,
            span,
            message: message.into(),
            hint: hint.into(),
            is_fatal,
            step: None,
            repair: None,
        }
    }

    /// Marks a fault from which only the looks suffer.
    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, is_fatal: false, ..self }
    }
}

impl Code {
    pub fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::Runtime => "runtime",
            Self::Unsupported => "unsupported",
            Self::Limit => "limit",
            Self::StackUnderflow => "stack-underflow",
            Self::StackOverflow => "stack-overflow",
            Self::NotFinite => "not-finite",
            Self::TransformInShape => "transform-in-shape",
            Self::UnmatchedPush => "unmatched-push",
            Self::FrameDrift => "frame-drift",
            Self::DegreesAsRadians => "degrees-as-radians",
            Self::RadiansAsDegrees => "radians-as-degrees",
            Self::Shear => "shear",
            Self::ParentDiscarded => "parent-discarded",
            Self::FalseParent => "false-parent",
            Self::StalePath => "stale-path",
            Self::NothingVisible => "nothing-visible",
            Self::WrongMatrixMode => "wrong-matrix-mode",
            Self::UnusedTransform => "unused-transform",
            Self::ClearMisses => "clear-misses",
            Self::DepthTest => "depth-test",
            Self::BadCamera => "bad-camera",
            Self::TwoParents => "two-parents",
            Self::MatrixOverwritten => "matrix-overwritten",
            Self::SharedMatrix => "shared-matrix",
            Self::StaleUniform => "stale-uniform",
            Self::BadProduct => "bad-product",
            Self::Detached => "detached",
            Self::Mirrored => "mirrored",
        }
    }
}

impl Serialize for Code {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Span {
    pub fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl Default for Span {
    fn default() -> Self {
        Self { line: 1, column: 1, row: 1, start: 0, end: 0 }
    }
}
