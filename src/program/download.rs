//! A program as files again. Whatever has not been edited has the bytes that it came with.

use rustc_hash::FxHashMap;

use super::{File, Language, Source, path, recognise};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Each file's name and bytes. A pasted text gets the ending of its language.
pub fn as_files(source: &Source) -> Vec<(String, Vec<u8>)> {
    let mut originals: Vec<(&str, &[u8])> =
        source.originals.iter().map(|(path, bytes)| (path::file_name(path), &**bytes)).collect();
    // Joining files changes the space at their ends.
    let tidy =
        |text: &str| if source.has_headings() { text.trim_end().to_owned() + "\n" } else { text.to_owned() };
    let mut files = Vec::new();
    for file in source.files() {
        let text = &source.text()[file.bytes.clone()];
        let own_name = path::file_name(&file.name);
        let is_unedited = |bytes: &[u8]| tidy(Source::from_bytes(bytes).text()) == tidy(text);
        let unedited = originals.iter().position(|(name, bytes)| *name == own_name && is_unedited(bytes));
        let namesake = originals.iter().position(|(name, _)| *name == own_name);
        let bytes = match (unedited, namesake) {
            (Some(index), _) => originals.remove(index).1.to_vec(),
            (None, Some(index)) => saved_like(originals.remove(index).1, &tidy(text)),
            (None, None) => text.as_bytes().to_vec(),
        };
        files.push((path::file_name(&file_name(source, file)).to_owned(), bytes));
    }
    // A file of code that is left over has been taken out of the text.
    originals.retain(|(name, _)| {
        let is_text = super::is_code(name) || super::folder::is_shader(name);
        (!is_text || super::library::library(name).is_some())
            && source.text().contains(&name.replace(".core", ".module"))
    });
    files.extend(originals.into_iter().map(|(name, bytes)| (name.to_owned(), bytes.to_vec())));
    files.extend(
        source.images.iter().map(|(name, image)| (path::file_name(name).to_owned(), image.encoded.clone())),
    );
    files
}

pub(super) fn file_name(source: &Source, file: &File) -> String {
    if file.name.contains('.') || source.files().len() > 1 {
        file.name.clone()
    } else {
        usual_name(source).to_owned()
    }
}

fn usual_name(source: &Source) -> &'static str {
    match recognise(source).0 {
        Language::JavaScript => "program.js",
        Language::Html => "program.html",
        Language::Svg => "drawing.svg",
        Language::C => "program.cpp",
        Language::Java => "program.pde",
    }
}

/// An edited text with the original's mark and line ends. Untouched lines keep their bytes, UTF-8 or not.
fn saved_like(original: &[u8], text: &str) -> Vec<u8> {
    let is_wide = original.starts_with(&[0xff, 0xfe]) || original.starts_with(&[0xfe, 0xff]);
    if is_wide {
        return text.as_bytes().to_vec();
    }
    let body = original.strip_prefix(BYTE_ORDER_MARK).unwrap_or(original);
    let lines: FxHashMap<String, &[u8]> = body
        .split_inclusive(|&byte| byte == b'\n')
        .map(|line| (String::from_utf8_lossy(line).replace("\r\n", "\n"), line))
        .collect();
    let line_end = if body.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
    let mut bytes = original[..original.len() - body.len()].to_vec();
    for line in text.split_inclusive('\n') {
        match lines.get(line) {
            Some(untouched) => bytes.extend_from_slice(untouched),
            None => bytes.extend_from_slice(line.replace('\n', line_end).as_bytes()),
        }
    }
    bytes
}
