//! Loops that only pass the time. Programs slow themselves down with them, and on a virtual clock they would
//! be wasted work or never end.

use oxc_ast::ast::{Argument, AssignmentTarget, Expression, ForStatement, SimpleAssignmentTarget, Statement};
use oxc_span::GetSpan;

use super::Pass;

/// A loop with a longer body is doing more than waiting.
const LONGEST_WAIT: usize = 2;

/// What the translator writes for the arithmetic of C's wider and narrower types.
const TYPED_ARITHMETIC: [&str; 4] = ["$cLong", "$cWide", "$cFloat", "$cMultiply"];

impl Pass<'_> {
    /// The code that each pass of a loop starts with, if the loop may be a delay. See `runtime/engine/host/delay.js`.
    pub(super) fn delay_hook(&self, statement: &Statement) -> Option<String> {
        let body = match statement {
            Statement::ForStatement(it) if it.update.is_some() => return self.skip_hook(it),
            Statement::ForStatement(it) => &it.body,
            Statement::WhileStatement(it) => &it.body,
            Statement::DoWhileStatement(it) => &it.body,
            _ => return None,
        };
        (length(body) <= LONGEST_WAIT).then(|| "$hbWait();".into())
    }

    /// For a loop that does nothing but count up or down to a bound.
    fn skip_hook(&self, it: &ForStatement) -> Option<String> {
        let counter = match it.update.as_ref()?.without_parentheses() {
            Expression::UpdateExpression(update) => match &update.argument {
                SimpleAssignmentTarget::AssignmentTargetIdentifier(name) => name.name,
                _ => return None,
            },
            Expression::AssignmentExpression(update) if is_arithmetic(&update.right) => match &update.left {
                AssignmentTarget::AssignmentTargetIdentifier(name) => name.name,
                _ => return None,
            },
            _ => return None,
        };
        let Expression::BinaryExpression(test) = it.test.as_ref()?.without_parentheses() else { return None };
        let bound = self.text(test.right.span());
        let is_count = length(&it.body) == 0
            && test.operator.is_compare()
            && [counter.to_string(), format!("$cWide({counter})")]
                .iter()
                .any(|it| it == self.text(test.left.without_parentheses().span()))
            && is_arithmetic(&test.right)
            && !bound.contains('\n');
        is_count.then(|| format!("{counter}=$hbSkip({counter},{bound});"))
    }
}

/// How many statements a body holds, not counting empty ones.
fn length(body: &Statement) -> usize {
    match body {
        Statement::EmptyStatement(_) => 0,
        Statement::BlockStatement(block) => block.body.iter().map(length).sum(),
        _ => 1,
    }
}

/// Whether working it out changes nothing.
fn is_arithmetic(expression: &Expression) -> bool {
    match expression.without_parentheses() {
        Expression::NumericLiteral(_) | Expression::Identifier(_) => true,
        Expression::UnaryExpression(it) => it.operator.is_arithmetic() && is_arithmetic(&it.argument),
        Expression::BinaryExpression(it) => is_arithmetic(&it.left) && is_arithmetic(&it.right),
        Expression::CallExpression(it) => {
            let is_operand = |argument: &Argument| {
                matches!(argument, Argument::StringLiteral(_))
                    || argument.as_expression().is_some_and(is_arithmetic)
            };
            TYPED_ARITHMETIC.iter().any(|name| it.callee.is_specific_id(name))
                && it.arguments.iter().all(is_operand)
        }
        _ => false,
    }
}
