//! One pass over the syntax tree, that numbers the calls, marks the borders of functions and loops,
//! hooks the top-level variables and finds the undeclared names.
//!
//! Hooks are only ever spliced into a line, so the script keeps the user's line numbers. They are
//! defined in `runtime/engine/host`.

mod border;
mod call;
mod delay;
mod findings;
mod matrix;
mod module;
mod object;
mod scene_graph;
mod syntax;
mod variable;
mod visit;

use oxc_allocator::Allocator;
use oxc_ast::ast::Statement;
use oxc_ast_visit::Visit;
use oxc_parser::{ParseOptions, Parser};
use oxc_semantic::{Scoping, SemanticBuilder, SymbolId};
use oxc_span::{SourceType, Span};
use rustc_hash::{FxHashMap, FxHashSet};

pub use findings::Findings;

use super::piece::{Form, Piece};
use super::{Script, Source};
use crate::trace::{Diagnostic, Site, SiteKind};
use findings::TopFunction;

/// A script that imports or exports starts with this.
pub const MODULE_MARK: &str = "/*module*/";

/// And then with this, if it awaits something at its top level.
pub const AWAIT_MARK: &str = "/*await*/";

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
        imports: String::new(),
        bindings: FxHashMap::default(),
        awaits: false,
        stored: None,
        not_a_number: None,
        callee: None,
        given_name: None,
        top_function: String::new(),
        class: String::new(),
        objects: Vec::new(),
        in_rotation: false,
        statement: None,
        borders: 0,
        function: 0,
    };
    if let Some(hashbang) = &parsed.program.hashbang {
        pass.insert(hashbang.span.start, "//".into());
    }
    for statement in &parsed.program.body {
        if let Statement::ImportDeclaration(import) = statement {
            pass.import(import)?;
        }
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
    /// Text to put in place of a span, which most often is empty.
    edits: Vec<(Span, String)>,
    /// The variables that last as long as the program.
    lasting: FxHashSet<SymbolId>,
    is_module: bool,
    /// Getters for what it exports.
    exports: String,
    /// Statements that run the modules that it imports.
    imports: String,
    /// What stands for each imported name, so that it follows the module's own variable.
    bindings: FxHashMap<SymbolId, String>,
    awaits: bool,
    /// The value, soon to be visited, that is assigned, and the text of its target.
    stored: Option<(Span, String)>,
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
    /// The object literals that have a name, which their methods go by.
    objects: Vec<(Span, String)>,
    in_rotation: bool,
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
        self.edits.sort_by_key(|(span, _)| (span.start, span.end));
        let text = &self.piece.text;
        let mut code = String::from(if self.is_module { MODULE_MARK } else { "" });
        if self.is_module && self.awaits {
            code += AWAIT_MARK;
        }
        if !self.exports.is_empty() {
            code += &format!("$hbExport($hbExports,{{{}}});", self.exports);
        }
        code += &self.imports;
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
