//! Grades what a program draws, not how it is written. docs/grading.md states the rules.

mod attached;
mod evidence;
mod measure;
mod outline;
mod rubric;
mod solution;
mod start;
mod trial;

pub use outline::draw_alike;
pub use rubric::{Mark, Rubric};
pub use solution::{ExerciseRules, Solution};

use crate::runtime::Session;
use crate::trace::{Code, Diagnostic, Pose};

#[derive(Clone, Debug, Default)]
pub struct Verdict {
    pub passed: bool,
    pub message: String,
    /// A pose, in the answer's own units, and a time in seconds at which the answer differs.
    pub witness: Option<(Pose, f64)>,
    pub marks: Vec<Mark>,
    /// The errors and mistakes that grading has met in the answer.
    pub problems: Vec<Diagnostic>,
}

/// A solution that runs. It is examined when it is first needed, and only once.
pub struct Model {
    session: Session,
    exercise: Option<ExerciseRules>,
    solution: Option<Solution>,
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
        let rest = session.played_to(&Pose::new(), 0.0);
        match rest.failure() {
            Some(reason) => Err(stops("the solution", reason)),
            None if !rest.draws_something() => Err("the solution draws nothing".into()),
            None => Ok(Self { session, exercise: None, solution: None }),
        }
    }

    pub fn of_exercise(session: Session, rules: ExerciseRules) -> Result<Self, String> {
        Ok(Self { exercise: Some(rules), ..Self::new(session)? })
    }

    /// Examines the solution now, so that the first answer does not have to wait for it.
    pub fn prepare(&mut self) {
        self.solution();
    }

    pub fn grade(&mut self, answer: &mut Session) -> Verdict {
        self.solution().grade(answer)
    }

    pub fn into_solution(mut self) -> Solution {
        self.solution.unwrap_or_else(|| Solution::examine(&mut self.session, self.exercise))
    }

    fn solution(&mut self) -> &Solution {
        self.solution.get_or_insert_with(|| Solution::examine(&mut self.session, self.exercise.clone()))
    }
}

/// A sentence about a program that fails.
pub fn stops(subject: &str, reason: &Diagnostic) -> String {
    format!("{subject} stops at line {}: {}", reason.span.line, reason.message)
}

fn unbalances(problem: &Diagnostic) -> bool {
    matches!(
        problem.code,
        Code::UnmatchedPush | Code::StackUnderflow | Code::StackOverflow | Code::WrongMatrixMode
    )
}
