//! Links to figures, and addresses within the site.

use super::claim::Claim;
use super::path::{decode, in_address, local_file};
use crate::trace::Pose;

/// A link to a program. Its query drives the workbench: `two-arms.js?at=6:2&set.leftElbow=-1.1`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FigureLink {
    pub file: String,
    pub pose: Pose,
    /// Other values for constants in its text.
    pub constants: Pose,
    pub time: f64,
    pub play: bool,
    /// A line, and which visit to it, counted from 1.
    pub at: Option<(u32, usize)>,
    pub step: Option<usize>,
    pub select: Option<Part>,
    /// The part that the selected one is measured from, in place of the world.
    pub base: Option<Part>,
    /// The part to look through.
    pub through: Option<Part>,
    /// The columns of the matrix can be dragged in the picture.
    pub columns: bool,
    /// The numbers of its matrices are hidden, as they are in an exercise for marks.
    pub conceals: bool,
    /// A figure to lay over this one as a ghost.
    pub compare: Option<String>,
    pub panels: Vec<Panel>,
    /// The joint along the bottom of a plot.
    pub plot: Option<String>,
    /// Where it stands in its lesson, and what the lesson states there.
    pub line: u32,
    pub claims: Vec<Claim>,
}

/// A name, and which part of that name, counted from 1.
pub type Part = (String, usize);

/// The panels that a lesson or a reader can open and close.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Panel {
    Joints,
    Steps,
    Stack,
    Code,
    Hierarchy,
    Chain,
}

/// What the fragment of the address says: `#/two-arms`, or `#/two-arms/six-arms.js?at=4`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// Empty for the contents page.
    pub lesson: String,
    pub figure: Option<String>,
    /// A heading of the page, as in `#/glossary?joint`.
    pub anchor: Option<String>,
}

impl FigureLink {
    pub fn to(file: &str) -> Self {
        Self { file: file.to_owned(), ..Self::default() }
    }

    /// Its program, and then any that it is compared with.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        std::iter::once(self.file.as_str()).chain(self.compare.as_deref())
    }

    /// The panels that it is about, the main one last.
    pub fn topics(&self) -> Vec<Panel> {
        let mut topics = Vec::new();
        if !self.pose.is_empty() {
            topics.push(Panel::Joints);
        }
        if self.select.is_some() {
            topics.push(Panel::Stack);
        }
        if self.at.is_some() || self.step.is_some() {
            topics.extend([Panel::Code, Panel::Steps, Panel::Stack]);
        }
        if self.base.is_some() {
            topics.push(Panel::Chain);
        }
        topics.extend(&self.panels);
        topics
    }

    /// In its pose and at its time, with nothing pointed out.
    pub fn at_rest(&self) -> Self {
        Self { at: None, step: None, select: None, base: None, play: false, ..self.clone() }
    }

    /// Its pose, with some joints set otherwise.
    pub fn pose_with(&self, changes: &Pose) -> Pose {
        let mut pose = self.pose.clone();
        pose.extend(changes.clone());
        pose
    }

    pub fn parse(target: &str) -> Result<Self, String> {
        let (file, query) = target.split_once('?').unwrap_or((target, ""));
        let mut link = Self::to(&local_file("", file)?);
        for (key, value) in form_urlencoded::parse(query.as_bytes()) {
            let wrong = || format!("`{key}={value}` cannot be read");
            let number = || value.parse().ok().filter(|number: &f64| number.is_finite()).ok_or_else(wrong);
            let counted = || part_name(&value).map_err(|_| wrong());
            match &*key {
                "at" => link.at = Some((counted()?.0.parse().map_err(|_| wrong())?, counted()?.1)),
                "step" => link.step = Some(value.parse().map_err(|_| wrong())?),
                "time" => link.time = number()?,
                "play" => link.play = true,
                "select" => link.select = Some(counted()?),
                "from" => link.base = Some(counted()?),
                "through" => link.through = Some(counted()?),
                "columns" => link.columns = true,
                "plot" => link.plot = Some(value.to_string()),
                "compare" => link.compare = Some(local_file("", &in_address(&value))?),
                "panels" => link.panels = Panel::parse_list(&value)?,
                _ => match key.split_once('.') {
                    Some(("set", joint)) => _ = link.pose.insert(joint.to_owned(), number()?),
                    Some(("const", name)) => _ = link.constants.insert(name.to_owned(), number()?),
                    _ => return Err(format!("a link has no setting `{key}`")),
                },
            }
        }
        Ok(link)
    }
}

impl Panel {
    pub const NAMES: [(&str, Self); 6] = [
        ("joints", Self::Joints),
        ("steps", Self::Steps),
        ("stack", Self::Stack),
        ("code", Self::Code),
        ("hierarchy", Self::Hierarchy),
        ("chain", Self::Chain),
    ];

    /// Those that every lesson opens with.
    pub const USUAL: [Self; 4] = [Self::Joints, Self::Steps, Self::Stack, Self::Code];

    pub fn parse_list(names: &str) -> Result<Vec<Self>, String> {
        let each = names.split([' ', ',']).filter(|name| !["", "picture"].contains(name)).map(|name| {
            let known = Self::NAMES.iter().find(|(known, _)| *known == name).map(|(_, panel)| *panel);
            let names = || Self::NAMES.map(|(name, _)| name).join("`, `");
            known.ok_or_else(|| format!("there is no panel `{name}`; the panels are `{}`", names()))
        });
        each.collect()
    }
}

impl Route {
    pub fn parse(fragment: &str) -> Self {
        let path = fragment.trim_start_matches('#');
        let path = path.strip_prefix('/').unwrap_or(path);
        let (lesson, figure) = path.split_once('/').unwrap_or((path, ""));
        let (lesson, anchor) =
            lesson.split_once('?').map_or((lesson, None), |(lesson, anchor)| (lesson, Some(decode(anchor))));
        Self {
            lesson: decode(lesson),
            anchor,
            figure: Some(figure.to_owned()).filter(|figure| !figure.is_empty()),
        }
    }
}

/// `forearm`, or `forearm:2` for the second of that name.
pub fn part_name(text: &str) -> Result<Part, String> {
    let (name, nth) = text.rsplit_once(':').unwrap_or((text, "1"));
    let nth = nth
        .parse()
        .ok()
        .filter(|nth| *nth > 0)
        .ok_or_else(|| format!("`{text}` cannot be read; write it like `forearm:2`"))?;
    Ok((name.to_owned(), nth))
}
