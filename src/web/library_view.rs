//! The lists of a student's work as HTML. Each row names its slot in `data-slot`, and each button its act.

use std::fmt::Write;

use super::{dom, files};
use crate::workbook::work::{self, ProgramRecord, Reply, Store, Version};
use crate::workbook::{Workbook, escape, kept};

pub const PAGE_OF_VERSIONS: usize = 20;

/// A version's text is shown up to so many characters.
const MAX_SHOWN: usize = 60_000;

/// A time before this is not one, but only an order among work from before times were kept.
const FIRST_TIME: u64 = 1_000_000;

#[derive(Default)]
pub struct View {
    /// The slot of what is in the workbench, and of the row that shows its buttons.
    pub open: String,
    pub chosen: String,
    pub is_renaming: bool,
    /// How many of the chosen row's earlier versions are listed.
    pub versions: usize,
    /// What the last import did.
    pub imported: String,
}

impl View {
    /// Fills those of the lists that the page has a place for.
    pub fn show(&self, store: &Store, workbook: &Workbook, lesson: Option<&str>) {
        let present =
            |kind: &str| store.slots(kind).into_iter().filter(|it| !it.is_deletion()).collect::<Vec<_>>();
        let list = |heading: &str, rows: &[Version]| {
            let rows: String = rows.iter().map(|latest| self.row(latest, store, workbook)).collect();
            // The section stays when it is empty, so that patching one list leaves the others in their places.
            let shown = if rows.is_empty() { " hidden" } else { "" };
            format!("<section{shown}>{heading}<ul class=\"things\">{rows}</ul></section>")
        };
        let mut programs = present(work::PROGRAM);
        // By id, which begins with the time of making, so that a row stays put as it is edited.
        programs.sort_by_key(|it| (it.time < FIRST_TIME, std::cmp::Reverse(it.slot.clone())));
        let mut deleted = store.slots("");
        deleted.retain(|it| it.is_deletion() && !store.earlier(&it.slot).is_empty());

        if let Some(place) = dom::find("#programs") {
            deleted.retain(|it| it.slot.starts_with(work::PROGRAM));
            dom::patch(&place, &(list("", &programs) + &list("<h2>Deleted</h2>", &deleted)));
        } else if let Some(place) = dom::find("#kept") {
            let lists = [
                list("<h2>Your programs</h2>", &programs),
                list("<h2>Your versions of figures</h2>", &present(work::FIGURE)),
                list("<h2>Your answers</h2>", &present(work::ANSWER)),
                list("<h2>Programs from links, as you edited them</h2>", &present(work::LINK)),
                list("<h2>Deleted</h2>", &deleted),
            ];
            dom::patch(&place, &lists.concat());
            dom::set_text(&dom::element("imported"), &self.imported);
        } else if let Some(place) = dom::find("#models") {
            programs.retain(|it| store.title(&it.slot[work::PROGRAM.len()..]).lesson.as_deref() == lesson);
            dom::patch(&place, &list("<h2>Your models</h2>", &programs));
            let away = programs
                .iter()
                .max_by_key(|it| it.time)
                .filter(|_| programs.iter().all(|it| it.slot != self.open));
            let way_back = away.map_or(String::new(), |it| {
                format!("<p data-slot=\"{}\">{}</p>", escape(&it.slot), button("open", "Back to your model"))
            });
            dom::patch(&dom::element("way-back"), &way_back);
        }
    }

    fn row(&self, latest: &Version, store: &Store, workbook: &Workbook) -> String {
        let (slot, is_chosen) = (&latest.slot, latest.slot == self.chosen);
        let name = escape(&format!("{:.200}", store.name_of(slot, workbook).unwrap_or(slot.clone())));
        let mut html = format!(
            "<li data-slot=\"{}\"><button type=\"button\" class=\"name\" data-act=\"open\" aria-current=\"{is_chosen}\">{name}</button>\
             <span class=\"quiet\">{}</span>",
            escape(slot),
            when(latest)
        );
        if !is_chosen {
            return html + "</li>";
        }
        let (program, earlier) = (slot.strip_prefix(work::PROGRAM), store.earlier(slot));
        let acts: &[(&str, &str)] = match program {
            _ if latest.is_deletion() => &[("purge", "Delete for good")],
            Some(_) => &[
                ("rename", "Rename"),
                ("duplicate", "Duplicate"),
                ("download", "Download"),
                ("delete", "Delete"),
            ],
            None if slot.starts_with(work::ANSWER) => &[],
            None => &[("duplicate", "Make it a program"), ("download", "Download"), ("delete", "Delete")],
        };
        html += "<div class=\"buttons\">";
        if let (true, Some(last)) = (latest.is_deletion(), earlier.first()) {
            html += &bring_back(last);
        }
        html.extend(acts.iter().map(|(act, label)| button(act, label)));
        if !earlier.is_empty() {
            let (is_open, count) = (self.versions > 0, earlier.len());
            write!(html, "<button type=\"button\" data-act=\"versions\" aria-expanded=\"{is_open}\">Earlier versions ({count})</button>").ok();
        }
        html += "</div>";
        if let (true, Some(id)) = (self.is_renaming, program) {
            let title = escape(&store.title(id).title);
            write!(html, "<input data-act=\"title\" aria-label=\"The program's name\" maxlength=\"200\" value=\"{title}\">").ok();
        }
        if self.versions > 0 {
            html += &self.versions(latest, &earlier, store);
        }
        html + "</li>"
    }

    fn versions(&self, latest: &Version, earlier: &[Version], store: &Store) -> String {
        let mut html = String::from("<ol class=\"versions\">");
        let mut later = if latest.is_deletion() { String::new() } else { text_of(latest, store) };
        for version in earlier.iter().take(self.versions) {
            let text = text_of(version, store);
            let telling = telling_line(&text, &later);
            write!(
                html,
                "<li><details><summary>{} <code>{}</code></summary><pre tabindex=\"0\">{}</pre></details>{}</li>",
                when(version),
                escape(&format!("{telling:.80}")),
                escape(&format!("{text:.MAX_SHOWN$}")),
                bring_back(version)
            )
            .ok();
            later = text;
        }
        html + "</ol>"
            + &if earlier.len() > self.versions { button("older", "Older versions") } else { String::new() }
    }
}

/// A record that cannot be read is shown as it is.
fn text_of(version: &Version, store: &Store) -> String {
    let record = store.record(&version.id).unwrap_or_default();
    if let Ok(program) = ProgramRecord::decode(record) {
        return program.text;
    }
    let Ok(reply) = kept::decode::<Reply>(record) else { return record.to_owned() };
    let pose = reply.pose.iter().map(|(name, value)| format!("{name} = {value}"));
    let lines: Vec<String> = reply.numbers.iter().chain(&reply.ticked).cloned().chain(pose).collect();
    reply.code.unwrap_or_else(|| lines.join("\n"))
}

/// The first line that tells a text from the next one.
fn telling_line<'a>(text: &'a str, later: &str) -> &'a str {
    let mut others = later.lines();
    let mut differing = text.lines().skip_while(|line| others.next() == Some(line));
    let line = differing.find(|line| !line.trim().is_empty());
    line.or(text.lines().last()).unwrap_or("(empty)").trim()
}

fn when(version: &Version) -> String {
    if version.time < FIRST_TIME { "Undated".into() } else { files::date_and_time(version.time as f64) }
}

fn bring_back(version: &Version) -> String {
    format!(
        "<button type=\"button\" data-act=\"bring-back\" data-version=\"{}\">Bring back</button>",
        escape(&version.id)
    )
}

fn button(act: &str, label: &str) -> String {
    format!("<button type=\"button\" data-act=\"{act}\">{label}</button>")
}
