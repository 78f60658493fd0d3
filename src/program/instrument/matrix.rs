//! Hooks for a program's own matrices. Any call may turn out to be an operation on them, so each passes its
//! function through a hook that can wrap it. See `runtime/dialects/user_matrix/track.js`.

use oxc_ast::ast::{Argument, Expression};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::Pass;
use crate::program::{is_among, is_generated};
use crate::trace::SiteKind;

/// The language's and the page's own objects.
const BUILT_IN: &str = "Math console document JSON Object gl ctx context";
const LONGEST_NAME: usize = 30;

/// A variable, or a field or an element of one.
pub(super) fn is_path(value: &Expression) -> bool {
    match value {
        Expression::Identifier(name) => name.name != "undefined",
        Expression::StaticMemberExpression(it) => {
            matches!(it.object, Expression::ThisExpression(_)) || is_path(&it.object)
        }
        _ => false,
    }
}

impl Pass<'_> {
    pub(super) fn is_tracked(&self, callee: &Expression) -> bool {
        if !self.found.tracks_matrices || self.text(callee.span()).contains("?.") {
            return false;
        }
        match callee {
            Expression::Identifier(name) => name.name != "eval" && !is_generated(&name.name),
            Expression::StaticMemberExpression(it) => {
                !it.object.is_super() && !is_among(self.text(it.object.span()), BUILT_IN)
            }
            _ => false,
        }
    }

    pub(super) fn open_tracking(&mut self, callee: &Expression, is_new: bool) {
        let hook = match callee {
            _ if is_new => "($hbCallee(",
            Expression::Identifier(_) => "$hbCallee(",
            _ => "$hbOwner(",
        };
        self.insert(callee.span().start, hook.into());
    }

    pub(super) fn close_tracking(&mut self, callee: &Expression, is_new: bool, site: usize) {
        match callee {
            _ if is_new => self.insert(callee.span().end, format!(",{site}))")),
            Expression::StaticMemberExpression(it) => {
                self.insert(it.object.span().end, format!(",{:?},{site})", it.property.name.as_str()));
            }
            _ => self.insert(callee.span().end, format!(",{site})")),
        }
    }

    /// Notes what the text calls each thing that may prove to be the matrix which a call writes.
    pub(super) fn note_holders(
        &mut self,
        site: usize,
        stored: Option<String>,
        callee: &Expression,
        arguments: &[Argument],
    ) {
        let mut owner = callee.as_member_expression().map(|member| member.object());
        // In `m.translate().rotate()`, both work on `m`.
        while let Some(Expression::CallExpression(earlier)) = owner {
            owner = earlier.callee.as_member_expression().map(|member| member.object());
        }
        let first = arguments.first().and_then(Argument::as_expression);
        let named = |value: Option<&Expression>| {
            let is_name = |value: &&Expression| value.is_member_expression() || is_path(value);
            value.filter(is_name).map_or("", |value| self.text(value.span())).to_owned()
        };
        let holders = [stored.unwrap_or_default(), named(owner), named(first)];
        self.found.sites[site].holders =
            Some(Box::new(holders.map(|name| name.chars().take(LONGEST_NAME).collect())));
    }

    /// Visits a value that gets a second name, where a copy may have been meant.
    pub(super) fn visit_alias(&mut self, value: &Expression, target: Span) {
        // A function that calls nothing keeps no hooks, and a library is full of those.
        if self.found.sites.last().is_some_and(|last| last.kind == SiteKind::Function) && self.function > 0 {
            return self.visit_expression(value);
        }
        let site = self.site(SiteKind::Call, Span::new(target.start, value.span().end), "=".into());
        let holders = [self.text(target), "", self.text(value.span())];
        self.found.sites[site].holders =
            Some(Box::new(holders.map(|name| name.chars().take(LONGEST_NAME).collect())));
        self.insert(value.span().start, " $hbAlias(".into());
        self.visit_expression(value);
        self.insert(value.span().end, format!(",{site})"));
    }
}
