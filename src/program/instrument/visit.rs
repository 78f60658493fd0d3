//! What the pass does at each kind of node.

use oxc_ast::AstKind;
use oxc_ast::ast::{
    ArrowFunctionBody, ArrowFunctionExpression, AssignmentExpression, CallExpression, Expression, Function,
    IdentifierReference, NewExpression, ReturnStatement, Statement, UnaryOperator, VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::ScopeFlags;
use oxc_span::{GetSpan, Span};

use super::{Pass, matrix, object, shown_name};
use crate::trace::{Dialect, SiteKind};

impl<'a> Visit<'a> for Pass<'_> {
    fn enter_node(&mut self, node: AstKind<'a>) {
        let named = match node {
            AstKind::StaticMemberExpression(member) if member.property.name != "toFixed" => {
                self.note_use(&member.property.name);
                return self.not_a_number = Some(member.object.span());
            }
            AstKind::ExpressionStatement(it) => return self.statement = Some(it.expression.span()),
            AstKind::ComputedMemberExpression(member) => {
                return self.not_a_number = Some(member.object.span());
            }
            AstKind::UnaryExpression(unary) if unary.operator == UnaryOperator::Typeof => {
                return self.not_a_number = Some(unary.argument.span());
            }
            AstKind::ObjectExpression(it) => {
                let name = self.name_for(it.span).filter(|name| !name.contains('$'));
                self.objects.retain(|(outer, _)| outer.contains_inclusive(it.span));
                return self.objects.push((it.span, name.map_or(String::new(), |name| name + ".")));
            }
            AstKind::AwaitExpression(_) if self.function == 0 => return self.awaits = true,
            AstKind::ObjectProperty(it) if it.shorthand => {
                if matches!(&it.value, Expression::Identifier(name) if self.imported(name).is_some()) {
                    self.insert(it.span.start, format!("{}:", self.text(it.span)));
                }
                return;
            }
            AstKind::ObjectProperty(it) if it.value.is_function() => {
                let object = self.objects.iter().rfind(|(object, _)| object.contains_inclusive(it.span));
                let name = object.map_or("", |(_, name)| name).to_owned() + self.text(it.key.span());
                return self.given_name = Some((it.value.span(), name));
            }
            AstKind::ObjectProperty(it) => Some((it.value.span(), it.key.span())),
            AstKind::AssignmentExpression(it) => {
                let field = it.left.as_member_expression().and_then(|member| member.static_property_info());
                // A method is named after its object, or the function that makes such objects.
                if let Some((object, _)) =
                    self.text(it.left.span()).split_once('.').filter(|_| it.right.is_function())
                    && let Some((_, method)) = field
                    && object != "window"
                {
                    let class = if object == "this" { &self.top_function } else { object };
                    return self.given_name = Some((
                        it.right.span(),
                        format!("{class}.{method}").trim_start_matches('.').to_owned(),
                    ));
                }
                let name = match (field, it.left.as_member_expression()) {
                    (Some((_, "prototype")), Some(member)) => member.object().span(),
                    _ => field.map_or(it.left.span(), |(span, _)| span),
                };
                Some((it.right.span(), name))
            }
            AstKind::Class(it) => {
                let name = self.name_for(it.span).or(it.id.as_ref().map(|id| id.name.to_string()));
                return self.class = name.map_or(String::new(), |name| format!("{}.", shown_name(&name)));
            }
            AstKind::MethodDefinition(it) => {
                return self.given_name =
                    Some((it.value.span, format!("{}{}", self.class, self.text(it.key.span()))));
            }
            AstKind::PropertyDefinition(it) => it.value.as_ref().map(|value| (value.span(), it.key.span())),
            _ => return,
        };
        self.given_name = named.map(|(value, name)| (value, self.text(name).to_owned()));
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        let name = it.name.as_str();
        if name != self.top_function && !self.found.mentioned.contains(name) {
            self.found.mentioned.insert(name.to_owned());
        }
        self.note_use(shown_name(name));
        self.follow_binding(it);
        let reference = self.scoping.get_reference(it.reference_id());
        if reference.is_write() && reference.is_read() {
            self.found.stepped.insert(shown_name(name).to_owned());
        }
        if reference.symbol_id().is_none() {
            let free = self.found.free(name);
            free.assigned |= reference.is_write();
            free.may_be_number &= self.not_a_number != Some(it.span);
            free.called |= self.callee == Some(it.span);
        }
    }

    // Giving a canvas a size clears it, which is a step.
    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        let field = it.left.as_member_expression().and_then(|member| member.static_property_name());
        self.stored = Some((it.right.span(), self.text(it.left.span()).to_owned()));
        if self.found.dialect == Dialect::Three && self.sets_node(it) {
            return;
        }
        if self.found.tracks_matrices && it.operator.is_assign() && matrix::is_path(&it.right) {
            self.visit_assignment_target(&it.left);
            return self.visit_alias(&it.right, it.left.span());
        }
        if let Some(name) = it.left.get_identifier_name().filter(|_| self.makes_object(&it.right)) {
            self.visit_assignment_target(&it.left);
            return self.visit_stored(&it.right, name);
        }
        if self.found.dialect != Dialect::Canvas || !matches!(field, Some("width" | "height")) {
            return walk::walk_assignment_expression(self, it);
        }
        let site = self.site(SiteKind::Call, it.span, self.text(it.left.span()).chars().take(60).collect());
        self.visit_assignment_target(&it.left);
        self.insert(it.right.span().start, " $hbAt((".into());
        self.visit_expression(&it.right);
        self.insert(it.right.span().end, format!("),{site},$hb{})", self.borders));
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let hook = self.node_hook(&it.callee, false);
        self.hooked(hook, it.span, &it.callee, |pass| pass.call(it.span, &it.callee, &it.arguments));
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        let hook = self.node_hook(&it.callee, true);
        self.hooked(hook, it.span, &it.callee, |pass| pass.call(it.span, &it.callee, &it.arguments));
    }

    fn visit_function(&mut self, it: &Function<'a>, _: ScopeFlags) {
        let name = self.name_for(it.span).or_else(|| it.id.as_ref().map(|id| id.name.to_string()));
        self.visit_formal_parameters(&it.params);
        if let Some(body) = &it.body {
            self.function_body(it.span, name, object::subject(&it.params, body), body);
        }
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        let (Some(name), Some(value)) = (it.id.get_identifier_name(), &it.init) else {
            return walk::walk_variable_declarator(self, it);
        };
        self.given_name = Some((value.span(), name.to_string()));
        self.stored = Some((value.span(), name.to_string()));
        if self.found.tracks_matrices && matrix::is_path(value) {
            return self.visit_alias(value, it.id.span());
        }
        self.visit_stored(value, &name);
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        let name = self.name_for(it.span);
        self.visit_formal_parameters(&it.params);
        if let ArrowFunctionBody::FunctionBody(body) = &it.body {
            let subject = object::subject(&it.params, body).filter(|subject| subject != "this");
            return self.function_body(it.span, name, subject, body);
        }
        self.border(SiteKind::Function, it.span, name, |pass, site, scope| {
            pass.insert(
                it.body.span().start,
                format!("{{const $hb{scope}=$hbEnter({site});return $hbLeave("),
            );
            pass.visit_arrow_function_body(&it.body);
            pass.insert(it.body.span().end, format!(",$hb{scope})}}"));
        });
    }

    fn visit_return_statement(&mut self, it: &ReturnStatement<'a>) {
        let (scope, row) = (self.function, self.span(it.span).row);
        if scope == 0 {
            walk::walk_return_statement(self, it);
        } else if let Some(value) = &it.argument {
            self.insert(value.span().start, " $hbLeave((".into());
            self.visit_expression(value);
            self.insert(value.span().end, format!("),$hb{scope},{row})"));
        } else {
            let end = if self.text(it.span).ends_with(';') { "" } else { ";" };
            self.insert(
                it.span.start + "return".len() as u32,
                format!(" $hbLeave(void 0,$hb{scope},{row}){end}"),
            );
        }
    }

    fn visit_statement(&mut self, it: &Statement<'a>) {
        let body = match it {
            Statement::ForStatement(it) => {
                it.init.iter().for_each(|init| self.visit_for_statement_init(init));
                it.test.iter().chain(&it.update).for_each(|part| self.visit_expression(part));
                &it.body
            }
            Statement::ForInStatement(it) => {
                self.visit_for_statement_left(&it.left);
                self.visit_expression(&it.right);
                &it.body
            }
            Statement::ForOfStatement(it) => {
                self.visit_for_statement_left(&it.left);
                self.not_a_number = Some(it.right.span());
                self.visit_expression(&it.right);
                &it.body
            }
            Statement::WhileStatement(it) => {
                self.visit_expression(&it.test);
                &it.body
            }
            Statement::DoWhileStatement(repeat) => {
                self.loop_body(it, &repeat.body);
                return self.visit_expression(&repeat.test);
            }
            _ => return walk::walk_statement(self, it),
        };
        self.loop_body(it, body);
    }
}

impl Pass<'_> {
    /// Notes a variable or a field that may be an angle, by where it stands.
    fn note_use(&mut self, name: &str) {
        if self.in_rotation {
            self.found.turning.insert(name.to_owned());
        }
    }

    fn name_for(&mut self, function: Span) -> Option<String> {
        self.given_name.take().filter(|(span, _)| *span == function).map(|(_, name)| name)
    }
}
