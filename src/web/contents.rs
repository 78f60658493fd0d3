//! The front page's lists of lessons, with the student's progress, and the links from one lesson to the next.

use web_sys::Element;

use super::keeper::Keeper;
use super::{dom, work};
use crate::workbook::{Page, Route, Workbook, escape, id_of, in_address};

/// Marks the short path, and says how far the student is in each lesson and each part.
pub fn annotate(workbook: &Workbook, keeper: &Keeper, pane: &Element) {
    let short_path: Vec<String> = workbook.short_path().into_iter().map(id_of).collect();
    for list in dom::all(pane, ":scope > ol") {
        let (mut solved_in_part, mut all_in_part) = (0, 0);
        for entry in dom::all(&list, ":scope > li") {
            let link = dom::all(&entry, "a[href^='#/']").into_iter().next();
            let Some(address) = link.and_then(|link| link.get_attribute("href")) else { continue };
            let lesson = Route::parse(&address).lesson;
            let (solved, all) = work::tally(workbook, keeper, &lesson);
            (solved_in_part, all_in_part) = (solved_in_part + solved, all_in_part + all);
            let mut marks = String::new();
            if short_path.contains(&lesson) {
                marks += "<span class=\"short-path\">Short path</span> ";
            }
            if solved > 0 {
                marks += &format!("<b class=\"right\">{solved} of {all} solved</b>");
            }
            if !marks.is_empty() {
                entry.insert_adjacent_html("beforeend", &format!("<br>{marks}")).ok();
            }
        }
        if all_in_part > 0 {
            let bar = format!("<progress value=\"{solved_in_part}\" max=\"{all_in_part}\"></progress>");
            let tally =
                format!("<label class=\"tally\">{bar}{solved_in_part} of {all_in_part} exercises</label>");
            list.insert_adjacent_html("beforebegin", &tally).ok();
        }
    }
}

/// A lesson's text, between its number and the ways on from it.
pub fn surround(workbook: &Workbook, page: &Page) -> String {
    let Some(number) = page.number else { return page.html.clone() };
    let link = |file: Option<&str>, before: &str, after: &str| {
        let id = file.map(id_of).unwrap_or_default();
        let title =
            if id.is_empty() { "Contents" } else { workbook.page(&id).map_or(&id, |page| &page.title) };
        format!("<a href=\"#/{}\">{before}{}{after}</a>", escape(&in_address(&id)), escape(title))
    };
    let lesson = |number: usize| workbook.lesson_files().get(number.checked_sub(1)?).map(String::as_str);
    let (previous, next) = (link(lesson(number - 1), "← ", ""), link(lesson(number + 1), "", " →"));
    let short_cut = match workbook.short_path().windows(2).find(|pair| pair[0] == page.file) {
        Some(&[_, later]) if Some(later) != lesson(number + 1) => {
            format!("<p class=\"short-cut\">The short path goes on to {}.</p>", link(Some(later), "", ""))
        }
        _ => String::new(),
    };
    format!(
        "<p class=\"kicker\">Lesson {number}</p>{}<nav class=\"turn\" aria-label=\"Lessons\">{previous}{next}</nav>{short_cut}",
        page.html
    )
}
