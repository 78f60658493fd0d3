//! Numbers the places in a drawing that make steps: each tag, and each item of each transform list.

use std::ops::Range;
use std::rc::Rc;

use kurbo::Size;
use rustc_hash::FxHashMap;

use super::transform::{self, Item, KINDS, Syntax};
use super::{Drawing, Text, Written};
use crate::program::Source;
use crate::trace::{Site, SiteId, SiteKind, Span};

/// Sites come in pairs. The second is for the steps that go to an item's centre and back, and takes no slider.
#[derive(Debug, Default)]
pub struct Sites {
    /// The first site of each list and its count of items. A script's call has an item of each kind.
    lists: FxHashMap<Written, (u32, usize)>,
}

impl Sites {
    /// Those of an item, by its place in its list.
    pub fn of(&self, written: Written, index: usize, item: &Item) -> Option<[SiteId; 2]> {
        let (first, count) = *self.lists.get(&written)?;
        let index = match written {
            Written::By(_) => KINDS.iter().position(|kind| *kind == item.kind)?,
            _ => index,
        };
        (index < count).then(|| [0, 1].map(|second| SiteId(first + 2 * index as u32 + second)))
    }
}

impl Drawing {
    /// Adds to the sites of the scripts.
    pub(in crate::program) fn number_sites(&mut self, source: &Source, sites: &mut Vec<Site>) {
        let mut lists = FxHashMap::default();
        let mut add_list = |sites: &mut Vec<Site>, written, items: Vec<(&str, Span)>| {
            lists.entry(written).or_insert_with(|| {
                let first = sites.len() as u32;
                for (name, span) in &items {
                    add_pair(sites, name, *span);
                }
                (first, items.len())
            });
        };
        for index in 0..sites.len() {
            let (call, span) = (sites[index].name.rsplit('.').next().unwrap_or_default(), sites[index].span);
            if matches!(call, "setAttribute" | "setAttributeNS" | "setProperty") {
                add_list(sites, Written::By(SiteId(index as u32)), KINDS.map(|kind| (kind, span)).into());
            }
        }
        let mut styled: Vec<Text> = self
            .sheet
            .declarations()
            .filter(|it| *it.name == *"transform")
            .map(|it| it.value.clone())
            .collect();
        for element in self.elements.iter_mut().skip(1).map(Rc::make_mut) {
            let (first, span) = (sites.len() as u32, span_of(source, element.start_tag.clone()));
            add_pair(sites, &element.tag, span);
            sites.push(Site { span: span_of(source, element.end_tag.clone()), ..Site::default() });
            element.sites = [0, 1, 2].map(|offset| SiteId(first + offset));
            if *element.tag == *"animateTransform" {
                let kind = element.word("type").unwrap_or("translate");
                add_list(sites, Written::At(element.start_tag.start), vec![(kind, span)]);
            }
            if let Some(list) = element.attribute("transform") {
                add_list(sites, list.written, places(source, list, Syntax::Attribute));
            }
            styled.extend(
                element.inline.iter().filter(|it| *it.name == *"transform").map(|it| it.value.clone()),
            );
        }
        styled.sort_by_key(|list| if let Written::At(start) = list.written { start } else { 0 });
        for list in styled {
            add_list(sites, list.written, places(source, &list, Syntax::Css(Size::ZERO)));
        }
        self.sites = Rc::new(Sites { lists });
    }
}

fn places(source: &Source, list: &Text, syntax: Syntax) -> Vec<(&'static str, Span)> {
    let Written::At(start) = list.written else { return Vec::new() };
    let items = transform::parse(&list.text, syntax).unwrap_or_default();
    items
        .iter()
        .map(|item| (item.kind, span_of(source, start + item.bytes.start..start + item.bytes.end)))
        .collect()
}

/// An entity in a value moves what follows it, perhaps into the middle of a letter.
fn span_of(source: &Source, bytes: Range<usize>) -> Span {
    let text = source.text();
    source.span(text.floor_char_boundary(bytes.start)..text.floor_char_boundary(bytes.end))
}

fn add_pair(sites: &mut Vec<Site>, name: &str, span: Span) {
    sites.push(Site { kind: SiteKind::Call, span, name: name.to_owned(), ..Site::default() });
    sites.push(Site { span, ..Site::default() });
}
