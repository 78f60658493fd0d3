//! Reads a page with SVG in it, by HTML's looser rules. It numbers the elements as `page` does.

use std::ops::Range;

use html5gum::{DefaultEmitter, Token, Tokenizer};

use super::{Builder, DOCUMENT, MAX_DEPTH, too_deep};
use crate::program::page::VOID;
use crate::trace::Diagnostic;

/// HTML makes every name lower case, and then gives these their capitals back.
const MIXED_CASE: &str = "animateColor animateMotion animateTransform attributeName calcMode clipPath \
    clipPathUnits foreignObject gradientTransform gradientUnits keyPoints keySplines keyTimes linearGradient \
    preserveAspectRatio radialGradient repeatCount repeatDur spreadMethod textPath viewBox";

pub fn read(builder: &mut Builder, file: Range<usize>) -> Result<(), Diagnostic> {
    let source = builder.source;
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let shifted = |span: html5gum::Span<usize>| file.start + span.start..file.start + span.end;
    let (mut open, mut in_script) = (Vec::<usize>::new(), false);
    for Ok(token) in Tokenizer::new_with_emitter(&source.text()[file.clone()], emitter) {
        let parent = open.last().copied().unwrap_or(DOCUMENT);
        match token {
            Token::StartTag(tag) if tag.name[..] == *b"script" => in_script = true,
            Token::StartTag(tag) => {
                let name = name(&tag.name);
                let index = builder.open(parent, &name, shifted(tag.span));
                for (key, value) in &tag.attributes {
                    builder.attribute(
                        index,
                        &self::name(key),
                        &String::from_utf8_lossy(value),
                        shifted(value.span),
                    );
                }
                let is_drawn = |index: &usize| *builder.elements[*index].tag == *"svg";
                let is_in_svg = is_drawn(&index) || open.iter().any(is_drawn);
                if open.len() >= MAX_DEPTH && is_in_svg {
                    return Err(too_deep(source, shifted(tag.span).start));
                }
                // A page's own paragraphs and items are often left open, and so only seem to be deep.
                let has_room = is_in_svg || open.len() < MAX_DEPTH / 4;
                if has_room && !VOID.contains(&&*name) && !(is_in_svg && tag.self_closing) {
                    open.push(index);
                }
            }
            Token::EndTag(tag) => {
                in_script = false;
                let name = name(&tag.name);
                if let Some(depth) = open.iter().rposition(|index| *builder.elements[*index].tag == *name) {
                    builder.elements[open[depth]].end_tag = shifted(tag.span);
                    open.truncate(depth);
                }
            }
            Token::String(text) if !in_script => builder.text(parent, &String::from_utf8_lossy(&text)),
            Token::Comment(text) => builder.comment(&String::from_utf8_lossy(&text), shifted(text.span))?,
            _ => {}
        }
    }
    Ok(())
}

fn name(lower: &[u8]) -> String {
    let lower = String::from_utf8_lossy(lower);
    MIXED_CASE.split(' ').find(|name| name.eq_ignore_ascii_case(&lower)).unwrap_or(&lower).to_owned()
}
