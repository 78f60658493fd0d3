//! A solution that has been examined: what it draws in each pose that is tried, as plain data. One serves a
//! whole class, on any thread.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::outline::{Outlines, differ};
use super::trial::{self, Trial};
use super::{Verdict, unbalances};
use crate::analysis::Scene;
use crate::analysis::figure::{count, short};
use crate::analysis::visibility::visible_draws;
use crate::examine::find_mistakes;
use crate::runtime::Session;
use crate::trace::{Code, Diagnostic, DrawId, Ink, Joint, Pose};

pub struct Solution {
    /// Those that are tried.
    joints: Vec<Joint>,
    pictures: Vec<Picture>,
    /// Its own faults of the stack, which an answer may then have too.
    imbalances: Vec<Code>,
    exercise: Option<ExerciseRules>,
}

/// What an exercise asks beyond the picture. Its starter also settles each angle's unit.
#[derive(Clone, Default)]
pub struct ExerciseRules {
    pub draw_calls: Option<usize>,
    /// The lines that were offered and do not belong, each with how often the solution has it elsewhere.
    pub stray_lines: Vec<(String, usize)>,
}

struct Picture {
    trial: Trial,
    outlines: Outlines,
    is_blank: bool,
    /// What to call each draw in a sentence.
    names: Arc<[String]>,
}

impl Solution {
    pub(super) fn examine(session: &mut Session, exercise: Option<ExerciseRules>) -> Self {
        let joints = trial::joints_to_try(session);
        let mut pictures: Vec<Picture> = Vec::new();
        let mut last: Option<Scene> = None;
        for trial in trial::trials(&joints, session.is_animated()) {
            let trace = session.played_to(&trial.pose, trial.time);
            let (outlines, is_blank) = (Outlines::of(&trace), !visible_draws(&trace).contains(&true));
            let names = match (&last, pictures.last()) {
                (Some(scene), Some(picture)) if scene.trace.has_structure_of(&trace) => picture.names.clone(),
                _ => {
                    draw_names(last.insert(Scene::new(session, trace, &trial.pose, trial.time, None))).into()
                }
            };
            pictures.push(Picture { trial, outlines, is_blank, names });
        }
        let imbalances =
            find_mistakes(session).iter().filter(|it| unbalances(it)).map(|it| it.code).collect();
        Self { joints, pictures, imbalances, exercise }
    }

    pub fn grade(&self, answer: &mut Session) -> Verdict {
        let problems = find_mistakes(answer);
        let mut verdict = self.compare(answer);
        if verdict.passed
            && let Some(fault) = self.fault_beyond_picture(answer, &problems)
        {
            verdict = Verdict::fail(format!("The picture is right, but {fault}"));
        }
        Verdict { problems, ..verdict }
    }

    fn compare(&self, answer: &mut Session) -> Verdict {
        let mut tried = 0;
        for picture in &self.pictures {
            let Some(pose) = self.pose_for(answer, &picture.trial) else { continue };
            let time = picture.trial.time;
            let trace = answer.played_to(&pose, time);
            if let Some(reason) = trace.failure() {
                return Verdict { witness: Some((pose, time)), ..Verdict::stopped(reason) };
            }
            let what = match differ(&picture.outlines, &Outlines::of(&trace)) {
                (Some(draw), Some(_)) => format!("{} is not where it should be", picture.names[draw.index()]),
                (Some(draw), None) => format!("{} is missing", picture.names[draw.index()]),
                (None, Some(draw)) => {
                    let names = draw_names(&Scene::new(answer, trace, &pose, time, None));
                    format!("{} is one part too many", names[draw.index()])
                }
                (None, None) if !picture.is_blank && !visible_draws(&trace).contains(&true) => {
                    "the shapes are right, but none of them can be seen".into()
                }
                (None, None) => {
                    tried += 1;
                    continue;
                }
            };
            let message = self.explain(answer, &picture.trial, &what);
            return Verdict { witness: Some((pose, time)), ..Verdict::fail(message) };
        }
        Verdict::pass(format!("It draws the same shapes in {} tried.", count(tried, "pose", "poses")))
    }

    /// A trial's pose in the answer's own units, unless it is one that the answer need not or cannot take.
    fn pose_for(&self, answer: &Session, trial: &Trial) -> Option<Pose> {
        let mut pose = trial.pose.clone();
        for joint in &self.joints {
            let value = joint.value(&trial.pose);
            if !answer.can_set(&joint.name) && !trial::is_required(joint) && value != joint.start {
                return None;
            }
            let Some(own) = answer.joints().iter().find(|own| own.name == joint.name) else { continue };
            if let (Some(from), Some(to), None) = (joint.unit(), own.unit(), &self.exercise)
                && from != to
            {
                let converted = value * from.radians() / to.radians();
                if own.whole
                    && (converted - converted.round()).abs() > 1e-6
                    && to.half_turn() > from.half_turn()
                {
                    return None;
                }
                pose.insert(joint.name.clone(), converted);
            }
        }
        Some(pose)
    }

    fn explain(&self, answer: &Session, trial: &Trial, what: &str) -> String {
        let moved: Vec<&Joint> = self.joints.iter().filter(|it| it.value(&trial.pose) != it.start).collect();
        let when = match moved[..] {
            [] if trial.time == 0.0 => "At rest".into(),
            [] => "A little later".into(),
            [joint] => {
                let value = short(joint.value(&trial.pose) * joint.shown_per_unit());
                format!("With `{}` at {value}{}", joint.name, if joint.unit().is_some() { "°" } else { "" })
            }
            _ => "In this pose".into(),
        };
        match moved.iter().find(|joint| !answer.can_set(&joint.name)) {
            Some(lacking) => format!("{when}, {what}. The answer has no joint `{}`.", lacking.name),
            None => format!("{when}, {what}."),
        }
    }

    /// The end of a sentence about an answer that draws the right shapes.
    fn fault_beyond_picture(&self, answer: &mut Session, problems: &[Diagnostic]) -> Option<String> {
        if let Some(fault) = problems.iter().find(|it| unbalances(it) && !self.imbalances.contains(&it.code))
        {
            return Some(format!(
                "its pushes and pops do not match. Line {}: {}",
                fault.span.line, fault.message
            ));
        }
        let rules = self.exercise.as_ref()?;
        for (stray, allowed) in &rules.stray_lines {
            if answer.program().source.text().lines().filter(|line| line.trim() == stray).count() > *allowed {
                return Some(format!("`{stray}` does not belong."));
            }
        }
        let most = rules.draw_calls?;
        let lines = lines_that_draw(answer);
        (lines > most).then(|| {
            format!("{lines} lines draw, and at most {most} may. Let the copies share one function.")
        })
    }
}

/// A line that has a helper draw a shape for it counts as one that draws.
fn lines_that_draw(answer: &mut Session) -> usize {
    let trace = answer.played_to(&Pose::new(), 0.0);
    let scene = Scene::still(trace.clone());
    let inked = trace.draws.iter().filter(|draw| draw.ink != Ink::Erase);
    let direct: FxHashSet<u32> = inked.map(|draw| trace.row(&trace.steps[draw.step as usize])).collect();
    let meant: FxHashSet<u32> =
        scene.hierarchy().parts().iter().map(|part| trace[part.caller].span.row).collect();
    direct.len().max(meant.len())
}

fn draw_names(scene: &Scene) -> Vec<String> {
    let hierarchy = scene.hierarchy();
    let mut totals = rustc_hash::FxHashMap::<&str, usize>::default();
    let mut numbers = Vec::new();
    for item in &hierarchy.items {
        let total = totals.entry(&item.name).or_default();
        *total += 1;
        numbers.push(*total);
    }
    let name = |draw: usize| {
        let Some(item) = hierarchy.item_of(DrawId(draw as u32)) else { return "a shape".into() };
        let name = hierarchy.items[item].name.as_str();
        if totals[name] > 1 { format!("`{name}` number {}", numbers[item]) } else { format!("`{name}`") }
    };
    (0..scene.trace.draws.len()).map(name).collect()
}
