//! From what a host or a disk gives for a file to its text.

use super::path::FileKind;
use crate::program::{Source, ending};

/// A file's bytes, or why they could not be had.
pub type Fetched = Result<Vec<u8>, String>;

/// An id in the site's own page, which no figure has a use for.
const SITE_MARK: &str = "playground-template";

pub fn source(file: &str, fetched: Fetched) -> Result<Source, String> {
    let bytes = fetched?;
    // UTF-16 with no byte order mark still shows in its first letter.
    let source = match bytes[..] {
        [1..=255, 0, ..] => Source::from_bytes(&[&[0xff, 0xfe], &bytes[..]].concat()),
        [0, 1..=255, ..] => Source::from_bytes(&[&[0xfe, 0xff], &bytes[..]].concat()),
        _ => Source::from_bytes(&bytes),
    };
    if is_stand_in(file, source.text()) {
        return Err("the host has sent a web page in its place, as some do for a file that is missing".into());
    }
    Ok(source.named(file))
}

fn is_stand_in(file: &str, text: &str) -> bool {
    let start: String = text.trim_start().chars().take(14).collect::<String>().to_lowercase();
    let is_web_page = start.starts_with("<!doctype html") || start.starts_with("<html");
    let may_be_one = FileKind::of(file) == FileKind::Figure && ending(file).starts_with("htm");
    is_web_page && (!may_be_one || text.contains(SITE_MARK))
}
