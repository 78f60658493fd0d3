//! The names of a workbook's files, which count from its own folder, and the links that lead to them.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use crate::program::{ending, folder_of, is_among, joined};

/// What would end a file's name in an address.
const SPECIAL: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'&').add(b'?').add(b'#').add(b'+').add(b'"');

/// The endings of files that the browser shows or saves by itself.
const DOCUMENTS: &str = "pdf zip png jpg jpeg gif webp mp4 webm csv ppt pptx odp doc docx odt xls xlsx ods";

/// What a file of the workbook is, by its ending.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Page,
    Exercise,
    Rubric,
    Document,
    Figure,
}

impl FileKind {
    pub fn of(file: &str) -> Self {
        match ending(file).as_str() {
            "md" => Self::Page,
            "exercise" => Self::Exercise,
            "rubric" => Self::Rubric,
            other if is_among(other, DOCUMENTS) => Self::Document,
            _ => Self::Figure,
        }
    }
}

/// The file that a link in another file leads to.
pub fn local_file(from: &str, target: &str) -> Result<String, String> {
    let name = decode(target);
    let file = joined(folder_of(from), &name);
    let is_outside = name.starts_with(['/', '\\']) || file.split('/').any(|part| part.starts_with('.'));
    if name.is_empty() || file.is_empty() || is_outside || file.contains([':', '#', '?']) {
        return Err(format!("`{target}` is not a file in the workbook's folder"));
    }
    Ok(file)
}

/// A link to a figure as it would be written in the workbook's own folder.
pub fn from_top(from: &str, target: &str) -> Result<String, String> {
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let mut whole = in_address(&local_file(from, path)?);
    for (index, setting) in query.split('&').filter(|setting| !setting.is_empty()).enumerate() {
        whole.push(if index == 0 { '?' } else { '&' });
        match setting.strip_prefix("compare=") {
            Some(other) => whole += &format!("compare={}", in_address(&local_file(from, other)?)),
            None => whole += setting,
        }
    }
    Ok(whole)
}

pub fn in_address(file: &str) -> String {
    utf8_percent_encode(file, SPECIAL).to_string()
}

pub fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The id of a page or an exercise: `week2/crane.md` has `week2.crane`.
pub fn id_of(file: &str) -> String {
    folder_of(file).replace('/', ".") + stem(file)
}

/// A file's name without its folder or ending, which is the id of a figure.
pub fn stem(file: &str) -> &str {
    let name = file.rsplit('/').next().unwrap_or(file);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
