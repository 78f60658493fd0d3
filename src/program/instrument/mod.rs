//! One pass over the syntax tree, that numbers the calls, marks the borders of functions and loops,
//! hooks the top-level variables and finds the undeclared names.
//!
//! Hooks are only ever spliced into a line, so the script keeps the user's line numbers. They are
//! defined in `runtime/host`.

mod findings;
mod module;
mod object;
mod syntax;
mod variable;

use std::collections::HashSet;

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{
    Argument, ArrowFunctionBody, ArrowFunctionExpression, AssignmentExpression, CallExpression, Expression,
    Function, FunctionBody, IdentifierReference, NewExpression, ReturnStatement, Statement, UnaryOperator,
    VariableDeclarator,
};
use oxc_ast_visit::{Visit, walk};
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{ScopeFlags, Scoping, SemanticBuilder, SymbolId};
use oxc_span::{GetSpan, SourceType, Span};

pub use findings::Findings;

use super::piece::{Form, Piece};
use super::{Script, Source};
use crate::sort;
use crate::trace::{Diagnostic, Dialect, Site, SiteKind};
use findings::TopFunction;

/// A script that imports or exports starts with this.
pub const MODULE_MARK: &str = "/*module*/";

/// Functions of these libraries take the matrix that they write as their first argument.
const MATRIX_LIBRARIES: [&str; 4] = ["matrix", "mat2d", "mat3", "mat4"];

/// The calls that most of a frame is made of, by their last word. They are quick, or mind the clock
/// themselves, so their sites can be announced without the hook that watches it.
const STEP_CALLS: &str = "save restore push pop pushMatrix popMatrix translate rotate rotateX rotateY rotateZ scale \
    beginPath closePath moveTo lineTo arc stroke fillRect strokeRect rect ellipse circle line vertex box sphere \
    cylinder glPushMatrix glPopMatrix glTranslatef glRotatef glScalef glColor3f glNormal3f glVertex2f glVertex3f \
    glutSolidCube glutSolidSphere sin cos";

pub fn instrument(source: &Source, piece: &Piece, found: &mut Findings) -> Result<Script, Diagnostic> {
    let allocator = Allocator::default();
    let is_handler = matches!(piece.form, Form::Handler { .. });
    let options = ParseOptions { allow_return_outside_function: is_handler, ..Default::default() };
    let parsed =
        Parser::new(&allocator, &piece.text, SourceType::unambiguous()).with_options(options).parse();
    let analysed = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
    if let Some(error) = parsed.diagnostics.iter().chain(analysed.diagnostics.iter()).next() {
        let labels =
            error.labels.iter().map(|label| label.offset() as usize..(label.offset() + label.len()) as usize);
        return Err(syntax::explain(source, piece, &error.message, error.help.as_deref(), labels.collect()));
    }
    let scoping = analysed.semantic.scoping();
    let mut pass = Pass {
        source,
        piece,
        scoping,
        found,
        edits: Vec::new(),
        lasting: scoping.iter_bindings_in(scoping.root_scope_id()).collect(),
        is_module: matches!(piece.form, Form::File { is_module: true, .. }),
        exports: String::new(),
        not_a_number: None,
        callee: None,
        given_name: None,
        top_function: String::new(),
        class: String::new(),
        method_of: Vec::new(),
        objects: Vec::new(),
        in_rotation: false,
        in_sine: false,
        statement: None,
        borders: 0,
        function: 0,
    };
    if let Some(hashbang) = &parsed.program.hashbang {
        pass.insert(hashbang.span.start, "//".into());
    }
    for statement in &parsed.program.body {
        pass.top_level(statement, is_handler)?;
    }
    if !pass.is_module {
        let names =
            scoping.iter_bindings_in(scoping.root_scope_id()).map(|symbol| scoping.symbol_name(symbol));
        pass.found.globals.extend(names.map(str::to_owned));
    }
    Ok(pass.finish())
}

/// A name without the suffix that the translator gives it to tell it from another.
fn shown_name(name: &str) -> &str {
    name.split('$').next().filter(|stem| !stem.is_empty()).unwrap_or(name)
}

struct Pass<'s> {
    source: &'s Source,
    piece: &'s Piece,
    scoping: &'s Scoping,
    found: &'s mut Findings,
    /// Text to put in place of a span, which is empty but for `import` and `export`.
    edits: Vec<(Span, String)>,
    /// The variables that last as long as the program.
    lasting: HashSet<SymbolId>,
    is_module: bool,
    /// Getters for what it exports.
    exports: String,
    /// The name, soon to be visited, that is called or has a field read.
    not_a_number: Option<Span>,
    /// The name, soon to be visited, that is called or rendered.
    callee: Option<Span>,
    /// The function, soon to be visited, that takes its name from a variable or a key.
    given_name: Option<(Span, String)>,
    /// The name of the top-level function around this place.
    top_function: String,
    /// The name of the latest class, and a dot.
    class: String,
    /// The classes whose methods enclose this place.
    method_of: Vec<String>,
    /// The object literals that have a name, which their methods go by.
    objects: Vec<(Span, String)>,
    in_rotation: bool,
    in_sine: bool,
    /// The expression, soon to be visited, that is a whole statement.
    statement: Option<Span>,
    /// How many functions and loops enclose this place. The innermost keeps its scope in `$hb{borders}`.
    borders: u32,
    /// The value of `borders` in the innermost function's own body.
    function: u32,
}

impl Pass<'_> {
    fn top_level(&mut self, statement: &Statement, is_handler: bool) -> Result<(), Diagnostic> {
        let site = self.found.sites.len();
        if let Some(declaration) = statement.as_module_declaration() {
            return self.module_declaration(declaration);
        }
        let Statement::FunctionDeclaration(function) = statement else {
            self.body_statement(statement, !is_handler);
            let declares =
                matches!(statement, Statement::VariableDeclaration(_) | Statement::ClassDeclaration(_));
            self.found.acts_at_top |= !declares && self.found.sites.len() > site;
            return Ok(());
        };
        self.top_function = function.id.as_ref().map_or(String::new(), |id| id.name.to_string());
        self.visit_statement(statement);
        let parameters = function.params.items.iter().map_while(|it| it.pattern.get_identifier_name());
        self.found.functions.push(TopFunction {
            name: std::mem::take(&mut self.top_function),
            parameters: parameters.map(|name| name.to_string()).collect(),
            site,
            size: self.found.sites.len() - site,
        });
        Ok(())
    }

    /// The site is announced after the last argument, when every call inside this one is over.
    fn call(&mut self, span: Span, callee: &Expression, arguments: &[Argument]) {
        let called = self.text(callee.span()).to_owned();
        let is_own_stack =
            self.found.dialect == Dialect::Matrix && matches!(&*called, "mpush" | "mpop" | "mclear");
        if is_own_stack {
            self.insert(span.start, "$hbStack(".into());
        }
        let (is_statement, sites_before) = (self.statement == Some(span), self.found.sites.len());
        self.not_a_number = Some(callee.span());
        self.callee = Some(match callee {
            Expression::StaticMemberExpression(member) if member.property.name == "render" => {
                member.object.span()
            }
            _ => callee.span(),
        });
        self.visit_expression(callee);
        // The translator's own helpers are no calls of the user's.
        if callee.is_identifier_reference() && called.starts_with('$') && called.len() > 1 {
            return arguments.iter().for_each(|argument| self.visit_argument(argument));
        }
        let start = match callee {
            // In a chain of calls over several lines, each belongs to the line with its name.
            Expression::StaticMemberExpression(member) if called.contains('\n') => member.property.span.start,
            _ => span.start,
        };
        let name = shown_name(self.text(Span::new(start, callee.span().end))).chars().take(60).collect();
        let site = self.site(SiteKind::Call, Span::new(start, span.end), name);
        let mut words = called.rsplit('.');
        let last_word = words.next().unwrap_or_default();
        let (turns, is_step) =
            (last_word.contains("otat"), STEP_CALLS.split(' ').any(|call| call == last_word));
        if words.next().is_some_and(|word| MATRIX_LIBRARIES.contains(&word)) {
            self.found.sites[site].subject =
                arguments.first().map(|out| self.text(out.span()).chars().take(30).collect());
        }
        let announce = format!(",{site},$hb{})", self.borders);
        let write = format!("$hbPlace[0]={site},$hbPlace[1]=$hb{},", self.borders);
        let was_in = (self.in_rotation, self.in_sine);
        self.in_rotation |= turns;
        self.in_sine |= matches!(last_word, "sin" | "cos" | "sinf" | "cosf");
        match arguments.split_last() {
            Some((last, others)) => {
                others.iter().for_each(|argument| self.visit_argument(argument));
                let value = match last {
                    Argument::SpreadElement(spread) => spread.argument.span(),
                    _ => last.span(),
                };
                let (opening, sites) = (self.edits.len(), self.found.sites.len());
                self.insert(value.start, "$hbAt(".into());
                self.visit_argument(last);
                let is_plain = is_step && self.found.sites.len() == sites;
                if is_plain {
                    self.edits[opening].1 = format!("({write}");
                }
                self.insert(value.end, if is_plain { ")".into() } else { announce.clone() });
            }
            None if is_step && is_statement && site == sites_before => self.insert(span.start, write),
            // `new Thing` has no brackets to put it in.
            None if callee.span().end == span.end => {}
            None => self.insert(span.end - 1, format!("...$hbAt($hbNone{announce}")),
        }
        (self.in_rotation, self.in_sine) = was_in;
        if is_own_stack {
            self.insert(span.end, format!(",{called:?},$hbAt(typeof m=='function'&&m(){announce})"));
        }
    }

    fn function_body(
        &mut self,
        span: Span,
        name: Option<String>,
        subject: Option<String>,
        body: &FunctionBody,
    ) {
        let start = body.directives.last().map_or(body.span.start + 1, |directive| directive.span.end);
        let is_outer = self.borders == 0 && variable::holds_functions(body);
        self.border(SiteKind::Function, span, name, |pass, site, scope| {
            pass.insert(start, format!(";const $hb{scope}=$hbEnter({site});"));
            if let Some(subject) = subject {
                pass.insert(start, format!("$hbAbout($hb{scope},{subject});"));
                pass.found.sites[site].has_subject = true;
            }
            let row = pass.found.sites[site].span.row;
            if let Some(name) = (row..row + 3).find_map(|row| pass.found.watches.get(&row)) {
                pass.insert(start, format!("typeof {name}=='undefined'||$hbWatch({name},'{name}');"));
            }
            body.statements.iter().for_each(|statement| pass.body_statement(statement, is_outer));
            pass.insert(body.span.end - 1, format!(";$hbLeave(0,$hb{scope})"));
        });
    }

    fn loop_body(&mut self, span: Span, body: &Statement) {
        self.border(SiteKind::Loop, span, None, |pass, site, scope| {
            let opening = pass.edits.len();
            pass.insert(body.span().start, format!("{{const $hb{scope}=[$hb{},{site},{site},0];", scope - 1));
            pass.visit_statement(body);
            pass.insert(body.span().end, "}".into());
            // With no call inside, only this can tell which loop never ends.
            if pass.found.sites.len() == site + 1 {
                pass.edits[opening].1 = format!("{{$hbPlace[0]={site};");
            }
        });
    }

    /// Marks a function or a loop. A function that calls nothing makes no step, and needs no scope.
    fn border(
        &mut self,
        kind: SiteKind,
        span: Span,
        name: Option<String>,
        mark: impl FnOnce(&mut Self, usize, u32),
    ) {
        let (edits, function) = (self.edits.len(), self.function);
        let site = self.site(kind, span, shown_name(&name.unwrap_or_default()).to_owned());
        self.borders += 1;
        if kind == SiteKind::Function {
            self.function = self.borders;
        }
        mark(self, site, self.borders);
        self.borders -= 1;
        self.function = function;
        let hooks_variable =
            |(_, code): &(Span, String)| code.contains("$hbAssign") || code.contains("$hbVariable");
        if kind == SiteKind::Function
            && self.found.sites.len() == site + 1
            && !self.edits[edits..].iter().any(hooks_variable)
        {
            self.found.sites.pop();
            self.edits.truncate(edits);
        }
    }

    /// Notes a variable or a field that may be an angle, by where it stands.
    fn note_use(&mut self, name: &str) {
        self.found.turning.extend(self.in_rotation.then(|| name.to_owned()));
        self.found.circling.extend(self.in_sine.then(|| name.to_owned()));
    }

    fn name_for(&mut self, function: Span) -> Option<String> {
        self.given_name.take().filter(|(span, _)| *span == function).map(|(_, name)| name)
    }

    fn site(&mut self, kind: SiteKind, span: Span, name: String) -> usize {
        let span = self.span(span);
        self.found.sites.push(Site { kind, span, name, ..Site::default() });
        self.found.sites.len() - 1
    }

    fn insert(&mut self, at: u32, text: String) {
        self.edits.push((Span::empty(at), text));
    }

    fn text(&self, span: Span) -> &str {
        span.source_text(&self.piece.text)
    }

    fn span(&self, span: Span) -> crate::trace::Span {
        self.piece.span(self.source, span.start as usize..span.end as usize)
    }

    fn finish(mut self) -> Script {
        sort::by_key(&mut self.edits, |(span, _)| span.start);
        let text = &self.piece.text;
        let mut code = String::from(if self.is_module { MODULE_MARK } else { "" });
        if !self.exports.is_empty() {
            code += &format!("$hbExport($hbExports,{{{}}});", self.exports);
        }
        let mut copied = 0;
        for (span, replacement) in &self.edits {
            code.push_str(&text[copied..span.start as usize]);
            code.push_str(replacement);
            copied = span.end as usize;
        }
        code.push_str(&text[copied..]);
        // The engine reads a C string, and a zero byte can only be in a comment or a text.
        Script { rows: self.piece.rows(self.source), ..Script::plain(code.replace('\0', "\\x00")) }
    }
}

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
        if let Some(name) = it.left.get_identifier_name().filter(|_| object::is_new(&it.right)) {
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
        self.call(it.span, &it.callee, &it.arguments);
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        self.call(it.span, &it.callee, &it.arguments);
    }

    fn visit_function(&mut self, it: &Function<'a>, _: ScopeFlags) {
        let name = self.name_for(it.span).or_else(|| it.id.as_ref().map(|id| id.name.to_string()));
        self.visit_formal_parameters(&it.params);
        if let Some(body) = &it.body {
            let outer = self.method_of.len();
            self.method_of.extend(name.as_ref().and_then(|name| Some(name.split_once('.')?.0.to_owned())));
            self.function_body(it.span, name, object::subject(&it.params, body), body);
            self.method_of.truncate(outer);
        }
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        let (Some(name), Some(value)) = (it.id.get_identifier_name(), &it.init) else {
            return walk::walk_variable_declarator(self, it);
        };
        self.given_name = Some((value.span(), name.to_string()));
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
            Statement::DoWhileStatement(it) => {
                self.loop_body(it.span, &it.body);
                return self.visit_expression(&it.test);
            }
            _ => return walk::walk_statement(self, it),
        };
        self.loop_body(it.span(), body);
    }
}
