//! Makes one program out of the files that a user hands over. Files keep their paths, and are read only when used.

mod entry;
mod reach;
mod zip;

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::path::{ending, file_name, folder_of};
use super::{Language, Source, is_among, library};
use crate::trace::Bitmap;
use reach::Search;

pub const MAX_FILES: usize = 200;
const MAX_IMAGE_BYTES: u64 = 32 << 20;

/// Reads a file, up to so many bytes.
pub type Content = Arc<dyn Fn(u64) -> Result<Vec<u8>, String> + Send + Sync>;

/// Finds a file that is not listed, and gives its true path.
pub type Lookup = Arc<dyn Fn(&str) -> Option<(String, Content)> + Send + Sync>;

#[derive(Clone, Default)]
pub struct Folder {
    pub files: BTreeMap<String, Content>,
    /// For a lone file on disk, what lies around it.
    pub surroundings: Option<Lookup>,
    /// A sentence on each zip or link that could not be looked into.
    pub faults: Vec<String>,
}

/// Whether a file or a folder is of the kind that systems and tools leave about.
pub fn is_litter(path: &str) -> bool {
    const NAMES: [&str; 5] = ["__macosx", "node_modules", "cmakefiles", "thumbs.db", "desktop.ini"];
    path.split('/')
        .any(|name| name.starts_with('.') || name.ends_with('~') || NAMES.contains(&&*name.to_lowercase()))
}

pub fn is_code(path: &str) -> bool {
    Language::of_ending(&ending(path)).is_some()
}

pub fn is_image(path: &str) -> bool {
    Bitmap::ENDINGS.contains(&ending(path).as_str())
}

pub fn is_shader(path: &str) -> bool {
    is_among(
        &ending(path),
        "glsl vert frag vs fs vsh fsh vshader fshader vertex fragment vertexshader fragmentshader shader essl",
    )
}

/// A file that a program reads as it runs.
pub fn is_data(path: &str) -> bool {
    is_shader(path) || is_among(&ending(path), "obj mtl json txt csv ply off dat asf amc bvh skel attach")
}

impl Folder {
    pub fn of(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let held = |bytes: Vec<u8>| -> Content {
            Arc::new(move |most| Ok(bytes[..most.min(bytes.len() as u64) as usize].to_vec()))
        };
        let kept = files.into_iter().filter(|(path, _)| !is_litter(path));
        Self { files: kept.map(|(path, bytes)| (path, held(bytes))).collect(), ..Self::default() }
    }

    /// The files that a program could start from. The likeliest is first, and with more than one it is in doubt.
    pub fn entries(&self) -> Vec<String> {
        entry::entries(&mut Search::new(self))
    }

    /// The paths of an entry and of all that it reaches.
    pub fn reach(&self, entry: &str) -> Vec<String> {
        Search::new(self).reach(entry).into_iter().collect()
    }

    /// The program of the likeliest entry.
    pub fn likeliest_program(&self) -> Result<Source, String> {
        self.program(self.entries().first().ok_or_else(|| self.why_none())?)
    }

    /// What to say when there is no entry.
    pub fn why_none(&self) -> String {
        let none = || match self.files.keys().find_map(|path| library::foreign_language(&ending(path))) {
            Some(language) => format!("This is written in {language}, which is not supported."),
            None => "There is no JavaScript, HTML, SVG, C, C++ or Processing program among these files."
                .to_owned(),
        };
        self.faults.first().cloned().unwrap_or_else(none)
    }

    /// Joins the texts that an entry reaches, pages first, and decodes its images.
    pub fn program(&self, entry: &str) -> Result<Source, String> {
        let mut search = Search::new(self);
        let mut paths: Vec<String> = search.reach(entry).into_iter().collect();
        if paths.len() > MAX_FILES {
            return Err(format!("A program can have at most {MAX_FILES} files."));
        }
        paths.sort_by_key(|path| {
            (!matches!(&*ending(path), "htm" | "html" | "svg"), is_shader(path), path.to_lowercase())
        });
        let (images, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| is_image(path));
        let is_run =
            |path: &String| path == entry || is_shader(path) || (is_code(path) && !search.is_built_in(path));
        let home = common_folder(others.iter().filter(|path| is_run(path)));
        let short = |path: &str| path.strip_prefix(home).unwrap_or(path).to_owned();

        let (mut texts, mut originals) = (Vec::new(), BTreeMap::new());
        for path in &others {
            let bytes =
                search.read(path, if is_run(path) { reach::MAX_TEXT_BYTES } else { MAX_IMAGE_BYTES })?;
            if is_run(path) {
                let text = Source::from_bytes(&bytes);
                if text.text().matches('\0').nth(8).is_some() {
                    return Err(format!("{} is not plain text. Save it as UTF-8.", file_name(path)));
                }
                texts.push((short(path), text));
            }
            // A style sheet or a library is not run, but it is part of what the student gets back.
            originals.insert(path.clone(), bytes.into());
        }
        let mut source = Source::join(&texts);
        source.originals = originals;
        for path in images {
            match decode(&path, search.read(&path, MAX_IMAGE_BYTES)?) {
                Ok(image) => drop(source.images.insert(short(&path), image)),
                // Whether a program of C can read it is up to its loader.
                Err(_) if search.guessed.contains(&path) || reach::language(entry) == Some(Language::C) => {}
                Err(why) => return Err(why),
            }
        }
        Ok(source)
    }

    /// A program with these files added, if they are all images.
    pub fn added_to(&self, earlier: &Source) -> Option<Result<Source, String>> {
        let mut source = earlier.clone();
        let mut add = |(path, read): (&String, &Content)| {
            source.images.insert(file_name(path).to_owned(), decode(path, read(MAX_IMAGE_BYTES)?)?);
            Ok(())
        };
        let are_images = !self.files.is_empty() && self.files.keys().all(|path| is_image(path));
        let added: Result<(), String> = are_images.then(|| self.files.iter().try_for_each(&mut add))?;
        Some(added.map(|()| source))
    }
}

fn decode(path: &str, bytes: Vec<u8>) -> Result<Rc<Bitmap>, String> {
    Bitmap::decode(bytes).map(Rc::new).map_err(|why| format!("{} cannot be shown: {why}.", file_name(path)))
}

/// The deepest folder that holds them all, with its last slash.
pub fn common_folder<'a>(mut paths: impl Iterator<Item = &'a String>) -> &'a str {
    let mut folder = paths.next().map_or("", |path| folder_of(path));
    for path in paths {
        while !path.starts_with(folder) {
            folder = folder_of(&folder[..folder.len() - 1]);
        }
    }
    folder
}
