//! Runs a shader once.

use glam::DVec4;

use super::syntax::{Expression, Function, Statement};
use super::{Inputs, Numbers, Origin, Shader, Type, Value};

const MAX_CALLS_DEEP: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    /// All is worked out as it is written.
    Place,
    /// Lighting is taken out, so that what comes out is a shape's own colour. `highlights` is what a power gives.
    Colour { highlights: f64 },
}

pub struct Run<'a> {
    pub mode: Mode,
    /// By texture unit, the colour to take for any place.
    pub texels: &'a [DVec4],
    /// How many more statements and expressions it may work out.
    pub fuel: &'a mut usize,
    /// What the choices of branches have depended on.
    pub conditions: Inputs,
    pub is_lit: bool,
    pub lighting_inputs: Inputs,
    pub samples: Vec<Sample>,
    pub memory: Vec<Value>,
    depth: u32,
}

#[derive(Clone, Copy)]
pub struct Sample {
    pub sampler: Numbers,
    pub place: Numbers,
}

enum Flow {
    Next,
    Break,
    Continue,
    Return(Value),
}

const NOTHING: Value = Value::Numbers(Numbers::ZERO);

/// The places that a field such as `.xy` or `.rgb` names.
fn swizzle(letters: &str) -> impl Iterator<Item = usize> + '_ {
    letters.chars().map(|letter| "xyzwrgbastpq".find(letter).unwrap_or(0) % 4)
}

impl<'a> Run<'a> {
    pub fn new(mode: Mode, texels: &'a [DVec4], fuel: &'a mut usize) -> Self {
        let (samples, memory) = Default::default();
        Self {
            mode,
            texels,
            fuel,
            conditions: 0,
            is_lit: false,
            lighting_inputs: 0,
            samples,
            memory,
            depth: 0,
        }
    }

    /// `memory` must have the shader's globals in their slots.
    pub fn main(&mut self, shader: &Shader) {
        self.block(shader, &shader.set_up);
        self.block(shader, &shader.functions[shader.main].body);
    }

    fn is_spent(&mut self) -> bool {
        *self.fuel = self.fuel.saturating_sub(1);
        *self.fuel == 0
    }

    fn block(&mut self, shader: &Shader, statements: &[Statement]) -> Flow {
        for statement in statements {
            match self.statement(shader, statement) {
                Flow::Next => {}
                other => return other,
            }
        }
        Flow::Next
    }

    fn choice(&mut self, shader: &Shader, test: &Expression) -> f64 {
        let value = self.value(shader, test).numbers();
        self.conditions |= value.inputs;
        value.items[0]
    }

    fn statement(&mut self, shader: &Shader, statement: &Statement) -> Flow {
        if self.is_spent() {
            return Flow::Return(NOTHING);
        }
        match statement {
            Statement::Declare(slot, kind, value) => {
                let mut value = value.as_ref().map_or_else(|| kind.zero(), |value| self.value(shader, value));
                match (kind, &mut value) {
                    (Type::Numbers { is_whole, .. }, Value::Numbers(numbers)) => numbers.is_whole = *is_whole,
                    _ => *self.fuel = self.fuel.saturating_sub(kind.leaves()),
                }
                self.memory[*slot] = value;
            }
            Statement::Do(value) => drop(self.value(shader, value)),
            Statement::Block(statements) => return self.block(shader, statements),
            Statement::If(test, yes, no) => {
                let branch = if self.choice(shader, test) != 0.0 { yes } else { no };
                return self.statement(shader, branch);
            }
            Statement::Loop { test, step, body, tests_first } => {
                let mut is_tested = *tests_first;
                while !is_tested || test.as_ref().is_none_or(|test| self.choice(shader, test) != 0.0) {
                    match self.statement(shader, body) {
                        Flow::Break => break,
                        Flow::Return(value) => return Flow::Return(value),
                        Flow::Next | Flow::Continue => is_tested = true,
                    }
                    step.iter().for_each(|step| drop(self.value(shader, step)));
                }
            }
            Statement::Switch(subject, labels, statements) => {
                let wanted = [Some(self.choice(shader, subject)), None];
                let start = wanted.iter().find_map(|wanted| labels.iter().find(|(label, _)| label == wanted));
                return match self.block(shader, start.map_or(&[], |(_, start)| &statements[*start..])) {
                    Flow::Break => Flow::Next,
                    other => other,
                };
            }
            Statement::Break => return Flow::Break,
            Statement::Continue => return Flow::Continue,
            Statement::Return(value) => {
                return Flow::Return(value.as_ref().map_or(NOTHING, |it| self.value(shader, it)));
            }
        }
        Flow::Next
    }

    fn all_numbers(&mut self, shader: &Shader, values: &[Expression]) -> Vec<Numbers> {
        values.iter().map(|value| self.value(shader, value).numbers()).collect()
    }

    fn value(&mut self, shader: &Shader, expression: &Expression) -> Value {
        if self.is_spent() {
            return NOTHING;
        }
        Value::Numbers(match expression {
            Expression::Number(number, is_whole) => Numbers::scalar(*number, *is_whole),
            Expression::Variable(slot) => {
                if let Value::Group(_, items) = &self.memory[*slot] {
                    *self.fuel = self.fuel.saturating_sub(items.len() / 8);
                }
                return self.memory[*slot].clone();
            }
            Expression::Field(whole, name) => match self.value(shader, whole) {
                Value::Numbers(numbers) => numbers.pick(swizzle(name)),
                Value::Group(None, items) => Numbers::scalar(items.len() as f64, true),
                Value::Group(Some(fields), items) => {
                    return fields
                        .iter()
                        .zip(items)
                        .find(|(field, _)| field.0 == *name)
                        .map_or(NOTHING, |it| it.1);
                }
            },
            Expression::Index(sides) => {
                let index = self.choice(shader, &sides[1]) as usize;
                match self.value(shader, &sides[0]) {
                    Value::Numbers(numbers) => numbers.pick(places_at(&numbers, index)),
                    Value::Group(_, items) => return items.into_iter().nth(index).unwrap_or(NOTHING),
                }
            }
            Expression::Binary(operator, sides) => {
                let (left, right) =
                    (self.value(shader, &sides[0]).numbers(), self.value(shader, &sides[1]).numbers());
                let mut result = left.combine(*operator, right);
                // A colour is not taken to follow a part's matrices, or it would be worked out again for every pose.
                if self.mode != Mode::Place && left.columns > 1 && right.columns == 1 {
                    result.inputs = right.inputs;
                }
                result
            }
            Expression::Assign { sides, gives_old } => {
                let old = gives_old.then(|| self.value(shader, &sides[0]));
                let new = self.value(shader, &sides[1]);
                self.assign(shader, &sides[0], new.clone());
                return old.unwrap_or(new);
            }
            Expression::Choose(parts) => {
                let branch = if self.choice(shader, &parts[0]) != 0.0 { 1 } else { 2 };
                return self.value(shader, &parts[branch]);
            }
            &Expression::Construct(Type::Numbers { rows, columns, is_whole }, ref parts) => {
                Numbers::construct(rows, columns, is_whole, &self.all_numbers(shader, parts))
            }
            Expression::Construct(kind, parts) => {
                let fields = if let Type::Struct(fields) = kind { Some(fields.clone()) } else { None };
                return Value::Group(
                    fields,
                    parts.iter().map(|part| self.value(shader, part).shallow()).collect(),
                );
            }
            Expression::Builtin(builtin, given) => {
                let given = self.all_numbers(shader, given);
                builtin.call(self, &given)
            }
            Expression::Call(name, given) => return self.call(shader, name, given),
        })
    }

    fn call(&mut self, shader: &Shader, name: &str, given: &[Expression]) -> Value {
        let values: Vec<Value> = given.iter().map(|value| self.value(shader, value)).collect();
        let fits = |function: &&Function| {
            let mut pairs = function.parameters.iter().zip(&values);
            &*function.name == name
                && function.parameters.len() == values.len()
                && pairs.all(|(parameter, value)| match (&parameter.kind, value) {
                    (Type::Numbers { rows, columns, .. }, Value::Numbers(it)) => {
                        (*rows, *columns) == (it.rows, it.columns)
                    }
                    _ => true,
                })
        };
        let Some(function) = shader.functions.iter().find(fits).filter(|_| self.depth < MAX_CALLS_DEEP)
        else {
            return NOTHING;
        };
        for (parameter, value) in function.parameters.iter().zip(values) {
            self.memory[parameter.slot] = value;
        }
        self.depth += 1;
        let flow = self.block(shader, &function.body);
        self.depth -= 1;
        for (parameter, target) in
            function.parameters.iter().zip(given).filter(|(parameter, _)| parameter.is_out)
        {
            self.assign(shader, target, self.memory[parameter.slot].clone());
        }
        if let Flow::Return(value) = flow { value } else { NOTHING }
    }

    /// A part of something is set by making the whole anew.
    fn assign(&mut self, shader: &Shader, target: &Expression, value: Value) {
        let (outer, index, name) = match target {
            Expression::Variable(slot) => return self.memory[*slot] = value,
            Expression::Field(outer, name) => (&**outer, 0, &**name),
            Expression::Index(sides) => (&sides[0], self.choice(shader, &sides[1]) as usize, ""),
            _ => return,
        };
        let mut whole = self.value(shader, outer);
        match &mut whole {
            Value::Numbers(numbers) => {
                let part = value.numbers();
                let places: Vec<usize> = if name.is_empty() {
                    places_at(numbers, index).collect()
                } else {
                    swizzle(name).collect()
                };
                for (at, place) in places.into_iter().take(4).enumerate() {
                    numbers.items[place.min(15)] = part.at(at);
                }
                (numbers.inputs, numbers.origin) =
                    (numbers.inputs | part.inputs, Origin::of_mixture(&[*numbers, part], true));
            }
            Value::Group(fields, items) => {
                let field =
                    fields.iter().flat_map(|fields| fields.iter()).position(|field| &*field.0 == name);
                if let Some(item) = items.get_mut(field.unwrap_or(index)) {
                    *item = value.shallow();
                }
            }
        }
        self.assign(shader, outer, whole);
    }
}

/// A matrix's column, or one number of a vector.
fn places_at(numbers: &Numbers, index: usize) -> std::ops::Range<usize> {
    let size = if numbers.columns > 1 { numbers.rows.into() } else { 1 };
    index.min(3) * size..(index.min(3) + 1) * size
}

impl Value {
    /// With no types checked, a loop could put a group inside itself again and again.
    fn shallow(self) -> Self {
        fn size(value: &Value) -> usize {
            if let Value::Group(_, items) = value { 1 + 2 * items.iter().map(size).sum::<usize>() } else { 1 }
        }
        if size(&self) > 4096 { NOTHING } else { self }
    }
}
