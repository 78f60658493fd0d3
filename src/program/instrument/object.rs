//! Hooks the objects that a model may be made of: the names that they are given, and the calls that
//! are about one of them.

use oxc_ast::ast::{
    CallExpression, Class, Expression, FormalParameters, Function, FunctionBody, StaticMemberExpression,
    ThisExpression,
};
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::ScopeFlags;
use oxc_span::GetSpan;

use super::{Pass, shown_name};
use crate::trace::Dialect;

impl Pass<'_> {
    /// Visits a value that is about to be stored under a name.
    pub(super) fn visit_stored(&mut self, value: &Expression, name: &str) {
        if !self.makes_object(value) || name.starts_with('$') {
            return self.visit_expression(value);
        }
        self.insert(value.span().start, " $hbName(".into());
        self.visit_expression(value);
        self.insert(value.span().end, format!(",{:?})", shown_name(name)));
    }

    /// A node of a scene graph often comes from a function of the program's.
    pub(super) fn makes_object(&self, value: &Expression) -> bool {
        is_new(value)
            || (self.found.dialect == Dialect::Three && matches!(value, Expression::CallExpression(_)))
    }
}

/// `new Wheel()`, or a chain of calls that sets one up.
fn is_new(value: &Expression) -> bool {
    match value {
        Expression::NewExpression(_) => true,
        Expression::CallExpression(call) => {
            call.callee.as_member_expression().is_some_and(|member| is_new(member.object()))
        }
        _ => false,
    }
}

/// The object that a function is about: `this`, or else the first parameter whose fields it reads.
pub(super) fn subject(parameters: &FormalParameters, body: &FunctionBody) -> Option<String> {
    let mut uses = Uses::default();
    uses.visit_function_body(body);
    if uses.this {
        // `this` does not exist until `super` has been called.
        return (!uses.calls_super).then(|| "this".into());
    }
    let mut names = parameters.items.iter().filter_map(|it| it.pattern.get_identifier_name());
    names.find(|name| uses.read.iter().any(|read| read == name.as_str())).map(|name| name.to_string())
}

#[derive(Default)]
struct Uses {
    this: bool,
    calls_super: bool,
    /// The variables that have a field read, which is not a call of a method.
    read: Vec<String>,
}

impl<'a> Visit<'a> for Uses {
    fn visit_this_expression(&mut self, _: &ThisExpression) {
        self.this = true;
    }

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        match &it.object {
            Expression::Identifier(object) => self.read.push(object.name.to_string()),
            object => self.visit_expression(object),
        }
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.calls_super |= it.callee.is_super();
        match &it.callee {
            Expression::StaticMemberExpression(method) if method.object.is_identifier_reference() => {
                self.visit_arguments(&it.arguments);
            }
            _ => walk::walk_call_expression(self, it),
        }
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_class(&mut self, _: &Class<'a>) {}
}
