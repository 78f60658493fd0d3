//! The variable that holds what a call draws, which may name the part.

use crate::trace::{Site, SiteKind};

/// The calls of the APIs whose first argument is a thing to draw: a geometry, an image or a path.
const TAKE_A_THING: [&str; 7] =
    ["transformAndRender", "drawImage", "image", "shape", "model", "fill", "stroke"];

/// `stalk` in `transformAndRender(stalk, m())` and in `stalk.render(m)`.
pub fn drawn_variable(text: &str, site: &Site) -> Option<String> {
    if site.kind != SiteKind::Call {
        return None;
    }
    let (object, method) = site.name.rsplit_once('.').unwrap_or(("", &site.name));
    let path = if method == "render" {
        object
    } else if TAKE_A_THING.contains(&method) {
        text.get(site.span.bytes())?.split_once(method)?.1.strip_prefix('(')?.split([',', ')']).next()?.trim()
    } else {
        return None;
    };
    let variable = path.rsplit('.').next()?;
    let is_name = variable.starts_with(char::is_alphabetic)
        && variable.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
    is_name.then(|| variable.to_owned())
}
