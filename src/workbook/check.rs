//! Looks a whole workbook over: its links, its claims, its figures and its exercises.

use std::collections::BTreeSet;

use super::{FigureLink, Problem, Workbook};
use crate::analysis::mistake;
use crate::examine::find_mistakes;
use crate::program::Source;
use crate::runtime::Session;
use crate::trace::{Code, Diagnostic, Pose, Severity};

impl Workbook {
    pub fn check(&self) -> Vec<Problem> {
        let mut problems: Vec<Problem> = self.broken();
        for page in self.pages.values().flatten() {
            problems.extend(self.problems_in(page));
            for link in page.figure_links().filter(|link| link.files().all(|file| self.figure(file).is_ok()))
            {
                problems
                    .extend(self.check_link(link).err().map(|why| Problem::new(&page.file, link.line, why)));
            }
        }
        for (file, exercise) in
            self.exercises.iter().filter_map(|(file, exercise)| Some((file, exercise.as_ref().ok()?)))
        {
            problems.extend(exercise.verify(self).err().map(|why| Problem::new(file, 1, why)));
        }
        for file in self.figure_files() {
            let faults = self.figure(file).map(faults).unwrap_or_default();
            problems.extend(faults.into_iter().map(|(line, why)| Problem::new(file, line, why)));
        }
        problems
    }

    fn check_link(&self, link: &FigureLink) -> Result<(), String> {
        if link.plot.is_some() {
            return self.plot(link).map(drop);
        }
        let figure = self.open(link)?;
        link.claims.iter().try_for_each(|claim| claim.check(&figure))
    }
}

/// The mistakes that a program owns up to with `// expect: CODE`, by their rows.
pub fn expected(source: &Source) -> BTreeSet<(u32, String)> {
    let marked = (1..)
        .zip(source.text().lines())
        .filter_map(|(row, line)| Some((row, line.split_once("// expect:")?.1)));
    marked
        .flat_map(|(row, codes)| {
            codes.split([' ', ',']).filter(|code| !code.is_empty()).map(move |code| (row, code.to_owned()))
        })
        .collect()
}

/// Errors and warnings at rest, errors at each end of each joint, and expected mistakes that do not show.
fn faults(source: &Source) -> Vec<(u32, String)> {
    let mut session = match Session::open(source.clone()) {
        Ok(session) => session,
        Err(reason) => return vec![(reason.span.line, reason.message)],
    };
    let mut found = find_mistakes(&mut session);
    for joint in session.joints().to_vec() {
        for end in [joint.min, joint.max] {
            let trace = session.sample(&Pose::from([(joint.name.clone(), end)]), 0);
            let errors = trace
                .diagnostics
                .iter()
                .filter(|it| it.severity == Severity::Error || it.code == Code::NotFinite);
            found = mistake::merge(
                &found,
                errors.map(|it| Diagnostic {
                    message: format!("With `{}` at {end}: {}", joint.name, it.message),
                    ..it.clone()
                }),
            );
        }
    }
    let mut expected = expected(source);
    found.retain(|it| {
        !expected.remove(&(it.span.row, it.code.name().to_owned())) && it.severity != Severity::Note
    });
    let absent = expected
        .into_iter()
        .map(|(row, code)| (source.line_of(row), format!("`{code}` is expected here, and is not found.")));
    found
        .into_iter()
        .map(|it| (it.span.line, format!("[{}] {}", it.code.name(), it.message)))
        .chain(absent)
        .collect()
}
