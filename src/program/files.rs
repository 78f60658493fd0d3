//! Makes one program out of the files that a user hands over.

use std::rc::Rc;

use super::library::library;
use super::source::ending;
use super::{Language, Source, base_name};
use crate::sort;
use crate::trace::Bitmap;

pub const MAX_FILES: usize = 200;

/// Whether a file in a folder is code or an image, and not a copy of a library that is built in.
pub fn is_wanted(path: &str) -> bool {
    let ending = ending(path);
    (Language::of_ending(&ending).is_some() || Bitmap::ENDINGS.contains(&ending.as_str()))
        && library(path).is_none()
}

/// Joins the texts, pages first, and decodes the images. A lone file is code whatever its ending.
/// `earlier` is the program to add to when there are only images.
pub fn gather(mut files: Vec<(String, Vec<u8>)>, earlier: Option<&Source>) -> Result<Source, String> {
    if files.len() > 1 {
        files.retain(|(path, _)| is_wanted(path));
    }
    if files.len() > MAX_FILES {
        return Err(format!("A program can have at most {MAX_FILES} files."));
    }
    sort::by_key(&mut files, |(path, _)| (!ending(path).starts_with("htm"), path.to_lowercase()));
    let (images, texts): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|(path, _)| Bitmap::ENDINGS.contains(&ending(path).as_str()));
    let texts: Vec<_> =
        texts.iter().map(|(path, bytes)| (base_name(path).to_owned(), Source::from_bytes(bytes))).collect();
    if let Some((name, _)) = texts.iter().find(|(_, source)| source.text().matches('\0').nth(8).is_some()) {
        return Err(format!("{name} is not plain text. If it was saved as UTF-16, save it as UTF-8."));
    }
    let mut source = match earlier {
        _ if !texts.is_empty() => Source::join(&texts),
        Some(earlier) if !images.is_empty() => earlier.clone(),
        _ => return Err("There is no JavaScript, HTML, C, C++ or Processing file among these.".into()),
    };
    for (path, bytes) in images {
        let image =
            Bitmap::decode(bytes).map_err(|why| format!("{} cannot be shown: {why}.", base_name(&path)))?;
        source.images.insert(base_name(&path).to_owned(), Rc::new(image));
    }
    Ok(source)
}
