//! Partial marks for an original model, which has no solution to be compared with.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::Verdict;
use crate::analysis::figure::{count, short};
use crate::analysis::{Scene, mistake};
use crate::program::Source;
use crate::runtime::Session;
use crate::trace::{Code, Pose, Severity};

const FORMAT: &str = "1";

/// Each criterion's name, and what it counts, in the singular and the plural. Some only hold or fail.
const CRITERIA: [(&str, &str, &str); 7] = [
    ("parts", "part", "parts"),
    ("depth", "level in its tree", "levels in its tree"),
    ("instances", "instance of one part", "instances of one part"),
    ("joints", "joint that moves", "joints that move"),
    ("animation", "It moves by itself", ""),
    ("balanced", "Every push has its pop", ""),
    ("no-warnings", "It has no errors or warnings", ""),
];

#[derive(Clone, Debug)]
pub struct Rubric {
    /// An index into `CRITERIA`, the count that earns all the marks, and those marks.
    lines: Vec<(usize, usize, f64)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Mark {
    pub criterion: &'static str,
    pub description: String,
    pub found: usize,
    pub wanted: usize,
    pub marks: f64,
    pub out_of: f64,
}

impl Rubric {
    /// An error comes with its line.
    pub fn parse(source: &Source) -> Result<Self, (u32, String)> {
        let mut lines = Vec::new();
        for (row, line) in (1..).zip(source.text().lines()) {
            let line = line.split('#').next().unwrap_or_default().trim();
            let wrong = |why: &str| (row, why.to_owned());
            let (left, right) = match line.split_once(':') {
                None if line.is_empty() => continue,
                None => return Err(wrong("write a criterion like `depth 3: 2`")),
                Some(("format", format)) if format.trim() == FORMAT => continue,
                Some(("format", _)) => return Err(wrong(&format!("this version reads format {FORMAT}"))),
                Some(sides) => sides,
            };
            let (name, wanted) = left.trim().split_once(' ').unwrap_or((left.trim(), "1"));
            let names = || CRITERIA.map(|(name, ..)| name).join(", ");
            let index = CRITERIA.iter().position(|(known, ..)| *known == name);
            let index = index
                .ok_or_else(|| wrong(&format!("there is no criterion `{name}`; they are {}", names())))?;
            let wanted = wanted
                .trim()
                .parse()
                .ok()
                .filter(|wanted| *wanted > 0)
                .ok_or_else(|| wrong("the count must be a whole number above 0"))?;
            let marks = right.trim().parse().ok().filter(|marks: &f64| marks.is_finite() && *marks > 0.0);
            lines.push((
                index,
                if CRITERIA[index].2.is_empty() { 1 } else { wanted },
                marks.ok_or_else(|| wrong("the marks must be a number above 0"))?,
            ));
        }
        if lines.is_empty() { Err((1, "the rubric has no criteria".into())) } else { Ok(Self { lines }) }
    }

    /// With no answer, or one that draws nothing, every criterion gets nothing.
    pub fn grade(&self, answer: Option<&mut Session>) -> Verdict {
        let found = answer.map(measure).unwrap_or_default();
        let mark = |&(index, wanted, out_of): &(usize, usize, f64)| {
            let ((criterion, one, many), found) = (CRITERIA[index], found[index]);
            let description =
                if many.is_empty() { one.into() } else { format!("At least {}", count(wanted, one, many)) };
            let marks = if found >= wanted {
                out_of
            } else {
                (10.0 * out_of * found as f64 / wanted as f64).floor() / 10.0
            };
            Mark { criterion, description, found, wanted, marks, out_of }
        };
        let marks: Vec<Mark> = self.lines.iter().map(mark).collect();
        let total = |part: fn(&Mark) -> f64| short(marks.iter().map(part).sum());
        let short_of: Vec<&str> =
            marks.iter().filter(|mark| mark.found < mark.wanted).map(|mark| mark.criterion).collect();
        let advice =
            if short_of.is_empty() { String::new() } else { format!(" Short on: {}.", short_of.join(", ")) };
        let message = format!("{} of {} marks.{advice}", total(|mark| mark.marks), total(|mark| mark.out_of));
        Verdict { passed: short_of.is_empty(), message, witness: None, marks }
    }
}

/// In the order of `CRITERIA`.
fn measure(session: &mut Session) -> [usize; CRITERIA.len()] {
    let trace = session.sample(&Pose::new(), 1);
    if !trace.draws_something() {
        return Default::default();
    }
    let problems = mistake::merge(&trace.diagnostics, mistake::find(session));
    let scene = Scene::new(session, trace, &Pose::new(), session.sample_time(1), None);
    let (trace, structure, hierarchy) = (&*scene.trace, &scene.structure, scene.hierarchy());

    let mut carries = vec![false; trace.nodes.len()];
    for part in hierarchy.parts() {
        trace
            .ancestry(part.node)
            .take_while(|node| !std::mem::replace(&mut carries[node.index()], true))
            .for_each(drop);
    }
    let is_own = |joint: &crate::trace::Joint| joint.poses() && !joint.is_call_slider();
    let effects = structure.joints.iter().zip(&structure.influence.joints).filter(|(joint, _)| is_own(joint));
    let moving: Vec<_> =
        effects.filter(|(_, effect)| effect.drives.iter().any(|drive| carries[drive.node.index()])).collect();
    let timed = structure.influence.clock.drives.iter().filter(|drive| carries[drive.node.index()]);
    let animated: FxHashSet<_> = timed.clone().map(|drive| trace[drive.node].site).collect();
    let only_timed =
        timed.filter(|drive| moving.iter().all(|(_, effect)| effect.drives_of(drive.node).is_empty()));
    let only_timed: FxHashSet<_> = only_timed.map(|drive| trace[drive.node].site).collect();

    let unbalancing = [Code::UnmatchedPush, Code::StackUnderflow, Code::StackOverflow];
    [
        hierarchy.parts().len(),
        hierarchy.rows(false).iter().map(|row| row.depth + 1).max().unwrap_or(0),
        hierarchy
            .classes
            .iter()
            .map(|class| class.members.len())
            .filter(|members| *members > 1)
            .max()
            .unwrap_or(0),
        moving.len() + only_timed.len(),
        (!animated.is_empty()).into(),
        problems.iter().all(|it| !unbalancing.contains(&it.code) && !it.is_fatal).into(),
        // What this tool cannot show is no fault of the student's.
        problems
            .iter()
            .all(|it| it.severity == Severity::Note || (it.code == Code::Unsupported && !it.is_fatal))
            .into(),
    ]
}
