//! Tells what the files that a teacher gives are for, and brings them back after a reload.

use std::io::Cursor;

use super::review::{CURRENT, LATEST};
use super::{Desk, Marking, USUAL, shelf};
use crate::class::{self, Build, Gradebook, Reviews, Standard, Table};
use crate::program::{Folder, ending, file_name};
use crate::web::files::Files;

/// What is kept, in the order in which it is taken in again.
const KEPT: [&str; 5] = ["standard", "starter", "reviews", "gradebook", "class"];

/// So many submissions tell what kind of work a class has handed in.
const SAMPLE: usize = 9;

impl Marking {
    /// When the page is first shown.
    pub async fn restore(&self) {
        if self.is_restored.replace(true) {
            return self.show();
        }
        self.use_usual_standard();
        for purpose in KEPT {
            let files = shelf::take(purpose).await;
            if !files.is_empty() {
                self.desk.borrow_mut().problem = self.take_as(purpose, files).err();
            }
        }
        if let Some(Ok(latest)) = self.local.get(LATEST).map(|file| Reviews::from_file(file.as_bytes())) {
            self.desk.borrow_mut().reviews = latest;
        }
        let current = self.local.get(CURRENT);
        let index = self.desk.borrow().submissions.iter().position(|it| Some(&it.file) == current.as_ref());
        self.desk.borrow_mut().current = index;
        self.mark_afresh().await;
        if self.desk.borrow().current == index {
            self.open_current(false);
        }
    }

    /// `chooser` says what they are for, unless their names do.
    pub async fn take(&self, files: Files, chooser: Option<&str>) {
        self.restore().await;
        // What lies deep in a class's folder is some student's.
        let is_loose = |path: &str| path.matches('/').count() <= 1;
        let has = |test: &dyn Fn(&str) -> bool| files.iter().any(|(path, _)| is_loose(path) && test(path));
        let is_one = files.len() == 1 && !files[0].0.contains('/');
        let mut parts: Vec<(&str, Files)> = Vec::new();
        match chooser {
            Some(purpose @ ("standard" | "starter" | "gradebook")) if !has(&Standard::is_described_by) => {
                parts.push((purpose, files))
            }
            _ if is_one && has(&|path| ending(path) == "csv") => parts.push(("gradebook", files)),
            _ if is_one && has(&|path| path.ends_with(Reviews::ENDING)) => parts.push(("reviews", files)),
            _ if has(&Standard::is_described_by) => {
                let is_exercise = has(&|path| ending(path) == "exercise");
                let is_of_standard =
                    |path: &str| Standard::is_described_by(path) || (is_exercise && ending(path) != "zip");
                let (standard, class): (Files, Files) =
                    files.into_iter().partition(|(path, _)| !path.contains('/') && is_of_standard(path));
                parts.extend([("standard", standard), ("class", class)]);
            }
            _ => parts.push(("class", files)),
        }
        self.desk.borrow_mut().problem = None;
        let mut is_changed = false;
        for (purpose, files) in parts.into_iter().filter(|(_, files)| !files.is_empty()) {
            if let Err(why) = self.take_as(purpose, files.clone()) {
                self.desk.borrow_mut().problem = Some(format!("This cannot be used: {why}"));
            } else if purpose == "reviews" {
                is_changed = true;
                self.keep_reviews().await;
            } else {
                is_changed |= purpose != "gradebook";
                if !shelf::keep(purpose, &files).await {
                    self.desk.borrow_mut().problem = Some(
                        "This browser would not keep these files, so give them again after a reload.".into(),
                    );
                }
            }
        }
        if is_changed { self.mark_afresh().await } else { self.show() }
    }

    pub fn refuse(&self, why: String) {
        self.desk.borrow_mut().problem = Some(why);
        self.show();
    }

    pub(super) async fn forget(&self) {
        let question = "Remove the class, its standard, and your own marks and comments from this browser?";
        if crate::web::dom::window().confirm_with_message(question) != Ok(true) {
            return;
        }
        for purpose in KEPT {
            shelf::keep(purpose, &Files::new()).await;
        }
        [CURRENT, LATEST].into_iter().for_each(|name| self.local.remove(name));
        self.desk.take();
        self.use_usual_standard();
        self.mark_afresh().await;
    }

    fn use_usual_standard(&self) {
        let usual = self.workbook.rubric(USUAL).ok().cloned();
        self.desk.borrow_mut().standard =
            usual.map(|it| ("the checklist of the last lesson".into(), Standard::Rubric(it)));
    }

    fn take_as(&self, purpose: &str, files: Files) -> Result<(), String> {
        let desk = &mut *self.desk.borrow_mut();
        let name = file_name(&files[0].0).to_owned();
        match purpose {
            "standard" => desk.standard = Some(self.standard(files)?),
            "starter" => {
                desk.starter =
                    Some((name, Build::of_program(Folder::of(files).unzipped().likeliest_program()?)))
            }
            "gradebook" => desk.gradebook = Some(Gradebook::parse(&files[0].1)?),
            "reviews" => {
                let given = Reviews::from_file(&files[0].1)?;
                desk.reviews.reviews.extend(given.reviews);
                desk.reviews.entries.extend(given.entries);
            }
            _ => self.take_class(desk, &name, files)?,
        }
        Ok(())
    }

    /// An exercise's figure may be among the files, or in the workbook.
    fn standard(&self, files: Files) -> Result<(String, Standard), String> {
        let read = |name: &str| {
            let given =
                files.iter().find(|(path, _)| file_name(path) == name).map(|(_, bytes)| bytes.clone());
            given.map_or_else(|| self.workbook.figure(name).map(|figure| figure.text().into()), Ok)
        };
        if let Some(name) =
            files.iter().map(|(path, _)| file_name(path)).find(|name| Standard::is_described_by(name))
        {
            return Ok((name.to_owned(), Standard::described_by(name, read)?));
        }
        let source = Folder::of(files).unzipped().likeliest_program()?;
        Ok((source.name().to_owned(), Standard::of_program(source)?))
    }

    fn take_class(&self, desk: &mut Desk, name: &str, mut files: Files) -> Result<(), String> {
        let is_zip = files.len() == 1 && ending(name) == "zip";
        let whole =
            if is_zip { Folder::of_zip(name, Cursor::new(files.remove(0).1))? } else { Folder::of(files) };
        let submissions = class::roster(name, whole);
        if submissions.is_empty() {
            return Err("it holds no student's work.".into());
        }
        // Exported exercises get a table of their own, if they are all that most students have handed in.
        let sample = &submissions[..submissions.len().min(SAMPLE)];
        let exporters = sample.iter().filter(|it| it.exports().next().is_some() && it.open().0.is_empty());
        let mut table = None;
        if 2 * exporters.count() > sample.len() {
            for submission in &submissions {
                for (file, bytes) in submission.exports() {
                    let table: &mut Table = table.get_or_insert_with(|| Table::new(&self.workbook));
                    table.add(&submission.path_of(&file), submission.student.as_deref(), bytes);
                }
            }
        }
        (desk.submissions, desk.table, desk.current, desk.left_out) = (submissions, table, None, Vec::new());
        desk.rows.clear();
        Ok(())
    }
}
