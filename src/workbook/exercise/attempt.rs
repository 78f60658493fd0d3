//! An exercise set up to be answered. Every expected value comes from the figure's trace.

use std::collections::BTreeSet;

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::choices::Choices;
use super::numbers::Numbers;
use super::{Exercise, Seed, Starter, Task};
use crate::analysis::figure::{count, short};
use crate::analysis::{Item, Scene, Subject};
use crate::examine::grade::{ExerciseRules, Model, Solution, Verdict};
use crate::program::{Source, calculate};
use crate::runtime::{FRAME_BUDGET, Session};
use crate::trace::Pose;
use crate::workbook::figure::{Opened, find_part};
use crate::workbook::work::Reply;
use crate::workbook::{FigureLink, Workbook};

/// In seconds. A whole program has to be run up to the time that a file names.
const MAX_POSE_TIME: f64 = 3600.0;

pub struct Attempt {
    pub exercise: Exercise,
    pub form: Form,
    pub solution: Source,
    /// For an exercise in code.
    model: Option<Model>,
    figure: Option<Opened>,
}

/// What the student is given to fill in, with what is right.
pub enum Form {
    Numbers(Numbers),
    Ticks {
        names: Vec<String>,
        right: BTreeSet<String>,
    },
    /// A ball in the world, for the middle of a part.
    Target {
        centre: DVec3,
        radius: f64,
    },
    /// Shuffled, with those that do not belong.
    Lines(Vec<String>),
    Code(Source),
    Choices(Choices),
}

#[derive(Clone)]
pub enum Answer {
    Numbers(Vec<f64>),
    Ticks(BTreeSet<String>),
    /// With the time in seconds.
    Pose(Pose, f64),
    Program(Source),
    /// By its place among the choices.
    Choice(Option<usize>),
}

impl Exercise {
    pub fn start(&self, workbook: &Workbook) -> Result<Attempt, String> {
        let solution = workbook.source(&self.figure)?;
        let figure = workbook.open(&self.figure)?;
        let form = match &self.task {
            Task::Moves(name) => ticks(&figure, name)?,
            Task::Pose { part, pose, within } => {
                let solved = workbook
                    .open(&FigureLink { pose: self.figure.pose_with(pose), ..self.figure.clone() })?;
                let size = solved.scene.world.bounds(&solved.scene.trace).size().length();
                Form::Target {
                    centre: middle(&solved.scene, find_part(&solved.scene, part)?),
                    radius: within.unwrap_or(0.03 * size),
                }
            }
            Task::Order(change) => {
                let mut lines: Vec<String> =
                    change.right.iter().chain(&change.given).map(|line| line.trim().to_owned()).collect();
                lines.retain(|line| !line.is_empty());
                let (ordered, mut random) =
                    (lines.clone(), fastrand::Rng::with_seed(self.id.bytes().map(u64::from).sum()));
                random.shuffle(&mut lines);
                if lines == ordered {
                    lines.reverse();
                }
                Form::Lines(lines)
            }
            Task::Choose(offer) => Form::Choices(Choices::new(self, offer, &solution)?),
            Task::Code { starter: Starter::File(file), .. } => {
                Form::Code(workbook.source(&FigureLink { file: file.clone(), ..self.figure.clone() })?)
            }
            Task::Code { starter: Starter::Change(change), .. } => {
                Form::Code(change.apply(&solution, &change.given)?)
            }
            _ => Form::Numbers(Numbers::new(&self.task, &figure)?),
        };
        let (model, figure) = match form {
            Form::Lines(_) | Form::Code(_) => {
                (Some(Model::of_exercise(figure.session, self.rules(&solution))?), None)
            }
            _ => (None, Some(figure)),
        };
        Ok(Attempt { exercise: self.clone(), form, solution, model, figure })
    }

    fn rules(&self, solution: &Source) -> ExerciseRules {
        let mut rules = ExerciseRules::default();
        match &self.task {
            Task::Code { draw_calls, .. } => rules.draw_calls = *draw_calls,
            Task::Order(change) => {
                for stray in change.given.iter().map(|line| line.trim()).filter(|line| !line.is_empty()) {
                    let elsewhere = solution.text().lines().filter(|line| line.trim() == stray).count();
                    rules.stray_lines.push((stray.to_owned(), elsewhere));
                }
            }
            _ => {}
        }
        rules
    }
}

impl Attempt {
    pub(super) fn verify(mut self) -> Result<(), String> {
        let (right, given) = (self.right_answer()?, self.first_answer()?);
        let verdict = self.check(&right);
        match (verdict.passed, self.check(&given).passed) {
            (false, _) => Err(format!("The solution does not pass: {}", verdict.message)),
            (_, true) => Err("What the student is given passes as it stands.".into()),
            _ => Ok(()),
        }
    }

    /// The program with some of an ordering's lines, in that order.
    pub fn arranged(&self, lines: &[String]) -> Result<Source, String> {
        let Task::Order(change) = &self.exercise.task else {
            return Err("This exercise has no lines to order.".into());
        };
        change.apply(&self.solution, lines)
    }

    /// What a stored reply amounts to.
    pub fn answer(&self, reply: &Reply) -> Result<Answer, String> {
        let (link, number) = (&self.exercise.figure, |typed: &String| calculate(typed).unwrap_or(f64::NAN));
        Ok(match &self.form {
            Form::Numbers(numbers) => {
                let typed = reply.numbers.iter().map(number).chain(std::iter::repeat(f64::NAN));
                Answer::Numbers(typed.take(numbers.right.len()).collect())
            }
            Form::Ticks { .. } => Answer::Ticks(set_of(&reply.ticked)),
            Form::Choices(choices) => Answer::Choice(
                choices.all.iter().position(|choice| reply.ticked.first() == Some(&choice.code)),
            ),
            Form::Target { .. } => match reply.time {
                Some(time) => Answer::Pose(reply.pose.clone(), time.clamp(0.0, MAX_POSE_TIME)),
                None => Answer::Pose(link.pose_with(&reply.pose), link.time),
            },
            Form::Lines(_) if reply.by_hand => {
                Answer::Program(self.solution.edited(reply.code.as_deref().unwrap_or_default()))
            }
            Form::Lines(lines) => {
                let ticked: Vec<String> =
                    reply.ticked.iter().filter(|line| lines.contains(line)).cloned().collect();
                Answer::Program(self.arranged(&ticked)?)
            }
            Form::Code(starter) => {
                Answer::Program(starter.edited(reply.code.as_deref().unwrap_or(starter.text())))
            }
        })
    }

    /// Whether a reply is to this exercise as it now stands, which a teacher may have changed.
    pub fn fits(&self, reply: &Reply) -> bool {
        !matches!(&self.form, Form::Lines(lines) if !reply.by_hand && set_of(lines) != set_of(&reply.lines))
    }

    /// Whether a reply was worked with these numbers, as far as it says.
    pub fn has_numbers_of(&self, reply: &Reply) -> bool {
        let Seed { student, round } = &self.exercise.seed;
        !self.exercise.varies() || (reply.drawn_for.as_ref() == Some(student) && reply.round == *round)
    }

    pub fn blank_reply(&self) -> Reply {
        let lines = if let Form::Lines(lines) = &self.form { lines.clone() } else { Vec::new() };
        let Seed { student, round } = self.exercise.seed.clone();
        let drawn_for = self.exercise.varies().then_some(student);
        Reply { ticked: lines.clone(), lines, drawn_for, round, ..Reply::default() }
    }

    fn right_answer(&self) -> Result<Answer, String> {
        Ok(match (&self.form, &self.exercise.task) {
            (Form::Numbers(numbers), _) => Answer::Numbers(numbers.right.clone()),
            (Form::Ticks { right, .. }, _) => Answer::Ticks(right.clone()),
            (Form::Choices(choices), _) => Answer::Choice(Some(choices.right)),
            (_, Task::Pose { pose, .. }) => {
                Answer::Pose(self.exercise.figure.pose_with(pose), self.exercise.figure.time)
            }
            (_, Task::Order(change)) => Answer::Program(self.arranged(&change.right)?),
            _ => Answer::Program(self.solution.clone()),
        })
    }

    /// What a student who does nothing hands in.
    pub fn first_answer(&self) -> Result<Answer, String> {
        self.answer(&self.blank_reply())
    }

    /// Does the part of the grading that needs no answer.
    pub fn prepare(&mut self) {
        self.model.iter_mut().for_each(Model::prepare);
    }

    pub fn check(&mut self, answer: &Answer) -> Verdict {
        match (&self.form, answer, &mut self.figure) {
            (Form::Numbers(numbers), Answer::Numbers(given), _) => numbers.check(given),
            (Form::Choices(choices), Answer::Choice(chosen), _) => choices.check(*chosen),
            (Form::Ticks { right, .. }, Answer::Ticks(given), _) => {
                match (right.difference(given).count(), given.difference(right).next()) {
                    (0, None) => Verdict::pass("Those are the parts beneath the joint."),
                    (_, Some(name)) => Verdict::fail(format!(
                        "`{name}` stays where it is: a joint moves only what is drawn under its transform."
                    )),
                    (missed, _) => Verdict::fail(format!(
                        "{} too: a joint carries all that hangs beneath it.",
                        count(missed, "more part moves", "more parts move")
                    )),
                }
            }
            (Form::Target { centre, radius }, Answer::Pose(pose, time), Some(Opened { session, .. })) => {
                let Task::Pose { part, .. } = &self.exercise.task else { return Verdict::default() };
                session.rewind();
                let trace = session.frame(pose, *time, FRAME_BUDGET);
                let scene = Scene::new(session, trace, pose, *time, None);
                match find_part(&scene, part).map(|item| middle(&scene, item).distance(*centre)) {
                    Ok(miss) if miss <= *radius => Verdict::pass(format!("`{}` is on the target.", part.0)),
                    Ok(miss) => Verdict::fail(format!(
                        "`{}` is {} from the target, and has to be within {}.",
                        part.0,
                        short(miss),
                        short(*radius)
                    )),
                    Err(why) => Verdict::fail(why),
                }
            }
            (_, Answer::Program(source), _) => match Session::open(source.clone()) {
                Ok(mut session) => self.check_program(&mut session),
                Err(reason) => Verdict::stopped(&reason),
            },
            _ => Verdict::fail("That is no answer to this kind of exercise."),
        }
    }

    pub fn check_program(&mut self, answer: &mut Session) -> Verdict {
        let Some(model) = &mut self.model else {
            return Verdict::fail("This exercise is not answered with a program.");
        };
        model.grade(answer)
    }

    /// What a class's programs are graded against, if it is answered with a program.
    pub fn into_solution(self) -> Option<Solution> {
        self.model.map(Model::into_solution)
    }
}

fn ticks(figure: &Opened, joint: &str) -> Result<Form, String> {
    let (scene, session) = (&figure.scene, &figure.session);
    let index = session
        .joints()
        .iter()
        .position(|it| it.name == joint)
        .ok_or_else(|| session.no_such_joint(joint))?;
    let (moved, parts) = (scene.concerned(Subject::Joint(index)), scene.hierarchy().parts());
    let moves = |part: &Item| moved[part.draws.start as usize];
    // Parts of one name are told apart only where the joint tells them apart.
    let label = |(index, part): (usize, &Item)| {
        let namesakes = || parts.iter().enumerate().filter(|(_, other)| other.name == part.name);
        match namesakes()
            .position(|(other, _)| other == index)
            .filter(|_| namesakes().any(|(_, other)| moves(other) != moves(part)))
        {
            Some(earlier) => format!("{} {}", part.name, earlier + 1),
            None => part.name.clone(),
        }
    };
    let labels: Vec<String> = parts.iter().enumerate().take(200).map(label).collect();
    let right = set_of(labels.iter().zip(parts).filter(|(_, part)| moves(part)).map(|(label, _)| label));
    let mut seen = FxHashSet::default();
    Ok(Form::Ticks { names: labels.iter().filter(|label| seen.insert(*label)).cloned().collect(), right })
}

fn set_of<'a>(texts: impl IntoIterator<Item = &'a String>) -> BTreeSet<String> {
    texts.into_iter().cloned().collect()
}

fn middle(scene: &Scene, item: usize) -> DVec3 {
    let item = &scene.hierarchy().items[item];
    let local = item
        .draws
        .clone()
        .next()
        .map_or(DVec3::ZERO, |draw| scene.trace.draws[draw as usize].shape.bounds().centre());
    scene.world.place(&scene.trace, item.node).project_point3(local)
}
