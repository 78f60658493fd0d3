//! The top of the page of a student's work: their name, and their progress in each lesson.

use std::fmt::Write;

use super::dom;
use super::keeper::Keeper;
use crate::workbook::work::{self, Student};
use crate::workbook::{Workbook, escape, stem};

pub const PAGE: &str = "work";

/// How many of a lesson's exercises are solved, and how many it has.
pub fn tally(workbook: &Workbook, keeper: &Keeper, lesson: &str) -> (usize, usize) {
    let is_solved = |file: &&str| keeper.progress(file).is_some_and(|progress| progress.solved);
    (workbook.exercise_files(lesson).filter(is_solved).count(), workbook.exercise_files(lesson).count())
}

pub fn fill(workbook: &Workbook, keeper: &Keeper) {
    let Some(place) = dom::find("#solved") else { return };
    let name = keeper.store().get::<Student>(work::STUDENT).and_then(Result::ok).unwrap_or_default().name;
    dom::find("#student").inspect(|field| dom::set_value(field, &name));

    let mut html = String::from("<h2>Exercises</h2><table><tr><th>Lesson<th>Solved");
    for page in workbook.lesson_files().iter().filter_map(|file| workbook.page(stem(file)).ok()) {
        if let (solved, all @ 1..) = tally(workbook, keeper, &page.id) {
            write!(
                html,
                "<tr><td><a href=\"#/{}\">{}</a><td>{solved} of {all}",
                escape(&page.id),
                escape(&page.title)
            )
            .ok();
        }
    }
    place.set_inner_html(&(html + "</table>"));
}
