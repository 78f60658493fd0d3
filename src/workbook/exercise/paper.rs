//! What an exercise needs on paper, where there is no workbench: its code and its picture.

use super::html::{Painter, block, image};
use super::{Attempt, Form};
use crate::workbook::Workbook;

impl Attempt {
    pub fn printed_html(&self, workbook: &Workbook, paint: Painter) -> Result<String, String> {
        let code = match &self.form {
            Form::Choices(_) => return Ok(self.form_html(&self.blank_reply(), paint)),
            Form::Code(starter) => starter.text().to_owned(),
            Form::Lines(lines) => lines.join("\n"),
            _ => self.solution.text().to_owned(),
        };
        let (mut link, mut caption) = (self.exercise.figure.at_rest(), "");
        if let super::Task::Pose { pose, .. } = &self.exercise.task {
            (link.pose, caption) = (link.pose_with(pose), "The pose to reach");
        } else if matches!(self.form, Form::Code(_) | Form::Lines(_)) {
            caption = "What it should draw";
        }
        let scene = workbook.open(&link)?.scene;
        let picture = image(&scene, &[&scene], paint);
        // A question may speak of a line by its number.
        let numbered = |(number, line)| format!("{number:>3}  {line}\n");
        let listing: String = (1..).zip(code.lines()).map(numbered).collect();
        Ok(format!("<figure>{picture}<figcaption>{caption}</figcaption></figure>{}", block(&listing)))
    }
}
