//! A table of a class's exported work. Every answer is graded again; what a file says of itself counts for nothing.

use std::collections::BTreeMap;

use serde::Serialize;

use super::report::{field, join_cells};
use crate::workbook::work::{self, Student, Work};
use crate::workbook::{Attempt, Fetched, Workbook, escape, stem};

pub struct Table {
    /// The workbook's exercises, in the order of the lessons.
    attempts: Vec<(String, Attempt)>,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    file: String,
    student: String,
    passed: usize,
    /// For each exercise that has an answer, by its id, whether it passes.
    exercises: BTreeMap<String, bool>,
    /// Why the file cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Table {
    pub fn new(workbook: &Workbook) -> Self {
        let start = |file: &str| Some((file.to_owned(), workbook.exercise(file).ok()?.start(workbook).ok()?));
        let files = workbook.lesson_files().iter().flat_map(|lesson| workbook.exercise_files(stem(lesson)));
        Self { attempts: files.filter_map(start).collect(), rows: Vec::new() }
    }

    pub fn add(&mut self, file: &str, bytes: Fetched) {
        let (work, error) = match bytes.and_then(|bytes| Work::from_file(&bytes)) {
            Ok(work) => (work, None),
            Err(why) => (Work::default(), Some(format!("The file cannot be opened: {why}."))),
        };
        let regrade = |(file, attempt): &mut (String, Attempt)| {
            let answer = attempt.answer(&work.get(&format!("{}{file}", work::ANSWER))?);
            Some((stem(file).to_owned(), answer.is_ok_and(|answer| attempt.check(&answer).passed)))
        };
        let mut exercises = BTreeMap::new();
        exercises.extend(self.attempts.iter_mut().filter_map(regrade));
        self.rows.push(Row {
            file: file.to_owned(),
            student: work.get::<Student>(work::STUDENT).unwrap_or_default().name,
            passed: exercises.values().filter(|passed| **passed).count(),
            exercises,
            error,
        });
    }

    pub fn has_error(&self) -> bool {
        self.rows.iter().any(|row| row.error.is_some())
    }

    pub fn json(&self) -> String {
        let rows = serde_json::to_string(&self.rows).expect("a row is plain data");
        format!("{{\"format\":1,\"exercises\":{},\"results\":{rows}}}\n", self.attempts.len())
    }

    /// An exercise's cell is 1 or 0, and empty if it has no answer.
    pub fn csv(&self) -> String {
        let ids = || self.attempts.iter().map(|(file, _)| stem(file));
        let heading = ["file", "student", "passed", "out of", "error"].into_iter().chain(ids()).map(field);
        let line = |row: &Row| {
            let totals = [row.passed, self.attempts.len()].map(|count| count.to_string());
            let cell =
                |id| row.exercises.get(id).map_or(String::new(), |passed| u8::from(*passed).to_string());
            let error = field(row.error.as_deref().unwrap_or_default());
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
            format!("{}  {}  {}\n", row.file.escape_debug(), row.student.escape_debug(), self.outcome(row))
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
            || format!("{} of {} passed, {} tried", row.passed, self.attempts.len(), row.exercises.len());
        row.error.clone().unwrap_or_else(counts)
    }
}
