//! An exercise as HTML. Each button says what it does in `data-act`.

use std::fmt::Write;

use super::{Attempt, Exercise, Form, Starter, Task};
use crate::analysis::figure::short;
use crate::examine::grade::{Mark, Verdict};
use crate::workbook::work::{Progress, Reply};
use crate::workbook::{escape, with_code};

impl Exercise {
    /// Before it is opened. `progress` is there if it has been started before.
    pub fn html(&self, progress: Option<Progress>) -> String {
        let (kind, title) = (escape(&self.kind), with_code(&self.title));
        let badge = badge(progress.unwrap_or_default());
        let start = button("start", if progress.is_some() { "Continue" } else { "Start" });
        format!(
            "<p class=\"kicker\">{kind}<b class=\"badge right\">{badge}</b></p><h3>{title}</h3>{}<div class=\"work\">{start}</div>",
            self.question
        )
    }

    pub fn hints_html(&self, open: usize) -> String {
        self.hints.iter().take(open).map(|hint| format!("<div class=\"hint\">{hint}</div>")).collect()
    }
}

pub fn badge(progress: Progress) -> &'static str {
    if progress.solved { "Solved" } else { "" }
}

impl Attempt {
    pub fn html(&self, reply: &Reply) -> String {
        let form = match &self.form {
            Form::Numbers(numbers) => {
                let field = |(index, label): (usize, &String)| {
                    let name = if numbers.right.len() <= 3 { label.as_str() } else { "" };
                    let typed = escape(reply.numbers.get(index).map_or("", String::as_str));
                    format!("<label>{name}<input autocomplete=\"off\" aria-label=\"{label}\" value=\"{typed}\"></label>")
                };
                let fields: String = numbers.labels.iter().enumerate().map(field).collect();
                format!("<div class=\"numbers of-{}\">{fields}</div>", numbers.columns)
            }
            Form::Ticks { names, .. } => {
                let tick = |name: &String| format!("<label>{} {}</label>", checkbox(name, reply.ticked.contains(name)), escape(name));
                format!("<div class=\"ticks\">{}</div>", names.iter().map(tick).collect::<String>())
            }
            Form::Lines(_) => {
                // The same line may be there twice, and ticked once.
                let mut ticked = reply.ticked.iter().peekable();
                let line = |line: &String| {
                    let (tick, line) = (checkbox(line, ticked.next_if_eq(&line).is_some()), escape(line));
                    let up = labelled("up", "↑", &format!("Move up {line}"));
                    let down = labelled("down", "↓", &format!("Move down {line}"));
                    format!("<li><label>{tick}<code>{line}</code></label>{up}{down}</li>")
                };
                let advice = "<p class=\"quiet\">Move the lines, and untick any that do not belong. What is checked is the program in Code.</p>";
                format!("{advice}<ol class=\"lines\">{}</ol>", reply.lines.iter().map(line).collect::<String>())
            }
            Form::Target { .. } => {
                "<p class=\"quiet\">The ring in the picture is the target. Use the sliders, or drag the parts.</p>".into()
            }
            Form::Code(_) => "<p class=\"quiet\">Edit the code in the workbench.</p>".into(),
        };
        let hint = if self.exercise.hints.is_empty() { String::new() } else { button("hint", "Hint") };
        let buttons = [
            button("check", "Check"),
            hint,
            button("reset", "Reset"),
            button("solution", "Show the solution"),
        ]
        .concat();
        format!(
            "{form}<div class=\"buttons\">{buttons}</div><div class=\"verdict\" role=\"status\"></div><div class=\"hints\" aria-live=\"polite\"></div>"
        )
    }

    pub fn verdict_html(&self, verdict: &Verdict) -> String {
        let (class, word) = if verdict.passed { ("right", "Right.") } else { ("wrong", "Not yet.") };
        let more = if verdict.passed { &self.exercise.explanation } else { &self.exercise.feedback };
        format!("<p class=\"{class}\"><b>{word}</b> {}</p>{more}", with_code(&verdict.message))
    }

    pub fn solution_html(&self) -> String {
        let answer = match (&self.form, &self.exercise.task) {
            (Form::Numbers(numbers), _) => {
                let row = |row: &[f64]| {
                    row.iter().map(|number| format!("{:>6}", short(*number))).collect::<Vec<_>>().join(" ")
                };
                numbers.right.chunks(numbers.columns).map(row).collect::<Vec<_>>().join("\n")
            }
            (Form::Ticks { names, right }, _) => {
                names.iter().filter(|name| right.contains(*name)).cloned().collect::<Vec<_>>().join("\n")
            }
            (_, Task::Pose { pose, .. }) => {
                pose.iter().map(|(name, value)| format!("{name} = {value}\n")).collect()
            }
            (_, Task::Order(change) | Task::Code { starter: Starter::Change(change), .. }) => {
                change.right.join("\n")
            }
            _ => self.solution.text().to_owned(),
        };
        format!(
            "<p><b>The solution</b></p><pre tabindex=\"0\"><code>{}</code></pre>{}",
            escape(&answer),
            self.exercise.explanation
        )
    }
}

/// A rubric's marks.
pub fn checklist(marks: &[Mark]) -> String {
    let mut html = String::from("<ul class=\"checklist\">");
    for mark in marks {
        let (class, sign) = match mark {
            Mark { is_awaited: true, .. } => ("open", "By hand"),
            Mark { marks, out_of, .. } if marks >= out_of => ("right", "Yes"),
            _ => ("open", "Not yet"),
        };
        let found = if mark.wanted > 1 { format!(" (it has {})", mark.found) } else { String::new() };
        let evidence = with_code(&mark.evidence);
        write!(html, "<li><b class=\"{class}\">{sign}</b> {}{found}", escape(&mark.description)).ok();
        html += &if evidence.is_empty() {
            "</li>".into()
        } else {
            format!("<br><span class=\"quiet\">{evidence}</span></li>")
        };
    }
    html + "</ul>"
}

fn checkbox(value: &str, is_ticked: bool) -> String {
    format!(
        "<input type=\"checkbox\" value=\"{}\"{}>",
        escape(value),
        if is_ticked { " checked" } else { "" }
    )
}

fn button(act: &str, text: &str) -> String {
    format!("<button type=\"button\" data-act=\"{act}\">{text}</button>")
}

fn labelled(act: &str, text: &str, label: &str) -> String {
    format!("<button type=\"button\" data-act=\"{act}\" aria-label=\"{label}\">{text}</button>")
}
