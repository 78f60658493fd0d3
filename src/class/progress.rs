//! A table of a class's exported work. Every answer is graded again; what a file says of itself counts for nothing.

use std::collections::BTreeMap;

use serde::Serialize;

use super::report::{field, join_cells};
use crate::workbook::work::{self, Progress, Reply, Student, Work};
use crate::workbook::{Attempt, Fetched, Workbook, escape, stem};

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
        let files = workbook.lesson_files().iter().flat_map(|lesson| workbook.exercise_files(stem(lesson)));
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
        self.rows.push(row);
    }

    /// Grades everyone's answers to one more exercise, so that only one is ever running. Returns false at the end.
    pub fn grade_next(&mut self, workbook: &Workbook) -> bool {
        let Some(file) = self.exercises.get(self.graded) else { return false };
        self.graded += 1;
        let is_tried = |row: &Row| row.work.records.keys().any(|slot| slot.ends_with(&format!("/{file}")));
        if self.rows.iter().any(is_tried)
            && let Ok(mut attempt) = workbook.exercise(file).and_then(|exercise| exercise.start(workbook))
        {
            self.rows.iter_mut().for_each(|row| row.regrade(file, &mut attempt));
        }
        true
    }

    /// How many exercises have been graded, of how many.
    pub fn progress(&self) -> (usize, usize) {
        (self.graded, self.exercises.len())
    }

    fn read(&self, mut work: Work, row: &mut Row) {
        match work.get::<Student>(work::STUDENT) {
            Some(Ok(student)) => row.student = student.name,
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
        let ids = || self.exercises.iter().map(|file| stem(file));
        let heading = ["file", "student", "passed", "out of", "error"].into_iter().chain(ids()).map(field);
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
        let counts =
            format!("{} of {} passed, {} tried", row.passed, self.exercises.len(), row.exercises.len());
        match &row.error {
            Some(error) => error.clone(),
            None if row.problems.is_empty() => counts,
            None => format!("{counts}. {}", row.problems.join(" ")),
        }
    }
}

impl Row {
    /// An exercise is passed by the latest answer, or by the one that was kept when it passed.
    fn regrade(&mut self, file: &str, attempt: &mut Attempt) {
        let work = &self.work;
        let (id, mut passed, mut fault) = (stem(file), None, None);
        for kind in [work::PASSED, work::ANSWER] {
            match work.get::<Reply>(&format!("{kind}{file}")) {
                _ if passed == Some(true) => {}
                Some(Ok(reply)) if attempt.fits(&reply) => {
                    passed = Some(attempt.answer(&reply).is_ok_and(|answer| attempt.check(&answer).passed));
                }
                Some(Ok(_)) => fault = Some("it is to another version of the exercise".to_owned()),
                Some(Err(why)) => fault = Some(why),
                None => {}
            }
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
