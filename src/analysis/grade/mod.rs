//! Grades what a program draws, not how it is written. docs/grading.md states the rules.

mod outline;
mod rubric;

use std::rc::Rc;

pub use outline::{Outlines, differ};
pub use rubric::{Mark, Rubric};

use super::Scene;
use super::figure::{count, short};
use crate::runtime::Session;
use crate::trace::{Diagnostic, DrawId, Joint, Pose, Trace};

const RANDOM_POSES: u32 = 6;
const MAX_JOINTS: usize = 24;

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    pub passed: bool,
    pub message: String,
    /// A pose and a time in seconds at which the answer differs.
    pub witness: Option<(Pose, f64)>,
    pub marks: Vec<Mark>,
}

/// A solution, ready to be set against any number of answers.
pub struct Model {
    session: Session,
    /// The outlines of the poses that have been tried.
    known: Vec<(Pose, u32, Rc<Trace>, Rc<Outlines>)>,
}

impl Verdict {
    pub fn pass(message: impl Into<String>) -> Self {
        Self { passed: true, message: message.into(), ..Self::default() }
    }

    pub fn fail(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    /// For a program that stops.
    pub fn stopped(reason: &Diagnostic) -> Self {
        Self::fail(stops("The program", reason))
    }
}

impl Model {
    /// Refuses a solution that does not run.
    pub fn new(mut session: Session) -> Result<Self, String> {
        let rest = session.sample(&Pose::new(), 0);
        match rest.failure() {
            Some(reason) => Err(stops("the solution", reason)),
            None if !rest.draws_something() => Err("the solution draws nothing".into()),
            None => Ok(Self { session, known: Vec::new() }),
        }
    }

    /// Draws the solution's poses now, so that the first answer does not have to wait for them.
    pub fn prepare(&mut self) {
        for (pose, moment) in poses(&self.joints_to_try(|_| true), self.session.is_animated()) {
            self.wanted(&pose, moment);
        }
    }

    pub fn grade(&mut self, answer: &mut Session) -> Verdict {
        let joints = self.joints_to_try(|name| answer.can_set(name));
        let poses = poses(&joints, self.session.is_animated());
        for (pose, moment) in &poses {
            let trace = answer.sample(pose, *moment);
            let witness = Some((pose.clone(), self.session.sample_time(*moment)));
            if let Some(reason) = trace.failure() {
                return Verdict { witness, ..Verdict::stopped(reason) };
            }
            let (wanted_trace, wanted) = self.wanted(pose, *moment);
            let (missing, extra) = differ(&wanted, &Outlines::of(&trace));
            let what = match (missing, extra) {
                (None, None) => continue,
                (Some(draw), Some(_)) => {
                    format!("{} is not where it should be", name(&mut self.session, wanted_trace, pose, draw))
                }
                (Some(draw), None) => {
                    format!("{} is missing", name(&mut self.session, wanted_trace, pose, draw))
                }
                (None, Some(draw)) => format!("{} is one part too many", name(answer, trace, pose, draw)),
            };
            let moved: Vec<&Joint> = joints.iter().filter(|joint| joint.value(pose) != joint.start).collect();
            let when = match moved[..] {
                [] if *moment == 0 => "At rest".into(),
                [] => "A little later".into(),
                [joint] => format!(
                    "With `{}` at {}{}",
                    joint.name,
                    short(joint.value(pose) * joint.shown_per_unit()),
                    joint.unit().map_or("", |_| "°")
                ),
                _ => "In this pose".into(),
            };
            let lacking = moved.iter().find(|joint| !answer.can_set(&joint.name));
            let why =
                lacking.map_or(String::new(), |joint| format!(" The answer has no joint `{}`.", joint.name));
            return Verdict { witness, ..Verdict::fail(format!("{when}, {what}.{why}")) };
        }
        Verdict::pass(format!("It draws the same shapes in {} tried.", count(poses.len(), "pose", "poses")))
    }

    /// A size may be written into the answer as a plain number, but what poses the model may not.
    fn joints_to_try(&self, answer_has: impl Fn(&str) -> bool) -> Vec<Joint> {
        let is_tried = |joint: &&Joint| !joint.is_call_slider() && (joint.poses() || answer_has(&joint.name));
        self.session.joints().iter().filter(is_tried).take(MAX_JOINTS).cloned().collect()
    }

    fn wanted(&mut self, pose: &Pose, moment: u32) -> (Rc<Trace>, Rc<Outlines>) {
        let index =
            self.known.iter().position(|known| known.0 == *pose && known.1 == moment).unwrap_or_else(|| {
                let trace = self.session.sample(pose, moment);
                self.known.push((pose.clone(), moment, trace.clone(), Rc::new(Outlines::of(&trace))));
                self.known.len() - 1
            });
        (self.known[index].2.clone(), self.known[index].3.clone())
    }
}

/// A sentence about a program that fails.
pub fn stops(subject: &str, reason: &Diagnostic) -> String {
    format!("{subject} stops at line {}: {}", reason.span.line, reason.message)
}

/// The rest pose, each end of each joint, and seeded random poses, each with its moment.
fn poses(joints: &[Joint], is_animated: bool) -> Vec<(Pose, u32)> {
    let rest = pose_of(joints, |joint| joint.start);
    let mut poses = vec![(rest.clone(), 0)];
    poses.extend(is_animated.then(|| (rest.clone(), 2)));
    for (joint, end) in joints
        .iter()
        .flat_map(|joint| [(joint, joint.min), (joint, joint.max)])
        .filter(|(joint, end)| joint.start != *end)
    {
        let mut pose = rest.clone();
        pose.insert(joint.name.clone(), end);
        poses.push((pose, 0));
    }
    let mut random = fastrand::Rng::with_seed(1);
    for index in (0..RANDOM_POSES).filter(|_| is_animated || !joints.is_empty()) {
        let value = |joint: &Joint| {
            let value = joint.min + random.f64() * (joint.max - joint.min);
            if joint.whole { value.round() } else { value }
        };
        poses.push((pose_of(joints, value), if is_animated { 1 + index } else { 0 }));
    }
    poses
}

fn pose_of(joints: &[Joint], mut value: impl FnMut(&Joint) -> f64) -> Pose {
    let mut pose = Pose::new();
    pose.extend(joints.iter().map(|joint| (joint.name.clone(), value(joint))));
    pose
}

fn name(session: &mut Session, trace: Rc<Trace>, pose: &Pose, draw: DrawId) -> String {
    let scene = Scene::new(session, trace, pose, 0.0, None);
    let hierarchy = scene.hierarchy();
    let Some(item) = hierarchy.item_of(draw) else { return "a shape".into() };
    let name = &hierarchy.items[item].name;
    match hierarchy.named(name).position(|other| other == item) {
        Some(earlier) if hierarchy.named(name).count() > 1 => format!("`{name}` number {}", earlier + 1),
        _ => format!("`{name}`"),
    }
}
