//! Numbers a call, and has it announce its site just before it is made.

use oxc_ast::ast::{Argument, Expression};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::{Pass, shown_name};
use crate::program::{is_among, is_generated};
use crate::trace::{Dialect, SiteKind};

/// The calls that most of a frame is made of, by their last word. They are quick, or mind the limits
/// themselves, so their sites can be announced without the hook that watches those.
const STEP_CALLS: &str = "save restore push pop pushMatrix popMatrix translate rotate rotateX rotateY rotateZ scale \
    beginPath closePath moveTo lineTo arc stroke fillRect strokeRect rect ellipse circle line vertex box sphere \
    cylinder glPushMatrix glPopMatrix glTranslatef glRotatef glScalef glColor3f glNormal3f glVertex2f glVertex3f \
    glutSolidCube glutSolidSphere";

/// Other quick calls, which go to a script and not straight to Rust.
const QUICK_CALLS: &str = "sin cos sqrt transformAndRender";

/// A call's name keeps this many of the objects that lead to it.
pub(super) const MAX_PATH: usize = 4;

impl Pass<'_> {
    /// What a call calls, as the user wrote it: `ctx.rotate`, `m().scale`. Arguments are left out, and so is all
    /// that the translator has added. It is empty if the callee is no name.
    pub(super) fn callee_name(&self, callee: &Expression, objects: usize) -> String {
        let inner = |object| if objects == 0 { String::new() } else { self.callee_name(object, objects - 1) };
        match callee.without_parentheses() {
            Expression::Identifier(name) if !is_generated(&name.name) => shown_name(&name.name).to_owned(),
            Expression::ThisExpression(_) => "this".into(),
            Expression::StaticMemberExpression(member) if is_generated(&member.property.name) => {
                inner(&member.object)
            }
            Expression::StaticMemberExpression(member) => match inner(&member.object) {
                object if object.is_empty() => shown_name(&member.property.name).to_owned(),
                object => format!("{object}.{}", shown_name(&member.property.name)),
            },
            Expression::ComputedMemberExpression(member) => match member.static_property_name() {
                Some(name) => format!("{}.{name}", inner(&member.object)),
                None => inner(&member.object),
            },
            Expression::CallExpression(call) => match inner(&call.callee) {
                name if name.is_empty() => name,
                name => name + "()",
            },
            // The translator guards an object that may be null.
            Expression::LogicalExpression(guarded) => inner(&guarded.left),
            _ => String::new(),
        }
    }

    /// An undeclared name that stands for a matrix gets a site, by which a chain can show its name.
    fn note_matrix(&mut self, argument: &Argument) {
        let Argument::Identifier(name) = argument else { return };
        if self.scoping.has_binding(name.reference_id()) || self.found.free(&name.name).matrix_site.is_some()
        {
            return;
        }
        let site = self.site(SiteKind::Call, name.span, name.name.to_string());
        self.found.sites[site].subject = Some(name.name.to_string());
        self.found.free(&name.name).matrix_site = Some(site);
    }

    /// The site is announced after the last argument, when every call inside this one is over.
    pub(super) fn call(&mut self, span: Span, callee: &Expression, arguments: &[Argument]) {
        let called = self.text(callee.span()).to_owned();
        let is_own_stack =
            self.found.dialect == Dialect::Matrix && matches!(&*called, "mpush" | "mpop" | "mclear");
        let is_free =
            matches!(callee, Expression::Identifier(name) if !self.scoping.has_binding(name.reference_id()));
        // One hook can take the callee, the site and the arguments together.
        let bracket = Span::sized(callee.span().end, 1);
        let is_tracked = self.is_tracked(callee);
        let stored = self.stored.take().filter(|(value, _)| *value == span).map(|(_, target)| target);
        let is_direct = is_free
            && !is_tracked
            && is_among(&called, STEP_CALLS)
            && callee.span().start == span.start
            && self.text(Span::new(bracket.start, span.end)).starts_with('(');
        // The dialect's own stack functions make no call that needs to know where it is.
        let is_built_in = self.found.dialect == Dialect::Matrix
            && (is_own_stack || called == "m")
            && arguments.is_empty()
            && is_free;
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
        // Room for a hook round the function itself, which is the quickest way to announce a bare `name()`.
        let is_bare =
            arguments.is_empty() && callee.span().start == span.start && callee.is_identifier_reference();
        let before_callee = self.edits.len();
        if is_bare || is_direct {
            self.insert(span.start, String::new());
        }
        let is_new = callee.span().start != span.start;
        if is_tracked {
            self.open_tracking(callee, is_new);
        }
        self.visit_expression(callee);
        // The translator's own helpers are no calls of the user's.
        let is_helper = callee.is_identifier_reference() && is_generated(&called);
        if let ("$cAssign", [target, value, _]) = (&*called, arguments)
            && let Some(target) = target.as_expression()
        {
            self.stored = Some((
                value.span(),
                self.callee_name(target, MAX_PATH).trim_start_matches("this.").to_owned(),
            ));
        }
        if is_helper || (is_built_in && !is_own_stack) {
            return arguments.iter().for_each(|argument| self.visit_argument(argument));
        }
        let start = match callee {
            // In a chain of calls over several lines, each belongs to the line with its name.
            Expression::StaticMemberExpression(member) if called.contains('\n') => member.property.span.start,
            _ => span.start,
        };
        let site = self.site(SiteKind::Call, Span::new(start, span.end), self.callee_name(callee, MAX_PATH));
        if is_tracked {
            self.close_tracking(callee, is_new, site);
            self.note_holders(site, stored, callee, arguments);
        } else if called.ends_with("$glm") {
            // `a *= b` writes its first argument.
            let first = arguments
                .first()
                .and_then(Argument::as_expression)
                .filter(|_| called.starts_with("multiplyBy"));
            let name = first.map(|it| self.callee_name(it, MAX_PATH)).or(stored).unwrap_or_default();
            self.found.sites[site].holders =
                Some(Box::new([shown_name(&name).to_owned(), String::new(), String::new()]));
        }
        let mut words = called.rsplit('.');
        let last_word = words.next().unwrap_or_default();
        let (turns, is_step) =
            (last_word.contains("otat"), is_among(last_word, STEP_CALLS) || is_among(last_word, QUICK_CALLS));
        if words.next() == Some("matrix") && self.found.dialect == Dialect::Matrix {
            self.found.sites[site].subject =
                arguments.first().map(|out| self.text(out.span()).chars().take(30).collect());
        }
        let announce = format!(",{site},$hb{})", self.borders);
        let write = format!("$hbPlace[0]={site},$hbPlace[1]=$hb{},", self.borders);
        let was_in_rotation = self.in_rotation;
        self.in_rotation |= turns;
        self.found.has_sines |= matches!(last_word, "sin" | "cos" | "sinf" | "cosf");
        match arguments.split_last() {
            _ if is_direct => {
                self.edits[before_callee].1 = "$hbCall(".into();
                self.edits.push((bracket, format!(",{site},$hb{},", self.borders)));
                arguments.iter().for_each(|argument| self.visit_argument(argument));
            }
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
            None if is_built_in => {}
            None if is_step && is_statement && !is_tracked && site == sites_before => {
                self.insert(span.start, write.clone())
            }
            None if is_bare => {
                self.edits[before_callee].1 = "$hbAt(".into();
                self.insert(callee.span().end, announce.clone());
            }
            // `new Thing` has no brackets to put it in.
            None if callee.span().end == span.end => {}
            None => self.insert(span.end - 1, format!("...$hbAt($hbNone{announce}")),
        }
        self.in_rotation = was_in_rotation;
        if let Some(function) = called.strip_prefix("matrix.").filter(|name| !name.starts_with("create")) {
            let count = if is_among(function, "multiply multiplySeries copy") { arguments.len() } else { 1 };
            arguments.iter().take(count).for_each(|argument| self.note_matrix(argument));
        }
        if is_own_stack {
            self.insert(span.end, format!(",{called:?},typeof m=='function'&&m(),{write})"));
        }
    }
}
