//! A class's results as JSON, as CSV, and as a contact sheet. What students wrote stays text in each.

use std::fmt::Write;

use super::Row;
use crate::analysis::figure::{count, exact_to};
use crate::workbook::{escape, with_code};

const STYLE: &str = "body{font:15px/1.5 system-ui,sans-serif;margin:24px;color:#1d2330;background:#f4f5f8}\
main{display:grid;grid-template-columns:repeat(auto-fill,minmax(290px,1fr));gap:16px}\
section{background:#fff;border:1px solid #d8dce5;border-radius:10px;padding:14px;overflow-wrap:anywhere}\
h2{font-size:16px;margin:0 0 8px}img{width:100%;aspect-ratio:4/3;object-fit:contain;border-radius:6px}\
p,ul{margin:8px 0}ul{padding-left:20px}pre{font-size:12.5px;overflow:auto;margin:8px 0;max-height:14em}\
.right{color:#17703d}.wrong{color:#b3261e}.open{color:#5a6272}.checklist{list-style:none;padding:0}";

pub fn json(rows: &[Row]) -> String {
    serde_json::json!({ "results": rows }).to_string() + "\n"
}

pub fn csv(rows: &[Row]) -> String {
    let criteria = rows.first().map_or(&[][..], |row| &row.marks);
    let totals = (!criteria.is_empty()).then_some(["marks", "out of"]).into_iter().flatten();
    let heading = ["file", "passed", "message", "warnings"]
        .into_iter()
        .chain(totals)
        .chain(criteria.iter().map(|mark| mark.criterion));
    let mut lines = vec![heading.map(field).collect::<Vec<_>>()];
    for row in rows {
        let mut line = [&row.file, &row.passed.to_string(), &row.message, &row.warnings.join(" | ")]
            .map(|text| field(text))
            .to_vec();
        let totals =
            [row.marks.iter().map(|mark| mark.marks).sum(), row.marks.iter().map(|mark| mark.out_of).sum()];
        let numbers = totals
            .into_iter()
            .filter(|_| !criteria.is_empty())
            .chain(row.marks.iter().map(|mark| mark.marks));
        line.extend(numbers.map(|number: f64| exact_to(number, 2)));
        lines.push(line);
    }
    join_cells(&lines)
}

/// CSV, from cells that are already quoted.
pub(super) fn join_cells(lines: &[Vec<String>]) -> String {
    lines.iter().map(|line| line.join(",") + "\r\n").collect()
}

/// A spreadsheet takes a cell that starts with one of a few signs as a formula, unless an apostrophe leads.
pub(super) fn field(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    format!("\"{}{}\"", if is_formula { "'" } else { "" }, text.replace('"', "\"\""))
}

/// One file that needs nothing else. `site` is the address of a Hingebook, for the links into the debugger.
pub fn html(rows: &[Row], site: &str) -> String {
    let summary = summary(rows);
    let mut html = format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\"><meta name=\"viewport\" content=\"width=device-width\">\
         <title>Marks</title><style>{STYLE}</style><h1>{summary}</h1><main>\n"
    );
    for row in rows {
        let name = escape(&row.file);
        write!(html, "<section><h2>{name}</h2>").ok();
        row.exhibit
            .iter()
            .for_each(|it| html += &format!("<img src=\"{}\" alt=\"What {name} draws\">", it.picture));
        write!(html, "<p>{}</p>", verdict(row)).ok();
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
    format!(
        "{}, {} {outcome}",
        count(rows.len(), "submission", "submissions"),
        rows.iter().filter(|row| row.passed).count()
    )
}

/// As HTML. Under a rubric the marks speak for themselves.
pub fn verdict(row: &Row) -> String {
    let word = match row.passed {
        _ if !row.marks.is_empty() => "",
        true => "<b class=\"right\">Passed.</b> ",
        false => "<b class=\"wrong\">Not passed.</b> ",
    };
    format!("{word}{}", with_code(&row.message))
}
