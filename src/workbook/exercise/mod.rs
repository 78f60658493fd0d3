//! An exercise: a small text file with a question, a figure and hints. See docs/lessons.md.

mod attempt;
mod choices;
mod html;
mod numbers;
mod paper;
mod read;
mod vary;

pub use attempt::{Answer, Attempt, Form};
pub use html::{badge, checklist};
pub use vary::Seed;

use super::link::Part;
use super::work::{Reply, Student};
use super::{FigureLink, Workbook};
use crate::program::Source;
use crate::trace::Pose;
use choices::Offer;

/// The check tries an exercise with so many sets of numbers at most.
const CHECKED_VARIANTS: u64 = 12;

#[derive(Clone, Debug)]
pub struct Exercise {
    pub id: String,
    pub file: String,
    pub kind: String,
    pub title: String,
    /// For an exercise in code, the correct program.
    pub figure: FigureLink,
    pub task: Task,
    /// It keeps its solution to itself, and a student gets one set of numbers.
    pub is_for_marks: bool,
    /// What its numbers were drawn by, their ranges, and the text that has holes for them.
    pub seed: Seed,
    ranges: Vec<vary::Range>,
    text: String,
    /// These are HTML.
    question: String,
    pub hints: Vec<String>,
    pub feedback: String,
    pub explanation: String,
}

#[derive(Clone, Debug)]
pub enum Task {
    Depth,
    Matrix,
    Position(Part),
    Moves(String),
    Compute { part: Part, from: Part },
    Pose { part: Part, pose: Pose, within: Option<f64> },
    Order(Change),
    Choose(Offer),
    Code { starter: Starter, draw_calls: Option<usize> },
}

#[derive(Clone, Debug)]
pub enum Starter {
    File(String),
    Change(Change),
}

/// Lines of the correct program, and others that the student is given.
#[derive(Clone, Debug)]
pub struct Change {
    right: Vec<String>,
    given: Vec<String>,
}

impl Exercise {
    /// Whether each student has numbers of their own.
    pub fn varies(&self) -> bool {
        !self.ranges.is_empty()
    }

    /// Whether a student has to give an id before they can be given numbers.
    pub fn lacks_id(&self, student: &Student) -> bool {
        self.is_for_marks && self.varies() && student.key().is_empty()
    }

    /// Whether the page keeps its verdict to itself, since trying again and again would find the answer.
    pub fn is_sealed(&self) -> bool {
        self.is_for_marks && !matches!(self.task, Task::Pose { .. } | Task::Order(_) | Task::Code { .. })
    }

    /// What a student's numbers are drawn by. A reply can ask for others only in practice, and never for another student's.
    pub fn seed_for(&self, student: &Student, reply: &Reply) -> Seed {
        let own = Seed { student: student.key(), round: 0 };
        match reply.drawn_for.as_deref() {
            _ if !self.varies() => Seed::default(),
            _ if self.is_for_marks => own,
            // It was begun before the student gave an id.
            Some("") => Seed { student: String::new(), round: reply.round },
            _ => Seed { round: reply.round, ..own },
        }
    }

    pub fn drawn(&self, seed: &Seed) -> Result<Self, String> {
        let drawn = self.with(&vary::draw(&self.ranges, &self.id, seed))?;
        Ok(Self { seed: seed.clone(), ..drawn })
    }

    /// The next round whose numbers differ from these.
    pub fn another(&self, student: &Student) -> Seed {
        let values = |seed: &Seed| vary::draw(&self.ranges, &self.id, seed);
        let later = |rounds| Seed { student: student.key(), round: self.seed.round.wrapping_add(rounds) };
        (1..64).map(later).find(|seed| values(seed) != values(&self.seed)).unwrap_or_else(|| later(1))
    }

    /// Whether its solution passes and its starter fails, with each of a spread of its numbers.
    pub fn verify(&self, workbook: &Workbook) -> Result<(), String> {
        for values in vary::samples(&self.ranges, CHECKED_VARIANTS) {
            let said: Vec<String> = values.iter().map(|(name, value)| format!("{name} = {value}")).collect();
            let outcome = self.with(&values).and_then(|exercise| exercise.start(workbook)?.verify());
            outcome.map_err(|why| {
                if said.is_empty() { why } else { format!("With {}: {why}", said.join(", ")) }
            })?;
        }
        Ok(())
    }

    fn with(&self, values: &vary::Values) -> Result<Self, String> {
        Self::with_values(&self.file, &self.text, self.ranges.clone(), values).map_err(|it| it.to_string())
    }

    /// The programs that it needs.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let starter = match &self.task {
            Task::Code { starter: Starter::File(file), .. } => Some(file.as_str()),
            _ => None,
        };
        std::iter::once(self.figure.file.as_str()).chain(starter)
    }
}

impl Change {
    /// The program with other lines in place of the right ones, indented as those were.
    fn apply(&self, solution: &Source, lines: &[String]) -> Result<Source, String> {
        let all: Vec<&str> = solution.text().lines().collect();
        let is_here =
            |window: &[&str]| window.iter().zip(&self.right).all(|(line, right)| line.trim() == right.trim());
        let at = all
            .windows(self.right.len())
            .position(is_here)
            .ok_or("The solution lines do not stand together in the figure.")?;
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let least = |lines: &mut dyn Iterator<Item = &str>| {
            lines.filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0)
        };
        let (margin, own) = (
            least(&mut all[at..at + self.right.len()].iter().copied()),
            least(&mut lines.iter().map(String::as_str)),
        );
        let placed =
            lines.iter().map(|line| format!("{}{}", " ".repeat(margin), line.get(own..).unwrap_or("")));
        let before = all[..at].iter().map(|line| (*line).to_owned());
        let after = all[at + self.right.len()..].iter().map(|line| (*line).to_owned());
        Ok(solution.edited(&(before.chain(placed).chain(after).collect::<Vec<_>>().join("\n") + "\n")))
    }
}
