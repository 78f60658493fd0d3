//! Where a part is in the code.

use std::ops::RangeInclusive;

use super::Draft;
use crate::analysis::Item;
use crate::trace::{SiteId, SiteKind};

/// One run of one call, and the steps that it made.
#[derive(Clone)]
pub struct Visit {
    pub site: SiteId,
    pub steps: RangeInclusive<usize>,
}

impl<'a> Draft<'a> {
    /// One that draws nothing has no statement to work from.
    pub(super) fn part(&self, item: usize) -> Result<&'a Item, String> {
        let found = self.scene.hierarchy().parts().get(item);
        found.ok_or_else(|| format!("{} draws nothing itself. Choose one of its parts.", self.name_of(item)))
    }

    /// The calls under way as a part's last shape is drawn, innermost first.
    pub(super) fn visits_to(&self, part: &Item) -> Vec<Visit> {
        let trace = self.trace;
        let last = trace.draws[part.draws.end as usize - 1].step as usize;
        let mut steps = part.step as usize..=last;
        let mut visits = vec![Visit { site: trace.steps[last].site, steps: steps.clone() }];
        for scope in trace.calls(trace.steps[last].scope) {
            // Scopes are numbered as they are entered, so those inside one follow it.
            let is_inside = |step: &usize| {
                trace.enclosing(trace.steps[*step].scope).take_while(|it| *it >= scope).any(|it| it == scope)
            };
            let start = (0..*steps.start()).rev().take_while(is_inside).last().unwrap_or(*steps.start());
            let end =
                (steps.end() + 1..trace.steps.len()).take_while(is_inside).last().unwrap_or(*steps.end());
            steps = start..=end;
            if trace[trace[scope].entered_at].kind == SiteKind::Call {
                visits.push(Visit { site: trace[scope].entered_at, steps: steps.clone() });
            }
        }
        visits
    }

    /// The same, as far out as the call that is the part's own, which comes last. There is always one.
    pub(super) fn own_visits(&self, part: &Item) -> Vec<Visit> {
        let mut visits = self.visits_to(part);
        let own = |site: SiteId| visits.iter().position(|visit| visit.site == site);
        visits.truncate(own(part.site).or(own(part.caller)).unwrap_or(0) + 1);
        visits
    }

    /// The first step after the shape that is drawn before a part.
    pub(super) fn first_own_step(&self, part: &Item) -> usize {
        let earlier = (part.draws.start as usize).checked_sub(1);
        earlier.map_or(0, |draw| self.trace.draws[draw].step as usize + 1)
    }
}
