//! An SVG document, or a page with one in it, as a tree of elements that know their places in the source.

mod cascade;
mod css;
mod html;
mod reuse;
mod sites;
pub mod transform;
mod xml;

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use kurbo::BezPath;
use rustc_hash::FxHashMap;

pub use css::{Declaration, Keyframe, declarations};
pub use sites::Sites;
pub use xml::is_whole_file;

use super::piece::Cut;
use super::{Language, Source};
use crate::trace::{Code, Diagnostic, SiteId};

/// The index of the node that stands for the whole document. The elements follow in the order of their tags.
pub const DOCUMENT: usize = 0;
/// Of elements, counting those that `use` brings in.
pub const MAX_DEPTH: usize = 100;
pub const MAX_ELEMENTS: usize = 100_000;

#[derive(Clone, Debug)]
pub struct Drawing {
    pub elements: Vec<Rc<Element>>,
    pub sheet: Rc<css::Sheet>,
    pub sites: Rc<Sites>,
    /// These two, and what elements have from the sheet, are as [`Self::refresh`] left them.
    ids: FxHashMap<Rc<str>, usize>,
    /// The `animate` elements and their like.
    pub animations: Vec<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Element {
    pub tag: Rc<str>,
    pub attributes: Vec<(Rc<str>, Text)>,
    /// What its `style` says, and what the style sheets say, the weakest first.
    pub inline: Vec<Declaration>,
    from_sheet: Vec<Declaration>,
    pub parent: Option<usize>,
    pub children: Vec<Child>,
    /// The elements that animate it.
    pub animations: Vec<usize>,
    /// What the comments before it call it, and its first rotation.
    pub part: Option<String>,
    pub joint: Option<String>,
    pub start_tag: Range<usize>,
    end_tag: Range<usize>,
    /// Its start tag, the same for steps that can have no slider, and its end tag.
    pub sites: [SiteId; 3],
    /// Its `d`, once that has been read.
    pub path: OnceCell<Rc<BezPath>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Child {
    Element(usize),
    Text(Rc<str>),
}

/// The value of an attribute or a property.
#[derive(Clone, Debug)]
pub struct Text {
    pub text: Rc<str>,
    pub written: Written,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Written {
    /// From this byte of the source on.
    At(usize),
    /// By a script's call.
    By(SiteId),
    Elsewhere,
}

/// Reads a file, whose scripts it adds to `cut`, or a page, whose scripts are there already. A lone script starts with no elements.
pub(super) fn read(source: &Source, language: Language, cut: &mut Cut) -> Result<Drawing, Diagnostic> {
    let file = source.page().unwrap_or(&source.files()[0]).bytes.clone();
    let mut builder = Builder { source, elements: vec![Element::default()], comments: Vec::new(), cut };
    match language {
        Language::Html => html::read(&mut builder, file)?,
        Language::Svg => xml::read(&mut builder, file)?,
        _ => {}
    }
    let mut drawing = Drawing {
        sheet: Rc::new(css::Sheet::of(source, &builder.elements, &mut builder.cut.warnings)),
        elements: builder.elements.into_iter().map(Rc::new).collect(),
        sites: Rc::default(),
        ids: FxHashMap::default(),
        animations: Vec::new(),
    };
    if drawing.refresh().is_none() {
        return Err(Diagnostic::new(Code::Limit, source.row_span(1), cascade::TOO_MUCH, "Use fewer rules."));
    }
    reuse::check(source, &drawing)?;
    Ok(drawing)
}

impl Drawing {
    pub fn by_id(&self, id: &str) -> Option<usize> {
        self.ids.get(id).copied()
    }

    /// The element of this document that one's `href` names.
    pub fn target(&self, element: &Element) -> Option<usize> {
        self.by_id(element.href()?.strip_prefix('#')?)
    }

    /// An element and all that is in it, in the document's order.
    pub fn within(&self, top: usize) -> Vec<usize> {
        let (mut found, mut waiting) = (Vec::new(), vec![top]);
        while let Some(index) = waiting.pop() {
            found.push(index);
            waiting.extend(self.elements[index].child_elements().rev());
        }
        found
    }

    /// An element and those around it.
    pub fn lineage(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(index), |index| self.elements[*index].parent)
    }

    pub fn edit(&mut self, index: usize) -> Option<&mut Element> {
        self.elements.get_mut(index).map(Rc::make_mut)
    }
}

impl Element {
    pub fn new(tag: &str) -> Self {
        Self { tag: tag.into(), ..Self::default() }
    }

    pub fn attribute(&self, name: &str) -> Option<&Text> {
        self.attributes.iter().find(|(own, _)| **own == *name).map(|(_, value)| value)
    }

    /// An attribute, without the spaces around it.
    pub fn word(&self, name: &str) -> Option<&str> {
        self.attribute(name).map(|value| value.text.trim())
    }

    pub fn href(&self) -> Option<&str> {
        self.word("href").or(self.word("xlink:href"))
    }

    /// What CSS says of it.
    pub fn declared(&self, name: &str) -> Option<&Text> {
        let all = self.from_sheet.iter().chain(&self.inline).filter(|it| *it.name == *name);
        all.max_by_key(|it| it.is_important).map(|it| &it.value)
    }

    pub fn set_attribute(&mut self, name: &str, value: Option<Text>) {
        match name {
            "style" => self.inline = value.as_ref().map(declarations).unwrap_or_default(),
            "d" => self.path = OnceCell::new(),
            _ => {}
        }
        self.attributes.retain(|(own, _)| **own != *name);
        self.attributes.extend(value.map(|value| (name.into(), value)));
    }

    pub fn child_elements(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        self.children.iter().filter_map(|child| match child {
            Child::Element(index) => Some(*index),
            Child::Text(_) => None,
        })
    }

    /// The text that stands directly in it.
    pub fn text(&self) -> String {
        let pieces = self.children.iter().filter_map(|child| match child {
            Child::Text(text) => Some(&**text),
            Child::Element(_) => None,
        });
        pieces.collect()
    }

    pub fn is_animation(&self) -> bool {
        matches!(&*self.tag, "animate" | "animateTransform" | "animateMotion" | "animateColor" | "set")
    }
}

/// What the two readers fill in.
struct Builder<'a> {
    source: &'a Source,
    elements: Vec<Element>,
    /// The annotations since the last element, each with its tag.
    comments: Vec<(&'static str, String)>,
    cut: &'a mut Cut,
}

impl Builder<'_> {
    fn open(&mut self, parent: usize, tag: &str, start_tag: Range<usize>) -> usize {
        let mut element =
            Element { parent: Some(parent), end_tag: start_tag.clone(), start_tag, ..Element::new(tag) };
        for (tag, name) in self.comments.drain(..) {
            *if tag == "@part" { &mut element.part } else { &mut element.joint } = Some(name);
        }
        self.elements.push(element);
        let index = self.elements.len() - 1;
        self.elements[parent].children.push(Child::Element(index));
        index
    }

    /// `whole` is the attribute's place, with its name.
    fn attribute(&mut self, index: usize, name: &str, value: &str, whole: Range<usize>) {
        let written = self.source.text().get(whole.clone()).unwrap_or_default();
        let after_name = written.split_once('=').map_or("", |(_, rest)| rest).trim_start();
        let start = whole.end - after_name.strip_prefix(['"', '\'']).unwrap_or(after_name).len();
        let value = Text { text: value.into(), written: Written::At(start) };
        let element = &mut self.elements[index];
        if name == "style" {
            element.inline = declarations(&value);
        }
        element.attributes.push((name.into(), value));
    }

    fn text(&mut self, parent: usize, text: &str) {
        let element = &mut self.elements[parent];
        if !text.trim().is_empty() || matches!(&*element.tag, "text" | "tspan" | "a") {
            element.children.push(Child::Text(text.into()));
        }
    }

    fn comment(&mut self, text: &str, place: Range<usize>) -> Result<(), Diagnostic> {
        let Some((tag, rest)) = text.trim().split_once(char::is_whitespace) else { return Ok(()) };
        match tag {
            "@part" => self.comments.push(("@part", rest.trim().to_owned())),
            "@joint" => {
                let malformed = || {
                    let hint = "Write it like `<!-- @joint elbow -90..90 = 30 -->`.";
                    Diagnostic::new(
                        Code::Syntax,
                        self.source.span(place),
                        "This `@joint` comment cannot be read.",
                        hint,
                    )
                };
                let note = super::annotation::joint(rest.trim()).ok_or_else(malformed)?;
                self.comments.push(("@joint", note.name.clone()));
                self.cut.joints.push(note);
            }
            _ => {}
        }
        Ok(())
    }
}

fn too_deep(source: &Source, at: usize) -> Diagnostic {
    let message = format!("The elements are nested past the limit of {MAX_DEPTH} deep.");
    Diagnostic::new(Code::Limit, source.span(at..at), message, "Look for a tag that is never closed.")
}
