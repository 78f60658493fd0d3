//! Hooks for three.js, which tell the walk of the graph which line made each node and set each of its numbers.
//! See `runtime/dialects/three/writes.js`.

use oxc_ast::ast::{AssignmentExpression, Expression};
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::Pass;
use super::call::MAX_PATH;
use crate::program::is_among;
use crate::trace::{Dialect, SiteKind};

const PLACING: &str = "position rotation scale quaternion matrix matrixWorld";

/// The node and the field in `node.position`.
fn placing<'a>(value: &'a Expression<'a>) -> Option<(&'a Expression<'a>, &'a str)> {
    let member = value.as_member_expression()?;
    Some((member.object(), member.static_property_name().filter(|field| is_among(field, PLACING))?))
}

impl Pass<'_> {
    /// Visits an assignment if it places a node, or gives a new one a field for a name. Returns whether it has.
    pub(super) fn sets_node(&mut self, it: &AssignmentExpression) -> bool {
        let Some(target) = it.left.as_member_expression() else { return false };
        let key = target.static_property_name().unwrap_or_default();
        let name: String = self.text(it.left.span()).chars().take(60).collect();
        if let Some((node, field)) = placing(target.object()) {
            if field == "rotation" {
                self.note_turn(node, key);
            }
            let (site, vector) = (self.site(SiteKind::Call, it.span, name), target.object().span());
            self.insert(vector.start, "$hbWrote(".into());
            self.visit_assignment_target(&it.left);
            self.insert(vector.end, format!(",{site},{key:?})"));
            let was_in_rotation = self.in_rotation;
            self.in_rotation |= field == "rotation";
            self.visit_expression(&it.right);
            self.in_rotation = was_in_rotation;
        } else if is_among(key, PLACING) && it.operator.is_assign() {
            let site = self.site(SiteKind::Call, it.span, name);
            self.visit_assignment_target(&it.left);
            self.insert(it.right.span().start, " $hbWrote((".into());
            self.visit_expression(&it.right);
            self.insert(it.right.span().end, format!("),{site},'')"));
        } else if !key.is_empty() && self.makes_object(&it.right) {
            self.visit_assignment_target(&it.left);
            self.visit_stored(&it.right, key);
        } else {
            return false;
        }
        true
    }

    /// The hook for the result of a call that makes a node or writes one's numbers. Such a write returns its vector.
    pub(super) fn node_hook(&mut self, callee: &Expression, is_new: bool) -> Option<&'static str> {
        if self.found.dialect != Dialect::Three || self.text(callee.span()).contains("?.") {
            return None;
        }
        if is_new {
            return Some("$hbMade");
        }
        let member = callee.as_member_expression()?;
        let method = member.static_property_name()?;
        if let Some(axis) = method.strip_prefix("rotate") {
            self.note_turn(member.object(), &axis.to_lowercase());
        }
        match placing(member.object()) {
            Some(_) => Some("$hbWrote"),
            None => (method == "clone").then_some("$hbMade"),
        }
    }

    pub(super) fn hooked(
        &mut self,
        hook: Option<&str>,
        span: Span,
        callee: &Expression,
        visit: impl FnOnce(&mut Self),
    ) {
        let Some(hook) = hook else { return visit(self) };
        let method = callee.as_member_expression().and_then(|member| member.static_property_name());
        let axis = method.and_then(|method| method.strip_prefix("set")).filter(|axis| axis.len() == 1);
        let site = self.site(SiteKind::Call, span, self.callee_name(callee, MAX_PATH));
        let was_in_rotation = self.in_rotation;
        self.in_rotation |= self.text(callee.span()).contains(".rotation.");
        self.insert(span.start, format!(" {hook}(("));
        visit(self);
        self.insert(span.end, format!("),{site},{:?})", axis.unwrap_or_default().to_lowercase()));
        self.in_rotation = was_in_rotation;
    }

    fn note_turn(&mut self, node: &Expression, axis: &str) {
        let name = self.text(node.span()).rsplit('.').next().unwrap_or_default();
        let turn = format!("{name}.{axis}");
        if is_among(axis, "x y z") && !self.found.turned_nodes.contains(&turn) {
            self.found.turned_nodes.push(turn);
        }
    }
}
