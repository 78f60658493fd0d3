//! One student's result.

use serde::Serialize;

use super::likeness::Build;
use super::{Review, Submission};
use crate::analysis::figure::short;
use crate::examine::grade::Mark;
use crate::trace::Pose;

/// What the one mark against a solution is called.
const RESULT: &str = "It matches the solution";

#[derive(Clone, Default, Serialize)]
pub struct Row {
    pub file: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub student: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub status: Status,
    pub entry: Option<String>,
    pub passed: bool,
    pub message: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub marks: Vec<Mark>,
    /// Its errors and warnings, each with its line.
    pub warnings: Vec<String>,
    pub similar: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    /// Every file that it could have started from.
    #[serde(skip)]
    pub entries: Vec<String>,
    /// What its review is kept under.
    #[serde(skip)]
    pub key: String,
    /// A pose and a time at which it goes wrong.
    #[serde(skip)]
    pub witness: Option<(Pose, f64)>,
    /// Against a solution, a share of the one mark that the teacher has given by hand.
    #[serde(skip)]
    pub given: Option<f64>,
    #[serde(skip)]
    pub build: Build,
    #[serde(skip)]
    pub exhibit: Option<Exhibit>,
    /// See [`crate::workbook::kept::to_link`].
    #[serde(skip)]
    pub link: Option<String>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Marked,
    /// A person must look at it, and it has no mark until then.
    #[default]
    Review,
}

/// What a contact sheet shows of a program.
#[derive(Clone)]
pub struct Exhibit {
    /// A `data:` address.
    pub picture: String,
    pub tree: String,
}

impl Row {
    pub fn for_review(submission: &Submission, reason: String) -> Self {
        let Submission { file, student, id, .. } = submission;
        Self {
            file: file.clone(),
            student: student.clone(),
            id: id.clone(),
            key: file.clone(),
            message: reason,
            ..Self::default()
        }
    }

    pub fn name(&self) -> &str {
        self.student.as_deref().unwrap_or(&self.file)
    }

    /// What it has earned and what it could have, unless a person has yet to mark some of it.
    pub fn total(&self) -> Option<(f64, f64)> {
        if self.status == Status::Review || self.marks.iter().any(|mark| mark.is_awaited) {
            return None;
        }
        if self.marks.is_empty() {
            return Some((self.given.unwrap_or(f64::from(u8::from(self.passed))), 1.0));
        }
        Some((
            self.marks.iter().map(|mark| mark.marks).sum(),
            self.marks.iter().map(|mark| mark.out_of).sum(),
        ))
    }

    /// The lines that a teacher can mark. `blank` is the rubric's, or empty for a solution.
    pub fn lines(&self, blank: &[Mark]) -> Vec<Mark> {
        let awaited = |mark: &Mark| Mark { is_awaited: true, ..mark.clone() };
        match self.status {
            _ if blank.is_empty() => {
                let marks = self.total().map(|(marks, _)| marks);
                let by_hand = Mark::by_hand(RESULT.into(), 1.0);
                vec![Mark { marks: marks.unwrap_or(0.0), is_awaited: marks.is_none(), ..by_hand }]
            }
            Status::Review => blank.iter().map(awaited).collect(),
            Status::Marked => self.marks.clone(),
        }
    }

    /// With the teacher's marks in place of those measured. One for review is marked once every line has been.
    pub fn reviewed(&self, review: Option<&Review>, blank: &[Mark]) -> Self {
        let (mut row, mut lines, mut is_changed) = (self.clone(), self.lines(blank), false);
        let Some(review) = review else { return row };
        row.comment.clone_from(&review.comment);
        for line in &mut lines {
            if let Some(marks) = review.marks.get(&line.description) {
                (line.marks, line.is_awaited, is_changed) = (marks.clamp(0.0, line.out_of), false, true);
                line.evidence = format!("Marked by hand. {}", line.evidence).trim_end().to_owned();
            }
        }
        let is_complete = lines.iter().all(|line| !line.is_awaited);
        if !is_changed || (row.status == Status::Review && !is_complete) {
            return row;
        }
        let [marks, out_of] =
            [|it: &Mark| it.marks, |it: &Mark| it.out_of].map(|part| lines.iter().map(part).sum::<f64>());
        let rest = if is_complete { "" } else { ", with more to mark by hand" };
        row.message = format!("{} of {} marks after review{rest}.", short(marks), short(out_of));
        (row.status, row.passed) = (Status::Marked, is_complete && marks >= out_of);
        if blank.is_empty() {
            row.given = Some(marks);
        } else {
            row.marks = lines;
        }
        row
    }

    /// Each mark with its evidence, the warnings and the teacher's comment, for the student to read.
    pub fn feedback(&self) -> Vec<String> {
        let marks = self.marks.iter().map(|mark| {
            let line = format!(
                "{}: {} of {}. {}",
                mark.description,
                short(mark.marks),
                short(mark.out_of),
                mark.evidence
            );
            line.trim_end().to_owned()
        });
        let comment = Some(self.comment.clone()).filter(|it| !it.is_empty());
        [self.message.clone()]
            .into_iter()
            .chain(marks)
            .chain(self.warnings.iter().cloned())
            .chain(comment)
            .collect()
    }
}
