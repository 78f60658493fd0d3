//! Expressions, by precedence.

use super::builtin::Builtin;
use super::parser::{Parsed, Parser};
use super::syntax::{Expression, Operator};

/// So long a run of operators would overflow the stack when it is worked out.
const LONGEST_RUN: usize = 64;

/// From the loosest to the tightest.
const LEVELS: [&[(&str, Operator)]; 11] = [
    &[("||", Operator::Or)],
    &[("^^", Operator::Xor)],
    &[("&&", Operator::And)],
    &[("|", Operator::BitOr)],
    &[("^", Operator::BitXor)],
    &[("&", Operator::BitAnd)],
    &[("==", Operator::Equal), ("!=", Operator::NotEqual)],
    &[("<", Operator::Less), (">", Operator::Greater), ("<=", Operator::AtMost), (">=", Operator::AtLeast)],
    &[("<<", Operator::ShiftLeft), (">>", Operator::ShiftRight)],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];

/// With its level.
fn operator(sign: &str) -> Option<(usize, Operator)> {
    LEVELS.iter().enumerate().find_map(|(level, all)| Some((level, all.iter().find(|it| it.0 == sign)?.1)))
}

fn binary(operator: Operator, left: Expression, right: Expression) -> Expression {
    Expression::Binary(operator, Box::new([left, right]))
}

fn whole(number: f64) -> Expression {
    Expression::Number(number, true)
}

impl Parser {
    pub(super) fn expression(&mut self) -> Parsed<Expression> {
        let first = self.assignment()?;
        if self.eat(",") {
            Ok(binary(Operator::Comma, first, self.nested(Self::expression)?))
        } else {
            Ok(first)
        }
    }

    pub fn constant(&mut self) -> Parsed<f64> {
        let value = self.operators(0)?;
        self.fold(&value).ok_or_else(|| self.fault("The shader needs a constant here"))
    }

    pub(super) fn fold(&self, value: &Expression) -> Option<f64> {
        match value {
            Expression::Number(number, _) => Some(*number),
            Expression::Variable(slot) => self.constants.get(slot).copied(),
            Expression::Binary(operator, sides) => {
                Some(operator.apply(self.fold(&sides[0])?, self.fold(&sides[1])?))
            }
            _ => None,
        }
    }

    pub(super) fn assignment(&mut self) -> Parsed<Expression> {
        let left = self.operators(0)?;
        if self.eat("?") {
            let yes = self.nested(Self::expression)?;
            self.expect(":")?;
            return Ok(Expression::Choose(Box::new([left, yes, self.nested(Self::assignment)?])));
        }
        let Some(sign) = self.peek(0).strip_suffix('=') else { return Ok(left) };
        let update = operator(sign);
        self.take();
        let right = self.nested(Self::assignment)?;
        match update {
            Some((_, operator)) => self.update(left, operator, right, false),
            None => Ok(Expression::Assign { sides: Box::new([left, right]), gives_old: false }),
        }
    }

    fn update(
        &self,
        target: Expression,
        operator: Operator,
        by: Expression,
        gives_old: bool,
    ) -> Parsed<Expression> {
        if !matches!(target, Expression::Variable(_) | Expression::Field(..) | Expression::Index(_)) {
            return Err(self.fault("This cannot be assigned to"));
        }
        Ok(Expression::Assign { sides: Box::new([target.clone(), binary(operator, target, by)]), gives_old })
    }

    fn operators(&mut self, loosest: usize) -> Parsed<Expression> {
        let mut left = self.nested(Self::prefixed)?;
        for _ in 0..LONGEST_RUN {
            let Some((level, found)) = operator(self.peek(0)).filter(|(level, _)| *level >= loosest) else {
                return Ok(left);
            };
            self.take();
            left = binary(found, left, self.operators(level + 1)?);
        }
        Err(self.fault("This expression is too long"))
    }

    fn prefixed(&mut self) -> Parsed<Expression> {
        if !matches!(self.peek(0), "-" | "+" | "!" | "~" | "++" | "--") {
            return self.suffixed();
        }
        let (sign, value) = (self.take(), self.nested(Self::prefixed)?);
        Ok(match &*sign {
            "-" => binary(Operator::Multiply, whole(-1.0), value),
            "!" => binary(Operator::Equal, whole(0.0), value),
            "~" => binary(Operator::BitXor, whole(-1.0), value),
            "++" => self.update(value, Operator::Add, whole(1.0), false)?,
            "--" => self.update(value, Operator::Subtract, whole(1.0), false)?,
            _ => value,
        })
    }

    fn suffixed(&mut self) -> Parsed<Expression> {
        let mut value = self.primary()?;
        for _ in 0..LONGEST_RUN {
            value = if self.eat(".") {
                let field = Expression::Field(Box::new(value), self.take());
                // An array's `length()`.
                if self.eat("(") { self.expect(")").map(|()| field)? } else { field }
            } else if self.eat("[") {
                let index = self.expression()?;
                self.expect("]").map(|()| Expression::Index(Box::new([value, index])))?
            } else if self.eat("++") {
                self.update(value, Operator::Add, whole(1.0), true)?
            } else if self.eat("--") {
                self.update(value, Operator::Subtract, whole(1.0), true)?
            } else {
                return Ok(value);
            };
        }
        Err(self.fault("This expression is too long"))
    }

    fn primary(&mut self) -> Parsed<Expression> {
        let word = self.take();
        if &*word == "(" {
            let inside = self.expression()?;
            return self.expect(")").map(|()| inside);
        }
        if word.starts_with(|it: char| it.is_ascii_digit() || it == '.') {
            return number(&word).ok_or_else(|| self.fault(&format!("`{word}` is not a number")));
        }
        if let Some(kind) = self.type_named(&word) {
            return Ok(Expression::Construct(self.sized(kind)?, self.arguments()?));
        }
        match (&*word, self.slot_of(&word), Builtin::named(&word)) {
            ("true" | "false", ..) => Ok(whole(f64::from(&*word == "true"))),
            ("", ..) => Err(self.fault("The shader ends too soon")),
            (_, Some(slot), _) if self.peek(0) != "(" => Ok(Expression::Variable(slot)),
            _ if self.shader.functions.iter().any(|function| function.name == word) => {
                Ok(Expression::Call(word, self.arguments()?))
            }
            (_, _, Some(builtin)) => Ok(Expression::Builtin(builtin, self.arguments()?)),
            _ if word.starts_with(|it: char| it.is_alphabetic() || it == '_') => {
                Err(self.fault(&format!("`{word}` is not declared in this shader")))
            }
            _ => Err(self.fault(&format!("The shader cannot have a `{word}` here"))),
        }
    }

    fn arguments(&mut self) -> Parsed<Vec<Expression>> {
        let mut arguments = Vec::new();
        self.expect("(")?;
        while !self.eat(")") {
            if !arguments.is_empty() && !self.eat(",") {
                self.expect(")")?;
            }
            arguments.push(self.assignment()?);
        }
        Ok(arguments)
    }
}

fn number(word: &str) -> Option<Expression> {
    if let Some(digits) = word.strip_prefix("0x") {
        return u32::from_str_radix(digits.trim_end_matches(['u', 'U']), 16).ok().map(|it| whole(it.into()));
    }
    let digits = word.trim_end_matches(['f', 'F', 'u', 'U']);
    Some(Expression::Number(digits.parse().ok()?, !word.contains(['.', 'e', 'E', 'f', 'F'])))
}
