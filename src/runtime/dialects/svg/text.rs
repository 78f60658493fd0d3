//! `text` and its `tspan`s, as runs on straight lines.

use std::rc::Rc;

use kurbo::{Point, Rect};
use svgtypes::LengthListParser;

use super::paint;
use super::styled::{Along, Styled};
use crate::program::drawing::Child;
use crate::runtime::record::api::Machine;
use crate::trace::{Align, Baseline, Dialect, Font, Shape, Style, typeface};

const MAX_SPAN_DEPTH: usize = 8;

struct Run {
    text: String,
    at: Point,
    /// Its font, alignment and baseline.
    style: Style,
    /// The `tspan`s that it is in, the outermost first.
    spans: Vec<usize>,
    /// It has a position of its own. It and those that follow on from it are anchored together.
    starts_chunk: bool,
}

struct Setter {
    runs: Vec<Run>,
    pen: Point,
    starts_chunk: bool,
    follows_path: bool,
}

pub fn draw(m: &mut Machine, styled: &Styled) {
    fn within(m: &mut Machine, styled: &Styled, spans: &[usize], shape: Shape) {
        match spans.split_first() {
            Some((span, rest)) => within(m, &styled.inner(*span), rest, shape),
            None => paint::put_down(m, styled, shape),
        }
    }
    let Setter { runs, follows_path, .. } = set(styled);
    if follows_path {
        m.recorder.warn_missing("Text along a path");
    }
    for run in runs {
        m.recorder.spend_on_letters(&run.text);
        let (extent, style) = (run.extent(), &mut *m.recorder.style);
        (style.font, style.align, style.baseline) = (run.style.font, run.style.align, run.style.baseline);
        within(
            m,
            styled,
            &run.spans,
            Shape::Text { text: run.text.into(), at: run.at, max_width: None, extent },
        );
    }
}

pub fn bounds(styled: &Styled) -> Option<Rect> {
    set(styled).runs.iter().map(Run::extent).reduce(|a, b| a.union(b))
}

fn set(styled: &Styled) -> Setter {
    let mut setter = Setter { runs: Vec::new(), pen: Point::ZERO, starts_chunk: true, follows_path: false };
    setter.add(styled, &[]);
    if let Some(last) = setter.runs.last_mut() {
        last.text.truncate(last.text.trim_end().len());
    }
    setter.runs.retain(|run| !run.text.is_empty());
    // The browser may set a lone run in another font, and can then anchor it by its true width.
    for chunk in setter.runs.chunk_by_mut(|_, next| !next.starts_chunk).filter(|chunk| chunk.len() > 1) {
        let last = &chunk[chunk.len() - 1];
        let width = last.at.x + last.extent().width() - chunk[0].at.x;
        let share = match chunk[0].style.align {
            Align::Centre => 0.5,
            Align::End => 1.0,
            _ => 0.0,
        };
        for run in chunk {
            (run.at.x, run.style.align) = (run.at.x - share * width, Align::Start);
        }
    }
    setter
}

impl Setter {
    fn add(&mut self, styled: &Styled, spans: &[usize]) {
        let first =
            |name, along| styled.measure(LengthListParser::from(&*styled.own(name)?).next()?.ok()?, along);
        let (x, y) = (first("x", Along::X), first("y", Along::Y));
        self.starts_chunk |= x.is_some() || y.is_some();
        self.pen.x = x.unwrap_or(self.pen.x) + first("dx", Along::X).unwrap_or(0.0);
        self.pen.y = y.unwrap_or(self.pen.y) + first("dy", Along::Y).unwrap_or(0.0);
        for child in &styled.element.children {
            match child {
                _ if styled.moment.is_overdrawn() => return,
                Child::Text(text) => self.add_run(styled, spans, text),
                Child::Element(index) => {
                    let span = styled.inner(*index);
                    self.follows_path |= span.tag() == "textPath";
                    if matches!(span.tag(), "tspan" | "a")
                        && !span.is_hidden()
                        && spans.len() < MAX_SPAN_DEPTH
                    {
                        self.add(&span, &[spans, &[*index]].concat());
                    }
                }
            }
        }
    }

    /// Each stretch of white space becomes one space.
    fn add_run(&mut self, styled: &Styled, spans: &[usize], written: &str) {
        styled.moment.count(64 * written.len());
        let mut after_space = self.runs.last().is_none_or(|last| last.text.ends_with(' '));
        let mut text = String::new();
        for letter in written.chars() {
            let is_space = letter.is_ascii_whitespace();
            if !(is_space && after_space) {
                text.push(if is_space { ' ' } else { letter });
            }
            after_space = is_space;
        }
        if !text.is_empty() {
            let starts_chunk = std::mem::take(&mut self.starts_chunk);
            let run = Run { text, at: self.pen, style: style(styled), spans: spans.to_vec(), starts_chunk };
            self.pen.x += run.extent().width();
            self.runs.push(run);
        }
    }
}

impl Run {
    fn extent(&self) -> Rect {
        typeface::text_box(&self.text, self.at, None, &self.style)
    }
}

fn style(styled: &Styled) -> Style {
    let shorthand = styled.inherited("font").unwrap_or_default();
    let after_size = shorthand.rsplit_once("px ").or(shorthand.rsplit_once("em ")).map(|(_, family)| family);
    let family = styled.inherited("font-family").unwrap_or(after_size.unwrap_or("serif").into());
    let weight = styled.inherited("font-weight").unwrap_or_default();
    let bold = weight.starts_with("bold")
        || weight.parse().is_ok_and(|it: u32| it >= 600)
        || shorthand.contains("bold");
    let italic =
        styled.inherited("font-style").is_some_and(|it| it != "normal") || shorthand.contains("italic");
    let pixels = Some(styled.font_size()).filter(|size| size.is_finite()).unwrap_or(16.0).max(0.0);
    let words = [if italic { "italic " } else { "" }, if bold { "bold " } else { "" }].concat();
    let monospace = ["mono", "courier", "consolas"].iter().any(|name| family.to_lowercase().contains(name));
    let baseline = styled.inherited("dominant-baseline").or(styled.own("alignment-baseline"));
    Style {
        font: Rc::new(Font { css: format!("{words}{pixels}px {family:.200}"), pixels, bold, monospace }),
        align: match styled.inherited("text-anchor").as_deref() {
            Some("middle") => Align::Centre,
            Some("end") => Align::End,
            _ => Align::Start,
        },
        baseline: match baseline.as_deref() {
            Some("middle" | "central") => Baseline::Middle,
            Some("hanging") => Baseline::Hanging,
            Some("text-before-edge" | "text-top") => Baseline::Top,
            Some("text-after-edge" | "text-bottom" | "ideographic") => Baseline::Bottom,
            _ => Baseline::Alphabetic,
        },
        ..Style::initial(Dialect::Svg)
    }
}
