//! Where in the program a step comes from.

use std::rc::Rc;

use super::{ScopeId, SiteId, Span};

/// One call of a function, or one pass of a loop, that led to a step. Scope 0 is the top level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Scope {
    pub parent: ScopeId,
    /// The function or the loop.
    pub border: SiteId,
    /// The call that entered it; a loop's own site for a loop.
    pub entered_at: SiteId,
    /// The row of the `return` that left it, if it had made a step by then.
    pub returned_at: Option<u32>,
}

/// A numbered place in the source. Site 0 stands for the whole program.
#[derive(Clone, Debug, Default)]
pub struct Site {
    pub kind: SiteKind,
    pub span: Span,
    /// A function's name, or the text of what a call calls.
    pub name: String,
    /// The name that a `// @part` comment gives to what is drawn here.
    pub part: Option<String>,
    /// The part that a `// @parent` comment hangs it from.
    pub parent: Option<String>,
    pub remark: Option<Remark>,
    /// The variable that holds the geometry, the image or the `Path2D` that it draws.
    pub drawn_variable: Option<String>,
    /// For a function, whether its calls say which object they are about.
    pub has_subject: bool,
    /// For a call that works on one of the program's own matrices, that matrix as the call names it.
    pub subject: Option<String>,
    /// For a call that may do so, the text of what its result is assigned to, of its object and of its first argument.
    pub holders: Option<Box<[String; 3]>>,
}

/// A short comment on a site's line or above its block, which may name a part.
#[derive(Clone, Debug)]
pub struct Remark {
    pub row: u32,
    pub name: Rc<str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SiteKind {
    #[default]
    Program,
    Call,
    Function,
    Loop,
}
