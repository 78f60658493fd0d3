//! One Markdown file as HTML.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd, html};

use super::claim::Claim;
use super::link::{FigureLink, FileKind, Panel, local_file};
use super::markup::{escape, math};
use super::{Problem, stem};
use crate::program::Source;

const FORMAT: &str = "1";

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub id: String,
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
}

impl Page {
    pub fn parse(file: &str, number: Option<usize>, source: &Source) -> Result<Self, Problem> {
        let options =
            Options::ENABLE_MATH | Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
        let (mut events, ranges): (Vec<Event>, Vec<_>) =
            Parser::new_ext(source.text(), options).into_offset_iter().unzip();
        let mut page = Self { id: stem(file).to_owned(), number, ..Self::default() };
        let mut cards = 0;
        let blame = |byte: usize, why: String| Problem::new(file, source.row_at(byte), why);
        let mut lists = Vec::new();
        // Markup in the text stays text.
        for event in &mut events {
            match event {
                Event::Html(markup) | Event::InlineHtml(markup) => *event = Event::Text(markup.clone()),
                Event::Start(Tag::HtmlBlock) => *event = Event::Start(Tag::Paragraph),
                Event::End(TagEnd::HtmlBlock) => *event = Event::End(TagEnd::Paragraph),
                _ => {}
            }
        }
        for (index, range) in ranges.iter().enumerate() {
            let end = || closing(&events, index);
            match events[index].clone() {
                Event::Start(Tag::MetadataBlock(_)) => {
                    let mut byte = range.start;
                    for line in source.text()[range.clone()].split_inclusive('\n') {
                        page.read_setting(line).map_err(|why| blame(byte, why))?;
                        byte += line.len();
                    }
                }
                Event::Start(Tag::Heading { level, classes, attrs, .. }) => {
                    let text = plain_text(&events[index..end()]);
                    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
                    let slug = words.collect::<Vec<_>>().join("-").to_lowercase();
                    events[index] = Event::Start(Tag::Heading {
                        level,
                        id: Some(format!("h-{slug}").into()),
                        classes,
                        attrs,
                    });
                    page.headings.push(slug);
                    if page.title.is_empty() {
                        page.title = text;
                    }
                }
                Event::Start(Tag::List(first)) => lists.push(first.is_some()),
                Event::End(TagEnd::List(_)) => drop(lists.pop()),
                Event::InlineMath(tex) => {
                    events[index] =
                        Event::InlineHtml(math(&tex, false).map_err(|why| blame(range.start, why))?.into())
                }
                Event::DisplayMath(tex) => {
                    events[index] =
                        Event::InlineHtml(math(&tex, true).map_err(|why| blame(range.start, why))?.into())
                }
                Event::Start(Tag::Image { dest_url, .. }) if dest_url.contains("plot=") => {
                    let (end, link) =
                        (end(), FigureLink::parse(&dest_url).map_err(|why| blame(range.start, why))?);
                    page.plots.push(FigureLink { line: source.row_at(range.start), ..link });
                    let caption = escape(&plain_text(&events[index..end]));
                    replace(
                        &mut events,
                        index,
                        end,
                        format!(
                            "<figure class=\"plot\"><div></div><figcaption>{caption}</figcaption></figure>"
                        ),
                    );
                }
                Event::Start(Tag::BlockQuote(_)) if is_answer(&events[index..]) => {
                    let end = end();
                    events[index] =
                        Event::Html("<details class=\"answer\"><summary>Show the answer</summary>".into());
                    events[end] = Event::Html("</details>".into());
                }
                Event::Start(Tag::Image { dest_url, link_type, title, id }) => {
                    let file = local_file(&dest_url).map_err(|why| blame(range.start, why))?;
                    let dest_url = format!("workbook/{file}").into();
                    events[index] = Event::Start(Tag::Image { dest_url, link_type, title, id });
                }
                Event::Start(Tag::Link { dest_url, title, .. }) if !is_outside(&dest_url) => {
                    let (end, line) = (end(), source.row_at(range.start));
                    let place = Place {
                        line,
                        is_alone: stands_alone(&events, index, end),
                        is_numbered: lists.last() == Some(&true),
                    };
                    let tag = page
                        .link(&dest_url, &title, place, &mut cards)
                        .map_err(|why| blame(range.start, why))?;
                    if tag.starts_with("<section") {
                        replace(&mut events, index, end, tag);
                    } else {
                        events[index] = Event::Html(tag.into());
                    }
                }
                _ => {}
            }
        }
        html::push_html(&mut page.html, events.into_iter());
        // What scrolls sideways has to take the focus, to be scrolled from the keyboard.
        page.html = page.html.replace("<pre>", "<pre tabindex=\"0\">");
        Ok(page)
    }

    /// Its links to programs: the figures, and then the plots.
    pub fn figure_links(&self) -> impl Iterator<Item = &FigureLink> {
        self.figures.iter().chain(&self.plots)
    }

    fn read_setting(&mut self, line: &str) -> Result<(), String> {
        match line.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
            Some(("format", FORMAT)) | None => {}
            Some(("format", other)) => {
                return Err(format!("it is in format {other}, and this version reads format {FORMAT}"));
            }
            Some(("panels", names)) => self.panels = Panel::parse_list(names)?,
            Some((key, _)) => return Err(format!("a lesson has no setting `{key}`")),
        }
        Ok(())
    }

    /// The opening tag of a link, or for an exercise the whole element that the page fills in.
    fn link(&mut self, target: &str, title: &str, place: Place, cards: &mut usize) -> Result<String, String> {
        let (path, anchor) =
            target.split_once('#').map_or((target, None), |(path, anchor)| (path, Some(anchor)));
        let kind = FileKind::of(path);
        if kind != FileKind::Figure {
            let file = local_file(path)?;
            self.linked.push((place.line, file.clone()));
            if kind != FileKind::Page {
                return Ok(format!("<section class=\"exercise\" data-file=\"{}\"></section>", escape(&file)));
            }
            self.anchors.extend(anchor.map(|anchor| (place.line, file.clone(), anchor.to_owned())));
            let (class, query) =
                anchor.map_or(("", String::new()), |anchor| (" class=\"term\"", format!("?{anchor}")));
            let tag = format!("<a{class} href=\"#/{}\">", escape(&format!("{}{query}", stem(&file))));
            self.lessons.extend(
                (place.is_numbered
                    && anchor.is_none()
                    && !self.lessons.contains(&file)
                    && file != super::INDEX)
                    .then_some(file),
            );
            return Ok(tag);
        }
        let link =
            FigureLink { line: place.line, claims: Claim::parse_list(title)?, ..FigureLink::parse(target)? };
        let (lesson, file) = (escape(&self.id), escape(&link.file));
        let attributes = format!("href=\"#/{lesson}/{0}\" data-figure=\"{0}\"", escape(target));
        self.figures.push(link);
        if !place.is_alone {
            return Ok(format!("<a {attributes}>"));
        }
        *cards += 1;
        let number = self.number.map_or(String::new(), |lesson| format!(" {lesson}.{cards}"));
        Ok(format!("<a class=\"card\" {attributes} data-file=\"{file}\"><b>Figure{number}</b> · "))
    }
}

/// Where a link stands.
#[derive(Clone, Copy)]
struct Place {
    line: u32,
    /// It is all of its paragraph.
    is_alone: bool,
    /// It is in a numbered list.
    is_numbered: bool,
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
