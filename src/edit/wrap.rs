//! Putting a push and a pop around a part, and taking them away.

use super::call::Call;
use super::{Change, Draft, Edit, Promise};
use crate::trace::{Action, Kind, Target};

impl Draft<'_> {
    /// Around the statement that draws it, and the transforms that lead up to that.
    pub(super) fn wrap(&self, item: usize) -> Result<Edit, String> {
        let (part, name) = (self.part(item)?, self.name_of(item));
        self.vocabulary(None)?;
        let visits = self.own_visits(part);
        let own = &visits[visits.len() - 1];
        let call = self.call(own.site)?;
        let words = self.vocabulary(Some(&call))?;
        let holders = self.statements_of_steps(&call.block);

        let mut first = holders[*own.steps.start()].unwrap_or(call.index).min(call.index);
        let mut start = *own.steps.start();
        let mut is_after_push = false;
        for index in (self.first_own_step(part)..start).rev() {
            let Some(holder) = holders[index].filter(|holder| *holder <= first) else { break };
            let step = &self.trace.steps[index];
            let is_part_of_earlier =
                index > 0 && index == self.first_own_step(part) && holders[index - 1] == Some(holder);
            match step.action.kind() {
                Kind::Other => {}
                Kind::Transform
                    if self.is_model_transform(step.action, step.target) && !is_part_of_earlier =>
                {
                    (first, start) = (holder, index)
                }
                kind => {
                    is_after_push = kind == Kind::Push;
                    break;
                }
            }
        }
        let mut later = self.trace.steps.range(own.steps.end() + 1..self.trace.steps.len());
        let is_before_pop =
            later.find(|step| step.action != Action::Other).is_some_and(|it| it.action == Action::Pop);
        if is_after_push && is_before_pop {
            return Err(format!("{name} already has a push and a pop to itself."));
        }
        if self.trace.state_before(start).model == self.trace.steps[*own.steps.end()].state.model {
            return Err(format!(
                "{name} leaves the axes as it finds them, so a pop would have nothing to undo."
            ));
        }

        let first = self.outline.bytes(&call.block.statements[first]);
        let mut changes = vec![
            self.insert_before(&first, &[words.push()]),
            self.insert_after(&call.statement, &[words.pop()]),
        ];
        let indent = self.indent_in_push();
        if !indent.is_empty() && self.starts_line(first.start) && self.tail(call.statement.end).is_some() {
            let top = changes[0].bytes.start;
            let starts = std::iter::once(top).chain(self.line_starts_in(top..call.statement.end));
            changes.extend(starts.map(|start| Change::insert(start, indent)));
        }
        let source = &self.program.source;
        let title = match (source.row_at(first.start), source.row_at(call.statement.end)) {
            (from, to) if from == to => format!("Put a push and a pop around {}", source.place(to)),
            (from, to) => {
                format!("Put a push before {} and a pop after {}", source.place(from), source.place(to))
            }
        };
        Ok(Edit::new(title, changes, Some(call.site), Promise::SameDraws))
    }

    fn is_model_transform(&self, action: Action, target: Target) -> bool {
        matches!(action, Action::Transform(node) if target == Target::Model && !self.trace.factor(node).is_viewing())
    }

    /// The push that this part is the first to be drawn under.
    pub(super) fn unwrap(&self, item: usize) -> Result<Edit, String> {
        let (trace, part, name) = (self.trace, self.part(item)?, self.name_of(item));
        self.vocabulary(None)?;
        let open = trace.open_levels(trace.steps[part.step as usize].state.model.level).map(|id| &trace[id]);
        let own: Vec<_> = open.filter(|level| level.push >= Some(self.first_own_step(part) as u32)).collect();
        // One inside the function that draws it comes last, since other parts may share that function.
        let entry = self.own_visits(part).last().map_or(0, |visit| *visit.steps.start() as u32);
        let level = own.iter().find(|level| level.push < Some(entry)).or(own.last());
        let level = level.ok_or_else(|| format!("{name} has no push of its own."))?;
        let push = self.call(level.site)?;
        let unpopped = || format!("The push on {} is never popped.", self.line_at(push.bytes.start));
        let pop = self.call(trace.steps[level.pop.ok_or_else(unpopped)? as usize].site)?;
        let lines = self.lines_at(push.bytes.start, pop.bytes.start);
        if push.bytes == pop.bytes {
            return Err(format!("The call on {lines} pushes and pops by itself."));
        }
        if !push.shares_block_with(&pop) || pop.index < push.index {
            return Err(format!("The push and the pop on {lines} are in different blocks."));
        }
        let mut changes = vec![self.remove(&push.statement, false), self.remove(&pop.statement, false)];
        changes.extend(self.outdent_between(&push, &pop));
        Ok(Edit::new(
            format!("Remove the push and the pop on {lines}"),
            changes,
            Some(push.site),
            Promise::SameDraws,
        ))
    }

    fn outdent_between(&self, push: &Call, pop: &Call) -> Vec<Change> {
        let extra = self.indent_after(push).unwrap_or_default().len();
        let mut starts =
            self.line_starts_in(push.statement.end..self.line_start(pop.bytes.start).max(push.statement.end));
        starts.retain(|start| {
            extra > 0 && *start < self.line_start(pop.bytes.start) && self.indent_at(*start).len() >= extra
        });
        starts.into_iter().map(|start| Change::replace(start..start + extra, "")).collect()
    }
}
