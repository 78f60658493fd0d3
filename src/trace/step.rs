//! A step, and the state of the API that it leaves.

use serde::Serialize;

use super::{DrawId, LevelId, NodeId, ScopeId, SiteId, StyleId};

/// One recorded call, and the state that it left.
#[derive(Clone, Debug)]
pub struct Step {
    pub action: Action,
    /// The stack that a push, a pop or a transform worked on.
    pub target: Target,
    /// The name of the API function.
    pub call: &'static str,
    /// Where its arguments start among the trace's, and how many there are.
    pub first_arg: u32,
    pub arg_count: u16,
    pub site: SiteId,
    pub scope: ScopeId,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Push,
    Pop,
    Transform(NodeId),
    Draw(DrawId),
    /// Takes ink away, as `clearRect` does.
    Erase(DrawId),
    Other,
    /// A call of this kind that the API did not carry out.
    Ignored(Kind, Refusal),
}

/// The kind of a step, as the trace JSON names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Push,
    Pop,
    Transform,
    Draw,
    Other,
}

/// Why an API ignored a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    StackFull,
    StackEmpty,
    NotFinite,
    InsideShape,
    BadArgument,
    NeedsDepth,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Target {
    #[default]
    Model,
    Projection,
    Texture,
    /// One of the program's own matrices, which is on no stack.
    Named,
}

/// What the API holds between two calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub model: Stack,
    pub projection: Stack,
    pub style: StyleId,
}

/// A whole matrix stack: the current matrix, and the innermost open push.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stack {
    pub current: NodeId,
    pub level: LevelId,
}

/// An accepted push. Level 0 is the base of every stack, which no push opened.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Level {
    /// The stack as the pop will leave it.
    pub saved: Stack,
    pub style: StyleId,
    /// Whether the pop brings that style back.
    pub keeps_style: bool,
    pub depth: u32,
    pub site: SiteId,
    /// None if it was pushed before this frame.
    pub push: Option<u32>,
    pub pop: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Arg {
    Number(f64),
    Text(Box<str>),
}

impl Action {
    pub fn kind(self) -> Kind {
        match self {
            Self::Push => Kind::Push,
            Self::Pop => Kind::Pop,
            Self::Transform(_) => Kind::Transform,
            Self::Draw(_) => Kind::Draw,
            Self::Erase(_) | Self::Other => Kind::Other,
            Self::Ignored(kind, _) => kind,
        }
    }
}

impl State {
    /// The projection stack if that is the target, else the model stack.
    pub fn stack(&self, target: Target) -> Stack {
        if target == Target::Projection { self.projection } else { self.model }
    }
}

impl Arg {
    pub fn number(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Text(_) => None,
        }
    }
}
