//! A table of a class's exported work. Every answer is graded again; what a file says of itself counts for nothing.

use std::collections::BTreeMap;

use serde::Serialize;

use super::report::{field, join_cells};
use crate::workbook::work::{self, Progress, Reply, Student, Work};
use crate::workbook::{Attempt, Exercise, Fetched, Seed, Workbook, escape, id_of};

pub struct Table {
    /// The files of the workbook's exercises, in the order of the lessons, and how many have been graded.
    exercises: Vec<String>,
    graded: usize,
    rows: Vec<Row>,
}

#[derive(Default, Serialize)]
struct Row {
    file: String,
    student: String,
    /// The student's own, which their numbers are drawn by.
    #[serde(skip_serializing_if = "String::is_empty")]
    id: String,
    passed: usize,
    /// For each exercise that has an answer, by its id, whether it passes.
    exercises: BTreeMap<String, bool>,
    /// The exercises whose answers are there but cannot be read, and so have no result.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unreadable: Vec<String>,
    /// A sentence on each record that cannot be counted as it stands.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    problems: Vec<String>,
    /// Why the file cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    /// Only its records of exercises.
    #[serde(skip)]
    work: Work,
}

impl Table {
    pub fn new(workbook: &Workbook) -> Self {
        let files = workbook.lesson_files().iter().flat_map(|lesson| workbook.exercise_files(&id_of(lesson)));
        let exercises = files.filter(|file| workbook.exercise(file).is_ok()).map(str::to_owned).collect();
        Self { exercises, graded: 0, rows: Vec::new() }
    }

    /// `student` is the name that a platform gives, which wins over the one in the file.
    pub fn add(&mut self, file: &str, student: Option<&str>, bytes: Fetched) {
        let mut row = Row { file: file.to_owned(), ..Row::default() };
        match bytes.and_then(|bytes| Work::from_file(&bytes, &Workbook::default())) {
            Ok(work) => self.read(work, &mut row),
            Err(why) => row.error = Some(format!("The file cannot be opened: {why}.")),
        }
        row.student = student.map_or(row.student, str::to_owned);
        if let Some(twin) = self.rows.iter_mut().find(|other| !row.id.is_empty() && other.id == row.id) {
            twin.problems.push(format!("It has the same id as {}.", row.file));
            row.problems.push(format!("It has the same id as {}.", twin.file));
        }
        self.rows.push(row);
    }

    /// Grades everyone's answers to one more exercise, so that only one is ever running. Returns false at the end.
    pub fn grade_next(&mut self, workbook: &Workbook) -> bool {
        let Some(file) = self.exercises.get(self.graded) else { return false };
        self.graded += 1;
        if let Ok(exercise) = workbook.exercise(file) {
            let mut grader = Grader { workbook, exercise, running: None };
            self.rows.iter_mut().for_each(|row| row.regrade(&mut grader));
        }
        true
    }

    /// How many exercises have been graded, of how many.
    pub fn progress(&self) -> (usize, usize) {
        (self.graded, self.exercises.len())
    }

    fn read(&self, mut work: Work, row: &mut Row) {
        match work.get::<Student>(work::STUDENT) {
            Some(Ok(student)) => (row.id, row.student) = (student.key(), student.name),
            Some(Err(why)) => row.problems.push(format!("The student's name cannot be read: {why}.")),
            None => {}
        }
        for slot in work.records.keys() {
            let is_known = |file: &str| self.exercises.iter().any(|known| known == file);
            match slot.strip_prefix(work::ANSWER) {
                Some(file) if !is_known(file) => {
                    row.problems.push(format!(
                        "There is an answer to {file:.80}, which this workbook does not have."
                    ));
                }
                None if !work::is_known_slot(slot) => {
                    row.problems.push(format!("The record {slot:.80} is of no known kind."))
                }
                _ => {}
            }
        }
        work.records.retain(|slot, _| {
            [work::ANSWER, work::PASSED, work::PROGRESS].iter().any(|it| slot.starts_with(it))
        });
        row.work.records = work.records;
    }

    pub fn has_error(&self) -> bool {
        self.rows.iter().any(|row| row.error.is_some() || !row.unreadable.is_empty())
    }

    pub fn json(&self) -> String {
        let rows = serde_json::to_string(&self.rows).expect("a row is plain data");
        format!("{{\"format\":1,\"exercises\":{},\"results\":{rows}}}\n", self.exercises.len())
    }

    /// An exercise's cell is 1 or 0, `?` if its answer cannot be read, and empty if it has none.
    pub fn csv(&self) -> String {
        let names: Vec<String> = self.exercises.iter().map(|file| id_of(file)).collect();
        let (ids, has_ids) =
            (|| names.iter().map(String::as_str), self.rows.iter().any(|row| !row.id.is_empty()));
        let heading = ["file", "student", "passed", "out of", "error"].into_iter().chain(ids());
        let heading = heading.chain(has_ids.then_some("id")).map(field);
        let line = |row: &Row| {
            let totals = [row.passed, self.exercises.len()].map(|count| count.to_string());
            let cell = |id: &str| match row.exercises.get(id) {
                Some(passed) => u8::from(*passed).to_string(),
                None if row.unreadable.iter().any(|it| it == id) => field("?"),
                None => String::new(),
            };
            let error = field(&row.error.clone().unwrap_or_else(|| row.problems.join(" ")));
            [field(&row.file), field(&row.student)]
                .into_iter()
                .chain(totals)
                .chain([error])
                .chain(ids().map(cell))
                .chain(has_ids.then(|| field(&row.id)))
                .collect()
        };
        let mut lines = vec![heading.collect()];
        lines.extend(self.rows.iter().map(line));
        join_cells(&lines)
    }

    pub fn text(&self) -> String {
        let line = |row: &Row| {
            format!(
                "{}  {}  {}\n",
                row.file.escape_debug(),
                row.student.escape_debug(),
                self.outcome(row).replace(char::is_control, " ")
            )
        };
        self.rows.iter().map(line).collect()
    }

    pub fn html(&self) -> String {
        let line = |row: &Row| {
            let [file, student, outcome] =
                [&row.file, &row.student, &self.outcome(row)].map(|text| escape(text));
            format!("<tr><td>{file}<td>{student}<td>{outcome}")
        };
        format!(
            "<table><tr><th>File<th>Student<th>Result{}</table>",
            self.rows.iter().map(line).collect::<String>()
        )
    }

    fn outcome(&self, row: &Row) -> String {
        let mut counts =
            format!("{} of {} passed, {} tried", row.passed, self.exercises.len(), row.exercises.len());
        if !row.id.is_empty() {
            counts += &format!(", as {:.80}", row.id);
        }
        match &row.error {
            Some(error) => error.clone(),
            None if row.problems.is_empty() => counts,
            None => format!("{counts}. {}", row.problems.join(" ")),
        }
    }
}

/// One exercise, which is set up afresh only for other numbers.
struct Grader<'a> {
    workbook: &'a Workbook,
    exercise: &'a Exercise,
    running: Option<Attempt>,
}

impl Grader<'_> {
    fn attempt(&mut self, seed: &Seed) -> Result<&mut Attempt, String> {
        let attempt = match self.running.take() {
            Some(attempt) if attempt.exercise.seed == *seed => attempt,
            _ => self.exercise.drawn(seed)?.start(self.workbook)?,
        };
        Ok(self.running.insert(attempt))
    }

    /// Whether a reply passes, and whether it was worked with the student's own numbers.
    fn grade(&mut self, student: &Student, reply: &Reply) -> Result<(bool, bool), String> {
        if self.exercise.lacks_id(student) {
            return Err("the file has no student id to draw its numbers by".into());
        }
        let attempt = self.attempt(&self.exercise.seed_for(student, reply))?;
        let is_own = attempt.has_numbers_of(reply);
        if is_own && !attempt.fits(reply) {
            return Err("it is to another version of the exercise".into());
        }
        Ok((attempt.answer(reply).is_ok_and(|answer| attempt.check(&answer).passed), is_own))
    }
}

impl Row {
    /// An exercise is passed by the latest answer, or by the one that was kept when it passed. Where the page gave
    /// no verdict, there is only the latest.
    fn regrade(&mut self, grader: &mut Grader) {
        let (work, Exercise { id, file, .. }) = (&self.work, grader.exercise);
        let student = Student { id: self.id.clone(), ..Student::default() };
        let (mut passed, mut fault, mut is_own) = (None, None, true);
        for kind in &[work::PASSED, work::ANSWER][usize::from(grader.exercise.is_sealed())..] {
            let Some(reply) = work.get::<Reply>(&format!("{kind}{file}")) else { continue };
            match reply.and_then(|reply| grader.grade(&student, &reply)) {
                Ok(outcome) => (passed, is_own) = (Some(outcome.0), outcome.1),
                Err(why) => fault = Some(why),
            }
            if passed == Some(true) {
                break;
            }
        }
        if !is_own {
            self.problems
                .push(format!("The answer to {id} was worked with other numbers than this student's."));
        }
        let progress = work.get::<Progress>(&format!("{}{file}", work::PROGRESS));
        match (fault, progress) {
            (Some(why), _) => {
                self.problems.push(format!("An answer to {id} cannot be read: {why}."));
                if passed.is_none() {
                    self.unreadable.push(id.to_owned());
                }
            }
            (None, Some(Err(why))) => {
                self.problems.push(format!("The progress in {id} cannot be read: {why}."))
            }
            (None, Some(Ok(progress))) if progress.solved && passed == Some(false) => {
                self.problems
                    .push(format!("The file says that {id} was solved, but no answer in it passes."));
            }
            _ => {}
        }
        if let Some(passed) = passed {
            self.exercises.insert(id.to_owned(), passed);
            self.passed += usize::from(passed);
        }
    }
}
