//! Which call is to blame when a pop finds nothing saved. It is often not that pop.

use crate::trace::{Action, Code, Diagnostic, Dialect, Kind, Refusal, Step, Target, Trace};

/// Explains the frame's last step, a pop on an empty stack. `outcome` is what the API does about it.
pub fn explain(trace: &Trace, outcome: &str) -> Option<Diagnostic> {
    let index = trace.steps.len() - 1;
    let pop = &trace.steps[index];
    let blame = |index: usize, code: Code, message: String, hint: &str| {
        let span = trace[trace.steps[index].site].span;
        Some(Diagnostic { step: Some(index as u32), ..Diagnostic::new(code, span, message, hint) })
    };
    let plain = format!("Nothing is saved on the stack, so `{}` {outcome}.", pop.call);

    let count = |action: Action| {
        trace.steps.iter().filter(|step| step.target == pop.target && step.action == action).count()
    };
    if count(pop.action) <= count(Action::Ignored(Kind::Push, Refusal::StackFull)) {
        // The overflow has been reported. Only in the `matrix` dialect can a program ask whether a push worked.
        if trace.dialect != Dialect::Matrix {
            return None;
        }
        let hint = "A push found the stack full. Pop only after a push that returns true.";
        return blame(index, Code::StackUnderflow, plain, hint);
    }
    if let Some((mode, push)) = change_of_mode(trace, index) {
        let message = format!(
            "This sends the `{}` on line {} to a stack with nothing saved, and leaves the `{}` on line {} open on the other.",
            pop.call,
            trace.line(pop),
            push.call,
            trace.line(push)
        );
        return blame(mode, Code::WrongMatrixMode, message, "Pop in the mode in which you pushed.");
    }
    let mut spare = index;
    while let Some(earlier) = taken_by(trace, spare) {
        spare = earlier;
    }
    if spare == index {
        let hint = "Up to here there are more pops than pushes. Look for a missing push, or a pop too many.";
        return blame(index, Code::StackUnderflow, plain, hint);
    }
    let level = &trace[trace.state_before(spare).stack(pop.target).level];
    let message = format!(
        "This `{}` has no push of its own and undoes the one on line {}, so the `{}` on line {} finds nothing saved and {outcome}.",
        trace.steps[spare].call,
        trace[level.site].span.line,
        pop.call,
        trace.line(pop)
    );
    blame(spare, Code::StackUnderflow, message, "Add the push that it should undo, or remove it.")
}

/// The push that a pop closes, if only the pushes and pops of its own call or loop pass are counted.
fn own_push(trace: &Trace, pop: usize) -> Option<usize> {
    let (scope, target, mut closed) = (trace.steps[pop].scope, trace.steps[pop].target, 0);
    for index in (0..pop).rev() {
        let step = &trace.steps[index];
        if step.scope != scope || step.target != target {
            continue;
        }
        match step.action.kind() {
            Kind::Push if closed == 0 => return Some(index),
            Kind::Push => closed -= 1,
            Kind::Pop => closed += 1,
            _ => {}
        }
    }
    None
}

/// The earlier pop that has taken what this pop's own push saved.
fn taken_by(trace: &Trace, pop: usize) -> Option<usize> {
    let push = &trace.steps[own_push(trace, pop)?];
    let taker = trace[push.state.stack(push.target).level].pop? as usize;
    (push.action == Action::Push && taker < pop).then_some(taker)
}

/// The `glMatrixMode` between a pop and a push that is still open on another stack and that the pop stands for.
fn change_of_mode(trace: &Trace, pop: usize) -> Option<(usize, &Step)> {
    let step = &trace.steps[pop];
    let other = if step.target == Target::Projection { Target::Model } else { Target::Projection };
    let push = trace[step.state.stack(other).level].push? as usize;
    if trace.steps[push].scope != step.scope || own_push(trace, pop).is_some() {
        return None;
    }
    let mode = (push..pop).rfind(|&index| trace.steps[index].call == "glMatrixMode")?;
    Some((mode, &trace.steps[push]))
}
