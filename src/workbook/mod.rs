//! The lessons and their figures: plain files, read at run time. See docs/lessons.md.

mod check;
mod claim;
mod constant;
mod exercise;
mod fetched;
mod figure;
pub mod kept;
mod link;
mod markup;
mod page;
mod path;
mod plot;
pub mod work;

use std::collections::BTreeMap;

pub use check::expected;
pub use exercise::{Answer, Attempt, Exercise, Form, Seed, Task, badge, checklist};
pub use fetched::Fetched;
pub use link::{FigureLink, Panel, Part, Route};
pub use markup::{escape, with_code};
pub use page::Page;
pub use path::{id_of, in_address, stem};

use crate::examine::grade::Rubric;
use crate::program::Source;
use path::FileKind;

const INDEX: &str = "index.md";

/// It starts empty, and names the files that it needs until it is whole. A file that is missing or
/// broken spoils only its own page, exercise or figure.
#[derive(Default)]
pub struct Workbook {
    pages: Shelf<Page>,
    exercises: Shelf<Exercise>,
    rubrics: Shelf<Rubric>,
    figures: Shelf<Source>,
    /// Each file that has been asked for, and why it cannot be read if it cannot.
    supplied: BTreeMap<String, Result<(), String>>,
}

type Shelf<T> = BTreeMap<String, Result<T, Problem>>;

/// What is wrong with a file of the workbook.
#[derive(Clone, Debug)]
pub struct Problem {
    pub file: String,
    /// It is 0 for a file that cannot be read.
    pub line: u32,
    pub why: String,
}

impl Problem {
    pub fn new(file: &str, line: u32, why: impl Into<String>) -> Self {
        Self { file: file.to_owned(), line, why: why.into() }
    }
}

impl std::fmt::Display for Problem {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (Self { file, line, .. }, why) = (self, self.why.trim_end_matches('.'));
        if *line == 0 {
            write!(out, "{file} cannot be read: {why}.")
        } else {
            write!(out, "{file}, line {line}: {why}.")
        }
    }
}

impl Workbook {
    /// The workbook that was built into the program.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn built_in() -> Self {
        static FILES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/web/workbook");
        Self::load(|file| {
            FILES
                .get_file(file)
                .map(|found| found.contents().to_vec())
                .ok_or_else(|| "there is no such file".into())
        })
    }

    pub fn load(read: impl Fn(&str) -> Fetched) -> Self {
        let mut workbook = Self::default();
        while let wanted @ [_, ..] = &workbook.wanted()[..] {
            wanted.iter().for_each(|file| workbook.supply(file, read(file)));
        }
        let documents = workbook.pages.values().flatten().flat_map(|page| &page.documents);
        let found: Vec<_> = documents.map(|(_, file)| (file.clone(), read(file).map(drop))).collect();
        workbook.supplied.extend(found);
        workbook
    }

    /// The files that are linked to and not yet supplied.
    pub fn wanted(&self) -> Vec<String> {
        let pages = || self.pages.values().flatten();
        let figures = pages().flat_map(Page::figure_links).flat_map(FigureLink::files);
        let linked = pages().flat_map(|page| &page.linked).map(|(_, file)| file.as_str());
        let files = [INDEX]
            .into_iter()
            .chain(linked)
            .chain(figures)
            .chain(self.exercises.values().flatten().flat_map(Exercise::files));
        let mut wanted: Vec<String> =
            files.filter(|file| !self.supplied.contains_key(*file)).map(str::to_owned).collect();
        wanted.sort();
        wanted.dedup();
        wanted
    }

    pub fn supply(&mut self, file: &str, fetched: Fetched) {
        let (name, source) = (file.to_owned(), fetched::source(file, fetched));
        self.supplied.insert(name.clone(), source.as_ref().map(drop).map_err(String::clone));
        let source = source.map_err(|why| Problem::new(file, 0, why));
        match FileKind::of(file) {
            FileKind::Page => {
                let number =
                    self.lesson_files().iter().position(|lesson| lesson == file).map(|index| index + 1);
                self.pages.insert(name, source.and_then(|source| Page::parse(file, number, &source)));
            }
            FileKind::Exercise => {
                drop(self.exercises.insert(name, source.and_then(|source| Exercise::parse(file, &source))))
            }
            FileKind::Rubric => {
                let parse =
                    |source| Rubric::parse(&source).map_err(|(line, why)| Problem::new(file, line, why));
                self.rubrics.insert(name, source.and_then(parse));
            }
            FileKind::Figure | FileKind::Document => drop(self.figures.insert(name, source)),
        }
    }

    /// In the order of the contents.
    pub fn lesson_files(&self) -> &[String] {
        self.pages.get(INDEX).and_then(|index| index.as_ref().ok()).map_or(&[], |index| &index.lessons)
    }

    /// Those of them that make a shorter course.
    pub fn short_path(&self) -> Vec<&str> {
        let chosen = self.page("").map_or(&[][..], |index| &index.short_path);
        self.lesson_files().iter().filter(|file| chosen.contains(file)).map(String::as_str).collect()
    }

    /// A page by its id. The empty id is the front page.
    pub fn page(&self, id: &str) -> Result<&Page, String> {
        let wanted = if id.is_empty() { stem(INDEX) } else { id };
        let file = self
            .pages
            .keys()
            .find(|file| id_of(file) == wanted)
            .ok_or_else(|| format!("There is no lesson “{id}”."))?;
        take(&self.pages, file, "page")
    }

    pub fn exercise(&self, file: &str) -> Result<&Exercise, String> {
        take(&self.exercises, file, "exercise")
    }

    pub fn exercises(&self) -> impl Iterator<Item = &Exercise> {
        self.exercises.values().flatten()
    }

    /// The files of a lesson's exercises, in its order.
    pub fn exercise_files<'a>(&'a self, lesson: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        let linked = self.page(lesson).into_iter().flat_map(|page| &page.linked);
        linked.map(|(_, file)| file.as_str()).filter(|file| self.exercises.contains_key(*file))
    }

    /// Whether a page has a checklist, and so is one where the student builds a model of their own.
    pub fn asks_for_model(&self, page: &Page) -> bool {
        page.number.is_some() && page.linked.iter().any(|(_, file)| self.rubrics.contains_key(file))
    }

    /// The id of such a lesson that has a figure among its starters.
    pub fn lesson_starting_from(&self, figure: &str) -> Option<&str> {
        let mut pages = self.pages.values().flatten().filter(|page| self.asks_for_model(page));
        pages.find(|page| page.figures.iter().any(|link| link.file == figure)).map(|page| page.id.as_str())
    }

    /// The first of a page's figures that can be read, which opens with it.
    pub fn first_figure<'a>(&self, page: &'a Page) -> Option<&'a FigureLink> {
        page.figures.iter().find(|link| link.files().all(|file| self.figure(file).is_ok()))
    }

    pub fn rubric(&self, file: &str) -> Result<&Rubric, String> {
        take(&self.rubrics, file, "rubric")
    }

    /// The figures' files, in the order that the lessons bring them in.
    pub fn figure_files(&self) -> Vec<&str> {
        let pages = self
            .lesson_files()
            .iter()
            .map(String::as_str)
            .chain(self.pages.keys().map(String::as_str))
            .filter_map(|file| self.pages.get(file)?.as_ref().ok());
        let mut files: Vec<&str> = Vec::new();
        for file in pages.flat_map(Page::figure_links).flat_map(FigureLink::files) {
            if !files.contains(&file) && self.figure(file).is_ok() {
                files.push(file);
            }
        }
        files
    }

    pub fn figure(&self, file: &str) -> Result<&Source, String> {
        take(&self.figures, file, "figure")
    }

    /// What is wrong with a page, and with the files and headings that it links to, in the order of its lines.
    pub fn problems_in(&self, page: &Page) -> Vec<Problem> {
        let mut links: Vec<(u32, &str)> =
            page.linked.iter().chain(&page.documents).map(|(line, file)| (*line, file.as_str())).collect();
        for link in page.figure_links() {
            links.extend(link.files().map(|file| (link.line, file)));
        }
        let mut problems = page.problems.clone();
        for (line, file) in links {
            if let Some(Err(why)) = self.supplied.get(file) {
                problems.push(Problem::new(&page.file, line, Problem::new(file, 0, why).to_string()));
            }
        }
        for (line, file, heading) in &page.anchors {
            if matches!(self.pages.get(file), Some(Ok(target)) if !target.headings.contains(heading)) {
                problems.push(Problem::new(&page.file, *line, format!("{file} has no heading `{heading}`.")));
            }
        }
        problems.sort_by_key(|problem| problem.line);
        problems
    }

    /// The files that cannot be used. One that cannot be read is blamed on the pages that link to it.
    fn broken(&self) -> Vec<Problem> {
        fn problems<T>(shelf: &Shelf<T>) -> impl Iterator<Item = &Problem> {
            shelf.values().filter_map(|file| file.as_ref().err())
        }
        let all = problems(&self.pages).chain(problems(&self.exercises)).chain(problems(&self.rubrics));
        let own = all.filter(|problem| problem.line > 0 || problem.file == INDEX);
        own.map(|problem| Problem { line: problem.line.max(1), ..problem.clone() }).collect()
    }
}

fn take<'a, T>(shelf: &'a Shelf<T>, file: &str, kind: &str) -> Result<&'a T, String> {
    shelf.get(file).ok_or_else(|| format!("There is no {kind} {file}."))?.as_ref().map_err(Problem::to_string)
}
