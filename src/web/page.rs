//! Puts a page of the workbook into the reading pane.

use super::keeper::Keeper;
use super::local::Local;
use super::{contents, dom, exercise, marking, playground, work};
use crate::app::{Command, Origin, Workbench};
use crate::render::thumbnail;
use crate::workbook::{FigureLink, Panel, Problem, Route, Workbook, escape, kept, with_code};

/// The route of a link that carries a program.
pub const OPEN: &str = "open";

/// Stored once the reader has dismissed the first hint.
pub const HINT_KEY: &str = "hint";

/// A page names so many of its problems. `hingebook check` lists them all.
const MAX_PROBLEMS: usize = 5;

/// A printed figure is this many times the size of a thumbnail, in pixels.
const PRINT_SCALE: f64 = 3.0;

pub fn show(workbook: &Workbook, keeper: &Keeper, local: Local, route: &Route) {
    let (page, pane) = (workbook.page(&route.lesson), dom::element("lesson"));
    let template = |name: &str| dom::element(&format!("{name}-template")).inner_html();
    pane.set_inner_html(&match (route.lesson.as_str(), &page) {
        (id @ (OPEN | work::PAGE), _) => template(id),
        (_, Ok(page)) => contents::surround(workbook, page),
        (_, Err(why)) => refusal(why),
    });
    let title = dom::all(&pane, "h1").first().and_then(|heading| heading.text_content());
    dom::document().set_title(&format!("{} · Hingebook", title.unwrap_or_default()));
    pane.set_attribute("data-page", page.as_ref().map_or(&route.lesson, |page| &page.id)).ok();
    work::fill(workbook, keeper);
    let Ok(page) = page else { return };

    exercise::fill(workbook, keeper);
    for (link, place) in page.plots.iter().zip(dom::all(&pane, ".plot > div")) {
        let problem = |why: String| format!("<p class=\"problem\">{}</p>", with_code(&why));
        place.set_inner_html(&workbook.plot(link).unwrap_or_else(problem));
    }
    if page.id == "index" {
        contents::annotate(workbook, keeper, &pane);
    }
    let problem = |it: &Problem| format!("<p class=\"problem\">{}</p>", with_code(&it.to_string()));
    let problems: String = workbook.problems_in(page).iter().take(MAX_PROBLEMS).map(problem).collect();
    pane.insert_adjacent_html("afterbegin", &problems).ok();
    if workbook.asks_for_model(page) {
        pane.insert_adjacent_html("beforeend", "<div id=\"way-back\"></div>").ok();
        let place = dom::find("#lesson h1 + p")
            .or(dom::find("#lesson h1"))
            .unwrap_or(dom::element("way-back").into());
        place.insert_adjacent_html("afterend", "<div id=\"models\"></div>").ok();
    }
    let tools = match page.id.as_str() {
        id @ (playground::PAGE | marking::PAGE) => id,
        _ if page.number.is_some() && local.get(HINT_KEY).is_none() => HINT_KEY,
        _ => return,
    };
    let place = dom::all(&pane, if tools == HINT_KEY { "h1" } else { "h1 + p" });
    place.first().map(|place| place.insert_adjacent_html("afterend", &template(tools)));
}

pub fn refusal(why: &str) -> String {
    let way_on = "<p><a href=\"#/\">Go to the contents</a></p>";
    format!("<h1>This page cannot be shown</h1><p class=\"problem\">{}</p>{way_on}", escape(why))
}

/// Puts each figure's picture into its card, and each exercise's code and picture under it. They show only on paper.
pub fn illustrate(workbook: &Workbook, keeper: &Keeper) {
    exercise::illustrate(workbook, keeper);
    for card in dom::all(&dom::element("lesson"), ".card:not(:has(img))") {
        let link = FigureLink::parse(&card.get_attribute("data-figure").unwrap_or_default());
        if let Ok(figure) = link.and_then(|link| workbook.open(&link)) {
            let picture =
                format!("<img alt=\"\" src=\"{}\">", thumbnail::address(&figure.scene, PRINT_SCALE));
            card.insert_adjacent_html("afterbegin", &picture).ok();
        }
    }
}

/// What opens the program that a link carries.
pub fn linked(code: &str) -> Result<Command, String> {
    let (source, view) =
        kept::from_link(code).map_err(|why| format!("This link cannot be opened: {why}."))?;
    Ok(Command::Restore { source, origin: Origin::Link, view })
}

pub fn blame_link(why: String) -> String {
    format!("In this link, {why}.")
}

pub fn show_panels(workbench: &mut Workbench, is_wanted: impl Fn(Panel) -> bool) {
    for (_, panel) in Panel::NAMES {
        workbench.apply(Command::ShowPanel(panel, is_wanted(panel))).ok();
    }
}
