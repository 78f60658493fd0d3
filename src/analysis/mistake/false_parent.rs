//! A `// @parent` comment that the run does not bear out.

use super::Review;
use crate::analysis::hierarchy::ParentFault;
use crate::trace::{Code, Diagnostic};

pub fn find(review: &Review) -> Vec<Diagnostic> {
    let (trace, mut found) = (review.trace(), Vec::new());
    if trace.sites.iter().all(|site| site.parent.is_none()) {
        return found;
    }
    let hierarchy = review.scene.hierarchy();
    for false_parent in &hierarchy.false_parents {
        let (item, site) = (&hierarchy.items[false_parent.item], &trace[false_parent.site]);
        let (child, parent) = (&item.name, site.parent.as_deref().unwrap_or_default());
        let (message, hint) = match false_parent.fault {
            ParentFault::NoSuchPart => (
                format!("No part is called `{parent}`, so `{child}` cannot hang from it."),
                "Name the parent with `// @part`.",
            ),
            ParentFault::Circular => (
                format!("`{child}` cannot hang from `{parent}`, or it would hang from itself."),
                "Name a part that is nearer the root.",
            ),
            ParentFault::MovesWithoutIt => (
                format!("`{child}` is declared to hang from `{parent}`, but does not move with it."),
                "Draw it while the parent's transforms are in force, or name another parent.",
            ),
        };
        found.push(Diagnostic {
            step: Some(item.step),
            ..Diagnostic::new(Code::FalseParent, site.span, message, hint)
        });
    }
    found
}
