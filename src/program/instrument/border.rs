//! Marks where functions and loops begin and end, so that a step knows the calls that it is inside.

use oxc_ast::ast::{FunctionBody, Statement};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::{Pass, shown_name, variable};
use crate::program::is_generated;
use crate::program::piece::Origin;
use crate::trace::SiteKind;

impl Pass<'_> {
    pub(super) fn function_body(
        &mut self,
        span: Span,
        name: Option<String>,
        subject: Option<String>,
        body: &FunctionBody,
    ) {
        let start = body.directives.last().map_or(body.span.start + 1, |directive| directive.span.end);
        // In C, a function that leads to the loop over frames lasts as long as the program.
        let holds_frames = matches!(self.piece.origin, Origin::Marks(_))
            && ["(yield* ", "yield $hbLoop"].iter().any(|sign| self.text(body.span).contains(sign));
        let is_outer = self.borders == 0 && (holds_frames || variable::holds_functions(body));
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

    pub(super) fn loop_body(&mut self, statement: &Statement, body: &Statement) {
        let delay = self.delay_hook(statement).unwrap_or_default();
        self.border(SiteKind::Loop, statement.span(), None, |pass, site, scope| {
            let opening = pass.edits.len();
            pass.insert(body.span().start, format!("{{const $hb{scope}=[$hb{},{site},{site},0];", scope - 1));
            pass.visit_statement(body);
            pass.insert(body.span().end, "}".into());
            // With no call inside, only this can tell which loop never ends.
            if pass.found.sites.len() == site + 1 {
                pass.edits[opening].1 = format!("{{$hbPlace[0]={site};");
            }
            pass.edits[opening].1 += &delay;
        });
    }

    /// Marks a function or a loop. A function that calls nothing makes no step, and needs no scope.
    pub(super) fn border(
        &mut self,
        kind: SiteKind,
        span: Span,
        name: Option<String>,
        mark: impl FnOnce(&mut Self, usize, u32),
    ) {
        let (edits, function) = (self.edits.len(), self.function);
        let name = name.filter(|name| !is_generated(name)).unwrap_or_default();
        let site = self.site(kind, span, shown_name(&name).trim_end_matches('.').to_owned());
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
}
