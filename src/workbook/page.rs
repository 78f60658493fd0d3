//! One Markdown file as HTML.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

use super::claim::Claim;
use super::link::{FigureLink, Panel};
use super::markup::{escape, math};
use super::path::{FileKind, decode, from_top, id_of, in_address, local_file};
use super::{INDEX, Problem};
use crate::program::Source;

const FORMAT: &str = "1";

const UNCLOSED: &str = "this link cannot be read; it may lack its `)`, or have a space in its file's name, which is written `%20`";

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub id: String,
    pub file: String,
    /// Its place in the contents, counted from 1.
    pub number: Option<usize>,
    pub title: String,
    pub html: String,
    pub panels: Vec<Panel>,
    /// The first of these opens with the page.
    pub figures: Vec<FigureLink>,
    /// Each has an empty `figure` element in the HTML, in this order.
    pub plots: Vec<FigureLink>,
    /// The pages that its numbered lists link to. Those of the front page are the lessons.
    pub lessons: Vec<String>,
    /// Every page, exercise and rubric that it links to, each with the line of the link.
    pub linked: Vec<(u32, String)>,
    /// Its links to headings: the line, the page and the heading.
    pub anchors: Vec<(u32, String, String)>,
    pub headings: Vec<String>,
    /// The images that it shows and the documents that it links to, each with its line.
    pub documents: Vec<(u32, String)>,
    /// The lessons that make a shorter course, which only the front page names.
    pub short_path: Vec<String>,
    /// What cannot be read in it. The rest of it is shown all the same.
    pub problems: Vec<Problem>,
}

/// A page on its way from Markdown's events to those of its HTML.
struct Writer<'a> {
    page: Page,
    source: &'a Source,
    events: Vec<Event<'a>>,
    /// For each open list, whether it is numbered.
    lists: Vec<bool>,
    is_in_code: bool,
    cards: usize,
}

impl Page {
    /// Only a page in another format is refused.
    pub fn parse(file: &str, number: Option<usize>, source: &Source) -> Result<Self, Problem> {
        let options =
            Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
        let (mut events, ranges): (Vec<Event>, Vec<_>) =
            Parser::new_ext(source.text(), options).into_offset_iter().unzip();
        // Markup in the text stays text.
        for event in &mut events {
            match event {
                Event::Html(markup) | Event::InlineHtml(markup) => *event = Event::Text(markup.clone()),
                Event::Start(Tag::HtmlBlock) => *event = Event::Start(Tag::Paragraph),
                Event::End(TagEnd::HtmlBlock) => *event = Event::End(TagEnd::Paragraph),
                _ => {}
            }
        }
        let page = Self { id: id_of(file), file: file.to_owned(), number, ..Self::default() };
        let mut writer = Writer { page, source, events, lists: Vec::new(), is_in_code: false, cards: 0 };
        for (index, bytes) in ranges.into_iter().enumerate() {
            let line = source.row_at(bytes.start);
            if matches!(writer.events[index], Event::Start(Tag::MetadataBlock(_))) {
                writer.page.read_settings(line, &source.text()[bytes])?;
            } else if let Err(why) = writer.rewrite(index, bytes) {
                writer.page.problems.push(Problem::new(file, line, why));
                writer.disarm(index);
            }
        }
        let Writer { mut page, events, .. } = writer;
        html::push_html(&mut page.html, events.into_iter());
        // What scrolls sideways has to take the focus, to be scrolled from the keyboard.
        page.html = page.html.replace("<pre>", "<pre tabindex=\"0\">");
        Ok(page)
    }

    /// Its links to programs: the figures, and then the plots.
    pub fn figure_links(&self) -> impl Iterator<Item = &FigureLink> {
        self.figures.iter().chain(&self.plots)
    }

    fn read_settings(&mut self, first_line: u32, text: &str) -> Result<(), Problem> {
        for (line, setting) in (first_line..).zip(text.lines()) {
            let outcome = match setting.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
                Some(("format", FORMAT)) | None => Ok(()),
                Some(("format", other)) => {
                    let why = format!("it is in format {other}, and this version reads format {FORMAT}");
                    return Err(Problem::new(&self.file, line, why));
                }
                Some(("panels", names)) => Panel::parse_list(names).map(|panels| self.panels = panels),
                Some(("short-path", names)) => self.read_short_path(line, names),
                Some((key, _)) => Err(format!("a lesson has no setting `{key}`")),
            };
            if let Err(why) = outcome {
                self.problems.push(Problem::new(&self.file, line, why));
            }
        }
        Ok(())
    }

    fn read_short_path(&mut self, line: u32, names: &str) -> Result<(), String> {
        for name in names.split(',').map(str::trim) {
            let file = local_file(&self.file, name)?;
            if FileKind::of(&file) != FileKind::Page {
                return Err(format!("`{name}` is not a lesson's file, which ends in `.md`"));
            }
            self.linked.push((line, file.clone()));
            self.short_path.push(file);
        }
        Ok(())
    }
}

impl Writer<'_> {
    fn rewrite(&mut self, index: usize, bytes: Range<usize>) -> Result<(), String> {
        let (line, end) = (self.source.row_at(bytes.start), |events: &[Event]| closing(events, index));
        match self.events[index].clone() {
            Event::Start(Tag::Heading { level, classes, attrs, .. }) => {
                let text = plain_text(&self.events[index..end(&self.events)]);
                let slug = slug(&text);
                let id = Some(format!("h-{slug}").into());
                self.events[index] = Event::Start(Tag::Heading { level, id, classes, attrs });
                self.page.headings.push(slug);
                if self.page.title.is_empty() {
                    self.page.title = text;
                }
            }
            Event::Start(Tag::List(first)) => self.lists.push(first.is_some()),
            Event::End(TagEnd::List(_)) => _ = self.lists.pop(),
            Event::Start(Tag::CodeBlock(_)) => self.is_in_code = true,
            Event::End(TagEnd::CodeBlock) => self.is_in_code = false,
            Event::Text(text) if text.ends_with(']') && !self.is_in_code => {
                self.after_bracket(line, bytes.end)?
            }
            Event::InlineMath(tex) => self.events[index] = Event::InlineHtml(math(&tex, false)?.into()),
            Event::DisplayMath(tex) => self.events[index] = Event::InlineHtml(math(&tex, true)?.into()),
            Event::Start(Tag::Image { dest_url, .. }) if dest_url.contains("plot=") => {
                let link = FigureLink::parse(&from_top(&self.page.file, &dest_url)?)?;
                self.page.plots.push(FigureLink { line, ..link });
                let end = end(&self.events);
                let caption = escape(&plain_text(&self.events[index..end]));
                let plot =
                    format!("<figure class=\"plot\"><div></div><figcaption>{caption}</figcaption></figure>");
                replace(&mut self.events, index, end, plot);
            }
            Event::Start(Tag::BlockQuote(_)) if is_answer(&self.events[index..]) => {
                let end = end(&self.events);
                self.events[index] =
                    Event::Html("<details class=\"answer\"><summary>Show the answer</summary>".into());
                self.events[end] = Event::Html("</details>".into());
            }
            Event::Start(Tag::Image { dest_url, link_type, title, id }) => {
                let dest_url = self.document(line, local_file(&self.page.file, &dest_url)?).into();
                self.events[index] = Event::Start(Tag::Image { dest_url, link_type, title, id });
            }
            Event::Start(Tag::Link { dest_url, title, .. }) if !is_outside(&dest_url) => {
                let end = end(&self.events);
                let tag = self.link(&dest_url, &title, line, stands_alone(&self.events, index, end))?;
                if tag.starts_with("<section") {
                    replace(&mut self.events, index, end, tag);
                } else {
                    self.events[index] = Event::Html(tag.into());
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Leaves the words of a link, an image or a formula that cannot be used.
    fn disarm(&mut self, index: usize) {
        match self.events[index].clone() {
            Event::InlineMath(tex) | Event::DisplayMath(tex) => self.events[index] = Event::Code(tex),
            Event::Start(_) => {
                let end = closing(&self.events, index);
                (self.events[index], self.events[end]) = (Event::Html("".into()), Event::Html("".into()));
            }
            _ => {}
        }
    }

    /// A `](` that is left in the text, with a file's name after it, is a link that Markdown could not read.
    fn after_bracket(&mut self, line: u32, byte: usize) -> Result<(), String> {
        let (before, after) = self.source.text().split_at(byte);
        let Some(rest) = after.strip_prefix('(').filter(|_| !before.ends_with("\\]")) else { return Ok(()) };
        let target = rest.split([')', '\n', '#', '?', ':', '"', ',']).next().unwrap_or_default();
        let is_named =
            |word: &&str| word.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
        let Some(name) = target.split(' ').find(is_named) else { return Ok(()) };
        // The lesson keeps its place, so that the others keep their numbers.
        if let Ok(file) = local_file(&self.page.file, name)
            && target.starts_with(name)
            && FileKind::of(&file) == FileKind::Page
        {
            self.page_link(line, file, None);
        }
        Err(UNCLOSED.into())
    }

    /// The opening tag of a link, or for an exercise the whole element that the page fills in.
    fn link(&mut self, target: &str, title: &str, line: u32, is_alone: bool) -> Result<String, String> {
        let (path, anchor) =
            target.split_once('#').map_or((target, None), |(path, anchor)| (path, Some(anchor)));
        if path.is_empty() && anchor.is_some() {
            return Ok(self.page_link(line, self.page.file.clone(), anchor));
        }
        let file = || local_file(&self.page.file, path);
        match FileKind::of(path) {
            FileKind::Page => Ok(self.page_link(line, file()?, anchor)),
            FileKind::Exercise | FileKind::Rubric => {
                let file = file()?;
                self.page.linked.push((line, file.clone()));
                Ok(format!("<section class=\"exercise\" data-file=\"{}\"></section>", escape(&file)))
            }
            FileKind::Document => {
                let address = self.document(line, file()?) + &target[path.len()..];
                Ok(format!("<a href=\"{}\" target=\"_blank\">", escape(&address)))
            }
            FileKind::Figure => self.figure_link(&from_top(&self.page.file, target)?, title, line, is_alone),
        }
    }

    fn page_link(&mut self, line: u32, file: String, anchor: Option<&str>) -> String {
        let (page, address) = (&mut self.page, escape(&in_address(&id_of(&file))));
        let is_own = file == page.file;
        if !is_own {
            page.linked.push((line, file.clone()));
        }
        let Some(heading) = anchor.map(|anchor| slug(&decode(anchor))) else {
            if self.lists.last() == Some(&true) && !page.lessons.contains(&file) && file != INDEX {
                page.lessons.push(file);
            }
            return format!("<a href=\"#/{address}\">");
        };
        page.anchors.push((line, file, heading.clone()));
        let role = if is_own { format!("data-heading=\"{heading}\"") } else { "class=\"term\"".into() };
        format!("<a {role} href=\"#/{address}?{heading}\">")
    }

    fn figure_link(
        &mut self,
        target: &str,
        title: &str,
        line: u32,
        is_alone: bool,
    ) -> Result<String, String> {
        let link = FigureLink { line, claims: Claim::parse_list(title)?, ..FigureLink::parse(target)? };
        let (lesson, file) = (escape(&in_address(&self.page.id)), escape(&link.file));
        let attributes = format!("href=\"#/{lesson}/{0}\" data-figure=\"{0}\"", escape(target));
        self.page.figures.push(link);
        if !is_alone {
            return Ok(format!("<a {attributes}>"));
        }
        self.cards += 1;
        let number = self.page.number.map_or(String::new(), |lesson| format!(" {lesson}.{}", self.cards));
        Ok(format!("<a class=\"card\" {attributes} data-file=\"{file}\"><b>Figure{number}</b> · "))
    }

    /// Returns its address.
    fn document(&mut self, line: u32, file: String) -> String {
        let address = format!("workbook/{}", in_address(&file));
        self.page.documents.push((line, file));
        address
    }
}

/// A heading in lower case, with hyphens.
fn slug(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").to_lowercase()
}

fn stands_alone(events: &[Event], start: usize, end: usize) -> bool {
    events[start - 1] == Event::Start(Tag::Paragraph) && events[end + 1] == Event::End(TagEnd::Paragraph)
}

/// Puts a block in place of some events, and of their paragraph if they are all of it.
fn replace(events: &mut [Event], start: usize, end: usize, block: String) {
    let around = usize::from(stands_alone(events, start, end));
    events[start - around..=end + around].fill(Event::Html("".into()));
    events[start] = Event::Html(block.into());
}

fn is_outside(target: &str) -> bool {
    ["https://", "http://", "mailto:"].iter().any(|scheme| target.starts_with(scheme))
}

fn is_answer(quote: &[Event]) -> bool {
    matches!(quote, [_, _, Event::Start(Tag::Strong), Event::Text(word), ..] if word.starts_with("Answer"))
}

/// The index of the event that ends the one at `start`.
fn closing(events: &[Event], start: usize) -> usize {
    let Event::Start(tag) = &events[start] else { return start };
    let mut open = 0;
    let closes = |event: &Event| {
        open += i32::from(matches!(event, Event::Start(inner) if inner.to_end() == tag.to_end()));
        open -= i32::from(*event == Event::End(tag.to_end()));
        open == 0
    };
    start + events[start..].iter().position(closes).unwrap_or(0)
}

fn plain_text(events: &[Event]) -> String {
    let text = |event: &Event| match event {
        Event::Text(text) | Event::Code(text) => text.to_string(),
        _ => String::new(),
    };
    events.iter().map(text).collect()
}
