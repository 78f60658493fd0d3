//! The page on which a teacher marks a folder of homework.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use super::{dom, files};
use crate::class::{self, Row, Standard, Table};
use crate::program::{base_name, gather, is_wanted};
use crate::sort;
use crate::workbook::work::is_work_file;
use crate::workbook::{Workbook, escape, with_code};

pub const PAGE: &str = "marking";

/// The rubric that is used until the teacher gives another standard.
const USUAL: &str = "own-model.rubric";

#[derive(Default)]
pub struct Marking {
    standard: RefCell<Option<Standard>>,
    submissions: RefCell<BTreeMap<String, files::Files>>,
    rows: RefCell<Vec<Row>>,
    /// In place of the rows, when the files were students' exported work.
    table: RefCell<Option<Table>>,
    /// Counts the runs, so that an older one stops when a newer starts.
    runs: Cell<u32>,
}

impl Marking {
    /// An exercise's figure may be among the files, or in the workbook.
    pub async fn set_standard(&self, files: files::Files, workbook: &Workbook) {
        let read = |name: &str| {
            let given =
                files.iter().find(|(path, _)| base_name(path) == name).map(|(_, bytes)| bytes.clone());
            given.map_or_else(|| workbook.figure(name).map(|figure| figure.text().into()), Ok)
        };
        let described =
            files.iter().map(|(path, _)| base_name(path)).find(|name| Standard::is_described_by(name));
        let name = described.or(files.first().map(|(path, _)| base_name(path))).unwrap_or_default();
        match described.map_or_else(
            || gather(files.clone(), None).and_then(Standard::of_program),
            |file| Standard::described_by(file, read),
        ) {
            Ok(standard) => {
                self.standard.replace(Some(standard));
                show("standard-name", &escape(name));
                self.run(workbook).await;
            }
            Err(why) => {
                show("marks", &format!("<p class=\"problem\">This cannot be used: {}</p>", with_code(&why)))
            }
        }
    }

    /// Each file or folder inside the one folder, or each of several, is a student's.
    pub async fn set_submissions(&self, files: files::Files, workbook: &Workbook) {
        if files.iter().any(|(path, _)| is_work_file(path)) {
            return self.tabulate(files, workbook).await;
        }
        let top = |path: &str| path.split_once('/').map(|(top, _)| format!("{top}/"));
        let shared = files
            .first()
            .and_then(|(path, _)| top(path))
            .filter(|first| files.iter().all(|(path, _)| path.starts_with(first)));
        let mut submissions: BTreeMap<String, files::Files> = BTreeMap::new();
        for (path, bytes) in files {
            let own = &path[shared.as_ref().map_or(0, String::len)..];
            if !own.starts_with('.') && !Standard::is_described_by(own) {
                let student = submissions.entry(own.split('/').next().unwrap_or(own).to_owned()).or_default();
                student.extend(is_wanted(&path).then_some((path, bytes)));
            }
        }
        self.submissions.replace(submissions);
        self.run(workbook).await;
    }

    pub fn act(&self, act: &str) {
        let rows = self.rows.borrow();
        match act {
            "table" => self
                .table
                .borrow()
                .iter()
                .for_each(|table| files::download("progress.csv", table.csv().as_bytes())),
            "csv" => files::download("marks.csv", class::csv(&rows).as_bytes()),
            "json" => files::download("marks.json", class::json(&rows).as_bytes()),
            "html" => files::download("marks.html", class::html(&rows, &dom::site()).as_bytes()),
            _ => {}
        }
    }

    /// The page has just been shown again.
    pub fn show_rows(&self) {
        let rows = self.rows.borrow();
        let row = |row: &Row| {
            let picture = row
                .exhibit
                .as_ref()
                .map_or(String::new(), |it| format!("<img src=\"{}\" alt=\"\">", it.picture));
            let name = escape(&row.file);
            let name = row
                .link
                .as_ref()
                .map_or(name.clone(), |link| format!("<a href=\"#/open/{link}\">{name}</a>"));
            format!("<li>{picture}{name}<br>{}</li>", class::verdict(row))
        };
        let button = |(act, label): (&str, &str)| {
            format!("<button type=\"button\" data-act=\"{act}\">{label}</button>")
        };
        let buttons = [("html", "Contact sheet"), ("csv", "CSV"), ("json", "JSON")].map(button).concat();
        if let Some(table) = &*self.table.borrow() {
            show(
                "marks",
                &format!("<div class=\"buttons\">{}</div>{}", button(("table", "CSV")), table.html()),
            );
        } else if !rows.is_empty() {
            let (summary, rows) = (class::summary(&rows), rows.iter().map(row).collect::<String>());
            show(
                "marks",
                &format!(
                    "<div class=\"buttons\">{buttons}</div><p>{summary}.</p><ul class=\"rows\">{rows}</ul>"
                ),
            );
        }
    }

    /// Returns the new run's number.
    fn start(&self) -> u32 {
        self.rows.take();
        self.table.take();
        self.runs.update(|runs| runs + 1);
        self.runs.get()
    }

    async fn tabulate(&self, mut files: files::Files, workbook: &Workbook) {
        files.retain(|(path, _)| is_work_file(path));
        sort::ascending(&mut files);
        let (run, count) = (self.start(), files.len());
        show_progress(0, count).await;
        let mut table = Table::new(workbook);
        for (done, (path, bytes)) in files.into_iter().enumerate() {
            show_progress(done, count).await;
            if self.runs.get() != run {
                return;
            }
            table.add(&path, Ok(bytes));
        }
        self.table.replace(Some(table));
        self.show_rows();
    }

    async fn run(&self, workbook: &Workbook) {
        let run = self.start();
        let submissions = self.submissions.borrow().clone();
        for (done, (name, files)) in submissions.iter().enumerate() {
            show_progress(done, submissions.len()).await;
            let usual = || workbook.rubric(USUAL).ok().cloned().map(Standard::Rubric);
            let mut standard = self.standard.borrow_mut();
            *standard = standard.take().or_else(usual);
            match &mut *standard {
                _ if self.runs.get() != run => return,
                Some(standard) => {
                    self.rows.borrow_mut().push(standard.mark(name, gather(files.clone(), None), true))
                }
                None => return show("marks", "<p>Now choose a solution, an exercise or a rubric.</p>"),
            }
        }
        self.show_rows();
    }
}

async fn show_progress(done: usize, count: usize) {
    show("marks", &format!("<progress max=\"{count}\" value=\"{done}\" aria-label=\"Marking\"></progress>"));
    files::pause(0).await;
}

fn show(id: &str, html: &str) {
    dom::find(&format!("#{id}")).inspect(|element| element.set_inner_html(html));
}
