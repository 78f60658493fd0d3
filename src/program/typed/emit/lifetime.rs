//! The destructors that run at other times than the end of a local's block, and the warning where one does not.

use super::Emitter;
use super::value::{Form, Value};
use crate::program::typed::fault::{Fault, Result};
use crate::program::typed::syntax::{ExprKind, Stmt, Variable};
use crate::program::typed::types::Type;
use crate::trace::Code;

/// The temporaries of the whole expression being emitted.
#[derive(Default)]
pub enum Doomed {
    /// There is no such expression.
    #[default]
    Outside,
    None,
    /// The variable that lists them.
    Listed(String),
}

impl Emitter<'_> {
    /// Emits an expression that is part of no other. Its temporaries are destroyed at its end.
    pub(super) fn full_expression(&mut self, emit: impl FnOnce(&mut Self) -> Result<Value>) -> Result<Value> {
        let outer = std::mem::replace(&mut self.context.doomed, Doomed::None);
        let value = emit(self);
        match (std::mem::replace(&mut self.context.doomed, outer), value?) {
            (Doomed::Listed(list), value) => {
                Ok(Value { code: format!("$cAfter({list} = [], {})", value.code), ..value })
            }
            (_, value) => Ok(value),
        }
    }

    /// Has a value destroyed at the end of the whole expression, if it is a temporary and that would show.
    pub(super) fn doom(&mut self, value: Value) -> Value {
        if !matches!((&value.form, &value.ty), (Form::Temporary, Type::Class(_)))
            || !self.links.has_busy_destructor(&value.ty)
        {
            return value;
        }
        let list = match &self.context.doomed {
            Doomed::Outside => return value,
            Doomed::None => self.temporary(),
            Doomed::Listed(list) => list.clone(),
        };
        let code = format!("$cDoom({list}, {})", value.code);
        self.context.doomed = Doomed::Listed(list);
        Value { code, form: Form::Shared, ..value }
    }

    /// Converts an argument. A parameter that is an object dies with the caller's expression, as under gcc.
    pub(super) fn argument(&mut self, argument: Value, to: &Type) -> Result<Value> {
        let &Type::Class(class) = to.referent() else { return self.convert(argument, to) };
        let is_kin = matches!(argument.ty, Type::Class(own) if self.links.derives(own, class));
        if self.java || argument.ty.is_loose() {
            self.convert(argument, to)
        } else if is_kin && to.referent() != to {
            Ok(self.doom(argument))
        } else {
            let made = self.convert(argument, to.referent())?;
            Ok(self.doom(made))
        }
    }

    /// Whether a local is a smart pointer that starts with a new object, whose destructor would show.
    pub(super) fn owns_new(&self, variable: &Variable, statement: &Stmt) -> bool {
        let Some(mut value) = variable.value.as_ref() else { return false };
        if let ExprKind::Construct(_, arguments) = &*value.kind
            && let [only] = &arguments[..]
        {
            value = only;
        }
        let ExprKind::New(object) = &*value.kind else { return false };
        let (ExprKind::Construct(ty, _) | ExprKind::Cast(ty, _)) = &*object.kind else { return false };
        let before = statement.at.bytes().start..=object.at.bytes().start;
        self.links.has_busy_destructor(ty)
            && self.program.holders.iter().any(|(_, at)| before.contains(&at.bytes().start))
    }

    /// Once for each class, where a container or a smart pointer holds objects whose destructor would show.
    pub(super) fn undestroyed(&self) -> Vec<Fault> {
        let (mut warnings, mut warned) = (Vec::new(), Vec::new());
        for (ty, at) in &self.program.holders {
            let is_handled =
                self.owners.iter().any(|statement| statement.bytes().contains(&at.bytes().start));
            let &Type::Class(class) = ty else { continue };
            let mut kinds = (0..self.program.classes.len()).filter(|&kind| self.links.derives(kind, class));
            if is_handled
                || warned.contains(&class)
                || !kinds.any(|kind| self.links.has_busy_destructor(&Type::Class(kind)))
            {
                continue;
            }
            warned.push(class);
            let message = format!(
                "The destructor of `{}` is not run here for what a container, or a smart pointer that is handed on, holds.",
                self.describe(ty)
            );
            warnings.push(Fault::new(
                Code::Unsupported,
                *at,
                &message,
                "If it pops or draws, keep the object in a plain local.",
            ));
        }
        warnings
    }
}
