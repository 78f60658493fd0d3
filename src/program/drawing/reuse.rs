//! Refuses a drawing whose `use` elements go round in a circle, or multiply past the limits.

use super::{DOCUMENT, Drawing, MAX_DEPTH, MAX_ELEMENTS, too_deep};
use crate::program::Source;
use crate::trace::{Code, Diagnostic};

#[derive(Clone, Copy)]
enum Count {
    Unknown,
    Open,
    Known(usize),
}

pub fn check(source: &Source, drawing: &Drawing) -> Result<(), Diagnostic> {
    count(source, drawing, DOCUMENT, 0, &mut vec![Count::Unknown; drawing.elements.len()]).map(drop)
}

/// How many elements one stands for.
fn count(
    source: &Source,
    drawing: &Drawing,
    index: usize,
    depth: usize,
    counts: &mut [Count],
) -> Result<usize, Diagnostic> {
    let element = &drawing.elements[index];
    if let Count::Known(count) = counts[index] {
        return Ok(count);
    }
    if depth > 2 * MAX_DEPTH {
        return Err(too_deep(source, element.start_tag.start));
    }
    counts[index] = Count::Open;
    let refuse = |code, message: String, hint: &str| {
        Err(Diagnostic::new(code, source.span(element.start_tag.clone()), message, hint))
    };
    let used = if *element.tag == *"use" { drawing.target(element) } else { None };
    let mut total = 1;
    for inner in element.child_elements().chain(used) {
        if matches!(counts[inner], Count::Open) {
            let message = "This part has a `use` that leads back to itself, so it would never end.".into();
            return refuse(Code::Limit, message, "Give each level of a recursive figure a group of its own.");
        }
        total += count(source, drawing, inner, depth + 1, counts)?;
        if total > MAX_ELEMENTS {
            let message =
                "With what `use` brings in, the drawing is past the limit of 100,000 elements.".into();
            return refuse(Code::Limit, message, "Use fewer levels.");
        }
    }
    // What is only defined is drawn by those that use it.
    let total = if *element.tag == *"defs" { 1 } else { total };
    counts[index] = Count::Known(total);
    Ok(total)
}
