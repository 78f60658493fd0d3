//! The lessons and their figures: plain files, read at run time. See docs/lessons.md.

mod check;
mod claim;
mod exercise;
mod figure;
pub mod kept;
mod link;
mod markup;
mod page;
mod plot;
pub mod work;

use std::collections::{BTreeMap, BTreeSet};

pub use check::expected;
pub use exercise::{Answer, Attempt, Exercise, Form, Task, badge, checklist};
pub use link::{FigureLink, Panel, Route};
pub use markup::{escape, with_code};
pub use page::Page;

use crate::examine::grade::Rubric;
use crate::program::Source;
use link::FileKind;

const INDEX: &str = "index.md";

/// A file's bytes, or why they could not be had.
pub type Fetched = Result<Vec<u8>, String>;

/// It starts empty, and names the files that it needs until it is whole. A file that is missing or
/// broken spoils only its own page, exercise or figure.
#[derive(Default)]
pub struct Workbook {
    pages: Shelf<Page>,
    exercises: Shelf<Exercise>,
    rubrics: Shelf<Rubric>,
    figures: Shelf<Source>,
    supplied: BTreeSet<String>,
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
            files.filter(|file| !self.supplied.contains(*file)).map(str::to_owned).collect();
        wanted.sort();
        wanted.dedup();
        wanted
    }

    pub fn supply(&mut self, file: &str, fetched: Fetched) {
        let source = fetched
            .map(|bytes| Source::from_bytes(&bytes).named(file))
            .map_err(|why| Problem::new(file, 0, why));
        let name = file.to_owned();
        self.supplied.insert(name.clone());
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
            FileKind::Figure => drop(self.figures.insert(name, source)),
        }
    }

    /// In the order of the contents.
    pub fn lesson_files(&self) -> &[String] {
        self.pages.get(INDEX).and_then(|index| index.as_ref().ok()).map_or(&[], |index| &index.lessons)
    }

    /// A page by its id. The empty id is the front page.
    pub fn page(&self, id: &str) -> Result<&Page, String> {
        let wanted = if id.is_empty() { stem(INDEX) } else { id };
        let file = self
            .pages
            .keys()
            .find(|file| stem(file) == wanted)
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
    pub fn exercise_files(&self, lesson: &str) -> impl Iterator<Item = &str> {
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
            if !files.contains(&file) {
                files.push(file);
            }
        }
        files
    }

    pub fn figure(&self, file: &str) -> Result<&Source, String> {
        take(&self.figures, file, "figure")
    }

    /// The files that cannot be used. One that cannot be read is blamed on the page that links to it.
    fn broken(&self) -> Vec<Problem> {
        fn problems<T>(shelf: &Shelf<T>) -> impl Iterator<Item = &Problem> {
            shelf.values().filter_map(|file| file.as_ref().err())
        }
        let placed = |problem: &Problem| {
            let links = self.pages.iter().flat_map(|(file, page)| {
                page.iter().flat_map(move |page| page.linked.iter().map(move |link| (file, link)))
            });
            let link = links.filter(|_| problem.line == 0).find(|(_, (_, target))| *target == problem.file);
            link.map_or(Problem { line: problem.line.max(1), ..problem.clone() }, |(file, (line, _))| {
                Problem::new(file, *line, problem.to_string())
            })
        };
        problems(&self.pages)
            .chain(problems(&self.exercises))
            .chain(problems(&self.rubrics))
            .map(placed)
            .collect()
    }
}

fn take<'a, T>(shelf: &'a Shelf<T>, file: &str, kind: &str) -> Result<&'a T, String> {
    shelf.get(file).ok_or_else(|| format!("There is no {kind} {file}."))?.as_ref().map_err(Problem::to_string)
}

/// A file's name without its folder or ending, which is the id of a lesson or a figure.
pub fn stem(file: &str) -> &str {
    let name = file.rsplit('/').next().unwrap_or(file);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
