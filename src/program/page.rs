//! Reads an HTML page for its scripts, and for the elements that they may look up.

use std::collections::BTreeMap;
use std::ops::Range;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use serde::Serialize;

use super::library::{Library, is_addon, is_three_addon, is_used, library, refuse_physics};
use super::piece::{Cut, Form, Origin, Piece};
use super::{Source, nesting};
use crate::trace::{Code, Diagnostic};

pub const MAX_ELEMENTS: usize = 5000;
const MAX_STYLE: usize = 20_000;
pub const VOID: &[&str] = &["input", "img", "br", "hr", "meta", "link", "source", "area", "col"];

#[derive(Serialize)]
struct Element {
    tag: String,
    attributes: BTreeMap<String, String>,
    parent: Option<usize>,
    text: String,
    /// The text just before it, which is often all the label that a slider has.
    after: String,
}

pub fn read(source: &Source, cut: &mut Cut) -> Result<(), Diagnostic> {
    let page = source.page().unwrap_or(&source.files()[0]).bytes.clone();
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);

    let mut elements: Vec<Element> = Vec::new();
    let mut open: Vec<usize> = Vec::new();
    let mut latest_text = String::new();
    // The script that is open: where its tag is, and whether it is a module.
    let mut script = None;
    let mut missing = Vec::new();
    for Ok(token) in Tokenizer::new_with_emitter(&source.text()[page.clone()], emitter) {
        match token {
            Token::StartTag(tag) => {
                let place = page.start + tag.span.start..page.start + tag.span.end;
                let element = element(&tag, open.last().copied(), std::mem::take(&mut latest_text));
                if element.tag == "script" && is_code(&element) {
                    script = open_script(source, &element, place, cut, &mut missing)?;
                } else if elements.len() < MAX_ELEMENTS {
                    for (name, code) in &element.attributes {
                        add_handler(source, name, code, elements.len(), place.clone(), cut)?;
                    }
                    let is_in_svg =
                        || element.tag == "svg" || open.iter().any(|it| elements[*it].tag == "svg");
                    let is_closed = VOID.contains(&element.tag.as_str()) || (tag.self_closing && is_in_svg());
                    if !is_closed {
                        open.push(elements.len());
                    }
                    elements.push(element);
                }
            }
            Token::EndTag(tag) => {
                if let Some((start, is_module)) = script.take() {
                    let form = Form::File { name: format!("inline {start}"), is_module, runs: true };
                    cut.add(source, start..page.start + tag.span.start, form)?;
                }
                if let Some(depth) =
                    open.iter().rposition(|&index| elements[index].tag.as_bytes() == &tag.name[..])
                {
                    open.truncate(depth);
                }
            }
            Token::String(text) if script.is_none() && !text.trim_ascii().is_empty() => {
                let text = String::from_utf8_lossy(&text);
                match open.last().map(|&index| &mut elements[index]) {
                    Some(sheet) if sheet.tag == "style" => sheet.text.extend(text.chars().take(MAX_STYLE)),
                    Some(data) if data.tag == "script" => data.text += &text,
                    around => {
                        latest_text = text.trim().chars().take(200).collect();
                        around.into_iter().for_each(|element| element.text += &latest_text);
                    }
                }
            }
            _ => {}
        }
    }
    if let Some((start, _)) = script {
        let (span, hint) = (source.row_span(source.row_at(start)), "End it with `</script>`.");
        return Err(Diagnostic::new(Code::Syntax, span, "This script is never closed.", hint));
    }
    cut.import_map = import_map(&elements).unwrap_or_default();
    // The page's modules may import any other file.
    let lower_case = source.text().to_lowercase();
    for file in source.files().iter().filter(|file| file.ending().ends_with("js")) {
        let name = super::file_name(&file.name).to_lowercase();
        let stem = name.trim_end_matches(".js");
        let is_named = [".js", "\"", "'"].iter().any(|end| lower_case.contains(&format!("/{stem}{end}")));
        if !cut.code.contains(&file.bytes) && !is_addon(&file.name) && (is_named || name.ends_with(".mjs")) {
            cut.add(
                source,
                file.bytes.clone(),
                Form::File { name: file.name.clone(), is_module: true, runs: false },
            )?;
        }
    }
    // A download often renames the one script that a page loads.
    let mut spare =
        source.files().iter().filter(|file| file.ending() == "js" && library(&file.name).is_none());
    if let (true, [lost], Some(file), None) =
        (cut.code.is_empty(), &mut missing[..], spare.next(), spare.next())
    {
        lost.hint = format!("`{}` is run in its place. A browser would not do that.", file.name);
        cut.add_file(source, file, false)?;
    }
    if cut.code.is_empty() && elements.iter().all(|element| element.tag != "svg") {
        let none = || {
            Diagnostic::new(
                Code::Unsupported,
                source.row_span(1),
                "The page has no script.",
                "Add the script that draws.",
            )
        };
        return Err(missing.pop().unwrap_or_else(none));
    }
    cut.warnings.extend(missing.into_iter().map(Diagnostic::into_warning));
    cut.page = serde_json::to_string(&elements).ok();
    Ok(())
}

fn element(tag: &StartTag<usize>, parent: Option<usize>, after: String) -> Element {
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut attributes = BTreeMap::new();
    attributes.extend(tag.attributes.iter().map(|(name, value)| (text(name), text(value))));
    Element { tag: text(&tag.name), attributes, parent, text: String::new(), after }
}

fn script_type(element: &Element) -> String {
    element.attributes.get("type").map_or(String::new(), |kind| kind.to_lowercase())
}

/// Any other script holds data, such as a shader.
fn is_code(script: &Element) -> bool {
    let kind = script_type(script);
    kind.is_empty() || kind == "module" || kind.contains("javascript")
}

fn import_map(elements: &[Element]) -> Option<BTreeMap<String, String>> {
    let map = elements.iter().find(|it| it.tag == "script" && script_type(it) == "importmap")?;
    serde_json::from_value(serde_json::from_str::<serde_json::Value>(&map.text).ok()?["imports"].take()).ok()
}

/// For a script that is written in the page, returns where its code starts and whether it is a module.
fn open_script(
    source: &Source,
    element: &Element,
    place: Range<usize>,
    cut: &mut Cut,
    missing: &mut Vec<Diagnostic>,
) -> Result<Option<(usize, bool)>, Diagnostic> {
    let is_module = script_type(element) == "module";
    let Some(path) = element.attributes.get("src") else { return Ok(Some((place.end, is_module))) };
    match (library(path), source.file_named(path, place.start)) {
        (Some(Library::Physics), _) => return Err(refuse_physics(source.span(place))),
        (Some(Library::Sketch), Some(file)) if is_addon(path) && is_used(source, file) => {
            cut.add_file(source, file, is_module)?
        }
        (_, Some(file)) if cut.code.contains(&file.bytes) => {}
        // The real three.js is never among the texts.
        (None | Some(Library::Three), Some(file)) => cut.add_file(source, file, is_module)?,
        (Some(_), _) => {}
        (None, None) if is_three_addon(path) => {}
        (None, None) if let Some(language) = super::library::foreign_language(&super::ending(path)) => {
            let (message, hint) =
                (format!("{language} is not supported."), "Open the JavaScript that it is built into.");
            return Err(Diagnostic::new(Code::Unsupported, source.span(place), message, hint));
        }
        (None, None) => {
            let message = format!("The page loads `{}`, which is not here.", super::base_name(path));
            let hint = "Open or drop the page together with its scripts.";
            missing.push(Diagnostic::new(Code::Unsupported, source.span(place), message, hint));
        }
    }
    Ok(None)
}

/// Adds an attribute's code, if it is one such as `onload`. `element` is its element's number.
pub fn add_handler(
    source: &Source,
    name: &str,
    code: &str,
    element: usize,
    place: Range<usize>,
    cut: &mut Cut,
) -> Result<(), Diagnostic> {
    let is_event = |event: &&str| element < MAX_ELEMENTS && event.bytes().all(|it| it.is_ascii_lowercase());
    let Some(event) = name.strip_prefix("on").filter(is_event) else { return Ok(()) };
    let form = Form::Handler { element, event: event.to_owned() };
    let piece = Piece { text: code.to_owned(), form, origin: Origin::Marks(vec![(0, place)]) };
    nesting::check(source, &piece)?;
    cut.pieces.push(piece);
    Ok(())
}
