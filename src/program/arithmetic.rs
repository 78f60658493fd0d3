//! The sums that may be typed where a number is wanted: `-8/2`, `3 * (1 + 0.5)`, `sqrt(2)/2`.

use oxc_allocator::Allocator;
use oxc_ast::ast::{BinaryOperator, Expression, Statement, UnaryOperator};
use oxc_parser::Parser;
use oxc_span::SourceType;

/// This also bounds the parser's depth.
const MAX_LENGTH: usize = 80;

/// A comma is a decimal point. There is no answer unless it is finite.
pub fn calculate(typed: &str) -> Option<f64> {
    let text = typed.trim().replace('−', "-").replace('×', "*").replace(',', ".").to_lowercase();
    // JavaScript would read `010` as eight.
    let number = text.parse().ok().or_else(|| work_out(&text))?;
    number.is_finite().then_some(number)
}

fn work_out(text: &str) -> Option<f64> {
    if text.len() > MAX_LENGTH || text.contains("//") {
        return None;
    }
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, text, SourceType::mjs()).parse();
    match &parsed.program.body[..] {
        [Statement::ExpressionStatement(only)] if parsed.diagnostics.is_empty() => value(&only.expression),
        _ => None,
    }
}

fn value(expression: &Expression) -> Option<f64> {
    match expression {
        Expression::NumericLiteral(number) => number.raw?.as_str().parse().ok(),
        Expression::Identifier(name) if name.name == "pi" || name.name == "π" => Some(std::f64::consts::PI),
        Expression::ParenthesizedExpression(inner) => value(&inner.expression),
        Expression::UnaryExpression(unary) => match unary.operator {
            UnaryOperator::UnaryNegation => Some(-value(&unary.argument)?),
            UnaryOperator::UnaryPlus => value(&unary.argument),
            _ => None,
        },
        Expression::BinaryExpression(binary) => {
            let (left, right) = (value(&binary.left)?, value(&binary.right)?);
            match binary.operator {
                BinaryOperator::Addition => Some(left + right),
                BinaryOperator::Subtraction => Some(left - right),
                BinaryOperator::Multiplication => Some(left * right),
                BinaryOperator::Division => Some(left / right),
                _ => None,
            }
        }
        Expression::CallExpression(call)
            if call.callee.is_specific_id("sqrt") && call.arguments.len() == 1 =>
        {
            Some(value(call.arguments[0].as_expression()?)?.sqrt())
        }
        _ => None,
    }
}
