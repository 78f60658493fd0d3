//! The push that lacks its pop. The stack itself always pairs a pop with the latest push, and so
//! would blame the outermost one. Here a function's or a loop's own pushes and pops pair off first.

use super::Review;
use crate::sort;
use crate::trace::{Action, Code, Diagnostic, Repair, ScopeId, SiteKind, Step, Target, Trace};

pub fn unmatched(review: &Review) -> Vec<Diagnostic> {
    let trace = review.trace();
    let leaks = [Target::Model, Target::Projection].into_iter().flat_map(|target| leaks(trace, target));
    leaks.take(1000).map(|step| explain(review, step)).collect()
}

fn leaks(trace: &Trace, target: Target) -> Vec<usize> {
    // A reset has emptied the stack of whatever came before it.
    let is_reset = |index: &usize| {
        let (step, before) = (&trace.steps[*index], trace.state_before(*index).stack(target).level);
        step.action != Action::Pop && trace[step.state.stack(target).level].depth < trace[before].depth
    };
    let start = (0..trace.steps.len()).rfind(is_reset).unwrap_or(0);
    let mut own: Vec<Vec<usize>> = vec![Vec::new(); trace.scopes.len()];
    let mut balance = 0;
    for (index, step) in trace.steps.iter().enumerate().skip(start).filter(|(_, step)| step.target == target)
    {
        if matches!(step.action, Action::Push | Action::Pop) {
            balance += if step.action == Action::Push { 1 } else { -1 };
            own[step.scope.index()].push(index);
        }
    }
    if balance <= 0 {
        return Vec::new();
    }
    // A scope comes after the one around it, so this goes from the inside out.
    let mut handed_up: Vec<Vec<usize>> = vec![Vec::new(); trace.scopes.len()];
    for scope in (0..trace.scopes.len()).rev() {
        // A scope with pops to spare closes what its helpers open on purpose, in the order of the stack.
        let pops = own[scope].iter().filter(|&&step| trace.steps[step].action == Action::Pop).count();
        let closes_for_others = 2 * pops > own[scope].len();
        let mut left =
            if closes_for_others { own[scope].clone() } else { pair_off(trace, &own[scope], true) };
        left.append(&mut handed_up[scope]);
        sort::ascending(&mut left);
        let mut left = pair_off(trace, &left, false);
        left.truncate(1000);
        handed_up[trace.scopes[scope].parent.index()].extend(left);
    }
    handed_up[0].iter().copied().filter(|&step| trace.steps[step].action == Action::Push).collect()
}

/// What is left of some pushes and pops. Within one scope, a pop belongs to the latest push that is
/// indented as it is, if some push has to go without.
fn pair_off(trace: &Trace, steps: &[usize], by_indent: bool) -> Vec<usize> {
    let pushes = |step: usize| trace.steps[step].action == Action::Push;
    let column = |step: usize| trace[trace.steps[step].site].span.column;
    let mut spare = (2 * steps.iter().filter(|&&step| pushes(step)).count()).saturating_sub(steps.len());
    let (mut open, mut left) = (Vec::new(), Vec::new());
    for &step in steps {
        if pushes(step) {
            open.push(step);
            continue;
        }
        let skipped = open
            .iter()
            .rev()
            .take(spare + 1)
            .position(|&push| column(push) == column(step))
            .filter(|_| by_indent);
        let skipped = skipped
            .filter(|&count| open[open.len() - count..].iter().all(|&push| column(push) > column(step)))
            .unwrap_or(0);
        spare -= skipped;
        left.extend(open.drain(open.len() - skipped..));
        left.extend(open.pop().is_none().then_some(step));
    }
    left.append(&mut open);
    left
}

fn explain(review: &Review, index: usize) -> Diagnostic {
    let (trace, text) = (review.trace(), review.source.text());
    let step = &trace.steps[index];
    let (site, scope) = (&trace[step.site], &trace[step.scope]);
    let (border, line) = (&trace[scope.border], site.span.line);
    let pop = site.name.replace("save", "restore").replace("push", "pop").replace("Push", "Pop");
    let undoing = format!(
        "{} the `{}` on line {line}",
        if pop.ends_with("restore") { "restoring" } else { "popping" },
        step.call
    );
    let function = trace.calls(step.scope).next().map(|call| &trace[call]);
    let name = function.map(|call| &trace[call.border].name).filter(|name| !name.is_empty());
    let name = name.map_or("The function".into(), |name| format!("`{name}`"));
    let last_step = trace
        .steps
        .iter()
        .skip(index)
        .take_while(|later| trace.enclosing(later.scope).any(|it| it == step.scope))
        .last();
    let returns = function.and_then(|call| call.returned_at).filter(|row| {
        Some(*row) >= last_step.map(|last| trace.row(last))
            || last_step.is_some_and(|last| last.scope != step.scope)
    });

    let what = match (returns, border.kind) {
        (Some(row), _) => format!("{name} returns on line {} without {undoing}", review.source.line_of(row)),
        (_, SiteKind::Loop) => {
            format!("A pass of the loop on line {} ends without {undoing}", border.span.line)
        }
        (_, SiteKind::Function) => format!("{name} ends without {undoing}"),
        _ => format!("The program ends without {undoing}"),
    };
    let later_draws = trace.draws.last().is_some_and(|last| {
        !trace.enclosing(trace.steps[last.step as usize].scope).any(|it| it == step.scope)
    });
    let axes = |step: &Step| trace.matrix(step.state.stack(step.target).current);
    let is_undone =
        last_step.is_some_and(|last| last.target == step.target && axes(last).abs_diff_eq(axes(step), 1e-9));
    let outcome = if later_draws && step.scope != ScopeId::TOP && !is_undone {
        "what is drawn next starts already moved"
    } else {
        "the stack is one deeper after every frame"
    };

    let statement = format!("{pop}();");
    let repair = match returns {
        Some(row) => {
            let bytes = review.source.row_bytes(row);
            text[bytes.clone()]
                .find("return;")
                .map(|at| (bytes.start + at..bytes.start + at + 7, format!("{{ {statement} return; }}")))
        }
        None => {
            // With other pops about, where this one belongs is a guess.
            let is_alone = trace
                .steps
                .iter()
                .filter(|it| it.scope == step.scope && matches!(it.action, Action::Push | Action::Pop))
                .count()
                == 1;
            let end = review.source.row_span(review.source.row_at(border.span.end as usize));
            let indent = " ".repeat(site.span.column as usize - 1);
            let start = review.source.row_bytes(end.row).start;
            let closes = step.scope != ScopeId::TOP
                && end.start + 1 == border.span.end
                && text[end.bytes()].starts_with('}');
            (is_alone && closes && review.source.row_span(site.span.row).start == site.span.start)
                .then(|| (start..start, format!("{indent}{statement}\n")))
        }
    };
    Diagnostic {
        step: Some(index as u32),
        repair: repair.map(|(bytes, text)| Repair { label: format!("Add {pop}()"), bytes, text }.into()),
        ..Diagnostic::new(
            Code::UnmatchedPush,
            site.span,
            format!("{what}, so {outcome}."),
            format!("Call `{pop}()` on every way out."),
        )
    }
}
