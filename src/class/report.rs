//! A class's results as plain text, as JSON, as CSV, and as a contact sheet. What students wrote stays text in each.

use std::fmt::Write;

use super::{Row, Status};
use crate::analysis::figure::{count, exact_to};
use crate::examine::grade::Mark;
use crate::workbook::{escape, with_code};

const STYLE: &str = "body{font:15px/1.5 system-ui,sans-serif;margin:24px;color:#1d2330;background:#f4f5f8}\
main{display:grid;grid-template-columns:repeat(auto-fill,minmax(290px,1fr));gap:16px}\
section{background:#fff;border:1px solid #d8dce5;border-radius:10px;padding:14px;overflow-wrap:anywhere}\
h2{font-size:16px;margin:0 0 8px}img{width:100%;aspect-ratio:4/3;object-fit:contain;border-radius:6px}\
p,ul{margin:8px 0}ul{padding-left:20px}pre{font-size:12.5px;overflow:auto;margin:8px 0;max-height:14em}\
.right{color:#17703d}.wrong{color:#b3261e}.open,.quiet{color:#5a6272}.checklist{list-style:none;padding:0}";

/// A line for each answer, with what is worth knowing beneath it.
pub fn plain(rows: &[Row]) -> String {
    let mut text = String::new();
    for row in rows {
        let outcome = match row.status {
            Status::Review => "LOOK",
            Status::Marked if row.passed => "pass",
            Status::Marked => "FAIL",
        };
        writeln!(text, "{outcome}  {}: {}", row.file.escape_debug(), on_one_line(&row.message)).ok();
        let entry = row
            .entry
            .as_ref()
            .filter(|entry| !row.file.ends_with(*entry))
            .map(|entry| format!("{entry} was run."));
        let short_of = row.marks.iter().filter(|mark| mark.marks < mark.out_of && !mark.evidence.is_empty());
        let evidence = short_of.map(|mark| format!("{}: {}", mark.criterion, mark.evidence));
        for note in entry.into_iter().chain(similar(row)).chain(evidence).chain(row.warnings.iter().cloned())
        {
            writeln!(text, "      {}", on_one_line(&note)).ok();
        }
    }
    text
}

/// An error's text is the student's, and must not pass for another row.
fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn json(rows: &[Row]) -> String {
    serde_json::json!({ "results": rows }).to_string() + "\n"
}

/// What Gradescope reads from `results.json`. One that a person must mark has no score.
pub fn gradescope(row: &Row) -> String {
    let test = |mark: &Mark| serde_json::json!({ "name": mark.description, "score": mark.marks, "max_score": mark.out_of, "output": mark.evidence });
    let lines = if row.status == Status::Review { Vec::new() } else { row.lines(&row.marks) };
    let measured: Vec<&Mark> = lines.iter().filter(|mark| !mark.is_awaited).collect();
    let output = [std::slice::from_ref(&row.message), &row.warnings[..]].concat().join("\n");
    let mut results = serde_json::json!({ "output": output, "output_format": "text" });
    if row.status == Status::Marked {
        results["score"] = measured.iter().map(|mark| mark.marks).sum::<f64>().into();
        results["tests"] = measured.into_iter().map(test).collect();
    }
    results.to_string() + "\n"
}

/// `criteria` are the rubric's lines, if there is one.
pub fn csv(rows: &[Row], criteria: &[Mark]) -> String {
    let totals = (!criteria.is_empty()).then_some(["marks", "out of"]).into_iter().flatten();
    let names =
        criteria.iter().map(|mark| if mark.is_by_hand() { &mark.description } else { mark.criterion });
    let heading = ["file", "passed", "message", "warnings"].into_iter().chain(totals).chain(names);
    let heading = heading.chain(["student", "id", "status", "entry", "similar", "comment"]);
    let mut lines = vec![heading.map(field).collect::<Vec<_>>()];
    for row in rows {
        let mut line = [&row.file, &row.passed.to_string(), &row.message, &row.warnings.join(" | ")]
            .map(|text| field(text))
            .to_vec();
        if !criteria.is_empty() {
            let totals = [row.total().map(|(marks, _)| marks), row.total().map(|(_, out_of)| out_of)];
            let marks =
                row.lines(criteria).into_iter().map(|mark| Some(mark.marks).filter(|_| !mark.is_awaited));
            line.extend(
                totals.into_iter().chain(marks).map(|it| it.map(|it| exact_to(it, 2)).unwrap_or_default()),
            );
        }
        let [student, id, entry] =
            [&row.student, &row.id, &row.entry].map(|it| it.as_deref().unwrap_or_default());
        let status = if row.status == Status::Marked { "marked" } else { "review" };
        line.extend([student, id, status, entry, &row.similar.join(" | "), &row.comment].map(field));
        lines.push(line);
    }
    join_cells(&lines)
}

/// CSV, from cells that are already quoted.
pub(super) fn join_cells(lines: &[Vec<String>]) -> String {
    lines.iter().map(|line| line.join(",") + "\r\n").collect()
}

pub(super) fn field(text: &str) -> String {
    format!("\"{}\"", inert(text).replace('"', "\"\""))
}

/// A spreadsheet takes a cell that starts with one of a few signs as a formula, unless an apostrophe leads.
pub(super) fn inert(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

/// Without a byte order mark, Excel garbles accented names.
pub fn for_spreadsheet(csv: String) -> String {
    if csv.is_ascii() { csv } else { format!("\u{feff}{csv}") }
}

pub fn similar(row: &Row) -> Option<String> {
    (!row.similar.is_empty()).then(|| format!("It closely resembles {}.", row.similar.join(", ")))
}

/// One file that needs nothing else. `site` is the address of a Hingebook, for the links into the debugger.
pub fn html(rows: &[Row], site: &str) -> String {
    let summary = summary(rows);
    let mut html = format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\
         <title>Marks</title><style>{STYLE}</style><h1>{summary}</h1><main>\n"
    );
    for row in rows {
        let name = escape(row.name());
        write!(html, "<section><h2>{name}</h2>").ok();
        row.exhibit
            .iter()
            .for_each(|it| html += &format!("<img src=\"{}\" alt=\"What {name} draws\">", it.picture));
        write!(html, "<p>{}</p>", verdict(row)).ok();
        let notes = [
            row.entry.as_ref().map(|entry| format!("{entry} was run.")),
            similar(row),
            Some(row.comment.clone()),
        ];
        html.extend(
            notes.iter().flatten().filter(|it| !it.is_empty()).map(|it| format!("<p>{}</p>", escape(it))),
        );
        if !row.marks.is_empty() {
            html += &crate::workbook::checklist(&row.marks);
        }
        if !row.warnings.is_empty() {
            write!(
                html,
                "<ul>{}</ul>",
                row.warnings.iter().map(|it| format!("<li>{}</li>", with_code(it))).collect::<String>()
            )
            .ok();
        }
        html.extend(row.exhibit.iter().map(|exhibit| format!("<pre>{}</pre>", escape(&exhibit.tree))));
        if let Some(link) = &row.link {
            write!(
                html,
                "<a href=\"{}#/open/{link}\" target=\"_blank\">Open in the debugger</a>",
                escape(site)
            )
            .ok();
        }
        html += "</section>\n";
    }
    html + "</main></html>\n"
}

pub fn summary(rows: &[Row]) -> String {
    let outcome = if rows.iter().all(|row| row.marks.is_empty()) { "passed" } else { "with full marks" };
    let doubtful = rows.iter().filter(|row| row.status == Status::Review).count();
    let to_review = if doubtful == 0 { String::new() } else { format!(", {doubtful} to review") };
    format!(
        "{}, {} {outcome}{to_review}",
        count(rows.len(), "submission", "submissions"),
        rows.iter().filter(|row| row.passed).count()
    )
}

/// As HTML. Under a rubric the marks speak for themselves.
pub fn verdict(row: &Row) -> String {
    let word = match row.passed {
        _ if row.status == Status::Review => "<b>To review.</b> ",
        _ if !row.marks.is_empty() => "",
        true => "<b class=\"right\">Passed.</b> ",
        false => "<b class=\"wrong\">Not passed.</b> ",
    };
    format!("{word}{}", with_code(&row.message))
}
