//! Fills in the table that Canvas or Moodle has exported, and leaves its other cells as they are.

use super::Row;
use super::report::{for_spreadsheet, inert};
use crate::analysis::figure::exact_to;
use crate::program::Source;
use crate::workbook::escape;

pub struct Gradebook {
    delimiter: u8,
    lines: Vec<Vec<String>>,
    platform: Platform,
}

enum Platform {
    Canvas { id: usize, points: usize },
    Moodle { id: usize, grade: usize, most: usize, comment: Option<usize> },
}

pub struct Filled {
    pub csv: String,
    /// A sentence on each student who got no mark, and why.
    pub left_out: Vec<String>,
}

impl Gradebook {
    pub fn parse(bytes: &[u8]) -> Result<Self, String> {
        let source = Source::from_bytes(bytes);
        let heading = source.text().lines().next().unwrap_or_default();
        let delimiter = if heading.matches(';').count() > heading.matches(',').count() { b';' } else { b',' };
        let mut builder = csv::ReaderBuilder::new();
        let reader = builder
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(source.text().as_bytes());
        let lines: Result<Vec<_>, _> = reader.into_records().collect();
        let lines: Vec<Vec<String>> = lines
            .map_err(|why| format!("it is not a table: {why}"))?
            .iter()
            .map(|line| line.iter().map(str::to_owned).collect())
            .collect();
        let column = |name: &str| lines.first()?.iter().position(|it| it.trim().eq_ignore_ascii_case(name));
        let points = lines.iter().position(|line| line[0].trim() == "Points Possible");
        let platform = match (
            column("Identifier"),
            column("Grade"),
            column("Maximum Grade"),
            column("ID"),
            points,
        ) {
            (Some(id), Some(grade), Some(most), ..) => {
                Platform::Moodle { id, grade, most, comment: column("Feedback comments") }
            }
            (.., Some(id), Some(points)) => Platform::Canvas { id, points },
            _ => return Err(
                "it is neither Canvas's gradebook nor Moodle's grading worksheet, with headings in English"
                    .into(),
            ),
        };
        Ok(Self { delimiter, lines, platform })
    }

    /// The headings of Canvas's assignments, which end in a number in brackets.
    pub fn assignments(&self) -> Vec<&str> {
        let is_assignment = |heading: &&str| {
            let number = heading.strip_suffix(')').and_then(|it| it.rsplit_once('('));
            matches!(self.platform, Platform::Canvas { .. })
                && number.is_some_and(|(_, it)| it.parse::<u64>().is_ok())
        };
        self.lines[0].iter().map(String::as_str).filter(is_assignment).collect()
    }

    /// A mark is scaled to the assignment's own maximum. `assignment` is the start of its heading.
    pub fn fill(&self, rows: &[Row], assignment: Option<&str>) -> Result<Filled, String> {
        let (id, grade) = match self.platform {
            Platform::Canvas { id, .. } => (id, self.column_of(assignment)?),
            Platform::Moodle { id, grade, .. } => (id, grade),
        };
        let (mut lines, mut left_out, mut is_matched) =
            (self.lines.clone(), Vec::new(), vec![false; rows.len()]);
        let name_at = self.lines[0].iter().position(|it| it == "Full name").unwrap_or(0);
        for line in lines.iter_mut().skip(1).filter(|line| line.len() > id.max(grade) && !line[id].is_empty())
        {
            // Moodle writes `Participant 123`.
            let number = line[id].rsplit(' ').next();
            let Some(index) = rows.iter().position(|row| row.id.as_deref() == number) else {
                left_out.push(format!("{} has no submission.", line.get(name_at).unwrap_or(&line[id])));
                continue;
            };
            is_matched[index] = true;
            let Some((marks, out_of)) = rows[index].total() else {
                left_out.push(format!("{} has yet to be marked by hand.", rows[index].name()));
                continue;
            };
            let most = match self.platform {
                Platform::Canvas { points, .. } => self.lines[points].get(grade),
                Platform::Moodle { most, .. } => line.get(most),
            };
            let most = most.cloned().unwrap_or_default();
            let number: f64 = most
                .trim()
                .replace(',', ".")
                .parse()
                .map_err(|_| "its assignment is not marked in points")?;
            line[grade] =
                exact_to(number * marks / out_of, 2).replace('.', if most.contains(',') { "," } else { "." });
            // Moodle reads this cell as HTML, and a comment that is there already is the teacher's.
            if let Platform::Moodle { comment: Some(comment), .. } = self.platform
                && let Some(cell) = line.get_mut(comment).filter(|cell| cell.is_empty())
            {
                *cell = inert(
                    &rows[index].feedback().iter().map(|it| escape(it)).collect::<Vec<_>>().join("<br>"),
                );
            }
        }
        let strangers = rows.iter().zip(is_matched).filter(|(_, is_matched)| !is_matched);
        left_out.extend(strangers.map(|(row, _)| format!("{} is not in the gradebook.", row.name())));

        let mut builder = csv::WriterBuilder::new();
        let mut writer = builder
            .flexible(true)
            .delimiter(self.delimiter)
            .terminator(csv::Terminator::CRLF)
            .from_writer(Vec::new());
        lines.iter().try_for_each(|line| writer.write_record(line)).map_err(|why| why.to_string())?;
        let bytes = writer.into_inner().map_err(|why| why.to_string())?;
        Ok(Filled { csv: for_spreadsheet(String::from_utf8_lossy(&bytes).into_owned()), left_out })
    }

    fn column_of(&self, assignment: Option<&str>) -> Result<usize, String> {
        let (all, wanted) = (self.assignments(), assignment.unwrap_or_default().to_lowercase());
        let mut fitting: Vec<&str> =
            all.iter().copied().filter(|it| it.to_lowercase().starts_with(&wanted)).collect();
        if fitting.len() > 1 {
            fitting.retain(|it| it.to_lowercase().starts_with(&format!("{wanted} (")));
        }
        let column = self.lines[0].iter().position(|heading| fitting == [heading.as_str()]);
        column.ok_or_else(|| format!("say which assignment to fill in, of these: {}", all.join(", ")))
    }
}
