//! Hooks the variables that may be joints, so that a pose can replace their starting values, and read
//! and write them later.

use oxc_ast::ast::{
    AssignmentTarget, CallExpression, Expression, FunctionBody, IdentifierReference, NewExpression,
    Statement, StaticMemberExpression, VariableDeclaration,
};
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

use super::Pass;
use crate::program::piece::Origin;
use crate::trace::Dialect;

const MAX_VARIABLES: usize = 1000;

impl Pass<'_> {
    /// Visits a statement that stands directly in a script or a function. `is_outer` says that its
    /// declarations last as long as the program.
    pub(super) fn body_statement(&mut self, statement: &Statement, is_outer: bool) {
        match statement {
            Statement::VariableDeclaration(declaration) if is_outer => {
                return self.hook_declaration(declaration);
            }
            // The translator opens one after each local that has a destructor.
            Statement::TryStatement(it) if is_outer && matches!(self.piece.origin, Origin::Marks(_)) => {
                it.block.body.iter().for_each(|statement| self.body_statement(statement, true));
                it.handler.iter().for_each(|handler| self.visit_catch_clause(handler));
                return it.finalizer.iter().for_each(|last| self.visit_block_statement(last));
            }
            Statement::ExpressionStatement(line) => {
                // A page may draw before it has finished starting, by a call such as this.
                if let Expression::CallExpression(call) = &line.expression
                    && is_outer
                    && call.callee.is_identifier_reference()
                    && (self.piece.text.contains("getContext") || self.found.dialect == Dialect::Three)
                {
                    self.insert(line.span.start, ";$hbReady();".into());
                }
                if let Expression::AssignmentExpression(assignment) = &line.expression
                    && let AssignmentTarget::AssignmentTargetIdentifier(target) = &assignment.left
                    && assignment.operator.is_assign()
                    && self.is_lasting(target)
                    && self.can_hook(&target.name, &assignment.right)
                    && is_independent(&assignment.right)
                {
                    self.visit_identifier_reference(target);
                    self.found.independent.insert(target.name.to_string());
                    self.found.hooked.insert(target.name.to_string());
                    return self.wrap(&assignment.right, "$hbAssign", &target.name, true, true);
                }
            }
            _ => {}
        }
        self.visit_statement(statement);
    }

    pub(super) fn hook_declaration(&mut self, declaration: &VariableDeclaration) {
        for declarator in &declaration.declarations {
            self.visit_binding_pattern(&declarator.id);
            self.given_name = declarator
                .init
                .as_ref()
                .map(|value| (value.span(), self.text(declarator.id.span()).to_owned()));
            let binding = declarator.id.get_binding_identifier().filter(|binding| {
                !self.found.hooked.contains(binding.name.as_str())
                    && declarator.init.as_ref().is_none_or(|value| self.can_hook(&binding.name, value))
            });
            let Some(binding) = binding else {
                let name = declarator.id.get_identifier_name().map_or("", |name| name.as_str());
                declarator.init.iter().for_each(|value| self.visit_stored(value, name));
                continue;
            };
            let name = binding.name.as_str();
            self.found.hooked.insert(name.to_owned());
            self.lasting.insert(binding.symbol_id());
            match &declarator.init {
                Some(value) => {
                    let independent = is_independent(value);
                    self.found.independent.extend(independent.then(|| name.to_owned()));
                    self.wrap(value, "$hbVariable", name, independent, !declaration.kind.is_const());
                }
                // A `var` may have had a value before it is declared.
                None => {
                    let value = if declaration.kind.is_var() { name } else { "void 0" };
                    self.insert(
                        declarator.span.end,
                        format!("=$hbVariable({value}{}", access(name, true, true)),
                    );
                }
            }
        }
    }

    fn is_lasting(&self, name: &IdentifierReference) -> bool {
        self.scoping
            .get_reference(name.reference_id())
            .symbol_id()
            .is_none_or(|symbol| self.lasting.contains(&symbol))
    }

    fn can_hook(&self, name: &str, value: &Expression) -> bool {
        self.found.hooked.len() < MAX_VARIABLES
            && !name.starts_with('$')
            && !value.is_anonymous_function_definition()
    }

    fn wrap(&mut self, value: &Expression, hook: &str, name: &str, independent: bool, writable: bool) {
        self.insert(value.span().start, format!(" {hook}(("));
        self.stored = Some((value.span(), name.to_owned()));
        self.visit_expression(value);
        self.insert(value.span().end, format!("){}", access(name, independent, writable)));
    }
}

/// Whether a function holds the whole program, as a load handler or an instance of p5.js does.
pub(super) fn holds_functions(body: &FunctionBody) -> bool {
    body.statements.iter().any(|statement| match statement {
        Statement::FunctionDeclaration(_) | Statement::ClassDeclaration(_) => true,
        Statement::VariableDeclaration(it) => {
            it.declarations.iter().flat_map(|it| &it.init).any(Expression::is_function)
        }
        Statement::ExpressionStatement(line) => {
            matches!(&line.expression, Expression::AssignmentExpression(it) if it.right.is_function())
        }
        _ => false,
    })
}

/// The rest of a hook's arguments.
fn access(name: &str, independent: bool, writable: bool) -> String {
    let setter = if writable { format!(",$hbValue=>{name}=$hbValue") } else { String::new() };
    format!(",{:?},{independent},()=>{name}{setter})", super::shown_name(name))
}

/// Whether a starting value owes nothing to other numbers of the program, and so may be a joint in
/// its own right.
fn is_independent(value: &Expression) -> bool {
    let mut inputs = Inputs(false);
    inputs.visit_expression(value);
    !inputs.0
}

struct Inputs(bool);

fn is_arithmetic(name: &str) -> bool {
    let is_shouted = name.bytes().all(|byte| !byte.is_ascii_lowercase());
    matches!(name, "Math" | "canvas" | "pi" | "undefined")
        || name.starts_with('$')
        || (is_shouted
            && name.split('_').any(|word| matches!(word, "PI" | "TAU" | "DEG" | "RAD" | "DEG2RAD")))
}

impl<'a> Visit<'a> for Inputs {
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.0 |= !is_arithmetic(&it.name);
    }

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        if !is_arithmetic(&it.property.name) && it.property.name != "radians" {
            walk::walk_static_member_expression(self, it);
        }
    }

    fn visit_this_expression(&mut self, _: &oxc_ast::ast::ThisExpression) {
        self.0 = true;
    }

    // A helper such as `radians(30)` is no input, but the object of a method is.
    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        // These are how translated code makes an object, so they are like `new`.
        let method = it.callee.as_member_expression().and_then(|member| member.static_property_name());
        if method.is_some_and(|name| name.contains("$new"))
            || ["$cZero", "$cMake", "$cWith", "$cFill"].iter().any(|name| it.callee.is_specific_id(name))
        {
            return;
        }
        if it.callee.is_member_expression() {
            self.visit_expression(&it.callee);
        }
        self.visit_arguments(&it.arguments);
    }

    // The fields of an object are each their own number.
    fn visit_new_expression(&mut self, _: &NewExpression<'a>) {}

    fn visit_function_body(&mut self, _: &FunctionBody<'a>) {}
}
