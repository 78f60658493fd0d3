//! The top of the page of a student's work: their name and id, and their progress in each lesson.

use std::fmt::Write;

use super::dom;
use super::keeper::Keeper;
use crate::workbook::{Workbook, escape, id_of, in_address};

pub const PAGE: &str = "work";

/// How many of a lesson's exercises are solved, or answered if they give no verdict, and how many it has.
pub fn tally(workbook: &Workbook, keeper: &Keeper, lesson: &str) -> (usize, usize) {
    let is_solved = |file: &&str| match (workbook.exercise(file), keeper.progress(file)) {
        (Ok(exercise), Some(progress)) => exercise.is_done(progress, &keeper.stored_reply(file)),
        _ => false,
    };
    (workbook.exercise_files(lesson).filter(is_solved).count(), workbook.exercise_files(lesson).count())
}

pub fn fill(workbook: &Workbook, keeper: &Keeper) {
    let Some(place) = dom::find("#solved") else { return };
    let student = keeper.student();
    dom::find("#student").inspect(|field| dom::set_value(field, &student.name));
    dom::find("#student-id").inspect(|field| dom::set_value(field, &student.id));

    let mut html = String::from("<h2>Exercises</h2><table><tr><th>Lesson<th>Solved");
    for page in workbook.lesson_files().iter().filter_map(|file| workbook.page(&id_of(file)).ok()) {
        if let (solved, all @ 1..) = tally(workbook, keeper, &page.id) {
            write!(
                html,
                "<tr><td><a href=\"#/{}\">{}</a><td>{solved} of {all}",
                escape(&in_address(&page.id)),
                escape(&page.title)
            )
            .ok();
        }
    }
    place.set_inner_html(&(html + "</table>"));
}
