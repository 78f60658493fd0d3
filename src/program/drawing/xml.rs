//! Reads an SVG file. Nothing outside it is looked up: no DTD, and no entity.

use std::ops::Range;

use roxmltree::{Document, Node, NodeType, ParsingOptions};
use serde_json::json;

use super::{Builder, DOCUMENT, MAX_DEPTH, too_deep};
use crate::program::piece::{Form, Origin, Piece};
use crate::program::{Source, base_name, nesting, page};
use crate::trace::{Code, Diagnostic};

const SVG: &str = "http://www.w3.org/2000/svg";
const XLINK: &str = "http://www.w3.org/1999/xlink";
const MAX_EXPANDED_BYTES: usize = 4 << 20;
/// In one tag. The parser compares each with all those before it.
const MAX_ATTRIBUTES: usize = 200;

/// Whether some markup is one `svg` element, and no page.
pub fn is_whole_file(text: &str) -> bool {
    let mut tags = text.split('<').skip(1).filter(|tag| tag.starts_with(char::is_alphabetic));
    let after = text.rsplit_once("</svg>").map_or("", |(_, after)| after);
    let goes_on = after.split('<').skip(1).any(|tag| tag.starts_with(char::is_alphabetic));
    tags.next().is_some_and(|first| first.starts_with("svg")) && !goes_on
}

pub fn read(builder: &mut Builder, file: Range<usize>) -> Result<(), Diagnostic> {
    let source = builder.source;
    let text = source.text()[file.clone()].trim_start();
    let start = file.end - text.len();
    check_entities(source, text, start)?;
    check_tags(source, text, start)?;
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document =
        Document::parse_with_options(text, options).map_err(|error| explain(source, text, start, &error))?;
    let shifted = |range: Range<usize>| start + range.start..start + range.end;
    if document.root_element().tag_name().name() != "svg" {
        let span = source.row_span(source.row_at(start + document.root_element().range().start));
        return Err(Diagnostic::new(
            Code::Syntax,
            span,
            "This is no SVG file.",
            "Its outermost element must be `svg`.",
        ));
    }

    let mut waiting: Vec<(Node, usize)> =
        document.root().children().rev().map(|node| (node, DOCUMENT)).collect();
    while let Some((node, parent)) = waiting.pop() {
        match node.node_type() {
            NodeType::Text => builder.text(parent, node.text().unwrap_or_default()),
            NodeType::Comment => builder.comment(node.text().unwrap_or_default(), shifted(node.range()))?,
            NodeType::Element if node.tag_name().namespace().is_some_and(|space| space != SVG) => {}
            NodeType::Element if node.tag_name().name() == "script" => add_script(builder, node, start)?,
            NodeType::Element => {
                let Range { start: from, end } = node.range();
                let inside = node.first_child().map_or(end, |first| first.range().start);
                let index = builder.open(parent, node.tag_name().name(), shifted(from..inside));
                if let Some(at) = text[from..end].rfind("</") {
                    builder.elements[index].end_tag = shifted(from + at..end);
                }
                for attribute in node.attributes() {
                    let name = match attribute.namespace() {
                        None => attribute.name(),
                        Some(XLINK) if attribute.name() == "href" => "xlink:href",
                        Some(_) if attribute.name() == "label" => "inkscape:label",
                        Some(_) => continue,
                    };
                    let place = shifted(attribute.range());
                    page::add_handler(
                        source,
                        name,
                        attribute.value(),
                        index - 1,
                        place.clone(),
                        builder.cut,
                    )?;
                    builder.attribute(index, name, attribute.value(), place);
                }
                waiting.extend(node.children().rev().map(|child| (child, index)));
            }
            NodeType::Root | NodeType::PI => {}
        }
    }
    builder.cut.page = Some(if builder.cut.pieces.is_empty() { "[]".into() } else { as_page(builder) });
    Ok(())
}

/// The elements as a script finds them.
fn as_page(builder: &Builder) -> String {
    let listed = builder.elements.iter().skip(1).take(page::MAX_ELEMENTS).map(|element| {
        let attributes: serde_json::Map<_, _> =
            element.attributes.iter().map(|(name, value)| (name.to_string(), json!(*value.text))).collect();
        let parent = element.parent.and_then(|parent| parent.checked_sub(1));
        json!({ "tag": *element.tag, "attributes": attributes, "parent": parent, "text": element.text(), "after": "" })
    });
    serde_json::Value::from_iter(listed).to_string()
}

fn add_script(builder: &mut Builder, node: Node, start: usize) -> Result<(), Diagnostic> {
    let (source, place) = (builder.source, start + node.range().start..start + node.range().end);
    if let Some(path) = node.attribute("href").or(node.attribute((XLINK, "href"))) {
        if let Some(file) = source.file_named(path, place.start) {
            return builder.cut.add_file(source, file, false);
        }
        let message = format!("The drawing loads `{}`, which is not here.", base_name(path));
        let hint = "Open or drop the drawing together with its scripts.";
        builder
            .cut
            .warnings
            .push(Diagnostic::new(Code::Unsupported, source.span(place), message, hint).into_warning());
        return Ok(());
    }
    let code: String = node.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    let (code, written) = (code.trim(), &source.text()[place.clone()]);
    let form = Form::File { name: format!("inline {}", place.start), is_module: false, runs: true };
    let inside = written.find('>').unwrap_or_default();
    if let Some(at) = written[inside..].find(code).map(|at| place.start + inside + at) {
        return builder.cut.add(source, at..at + code.len(), form);
    }
    // Entities have changed its bytes, but not its lines.
    let blank = written[inside + 1..].trim_start();
    let first_row =
        source.row_at(place.end - blank.strip_prefix("<![CDATA[").unwrap_or(blank).trim_start().len());
    let (mut marks, mut offset) = (Vec::new(), 0);
    for (row, line) in (first_row..).zip(code.split_inclusive('\n')) {
        marks.push((offset, source.row_span(row).bytes()));
        offset += line.len() as u32;
    }
    let piece = Piece { text: code.to_owned(), form, origin: Origin::Marks(marks) };
    nesting::check(source, &piece)?;
    builder.cut.pieces.push(piece);
    Ok(())
}

/// Editors use entities for namespaces and styles. Any that could multiply the text are refused unread.
fn check_entities(source: &Source, text: &str, start: usize) -> Result<(), Diagnostic> {
    let references = text.matches('&').count();
    for (count, (at, _)) in text.match_indices("<!ENTITY").enumerate() {
        let rest = &text[at..];
        let Some(quote) = rest.find(['"', '\'']) else { break };
        let value = rest[quote + 1..].split(&rest[quote..=quote]).next().unwrap_or_default();
        let is_long = value.len().saturating_mul(references) > MAX_EXPANDED_BYTES;
        if count > MAX_ATTRIBUTES || value.contains(['&', '<']) || is_long {
            let message = "This entity holds markup or other entities, or would make the file too long.";
            let span = source.row_span(source.row_at(start + at));
            return Err(Diagnostic::new(
                Code::Limit,
                span,
                message,
                "Write its text out, or share a part with `use`.",
            ));
        }
    }
    Ok(())
}

/// The parser calls itself for each level, so the depth is measured first.
fn check_tags(source: &Source, text: &str, start: usize) -> Result<(), Diagnostic> {
    let (mut depth, mut rest) = (0_usize, text);
    while let Some(at) = rest.find('<') {
        rest = &rest[at..];
        let here = start + text.len() - rest.len();
        let closers = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
        if let Some((opener, closer)) = closers.iter().find(|(opener, _)| rest.starts_with(opener)) {
            rest = rest[opener.len()..].split_once(closer).map_or("", |(_, after)| after);
            continue;
        }
        let (mut quote, mut attributes, mut end) = (None, 0, rest.len());
        for (at, byte) in rest.bytes().enumerate().skip(1) {
            match (quote, byte) {
                (None, b'"' | b'\'') => (quote, attributes) = (Some(byte), attributes + 1),
                (Some(open), _) if open == byte => quote = None,
                (None, b'>' | b'<') => {
                    end = at;
                    break;
                }
                _ => {}
            }
        }
        if rest.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !rest.starts_with("<!") && !rest[..end].ends_with('/') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return Err(too_deep(source, here));
        }
        if attributes > MAX_ATTRIBUTES {
            let message = format!("This tag is past the limit of {MAX_ATTRIBUTES} attributes.");
            return Err(Diagnostic::new(
                Code::Limit,
                source.span(here..here),
                message,
                "Look for a missing quote.",
            ));
        }
        rest = &rest[end..];
    }
    Ok(())
}

fn explain(source: &Source, text: &str, start: usize, error: &roxmltree::Error) -> Diagnostic {
    use roxmltree::Error;
    let row = match error {
        Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
            source.row_at(start + text.trim_end().len())
        }
        _ => source.row_at(start) + error.pos().row - 1,
    };
    let (message, hint) = match error {
        Error::UnexpectedCloseTag(open, closed, _) => (
            format!("`</{closed:.40}>` comes while a `<{open:.40}>` is still open."),
            format!("Close that first, with `</{open:.40}>` or by ending its tag with `/>`."),
        ),
        Error::UnclosedRootNode => {
            ("The file ends with an element still open.".into(), "End it with `</svg>`.".into())
        }
        Error::UnknownNamespace(prefix, _) if prefix == "xlink" => (
            "`xlink:` is used and never declared.".into(),
            format!("Write plain `href`, or give the `svg` element `xmlns:xlink=\"{XLINK}\"`."),
        ),
        _ => {
            let said = error.to_string();
            let said = said.rsplit_once(" at ").map_or(&*said, |(what, _)| what);
            (
                format!("This is not well-formed XML: {said:.120}."),
                "Every value needs quotes, every element an end, and `&` and `<` are written `&amp;` and `&lt;`.".into(),
            )
        }
    };
    Diagnostic::new(Code::Syntax, source.row_span(row), message, hint)
}
