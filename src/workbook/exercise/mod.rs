//! An exercise: a small text file with a question, a figure and hints. See docs/lessons.md.

mod attempt;
mod html;
mod numbers;

use std::collections::BTreeMap;

pub use attempt::{Answer, Attempt, Form};
pub use html::{badge, checklist};

use super::link::{Part, local_file, part_name};
use super::page::Page;
use super::{FigureLink, Problem, stem};
use crate::program::Source;
use crate::trace::Pose;

const FORMAT: &str = "1";
const KEYS: [&str; 11] =
    ["format", "kind", "figure", "ask", "part", "from", "joint", "pose", "within", "starter", "draw-calls"];

#[derive(Clone, Debug)]
pub struct Exercise {
    pub id: String,
    pub kind: String,
    pub title: String,
    /// For an exercise in code, the correct program.
    pub figure: FigureLink,
    pub task: Task,
    /// These are HTML.
    question: String,
    pub hints: Vec<String>,
    pub feedback: String,
    pub explanation: String,
}

#[derive(Clone, Debug)]
pub enum Task {
    Depth,
    Matrix,
    Position(Part),
    Moves(String),
    Compute { part: Part, from: Part },
    Pose { part: Part, pose: Pose, within: Option<f64> },
    Order(Change),
    Code { starter: Starter, draw_calls: Option<usize> },
}

#[derive(Clone, Debug)]
pub enum Starter {
    File(String),
    Change(Change),
}

/// Lines of the correct program, and others that the student is given.
#[derive(Clone, Debug)]
pub struct Change {
    right: Vec<String>,
    given: Vec<String>,
}

/// A heading of the second level, the row after it, and the text under it.
type Section<'a> = (&'a str, u32, String);

impl Exercise {
    pub fn parse(file: &str, source: &Source) -> Result<Self, Problem> {
        let wrong = |line: u32, why: String| Problem::new(file, line, why);
        let mut lines = (1..).zip(source.text().lines()).skip_while(|(_, line)| line.trim().is_empty());
        if lines.next().is_none_or(|(_, line)| line.trim() != "---") {
            return Err(wrong(1, "an exercise starts with its settings, between two lines of `---`".into()));
        }
        let mut settings = BTreeMap::new();
        for (row, line) in lines
            .by_ref()
            .take_while(|(_, line)| line.trim() != "---")
            .filter(|(_, line)| !line.trim().is_empty())
        {
            let (key, value) =
                line.split_once(':').map(|(key, value)| (key.trim(), value.trim())).unwrap_or((line, ""));
            if !KEYS.contains(&key) {
                return Err(wrong(row, format!("an exercise has no setting `{key}`")));
            }
            settings.insert(key, (row, value));
        }
        let (mut sections, mut is_fenced): (Vec<Section>, bool) = (Vec::new(), false);
        for (row, line) in lines {
            is_fenced ^= line.trim_start().starts_with("```");
            match (
                line.strip_prefix("## ").or(line.strip_prefix("# ")).filter(|_| !is_fenced),
                sections.last_mut(),
            ) {
                (Some(heading), _) => sections.push((heading.trim(), row + 1, String::new())),
                (None, Some((.., text))) => text.extend([line, "\n"]),
                (None, None) => {}
            }
        }
        let reader = Reader { file, settings, sections };
        reader.exercise()
    }

    /// The programs that it needs.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        let starter = match &self.task {
            Task::Code { starter: Starter::File(file), .. } => Some(file.as_str()),
            _ => None,
        };
        std::iter::once(self.figure.file.as_str()).chain(starter)
    }
}

struct Reader<'a> {
    file: &'a str,
    settings: BTreeMap<&'a str, (u32, &'a str)>,
    sections: Vec<Section<'a>>,
}

impl Reader<'_> {
    fn exercise(&self) -> Result<Exercise, Problem> {
        self.optional("format", |format| {
            if format == FORMAT { Ok(()) } else { Err(format!("this version reads format {FORMAT}")) }
        })?;
        let Some(first) = self.sections.first() else {
            return Err(Problem::new(self.file, 1, "the exercise needs a title, as `# Title`"));
        };
        const HEADINGS: [&str; 5] = ["Hint", "Feedback", "Solution", "Solution lines", "Starter lines"];
        if let Some((heading, row, _)) =
            self.sections[1..].iter().find(|(heading, ..)| !HEADINGS.contains(heading))
        {
            return Err(Problem::new(
                self.file,
                row - 1,
                format!("an exercise has no section `{heading}`; they are {}", HEADINGS.join(", ")),
            ));
        }
        let all = |wanted: &str| {
            self.sections[1..]
                .iter()
                .filter(|it| it.0 == wanted)
                .map(|it| self.html(it))
                .collect::<Result<Vec<_>, _>>()
        };
        Ok(Exercise {
            id: stem(self.file).to_owned(),
            kind: self.needed("kind", |kind| Ok(kind.to_owned()))?,
            title: first.0.to_owned(),
            figure: self.needed("figure", FigureLink::parse)?,
            task: self.task()?,
            question: self.html(first)?,
            hints: all("Hint")?,
            feedback: all("Feedback")?.concat(),
            explanation: all("Solution")?.concat(),
        })
    }

    fn task(&self) -> Result<Task, Problem> {
        let part = |key| self.needed(key, part_name);
        let one_of = |key, names: &'static [&str]| {
            self.needed(key, |name| {
                names
                    .iter()
                    .copied()
                    .find(|it| *it == name)
                    .ok_or_else(|| format!("`{key}` is one of {}", names.join(", ")))
            })
        };
        let positive = |text: &str| {
            text.parse()
                .ok()
                .filter(|it: &f64| *it > 0.0)
                .ok_or_else(|| format!("`{text}` is not a number above 0"))
        };
        Ok(match one_of("kind", &["predict", "pose", "order", "repair", "build", "compute"])? {
            "predict" => match one_of("ask", &["depth", "matrix", "position", "moves"])? {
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
            _ => Task::Code {
                starter: self
                    .optional("starter", local_file)?
                    .map_or_else(|| self.change().map(Starter::Change), |file| Ok(Starter::File(file)))?,
                draw_calls: self.optional("draw-calls", positive)?.map(|most| most as usize),
            },
        })
    }

    fn change(&self) -> Result<Change, Problem> {
        let block = |heading: &str| {
            let (.., text) = self.sections.iter().find(|section| section.0 == heading)?;
            let is_fence = |line: &&str| line.trim_start().starts_with("```");
            Some(
                text.lines()
                    .skip_while(|line| !is_fence(line))
                    .skip(1)
                    .take_while(|line| !is_fence(line))
                    .map(str::to_owned)
                    .collect::<Vec<_>>(),
            )
        };
        let right = block("Solution lines").filter(|lines| !lines.is_empty());
        let right = right.ok_or_else(|| {
            Problem::new(self.file, 1, "the exercise needs a section `## Solution lines` with a fenced block")
        })?;
        Ok(Change { right, given: block("Starter lines").unwrap_or_default() })
    }

    fn html(&self, (_, row, text): &Section) -> Result<String, Problem> {
        let page = Page::parse(self.file, None, &Source::new(text));
        page.map(|page| page.html).map_err(|problem| Problem { line: problem.line + row - 1, ..problem })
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

impl Change {
    /// The program with other lines in place of the right ones, indented as those were.
    fn apply(&self, solution: &Source, lines: &[String]) -> Result<Source, String> {
        let all: Vec<&str> = solution.text().lines().collect();
        let is_here =
            |window: &[&str]| window.iter().zip(&self.right).all(|(line, right)| line.trim() == right.trim());
        let at = all
            .windows(self.right.len())
            .position(is_here)
            .ok_or("The solution lines do not stand together in the figure.")?;
        let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
        let least = |lines: &mut dyn Iterator<Item = &str>| {
            lines.filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0)
        };
        let (margin, own) = (
            least(&mut all[at..at + self.right.len()].iter().copied()),
            least(&mut lines.iter().map(String::as_str)),
        );
        let placed =
            lines.iter().map(|line| format!("{}{}", " ".repeat(margin), line.get(own..).unwrap_or("")));
        let before = all[..at].iter().map(|line| (*line).to_owned());
        let after = all[at + self.right.len()..].iter().map(|line| (*line).to_owned());
        Ok(solution.edited(&(before.chain(placed).chain(after).collect::<Vec<_>>().join("\n") + "\n")))
    }
}
