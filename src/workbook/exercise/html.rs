//! An exercise as HTML. Each button says what it does in `data-act`.

use std::fmt::Write;

use super::choices::{Choices, described};
use super::{Answer, Attempt, Exercise, Form, Starter, Task};
use crate::analysis::Scene;
use crate::analysis::figure::short;
use crate::examine::grade::{Mark, Verdict};
use crate::workbook::work::{Progress, Reply, Student};
use crate::workbook::{escape, with_code};

/// Gives the address of a picture of a scene, in a view that suits all of some scenes.
pub type Painter<'a> = &'a dyn Fn(&Scene, &[&Scene]) -> String;

impl Exercise {
    /// Before it is opened. `progress` is there if it has been started before.
    pub fn html(&self, student: &Student, progress: Option<Progress>, reply: &Reply) -> String {
        let (kind, title) = (escape(&self.kind), with_code(&self.title));
        let purpose = if self.is_for_marks { "<span> · for marks</span>" } else { "" };
        let badge = badge(self, progress.unwrap_or_default(), reply);
        let head = format!(
            "<p class=\"kicker\">{kind}{purpose}<b class=\"badge right\">{badge}</b></p><h3>{title}</h3>"
        );
        if self.lacks_id(student) {
            let plea = "Each student has their own numbers here. Give your student id in <a href=\"#/work\">My work</a> to see yours.";
            return format!("{head}<p>{plea}</p>");
        }
        let whose = match self.seed.student.as_str() {
            id if self.is_for_marks && self.varies() => {
                format!("<p class=\"quiet\">These are the numbers for {}.</p>", escape(id))
            }
            _ => String::new(),
        };
        let start = button("start", if progress.is_some() { "Continue" } else { "Start" });
        format!("{head}{}{whose}<div class=\"work\">{start}</div>", self.question)
    }

    /// Whether there is nothing more that the page can ask of a student.
    pub fn is_done(&self, progress: Progress, reply: &Reply) -> bool {
        if self.is_sealed() { reply.is_filled_in() } else { progress.solved }
    }

    pub fn hints_html(&self, open: usize) -> String {
        self.hints.iter().take(open).map(|hint| format!("<div class=\"hint\">{hint}</div>")).collect()
    }
}

pub fn badge(exercise: &Exercise, progress: Progress, reply: &Reply) -> &'static str {
    match (exercise.is_done(progress, reply), exercise.is_sealed()) {
        (true, true) => "Answered",
        (true, false) => "Solved",
        (false, _) => "",
    }
}

impl Attempt {
    pub fn html(&self, reply: &Reply, paint: Painter) -> String {
        let exercise = &self.exercise;
        let mut buttons = button("check", if exercise.is_sealed() { "Save the answer" } else { "Check" });
        if !exercise.hints.is_empty() {
            buttons += &button("hint", "Hint");
        }
        buttons += &button("reset", "Reset");
        if !exercise.is_for_marks {
            buttons += &button("solution", "Show the solution");
        }
        if !exercise.is_for_marks && exercise.varies() {
            buttons += &button("another", "Another");
        }
        format!(
            "{}<div class=\"buttons\">{buttons}</div><div class=\"verdict\" role=\"status\"></div><div class=\"hints\" aria-live=\"polite\"></div>",
            self.form_html(reply, paint)
        )
    }

    pub(super) fn form_html(&self, reply: &Reply, paint: Painter) -> String {
        match &self.form {
            Form::Choices(choices) => choices_html(&self.exercise.id, choices, reply, paint),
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
        }
    }

    pub fn verdict_html(&self, verdict: &Verdict, answer: &Answer) -> String {
        let (class, word) = if verdict.passed { ("right", "Right.") } else { ("wrong", "Not yet.") };
        let more = match (&self.form, answer) {
            _ if verdict.passed && self.exercise.is_for_marks => "",
            _ if verdict.passed => &self.exercise.explanation,
            (Form::Choices(choices), Answer::Choice(Some(chosen))) => &choices.all[*chosen].feedback,
            _ => &self.exercise.feedback,
        };
        format!("<p class=\"{class}\"><b>{word}</b> {}</p>{more}", with_code(&verdict.message))
    }

    /// In place of a verdict that is kept for the teacher.
    pub fn receipt_html(&self, answer: &Answer) -> &'static str {
        match answer {
            Answer::Numbers(numbers) if numbers.iter().any(|number| number.is_nan()) => {
                "<p class=\"wrong\">Put a number, or a sum such as <code>-8/2</code>, in every box.</p>"
            }
            Answer::Choice(None) => "<p class=\"wrong\">Choose one first.</p>",
            _ => {
                "<p><b>Saved.</b> It is marked when you hand in the file from <a href=\"#/work\">My work</a>. Until then you can change it.</p>"
            }
        }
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
            (Form::Choices(choices), _) => letter(choices.right).into(),
            (_, Task::Pose { pose, .. }) => {
                pose.iter().map(|(name, value)| format!("{name} = {value}\n")).collect()
            }
            (_, Task::Order(change) | Task::Code { starter: Starter::Change(change), .. }) => {
                change.right.join("\n")
            }
            _ => self.solution.text().to_owned(),
        };
        format!("<p><b>The solution</b></p>{}{}", block(&answer), self.exercise.explanation)
    }
}

/// What is given, and under it the choices.
fn choices_html(group: &str, choices: &Choices, reply: &Reply, paint: Painter) -> String {
    let (all, group) = (choices.all.iter().map(|choice| &choice.scene).collect::<Vec<_>>(), escape(group));
    let shown = |index: usize, as_picture: bool| {
        let choice = &choices.all[index];
        if as_picture { image(&choice.scene, &all, paint) } else { listing(&choice.code) }
    };
    let kind = if choices.picks_picture { "pictures" } else { "listings" };
    let given = shown(choices.right, !choices.picks_picture);
    let mut html = format!(
        "<div class=\"given\">{given}</div><div class=\"options {kind}\" role=\"radiogroup\" aria-label=\"Choices\">"
    );
    for (index, choice) in choices.all.iter().enumerate() {
        let checked = if reply.ticked.contains(&choice.code) { " checked" } else { "" };
        let radio =
            format!("<input type=\"radio\" name=\"{group}\" value=\"{}\"{checked}>", escape(&choice.code));
        write!(
            html,
            "<label><b>{radio} {}</b>{}</label>",
            letter(index),
            shown(index, choices.picks_picture)
        )
        .ok();
    }
    html + "</div>"
}

/// Each line is an element, so that what wraps in a narrow column can be indented.
fn listing(code: &str) -> String {
    let lines: String = code.lines().map(|line| format!("<span>{}\n</span>", escape(line))).collect();
    format!("<code>{lines}</code>")
}

fn letter(index: usize) -> char {
    char::from(b'A' + index as u8)
}

pub(super) fn image(scene: &Scene, all: &[&Scene], paint: Painter) -> String {
    format!("<img alt=\"{}\" src=\"{}\">", escape(&described(scene)), paint(scene, all))
}

pub(super) fn block(code: &str) -> String {
    format!("<pre tabindex=\"0\"><code>{}</code></pre>", escape(code))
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
