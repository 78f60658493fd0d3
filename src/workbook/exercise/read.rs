//! Reads an exercise's file.

use std::collections::BTreeMap;

use super::choices::{Offer, WrongChoice};
use super::vary::{self, Range, Seed, Values};
use super::{Change, Exercise, Starter, Task};
use crate::program::Source;
use crate::workbook::link::part_name;
use crate::workbook::path::{from_top, id_of, local_file};
use crate::workbook::{FigureLink, Page, Problem};

const FORMAT: &str = "1";
const KEYS: [&str; 13] = [
    "format",
    "kind",
    "figure",
    "ask",
    "part",
    "from",
    "joint",
    "pose",
    "within",
    "starter",
    "draw-calls",
    "vary",
    "for",
];
const HEADINGS: [&str; 6] =
    ["Hint", "Feedback", "Solution", "Solution lines", "Starter lines", "Wrong choice"];
const MAX_WRONG_CHOICES: usize = 7;

/// A heading of the second level, the row after it, and the text under it.
type Section<'a> = (&'a str, u32, String);

struct Reader<'a> {
    file: &'a str,
    settings: BTreeMap<&'a str, (u32, &'a str)>,
    sections: Vec<Section<'a>>,
}

impl Exercise {
    /// With the numbers of a student who has given no id.
    pub fn parse(file: &str, source: &Source) -> Result<Self, Problem> {
        let ranges =
            Reader::new(file, source.text())?.optional("vary", Range::parse_list)?.unwrap_or_default();
        let values = vary::draw(&ranges, &id_of(file), &Seed::default());
        Self::with_values(file, source.text(), ranges, &values)
    }

    pub(super) fn with_values(
        file: &str,
        text: &str,
        ranges: Vec<Range>,
        values: &Values,
    ) -> Result<Self, Problem> {
        let filled = match ranges[..] {
            [] => text.to_owned(),
            _ => vary::fill(text, values).map_err(|(row, why)| Problem::new(file, row, why))?,
        };
        Reader::new(file, &filled)?.exercise(text, ranges)
    }
}

impl<'a> Reader<'a> {
    fn new(file: &'a str, text: &'a str) -> Result<Self, Problem> {
        let mut lines = (1..).zip(text.lines()).skip_while(|(_, line)| line.trim().is_empty());
        if lines.next().is_none_or(|(_, line)| line.trim() != "---") {
            return Err(Problem::new(
                file,
                1,
                "an exercise starts with its settings, between two lines of `---`",
            ));
        }
        let mut settings = BTreeMap::new();
        let head = lines.by_ref().take_while(|(_, line)| line.trim() != "---");
        for (row, line) in head.filter(|(_, line)| !line.trim().is_empty()) {
            let (key, value) =
                line.split_once(':').map(|(key, value)| (key.trim(), value.trim())).unwrap_or((line, ""));
            if !KEYS.contains(&key) {
                return Err(Problem::new(file, row, format!("an exercise has no setting `{key}`")));
            }
            if settings.insert(key, (row, value)).is_some() && key == "vary" {
                return Err(Problem::new(
                    file,
                    row,
                    "put all the ranges in one `vary`, with `;` between them",
                ));
            }
        }
        let (mut sections, mut is_fenced): (Vec<Section>, bool) = (Vec::new(), false);
        for (row, line) in lines {
            is_fenced ^= is_fence(line);
            match (
                line.strip_prefix("## ").or(line.strip_prefix("# ")).filter(|_| !is_fenced),
                sections.last_mut(),
            ) {
                (Some(heading), _) => sections.push((heading.trim(), row + 1, String::new())),
                (None, Some((.., text))) => text.extend([line, "\n"]),
                (None, None) => {}
            }
        }
        Ok(Self { file, settings, sections })
    }

    fn exercise(&self, text: &str, ranges: Vec<Range>) -> Result<Exercise, Problem> {
        self.optional("format", |format| {
            if format == FORMAT { Ok(()) } else { Err(format!("this version reads format {FORMAT}")) }
        })?;
        let Some(first) = self.sections.first() else {
            return Err(Problem::new(self.file, 1, "the exercise needs a title, as `# Title`"));
        };
        if let Some((heading, row, _)) =
            self.sections[1..].iter().find(|(heading, ..)| !HEADINGS.contains(heading))
        {
            return Err(Problem::new(
                self.file,
                row - 1,
                format!("an exercise has no section `{heading}`; they are {}", HEADINGS.join(", ")),
            ));
        }
        let all =
            |wanted: &'static str| self.named(wanted).map(|it| self.html(it)).collect::<Result<Vec<_>, _>>();
        let is_for_marks =
            self.settings.contains_key("for") && self.one_of("for", &["practice", "marks"])? == "marks";
        let figure = self.needed("figure", |target| FigureLink::parse(&from_top(self.file, target)?))?;
        Ok(Exercise {
            id: id_of(self.file),
            file: self.file.to_owned(),
            kind: self.needed("kind", |kind| Ok(kind.to_owned()))?,
            title: first.0.to_owned(),
            figure,
            task: self.task()?,
            is_for_marks,
            seed: Seed::default(),
            ranges,
            text: text.to_owned(),
            question: self.html(first)?,
            hints: all("Hint")?,
            feedback: all("Feedback")?.concat(),
            explanation: all("Solution")?.concat(),
        })
    }

    fn task(&self) -> Result<Task, Problem> {
        let part = |key| self.needed(key, part_name);
        let positive = |text: &str| {
            text.parse()
                .ok()
                .filter(|it: &f64| *it > 0.0)
                .ok_or_else(|| format!("`{text}` is not a number above 0"))
        };
        Ok(
            match self
                .one_of("kind", &["predict", "pose", "order", "repair", "build", "compute", "choose"])?
            {
                "predict" => match self.one_of("ask", &["depth", "matrix", "position", "moves"])? {
                    "depth" => Task::Depth,
                    "matrix" => Task::Matrix,
                    "position" => Task::Position(part("part")?),
                    _ => Task::Moves(self.needed("joint", |name| Ok(name.to_owned()))?),
                },
                "compute" => Task::Compute { part: part("part")?, from: part("from")? },
                "pose" => Task::Pose {
                    part: part("part")?,
                    pose: self.needed("pose", |pose| {
                        Ok(FigureLink::parse(&format!("a?set.{}", pose.replace('&', "&set.")))?.pose)
                    })?,
                    within: self.optional("within", positive)?,
                },
                "order" => Task::Order(self.change()?),
                "choose" => Task::Choose(Offer {
                    picks_picture: self.one_of("ask", &["picture", "code"])? == "picture",
                    right: self.change()?,
                    wrong: self.wrong_choices()?,
                }),
                _ => Task::Code {
                    starter: self
                        .optional("starter", |target| local_file(self.file, target))?
                        .map_or_else(|| self.change().map(Starter::Change), |file| Ok(Starter::File(file)))?,
                    draw_calls: self.optional("draw-calls", positive)?.map(|most| most as usize),
                },
            },
        )
    }

    fn change(&self) -> Result<Change, Problem> {
        let block = |heading| self.named(heading).next().map(|(.., text)| fenced(text).0).unwrap_or_default();
        let right = block("Solution lines");
        if right.is_empty() {
            let why = "the exercise needs a section `## Solution lines` with a fenced block";
            return Err(Problem::new(self.file, 1, why));
        }
        Ok(Change { right, given: block("Starter lines") })
    }

    fn wrong_choices(&self) -> Result<Vec<WrongChoice>, Problem> {
        let mut choices = Vec::new();
        for (heading, row, text) in self.named("Wrong choice") {
            let (lines, prose) = fenced(text);
            if lines.is_empty() || prose.trim().is_empty() {
                let why = "a wrong choice needs a fenced block, and then the feedback for whoever picks it";
                return Err(Problem::new(self.file, row - 1, why));
            }
            choices.push(WrongChoice { lines, feedback: self.html(&(heading, *row, prose))? });
        }
        if !(1..=MAX_WRONG_CHOICES).contains(&choices.len()) {
            let why = format!("the exercise needs from 1 to {MAX_WRONG_CHOICES} sections `## Wrong choice`");
            return Err(Problem::new(self.file, 1, why));
        }
        Ok(choices)
    }

    fn named(&self, heading: &'static str) -> impl Iterator<Item = &Section<'a>> {
        self.sections.iter().skip(1).filter(move |section| section.0 == heading)
    }

    fn html(&self, (_, row, text): &Section) -> Result<String, Problem> {
        let placed = |problem: Problem| Problem { line: problem.line + row - 1, ..problem };
        let page = Page::parse(self.file, None, &Source::new(text)).map_err(placed)?;
        match page.problems.into_iter().next() {
            Some(problem) => Err(placed(problem)),
            None => Ok(page.html),
        }
    }

    fn one_of(&self, key: &str, names: &[&'static str]) -> Result<&'static str, Problem> {
        self.needed(key, |name| {
            let known = names.iter().copied().find(|it| *it == name);
            known.ok_or_else(|| format!("`{key}` is one of {}", names.join(", ")))
        })
    }

    fn optional<T>(&self, key: &str, read: impl Fn(&str) -> Result<T, String>) -> Result<Option<T>, Problem> {
        self.settings
            .get(key)
            .map(|(row, value)| read(value).map_err(|why| Problem::new(self.file, *row, why)))
            .transpose()
    }

    fn needed<T>(&self, key: &str, read: impl Fn(&str) -> Result<T, String>) -> Result<T, Problem> {
        self.optional(key, read)?
            .ok_or_else(|| Problem::new(self.file, 1, format!("the exercise needs the setting `{key}`")))
    }
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
}

/// The lines of a text's first fenced block, and the text with blank lines in that block's place.
fn fenced(text: &str) -> (Vec<String>, String) {
    let (mut code, mut prose, mut fences) = (Vec::new(), String::new(), 0);
    for line in text.lines() {
        match (fences, is_fence(line)) {
            (0 | 1, true) => fences += 1,
            (1, false) => code.push(line.to_owned()),
            _ => prose += line,
        }
        prose.push('\n');
    }
    (code, prose)
}
