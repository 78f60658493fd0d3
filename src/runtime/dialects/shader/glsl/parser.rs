//! Declarations and statements.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::lexer::Token;
use super::syntax::{Expression, Function, Global, Parameter, Statement};
use super::{Fault, Role, Shader, Type};
use crate::program::is_among;

const MAX_DEPTH: usize = 64;
const MAX_LEAVES: usize = 4096;
const QUALIFIERS: &str = "const highp mediump lowp flat smooth noperspective centroid invariant attribute varying uniform in out inout";

const BUILT_IN: [(&str, Type); 8] = [
    ("gl_Position", Type::vector(4)),
    ("gl_PointSize", Type::vector(1)),
    ("gl_FragColor", Type::vector(4)),
    ("gl_FragCoord", Type::vector(4)),
    ("gl_PointCoord", Type::vector(2)),
    ("gl_FragDepth", Type::vector(1)),
    ("gl_VertexID", Type::Numbers { rows: 1, columns: 1, is_whole: true }),
    ("gl_InstanceID", Type::Numbers { rows: 1, columns: 1, is_whole: true }),
];

pub type Parsed<T> = Result<T, Fault>;

pub struct Parser {
    tokens: Vec<Token>,
    at: usize,
    pub(super) shader: Shader,
    /// The innermost is last.
    scopes: Vec<FxHashMap<Rc<str>, usize>>,
    structs: FxHashMap<Rc<str>, Type>,
    /// By slot, the constants that can size an array.
    pub(super) constants: FxHashMap<usize, f64>,
    depth: usize,
}

#[derive(Default)]
struct Qualifiers {
    role: Option<Role>,
    location: Option<u32>,
    is_const: bool,
}

impl Parser {
    pub fn new(tokens: Vec<Token>) -> Self {
        let (shader, structs, constants) = Default::default();
        Self { tokens, at: 0, shader, scopes: vec![FxHashMap::default()], structs, constants, depth: 0 }
    }

    pub fn shader(mut self) -> Parsed<Shader> {
        let data = ("gl_FragData", Type::Array(Box::new(Type::vector(4)), 4));
        for (name, kind) in BUILT_IN.into_iter().chain([data]) {
            let slot = self.declare(name.into());
            self.shader.globals.push(Global {
                name: name.into(),
                role: Role::Out,
                kind,
                slot,
                location: None,
            });
        }
        let facing = self.declare("gl_FrontFacing".into());
        self.shader.set_up.push(Statement::Declare(
            facing,
            Type::vector(1),
            Some(Expression::Number(1.0, true)),
        ));
        while !self.peek(0).is_empty() {
            if !self.eat(";") {
                let declaration = self.declaration()?;
                self.shader.set_up.push(declaration);
            }
        }
        let main = self.shader.functions.iter().position(|function| &*function.name == "main");
        self.shader.main = main.ok_or_else(|| self.fault("The shader has no `main`"))?;
        Ok(self.shader)
    }

    pub(super) fn peek(&self, ahead: usize) -> &str {
        self.tokens.get(self.at + ahead).map_or("", |token| &token.text)
    }

    pub(super) fn take(&mut self) -> Rc<str> {
        self.at += 1;
        self.tokens.get(self.at - 1).map_or("".into(), |token| token.text.clone())
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let is_there = self.peek(0) == text;
        self.at += usize::from(is_there);
        is_there
    }

    pub(super) fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.fault(&format!("The shader needs a `{text}` here"))) }
    }

    /// Blames the line of the last token that was taken.
    pub(super) fn fault(&self, message: &str) -> Fault {
        let line = self.tokens[..self.at.min(self.tokens.len())].last().map_or(0, |token| token.line);
        Fault { line, message: message.into() }
    }

    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        let parsed =
            if self.depth > MAX_DEPTH { Err(self.fault("The shader nests too deeply")) } else { parse(self) };
        self.depth -= 1;
        parsed
    }

    pub(super) fn slot_of(&self, name: &str) -> Option<usize> {
        self.scopes.iter().rev().find_map(|scope| scope.get(name).copied())
    }

    pub(super) fn type_named(&self, name: &str) -> Option<Type> {
        Type::named(name).or_else(|| self.structs.get(name).cloned()).filter(|_| self.slot_of(name).is_none())
    }

    fn declare(&mut self, name: Rc<str>) -> usize {
        self.shader.slots += 1;
        self.scopes.last_mut().and_then(|scope| scope.insert(name, self.shader.slots - 1));
        self.shader.slots - 1
    }

    fn name(&mut self) -> Parsed<Rc<str>> {
        let is_name = self.peek(0).starts_with(|it: char| it.is_ascii_alphabetic() || it == '_');
        if is_name { Ok(self.take()) } else { Err(self.fault("The shader needs a name here")) }
    }

    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.scopes.push(FxHashMap::default());
        let parsed = self.nested(parse);
        self.scopes.pop();
        parsed
    }

    fn qualifiers(&mut self) -> Parsed<Qualifiers> {
        let mut found = Qualifiers::default();
        loop {
            if self.eat("layout") {
                while !self.eat(")") && !self.peek(0).is_empty() {
                    if &*self.take() == "location" && self.eat("=") {
                        found.location = Some(self.constant()? as u32);
                    }
                }
            } else if is_among(self.peek(0), QUALIFIERS) {
                match &*self.take() {
                    "attribute" | "in" => found.role = Some(Role::In),
                    "out" | "inout" => found.role = Some(Role::Out),
                    "varying" => found.role = Some(Role::Varying),
                    "uniform" => found.role = Some(Role::Uniform),
                    word => found.is_const |= word == "const",
                }
            } else {
                return Ok(found);
            }
        }
    }

    /// A block of inputs or outputs is read as a struct.
    fn kind(&mut self) -> Parsed<Type> {
        let kind = if self.eat("struct") || self.peek(1) == "{" {
            let (name, mut fields) = (self.name()?, Vec::new());
            self.expect("{")?;
            while !self.eat("}") {
                self.qualifiers()?;
                let kind = self.nested(Self::kind)?;
                fields.push((self.name()?, self.sized(kind.clone())?));
                while self.eat(",") {
                    fields.push((self.name()?, self.sized(kind.clone())?));
                }
                self.expect(";")?;
            }
            self.structs.insert(name, Type::Struct(fields.clone().into()));
            Type::Struct(fields.into())
        } else {
            let name = self.take();
            self.type_named(&name).ok_or_else(|| self.fault(&format!("`{name}` is not a type of GLSL")))?
        };
        self.sized(kind)
    }

    pub(super) fn sized(&mut self, mut kind: Type) -> Parsed<Type> {
        if self.eat("[") {
            let length = if self.peek(0) == "]" { 0 } else { self.constant()? as usize };
            self.expect("]")?;
            kind = Type::Array(Box::new(kind), length);
        }
        if kind.leaves() > MAX_LEAVES {
            Err(self.fault("This holds more than the limit of 4,096 values"))
        } else {
            Ok(kind)
        }
    }

    fn declaration(&mut self) -> Parsed<Statement> {
        if self.eat("precision") {
            self.at += 2;
            return self.expect(";").map(|()| Statement::Block(Vec::new()));
        }
        let (qualifiers, mut statements) = (self.qualifiers()?, Vec::new());
        let kind = self.kind()?;
        if self.peek(1) == "(" && self.scopes.len() == 1 {
            return self.scoped(Self::function).map(|()| Statement::Block(statements));
        }
        if let (Type::Struct(fields), Some(role), ";") = (&kind, qualifiers.role, self.peek(0)) {
            for (name, kind) in fields.iter().cloned() {
                let slot = self.declare(name.clone());
                self.shader.globals.push(Global { name, role, kind, slot, location: None });
            }
        }
        while self.peek(0) != ";" {
            let name = self.name()?;
            let kind = self.sized(kind.clone())?;
            let value = if self.eat("=") { Some(self.assignment()?) } else { None };
            let slot = self.declare(name.clone());
            if let Some(number) =
                value.as_ref().filter(|_| qualifiers.is_const).and_then(|value| self.fold(value))
            {
                self.constants.insert(slot, number);
            }
            match qualifiers.role {
                Some(role) => {
                    self.shader.globals.push(Global { name, role, kind, slot, location: qualifiers.location })
                }
                None => statements.push(Statement::Declare(slot, kind, value)),
            }
            if !self.eat(",") {
                break;
            }
        }
        self.expect(";").map(|()| Statement::Block(statements))
    }

    fn function(&mut self) -> Parsed<()> {
        let (name, mut parameters) = (self.name()?, Vec::new());
        self.expect("(")?;
        self.eat("void");
        while !self.eat(")") {
            let is_out = self.qualifiers()?.role == Some(Role::Out);
            let kind = self.kind()?;
            let own = if is_among(self.peek(0), ", )") { "".into() } else { self.name()? };
            parameters.push(Parameter { kind: self.sized(kind)?, slot: self.declare(own), is_out });
            if self.peek(0) != ")" {
                self.expect(",")?;
            }
        }
        let body = if self.eat(";") { Vec::new() } else { vec![self.statement()?] };
        // A definition comes before the prototype that announced it.
        self.shader.functions.insert(
            if body.is_empty() { self.shader.functions.len() } else { 0 },
            Function { name, parameters, body },
        );
        Ok(())
    }

    fn bracketed(&mut self) -> Parsed<Expression> {
        self.expect("(")?;
        let inside = self.expression()?;
        self.expect(")").map(|()| inside)
    }

    /// An expression that may be left out, and the sign that ends it.
    fn until(&mut self, end: &str) -> Parsed<Option<Expression>> {
        let found = if self.peek(0) == end { None } else { Some(self.expression()?) };
        self.expect(end).map(|()| found)
    }

    fn statement(&mut self) -> Parsed<Statement> {
        let word = self.peek(0);
        let names_a_type = self.type_named(word).is_some() && self.peek(1) != "(";
        if names_a_type || is_among(word, QUALIFIERS) || is_among(word, "struct precision") {
            return self.declaration();
        }
        if !is_among(word, "{ if for while do switch break continue return discard") {
            return Ok(self.until(";")?.map_or(Statement::Block(Vec::new()), Statement::Do));
        }
        self.scoped(Self::control)
    }

    fn control(&mut self) -> Parsed<Statement> {
        Ok(match &*self.take() {
            "{" => {
                let mut statements = Vec::new();
                while !self.eat("}") {
                    statements.push(self.statement()?);
                }
                Statement::Block(statements)
            }
            "if" => {
                let (test, yes) = (self.bracketed()?, self.statement()?);
                let no = if self.eat("else") { self.statement()? } else { Statement::Block(Vec::new()) };
                Statement::If(test, Box::new(yes), Box::new(no))
            }
            "for" => {
                self.expect("(")?;
                let (start, test, step) = (self.statement()?, self.until(";")?, self.until(")")?);
                Statement::Block(vec![
                    start,
                    Statement::Loop { test, step, body: Box::new(self.statement()?), tests_first: true },
                ])
            }
            "while" => Statement::Loop {
                test: Some(self.bracketed()?),
                step: None,
                body: Box::new(self.statement()?),
                tests_first: true,
            },
            "do" => {
                let body = Box::new(self.statement()?);
                self.expect("while")?;
                Statement::Loop { test: self.until(";")?, step: None, body, tests_first: false }
            }
            "switch" => {
                let (subject, mut labels, mut statements) = (self.bracketed()?, Vec::new(), Vec::new());
                self.expect("{")?;
                while !self.eat("}") {
                    if is_among(self.peek(0), "case default") {
                        labels.push((
                            if &*self.take() == "case" { Some(self.constant()?) } else { None },
                            statements.len(),
                        ));
                        self.expect(":")?;
                    } else {
                        statements.push(self.statement()?);
                    }
                }
                Statement::Switch(subject, labels, statements)
            }
            "break" => self.expect(";").map(|()| Statement::Break)?,
            "continue" => self.expect(";").map(|()| Statement::Continue)?,
            // One point of a shape says nothing of which others are discarded.
            "discard" => self.expect(";").map(|()| Statement::Block(Vec::new()))?,
            _ => Statement::Return(self.until(";")?),
        })
    }
}
