//! Storing: `=`, its compound forms, `++` and `--`.

use super::Emitter;
use super::value::{Form, Value};
use crate::program::typed::fault::{Extent, Fault, Result};
use crate::program::typed::syntax::Expr;
use crate::program::typed::types::Type;

impl Emitter<'_> {
    pub(super) fn assignment(
        &mut self,
        operator: &str,
        target: &Expr,
        value: &Expr,
        at: Extent,
    ) -> Result<Value> {
        let (target, value) = (self.expression(target)?, self.expression(value)?);
        self.update(operator, target, value, at)
    }

    pub(super) fn postfix(
        &mut self,
        operator: &str,
        target: &Expr,
        at: Extent,
        is_used: bool,
    ) -> Result<Value> {
        let (target, one) = (self.expression(target)?, Value::constant(1.0, Type::INT, at));
        if let Type::Class(_) = target.ty
            && let Some(result) =
                self.overloaded_operator(&operator.repeat(2), &[target.clone(), one.clone()], at)?
        {
            return Ok(result);
        } else if !is_used {
            return self.update(operator, target, one, at);
        }
        let (mut steps, old) = (String::new(), self.temporary());
        let target = self.pinned(target, &mut steps);
        steps += &format!("{old} = {}, ", target.code);
        let (ty, new) =
            (target.ty.clone(), self.binary(operator, target.map(old.clone(), target.ty.clone()), one, at)?);
        Ok(Value::new(format!("({steps}{}, {old})", self.store(target, new)?.code), ty, at))
    }

    fn update(&mut self, operator: &str, target: Value, value: Value, at: Extent) -> Result<Value> {
        if let (Type::Class(_), false) = (&target.ty, self.java) {
            let operands = [target.clone(), value.clone()];
            if let Some(result) = self.overloaded_operator(&format!("{operator}="), &operands, at)? {
                return Ok(result);
            } else if value.number() == Some(1.0)
                && let Some(result) = self.overloaded_operator(&operator.repeat(2), &operands[..1], at)?
            {
                return Ok(result);
            }
        }
        if operator.is_empty() {
            return self.store(target, value);
        }
        let mut steps = String::new();
        let target = self.pinned(target, &mut steps);
        let result = self.binary(operator, target.clone(), value, at)?;
        let stored = self.store(target, result)?;
        Ok(if steps.is_empty() {
            stored
        } else {
            Value { code: format!("({steps}{})", stored.code), ..stored }
        })
    }

    /// The same place, safe to name twice. What must be worked out only once is added to `steps`.
    pub(super) fn pinned(&mut self, place: Value, steps: &mut String) -> Value {
        let place = self.decided(place);
        let mut pin = |code: String| {
            if code.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_$.".contains(&byte)) {
                return code;
            }
            let name = self.temporary();
            *steps += &format!("{name} = {code}, ");
            name
        };
        match place.form {
            Form::Field(object, name) => Value::field(pin(object), name, place.ty, place.at),
            Form::Element(base, index) => Value::element(pin(base), pin(index), place.ty, place.at),
            Form::Bits(field, width) => {
                let field = self.pinned(*field, steps);
                Value { code: field.code.clone(), form: Form::Bits(field.into(), width), ..place }
            }
            Form::Letter(text, index) => {
                let (index, text) = (pin(index), self.pinned(*text, steps));
                Value {
                    code: format!("$cAt({}, {index})", text.code),
                    form: Form::Letter(Box::new(text), index),
                    ..place
                }
            }
            _ => place,
        }
    }

    /// A choice between two places, as the one place that a pointer leads to.
    fn decided(&self, place: Value) -> Value {
        let Form::Either(..) = place.form else { return place };
        let (ty, at) = (place.ty.clone(), place.at);
        Value::pointee(self.address(place).code, ty, at)
    }

    pub(super) fn store(&mut self, target: Value, value: Value) -> Result<Value> {
        // An aggregate is overwritten where it lies, so that pointers to it stay good.
        if target.ty.is_aggregate() && !self.java {
            let value = if value.ty == target.ty && !matches!(value.form, Form::Literal) {
                value
            } else {
                self.convert(value, &target.ty)?
            };
            let value = self.doom(value);
            let code = match self.vector_setter(&target.ty) {
                Some(setter) => format!("{setter}({}, {})", target.code, value.code),
                None => format!("$cAssign({}, {}, {})", target.code, value.code, self.shape(&target.ty)?),
            };
            return Ok(Value { code, form: Form::Shared, ..target });
        }
        let (value, target) = (self.convert(value, &target.ty)?, self.decided(target));
        let code = match &target.form {
            Form::Variable | Form::Field(..) => format!("({} = {})", target.code, value.code),
            Form::Bits(field, width) => {
                format!("({} = {})", field.code, self.convert(value.clone(), width)?.code)
            }
            Form::Element(base, index) => format!("$cPut({base}, {index}, {})", value.code),
            Form::Letter(text, index) => {
                let (mut steps, letter) = (String::new(), self.temporary());
                let text = self.pinned((**text).clone(), &mut steps);
                let changed = format!("$cString.put({}, {index}, {letter} = {})", text.code, value.code);
                format!("({steps}{}, {letter})", self.store(text, value.map(changed, Type::Text))?.code)
            }
            _ => {
                let hint = "Only a variable, an element or a member can. Did you mean `==`?";
                return Err(Fault::syntax(target.at, "This cannot be given a value.", hint));
            }
        };
        Ok(target.map(code, target.ty.clone()))
    }
}
