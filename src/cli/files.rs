//! A program's files on disk.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::program::{
    Content, Folder, Language, Source, ending, file_name, is_among, is_code, is_litter, look_for_libraries_in,
};
use crate::workbook::Workbook;

/// A folder is listed so many levels down.
const MAX_DEPTH: u32 = 12;
/// And so many around a file that is given by name.
const NEARBY: u32 = 2;

/// What may be read besides the path that was given.
#[derive(Clone)]
pub enum Trust {
    /// The user's own program: whatever it names, by any link.
    Own,
    /// Someone else's: no link, nothing above it, and none of these.
    Submission(Arc<[PathBuf]>),
}

/// Says on standard error which entry it has taken, if there was a choice.
pub fn read(path: &Path) -> Result<Source, String> {
    let fault = |why: String| format!("cannot read {}: {why}", path.display());
    look_for_libraries_in(path);
    let folder = folder(path, &Trust::Own).map_err(fault)?.unzipped();
    let entries = entries(path, &folder);
    let entry = entries.first().ok_or_else(|| fault(folder.why_none()))?;
    if entries.len() > 1 {
        eprintln!("note: {entry} is run. To run {} instead, give its path.", entries[1..].join(" or "));
    }
    folder.program(entry).map_err(fault)
}

/// A file that is given by name is the entry.
pub fn entries(path: &Path, folder: &Folder) -> Vec<String> {
    if folder.surroundings.is_some() { vec![name_of(path)] } else { folder.entries() }
}

/// A folder's files, or a zip's, or a file with the other tabs of a sketch whose folder has its name.
pub fn folder(path: &Path, trust: &Trust) -> Result<Folder, String> {
    let (name, mut folder) = (name_of(path), Folder::default());
    if matches!(trust, Trust::Submission(_)) && path.is_symlink() {
        return Err(format!("{name} is a link to another file, and links are not followed."));
    }
    if path.is_dir() {
        list(path, "", MAX_DEPTH, trust, &mut folder);
        return Ok(folder);
    }
    let file = File::open(path).map_err(|error| error.to_string())?;
    if ending(&name) == "zip" {
        return Folder::of_zip(&name, BufReader::new(file));
    }
    let home = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new(".")).to_owned();
    if ending(&name) == "pde"
        && path.file_stem() == home.canonicalize().ok().as_deref().and_then(Path::file_name)
    {
        list(&home, "", 0, trust, &mut folder);
        folder.files.retain(|tab, _| ending(tab) == "pde");
    }
    if matches!(trust, Trust::Own) && Language::of_ending(&ending(&name)) == Some(Language::C) {
        list_project(&home, &mut folder);
    }
    folder.files.insert(name, content(path.to_owned()));
    let trust = trust.clone();
    folder.surroundings =
        Some(Arc::new(move |path| look_up(&home, path, &trust).or_else(|| look_below(&home, path, &trust))));
    Ok(folder)
}

/// The files on disk that a change to would change the program.
pub fn paths(path: &Path) -> Vec<PathBuf> {
    match folder(path, &Trust::Own) {
        Ok(folder) if path.is_dir() => folder.files.keys().map(|name| path.join(name)).collect(),
        Ok(folder) if folder.surroundings.is_some() => {
            folder.reach(&name_of(path)).iter().map(|name| path.with_file_name(name)).collect()
        }
        _ => vec![path.to_owned()],
    }
}

pub fn name_of(path: &Path) -> String {
    let whole = std::path::absolute(path).unwrap_or_default();
    whole.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The folder itself if it is a workbook, or the workbook of the site that it is.
pub fn workbook_folder(path: &Path) -> Option<PathBuf> {
    [path.to_owned(), path.join("workbook")].into_iter().find(|folder| folder.join("index.md").is_file())
}

pub fn read_workbook(folder: &Path) -> Workbook {
    look_for_libraries_in(folder);
    Workbook::load(|file| std::fs::read(folder.join(file)).map_err(|error| error.to_string()))
}

fn list(place: &Path, prefix: &str, depth: u32, trust: &Trust, folder: &mut Folder) {
    for entry in place.read_dir().into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), format!("{prefix}{}", entry.file_name().to_string_lossy()));
        if is_litter(&name) {
            continue;
        }
        if path.is_symlink() && (path.is_dir() || matches!(trust, Trust::Submission(_))) {
            folder.add_link(name);
        } else if path.is_dir() && depth > 0 {
            list(&path, &format!("{name}/"), depth - 1, trust, folder);
        } else if path.is_file() {
            folder.files.insert(name, content(path));
        }
    }
}

/// The files that a compiler might be given with one in `home`. Beside a folder of sources lie its headers and shaders.
fn list_project(home: &Path, folder: &mut Folder) {
    list(home, "", NEARBY, &Trust::Own, folder);
    let name = name_of(home);
    if is_among(&name.to_lowercase(), "src source sources") {
        let mut above = Folder::default();
        list(&home.join(".."), "", NEARBY, &Trust::Own, &mut above);
        let beside = above.files.into_iter().filter(|(path, _)| !path.starts_with(&format!("{name}/")));
        folder.files.extend(beside.map(|(path, content)| (format!("../{path}"), content)));
    }
}

/// Goes from a folder to a file, name by name, in any letter case.
fn look_up(home: &Path, path: &str, trust: &Trust) -> Option<(String, Content)> {
    let (mut place, mut names) = (home.to_owned(), Vec::new());
    for name in path.split('/') {
        let in_any_case = || {
            let mut there =
                place.read_dir().ok()?.flatten().filter_map(|it| it.file_name().into_string().ok());
            there.find(|it| it.eq_ignore_ascii_case(name))
        };
        let name = if place.join(name).exists() { name.to_owned() } else { in_any_case()? };
        place.push(&name);
        if let Trust::Submission(others) = trust
            && (name == ".." || place.is_symlink() || others.contains(&place.canonicalize().ok()?))
        {
            return None;
        }
        names.push(name);
    }
    place.is_file().then(|| (names.join("/"), content(place)))
}

/// A program often puts the path of an image or a shader together, and then only its name is in the text.
fn look_below(home: &Path, path: &str, trust: &Trust) -> Option<(String, Content)> {
    if !matches!(trust, Trust::Own) || is_code(path) {
        return None;
    }
    let mut below = Folder::default();
    list(home, "", NEARBY, trust, &mut below);
    below.files.into_iter().find(|(other, _)| file_name(other).eq_ignore_ascii_case(file_name(path)))
}

fn content(path: PathBuf) -> Content {
    Arc::new(move |most| {
        let mut bytes = Vec::new();
        let read = File::open(&path).and_then(|file| file.take(most).read_to_end(&mut bytes));
        read.map(|_| bytes).map_err(|error| format!("cannot read {}: {error}", path.display()))
    })
}
