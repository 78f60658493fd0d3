//! A parsed shader. GLSL has no recursion, so every variable has one slot of its own.

use std::rc::Rc;

use super::builtin::Builtin;
use super::{Numbers, Value};

#[derive(Default)]
pub struct Shader {
    pub slots: usize,
    pub globals: Vec<Global>,
    /// The declarations outside any function.
    pub set_up: Vec<Statement>,
    pub functions: Vec<Function>,
    pub main: usize,
}

pub struct Global {
    pub name: Rc<str>,
    pub role: Role,
    pub kind: Type,
    pub slot: usize,
    /// From `layout(location = n)`.
    pub location: Option<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    In,
    Out,
    /// Out of a vertex shader, and into a fragment shader.
    Varying,
    Uniform,
}

pub type Fields = Rc<[(Rc<str>, Type)]>;

#[derive(Clone, PartialEq)]
pub enum Type {
    Void,
    /// A scalar has one row and one column, and a vector one column. A boolean or a sampler is a whole number.
    Numbers {
        rows: u8,
        columns: u8,
        is_whole: bool,
    },
    Struct(Fields),
    Array(Box<Type>, usize),
}

pub struct Function {
    pub name: Rc<str>,
    pub parameters: Vec<Parameter>,
    pub body: Vec<Statement>,
}

pub struct Parameter {
    pub slot: usize,
    pub kind: Type,
    pub is_out: bool,
}

pub enum Statement {
    Declare(usize, Type, Option<Expression>),
    Do(Expression),
    Block(Vec<Statement>),
    If(Expression, Box<Statement>, Box<Statement>),
    Loop {
        test: Option<Expression>,
        step: Option<Expression>,
        body: Box<Statement>,
        tests_first: bool,
    },
    /// Each label is a number, or none for the default, with the statement that it stands before.
    Switch(Expression, Vec<(Option<f64>, usize)>, Vec<Statement>),
    Break,
    Continue,
    Return(Option<Expression>),
}

#[derive(Clone)]
pub enum Expression {
    Number(f64, bool),
    Variable(usize),
    Field(Box<Expression>, Rc<str>),
    Index(Box<[Expression; 2]>),
    Binary(Operator, Box<[Expression; 2]>),
    /// Gives the target's old value if it is a postfix `++` or `--`.
    Assign {
        sides: Box<[Expression; 2]>,
        gives_old: bool,
    },
    Choose(Box<[Expression; 3]>),
    Construct(Type, Vec<Expression>),
    Builtin(Builtin, Vec<Expression>),
    /// Of the functions with this name, the one whose parameters fit.
    Call(Rc<str>, Vec<Expression>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Comma,
    Or,
    Xor,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equal,
    NotEqual,
    Less,
    Greater,
    AtMost,
    AtLeast,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Type {
    pub const fn vector(rows: u8) -> Self {
        Self::Numbers { rows, columns: 1, is_whole: false }
    }

    pub fn named(name: &str) -> Option<Self> {
        let size = |digit: &str| digit.parse().ok().filter(|size| (2..=4).contains(size));
        let (rows, columns, is_whole) = match name {
            "void" => return Some(Self::Void),
            "float" | "double" => (1, 1, false),
            "int" | "uint" | "bool" => (1, 1, true),
            _ if name
                .trim_start_matches(['i', 'u'])
                .strip_prefix("sampler")
                .is_some_and(is_kind_of_sampler) =>
            {
                (1, 1, true)
            }
            _ if let Some(sides) = name.strip_prefix("mat") => {
                let (columns, rows) = sides.split_once('x').unwrap_or((sides, sides));
                (size(rows)?, size(columns)?, false)
            }
            _ => match name.split_once("vec")? {
                (kind @ ("" | "i" | "u" | "b"), rows) => (size(rows)?, 1, !kind.is_empty()),
                _ => return None,
            },
        };
        Some(Self::Numbers { rows, columns, is_whole })
    }

    /// How many scalars, vectors and matrices it holds.
    pub fn leaves(&self) -> usize {
        match self {
            Self::Struct(fields) => {
                fields.iter().map(|(_, kind)| kind.leaves()).fold(1, usize::saturating_add)
            }
            Self::Array(kind, length) => kind.leaves().saturating_mul(*length),
            _ => 1,
        }
    }

    /// Takes each scalar, vector and matrix in turn from `next`, which is given a zero of that type.
    pub fn build(&self, next: &mut impl FnMut(Numbers) -> Numbers) -> Value {
        match self {
            Self::Void => Value::Numbers(Numbers::ZERO),
            &Self::Numbers { rows, columns, is_whole } => {
                Value::Numbers(next(Numbers { rows, columns, is_whole, ..Numbers::ZERO }))
            }
            Self::Struct(fields) => {
                Value::Group(Some(fields.clone()), fields.iter().map(|(_, kind)| kind.build(next)).collect())
            }
            Self::Array(kind, length) => Value::Group(None, (0..*length).map(|_| kind.build(next)).collect()),
        }
    }

    pub fn zero(&self) -> Value {
        self.build(&mut |zero| zero)
    }

    /// The names by which a program sets them, in the same order: `lights[0].colour`.
    pub fn name_leaves(&self, name: String, found: &mut Vec<(String, Type)>) {
        match self {
            Self::Struct(fields) => {
                fields.iter().for_each(|(field, kind)| kind.name_leaves(format!("{name}.{field}"), found))
            }
            Self::Array(kind, length) => {
                (0..*length).for_each(|index| kind.name_leaves(format!("{name}[{index}]"), found))
            }
            Self::Numbers { .. } => found.push((name, self.clone())),
            Self::Void => {}
        }
    }
}

fn is_kind_of_sampler(kind: &str) -> bool {
    ["1D", "2D", "3D", "Cube", "Buffer"].iter().any(|start| kind.starts_with(start))
}

impl Shader {
    pub fn global(&self, name: &str) -> Option<&Global> {
        self.globals.iter().find(|global| &*global.name == name)
    }
}
