//! Partial marks for an original model, which has no solution to be compared with.

use serde::Serialize;

use super::evidence::{evidence, is_harmless};
use super::measure::{Measures, measure, try_angles};
use super::{Verdict, stops, unbalances};
use crate::analysis::Scene;
use crate::analysis::figure::{count, short};
use crate::program::Source;
use crate::runtime::Session;
use crate::trace::Code;

const FORMAT: &str = "1";

/// Each criterion's name, and what it counts, in the singular and the plural. Some only hold or fail.
const CRITERIA: [(&str, &str, &str); 8] = [
    ("parts", "part", "parts"),
    ("depth", "jointed level in its tree", "jointed levels in its tree"),
    ("instances", "instance of one part", "instances of one part"),
    ("joints", "joint that moves", "joints that move"),
    ("animation", "It moves by itself", ""),
    ("balanced", "Every push has its pop", ""),
    ("no-warnings", "It has no errors or warnings", ""),
    ("attached", "Its parts stay joined as it moves", ""),
];

/// The criterion of a line that the teacher marks.
const BY_HAND: &str = "by-hand";

#[derive(Clone, Debug)]
pub struct Rubric {
    /// As they are for an answer that earns nothing.
    lines: Vec<Mark>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Mark {
    pub criterion: &'static str,
    pub description: String,
    pub found: usize,
    pub wanted: usize,
    pub marks: f64,
    pub out_of: f64,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub evidence: String,
    /// The teacher has yet to give it.
    #[serde(rename = "awaited", skip_serializing_if = "std::ops::Not::not")]
    pub is_awaited: bool,
}

impl Mark {
    pub fn by_hand(description: String, out_of: f64) -> Self {
        let evidence = String::new();
        Self {
            criterion: BY_HAND,
            description,
            found: 0,
            wanted: 1,
            marks: 0.0,
            out_of,
            evidence,
            is_awaited: true,
        }
    }

    pub fn is_by_hand(&self) -> bool {
        self.criterion == BY_HAND
    }
}

impl Rubric {
    /// An error comes with its line.
    pub fn parse(source: &Source) -> Result<Self, (u32, String)> {
        let mut lines = Vec::new();
        for (row, line) in (1..).zip(source.text().lines()) {
            let line = line.split('#').next().unwrap_or_default().trim();
            let wrong = |why: &str| (row, why.to_owned());
            let (left, right) = match line.rsplit_once(':') {
                None if line.is_empty() => continue,
                None => return Err(wrong("write a criterion like `depth 3: 2`")),
                Some(("format", format)) if format.trim() == FORMAT => continue,
                Some(("format", _)) => return Err(wrong(&format!("this version reads format {FORMAT}"))),
                Some(sides) => sides,
            };
            let marks = right.trim().parse().ok().filter(|marks: &f64| marks.is_finite() && *marks > 0.0);
            let out_of = marks.ok_or_else(|| wrong("the marks must be a number above 0"));
            let (name, rest) = left.trim().split_once(' ').unwrap_or((left.trim(), ""));
            if name == BY_HAND {
                let is_new =
                    !rest.is_empty() && lines.iter().all(|known: &Mark| known.description != rest.trim());
                let description = is_new.then(|| rest.trim().to_owned());
                let description =
                    description.ok_or_else(|| wrong("give it a name of its own, like `by-hand Looks: 2`"))?;
                lines.push(Mark::by_hand(description, out_of?));
                continue;
            }
            let names = || CRITERIA.map(|(name, ..)| name).join(", ");
            let known = CRITERIA.into_iter().find(|(known, ..)| *known == name);
            let (criterion, one, many) = known.ok_or_else(|| {
                wrong(&format!("there is no criterion `{name}`; they are {}, {BY_HAND}", names()))
            })?;
            let wanted =
                if rest.is_empty() { Some(1) } else { rest.trim().parse().ok().filter(|wanted| *wanted > 0) };
            let wanted = wanted.ok_or_else(|| wrong("the count must be a whole number above 0"))?;
            let (wanted, description) = if many.is_empty() {
                (1, one.into())
            } else {
                (wanted, format!("At least {}", count(wanted, one, many)))
            };
            lines.push(Mark { criterion, wanted, is_awaited: false, ..Mark::by_hand(description, out_of?) });
        }
        if lines.is_empty() { Err((1, "the rubric has no criteria".into())) } else { Ok(Self { lines }) }
    }

    /// With no answer, or one that shows nothing, every criterion gets nothing.
    pub fn grade(&self, answer: Option<&mut Session>) -> Verdict {
        self.grade_with_frame(answer).0
    }

    /// Also gives the frame that the marks are for.
    pub fn grade_with_frame(&self, answer: Option<&mut Session>) -> (Verdict, Option<Scene>) {
        let (mut measures, mut source) = (Measures::default(), None);
        if let Some(session) = answer {
            measures = measure(session);
            if self.lines.iter().any(|line| line.criterion == "attached") {
                try_angles(session, &mut measures);
            }
            source = Some(&session.program().source);
        }
        let counts = counts(&measures);
        let mark = |line: &Mark| {
            let Some(index) = CRITERIA.iter().position(|(name, ..)| *name == line.criterion) else {
                return line.clone();
            };
            let (found, wanted, out_of) = (counts[index], line.wanted, line.out_of);
            let marks = if found >= wanted {
                out_of
            } else {
                (10.0 * out_of * found as f64 / wanted as f64).floor() / 10.0
            };
            let evidence =
                source.and_then(|source| evidence(line.criterion, &measures, source)).unwrap_or_default();
            Mark { found, marks, evidence, ..line.clone() }
        };
        let marks: Vec<Mark> = self.lines.iter().map(mark).collect();
        let (by_hand, measured): (Vec<&Mark>, Vec<&Mark>) = marks.iter().partition(|mark| mark.is_by_hand());
        let total = |marks: &[&Mark], part: fn(&Mark) -> f64| short(marks.iter().copied().map(part).sum());
        let short_of: Vec<&str> =
            measured.iter().filter(|mark| mark.found < mark.wanted).map(|mark| mark.criterion).collect();
        let mut message =
            format!("{} of {} marks.", total(&measured, |it| it.marks), total(&measured, |it| it.out_of));
        if !by_hand.is_empty() {
            message += &format!(" Up to {} more are given by hand.", total(&by_hand, |it| it.out_of));
        }
        if !short_of.is_empty() {
            message += &format!(" Short on: {}.", short_of.join(", "));
        }
        for remark in remarks(&measures) {
            message += &format!(" {remark}");
        }
        let Measures { problems, scene, gap, .. } = measures;
        let witness = gap.filter(|_| short_of.contains(&"attached")).map(|gap| (gap.pose, gap.time));
        (Verdict { passed: short_of.is_empty(), message, witness, marks, problems }, scene)
    }
}

/// In the order of `CRITERIA`.
fn counts(measures: &Measures) -> [usize; CRITERIA.len()] {
    let Measures { model, problems, .. } = measures;
    if model.parts == 0 {
        return Default::default();
    }
    let is_balanced = problems.iter().all(|it| !unbalances(it) && !it.is_fatal);
    let is_attached =
        measures.links > 0 && measures.gap.is_none() && problems.iter().all(|it| it.code != Code::Detached);
    let is_clean = problems.iter().all(is_harmless);
    [
        model.parts,
        model.depth,
        model.instances,
        model.joints,
        model.is_animated.into(),
        is_balanced.into(),
        is_clean.into(),
        is_attached.into(),
    ]
}

/// What a teacher needs to know to defend the marks.
fn remarks(measures: &Measures) -> Vec<String> {
    let mut remarks = Vec::new();
    if let Some(reason) = measures.problems.iter().find(|it| it.is_fatal) {
        remarks.push(stops("It", reason));
    } else if measures.model.parts == 0 {
        remarks.push("Nothing that it draws can be seen.".into());
    }
    if let Some(press) = &measures.started_by {
        remarks.push(format!("It moves once {press} is pressed."));
    }
    if let Some(seconds) = measures.cut_short_at {
        remarks.push(format!(
            "Its frames do much work, so what it does after {} s is not examined.",
            short(seconds)
        ));
    }
    remarks
}
