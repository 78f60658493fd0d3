//! The marking page's HTML. Whatever a student wrote stays text.

use super::{Desk, Marking};
use crate::analysis::figure::short;
use crate::class::{self, Row};
use crate::examine::grade::Mark;
use crate::web::dom;
use crate::workbook::{escape, with_code};

impl Marking {
    pub fn show(&self) {
        let (desk, Some(marks)) = (self.desk.borrow(), dom::find("#marks")) else { return };
        let standard = desk.standard.as_ref().map_or("nothing yet", |(name, _)| name);
        let starter =
            desk.starter.as_ref().map(|(name, _)| format!(", with the starter {name}")).unwrap_or_default();
        dom::set_text(&dom::element("standard-name"), &format!("{standard}{starter}"));
        let review = desk.review();
        dom::element("lesson").toggle_attribute_with_force("data-reviewing", review.is_some()).ok();
        dom::patch(&dom::element("review"), &review.unwrap_or_default());
        let problem = desk.problem.as_ref().map(|why| format!("<p class=\"problem\">{}</p>", with_code(why)));
        dom::patch(&dom::element("marking-problem"), &problem.unwrap_or_default());
        dom::patch(&marks, &desk.results());
    }
}

impl Desk {
    fn results(&self) -> String {
        if let Some((done, count)) = self.progress {
            let bar =
                format!("<progress max=\"{count}\" value=\"{done}\" aria-label=\"Marking\"></progress>");
            return format!("<div class=\"buttons\">{bar}{}</div>", button("cancel", "Stop"));
        }
        let forget = button("forget", "Forget this class");
        let (done, count) =
            self.table.as_ref().map_or((self.rows.len(), self.submissions.len()), |it| it.progress());
        if done < count {
            let resume = button("resume", "Go on");
            return format!(
                "<p>{done} of {count} are done.</p><div class=\"buttons\">{resume}{forget}</div>"
            );
        }
        if let Some(table) = &self.table {
            return format!(
                "<div class=\"buttons\">{}{forget}</div>{}",
                button("table", "CSV"),
                table.html()
            );
        }
        if self.rows.is_empty() {
            return String::new();
        }
        let downloads =
            [("html", "Contact sheet"), ("csv", "CSV"), ("json", "JSON"), ("reviews", "My marks")];
        let (buttons, rows) =
            (downloads.map(|(act, label)| button(act, label)).concat(), self.reviewed_rows());
        format!(
            "<p role=\"status\">{}.</p><div class=\"buttons\">{buttons}{forget}</div>{}<ul class=\"rows\" tabindex=\"-1\">{}</ul>",
            class::summary(&rows),
            self.gradebook_controls(),
            rows.iter().enumerate().map(list_item).collect::<String>()
        )
    }

    fn gradebook_controls(&self) -> String {
        let chooser = "<label class=\"chooser\">Choose the exported gradebook\
            <input type=\"file\" data-act=\"files\" data-purpose=\"gradebook\" accept=\".csv\"></label>";
        let Some(gradebook) = &self.gradebook else {
            return format!("<div class=\"buttons\">{chooser}</div>");
        };
        let chosen = dom::find("#assignment").map(|it| dom::value(&it));
        let assignments = gradebook.assignments();
        // With several, none is filled in unless it has been chosen.
        let ask = if assignments.len() > 1 { "<option value=\"\">Which assignment?</option>" } else { "" };
        let menu = format!(
            "<select id=\"assignment\" aria-label=\"Assignment\">{ask}{}</select>",
            options(&assignments, chosen.as_deref())
        );
        let menu = if assignments.is_empty() { "" } else { &menu };
        let left_out: String = self.left_out.iter().map(|it| format!("<li>{}</li>", escape(it))).collect();
        let fill = button("gradebook", "Fill in the gradebook");
        format!("<div class=\"buttons\">{chooser}{menu}{fill}</div><ul id=\"left-out\">{left_out}</ul>")
    }

    fn review(&self) -> Option<String> {
        let (index, blank) = (self.current?, self.blank_marks());
        let measured = self.rows.get(index)?;
        let review = self.reviews.reviews.get(&measured.key);
        let row = measured.reviewed(review, &blank);
        let line = |mark: Mark| {
            let given = review.and_then(|review| review.marks.get(&mark.description)).map(|it| short(*it));
            let (name, most) = (escape(&mark.description), short(mark.out_of));
            let usual = if mark.is_awaited { String::new() } else { short(mark.marks) };
            format!(
                "<li><label><span>{name}</span><input type=\"number\" min=\"0\" max=\"{most}\" step=\"any\" data-act=\"mark\" \
                 data-for=\"{name}\" placeholder=\"{usual}\" value=\"{}\"> of {most}</label><p class=\"quiet\">{}</p></li>",
                given.unwrap_or_default(),
                with_code(&mark.evidence)
            )
        };
        let entries: Vec<&str> = row.entries.iter().map(String::as_str).collect();
        let ask = if row.entry.is_none() { "<option value=\"\">Choose one</option>" } else { "" };
        let entry = match (&row.entry, entries.len()) {
            (None, 0) => String::new(),
            (Some(entry), ..=1) => format!("{} was run.", escape(entry)),
            _ => format!(
                "<label>Run <select data-act=\"entry\">{ask}{}</select></label>",
                options(&entries, row.entry.as_deref())
            ),
        };
        let notes = class::similar(&row).into_iter().chain(row.warnings.iter().cloned());
        Some(format!(
            "<div class=\"buttons\">{}{}{}</div><p class=\"kicker\">{} of {} · keys [ and ]</p><h2 tabindex=\"-1\">{}</h2>\
             <p role=\"status\">{}</p><p>{entry}</p><div class=\"buttons\">{}</div><ul>{}</ul><ul class=\"given\">{}</ul>\
             <textarea data-act=\"comment\" rows=\"3\" aria-label=\"Comment\" placeholder=\"A comment for the student\">\n{}</textarea>",
            button("previous", "← Previous"),
            button("next", "Next →"),
            button("student", "The class"),
            index + 1,
            self.submissions.len(),
            escape(row.name()),
            class::verdict(&row),
            row.witness.as_ref().map(|_| button("witness", "Show where it fails")).unwrap_or_default(),
            notes.map(|it| format!("<li>{}</li>", with_code(&it))).collect::<String>(),
            measured.lines(&blank).into_iter().map(line).collect::<String>(),
            escape(&row.comment),
        ))
    }
}

fn list_item((index, row): (usize, &Row)) -> String {
    let picture =
        row.exhibit.as_ref().map(|it| format!("<img src=\"{}\" alt=\"\">", it.picture)).unwrap_or_default();
    let name = format!(
        "<button type=\"button\" class=\"name\" data-act=\"student\" data-for=\"{index}\">{}</button>",
        escape(row.name())
    );
    let similar = class::similar(row).map(|it| format!(" <b>{}</b>", escape(&it))).unwrap_or_default();
    format!("<li>{picture}{name}<br>{}{similar}</li>", class::verdict(row))
}

fn options(names: &[&str], chosen: Option<&str>) -> String {
    let option = |name: &&str| {
        format!("<option{}>{}</option>", if chosen == Some(name) { " selected" } else { "" }, escape(name))
    };
    names.iter().map(option).collect()
}

fn button(act: &str, label: &str) -> String {
    format!("<button type=\"button\" data-act=\"{act}\">{label}</button>")
}
