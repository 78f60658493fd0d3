//! The page on which a teacher marks a class. What it is given is kept, and marked again after a reload.

mod intake;
mod review;
mod shelf;
mod view;

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use web_sys::Element;

use super::local::Local;
use super::{Shared, dom, files};
use crate::class::{self, Build, Gradebook, Reviews, Row, Standard, Submission, Table};
use crate::workbook::Workbook;

pub const PAGE: &str = "marking";

/// The rubric that is used until the teacher gives another standard.
const USUAL: &str = "own-model.rubric";

pub struct Marking {
    workbook: Rc<Workbook>,
    local: Local,
    pub workbench: OnceCell<Shared>,
    desk: RefCell<Desk>,
    /// Counts the runs, so that an older one stops when a newer starts.
    runs: Cell<u32>,
    is_restored: Cell<bool>,
}

#[derive(Default)]
struct Desk {
    /// With its name.
    standard: Option<(String, Standard)>,
    submissions: Vec<Submission>,
    /// As measured, one for each submission so far.
    rows: Vec<Row>,
    /// In place of the rows, when the files were students' exported work.
    table: Option<Table>,
    reviews: Reviews,
    /// The submission that is under review.
    current: Option<usize>,
    starter: Option<(String, Build)>,
    /// The workbook's figures, as far as they have been run.
    figures: Vec<(String, Build)>,
    gradebook: Option<Gradebook>,
    /// How much of a run has been done, and of how much.
    progress: Option<(usize, usize)>,
    problem: Option<String>,
    /// Who the gradebook last left without a mark.
    left_out: Vec<String>,
}

impl Marking {
    pub fn new(workbook: Rc<Workbook>, local: Local) -> Self {
        let (workbench, desk, runs, is_restored) = Default::default();
        Self { workbook, local, workbench, desk, runs, is_restored }
    }

    pub async fn act(&self, act: &str, control: &Element) {
        match act {
            "cancel" => {
                self.runs.update(|runs| runs + 1);
                self.desk.borrow_mut().progress = None;
            }
            "resume" => return self.mark_the_rest().await,
            "forget" => return self.forget().await,
            "table" | "csv" | "json" | "html" | "reviews" | "gradebook" => self.download(act),
            _ => self.review(act, control),
        }
        self.show();
        if ["mark", "comment", "entry"].contains(&act) {
            self.keep_reviews().await;
        }
    }

    fn download(&self, what: &str) {
        let desk = &mut *self.desk.borrow_mut();
        let (rows, blank) = (desk.reviewed_rows(), desk.blank_marks());
        let (name, text) = match (what, &desk.table, &desk.gradebook) {
            ("table", Some(table), _) => ("progress.csv", class::for_spreadsheet(table.csv())),
            ("gradebook", _, Some(gradebook)) => {
                match gradebook.fill(&rows, dom::find("#assignment").map(|it| dom::value(&it)).as_deref()) {
                    Ok(filled) => {
                        desk.left_out = filled.left_out;
                        ("gradebook.csv", filled.csv)
                    }
                    Err(why) => {
                        return desk.problem = Some(format!("The gradebook cannot be filled in: {why}."));
                    }
                }
            }
            ("reviews", ..) => ("marks.reviews", desk.reviews_of_class().to_file()),
            ("csv", ..) => ("marks.csv", class::for_spreadsheet(class::csv(&rows, &blank))),
            ("json", ..) => ("marks.json", class::json(&rows)),
            _ => ("marks.html", class::html(&rows, &dom::site())),
        };
        files::download(name, text.as_bytes());
    }

    async fn mark_afresh(&self) {
        self.desk.borrow_mut().rows.clear();
        self.mark_the_rest().await;
    }

    /// One submission or one figure in each task, so that the page goes on answering.
    async fn mark_the_rest(&self) {
        self.runs.update(|runs| runs + 1);
        let run = self.runs.get();
        loop {
            self.show();
            files::pause(0).await;
            if self.runs.get() != run {
                return;
            }
            if !self.desk.borrow_mut().work(&self.workbook) {
                break;
            }
        }
        self.desk.borrow_mut().finish();
        self.show();
    }
}

impl Desk {
    /// Does one more piece of the marking, and returns false if there was none left.
    fn work(&mut self, workbook: &Workbook) -> bool {
        if let Some(table) = &mut self.table {
            self.progress = Some(table.progress());
            return table.grade_next(workbook);
        }
        let Some((_, standard)) = self.standard.as_ref().filter(|_| !self.submissions.is_empty()) else {
            return false;
        };
        let figures =
            if matches!(standard, Standard::Rubric(_)) { workbook.figure_files() } else { Vec::new() };
        if let Some(submission) = self.submissions.get(self.rows.len()) {
            self.rows.push(standard.mark(&self.with_entry(submission), true));
        } else if let Some(file) = figures.get(self.figures.len()) {
            let build = workbook.figure(file).map(|figure| Build::of_program(figure.clone()));
            self.figures.push(((*file).to_owned(), build.unwrap_or_default()));
        } else {
            return false;
        }
        self.progress = Some((self.rows.len(), self.submissions.len()));
        true
    }

    fn finish(&mut self) {
        self.progress = None;
        let known: Vec<_> = self.starter.iter().chain(&self.figures).cloned().collect();
        class::flag_similar(&mut self.rows, &known);
    }

    fn with_entry(&self, submission: &Submission) -> Submission {
        Submission { entry: self.reviews.entries.get(&submission.file).cloned(), ..submission.clone() }
    }

    fn blank_marks(&self) -> Vec<crate::examine::grade::Mark> {
        self.standard.as_ref().map(|(_, standard)| standard.blank_marks()).unwrap_or_default()
    }

    fn reviewed_rows(&self) -> Vec<Row> {
        let blank = self.blank_marks();
        self.rows.iter().map(|row| row.reviewed(self.reviews.reviews.get(&row.key), &blank)).collect()
    }

    /// Without those of other classes.
    fn reviews_of_class(&self) -> Reviews {
        let mut own = self.reviews.clone();
        own.reviews.retain(|key, _| self.rows.iter().any(|row| row.key == *key));
        own.entries.retain(|file, _| self.rows.iter().any(|row| row.file == *file));
        own
    }
}
