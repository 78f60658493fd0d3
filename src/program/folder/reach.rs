//! What a file brings along: by script, import, include or image, and the files that are linked with it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::{Folder, MAX_FILES, is_code, is_data, is_image};
use crate::program::library::{Library, is_addon, is_three, library};
use crate::program::path::{base_name, best_match, ending, file_name, folder_of, joined};
use crate::program::{Language, MAX_SOURCE_BYTES, Source, TokenKind, is_among, tokens, typed};

/// Enough to tell that a text is past the limit, even once UTF-16 and CRLF have shrunk.
pub const MAX_TEXT_BYTES: u64 = 4 * MAX_SOURCE_BYTES as u64 + 8;

/// So much text is looked through in one folder.
const MAX_SCANNED_BYTES: usize = 32 << 20;

pub struct Search {
    pub folder: Folder,
    outlines: BTreeMap<String, Rc<Outline>>,
    scanned: usize,
    /// Images that were taken because the program puts a path together, and may never be asked for.
    pub guessed: BTreeSet<String>,
}

/// What the words of a file of code say.
#[derive(Default)]
pub struct Outline {
    /// Its quoted texts that could be paths.
    quoted: Vec<String>,
    /// Every name that it uses.
    pub words: FxHashSet<String>,
    /// The functions that it defines outside any braces, and then its other names there.
    pub functions: FxHashSet<String>,
    variables: FxHashSet<String>,
    /// The functions that it declares with no body.
    prototypes: FxHashSet<String>,
    pub is_unreadable: bool,
    pub has_svg: bool,
}

pub fn language(path: &str) -> Option<Language> {
    Language::of_ending(&ending(path))
}

pub fn is_header(path: &str) -> bool {
    ["h", "hh", "hpp"].contains(&ending(path).as_str())
}

impl Search {
    pub fn new(folder: &Folder) -> Self {
        Self { folder: folder.clone(), outlines: BTreeMap::new(), scanned: 0, guessed: BTreeSet::new() }
    }

    pub fn read(&self, path: &str, most: u64) -> Result<Vec<u8>, String> {
        self.folder.files.get(path).ok_or_else(|| format!("There is no file {path}."))?(most)
    }

    /// Whether it is a copy of a library, and so no part of the text. A student's own file may be called `three.js`.
    pub fn is_built_in(&self, path: &str) -> bool {
        match library(file_name(path)) {
            Some(Library::Three) => {
                self.read(path, MAX_TEXT_BYTES).is_ok_and(|bytes| is_three(&String::from_utf8_lossy(&bytes)))
            }
            known => typed::is_library(path) || known.is_some() && !is_addon(file_name(path)),
        }
    }

    pub fn outline(&mut self, path: &str) -> Rc<Outline> {
        if !self.outlines.contains_key(path) {
            let most = if self.scanned < MAX_SCANNED_BYTES { MAX_TEXT_BYTES } else { 0 };
            let outline = match self.read(path, most) {
                Ok(bytes) => {
                    self.scanned += bytes.len();
                    Outline::of(Source::from_bytes(&bytes).text(), language(path))
                }
                Err(_) => Outline { is_unreadable: true, ..Outline::default() },
            };
            self.outlines.insert(path.to_owned(), Rc::new(outline));
        }
        self.outlines[path].clone()
    }

    pub fn reach(&mut self, entry: &str) -> BTreeSet<String> {
        let mut reached = BTreeSet::new();
        self.follow(entry, entry, &mut reached);
        if matches!(language(entry), Some(Language::Html | Language::Svg)) {
            // A download often renames the one script that a page loads.
            let is_script =
                |path: &&String| language(path) == Some(Language::JavaScript) && library(path).is_none();
            let scripts: Vec<String> = self.folder.files.keys().filter(is_script).cloned().collect();
            let names_one =
                self.outline(entry).quoted.iter().any(|name| is_script(&name) && !name.contains("//"));
            if let ([only], true) = (&scripts[..], names_one) {
                self.follow(entry, only, &mut reached);
            }
            return reached;
        }
        while let Some(linked) = self.next_linked(entry, &reached).filter(|_| reached.len() <= MAX_FILES) {
            self.follow(entry, &linked, &mut reached);
        }
        reached
    }

    /// Adds a file, and all that it names.
    fn follow(&mut self, entry: &str, file: &str, reached: &mut BTreeSet<String>) {
        let mut waiting = vec![file.to_owned()];
        while let Some(file) = waiting.pop().filter(|_| reached.len() <= MAX_FILES) {
            let is_text = file == entry || (is_code(&file) && !self.is_built_in(&file));
            if !reached.insert(file.clone()) {
                continue;
            }
            // A module of three.js has its classes in a second file.
            if library(file_name(&file)) == Some(Library::Three) && file.contains(".module") {
                waiting.extend(self.find_exactly(&file.replace(".module", ".core")));
            }
            if ending(&file) == "obj" {
                waiting.extend(self.find_exactly(&format!("{}mtl", &file[..file.len() - 3])));
            }
            if is_among(&ending(&file), "mtl csv") {
                self.add_images_listed_in(&file, reached);
            }
            if !is_text {
                continue;
            }
            for name in &self.outline(&file).quoted {
                match self.resolve(entry, &file, name) {
                    Some(path) => waiting.push(path),
                    None if (is_image(name) || is_data(name)) && !name.contains("//") => {
                        self.guess_images(entry, name, reached)
                    }
                    None => {}
                }
            }
            if is_header(&file) {
                let stem = file.rsplit_once('.').map_or("", |(stem, _)| file_name(stem));
                let mut units = ["c", "cpp", "cc", "cxx"].iter().map(|ending| format!("{stem}.{ending}"));
                let unit = units.find_map(|name| self.find(&file, &name));
                let Some(unit) = unit else { continue };
                // One of that name in another folder may belong to another program.
                let (own, other) = (self.outline(entry), self.outline(&unit));
                let is_foreign = self.folder.surroundings.is_some()
                    && folder_of(&unit) != folder_of(&file)
                    && !own.functions.is_disjoint(&other.functions);
                if !other.functions.contains("main") && !is_foreign {
                    waiting.push(unit);
                }
            }
        }
    }

    /// A file of data may name images, which the program may never ask for.
    fn add_images_listed_in(&mut self, file: &str, reached: &mut BTreeSet<String>) {
        let text = Source::from_bytes(&self.read(file, MAX_TEXT_BYTES).unwrap_or_default());
        for name in
            text.text().split([' ', '\t', '\n', ',', '"']).filter(|word| is_image(word)).take(MAX_FILES / 4)
        {
            if let Some(image) = self.find(file, name)
                && reached.insert(image.clone())
            {
                self.guessed.insert(image);
            }
        }
    }

    /// The file that a quoted name means to the program.
    fn resolve(&mut self, entry: &str, from: &str, name: &str) -> Option<String> {
        let is_import = name.starts_with('.')
            && name.contains('/')
            && !is_code(name)
            && !is_image(name)
            && !is_data(name);
        let name = if is_import && ending(name) != "css" { format!("{name}.js") } else { name.to_owned() };
        let kind = ending(base_name(&name));
        let is_wanted = match (language(from), Language::of_ending(&kind)) {
            (Some(Language::Html | Language::Svg | Language::JavaScript) | None, Some(other)) => {
                other == Language::JavaScript
            }
            (Some(own), Some(other)) => own == other,
            (_, None) => {
                is_image(base_name(&name))
                    || kind == "css"
                    || (is_data(base_name(&name)) && !name.contains("//"))
            }
        };
        if !is_wanted {
            return None;
        }
        // A script's image is found from the page, and a sketch's in its `data`.
        let places = [from.to_owned(), entry.to_owned(), format!("{}data/", folder_of(entry))];
        let exact = places.iter().find_map(|place| self.find_exactly(&joined(folder_of(place), &name)));
        exact.or_else(|| self.find(from, &name)).or_else(|| self.find_renumbered(base_name(&name)))
    }

    fn find(&mut self, from: &str, name: &str) -> Option<String> {
        let exact = self.find_exactly(&joined(folder_of(from), name));
        exact.or_else(|| {
            best_match(self.folder.files.keys().map(String::as_str), from, name).map(str::to_owned)
        })
    }

    fn find_exactly(&mut self, path: &str) -> Option<String> {
        if let Some(known) = self.folder.files.keys().find(|known| known.eq_ignore_ascii_case(path)) {
            return Some(known.clone());
        }
        let (path, content) = self.folder.surroundings.as_ref()?(path)?;
        self.folder.files.insert(path.clone(), content);
        Some(path)
    }

    /// Canvas turns `arm.js` into `arm-2.js` when it is handed in again. This gives it back its name.
    fn find_renumbered(&mut self, name: &str) -> Option<String> {
        let (stem, ending) = name.rsplit_once('.')?;
        let is_it = |path: &&String| {
            let number =
                path.strip_prefix(stem).and_then(|rest| rest.strip_prefix('-')?.strip_suffix(ending));
            number.and_then(|it| it.strip_suffix('.')).is_some_and(|it| it.parse::<u8>().is_ok())
        };
        let content = self.folder.files[self.folder.files.keys().rfind(is_it)?].clone();
        self.folder.files.insert(name.to_owned(), content);
        Some(name.to_owned())
    }

    /// For the end of a path that the program puts together, such as `".png"`.
    fn guess_images(&mut self, entry: &str, end: &str, reached: &mut BTreeSet<String>) {
        let is_fragment = end.starts_with(['.', '_', '-']) && !end.contains('/');
        let is_it = |path: &&String| is_fragment && path.starts_with(folder_of(entry)) && path.ends_with(end);
        for image in self.folder.files.keys().filter(is_it).take(MAX_FILES / 2) {
            if reached.insert(image.clone()) {
                self.guessed.insert(image.clone());
            }
        }
    }

    /// A file that nothing names, but that shares a name with those reached and defines none of their functions again.
    /// A sketch has all the tabs beside it.
    fn next_linked(&mut self, entry: &str, reached: &BTreeSet<String>) -> Option<String> {
        // Around a file of C that is given by name lie other people's programs too, so it gets only what it declares.
        let is_given = self.folder.surroundings.is_some() && language(entry) == Some(Language::C);
        if is_given && !self.outline(entry).functions.contains("main") {
            return None;
        }
        let is_kin = |path: &&String| {
            language(path) == language(entry)
                && !typed::is_library(path)
                && (library(path).is_none() || is_addon(path))
        };
        let outlines: Vec<_> = reached.iter().filter(is_kin).map(|path| self.outline(path)).collect();
        let mut others: Vec<String> = self
            .folder
            .files
            .keys()
            .filter(is_kin)
            .filter(|it| !is_header(it) && !reached.contains(*it))
            .cloned()
            .collect();
        others.sort_by_key(|path| (folder_of(path) != folder_of(entry), path.len()));
        others.into_iter().take(MAX_FILES).find(|path| {
            let other = self.outline(path);
            let is_tab = ending(entry) == "pde" && folder_of(path) == folder_of(entry);
            let redefines = |name: &String| !is_tab || name == "setup" || name == "draw";
            let completes_sketch = other.functions.contains("draw")
                && outlines.iter().any(|own| own.functions.contains("setup"));
            let is_linked = outlines.iter().any(|own| {
                if is_given {
                    return !own.prototypes.is_disjoint(&other.functions);
                }
                own.uses(&other) || (other.uses(own) && folder_of(path) == folder_of(entry))
            });
            if !(is_tab || is_linked || completes_sketch) {
                return false;
            }
            // A header that it brings may be where its `main` is.
            let mut brought = reached.clone();
            if language(entry) == Some(Language::C) {
                self.follow(entry, path, &mut brought);
            }
            let headers = brought.difference(reached).filter(|it| is_header(it) && !typed::is_library(it));
            let has_main = headers.into_iter().any(|it| self.outline(it).functions.contains("main"));
            !has_main
                && !outlines.iter().any(|own| own.functions.intersection(&other.functions).any(redefines))
        })
    }
}

impl Outline {
    fn of(text: &str, language: Option<Language>) -> Self {
        let mut outline = Self::default();
        if matches!(language, Some(Language::Html | Language::Svg)) {
            let pieces = text.split(['"', '\'', '`']).chain(text.split(['=', '>', ' ', '\n']));
            outline.quoted.extend(pieces.filter(|it| could_be_path(it)).map(str::to_owned));
            outline.words.extend(text.split(|c: char| !c.is_alphanumeric()).map(str::to_owned));
            outline.has_svg = text.contains("<svg");
            return outline;
        }
        // A build adds the program's own folders to those that are searched for a header in angle brackets.
        let bracketed = text.lines().filter_map(|line| {
            line.trim().strip_prefix("#include")?.trim().strip_prefix('<')?.split_once('>')
        });
        outline.quoted.extend(
            bracketed
                .map(|(name, _)| name.to_owned())
                .filter(|name| could_be_path(name) && !typed::is_system_header(name)),
        );
        let (mut depth, mut brackets, mut before, mut called) = (0_u32, 0_u32, ["", "", "", ""], None);
        let mut directive_end = 0;
        for token in tokens(text).filter(|token| token.kind != TokenKind::Comment) {
            let (at, word) = (token.bytes.start, &text[token.bytes]);
            let is_outside = depth + brackets == 0;
            match (token.kind, word) {
                (TokenKind::Text, _) => {
                    let inside = word.trim_matches(['"', '\'', '`', '}']);
                    outline.quoted.extend(could_be_path(inside).then(|| inside.to_owned()));
                }
                (TokenKind::Name, _) => {
                    outline.words.insert(word.to_owned());
                    if is_outside && ["let", "var", "const", "class"].contains(&before[3]) {
                        outline.variables.insert(word.to_owned());
                    }
                }
                (_, "(") => {
                    if is_outside && called.is_none() && at >= directive_end {
                        // A method goes by its class too.
                        called = Some(if before[1..3] == [":", ":"] {
                            before.concat()
                        } else {
                            before[3].to_owned()
                        });
                    }
                    brackets += 1;
                }
                (_, ")") => brackets = brackets.saturating_sub(1),
                (_, "{" | "${") => {
                    let is_name =
                        |name: &String| outline.words.contains(name.rsplit(':').next().unwrap_or_default());
                    let function = called.take().filter(|name| is_outside && is_name(name));
                    outline.functions.extend(function);
                    depth += 1;
                }
                (_, "}") => depth = depth.saturating_sub(1),
                (_, ";") if is_outside => outline.prototypes.extend(called.take()),
                (_, "#") if is_outside && at >= directive_end => {
                    (called, directive_end) = (None, at + text[at..].find('\n').unwrap_or(text.len()));
                }
                (_, "=" | "function") if is_outside => called = None,
                _ => {}
            }
            before = [before[1], before[2], before[3], word];
        }
        outline
    }

    /// Whether it uses a name that another defines and it does not.
    fn uses(&self, other: &Self) -> bool {
        let mut defined =
            other.functions.iter().chain(&other.variables).map(|name| name.split(':').next().unwrap_or(name));
        defined.any(|name| {
            self.words.contains(name) && !self.variables.contains(name) && !self.functions.contains(name)
        })
    }
}

fn could_be_path(text: &str) -> bool {
    text.len() < 200 && text.contains('.') && !text.contains(['\n', '<', '"', '\''])
}
