//! What each of a rubric's marks rests on, in words that a teacher can check against the program.

use super::measure::Measures;
use super::unbalances;
use crate::analysis::figure::short;
use crate::program::Source;
use crate::trace::{Code, Diagnostic, Severity};

const MAX_NAMED: usize = 8;

pub fn evidence(criterion: &str, measures: &Measures, source: &Source) -> Option<String> {
    let Measures { tally, problems, .. } = measures;
    let blame = |problem: &Diagnostic| format!("At {}: {}", source.place(problem.span.row), problem.message);
    let scene = measures.scene.as_ref()?;
    let name = |item: &usize| {
        let item = &scene.hierarchy().items[*item];
        format!("`{}` ({})", item.name, source.place(scene.trace[item.site].span.row))
    };
    let list = |items: &[usize], between: &str| {
        let more = (items.len() > MAX_NAMED).then(|| "…".to_owned());
        let names: Vec<String> = items.iter().take(MAX_NAMED).map(name).chain(more).collect();
        (!names.is_empty()).then(|| names.join(between) + ".")
    };
    match criterion {
        "depth" => list(&tally.chain, " → ").or(Some("No joint links one part to another.".into())),
        "joints" => list(&tally.jointed, ", "),
        "instances" => tally.repeated.map(|item| format!("The copies of {}.", name(&item))),
        "animation" => tally.animated.map(|item| format!("{} moves.", name(&item))),
        "balanced" => problems.iter().find(|it| unbalances(it) || it.is_fatal).map(blame),
        "no-warnings" => problems.iter().find(|it| !is_harmless(it)).map(blame),
        "attached" => match &measures.gap {
            Some(gap) => {
                let when =
                    gap.pose.keys().next().map_or(format!("At {} s", short(gap.time)), |joint| {
                        format!("With `{joint}` turned")
                    });
                Some(format!("{when}, {} is apart from {}.", name(&gap.child), name(&gap.parent)))
            }
            None if measures.links == 0 => Some("No joint links one part to another.".into()),
            None => problems.iter().find(|it| it.code == Code::Detached).map(blame),
        },
        _ => None,
    }
}

/// What this tool cannot show is no fault of the student's.
pub fn is_harmless(problem: &Diagnostic) -> bool {
    problem.severity == Severity::Note || (problem.code == Code::Unsupported && !problem.is_fatal)
}
